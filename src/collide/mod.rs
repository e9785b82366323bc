//! Integer 2D collision: shapes, a tile grid with ramps, and a mover that cannot tunnel.
//!
//! Everything here follows three rules.
//!
//! - Lengths are whole numbers of 1/256 px (a [`Sub`]), with y downward.
//! - Touching is not overlapping: a box that rests on a floor does not collide with it.
//! - Coordinates, sizes and motions stay within ±[`LIMIT`]. Inside it nothing overflows.
//!
//! To read it, start at `step` in `mover.rs`, which is the whole movement rule in three calls.
//! `ramp_step.rs` and `moving_solid.rs` add slopes and moving platforms. The other files are
//! shapes and their overlap tests, ray casts and a broad phase, none of which the mover needs.

mod aabb;
mod angle;
mod circle;
mod corner;
mod decimal;
mod grid;
mod hull;
mod mover;
mod moving_solid;
mod obb;
mod off_grid;
mod ramp;
mod ramp_cast;
mod ramp_step;
mod rounding;
mod segment;
mod shape;
mod spatial_hash;
mod time;
mod units;
mod watch;

pub use aabb::Aabb;
pub use angle::Angle;
pub use circle::Circle;
#[doc(hidden)]
pub use decimal::Pixels;
pub(crate) use decimal::parse_pixels;
pub use grid::{Block, Cell, Grid};
pub use mover::{Moved, Mover};
pub use moving_solid::{Shove, Shoved};
pub use obb::Obb;
pub use ramp::{Ramp, WithRamps};
pub use segment::{Hit, Segment};
pub use shape::{Shape, bounce};
pub use spatial_hash::SpatialHash;
pub use time::Time;
pub use units::{Axis, LIMIT, MAX_STEP, PX, Sub, TILE, px};
pub use watch::{Obstacle, Probe, ProbeKind, StoppedBy, Watch};
