//! Which layouts of crates to hop about in first. There are thousands, so those that take few and
//! short pushes go first, and so do stacks, which are higher than their crates.

use super::edge::Hold;
use super::resolution::crates;
use crate::collide::{Aabb, PX};
use crate::sim::{Buttons, World};

/// What a hop is put off by for each push, and for each step of one. A stack makes up for a push.
const PUSH_DELAY: i32 = 200;
const STEP_DELAY: i32 = 1;

/// The pushes that led to a world.
#[derive(Clone, Copy, Default)]
pub struct Toil {
    /// The delay for the pushes that are over.
    past: i32,
    /// The delay for the one in progress, which counts once it stops.
    present: i32,
    /// The arrow of that push.
    arrow: Buttons,
    /// How many crates stand on another.
    stacked: u8,
}

impl Toil {
    /// The toil of `world`, which `buttons` led to from `before`.
    pub fn after(self, before: &World, buttons: Buttons, world: &World) -> Toil {
        let (arrow, stacked) = (buttons & (Buttons::LEFT | Buttons::RIGHT), stacked(world));
        let hands = world.player().body.grown(2 * PX);
        let is_pushed = |(old, new): (Aabb, Aabb)| old.pos.x != new.pos.x && new.overlaps(hands);
        let (past, present) = if stacked > self.stacked {
            (0, 0)
        } else if !crates(before).zip(crates(world)).any(is_pushed) {
            (self.past + self.present, 0)
        } else if arrow == self.arrow && self.present > 0 {
            (self.past, self.present + STEP_DELAY)
        } else {
            (self.past + self.present, PUSH_DELAY)
        };
        Toil { past, present, arrow, stacked }
    }

    /// Forgets the pushes that are over, as they have got the player further.
    pub fn forgive(&mut self) {
        self.past = 0;
    }

    /// How much `hold` is put off.
    pub fn delay(self, hold: Hold) -> i32 {
        let goes_on = hold.first == self.arrow && hold.then == self.arrow;
        let present = if goes_on { 0 } else { self.present };
        self.past + present - PUSH_DELAY * i32::from(self.stacked)
    }
}

fn stacked(world: &World) -> u8 {
    /// Only this many are looked at, as every pair is.
    const MOST_CRATES: usize = 8;
    let few = || crates(world).take(MOST_CRATES);
    few().filter(|top| few().any(|base| top.rests_on(base))).count() as u8
}
