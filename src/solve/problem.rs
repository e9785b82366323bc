//! The question that every part of the solver works on.

use super::contents::Contents;
use crate::level::Tile;
use crate::sim::{Status, World};

pub struct Problem {
    pub start: World,
    pub contents: Contents,
    pub coins_needed: usize,
    /// The budget, in bytes.
    pub memory: usize,
}

#[derive(PartialEq, Eq)]
pub enum Outcome {
    Open,
    Finished,
    /// The player is dead, or has won without the needed coins.
    DeadEnd,
}

impl Problem {
    pub fn new(start: World) -> Problem {
        Problem { start, contents: Contents::default(), coins_needed: 0, memory: 768 << 20 }
    }

    pub fn judge(&self, world: &World) -> Outcome {
        match world.status() {
            Status::Playing => Outcome::Open,
            Status::Won if world.coins() as usize >= self.coins_needed => Outcome::Finished,
            Status::Won | Status::Dead => Outcome::DeadEnd,
        }
    }

    pub fn needs_coins(&self) -> bool {
        self.coins_needed > 0
    }

    /// Whether anything changes while the player stands still.
    pub fn is_timed(&self) -> bool {
        !self.start.entities().is_empty() || self.contents.has(Tile::Crumble)
    }
}
