//! What is shared by every part of the search for a *fair* route, the one that asks least of a
//! player's timing: the start, the work budget, and ways to play a world that are charged to it.
//!
//! The parts are `async` only so that they can stop at any tick and go on when given more work,
//! while still reading as plain loops. There is no runtime: `EasiestRouteSearch::advance` polls them.

use std::cell::Cell;

use super::Timing;
use crate::sim::{Buttons, Status, World};
use crate::solve::budget::{Budget, hash_of, heap_bytes};

pub struct SearchContext {
    pub start: World,
    /// The keys that are down before the first tick.
    pub held: Buttons,
    pub coins_needed: u32,
    pub budget: Budget,
    /// Once set, no more ticks are played, and the search only frees its memory.
    pub is_stopped: Cell<bool>,
    /// A better route than the last, with how exactly it must be played, for the caller to take.
    pub found: Cell<Option<Timing>>,
}

impl SearchContext {
    pub fn new(start: World, held: Buttons, coins_needed: u32) -> SearchContext {
        let (budget, is_stopped, found) = Default::default();
        SearchContext { start, held, coins_needed, budget, is_stopped, found }
    }

    /// Whether the search is still running, and has spent less work than `deadline`.
    pub fn is_before(&self, deadline: u64) -> bool {
        self.budget.spent() < deadline && !self.is_stopped.get()
    }

    pub fn copy(&self, world: &World) -> World {
        self.budget.spend_on_bytes(heap_bytes(world));
        world.clone()
    }

    pub fn is_playing(&self, world: &World) -> bool {
        world.status() == Status::Playing && !self.is_stopped.get()
    }

    /// Holds `buttons` for `ticks`, or until the player dies or wins.
    pub async fn hold(&self, world: &mut World, buttons: Buttons, ticks: usize) {
        for _ in 0..ticks {
            if !self.is_playing(world) {
                break;
            }
            self.budget.yield_if_spent().await;
            self.budget.spend(1 + world.entities().len());
            world.step(buttons);
        }
    }

    pub async fn play(&self, world: &mut World, route: &[Buttons]) {
        for run in route.chunk_by(PartialEq::eq) {
            self.hold(world, run[0], run.len()).await;
        }
    }

    pub fn has_finished(&self, world: &World) -> bool {
        world.status() == Status::Won && world.coins() >= self.coins_needed
    }

    /// How many tiles the player has removed, such as keys and doors, and required coins taken.
    pub fn gains(&self, world: &World) -> usize {
        world.state.memory.lasting.removed.len() + world.coins().min(self.coins_needed) as usize
    }

    /// A hash of those coins, and of all that the level remembers but timers.
    pub fn situation(&self, world: &World) -> u64 {
        hash_of((world.state.memory.layout(), (self.coins_needed > 0).then_some(&world.coins)))
    }
}
