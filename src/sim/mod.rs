//! The game itself: a [`World`] takes [`Buttons`] and gives back [`Event`]s, one tick at a time.
//!
//! It uses integers only, with no clock and no randomness, so the same level and buttons give
//! the same world on every machine.

mod buttons;
mod crumble;
mod door;
mod entity;
mod event;
mod hitbox;
mod player;
mod scene;
mod script;
mod shove;
mod summary;
mod teaching;
mod terrain;
mod touch;
mod travel;
mod world;

pub use buttons::Buttons;
pub use entity::{Entity, EntityKind};
pub use event::{Event, EventKind};
pub use hitbox::{Hitbox, Role};
pub use player::Player;
pub(crate) use player::WALL_REACH;
pub use script::Script;
pub use teaching::Method;
pub use world::{Status, World};

use crate::collide::{MAX_STEP, Sub};
use crate::level::Ticks;

/// Ticks in a second.
pub const TICK_RATE: Ticks = 60;

/// The fastest that anything falls, in sub-pixels a tick: one step of the mover.
pub const MAX_FALL: Sub = MAX_STEP;
