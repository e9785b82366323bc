//! A game as one file to hand over. `snap8 export` and the hosted page both use this.
//!
//! Each export holds the game's files as a [`zip`]: in a page, or at the end of a [`program`].

mod player;
pub mod program;
pub mod untouched;
pub mod zip;

pub use player::Player;

/// The last bytes of every export, by which it is told from other files. In a page it is a
/// comment, and in a zip or a program the archive's comment.
pub const MARK: &str = "<!-- snap8 export, format 1 -->\n";
