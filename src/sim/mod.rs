//! The game's rules: a [`World`] takes [`Buttons`] and gives back [`Event`]s, one tick at a time.
//!
//! The simulation is deterministic. It uses integers only, with no clock and no randomness, so the
//! same level and buttons give the same world on every machine. Replays, rewinding and the solver
//! all depend on that.
//!
//! To read it, start at `Tick::play` in `tick.rs`, which is the order of one tick. Then:
//!
//! - `player/` steps the [`controller`](crate::controller), and tells it what is around the player.
//! - `tiles/` has what tiles do: doors, switches, portals, conveyors, spikes and pickups.
//! - `entity/` has everything else that moves: platforms, crates, enemies and bullets.
//! - `world.rs` holds the state between ticks, of which `memory.rs` has all that the level
//!   remembers. `respawn.rs` restores it after a death.
//! - `account/` explains a tick in sentences, for the hitbox overlay.

mod account;
mod edition;
mod entity;
mod event;
mod hitbox;
mod log;
mod memory;
mod player;
mod respawn;
mod script;
mod teaching;
mod tick;
mod tiles;
mod trace;
mod world;

pub use account::Account;
use account::{Cause, Fact};
#[doc(hidden)]
pub use edition::Edition;
pub(crate) use edition::Rule;
pub use entity::Entity;
pub use event::{Event, EventKind};
#[doc(hidden)]
pub use hitbox::Hitbox;
pub use player::Player;
#[doc(hidden)]
pub use script::Script;
#[doc(hidden)]
pub use teaching::Method;
pub use world::{Status, World};

pub(crate) use crate::controller::WALL_REACH;
pub use crate::controller::{Buttons, MAX_FALL, TICK_RATE};
pub use crate::level::entity::EntityKind;
#[doc(hidden)]
pub use crate::level::entity::Role;
