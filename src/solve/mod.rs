//! Decides whether a level can be finished without dying, and finds where the player can get to.
//! Start with [`Solver`].
//!
//! # Work, in place of a clock
//!
//! The library has no clock and no thread. The caller hands out *work* in slices and decides when
//! to stop. One unit of work costs about as much as one tick of a level in which only the player
//! moves. The same level in the same slices always gives the same answer.
//!
//! # How it works
//!
//! A [`Solver`] scans the level, searches it, simplifies the route that it found, and then goes on
//! exploring to see which cells the player can reach. A death always ends a line of search. Three
//! searches take turns until one has an answer:
//!
//! - The **route search** is a best-first search of the real game. It merges states that look
//!   alike, so it finds most routes quickly but can prove nothing.
//! - The **exhaustive search** tries every input on every tick and merges only equal states. If it
//!   runs out of states, no route exists. That happens only in small spaces.
//! - The **over-approximation** flood-fills the level with a player who can do more than the real
//!   one. If even that player cannot reach the goal, no route exists.
//!
//! The last two are the *proofs*. They assume things about the rules, so they run only on levels
//! whose every tile, ability and setting they have been *taught*. `proof/mod.rs` says how to teach
//! them a new one.
//!
//! # Reading the source
//!
//! | File | Holds |
//! |---|---|
//! | `verdict.rs` | The answers. |
//! | `problem.rs` | The start, what counts as a win, and a summary of the level. |
//! | `stepper.rs` | Stepping a world, while counting the work and marking the cells reached. |
//! | `budget/` | The work budget, the searches' scheduler, and collections that grow gradually. |
//! | `route/` | The route search and the simplifier. |
//! | `proof/` | The two proofs. |
//! | `traps/` | The search for places where a player can get stuck. It calls the solver. |
//! | `fair/` | The search for the route with the most forgiving timing. |
//! | `fit/` | The search for a jump with which an impossible level can be finished. |
//! | `jump_metrics.rs` | How high and how far one jump goes. |
//! | `cell_map.rs`, `track.rs` | Helpers: a value for each cell, and the way that a platform goes. |

mod budget;
mod cell_map;
mod fair;
mod fit;
mod jump_metrics;
mod problem;
mod proof;
mod route;
mod stepper;
mod track;
mod traps;
mod verdict;

// These serve the `snap8` program and the tests.
#[doc(hidden)]
pub use fair::{EasiestRouteSearch, KeyChange, Timing};
#[doc(hidden)]
pub use fit::{Fit, FitSearch};
pub use jump_metrics::JumpMetrics;
#[doc(hidden)]
pub use traps::{Coverage, StuckDetector, Trap, TrapFinder, Warning};
pub use verdict::{Attempt, Objective, Progress, Proof, Target, Verdict};

use crate::collide::Cell;
use crate::level::Tile;
use crate::sim::{Script, World};
use budget::{Budget, DropQueue, Scheduler, SearchResult};
use cell_map::CellMap;
use problem::{Outcome, Problem};
use route::{RouteSearch, Simplifier};
use stepper::{ReachedCells, Stepper};

/// Exploring ends after this much work with no new cell or coin reached.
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
    /// How many states were expanded in the phases that have ended.
    past_states: u64,
    drop_queue: DropQueue,
}

enum Phase {
    Scanning,
    Searching(Box<Scheduler>),
    Simplifying(Box<Simplifier>),
    /// After the verdict. The number is the work spent when a cell or a coin was last newly
    /// reached.
    Exploring(Box<RouteSearch>, u64),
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
            drop_queue: DropQueue::default(),
        }
    }

    /// The same solver, begun again with another target.
    #[must_use]
    pub fn with_target(mut self, target: Target) -> Solver {
        self.target = target;
        self.restart(self.problem.start.clone());
        self
    }

    /// The same solver, with a memory limit of about this many bytes. The default is 768 MiB. The
    /// level itself and about 10 bytes a cell are extra.
    #[must_use]
    pub fn with_memory(mut self, bytes: usize) -> Solver {
        self.problem.memory = bytes;
        self
    }

    /// Begins again from `start`, with the same target and memory limit. Dropping a solver frees
    /// its memory all at once, which can take a few frames; a restart spreads that over the next
    /// slices.
    pub fn restart(&mut self, start: World) {
        self.enter(Phase::Idle);
        let (target, drop_queue) = (self.target, std::mem::take(&mut self.drop_queue));
        *self =
            Solver { target, drop_queue, ..Solver::new(start).with_memory(self.problem.memory) };
    }

    /// Does about `work` units of work, and always at least one tick. Once there is a verdict,
    /// further calls explore where the player can get to, until [`Solver::is_idle`].
    pub fn advance(&mut self, work: u32) -> Option<&Verdict> {
        /// The most work in one turn of a search, so that the memory limit is checked often.
        const MAX_TURN_WORK: u64 = 2000;
        let had_verdict = self.verdict.is_some();
        let end = self.stepper.budget.spent() + u64::from(work);
        while let Some(left @ 1..) = end.checked_sub(self.stepper.budget.spent()) {
            if self.is_idle() || self.verdict.is_some() != had_verdict {
                break;
            }
            self.stepper.budget.start_slice(left.min(MAX_TURN_WORK));
            self.drop_queue.free(&self.stepper.budget);
            if self.stepper.budget.has_work_left() {
                self.take_turn();
            }
        }
        self.verdict()
    }

    fn take_turn(&mut self) {
        let Solver { problem, stepper, drop_queue, .. } = self;
        match &mut self.phase {
            Phase::Scanning => {
                if problem.scan(&stepper.budget) {
                    self.begin();
                }
            }
            Phase::Searching(scheduler) => {
                match scheduler.take_turn(problem, stepper, drop_queue) {
                    Some(SearchResult::Route(route)) => {
                        let simplifier = Simplifier::new(&route, problem, stepper);
                        self.enter(Phase::Simplifying(Box::new(simplifier)));
                    }
                    Some(SearchResult::Proof(proof)) => self.conclude(Verdict::Impossible(proof)),
                    Some(SearchResult::OutOfMemory) => self.conclude(self.verdict_so_far(true)),
                    Some(SearchResult::Nothing) => self.conclude(self.verdict_so_far(false)),
                    None => {}
                }
            }
            Phase::Simplifying(simplifier) => {
                if simplifier.advance(problem, stepper) {
                    self.conclude(self.verdict_so_far(false));
                }
            }
            Phase::Exploring(search, last_discovery) => {
                search.advance(problem, stepper);
                if std::mem::take(&mut stepper.reached.has_grown) {
                    *last_discovery = stepper.budget.spent();
                }
                let has_stalled = stepper.budget.spent() - *last_discovery > STALL_WORK;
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
        match problem.outcome(&problem.start) {
            _ if problem.goals.is_empty() => self.conclude(Verdict::Impossible(Proof::NoGoal)),
            Outcome::Open => self.phase = Phase::Searching(Box::new(Scheduler::new(problem))),
            Outcome::Finished => self.conclude(Verdict::Finishable(Script::default())),
            Outcome::DeadEnd => self.conclude(Verdict::Impossible(Proof::Exhausted(1))),
        }
    }

    /// The route if one has been checked, or else what was tried.
    fn verdict_so_far(&self, is_out_of_memory: bool) -> Verdict {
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
        self.enter(match self.problem.outcome(&self.problem.start) {
            Outcome::Open => Phase::Exploring(Box::default(), self.stepper.budget.spent()),
            _ => Phase::Idle,
        });
    }

    fn enter(&mut self, phase: Phase) {
        self.past_states = self.progress().states;
        match std::mem::replace(&mut self.phase, phase) {
            Phase::Searching(scheduler) => scheduler.drop_later(&mut self.drop_queue),
            Phase::Exploring(search, _) => search.drop_later(&mut self.drop_queue),
            _ => {}
        }
    }

    /// Settles the verdict now, for when the caller's time is out. It is `Unknown` unless there
    /// is one already, or a route that was being simplified.
    pub fn give_up(&mut self) -> Verdict {
        let verdict = self.verdict.clone().unwrap_or_else(|| self.verdict_so_far(false));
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
        matches!(self.phase, Phase::Idle) && self.drop_queue.is_empty()
    }

    /// How much has been done.
    pub fn progress(&self) -> Progress {
        let (states, bytes) = match &self.phase {
            Phase::Searching(scheduler) => (scheduler.states(), scheduler.bytes()),
            Phase::Exploring(search, _) => (search.states(), search.bytes()),
            _ => (0, 0),
        };
        let (ticks, cells_reached) = (self.stepper.ticks, self.stepper.reached.cells);
        Progress { ticks, states: self.past_states + states, cells_reached, bytes }
    }

    /// Whether the player's hitbox has been found to get into `cell` alive. A `false` proves
    /// nothing.
    pub fn has_reached(&self, cell: Cell) -> bool {
        self.stepper.reached.has_entered(cell)
    }

    /// Whether `cell` holds a coin that no search has taken, or a goal that none has touched.
    pub fn has_missed(&self, cell: Cell) -> bool {
        match self.problem.start.level().tile(cell) {
            Tile::Coin => self.stepper.reached.lacks(cell, ReachedCells::TAKEN),
            Tile::Goal => self.stepper.reached.lacks(cell, ReachedCells::ENTERED),
            _ => false,
        }
    }

    /// Every cell for which [`Solver::has_missed`] is true. The list may lack some until there is a
    /// verdict, because the level may not have been scanned yet.
    pub fn missed(&self) -> impl Iterator<Item = Cell> {
        let Problem { coins, goals, .. } = &self.problem;
        coins.iter().chain(goals).copied().filter(|&cell| self.has_missed(cell))
    }
}
