//! The bar of tools and commands, in as many rows as the window's width needs.

use glam::ivec2;

use super::action::Action;
use super::layout::PADDING;
use super::pointer::Tool;
use super::{Editor, Side};
use crate::app::IN_BROWSER;
use crate::app::gfx::{Color, Font, Rect};
use crate::app::ui::{Panel, WidgetKind};

/// The side of a button with an icon.
const SIDE: i32 = 28;
const GAP: i32 = 2;
/// In the order of the `tools` sprites, after the tools.
const ICONS: [Action; 4] = [Action::Undo, Action::Redo, Action::ZoomOut, Action::ZoomIn];
/// In a narrow window they are in the tuning panel.
pub const VIEWS: [(&str, Action); 4] = [
    ("Arc", Action::ShowArc),
    ("Route", Action::ShowRoute),
    ("Reach", Action::ShowReach),
    ("Trap", Action::NextTrap),
];

/// Each button in its place. Those with words keep to the right end of their row.
fn buttons(width: i32, is_cramped: bool, has_game: bool) -> Vec<(Rect, WidgetKind, Action)> {
    let icons = Tool::ALL.map(Action::Use).into_iter().chain(ICONS).zip(0..);
    let icons = icons.map(|(action, icon)| (SIDE, WidgetKind::Icon(icon), action));
    let views = VIEWS.into_iter().filter(|_| !is_cramped);
    let words = views
        .chain(has_game.then_some(("Levels", Action::Show(Side::Levels))))
        .chain([
            ("Tune", Action::Show(Side::Settings)),
            ("Play", Action::Play),
            ("Save", Action::Save),
        ])
        .chain([("Back", Action::Leave), ("?", Action::Help)])
        .filter(|&(_, action)| !(IN_BROWSER && matches!(action, Action::Save | Action::Leave)));
    let words = words.map(|(text, action)| {
        ((Font::Tool.width(text) + 12).max(SIDE), WidgetKind::Button(text.into()), action)
    });
    let (mut at, mut buttons) = (ivec2(PADDING, PADDING), Vec::new());
    for (length, kind, action) in icons.chain(words) {
        // The icons after the tools stay together.
        let needed = if action == ICONS[0] { ICONS.len() as i32 * (SIDE + GAP) } else { length };
        if at.x + needed > width - PADDING {
            at = ivec2(PADDING, at.y + SIDE + GAP);
        }
        buttons.push((Rect { pos: at, size: ivec2(length, SIDE) }, kind, action));
        at.x += length + GAP;
    }
    for (area, kind, _) in &mut buttons {
        if area.pos.y == at.y && matches!(kind, WidgetKind::Button(_)) {
            area.pos.x += width - PADDING + GAP - at.x;
        }
    }
    buttons
}

pub fn height(width: i32, is_cramped: bool, has_game: bool) -> i32 {
    buttons(width, is_cramped, has_game).last().map_or(0, |button| button.0.end().y + PADDING)
}

impl Editor {
    pub(super) fn toolbar(&self) -> Panel<Action> {
        let mut panel = Panel::tools(self.layout.toolbar, Some(Color::Navy));
        for (area, kind, action) in
            buttons(panel.area.size.x, self.layout.is_cramped(), self.roster.is_some())
        {
            let is_possible = match action {
                Action::Undo => self.draft.can_undo() || self.has_just_deleted(),
                Action::Redo => self.draft.can_redo(),
                Action::Leave => self.can_go_back,
                _ => true,
            };
            panel.add(area, kind, is_possible.then_some(action)).is_lit = self.is_on(action);
        }
        panel
    }

    /// Whether what a button asks for is so already.
    pub(super) fn is_on(&self, action: Action) -> bool {
        match action {
            Action::Use(tool) => tool == self.tool_in_hand(),
            Action::ShowArc => self.shows_arc,
            Action::ShowRoute => self.solver_view.shows_route,
            Action::NextTrap => self.solver_view.trap_caption().is_some(),
            Action::ShowReach => self.solver_view.shows_reach,
            Action::Show(side) => self.side == Some(side),
            _ => false,
        }
    }
}
