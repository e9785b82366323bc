//! A list that is worked with the arrows.

use super::{Face, Panel};
use crate::app::gfx::{Area, SCREEN};
use crate::app::input::{Input, Nav};
use crate::app::sound::{Sound, Ui};

/// The height of a row in a list.
pub const ROW: i32 = 8;

/// The chosen row of a list.
#[derive(Clone, Copy, Default)]
pub struct Cursor(pub usize);

impl Cursor {
    /// Moves up and down a list of `rows`, and gives back any other move for the caller to act on.
    /// It does not wrap: Up is also a jump key, and must not lead from the first row to "quit".
    pub fn steer(&mut self, input: &Input, rows: usize, sound: &mut Sound) -> Option<Nav> {
        for &nav in &input.navs {
            sound.ui(nav_sound(nav));
            match nav {
                Nav::Up => self.0 = self.0.saturating_sub(1),
                Nav::Down => self.0 = (self.0 + 1).min(rows - 1),
                _ => return Some(nav),
            }
        }
        None
    }

    /// A centred list, from `top` down. A row's action is its index.
    pub fn list(self, labels: &[impl ToString], top: i32) -> Panel<usize> {
        let mut panel = Panel::default();
        for (row, label) in labels.iter().enumerate() {
            let area = Area::new(0, top - 1 + row as i32 * ROW, SCREEN.x, ROW - 1);
            panel.add(area, Face::Item(label.to_string()), row).is_lit = row == self.0;
        }
        panel
    }
}

pub fn nav_sound(nav: Nav) -> Ui {
    match nav {
        Nav::Confirm => Ui::Confirm,
        Nav::Back => Ui::Back,
        _ => Ui::Move,
    }
}
