//! The screens around the game, and the cursor that their lists share.

mod ending;
mod levels;
mod options;
mod title;

use glam::ivec2;

use crate::app::gfx::{Canvas, Ink, text_width};
use crate::app::input::{Input, Nav};
use crate::app::sound::{Sound, Ui};
pub use ending::Ending;
pub use levels::LevelSelect;
pub use options::OptionsMenu;
pub use title::Title;

/// The height of a row in a list.
const ROW: i32 = 8;

/// The chosen row of a list.
#[derive(Clone, Copy, Default)]
pub struct Cursor(pub usize);

impl Cursor {
    /// Moves up and down a list of `rows`, and gives back any other move for the caller to act on.
    /// It does not go round: Up also jumps, and two jump keys must not choose the last row, quit.
    pub fn steer(&mut self, input: &Input, rows: usize, sound: &mut Sound) -> Option<Nav> {
        for &nav in &input.navs {
            sound.ui(click(nav));
            match nav {
                Nav::Up => self.0 = self.0.saturating_sub(1),
                Nav::Down => self.0 = (self.0 + 1).min(rows - 1),
                _ => return Some(nav),
            }
        }
        None
    }

    /// A centred list, from `top` down.
    pub fn draw(self, canvas: &mut Canvas, labels: &[&str], top: i32) {
        for (row, label) in labels.iter().enumerate() {
            let y = top + row as i32 * ROW;
            canvas.centred(label, y, if row == self.0 { Ink::White } else { Ink::Silver });
            if row == self.0 {
                let left = (canvas.size().x - text_width(label)) / 2;
                canvas.label("→", ivec2(left - 7, y), Ink::Yellow);
                canvas.label("←", ivec2(left + text_width(label) + 4, y), Ink::Yellow);
            }
        }
    }
}

fn click(nav: Nav) -> Ui {
    match nav {
        Nav::Confirm => Ui::Confirm,
        Nav::Back => Ui::Back,
        _ => Ui::Move,
    }
}
