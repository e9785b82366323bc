//! Whether a level can be finished, and where the player can get to.
//!
//! Three things take turns. A route search that merges similar states finds most routes and
//! proves nothing. An exact search proves small places impossible by trying everything. A bound
//! that can only overestimate reach proves a goal walled off, too high or too far. Both searches
//! step the real [`World`], and a death is a dead end.
//!
//! There is no clock and no thread: the caller gives out work in slices and decides when to give
//! up. docs/solver.md has the whole argument.

mod budget;
mod cell_map;
mod contents;
mod problem;
mod proof;
mod route;
mod stepper;
mod verdict;

pub use verdict::{Attempt, Prize, Progress, Proof, Target, Verdict};

use crate::collide::Cell;
use crate::sim::{Script, World};
use budget::Garbage;
use budget::scheduler::{Finding, Scheduler};
use contents::Contents;
use problem::{Outcome, Problem};
use route::{search::Search, simplifier::Simplifier};
use stepper::Stepper;

/// Exploring ends after this much work with nothing new reached.
const STALL_WORK: u64 = 4_000_000;

/// A search for a way to finish a level, run a slice at a time.
///
/// ```
/// use snap8::level::Level;
/// use snap8::sim::World;
/// use snap8::solve::{Solver, Verdict};
///
/// let mut solver = Solver::new(World::new(Level::parse("P..^..G\n#######")?));
/// while solver.advance(10_000).is_none() {}
/// assert!(matches!(solver.verdict(), Some(Verdict::Finishable(_))));
/// # Ok::<(), snap8::level::TextError>(())
/// ```
pub struct Solver {
    problem: Problem,
    target: Target,
    stepper: Stepper,
    phase: Phase,
    verdict: Option<Verdict>,
    /// The states of searches that have ended.
    past_states: u64,
    garbage: Garbage,
}

enum Phase {
    Scanning,
    Searching(Box<Scheduler>),
    Simplifying(Box<Simplifier>),
    /// After the verdict. It holds the work that had been done when something new was reached.
    Exploring(Box<Search>, u64),
    Idle,
}

impl Solver {
    /// A solver for the way from `start` to a goal. It does no work yet.
    pub fn new(start: World) -> Solver {
        Solver {
            stepper: Stepper::new(&start),
            problem: Problem::new(start),
            target: Target::Goal,
            phase: Phase::Scanning,
            verdict: None,
            past_states: 0,
            garbage: Garbage::default(),
        }
    }

    /// The same solver, begun again with another idea of finishing.
    #[must_use]
    pub fn with_target(mut self, target: Target) -> Solver {
        self.target = target;
        self.restart(self.problem.start.clone());
        self
    }

    /// The same solver, held to about this many bytes.
    #[must_use]
    pub fn with_memory(mut self, bytes: usize) -> Solver {
        self.problem.memory = bytes;
        self
    }

    /// Begins again from `start`, with the same target and budget. Dropping a solver frees its
    /// memory all at once, which can take a few frames; this leaves it to the next slices.
    pub fn restart(&mut self, start: World) {
        self.enter(Phase::Idle);
        let (target, garbage) = (self.target, std::mem::take(&mut self.garbage));
        *self = Solver { target, garbage, ..Solver::new(start).with_memory(self.problem.memory) };
    }

    /// Does about as much as `work` ticks of a bare level, and at least one tick of this one.
    /// Once there is a verdict it explores, until [`Solver::is_idle`].
    pub fn advance(&mut self, work: u32) -> Option<&Verdict> {
        /// The longest turn of any one part, so that budgets are checked often.
        const TURN: u64 = 2000;
        let had_verdict = self.verdict.is_some();
        let end = self.stepper.fuel.burnt() + u64::from(work);
        while let Some(left @ 1..) = end.checked_sub(self.stepper.fuel.burnt()) {
            if self.is_idle() || self.verdict.is_some() != had_verdict {
                break;
            }
            self.stepper.fuel.allow(left.min(TURN));
            self.garbage.free(&mut self.stepper.fuel);
            if self.stepper.fuel.is_left() {
                self.take_turn();
            }
        }
        self.verdict()
    }

    fn take_turn(&mut self) {
        let Solver { problem, stepper, garbage, .. } = self;
        match &mut self.phase {
            Phase::Scanning => {
                if problem.contents.advance(problem.start.level(), &mut stepper.fuel) {
                    self.begin();
                }
            }
            Phase::Searching(scheduler) => match scheduler.take_turn(problem, stepper, garbage) {
                Some(Finding::Route(route)) => self.simplify(&route),
                Some(Finding::Proof(proof)) => self.conclude(Verdict::Impossible(proof)),
                Some(Finding::OutOfMemory) => self.conclude(self.best_guess(true)),
                None => {}
            },
            Phase::Simplifying(simplifier) => {
                if simplifier.advance(problem, stepper) {
                    self.conclude(self.best_guess(false));
                }
            }
            Phase::Exploring(search, last_discovery) => {
                let discoveries = stepper.reach.discoveries;
                search.advance(problem, stepper);
                if stepper.reach.discoveries != discoveries {
                    *last_discovery = stepper.fuel.burnt();
                }
                let has_stalled = stepper.fuel.burnt() - *last_discovery > STALL_WORK;
                if has_stalled || search.is_done() || search.bytes() > problem.memory {
                    self.enter(Phase::Idle);
                }
            }
            Phase::Idle => {}
        }
    }

    fn begin(&mut self) {
        let problem = &mut self.problem;
        if self.target == Target::AllCoins {
            problem.coins_needed = problem.contents.coins.len();
        }
        match problem.judge(&problem.start) {
            _ if problem.contents.goals.is_empty() => {
                self.conclude(Verdict::Impossible(Proof::NoGoal))
            }
            Outcome::Open => self.phase = Phase::Searching(Box::new(Scheduler::new(problem))),
            Outcome::Finished => self.conclude(Verdict::Finishable(Script::default())),
            Outcome::DeadEnd => self.conclude(Verdict::Impossible(Proof::Exhausted(1))),
        }
    }

    fn simplify(&mut self, route: &Script) {
        self.enter(Phase::Simplifying(Box::new(Simplifier::new(
            route,
            &self.problem,
            &self.stepper,
        ))));
    }

    /// The route if one has been checked, or else what was tried.
    fn best_guess(&self, is_out_of_memory: bool) -> Verdict {
        let route = match &self.phase {
            Phase::Simplifying(simplifier) => simplifier.route(),
            _ => None,
        };
        let attempt = Attempt { is_out_of_memory, progress: self.progress() };
        route.map_or(Verdict::Unknown(attempt), Verdict::Finishable)
    }

    fn conclude(&mut self, verdict: Verdict) {
        self.verdict = Some(verdict);
        // From here on, taking a coin is no progress to tell states apart by.
        self.problem.coins_needed = 0;
        self.enter(match self.problem.judge(&self.problem.start) {
            Outcome::Open => {
                Phase::Exploring(Box::new(Search::new(None)), self.stepper.fuel.burnt())
            }
            _ => Phase::Idle,
        });
    }

    fn enter(&mut self, phase: Phase) {
        self.past_states = self.progress().states;
        match std::mem::replace(&mut self.phase, phase) {
            Phase::Searching(scheduler) => scheduler.discard(&mut self.garbage),
            Phase::Exploring(search, _) => search.discard(&mut self.garbage),
            Phase::Scanning | Phase::Simplifying(_) | Phase::Idle => {}
        }
    }

    /// Settles the verdict now, for when the caller's time is out. It is `Unknown` unless there
    /// is one already, or a route that was only being tidied.
    pub fn give_up(&mut self) -> Verdict {
        let verdict = self.verdict.clone().unwrap_or_else(|| self.best_guess(false));
        if self.verdict.is_none() {
            self.conclude(verdict.clone());
        }
        verdict
    }

    /// The verdict, once there is one. It never changes.
    pub fn verdict(&self) -> Option<&Verdict> {
        self.verdict.as_ref()
    }

    /// Whether [`Solver::advance`] has nothing left to do. There is a verdict by then.
    pub fn is_idle(&self) -> bool {
        matches!(self.phase, Phase::Idle) && self.garbage.is_empty()
    }

    /// How much has been done.
    pub fn progress(&self) -> Progress {
        let (states, bytes) = match &self.phase {
            Phase::Searching(scheduler) => (scheduler.states(), scheduler.bytes()),
            Phase::Exploring(search, _) => (search.states(), search.bytes()),
            Phase::Scanning | Phase::Simplifying(_) | Phase::Idle => (0, 0),
        };
        let (ticks, cells_reached) = (self.stepper.ticks, self.stepper.reach.cells);
        Progress { ticks, states: self.past_states + states, cells_reached, bytes }
    }

    /// Whether the player's hitbox has been found to get into `cell` alive. A `false` proves
    /// nothing.
    pub fn has_reached(&self, cell: Cell) -> bool {
        self.stepper.reach.has_entered(cell)
    }

    /// Whether `cell` holds a coin that no search has taken, or a goal that none has touched.
    pub fn has_missed(&self, cell: Cell) -> bool {
        self.stepper.reach.has_missed(self.problem.start.level(), cell)
    }

    /// Every coin and goal that [`Solver::has_missed`]. It is complete once there is a verdict.
    pub fn missed(&self) -> impl Iterator<Item = Cell> {
        let Contents { coins, goals, .. } = &self.problem.contents;
        coins.iter().chain(goals).copied().filter(|&cell| self.has_missed(cell))
    }
}
