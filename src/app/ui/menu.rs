//! A vertical menu that is operated with the arrows, the mouse or touch. The title screen, the
//! options and the pause menu use it.

use glam::ivec2;

use super::{Panel, UiSpace, WidgetKind};
use crate::app::gfx::Rect;
use crate::app::input::{Input, InputEvent, Nav};
use crate::app::sound::{Sound, UiSound};

/// The height of a menu's row, in canvas pixels.
pub const ROW_HEIGHT: i32 = 8;

/// The height of each of a menu's `rows`: the `usual` one, or as much of a `finger` as fits in
/// `room`. All are in canvas pixels.
pub fn row_height(usual: i32, finger: i32, room: i32, rows: usize) -> i32 {
    finger.min(room / rows.max(1) as i32).max(usual)
}

/// What a click on a menu's widget does: the row that it selects, and the [`Nav`] that it then
/// sends.
pub type MenuClick = (usize, Option<Nav>);

/// The index of a menu's selected row.
#[derive(Clone, Copy, Default)]
pub struct MenuCursor(pub usize);

impl MenuCursor {
    /// Moves the selection for Up, Down and the mouse, and returns any other [`Nav`] for the caller
    /// to act on. It does not wrap: Up is also a jump key, and must not lead from the first row to
    /// "quit".
    pub fn handle_input(
        &mut self,
        input: &Input,
        list: &Panel<MenuClick>,
        ui_space: UiSpace,
        sound: &mut Sound,
    ) -> Option<Nav> {
        let last = list.widgets.iter().filter_map(|widget| widget.action).map(|row| row.0).max()?;
        self.0 = self.0.min(last);
        if let Some((row, nav)) = ui_space.clicked(list, input) {
            self.0 = row;
            return nav.inspect(|&nav| sound.ui(nav_sound(nav)));
        }
        if let Some((row, _)) = hovered_action(list, ui_space, input).filter(|row| row.0 != self.0)
        {
            self.0 = row;
            sound.ui(UiSound::Move);
        }
        for &nav in &input.navs {
            sound.ui(nav_sound(nav));
            match nav {
                Nav::Up => self.0 = self.0.saturating_sub(1),
                Nav::Down => self.0 = (self.0 + 1).min(last),
                _ => return Some(nav),
            }
        }
        None
    }

    /// Builds a menu of centred labels, with the selected one highlighted. `first_row` is the top
    /// row's area.
    pub fn list(self, labels: &[impl ToString], first_row: Rect) -> Panel<MenuClick> {
        let mut panel = Panel::default();
        for (row, label) in labels.iter().enumerate() {
            let area =
                Rect { pos: first_row.pos + ivec2(0, row as i32 * first_row.size.y), ..first_row };
            let kind = WidgetKind::Item(label.to_string());
            panel.add(area, kind, (row, Some(Nav::Confirm))).is_highlighted = row == self.0;
        }
        panel
    }
}

/// The action of the widget under the mouse, if the mouse moved in this frame. A resting mouse must
/// not undo a selection that was made with the keys.
pub fn hovered_action<A: Copy>(panel: &Panel<A>, ui_space: UiSpace, input: &Input) -> Option<A> {
    let at = input.events.iter().rev().find_map(|event| match event {
        InputEvent::MouseMoved(at) => Some(*at),
        _ => None,
    })?;
    Some(panel.hit(ui_space.to_local(at))?.0)
}

pub fn nav_sound(nav: Nav) -> UiSound {
    match nav {
        Nav::Confirm => UiSound::Confirm,
        Nav::Back => UiSound::Back,
        _ => UiSound::Move,
    }
}
