//! Proves that a level cannot be finished, by over-approximating where the player can go.
//!
//! It flood-fills the level, to the pixel, with a player who can do all that the real one can, and
//! more. If the fill misses the goal, so does every real route. If it reaches the goal, nothing is
//! proved. This is the one part of the solver that restates the rules of movement, and it must
//! never allow less than they do. It does not apply to the `naive` and `snap` collision methods,
//! which can pass through walls.
//!
//! A *flight* is a time in the air, and a [`Launch`] is what begins one. From each launch, the fill
//! goes anywhere that walls and spikes allow, as long as it stays below the greatest height that
//! such a flight can have at that sideways distance. It can start from any moment of play: a player
//! in mid-jump is given a whole new flight of every kind.
//!
//! First `enclosure` checks cheaply for a goal that is boxed in. Then there is a fill for each
//! [`Pass`], from the loosest to the tightest, and the first to miss the goal gives the reason.
//! With the default tuning, that refutes a ledge, a pit or a bed of spikes that is one tile more
//! than can be done.
//!
//! Read `flood_fill` first, then `flight` (the limit on height), `geometry` (what each position
//! allows) and `pixel_grid` (its cache). `zones` and `crates` say where entities could ever be,
//! `doors` counts keys, `mechanisms` tracks what switches, plates, pickups and bricks may change,
//! and `arcs` with `spans` is the last pass.
//!
//! # What it allows
//!
//! A *lift* is a platform that moves up or down, and a *ride* is being carried by something.
//!
//! | Rule | What the fill may do |
//! |---|---|
//! | Running, braking, air control, ice | Top speed at once, in either direction. |
//! | Conveyors | Moving sideways takes no time on a belt, or within one tick's carry of its end. |
//! | Ramps | A launch from anywhere on the face, also at the speed of the level's strongest spring or lift, since a ramp lifts a rising player without slowing them. |
//! | Ladders | A launch from any touch, with one tick of climbing added. |
//! | Water | A launch from anywhere in it: a jump, added to the fastest rise that water allows. |
//! | Jump, hang (half gravity at its top), coyote time, air jumps, dash | The most upward speeds of all of them, in the best order. Every launch gives the air jumps back. |
//! | Fall gravity, top falling speed | The slowest fall that they allow, even after a bump. |
//! | Corner nudge | Moving sideways takes no time just under a ceiling's corner or a crate. A sideways or diagonal dash rises by one nudge more. |
//! | Wall jump | A full jump and a new dash, from beside any wall or crate. A faster rise is kept, and may hang. A slide stops a fall, and keeps a platform's speed. |
//! | Unlimited air jumps, gravity near 0 | No limit on flight, so only "walled off" and "too few keys" can be proved. |
//! | The sky | It is open: the player can go over any wall that ends in the top row, and stand on what a lift or a ramp has raised there. |
//! | One-way platforms, crumbling blocks | Stood on or passed through, whichever helps. |
//! | Doors | Shut until a key is reached. Then all of them, or a chosen set, are like crumbling blocks, each column as one. |
//! | Red and blue blocks | As they are, until a switch of their channel is reached, or a crate may be on its plate. Then like crumbling blocks. |
//! | A plate that only the player presses | The same, but only for blocks within one tick's move of it, or that an entity may hold open. Near a platform, or with a saw, a ball, a turret, a conveyor or a ramp in the level, it counts as a switch. |
//! | Bricks | Walls, until the head gets under one or the player has the dash. Then like crumbling blocks. |
//! | Ability pickups | Once one is reached, the player has had its ability from the start. |
//! | Portals | A whole new flight from the exit, of every kind that the level has. None refuses. |
//! | Bats | Harmless, and stomped any number of times, wherever walls and turn markers let one go. |
//! | Springs | A launch from any touch, or from a ceiling or a crate within one tick above. A spring may also fire from the end of a ride, or of a stomp with `jump-speed: 0`. |
//! | Platforms, lifts, walkers | A launch from every cell that one could ever be in, with a lift's speed and a slide out of a crush added. A platform's speed is kept until a landing. |
//! | A platform's path | It goes until a permanent wall stops it, and a loop goes both ways round. Any leg sideways gives momentum, and any leg up or down makes it a lift. |
//! | Crates | A ledge, a wall and a ceiling in every cell that one could be pushed to. A push needs room behind the crate, and for a lone crate a floor there too. A lone crate stops at a red block that only distant plates open. |
//! | A crate or walker beside a platform, conveyor or ramp; a walker beside a crate | It slides over any gap there, and rises near a lift or a ramp. The crate launches like a platform. With two crates or more, that holds wherever one can get to. |
//! | A thing's own speed | Every spring, platform or conveyor is as fast as the fastest of its kind. |
//! | Saws, balls, beams, bullets | Harmless. |
//! | Spikes | Deadly, except within one step of a goal, which beats a hazard in the same step, or of a ramp, where a step bends. |

mod arcs;
mod crates;
mod doors;
mod enclosure;
mod flight;
mod flood_fill;
mod geometry;
mod mechanisms;
mod pixel_grid;
#[cfg(test)]
mod rule_tests;
mod spans;
#[cfg(test)]
mod tests;
mod zones;

use crate::collide::{Block, Cell};
use crate::level::Tile;
use crate::sim::Method;
use crate::solve::{Budget, DropQueue, Objective, Problem, Proof};
use arcs::Arcs;
use doors::{DoorSets, Unlocked};
use enclosure::Enclosure;
use flight::{Flight, Speeds};
use flood_fill::{FillResult, FloodFill, Touched};
use geometry::Geometry;
use mechanisms::Mechanisms;
use pixel_grid::Flags;
use zones::Zones;

/// What can begin a flight, which is a time in the air.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Launch {
    /// A fall: from the start, which may be in the air, or from a ledge or wall that is grazed
    /// while the player has a platform's momentum.
    Fall,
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
    /// A jump in coyote time, after grazing a ledge or wall with a platform's momentum.
    Graze,
    /// A bounce off a walker or a bat.
    Stomp,
}

impl Launch {
    const ALL: [Launch; 9] = {
        use Launch::*;
        [Fall, Jump, Ledge, Ride, Spring, Climb, Swim, Graze, Stomp]
    };

    const fn is_from_floor(self) -> bool {
        matches!(self, Launch::Jump | Launch::Ledge)
    }

    /// Whether the level has what it takes.
    fn may_happen_in(self, problem: &Problem) -> bool {
        match self {
            Launch::Fall | Launch::Jump | Launch::Ledge | Launch::Graze => true,
            Launch::Ride => problem.has_moving_solids(),
            Launch::Spring => problem.has(Tile::Spring),
            Launch::Climb => problem.has(Tile::Ladder) || problem.has_ramps(),
            Launch::Swim => problem.has(Tile::Water),
            Launch::Stomp => problem.has_enemies_to_stomp(),
        }
    }

    const fn flag(self) -> Flags {
        Flags::from_bits_retain(1 << self as u8)
    }
}

/// What one flood fill takes into account, from the loosest to the tightest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Pass {
    /// Walls and spikes only.
    Walls,
    /// Also the greatest height of a flight.
    Height,
    /// Also that a flight sinks as it goes sideways.
    Distance,
    /// Also that a door takes a key, with one fill for each set of doors that the keys in reach can
    /// open. In the earlier passes, one key opens every door.
    Keys,
    /// Also that a ceiling ends a jump and a fall gathers speed.
    Arcs,
}

/// Runs the passes in turn. Each call of `advance` does as much as its budget allows.
pub struct OverApproximation {
    /// The check for a boxed-in goal, until that is done.
    enclosure: Option<Enclosure>,
    speeds: Speeds,
    zones: Zones,
    /// `None` once nothing can be proved.
    pass: Option<Pass>,
    last_pass: Pass,
    /// The limit on height for each [`Launch`], or `None` if there is no limit. Either all have a
    /// limit or none has.
    flights: [Option<Flight>; Launch::ALL.len()],
    unlocked: Unlocked,
    door_sets: DoorSets,
    mechanisms: Mechanisms,
    /// A checkpoint from which a respawn may get further than this pass has.
    escape_checkpoint: Option<Cell>,
    fill: FloodFill,
}

impl OverApproximation {
    pub fn new(problem: &Problem) -> OverApproximation {
        let start = &problem.start;
        // The `naive` and `snap` methods can go through walls, and may have left the player in one.
        let is_in_wall = |cell| start.tile(cell).block() == Block::Solid;
        let applies =
            start.method() == Method::Exact && !Cell::under(start.player().body).any(is_in_wall);
        OverApproximation {
            enclosure: Some(Enclosure::new(problem)),
            speeds: Speeds::new(problem),
            zones: Zones::new(start.level()),
            pass: applies.then_some(Pass::Walls),
            last_pass: Pass::Arcs,
            flights: Default::default(),
            unlocked: unlocked_at_first(Pass::Walls, problem),
            door_sets: DoorSets::default(),
            mechanisms: Mechanisms::new(problem),
            escape_checkpoint: None,
            fill: FloodFill::new(problem),
        }
    }

    /// Like `new`, but it runs only the tightest pass before `Arcs`. That proves nearly as much,
    /// far sooner, with a vaguer reason.
    pub fn tightest(problem: &Problem) -> OverApproximation {
        let mut approximation =
            OverApproximation { last_pass: Pass::Keys, ..OverApproximation::new(problem) };
        let mut last = None;
        while approximation.pass.is_some() {
            last = approximation.pass;
            approximation.next_pass(problem);
        }
        let unlocked = unlocked_at_first(last.unwrap_or(Pass::Walls), problem);
        OverApproximation { pass: last, unlocked, ..approximation }
    }

    pub fn bytes(&self) -> usize {
        self.fill.bytes()
    }

    pub fn is_done(&self) -> bool {
        self.pass.is_none()
    }

    pub fn advance(
        &mut self,
        problem: &Problem,
        budget: &Budget,
        drop_queue: &mut DropQueue,
    ) -> Option<Proof> {
        let pass = self.pass?;
        if let Some(enclosure) = &mut self.enclosure {
            let is_boxed_in = enclosure.advance(problem, budget)?;
            self.enclosure = None;
            return is_boxed_in.then_some(Proof::WalledOff(Objective::Goal));
        }
        if !self.zones.advance(problem, budget) {
            return None;
        }
        let geometry = Geometry::new(
            &problem.start,
            &self.speeds,
            &self.zones,
            &self.unlocked,
            &self.mechanisms,
        );
        match self.fill.advance(problem, geometry, &self.flights, pass, budget)? {
            // The fill has reached its first key, and begins again with the doors open.
            FillResult::Key => self.unlocked = Unlocked::All,
            FillResult::Reached => {
                // A tighter pass may not come near a crate that this one woke. Waking it again costs
                // a fill, which is too much to pay for each of several crates.
                if problem.crates == 1 {
                    self.zones = Zones::new(problem.start.level());
                }
                self.next_pass(problem);
            }
            FillResult::Missed(_) if self.wake_crates(problem, budget) => {}
            FillResult::Missed(_) if self.work_mechanisms(problem, budget) => {}
            FillResult::Missed(objective) => {
                let geometry = Geometry::new(
                    &problem.start,
                    &self.speeds,
                    &self.zones,
                    &self.unlocked,
                    &self.mechanisms,
                );
                self.escape_checkpoint =
                    self.escape_checkpoint.or(self.fill.escape_checkpoint(geometry, budget));
                if pass < Pass::Keys || !self.choose_other_doors(problem) {
                    return Some(self.proof(pass, objective, problem));
                }
            }
        }
        std::mem::replace(&mut self.fill, FloodFill::new(problem)).drop_later(drop_queue);
        None
    }

    /// Lets the crates that the fill came near be pushed, and says whether there were any.
    fn wake_crates(&mut self, problem: &Problem, budget: &Budget) -> bool {
        let OverApproximation { speeds, zones, unlocked, mechanisms, fill, .. } = self;
        zones.wake(problem, |zones, body| {
            fill.has_come_near(
                body,
                Geometry::new(&problem.start, speeds, zones, unlocked, mechanisms),
                budget,
            )
        })
    }

    /// Gives effect to the mechanisms that the fill touched, and says whether any was new.
    fn work_mechanisms(&mut self, problem: &Problem, budget: &Budget) -> bool {
        let (touched, upgrades) = (&self.fill.touched.mechanisms, self.mechanisms.upgrades.len());
        budget.spend(touched.len());
        let is_new = self.mechanisms.apply_touched(touched, problem, &self.zones, &self.speeds);
        if self.mechanisms.upgrades.len() > upgrades {
            self.update_limits(problem);
            // Arcs follow only the plain jump.
            self.pass = self.pass.filter(|&pass| pass != Pass::Arcs);
        }
        is_new
    }

    /// Works out the speeds and the flights, for the pickups that may have been taken.
    fn update_limits(&mut self, problem: &Problem) {
        self.speeds = Speeds::with_upgrades(problem, &self.mechanisms.upgrades);
        let flights = Launch::ALL.map(|launch| Flight::new(launch, problem, &self.speeds));
        self.flights =
            if flights.iter().all(Option::is_some) { flights } else { Default::default() };
    }

    fn proof(&self, pass: Pass, objective: Objective, problem: &Problem) -> Proof {
        let is_at_door = !self.fill.touched.doors.is_empty();
        self.escape_checkpoint.map(Proof::NotWithoutDying).unwrap_or(match pass {
            Pass::Height | Pass::Distance if is_at_door => Proof::NoKey(objective),
            Pass::Height | Pass::Distance if self.mechanisms.has_missed_switch(problem) => {
                Proof::NoSwitch(objective)
            }
            Pass::Walls => Proof::WalledOff(objective),
            Pass::Height => Proof::TooHigh(objective),
            Pass::Distance => Proof::TooFar(objective),
            Pass::Keys => Proof::TooFewKeys,
            Pass::Arcs => Proof::NoJumpFits(objective),
        })
    }

    /// Moves on to another set of open doors, and says whether there was one.
    fn choose_other_doors(&mut self, problem: &Problem) -> bool {
        let Touched { keys, doors, .. } = &self.fill.touched;
        self.door_sets.extend(&self.unlocked, problem.start.keys() as usize + keys.len(), doors);
        let Some(unlocked) = self.door_sets.pop() else { return false };
        self.unlocked = unlocked;
        if self.door_sets.are_too_many() {
            self.next_pass(problem);
        }
        true
    }

    /// Moves on to the next pass that is of use in this level, if any.
    fn next_pass(&mut self, problem: &Problem) {
        // A tighter pass may reach fewer of them.
        let worked = std::mem::replace(&mut self.mechanisms, Mechanisms::new(problem));
        if self.pass == Some(Pass::Walls) || !worked.upgrades.is_empty() {
            self.update_limits(problem);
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
        (self.escape_checkpoint, self.door_sets) = Default::default();
    }

    pub fn drop_later(self, drop_queue: &mut DropQueue) {
        self.fill.drop_later(drop_queue);
    }
}

fn unlocked_at_first(pass: Pass, problem: &Problem) -> Unlocked {
    if pass < Pass::Keys && problem.start.keys() > 0 { Unlocked::All } else { Unlocked::NONE }
}
