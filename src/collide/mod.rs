//! Integer 2D collision: shapes, a tile grid and a mover that cannot tunnel.
//!
//! Everything here follows three rules.
//!
//! - Lengths are whole numbers of 1/256 px (a [`Sub`]), with y downward.
//! - Touching is not overlapping: a box that rests on a floor does not collide with it.
//! - Coordinates, sizes and motions stay within ±[`LIMIT`]. Inside it nothing overflows.

mod aabb;
mod grid;
mod mover;
mod moving_solid;
mod units;
mod watch;

pub use aabb::Aabb;
pub use grid::{Block, Cell, Grid};
pub use mover::{Moved, Mover};
pub use moving_solid::{Shove, Shoved};
pub use units::{Axis, LIMIT, MAX_STEP, PX, Sub, TILE, px};
pub use watch::{Probe, ProbeKind, Watch};
