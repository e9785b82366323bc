//! Adds to the map, by searching from one stop until each move ends at another, or by following a
//! route that wins.

use std::collections::VecDeque;

use glam::IVec2;

use super::map::{Map, StopId};
use super::place::{Place, all};
use crate::collide::{PX, Sub, TILE};
use crate::level::Ticks;
use crate::sim::{Buttons, EntityKind, Script, Status, World};
use crate::solve::budget::{Table, hash_of};
use crate::solve::route::RESOLUTIONS;
use crate::solve::{Problem, Stepper};

/// The most work for one survey.
const ALLOWANCE: u64 = 150_000;
/// While the key stays the same, a hold is repeated up to this many times.
const MOST_HOLDS: Ticks = 4;
/// A fine survey waits up to this long for something that moves.
const LONGEST_WAIT: Ticks = 600;
/// It tells apart the places of things that are this near.
const NEARBY: Sub = 3 * TILE;

/// A world to go on from, and the last of the holds that led to it.
struct Open {
    world: World,
    last: Option<usize>,
}

/// Buttons that are held after an earlier hold, or from the stop.
#[derive(Clone, Copy)]
struct Hold {
    after: Option<usize>,
    buttons: Buttons,
    ticks: Ticks,
}

/// A breadth-first search. It merges worlds that look alike, but only those that set out from the
/// same stop, so every way that it finds has been played.
pub struct Survey {
    from: StopId,
    /// The tick of that stop's world.
    began: Ticks,
    is_fine: bool,
    /// How long buttons are held: the time to run a little over a cell, or half of that.
    hold: Ticks,
    deadline: u64,
    holds: Vec<Hold>,
    seen: Table,
    queue: VecDeque<Open>,
    /// What is left to try from the first in the queue.
    untried: Vec<Buttons>,
}

impl Survey {
    pub fn new(from: StopId, is_fine: bool, map: &Map, stepper: &Stepper) -> Survey {
        let world = map.stops[from].world.clone();
        let (holds, seen, untried) = Default::default();
        let (began, deadline) = (world.tick(), stepper.fuel.burnt + ALLOWANCE);
        let coarse = (10 * PX / world.level().tuning().run_speed.max(1)).clamp(2, 8);
        let hold = coarse as Ticks >> u32::from(is_fine);
        let queue = [Open { world, last: None }].into();
        Survey { from, began, is_fine, hold, deadline, holds, seen, queue, untried }
    }

    /// Says whether it is done.
    pub fn advance(&mut self, map: &mut Map, problem: &Problem, stepper: &mut Stepper) -> bool {
        while stepper.fuel.is_left() {
            let Some(Open { world, last }) =
                self.queue.front().filter(|_| stepper.fuel.burnt < self.deadline)
            else {
                map.stops[self.from].is_surveyed = true;
                return true;
            };
            if self.untried.is_empty() {
                let held = last.map_or(Buttons::NONE, |last| self.holds[last].buttons);
                let resolution = &RESOLUTIONS[usize::from(self.is_fine)];
                self.untried.extend(resolution.choices(world, held, problem).into_iter().rev());
            }
            let buttons = self.untried.pop().unwrap_or_default();
            self.try_hold(world.clone(), Hold { after: *last, buttons, ticks: 0 }, map, stepper);
            if self.untried.is_empty() {
                self.queue.pop_front();
            }
        }
        false
    }

    fn try_hold(&mut self, mut world: World, mut hold: Hold, map: &mut Map, stepper: &mut Stepper) {
        // For copying the world and hashing it.
        stepper.fuel.burn(2 + world.entities().len() / 4);
        let (key, was_grounded) = (self.key(&world), world.player().grounded);
        loop {
            let stood = world.player().grounded;
            stepper.step(&mut world, hold.buttons);
            hold.ticks += 1;
            // Landing or running off an edge ends a hold, as those are the times to jump.
            let has_landed = !stood && world.player().grounded;
            let has_run_off = was_grounded && world.player().coyote > 0 && !world.player().grounded;
            if world.status() != Status::Playing || has_landed || has_run_off {
                break;
            }
            let is_due = hold.ticks.is_multiple_of(self.hold);
            if is_due && (hold.ticks >= MOST_HOLDS * self.hold || self.key(&world) != key) {
                break;
            }
        }
        map.note_checkpoint(&world);
        match world.status() {
            Status::Playing => self.arrive(world, hold, map, stepper),
            Status::Won => map.win(self.from, &world),
            Status::Dead => {}
        }
    }

    fn arrive(&mut self, mut world: World, hold: Hold, map: &mut Map, stepper: &mut Stepper) {
        let place = Place::of(&world);
        let known = place.and_then(|place| map.find(place));
        if let Some(to) = known {
            map.link(self.from, to, &world);
            if to != self.from {
                return;
            }
            world.coins = Default::default();
        }
        if !self.seen.insert(hash_of((self.key(&world), place))) {
            return;
        }
        // A floor on which the player cannot rest is part of the way to the next.
        if known.is_none()
            && world.player().grounded
            && let Some(to) = map.rest(&world, self.from, || self.script(hold), stepper)
        {
            map.link(self.from, to, &world);
            if place == Some(map.stops[to].place) {
                return;
            }
        }
        self.queue.push_back(Open { world, last: Some(self.holds.len()) });
        self.holds.push(hold);
    }

    /// A hash of `world`, rounded to a cell, or to half of one in a fine survey.
    fn key(&self, world: &World) -> u64 {
        let player = world.player();
        let round = |length: IVec2| length >> (TILE.ilog2() - u32::from(self.is_fine));
        let speed = (player.velocity.x.signum(), player.velocity.y >> (2 * PX).ilog2());
        let can_jump = (player.coyote > 0, player.held.has(Buttons::JUMP), player.jumping);
        let flags = (player.grounded, player.climbing, player.dash > 0, player.dash_spent);
        let taken = (world.coins.len().min(2), world.state.changes.used.len());
        let mut key = hash_of((round(player.body.centre()), speed, can_jump, flags, taken));
        for one in all(world, EntityKind::Crate).filter(|_| player.grounded) {
            key = hash_of((key, round(one.body.pos * 2)));
        }
        if self.is_fine {
            let around = player.body.grown(NEARBY);
            let moving = world.entities().iter().filter(|one| one.kind != EntityKind::Crate);
            let is_waiting = (player.grounded || player.climbing) && player.velocity == IVec2::ZERO;
            for one in moving {
                if is_waiting {
                    return hash_of((key, (world.tick() - self.began).min(LONGEST_WAIT) / 16));
                } else if around.overlaps(one.body) {
                    key = hash_of((key, round(one.body.pos / 2)));
                }
            }
        }
        key
    }

    fn script(&self, last: Hold) -> Script {
        let back = |hold: &Hold| hold.after.map(|index| self.holds[index]);
        let holds: Vec<Hold> = std::iter::successors(Some(last), back).collect();
        let mut script = Script::default();
        holds.iter().rev().for_each(|hold| script.push(hold.ticks, hold.buttons));
        script
    }
}

/// Plays a route that wins from a stop, and marks each stop along it as safe.
pub struct Tour {
    from: StopId,
    world: World,
    route: Vec<Buttons>,
    played: usize,
    /// Where the player stood last.
    place: Option<Place>,
}

impl Tour {
    pub fn new(from: StopId, route: &Script, map: &Map) -> Tour {
        let world = map.stops[from].world.clone();
        Tour { from, world, route: route.buttons().collect(), played: 0, place: None }
    }

    /// Says whether it is done.
    pub fn advance(&mut self, map: &mut Map, stepper: &mut Stepper) -> bool {
        while stepper.fuel.is_left() {
            let Some(&buttons) = self.route.get(self.played) else {
                map.win(self.from, &self.world);
                return true;
            };
            stepper.step(&mut self.world, buttons);
            self.played += 1;
            map.note_checkpoint(&self.world);
            let place = Place::of(&self.world).filter(|_| self.world.status() == Status::Playing);
            if let Some(new) = place.filter(|_| place != self.place) {
                self.place = place;
                let way = || self.route[..self.played].iter().copied().collect();
                let stop = map.find(new).or_else(|| map.rest(&self.world, self.from, way, stepper));
                // A player who lets go may slide on to somewhere that the route never was.
                if let Some(stop) = stop.filter(|&stop| map.stops[stop].place == new) {
                    map.win(stop, &self.world);
                }
            }
        }
        false
    }
}
