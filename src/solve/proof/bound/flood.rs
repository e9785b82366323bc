//! Every place on the lattice that some chain of flights could pass through.
//!
//! A flight goes up and down freely and bends round anything. Its one limit is that the further
//! it has gone sideways, the lower it must stay. Whatever it passes that could launch the player
//! starts another.

use std::collections::{BTreeMap, BTreeSet};

use glam::{IVec2, ivec2};

use super::lattice::{Ground, Lattice, OPEN, PRIZE, SLIP, Traits, VISITED};
use super::{Launch, Limits};
use crate::collide::{Cell, PX};
use crate::level::Tile;
use crate::solve::budget::{Fuel, Garbage};
use crate::solve::{Prize, problem::Problem};

/// Places that are flooded for the work of one tick.
const PLACES_A_TICK: usize = 3;

/// Launches are put together by the height of the feet, rounded up to this many pixels. Every
/// floor is at such a height already.
const LAUNCH_STEP: i32 = 4;

/// How a flood ends.
pub enum Ending {
    /// It touched all that the quest needs, which proves nothing.
    Reached,
    /// It touched the first key of a level with doors, and must begin again with them open.
    Key,
    /// It is complete, and never touched this.
    Missed(Prize),
}

pub struct Flood {
    pub lattice: Lattice,
    /// The places to fly from, by the row that the flight is measured from. The highest go first.
    launches: BTreeMap<(i32, Launch), Vec<IVec2>>,
    waiting: usize,
    /// The flight in progress: its number, its launch, and its sideways distance so far.
    number: u32,
    launch: (i32, Launch),
    distance: i32,
    /// The places that are that far away, and those that are a pixel further.
    here: Vec<IVec2>,
    next: Vec<IVec2>,
    has_goal: bool,
    coins: BTreeSet<Cell>,
}

impl Flood {
    pub fn new(problem: &Problem) -> Flood {
        let lattice = Lattice::new(problem.start.level(), &problem.contents);
        let start = problem.start.player().body.pos >> PX.ilog2();
        Flood {
            here: vec![start.max(ivec2(0, lattice.top))],
            lattice,
            launches: BTreeMap::new(),
            waiting: 0,
            number: 1,
            launch: (start.y, Launch::Drop),
            distance: 0,
            next: Vec::new(),
            has_goal: false,
            coins: BTreeSet::new(),
        }
    }

    pub fn bytes(&self) -> usize {
        let places = self.waiting + self.here.len() + self.next.len() + self.coins.len();
        self.lattice.bytes() + 2 * places * size_of::<IVec2>()
    }

    /// Floods until the fuel runs out or it ends.
    pub fn advance(
        &mut self,
        problem: &Problem,
        ground: Ground,
        limits: &Limits,
        fuel: &mut Fuel,
    ) -> Option<Ending> {
        while fuel.is_left() {
            fuel.burn(1);
            if self.here.is_empty() && !self.go_further() {
                return Some(Ending::Missed(self.missed(problem)));
            }
            // The lattice's path can be a pixel longer than the real one.
            let distance = if limits.counts_distance { self.distance - 1 } else { 0 };
            let flight = limits.flights[self.launch.1 as usize].as_ref();
            let ceiling = flight.map_or(i32::MIN, |flight| self.launch.0 - flight.rise(distance));
            for _ in 0..PLACES_A_TICK {
                let Some(place) = self.here.pop().filter(|place| place.y >= ceiling) else {
                    continue;
                };
                let traits = self.visit(place, ground, fuel);
                if flight.is_some() {
                    self.note_launches(place, traits, ground);
                }
                if let Some(ending) =
                    (traits & PRIZE != 0).then(|| self.take(place, problem, ground)).flatten()
                {
                    return Some(ending);
                }
            }
        }
        None
    }

    /// Moves on to the next pixel of this flight, or to the next flight, if there is either.
    fn go_further(&mut self) -> bool {
        if !self.next.is_empty() {
            std::mem::swap(&mut self.here, &mut self.next);
            self.distance += 1;
            return true;
        }
        let Some((launch, places)) = self.launches.pop_first() else { return false };
        self.waiting -= places.len();
        (self.number, self.launch, self.distance, self.here) = (self.number + 1, launch, 0, places);
        true
    }

    /// Spreads from `place` if it is open and new to this flight. Gives its traits on the first
    /// visit of all, and none after.
    fn visit(&mut self, place: IVec2, ground: Ground, fuel: &mut Fuel) -> Traits {
        let Some((patch, number)) = self.lattice.patch(place, ground, fuel) else { return 0 };
        if patch.flood != self.number {
            (patch.flood, patch.seen) = (self.number, 0);
        }
        let traits = patch.traits[number];
        if traits & OPEN == 0 || patch.seen & 1 << number != 0 {
            return 0;
        }
        patch.seen |= 1 << number;
        patch.traits[number] |= VISITED;
        self.here.extend([place - IVec2::Y, place + IVec2::Y]);
        let sideways = if traits & SLIP != 0 { &mut self.here } else { &mut self.next };
        sideways.extend([place - IVec2::X, place + IVec2::X]);
        if traits & VISITED == 0 { traits } else { 0 }
    }

    fn note_launches(&mut self, place: IVec2, traits: Traits, ground: Ground) {
        for launch in Launch::ALL.into_iter().filter(|launch| traits & launch.bit() != 0) {
            let feet = place.y + ground.level.tuning().hitbox.y / PX;
            let row = place.y - feet.rem_euclid(LAUNCH_STEP);
            self.launches.entry((row, launch)).or_default().push(place);
            self.waiting += 1;
        }
    }

    fn take(&mut self, place: IVec2, problem: &Problem, ground: Ground) -> Option<Ending> {
        for cell in ground.cells_touched(place) {
            match ground.level.tile(cell) {
                Tile::Key if !ground.has_key && problem.contents.has(Tile::Door) => {
                    return Some(Ending::Key);
                }
                Tile::Goal => self.has_goal = true,
                Tile::Coin if problem.needs_coins() => _ = self.coins.insert(cell),
                _ => {}
            }
        }
        (self.has_goal && self.coins.len() >= problem.coins_needed).then_some(Ending::Reached)
    }

    fn missed(&self, problem: &Problem) -> Prize {
        let mut coins = problem.contents.coins.iter().filter(|coin| !self.coins.contains(coin));
        coins.next().filter(|_| self.has_goal).map_or(Prize::Goal, |&coin| Prize::Coin(coin))
    }

    pub fn discard(self, garbage: &mut Garbage) {
        self.lattice.discard(garbage);
        garbage.add(self.launches.into_values(), |places| size_of_val(&places[..]));
        garbage.add(self.coins.into_iter(), size_of_val);
    }
}
