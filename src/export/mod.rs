//! Packs a game as one file to give to players. `snap8 export` and the web page both use this.
//!
//! Every export holds the game's files as a [`zip`]: in base64 inside an HTML page (`web_player`),
//! or appended to a copy of this executable ([`program`]). The same game always gives the same
//! bytes. [`unmodified`] recognises an earlier export, which is the only file that a new one may
//! overwrite.

pub mod program;
pub mod unmodified;
mod web_player;
pub mod zip;

pub use web_player::WebPlayer;

/// The last bytes of every export, which identify it as one. In a page it is a
/// comment, and in a zip or a program the archive's comment.
pub const EXPORT_SIGNATURE: &str = "<!-- snap8 export, format 1 -->\n";
