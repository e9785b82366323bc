//! A proof that a level cannot be finished: a player who can do all that the real one can, and
//! more, still does not get there.
//!
//! That player is harmed by spikes alone, turns at once, passes through one-way platforms and
//! crumbling blocks or stands on them as they like, opens every door with one key, and finds a
//! platform, crate or walker wherever one could ever be. This is the one part of the solver that
//! restates rules of movement, so it does not apply to a level, a method or a start that it does
//! not know. docs/solver.md lists every allowance.

mod flight;
mod flood;
mod lattice;
#[cfg(test)]
mod tests;
mod zones;

use crate::sim::Method;
use crate::solve::budget::{Fuel, Garbage};
use crate::solve::{Proof, problem::Problem};
use flight::{Flight, Speeds};
use flood::{Ending, Flood};
use lattice::{Ground, Traits};
use zones::Zones;

/// What can begin a flight.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Launch {
    /// The start, which may be in the air.
    Drop,
    /// A floor, or a wall to jump off.
    Jump,
    /// A floor that can be left without jumping, which leaves coyote time.
    Ledge,
    /// A jump or a bounce off something that moves.
    Ride,
    Spring,
}

impl Launch {
    const ALL: [Launch; 5] =
        [Launch::Drop, Launch::Jump, Launch::Ledge, Launch::Ride, Launch::Spring];

    const fn bit(self) -> Traits {
        1 << self as u8
    }
}

/// The floods are made from the loosest to the tightest. The first to fail gives the reason.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Pass {
    Walls,
    Height,
    Distance,
}

/// What holds a flood back, besides walls.
#[derive(Default)]
pub struct Limits {
    /// For each [`Launch`]. There are all of them or none.
    flights: [Option<Flight>; Launch::ALL.len()],
    counts_distance: bool,
}

pub struct Bound {
    zones: Zones,
    /// `None` once nothing can be proved.
    pass: Option<Pass>,
    limits: Limits,
    has_key: bool,
    flood: Flood,
}

impl Bound {
    pub fn new(problem: &Problem) -> Bound {
        let start = &problem.start;
        let fresh = start.restarted_at(start.player().body.pos);
        let is_fresh = fresh.is_some_and(|fresh| fresh.state == start.state && start.coins() == 0);
        // The teaching methods can go through walls.
        let applies =
            is_fresh && start.method() == Method::Exact && problem.contents.is_understood();
        Bound {
            zones: Zones::new(start.level()),
            pass: applies.then_some(Pass::Walls),
            limits: Limits::default(),
            has_key: false,
            flood: Flood::new(problem),
        }
    }

    pub fn bytes(&self) -> usize {
        self.flood.bytes()
    }

    pub fn is_done(&self) -> bool {
        self.pass.is_none()
    }

    /// Works until the fuel runs out, or gives a proof.
    pub fn advance(
        &mut self,
        problem: &Problem,
        fuel: &mut Fuel,
        garbage: &mut Garbage,
    ) -> Option<Proof> {
        let (level, pass) = (problem.start.level(), self.pass?);
        if !self.zones.advance(level, &problem.contents, fuel) {
            return None;
        }
        let speeds = Speeds::new(level.tuning(), &problem.contents);
        let ground = Ground { level, zones: &self.zones, speeds, has_key: self.has_key };
        match (self.flood.advance(problem, ground, &self.limits, fuel)?, pass) {
            (Ending::Missed(prize), Pass::Walls) => return Some(Proof::WalledOff(prize)),
            (Ending::Missed(prize), Pass::Height) => return Some(Proof::TooHigh(prize)),
            (Ending::Missed(prize), Pass::Distance) => return Some(Proof::TooFar(prize)),
            (Ending::Key, _) => self.has_key = true,
            (Ending::Reached, _) => self.tighten(problem),
        }
        std::mem::replace(&mut self.flood, Flood::new(problem)).discard(garbage);
        None
    }

    fn tighten(&mut self, problem: &Problem) {
        self.has_key = false;
        self.pass = match self.pass {
            Some(Pass::Walls) => {
                let tuning = problem.start.level().tuning();
                self.limits.flights =
                    Launch::ALL.map(|l| Flight::new(l, tuning, &problem.contents));
                self.limits.flights.iter().all(Option::is_some).then_some(Pass::Height)
            }
            Some(Pass::Height) => Some(Pass::Distance),
            Some(Pass::Distance) | None => None,
        };
        self.limits.counts_distance = self.pass == Some(Pass::Distance);
    }

    pub fn discard(self, garbage: &mut Garbage) {
        self.flood.discard(garbage);
    }
}
