//! Notices during play that the player is provably stuck, so that the game can offer a restart.
//!
//! It runs the *over-approximation*, a flood fill of everywhere that the player could possibly go,
//! once for each place at which they linger, within a small budget of work for each tick. It says
//! nothing where a trap is only suspected, or where dying and respawning at a checkpoint may help.
//!
//! A [`Place`] is the floor that the player is on, together with all that play can change for good,
//! such as the doors opened and where the crates are.

use std::collections::BTreeSet;

use super::place::{Place, entities_of, is_rising};
use crate::level::Ticks;
use crate::sim::{EntityKind, Status, TICK_RATE, World};
use crate::solve::budget::hash_of;
use crate::solve::proof::{ExhaustiveSearch, OverApproximation};
use crate::solve::{Budget, DropQueue, Problem, Proof, Stepper};

/// A player who finds no new place for this long may be stuck.
const LINGER_TICKS: Ticks = TICK_RATE;
/// The most work in one tick.
const MAX_TICK_WORK: u64 = 2000;
/// The most work in a tick on average. No proof begins while `debt` is over [`MAX_WORK`].
const AVERAGE_WORK: u64 = 300;
/// A proof is dropped after this much work, or when it holds this many bytes.
const MAX_WORK: u64 = 600_000;
const MAX_BYTES: usize = 8 << 20;
/// It forgets the places that it has seen when there are this many.
const MAX_PLACES: usize = 4096;

/// Says when a player can no longer finish without dying. It searches for no route, and runs the
/// solver's proofs once for each place at which the player lingers.
///
/// ```
/// use snap8::sim::{Buttons, World};
/// use snap8::{level::Level, solve::StuckDetector};
///
/// let pit = format!("P...G\n{}#####", "#..##\n".repeat(5));
/// let (mut world, mut detector) = (World::new(Level::parse(&pit)?), StuckDetector::default());
/// while !detector.is_stuck() {
///     world.step(Buttons::RIGHT);
///     detector.watch(&world);
/// }
/// # Ok::<(), snap8::level::TextError>(())
/// ```
#[derive(Default)]
pub struct StuckDetector {
    /// Whether it has been proved that the player cannot win from where they are.
    is_refuted: bool,
    /// Whether the same is proved of the level's start, once that has been checked. It is in a
    /// level with no goal, or one that needs a death, where a restart is no help.
    is_start_refuted: Option<bool>,
    /// The tick of the last update, and the one on which a new place was last found.
    tick: Ticks,
    discovery_tick: Ticks,
    /// The last tick on which the player stood.
    stood_tick: Ticks,
    /// Hashes of the places that the player has been at.
    seen: BTreeSet<u64>,
    /// The places from which no proof was found.
    unproved: BTreeSet<u64>,
    check: Option<Box<Check>>,
    /// The work done beyond the average.
    debt: u64,
    budget: Budget,
    drop_queue: DropQueue,
}

/// One attempt to prove that the player cannot win.
struct Check {
    /// The hash of the place, or `None` for the level's start.
    place: Option<u64>,
    problem: Problem,
    /// `None` while the level is being scanned.
    approximation: Option<OverApproximation>,
    /// Whether a block has grown back overhead. The over-approximation passes through such blocks,
    /// so the exhaustive search is run after it.
    has_regrown: bool,
    exhaustive: Option<(ExhaustiveSearch, Stepper)>,
    deadline: u64,
}

impl StuckDetector {
    /// Whether it has proved that the player cannot win, and has not proved it of the start.
    pub fn is_stuck(&self) -> bool {
        self.is_refuted && self.is_start_refuted == Some(false)
    }

    /// Call it after each tick. A death, or a tick that does not follow the last, undoes a proof.
    pub fn watch(&mut self, world: &World) {
        if world.status() != Status::Playing || world.tick() != self.tick.saturating_add(1) {
            (self.is_refuted, self.discovery_tick, self.stood_tick) =
                (false, world.tick(), world.tick());
            self.end_check();
        }
        self.tick = world.tick();
        let before = self.budget.spent();
        self.budget.start_slice(MAX_TICK_WORK);
        self.drop_queue.free(&self.budget);
        if world.status() == Status::Playing
            && !self.is_refuted
            && self.is_start_refuted != Some(true)
        {
            self.track_place(world);
        }
        self.advance_check(world);
        self.debt = (self.debt + self.budget.spent() - before).saturating_sub(AVERAGE_WORK);
    }

    /// Where the player stands. For one who has not stood lately, it is any cell in which they are
    /// not rising, as the over-approximation allows a rising player too much.
    fn place(&mut self, world: &World) -> Option<Place> {
        let floor = Place::of(world).inspect(|_| self.stood_tick = self.tick);
        let is_airborne = self.tick - self.stood_tick >= LINGER_TICKS;
        floor.or_else(|| (is_airborne && !is_rising(world)).then(|| Place::in_cycle(world)))
    }

    fn track_place(&mut self, world: &World) {
        let Some(place) = self.place(world) else { return };
        // `with_hole` is the same place while a block overhead has crumbled away. Both hashes take
        // in the crates' exact positions: to a proof, a pixel between a crate and a wall matters.
        let [place, with_hole] =
            [place, Place { has_crumbled_above: true, ..place }].map(|place| {
                let crates = entities_of(world, EntityKind::Crate);
                crates.fold(hash_of(place), |all, one| hash_of((all, one.body.pos)))
            });
        if self.seen.len() >= MAX_PLACES {
            (self.seen, self.unproved) = Default::default();
        }
        if self.seen.insert(place) {
            self.discovery_tick = self.tick;
        }
        let is_lingering = self.tick - self.discovery_tick >= LINGER_TICKS;
        let is_free = self.check.is_none() && self.debt <= MAX_WORK;
        if is_lingering && is_free && !self.unproved.contains(&place) {
            let has_regrown = place != with_hole && self.seen.contains(&with_hole);
            self.begin_check(world.clone(), Some(place), has_regrown);
        }
    }

    fn begin_check(&mut self, world: World, place: Option<u64>, has_regrown: bool) {
        let (problem, deadline) = (Problem::new(world), self.budget.spent() + MAX_WORK);
        let check =
            Check { place, problem, approximation: None, has_regrown, exhaustive: None, deadline };
        self.check = Some(Box::new(check));
    }

    fn end_check(&mut self) {
        let Some(check) = self.check.take() else { return };
        check
            .approximation
            .into_iter()
            .for_each(|approximation| approximation.drop_later(&mut self.drop_queue));
        check
            .exhaustive
            .into_iter()
            .for_each(|(search, _)| search.drop_later(&mut self.drop_queue));
    }

    fn advance_check(&mut self, world: &World) {
        let Some(check) = &mut self.check else { return };
        let Some(is_refuted) = check.advance(&mut self.budget, &mut self.drop_queue) else {
            return;
        };
        let place = check.place;
        self.end_check();
        match (place, is_refuted) {
            (None, _) => self.is_start_refuted = Some(is_refuted),
            (Some(place), false) => _ = self.unproved.insert(place),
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
    fn advance(&mut self, budget: &mut Budget, drop_queue: &mut DropQueue) -> Option<bool> {
        while budget.has_work_left() {
            let Some(approximation) = &mut self.approximation else {
                self.approximation =
                    self.problem.scan(budget).then(|| OverApproximation::tightest(&self.problem));
                continue;
            };
            let is_too_hard = budget.spent() > self.deadline || approximation.bytes() > MAX_BYTES;
            if is_too_hard || !self.problem.is_covered_by_proofs() {
                return Some(false);
            }
            if approximation.is_done() {
                return if self.has_regrown { self.exhaust(budget) } else { Some(false) };
            }
            if let Some(proof) = approximation.advance(&self.problem, budget, drop_queue) {
                // If a death and a checkpoint may lead on, the player is not stuck. For the level's
                // start that still counts, since no restart is offered in such a level.
                return Some(self.place.is_none() || !matches!(proof, Proof::NotWithoutDying(_)));
            }
        }
        None
    }

    fn exhaust(&mut self, budget: &mut Budget) -> Option<bool> {
        let problem = &self.problem;
        let begin = || (ExhaustiveSearch::new(problem), Stepper::new(&problem.start));
        let (search, stepper) = self.exhaustive.get_or_insert_with(begin);
        std::mem::swap(budget, &mut stepper.budget);
        let route = search.advance(problem, stepper);
        std::mem::swap(budget, &mut stepper.budget);
        if route.is_some() || search.bytes() > MAX_BYTES {
            return Some(false);
        }
        search.proof().map(|proof| !matches!(proof, Proof::NotWithoutDying(_)))
    }
}
