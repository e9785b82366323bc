//! A proof that a level cannot be finished: a player who can do all that the real one can, and
//! more, still does not get there.
//!
//! It is the one part of the solver that restates the rules of movement. docs/solver.md lists what
//! that player may do.

mod arcs;
mod crates;
mod doors;
mod enclosure;
mod flight;
mod flood;
mod geometry;
mod lattice;
#[cfg(test)]
mod rule_tests;
mod spans;
#[cfg(test)]
mod tests;
mod zones;

use crate::collide::{Block, Cell};
use crate::level::Tile;
use crate::sim::Method;
use crate::solve::{Fuel, Garbage, Prize, Problem, Proof};
use arcs::Arcs;
use doors::{Choices, Unlocked};
use enclosure::Enclosure;
use flight::{Flight, Speeds};
use flood::{Ending, Flood, Touched};
use geometry::Geometry;
use lattice::Flags;
use zones::Zones;

/// What can begin a flight, which is a time in the air.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Launch {
    /// The start, which may be in the air, or a ledge or wall that is brushed with momentum.
    Drop,
    /// A floor, or a wall to jump off.
    Jump,
    /// A floor that can be left without jumping, which leaves coyote time.
    Ledge,
    /// A jump off something that moves.
    Ride,
    Spring,
    /// A ladder or a ramp's face: a ledge that can also be climbed.
    Climb,
    /// Water, which can be swum out of or jumped out of.
    Swim,
    /// A ledge or wall that is brushed with momentum, in coyote time.
    Brush,
    /// A bounce off a walker.
    Stomp,
}

impl Launch {
    const ALL: [Launch; 9] = {
        use Launch::*;
        [Drop, Jump, Ledge, Ride, Spring, Climb, Swim, Brush, Stomp]
    };

    const fn is_from_floor(self) -> bool {
        matches!(self, Launch::Jump | Launch::Ledge)
    }

    const fn flag(self) -> Flags {
        Flags::from_bits_retain(1 << self as u8)
    }
}

/// The floods are made from the loosest to the tightest. The first to fail gives the reason.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Pass {
    Walls,
    Height,
    Distance,
    /// A flood for each choice of doors. In the passes before it, one key opens them all.
    Keys,
    Arcs,
}

pub struct Bound {
    /// It goes first, and is then dropped.
    enclosure: Option<Enclosure>,
    speeds: Speeds,
    zones: Zones,
    /// `None` once nothing can be proved.
    pass: Option<Pass>,
    last_pass: Pass,
    /// For each [`Launch`]. `None` is no limit on height.
    flights: [Option<Flight>; Launch::ALL.len()],
    unlocked: Unlocked,
    choices: Choices,
    /// A checkpoint from which a respawn may get further than this pass has.
    loophole: Option<Cell>,
    flood: Flood,
}

impl Bound {
    pub fn new(problem: &Problem) -> Bound {
        let start = &problem.start;
        // The teaching methods can go through walls, and may have left the player in one.
        let is_in_wall = |cell| start.tile(cell).block() == Block::Solid;
        let applies =
            start.method() == Method::Exact && !Cell::under(start.player().body).any(is_in_wall);
        Bound {
            enclosure: Some(Enclosure::new(problem)),
            speeds: Speeds::new(problem),
            zones: Zones::new(start.level()),
            pass: applies.then_some(Pass::Walls),
            last_pass: Pass::Arcs,
            flights: Default::default(),
            unlocked: unlocked_at_first(Pass::Walls, problem),
            choices: Choices::default(),
            loophole: None,
            flood: Flood::new(problem),
        }
    }

    /// The same, with only the tightest flood of flights. That proves nearly as much, far sooner,
    /// with a vaguer reason.
    pub fn tightest(problem: &Problem) -> Bound {
        let mut bound = Bound { last_pass: Pass::Keys, ..Bound::new(problem) };
        let mut last = None;
        while bound.pass.is_some() {
            last = bound.pass;
            bound.tighten(problem);
        }
        let unlocked = unlocked_at_first(last.unwrap_or(Pass::Walls), problem);
        Bound { pass: last, unlocked, ..bound }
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
        if let Some(enclosure) = &mut self.enclosure {
            let is_boxed_in = enclosure.advance(problem, fuel)?;
            self.enclosure = None;
            return is_boxed_in.then_some(Proof::WalledOff(Prize::Goal));
        }
        if !self.zones.advance(problem, fuel) {
            return None;
        }
        let geometry = Geometry::new(&problem.start, &self.speeds, &self.zones, &self.unlocked);
        match self.flood.advance(problem, geometry, &self.flights, pass, fuel)? {
            Ending::Key => self.unlocked = Unlocked::All,
            Ending::Reached => self.tighten(problem),
            Ending::Missed(_) if self.wake_crates(problem, fuel) => {}
            Ending::Missed(prize) => {
                let geometry =
                    Geometry::new(&problem.start, &self.speeds, &self.zones, &self.unlocked);
                self.loophole = self.loophole.or(self.flood.loophole(geometry, fuel));
                if pass < Pass::Keys || !self.choose_other_doors(problem) {
                    return Some(self.proof(pass, prize));
                }
            }
        }
        std::mem::replace(&mut self.flood, Flood::new(problem)).discard(garbage);
        None
    }

    /// Wakes the crates that the flood came near, and says whether there were any.
    fn wake_crates(&mut self, problem: &Problem, fuel: &mut Fuel) -> bool {
        let Bound { speeds, zones, unlocked, flood, .. } = self;
        zones.wake(problem, |zones, body| {
            flood.has_come_near(body, Geometry::new(&problem.start, speeds, zones, unlocked), fuel)
        })
    }

    fn proof(&self, pass: Pass, prize: Prize) -> Proof {
        let is_at_door = !self.flood.touched.doors.is_empty();
        self.loophole.map(Proof::NotWithoutDying).unwrap_or(match pass {
            Pass::Height | Pass::Distance if is_at_door => Proof::NoKey(prize),
            Pass::Walls => Proof::WalledOff(prize),
            Pass::Height => Proof::TooHigh(prize),
            Pass::Distance => Proof::TooFar(prize),
            Pass::Keys => Proof::TooFewKeys,
            Pass::Arcs => Proof::NoJumpFits(prize),
        })
    }

    /// Says whether there was another choice.
    fn choose_other_doors(&mut self, problem: &Problem) -> bool {
        let Touched { keys, doors, .. } = &self.flood.touched;
        self.choices.extend(&self.unlocked, problem.start.keys() as usize + keys.len(), doors);
        let Some(unlocked) = self.choices.pop() else { return false };
        self.unlocked = unlocked;
        if self.choices.are_too_many() {
            self.tighten(problem);
        }
        true
    }

    fn tighten(&mut self, problem: &Problem) {
        if self.pass == Some(Pass::Walls) {
            let flights = Launch::ALL.map(|launch| Flight::new(launch, problem));
            if flights.iter().all(Option::is_some) {
                self.flights = flights;
            }
        }
        let is_of_use = |pass: &Pass| match pass {
            Pass::Walls | Pass::Height | Pass::Distance => self.flights[0].is_some(),
            Pass::Keys => problem.has(Tile::Door),
            Pass::Arcs => {
                self.flights[0].is_some() && Arcs::apply_to(problem.tuning(), &self.speeds)
            }
        };
        let tighter = [Pass::Height, Pass::Distance, Pass::Keys, Pass::Arcs].into_iter();
        let is_left = |&pass: &Pass| Some(pass) > self.pass && pass <= self.last_pass;
        self.pass = tighter.filter(is_left).find(is_of_use);
        self.unlocked = unlocked_at_first(self.pass.unwrap_or(Pass::Walls), problem);
        (self.loophole, self.choices) = Default::default();
    }

    pub fn discard(self, garbage: &mut Garbage) {
        self.flood.discard(garbage);
    }
}

fn unlocked_at_first(pass: Pass, problem: &Problem) -> Unlocked {
    if pass < Pass::Keys && problem.start.keys() > 0 { Unlocked::All } else { Unlocked::NONE }
}
