//! The toolbar's buttons and their places, in as many rows as the window's width needs. The layout
//! takes the toolbar's height from here, and `panels::toolbar` the buttons. Lengths are in
//! *points*: the pixels of the tools' font, each a whole number of window pixels.

use glam::ivec2;

use super::super::action::{Action, SidePanel};
use super::super::tools::Tool;
use crate::app::IN_BROWSER;
use crate::app::gfx::{Font, Rect};
use crate::app::ui::WidgetKind;

/// The space inside the edge of this or any other bar.
pub const PADDING: i32 = 3;
/// The height of every button, and the width of one with an icon.
const BUTTON_SIZE: i32 = 28;
const GAP: i32 = 2;
/// The buttons with icons that follow the tools, in the order of the icons' sprite strip.
const ICONS: [Action; 4] = [Action::Undo, Action::Redo, Action::ZoomOut, Action::ZoomIn];
/// In a narrow window these are in the tuning panel instead.
pub const PREVIEW_BUTTONS: [(&str, Action); 4] = [
    ("Arc", Action::ToggleArc),
    ("Route", Action::ToggleRoute),
    ("Reach", Action::ToggleReach),
    ("Trap", Action::NextTrap),
];

/// Each button in its place. Those with text in the last row are aligned to the right.
pub fn buttons(width: i32, is_narrow: bool, has_game: bool) -> Vec<(Rect, WidgetKind, Action)> {
    let icons = Tool::ALL.map(Action::SelectTool).into_iter().chain(ICONS).zip(0..);
    let icons = icons.map(|(action, icon)| (BUTTON_SIZE, WidgetKind::Icon(icon), action));
    let previews = PREVIEW_BUTTONS.into_iter().filter(|_| !is_narrow);
    let labelled = previews
        .chain(has_game.then_some(("Levels", Action::TogglePanel(SidePanel::Levels))))
        .chain([
            ("Tune", Action::TogglePanel(SidePanel::Tuning)),
            ("Play", Action::Play),
            ("Save", Action::Save),
        ])
        .chain([("Back", Action::Leave), ("?", Action::Help)])
        .filter(|&(_, action)| !(IN_BROWSER && matches!(action, Action::Save | Action::Leave)));
    let labelled = labelled.map(|(text, action)| {
        ((Font::Tool.width(text) + 12).max(BUTTON_SIZE), WidgetKind::Button(text.into()), action)
    });
    let (mut at, mut buttons) = (ivec2(PADDING, PADDING), Vec::new());
    for (length, kind, action) in icons.chain(labelled) {
        // The icons after the tools stay together.
        let needed =
            if action == ICONS[0] { ICONS.len() as i32 * (BUTTON_SIZE + GAP) } else { length };
        if at.x + needed > width - PADDING {
            at = ivec2(PADDING, at.y + BUTTON_SIZE + GAP);
        }
        buttons.push((Rect { pos: at, size: ivec2(length, BUTTON_SIZE) }, kind, action));
        at.x += length + GAP;
    }
    for (area, kind, _) in &mut buttons {
        if area.pos.y == at.y && matches!(kind, WidgetKind::Button(_)) {
            area.pos.x += width - PADDING + GAP - at.x;
        }
    }
    buttons
}

pub fn height(width: i32, is_narrow: bool, has_game: bool) -> i32 {
    buttons(width, is_narrow, has_game).last().map_or(0, |button| button.0.end().y + PADDING)
}
