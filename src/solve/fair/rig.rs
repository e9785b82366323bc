//! What every part of the fair search plays its worlds on. It counts the work, and pauses.
//!
//! The parts are `async` only so that they can stop at any tick and go on in the next slice, while
//! still reading as plain loops. There is no runtime: `FairSearch::advance` polls them.

use std::cell::Cell;
use std::future::poll_fn;
use std::task::Poll;

use super::Timing;
use crate::sim::{Buttons, Status, World};
use crate::solve::budget::{hash_of, heap_bytes};

/// In ticks of a level in which only the player moves.
pub type Work = u64;

pub struct Rig {
    pub start: World,
    /// The keys that are down before the first tick.
    pub held: Buttons,
    pub coins_needed: u32,
    /// The work done so far.
    pub done: Cell<Work>,
    pub slice_end: Cell<Work>,
    /// Once set, nothing is played, and what is left only frees its memory.
    pub is_stopped: Cell<bool>,
    /// A better route than the last, for the caller to take.
    pub found: Cell<Option<Timing>>,
}

impl Rig {
    pub fn new(start: World, held: Buttons, coins_needed: u32) -> Rig {
        let (done, slice_end, is_stopped, found) = Default::default();
        Rig { start, held, coins_needed, done, slice_end, is_stopped, found }
    }

    /// Whether there is still time before the work done comes to `deadline`.
    pub fn is_before(&self, deadline: Work) -> bool {
        self.done.get() < deadline && !self.is_stopped.get()
    }

    pub fn count(&self, work: usize) {
        self.done.set(self.done.get() + work as Work);
    }

    /// Waits for the next slice, if this one is used up.
    pub fn pause(&self) -> impl Future<Output = ()> {
        poll_fn(|_| if self.done < self.slice_end { Poll::Ready(()) } else { Poll::Pending })
    }

    pub fn copy(&self, world: &World) -> World {
        const BYTES_A_TICK: usize = 512;
        self.count(1 + heap_bytes(world) / BYTES_A_TICK);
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
            self.pause().await;
            self.count(1 + world.entities().len());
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

    /// How many keys, doors and needed coins are behind the player.
    pub fn pickups(&self, world: &World) -> usize {
        world.state.changes.used.len() + world.coins().min(self.coins_needed) as usize
    }

    /// A hash of which ones they are.
    pub fn hash_of_pickups(&self, world: &World) -> u64 {
        hash_of((&world.state.changes.used, (self.coins_needed > 0).then_some(&world.coins)))
    }
}
