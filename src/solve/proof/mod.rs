//! Shows that there is no way to the goal.

pub mod bound;
pub mod exhaustive;

use crate::level::Tile::{self, *};

/// The tiles whose every effect both proofs allow for.
#[rustfmt::skip]
pub const TILES: &[Tile] = &[
    Air, Solid, OneWay, Start, Goal, Coin, SpikesUp, SpikesDown, SpikesLeft, SpikesRight, Spring,
    Crumble, Ice, Key, Door, Checkpoint, Platform, Lift, Turn, Crate, Walker, Saw, TurretLeft,
    TurretRight, Ball, Beam,
];
