//! Changing a [`Level`](crate::level::Level): a [`Draft`] takes [`Edit`]s, and can undo them all.
//!
//! A draft's level is always one that could have been read from a file. An edit that would break
//! it is refused with the reason and changes nothing, so what is saved always reads back equal.

mod cell_rect;
mod clip;
mod draft;
mod plan;
mod ramp;
mod salvage;
mod step;

pub use cell_rect::CellRect;
pub use clip::Clip;
pub use draft::Draft;
pub use plan::Edit;
