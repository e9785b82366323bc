//! The holds that a search has yet to try, filed by the place in which they end.
//!
//! The next comes from the place that has had the least effort. Effort counts for more in mid-air,
//! and the further a place is behind the search's front, as measured along a route known to win.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::rig::Rig;
use crate::collide::Cell;
use crate::level::Ticks;
use crate::sim::{Buttons, EntityKind, Script, World};
use crate::solve::budget::{Chunked, Id, Table, hash_of};

/// Time is cut into this many phases, which between them cover the slowest patrol.
const PHASES: usize = 12;
const PHASE_TICKS: usize = 24;
/// The effort of following up a hold, where that of rejecting one is 1.
const NODE_EFFORT: u32 = 8;
/// Effort counts once more for every so many ticks behind the front.
const LAG: Ticks = 16;

/// One more hold of keys, after the node `parent`.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Hold {
    pub cost: u32,
    pub parent: Id,
    pub buttons: Buttons,
    pub ticks: u8,
    /// Where it ends, roughly, so that near twins are tried once.
    pub likeness: Id,
}

/// One cell, with the keys, doors, coins and crates alike.
#[derive(Default)]
struct Place {
    /// By the phase in which they end, cheapest first.
    holds: [BinaryHeap<Reverse<Hold>>; PHASES],
    /// How many ticks of the known route are left from here, as far as can be told.
    to_go: Ticks,
    /// What its effort is multiplied by.
    weight: u32,
    effort: u32,
    turn: usize,
}

impl Place {
    fn is_empty(&self) -> bool {
        self.holds.iter().all(BinaryHeap::is_empty)
    }

    /// By turns the cheapest hold of all and the cheapest of each phase, so that waiting is tried.
    fn take(&mut self) -> Option<Hold> {
        let phases = (0..PHASES).map(|phase| (phase + self.turn / 2) % PHASES);
        let mut filled = phases.filter(|&phase| !self.holds[phase].is_empty());
        let phase = match self.turn % 2 {
            0 => filled.max_by_key(|&phase| self.holds[phase].peek()),
            _ => filled.next(),
        };
        Some(self.holds[phase?].pop()?.0)
    }
}

pub struct Places<'a> {
    rig: &'a Rig,
    air_weight: u32,
    ids: Table,
    places: Chunked<Place>,
    /// The ticks that the known route has left when it has made each number of pickups.
    to_go_by_pickups: Vec<Ticks>,
    /// The least that is left from any place that the search has got to.
    front: Ticks,
    /// The places that have holds left, most promising first.
    turns: BinaryHeap<Reverse<(u32, Id)>>,
}

impl<'a> Places<'a> {
    /// The places that `known` goes through, with no holds yet.
    pub async fn along(known: &Script, rig: &'a Rig, air_weight: u32) -> Places<'a> {
        let (ids, places, to_go_by_pickups, turns) = Default::default();
        let front = known.ticks();
        let mut all = Places { rig, air_weight, ids, places, to_go_by_pickups, front, turns };
        let mut world = rig.copy(&rig.start);
        for (buttons, to_go) in known.buttons().zip((0..known.ticks()).rev()) {
            rig.hold(&mut world, buttons, 1).await;
            let id = all.place_of(&world, to_go);
            all.places[id].to_go = to_go;
            all.to_go_by_pickups.resize(rig.pickups(&world) + 1, to_go);
        }
        all
    }

    pub fn bytes(&self) -> usize {
        self.places.bytes() + self.ids.bytes()
    }

    /// The place that `world` is in. A new one has at most `to_go` left.
    pub fn place_of(&mut self, world: &World, to_go: Ticks) -> Id {
        let player = world.player();
        let stance = (Cell::at(player.body.centre()), player.grounded, player.dash_spent);
        let hash = hash_of((stance, world.status(), self.rig.hash_of_pickups(world)));
        let crates = world.entities().iter().filter(|thing| thing.kind == EntityKind::Crate);
        let hash = crates.fold(hash, |hash, one| hash_of((hash, Cell::at(one.body.centre()))));
        self.ids.find_or_add(hash, |_| true).unwrap_or_else(|_| {
            let by_pickups = self.to_go_by_pickups.get(self.rig.pickups(world));
            let to_go = by_pickups.map_or(to_go, |&most| to_go.min(most));
            let is_aloft = !(player.grounded || player.climbing || player.swimming);
            let weight = if is_aloft && self.rig.is_playing(world) { self.air_weight } else { 1 };
            self.places.push(Place { to_go, weight, ..Place::default() })
        })
    }

    /// Files a hold that ends at `time`.
    pub fn add(&mut self, id: Id, hold: Hold, time: usize) {
        if self.places[id].is_empty() {
            self.give_turn(id);
        }
        self.places[id].holds[time / PHASE_TICKS % PHASES].push(Reverse(hold));
    }

    /// The next hold that `is_wanted`, and its place, which must then be charged for it.
    pub fn take(&mut self, is_wanted: impl Fn(&Hold) -> bool) -> Option<(Id, Hold)> {
        loop {
            let Reverse((_, id)) = self.turns.pop()?;
            while let Some(hold) = self.places[id].take() {
                self.rig.count(1);
                if is_wanted(&hold) {
                    return Some((id, hold));
                }
            }
        }
    }

    /// Counts the effort of trying a hold, and gives the ticks left from its place.
    pub fn charge(&mut self, id: Id, was_survived: bool) -> Ticks {
        let place = &mut self.places[id];
        if was_survived {
            (self.front, place.turn) = (self.front.min(place.to_go), place.turn + 1);
        }
        let lag = place.to_go.saturating_sub(self.front) / LAG;
        place.effort += (1 + lag) * if was_survived { NODE_EFFORT } else { 1 };
        if !place.is_empty() {
            self.give_turn(id);
        }
        self.places[id].to_go
    }

    fn give_turn(&mut self, id: Id) {
        let Place { effort, weight, to_go, .. } = self.places[id];
        let rank = (effort + NODE_EFFORT).saturating_mul(weight).saturating_add(to_go);
        self.turns.push(Reverse((rank, id)));
    }

    pub async fn free(self) {
        for _place in self.places.into_items() {
            self.rig.count(1);
            self.rig.pause().await;
        }
    }
}
