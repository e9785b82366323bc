//! A list that is worked with the arrows, the mouse or a finger.

use glam::ivec2;

use super::{Panel, UiSpace, WidgetKind};
use crate::app::gfx::Rect;
use crate::app::input::{Input, Nav, Signal};
use crate::app::sound::{Sound, Ui};

/// The height of a row in a list.
pub const ROW: i32 = 8;

/// The row that a widget belongs to, and the move that a click on it makes there.
pub type Choice = (usize, Option<Nav>);

/// The chosen row of a list.
#[derive(Clone, Copy, Default)]
pub struct Cursor(pub usize);

impl Cursor {
    /// Follows the arrows and the pointer, and gives back any other move for the caller to act on.
    /// It does not wrap: Up is also a jump key, and must not lead from the first row to "quit".
    pub fn steer(
        &mut self,
        input: &Input,
        list: &Panel<Choice>,
        ui_space: UiSpace,
        sound: &mut Sound,
    ) -> Option<Nav> {
        let last = list.widgets.iter().filter_map(|widget| widget.action).map(|row| row.0).max()?;
        self.0 = self.0.min(last);
        if let Some((row, nav)) = ui_space.clicked(list, input) {
            self.0 = row;
            return nav.inspect(|&nav| sound.ui(nav_sound(nav)));
        }
        if let Some((row, _)) = pointed_at(list, ui_space, input).filter(|row| row.0 != self.0) {
            self.0 = row;
            sound.ui(Ui::Move);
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

    /// A centred list whose first row fills `first`.
    pub fn list(self, labels: &[impl ToString], first: Rect) -> Panel<Choice> {
        let mut panel = Panel::default();
        for (row, label) in labels.iter().enumerate() {
            let area = Rect { pos: first.pos + ivec2(0, row as i32 * first.size.y), ..first };
            let kind = WidgetKind::Item(label.to_string());
            panel.add(area, kind, (row, Some(Nav::Confirm))).is_lit = row == self.0;
        }
        panel
    }
}

/// The widget that the mouse moved onto in this frame. One that lies still leaves the keys alone.
pub fn pointed_at<A: Copy>(panel: &Panel<A>, ui_space: UiSpace, input: &Input) -> Option<A> {
    let at = input.signals.iter().rev().find_map(|signal| match signal {
        Signal::MouseMoved(at) => Some(*at),
        _ => None,
    })?;
    Some(panel.hit(ui_space.to_points(at))?.0)
}

pub fn nav_sound(nav: Nav) -> Ui {
    match nav {
        Nav::Confirm => Ui::Confirm,
        Nav::Back => Ui::Back,
        _ => Ui::Move,
    }
}
