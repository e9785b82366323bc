//! Watches play for the moment at which the player is provably stuck, at a small, bounded cost.

use std::collections::BTreeSet;

use super::place::{Place, all, is_rising};
use crate::level::Ticks;
use crate::sim::{EntityKind, Status, TICK_RATE, World};
use crate::solve::budget::hash_of;
use crate::solve::proof::{Bound, Exhaustive};
use crate::solve::{Fuel, Garbage, Problem, Proof, Stepper};

/// A player who finds no new place for this long may be stuck.
const LINGER_TICKS: Ticks = TICK_RATE;
/// The most work in one tick.
const TURN: u64 = 2000;
/// The most work in a tick on average. No proof begins while more than [`MOST_WORK`] is owed.
const AVERAGE: u64 = 300;
/// A proof is dropped after this much work, or when it holds this many bytes.
const MOST_WORK: u64 = 600_000;
const MOST_BYTES: usize = 8 << 20;
/// It forgets the places that it has seen when there are this many.
const MOST_PLACES: usize = 4096;

/// Says when a player can no longer finish without dying. It searches for no route, and runs the
/// solver's proofs once for each place at which the player lingers.
///
/// ```
/// use snap8::sim::{Buttons, World};
/// use snap8::{level::Level, solve::Lookout};
///
/// let pit = format!("P...G\n{}#####", "#..##\n".repeat(5));
/// let (mut world, mut lookout) = (World::new(Level::parse(&pit)?), Lookout::default());
/// while !lookout.is_stuck() {
///     world.step(Buttons::RIGHT);
///     lookout.watch(&world);
/// }
/// # Ok::<(), snap8::level::TextError>(())
/// ```
#[derive(Default)]
pub struct Lookout {
    is_refuted: bool,
    /// It is in a sandbox, or in a level that needs a death. A restart is no help there.
    is_start_refuted: Option<bool>,
    /// The tick that was watched last, and the one on which a new place was last found.
    tick: Ticks,
    discovery: Ticks,
    /// The last tick on which the player stood.
    stood: Ticks,
    seen: BTreeSet<u64>,
    /// The places from which no proof was found.
    cleared: BTreeSet<u64>,
    check: Option<Box<Check>>,
    /// The work done beyond the average.
    owed: u64,
    fuel: Fuel,
    garbage: Garbage,
}

/// A try at a proof.
struct Check {
    /// `None` for the level's start.
    place: Option<u64>,
    problem: Problem,
    /// `None` while the level is being scanned.
    bound: Option<Bound>,
    /// Whether a block has grown back overhead. The bound passes through such blocks, so the
    /// exhaustive search follows it.
    has_regrown: bool,
    exhaustive: Option<(Exhaustive, Stepper)>,
    deadline: u64,
}

impl Lookout {
    /// Whether it has proved that the player cannot win, and has not proved it of the start.
    pub fn is_stuck(&self) -> bool {
        self.is_refuted && self.is_start_refuted == Some(false)
    }

    /// Call it after each tick. A death, or a tick that does not follow the last, undoes a proof.
    pub fn watch(&mut self, world: &World) {
        if world.status() != Status::Playing || world.tick() != self.tick.saturating_add(1) {
            (self.is_refuted, self.discovery, self.stood) = (false, world.tick(), world.tick());
            self.end_check();
        }
        self.tick = world.tick();
        let before = self.fuel.burnt;
        self.fuel.allow(TURN);
        self.garbage.free(&mut self.fuel);
        if world.status() == Status::Playing
            && !self.is_refuted
            && self.is_start_refuted != Some(true)
        {
            self.follow(world);
        }
        self.work(world);
        self.owed = (self.owed + self.fuel.burnt - before).saturating_sub(AVERAGE);
    }

    /// Where the player stands. For one who has not stood lately, it is any cell in which they are
    /// not rising, as the bound allows a rising player too much.
    fn place(&mut self, world: &World) -> Option<Place> {
        let floor = Place::of(world).inspect(|_| self.stood = self.tick);
        let is_aloft = self.tick - self.stood >= LINGER_TICKS;
        floor.or_else(|| (is_aloft && !is_rising(world)).then(|| Place::in_loop(world)))
    }

    fn follow(&mut self, world: &World) {
        let Some(place) = self.place(world) else { return };
        // To a proof, a pixel between a crate and a wall matters.
        let [place, with_hole] = [place, Place { has_hole: true, ..place }].map(|place| {
            let crates = all(world, EntityKind::Crate);
            crates.fold(hash_of(place), |all, one| hash_of((all, one.body.pos)))
        });
        if self.seen.len() >= MOST_PLACES {
            (self.seen, self.cleared) = Default::default();
        }
        if self.seen.insert(place) {
            self.discovery = self.tick;
        }
        let is_lingering = self.tick - self.discovery >= LINGER_TICKS;
        let is_free = self.check.is_none() && self.owed <= MOST_WORK;
        if is_lingering && is_free && !self.cleared.contains(&place) {
            let has_regrown = place != with_hole && self.seen.contains(&with_hole);
            self.begin_check(world.clone(), Some(place), has_regrown);
        }
    }

    fn begin_check(&mut self, world: World, place: Option<u64>, has_regrown: bool) {
        let (problem, deadline) = (Problem::new(world), self.fuel.burnt + MOST_WORK);
        let check = Check { place, problem, bound: None, has_regrown, exhaustive: None, deadline };
        self.check = Some(Box::new(check));
    }

    fn end_check(&mut self) {
        let Some(check) = self.check.take() else { return };
        check.bound.into_iter().for_each(|bound| bound.discard(&mut self.garbage));
        check.exhaustive.into_iter().for_each(|(search, _)| search.discard(&mut self.garbage));
    }

    fn work(&mut self, world: &World) {
        let Some(check) = &mut self.check else { return };
        let Some(is_refuted) = check.advance(&mut self.fuel, &mut self.garbage) else { return };
        let place = check.place;
        self.end_check();
        match (place, is_refuted) {
            (None, _) => self.is_start_refuted = Some(is_refuted),
            (Some(place), false) => _ = self.cleared.insert(place),
            (Some(_), true) => {
                self.is_refuted = true;
                if self.is_start_refuted.is_none() {
                    self.begin_check(world.restarted(), None, false);
                }
            }
        }
    }
}

impl Check {
    /// Once it knows, whether there is a proof.
    fn advance(&mut self, fuel: &mut Fuel, garbage: &mut Garbage) -> Option<bool> {
        while fuel.is_left() {
            let Some(bound) = &mut self.bound else {
                self.bound = self.problem.scan(fuel).then(|| Bound::tightest(&self.problem));
                continue;
            };
            let is_too_hard = fuel.burnt > self.deadline || bound.bytes() > MOST_BYTES;
            if is_too_hard || !self.problem.is_taught() {
                return Some(false);
            }
            if bound.is_done() {
                return if self.has_regrown { self.exhaust(fuel) } else { Some(false) };
            }
            if let Some(proof) = bound.advance(&self.problem, fuel, garbage) {
                // Where a death may lead on, only a start counts as refuted.
                return Some(self.place.is_none() || !matches!(proof, Proof::NotWithoutDying(_)));
            }
        }
        None
    }

    fn exhaust(&mut self, fuel: &mut Fuel) -> Option<bool> {
        let problem = &self.problem;
        let begin = || (Exhaustive::new(problem), Stepper::new(&problem.start));
        let (search, stepper) = self.exhaustive.get_or_insert_with(begin);
        std::mem::swap(fuel, &mut stepper.fuel);
        let route = search.advance(problem, stepper);
        std::mem::swap(fuel, &mut stepper.fuel);
        if route.is_some() || search.bytes() > MOST_BYTES {
            return Some(false);
        }
        search.proof().map(|proof| !matches!(proof, Proof::NotWithoutDying(_)))
    }
}
