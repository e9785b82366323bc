//! A proof that a level cannot be finished: a player who can do all that the real one can, and
//! more, still does not get there.
//!
//! It is the one part of the solver that restates the rules of movement. docs/solver.md lists what
//! that player may do.

mod flight;
mod flood;
mod geometry;
mod lattice;
#[cfg(test)]
mod tests;
mod zones;

use crate::sim::Method;
use crate::solve::{Fuel, Garbage, Problem, Proof};
use flight::{Flight, Speeds};
use flood::{Ending, Flood};
use geometry::Geometry;
use lattice::Flags;
use zones::Zones;

/// What can begin a flight, which is a time in the air.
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
    /// A ladder or a ramp's face: a ledge that can also be climbed.
    Climb,
    /// Water, which can be swum out of or jumped out of.
    Swim,
}

impl Launch {
    const ALL: [Launch; 7] = {
        use Launch::*;
        [Drop, Jump, Ledge, Ride, Spring, Climb, Swim]
    };

    const fn flag(self) -> Flags {
        Flags::from_bits_retain(1 << self as u8)
    }
}

/// The floods are made from the loosest to the tightest. The first to fail gives the reason.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Pass {
    Walls,
    Height,
    Distance,
}

pub struct Bound {
    zones: Zones,
    /// `None` once nothing can be proved.
    pass: Option<Pass>,
    /// For each [`Launch`]. `None` is no limit on height.
    flights: [Option<Flight>; Launch::ALL.len()],
    has_key: bool,
    flood: Flood,
}

impl Bound {
    pub fn new(problem: &Problem) -> Bound {
        let start = &problem.start;
        let fresh = start.restarted_at(start.player().body.pos);
        let is_fresh = fresh.is_some_and(|fresh| fresh.state == start.state && start.coins() == 0);
        // The teaching methods can go through walls.
        let applies = is_fresh && start.method() == Method::Exact;
        Bound {
            zones: Zones::new(start.level()),
            pass: applies.then_some(Pass::Walls),
            flights: Default::default(),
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

    pub fn advance(
        &mut self,
        problem: &Problem,
        fuel: &mut Fuel,
        garbage: &mut Garbage,
    ) -> Option<Proof> {
        let pass = self.pass?;
        if !self.zones.advance(problem, fuel) {
            return None;
        }
        let (level, speeds) = (problem.start.level(), Speeds::new(problem));
        let geometry = Geometry { level, zones: &self.zones, speeds, has_key: self.has_key };
        match (self.flood.advance(problem, geometry, &self.flights, pass, fuel)?, pass) {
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
                self.flights = Launch::ALL.map(|l| Flight::new(l, problem));
                self.flights.iter().all(Option::is_some).then_some(Pass::Height)
            }
            Some(Pass::Height) => Some(Pass::Distance),
            Some(Pass::Distance) | None => None,
        };
    }

    pub fn discard(self, garbage: &mut Garbage) {
        self.flood.discard(garbage);
    }
}
