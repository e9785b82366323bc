//! Whether a level can be finished, and where the player can get to.
//!
//! Three parts take turns. The route search (`route`) finds most routes and proves nothing. The
//! exhaustive search and the bound (`proof`) show that there is none. A death is a dead end.
//! The caller hands out work in slices (`budget`). docs/solver.md has the whole argument.

mod budget;
mod cell_map;
mod fair;
mod problem;
mod proof;
mod route;
mod stepper;
mod track;
mod traps;
mod verdict;

pub use fair::{FairSearch, KeyChange, Timing};
pub use traps::{Coverage, Lookout, Trap, TrapFinder, Warning};
pub use verdict::{Attempt, Prize, Progress, Proof, Target, Verdict};

use crate::collide::Cell;
use crate::level::Tile;
use crate::sim::{Script, World};
use budget::{Finding, Fuel, Garbage, Scheduler};
use cell_map::CellMap;
use problem::{Outcome, Problem};
use route::{Search, Simplifier};
use stepper::{Reach, Stepper};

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
    /// After the verdict. The number is the fuel burnt at the last discovery.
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

    /// The same solver, begun again with another target.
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
        let end = self.stepper.fuel.burnt + u64::from(work);
        while let Some(left @ 1..) = end.checked_sub(self.stepper.fuel.burnt) {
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
                if problem.scan(&mut stepper.fuel) {
                    self.begin();
                }
            }
            Phase::Searching(scheduler) => match scheduler.take_turn(problem, stepper, garbage) {
                Some(Finding::Route(route)) => {
                    let simplifier = Simplifier::new(&route, problem, stepper);
                    self.enter(Phase::Simplifying(Box::new(simplifier)));
                }
                Some(Finding::Proof(proof)) => self.conclude(Verdict::Impossible(proof)),
                Some(Finding::OutOfMemory) => self.conclude(self.best_guess(true)),
                Some(Finding::Nothing) => self.conclude(self.best_guess(false)),
                None => {}
            },
            Phase::Simplifying(simplifier) => {
                if simplifier.advance(problem, stepper) {
                    self.conclude(self.best_guess(false));
                }
            }
            Phase::Exploring(search, last_discovery) => {
                search.advance(problem, stepper);
                if std::mem::take(&mut stepper.reach.has_grown) {
                    *last_discovery = stepper.fuel.burnt;
                }
                let has_stalled = stepper.fuel.burnt - *last_discovery > STALL_WORK;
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
            problem.coins_needed = problem.coins.len();
        }
        match problem.judge(&problem.start) {
            _ if problem.goals.is_empty() => self.conclude(Verdict::Impossible(Proof::NoGoal)),
            Outcome::Open => self.phase = Phase::Searching(Box::new(Scheduler::new(problem))),
            Outcome::Finished => self.conclude(Verdict::Finishable(Script::default())),
            Outcome::DeadEnd => self.conclude(Verdict::Impossible(Proof::Exhausted(1))),
        }
    }

    /// The route if one has been checked, or else what was tried.
    fn best_guess(&self, is_out_of_memory: bool) -> Verdict {
        let route = match &self.phase {
            Phase::Simplifying(simplifier) => simplifier.route(),
            _ => None,
        };
        let untaught = self.problem.untaught;
        let is_search_over = matches!(&self.phase, Phase::Searching(all) if all.is_search_over());
        let attempt =
            Attempt { is_out_of_memory, is_search_over, untaught, progress: self.progress() };
        route.map_or(Verdict::Unknown(attempt), Verdict::Finishable)
    }

    fn conclude(&mut self, verdict: Verdict) {
        self.verdict = Some(verdict);
        // Exploring does not tell states apart by their coins.
        self.problem.coins_needed = 0;
        self.enter(match self.problem.judge(&self.problem.start) {
            Outcome::Open => Phase::Exploring(Box::default(), self.stepper.fuel.burnt),
            _ => Phase::Idle,
        });
    }

    fn enter(&mut self, phase: Phase) {
        self.past_states = self.progress().states;
        match std::mem::replace(&mut self.phase, phase) {
            Phase::Searching(scheduler) => scheduler.discard(&mut self.garbage),
            Phase::Exploring(search, _) => search.discard(&mut self.garbage),
            _ => {}
        }
    }

    /// Settles the verdict now, for when the caller's time is out. It is `Unknown` unless there
    /// is one already, or a route that was being simplified.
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
            _ => (0, 0),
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
        match self.problem.start.level().tile(cell) {
            Tile::Coin => self.stepper.reach.lacks(cell, Reach::TAKEN),
            Tile::Goal => self.stepper.reach.lacks(cell, Reach::ENTERED),
            _ => false,
        }
    }

    /// Every coin and goal that [`Solver::has_missed`]. It is complete once there is a verdict.
    pub fn missed(&self) -> impl Iterator<Item = Cell> {
        let Problem { coins, goals, .. } = &self.problem;
        coins.iter().chain(goals).copied().filter(|&cell| self.has_missed(cell))
    }
}
