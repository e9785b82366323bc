//! The game itself: a [`World`] takes [`Buttons`] and gives back [`Event`]s, one tick at a time.
//!
//! It uses integers only, with no clock and no randomness, so the same level and buttons give
//! the same world on every machine.

mod account;
mod buttons;
mod entity;
mod event;
mod hitbox;
mod log;
mod player;
mod respawn;
mod rules;
mod script;
mod summary;
mod teaching;
mod tick;
mod tiles;
mod world;

pub use account::Account;
use account::{Fact, Thing};
pub use buttons::Buttons;
pub use entity::Entity;
pub use event::{Event, EventKind};
pub use hitbox::Hitbox;
pub use player::Player;
pub(crate) use player::WALL_REACH;
pub(crate) use rules::Rule;
pub use rules::Rules;
pub use script::Script;
pub use teaching::Method;
pub use world::{Status, World};

use crate::collide::{MAX_STEP, Sub};
use crate::level::Ticks;
pub use crate::level::entity::{EntityKind, Role};

/// Ticks in a second.
pub const TICK_RATE: Ticks = 60;

/// The fastest that anything falls, in sub-pixels a tick: one step of the mover.
pub const MAX_FALL: Sub = MAX_STEP;
