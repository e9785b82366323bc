//! Decides which layouts of crates the route search explores first with its macro-actions (whole
//! moves, such as a jump). There are thousands, so those that take few and short pushes go first,
//! and so do those with a crate *in use*: on a plate, or on a stack, from which a jump gets higher.

use super::edge::Input;
use super::resolution::crates;
use crate::collide::{Aabb, Cell, PX};
use crate::sim::{Buttons, World};

/// The priority penalty for each push, and for each further step of one. Each crate in use takes
/// off the penalty of one push.
const PUSH_PENALTY: i32 = 200;
const STEP_PENALTY: i32 = 1;

/// The priority penalty for the pushes that led to a world.
#[derive(Clone, Copy, Default)]
pub struct PushCost {
    /// The penalty for the pushes that are over.
    finished: i32,
    /// The penalty for the push in progress, which applies only to actions that stop it.
    in_progress: i32,
    /// Left or Right: the direction of the push in progress.
    arrow: Buttons,
    /// How many crates stand on another, or on a plate.
    in_use: u8,
}

impl PushCost {
    /// The cost of `world`, which `buttons` led to from `before`.
    pub fn after(self, before: &World, buttons: Buttons, world: &World) -> PushCost {
        let (arrow, in_use) = (buttons & (Buttons::LEFT | Buttons::RIGHT), in_use(world));
        let reach = world.player().body.grown(2 * PX);
        let is_pushed = |(old, new): (Aabb, Aabb)| old.pos.x != new.pos.x && new.overlaps(reach);
        let (finished, in_progress) = if in_use > self.in_use {
            (0, 0)
        } else if !crates(before).zip(crates(world)).any(is_pushed) {
            (self.finished + self.in_progress, 0)
        } else if arrow == self.arrow && self.in_progress > 0 {
            (self.finished, self.in_progress + STEP_PENALTY)
        } else {
            (self.finished + self.in_progress, PUSH_PENALTY)
        };
        PushCost { finished, in_progress, arrow, in_use }
    }

    /// Forgets the pushes that are over, as they have got the player further.
    pub fn forget_finished(&mut self) {
        self.finished = 0;
    }

    /// The priority penalty for `input`.
    pub fn penalty(self, input: Input) -> i32 {
        let keeps_pushing = input.first == self.arrow && input.then == self.arrow;
        let in_progress = if keeps_pushing { 0 } else { self.in_progress };
        self.finished + in_progress - PUSH_PENALTY * i32::from(self.in_use)
    }
}

fn in_use(world: &World) -> u8 {
    /// Only this many crates are looked at, because every pair is compared.
    const MAX_CRATES: usize = 8;
    let few = || crates(world).take(MAX_CRATES);
    let plates = || world.state.memory.pressed_plates.iter();
    let is_on_plate = |body: Aabb| plates().any(|plate| plate == Cell::at(body.centre()));
    few().filter(|&top| is_on_plate(top) || few().any(|base| top.rests_on(base))).count() as u8
}
