//! The one kit that the menus, the editor and the lab are made of.
//!
//! A [`Panel`] of widgets goes on the canvas. Notes, the [`Toast`] and a [`Board`]'s text go over
//! that, at the window's resolution. A table of [`Keys`] both answers them and gives the help.

mod board;
mod keys;
mod menu;
mod note;
mod panel;

pub use board::Board;
pub use keys::{Keys, Row, ctrl, held, key, plain};
pub use menu::{Cursor, ROW, nav_sound};
pub use note::{Lines, Place, Toast, note_size, wrapped};
pub use panel::{BUTTON, Face, MARGIN, Panel, button_width};
