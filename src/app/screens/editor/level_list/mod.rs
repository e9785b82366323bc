//! The levels of the game that is being edited, on the desktop. In a browser, the web page has a
//! list of its own.
//!
//! `list` holds each level's name and verdict, for the Levels panel to show. `command` adds, moves
//! and deletes levels by changing the game's files, and `rename` renames one.

mod command;
mod list;
pub mod rename;

pub use command::{LevelCommand, change_files};
pub use list::LevelList;
