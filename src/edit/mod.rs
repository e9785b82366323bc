//! Editing a [`Level`](crate::level::Level), with undo and redo. This is the part of the level
//! editor that needs no window: a [`Draft`] takes [`Edit`]s, and gives the bytes to save.
//!
//! A draft's level is always one that could have been read from a file. An edit that would make it
//! invalid is refused with the reason and changes nothing, so a saved level always loads as it was.
//!
//! Read `draft` first, then `operations` (what each edit does) and `undo_step` (how it is undone).
//! `slope` is the Ramp tool, `copied_tiles` the clipboard, and `repair` opens files with errors.
//! `links` joins switches to blocks, and keeps portals in pairs.
//!
//! A *glyph* is the character that a cell has in the level's text. It is either a tile's own, or a
//! *digit*: a character that a header line defines as a *thing* (a tile with settings of its own),
//! such as `1: saw, speed 2`.

mod cell_rect;
mod copied_tiles;
mod draft;
mod links;
mod operations;
mod repair;
mod slope;
mod undo_step;

pub use cell_rect::CellRect;
pub use copied_tiles::CopiedTiles;
pub use draft::Draft;
pub use links::Links;
pub use operations::Edit;
