//! A character controller for any tile platformer: buttons go in, and a box runs and jumps.
//!
//! ```
//! use snap8::collide::{Aabb, Block, Cell, Mover, px};
//! use snap8::controller::{Buttons, Controller, Feel};
//! use snap8::ivec2;
//!
//! let tiles = |cell: Cell| if cell.y >= 1 { Block::Solid } else { Block::Air };
//! let mut hero = Controller::new(Aabb::new(ivec2(0, px(1)), ivec2(px(6), px(7))));
//!
//! let report = hero.step(&Mover::new(&tiles), Buttons::RIGHT | Buttons::JUMP, &Feel::default());
//! assert!(report.jumped && hero.velocity.x > 0 && !hero.grounded);
//! ```
//!
//! A step is a tick of 1/60 s. It uses integers only, so it is the same on every machine, and it
//! allocates nothing. Every rule treats left and right alike. [`Scale`] and [`Timestep`] convert
//! from your game's pixels and seconds.
//!
//! To read it, start at `steer` in `steering.rs`, which has gravity, the jumps and the dash. Then:
//!
//! - `run.rs`, `ladder.rs` and `water.rs` set the velocity in their own ways, and `momentum.rs` adds
//!   that of a moving solid.
//! - `movement.rs` gives the velocity to the mover, with help from `corner_correction.rs`.
//! - `surroundings.rs` is what the rules ask of a map, and `host.rs` is what they tell their caller.
//! - `jump_shape.rs` finds the speed and gravity for a jump of a given height and time.
//! - `account/` explains a step in sentences.

pub(crate) mod account;
mod buttons;
mod corner_correction;
mod feel;
mod host;
mod jump_shape;
mod ladder;
mod lookahead;
mod momentum;
mod movement;
mod report;
mod run;
mod scale;
mod state;
mod steering;
mod step;
mod surroundings;
mod timestep;
mod water;

pub use account::Account;
pub(crate) use account::Fact;
pub use buttons::Buttons;
pub(crate) use corner_correction::aligned_offsets;
pub use feel::{Feel, MAX_FALL, Options, TICK_RATE, Ticks};
pub(crate) use host::{Event, Host};
pub(crate) use jump_shape::{JumpShape, Rise};
pub(crate) use lookahead::{Choice, REACTION_TICKS};
pub(crate) use momentum::Ride;
pub use report::{Cells, Hits, Report};
pub use scale::Scale;
pub use state::Controller;
pub(crate) use steering::WALL_REACH;
pub use surroundings::Surroundings;
pub use timestep::Timestep;
pub(crate) use water::is_in_water;
