//! Whether a level can be finished, and where the player can get to.
//!
//! Three things take turns. A route search that merges similar states finds most routes and
//! proves nothing. An exact search proves small places impossible by trying everything. A bound
//! that can only overestimate reach proves a goal walled off, too high or too far. Both searches
//! step the real [`World`], and a death is a dead end.
//!
//! There is no clock and no thread: the caller gives out work in slices and decides when to give
//! up. docs/solver.md has the whole argument.

mod bound;
mod exhaustive;
mod field;
mod grain;
mod guide;
mod hunt;
mod polish;
mod probe;
mod search;
mod sheet;
mod storage;
mod survey;
mod verdict;

pub use verdict::{Attempt, Prize, Progress, Proof, Target, Verdict};

use crate::collide::Cell;
use crate::level::Tile;
use crate::sim::{Script, World};
use hunt::{Finding, Hunt};
use polish::Polish;
use probe::Probe;
use search::Search;
use storage::Scrap;
use survey::Survey;
use verdict::{Outcome, Quest};

/// The memory that a [`Solver`] may use unless it is told otherwise: 768 MiB.
const DEFAULT_MEMORY: usize = 768 << 20;

/// Exploring ends after this much work with nothing new reached.
const EXPLORER_PATIENCE: u64 = 4_000_000;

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
    task: Task,
    target: Target,
    probe: Probe,
    phase: Phase,
    verdict: Option<Verdict>,
    /// The states of searches that have ended.
    past_states: u64,
    scrap: Scrap,
}

/// The question, which every part of the solver reads.
struct Task {
    start: World,
    survey: Survey,
    quest: Quest,

    /// In bytes.
    memory: usize,
}

impl Task {
    fn new(start: World) -> Task {
        let (survey, quest) = Default::default();
        Task { start, survey, quest, memory: DEFAULT_MEMORY }
    }

    /// Whether anything changes while the player stands still.
    fn is_timed(&self) -> bool {
        !self.start.entities().is_empty() || self.survey.has(Tile::Crumble)
    }
}

enum Phase {
    Surveying,
    Hunting(Box<Hunt>),
    Polishing(Box<Polish>),
    /// After the verdict. It holds the work that had been done when something new was reached.
    Exploring(Box<Search>, u64),
    Idle,
}

impl Solver {
    /// A solver for the way from `start` to a goal. It does no work yet.
    pub fn new(start: World) -> Solver {
        Solver {
            probe: Probe::new(&start),
            task: Task::new(start),
            target: Target::Goal,
            phase: Phase::Surveying,
            verdict: None,
            past_states: 0,
            scrap: Scrap::default(),
        }
    }

    /// The same solver, begun again with another idea of finishing.
    #[must_use]
    pub fn with_target(mut self, target: Target) -> Solver {
        self.target = target;
        self.restart(self.task.start.clone());
        self
    }

    /// The same solver, held to about this many bytes.
    #[must_use]
    pub fn with_memory(mut self, bytes: usize) -> Solver {
        self.task.memory = bytes;
        self
    }

    /// Begins again from `start`, with the same target and budget. Dropping a solver frees its
    /// memory all at once, which can take a few frames; this leaves it to the next slices.
    pub fn restart(&mut self, start: World) {
        self.enter(Phase::Idle);
        let (target, scrap) = (self.target, std::mem::take(&mut self.scrap));
        *self = Solver { target, scrap, ..Solver::new(start).with_memory(self.task.memory) };
    }

    /// Does about as much as `work` ticks of a bare level, and at least one tick of this one.
    /// Once there is a verdict it explores, until [`Solver::is_idle`].
    pub fn advance(&mut self, work: u32) -> Option<&Verdict> {
        /// The longest turn of any one part, so that budgets are checked often.
        const TURN: u64 = 2000;
        let had_verdict = self.verdict.is_some();
        let end = self.probe.fuel.burnt() + u64::from(work);
        while let Some(left @ 1..) = end.checked_sub(self.probe.fuel.burnt()) {
            if self.is_idle() || self.verdict.is_some() != had_verdict {
                break;
            }
            self.probe.fuel.allow(left.min(TURN));
            self.scrap.free(&mut self.probe.fuel);
            if self.probe.fuel.is_left() {
                self.take_turn();
            }
        }
        self.verdict()
    }

    fn take_turn(&mut self) {
        let Solver { task, probe, scrap, .. } = self;
        match &mut self.phase {
            Phase::Surveying => {
                if task.survey.advance(task.start.level(), &mut probe.fuel) {
                    self.begin();
                }
            }
            Phase::Hunting(hunt) => match hunt.take_turn(task, probe, scrap) {
                Some(Finding::Route(route)) => self.polish(&route),
                Some(Finding::Proof(proof)) => self.conclude(Verdict::Impossible(proof)),
                Some(Finding::OutOfMemory) => self.conclude(self.best_guess(true)),
                None => {}
            },
            Phase::Polishing(polish) => {
                if polish.advance(task, probe) {
                    self.conclude(self.best_guess(false));
                }
            }
            Phase::Exploring(search, last_news) => {
                let news = probe.reach.news;
                search.advance(task, probe);
                if probe.reach.news != news {
                    *last_news = probe.fuel.burnt();
                }
                let is_bored = probe.fuel.burnt() - *last_news > EXPLORER_PATIENCE;
                if is_bored || search.is_spent() || search.bytes() > task.memory {
                    self.enter(Phase::Idle);
                }
            }
            Phase::Idle => {}
        }
    }

    fn begin(&mut self) {
        let task = &mut self.task;

        if self.target == Target::AllCoins {
            task.quest.coins_needed = task.survey.coins.len();
        }
        match task.quest.judge(&task.start) {
            _ if task.survey.goals.is_empty() => self.conclude(Verdict::Impossible(Proof::NoGoal)),
            Outcome::Open => self.phase = Phase::Hunting(Box::new(Hunt::new(task))),
            Outcome::Finished => self.conclude(Verdict::Finishable(Script::default())),
            Outcome::DeadEnd => self.conclude(Verdict::Impossible(Proof::Exhausted(1))),
        }
    }

    fn polish(&mut self, route: &Script) {
        self.enter(Phase::Polishing(Box::new(Polish::new(route, &self.task, &self.probe))));
    }

    /// The route if one has been checked, or else what was tried.
    fn best_guess(&self, is_out_of_memory: bool) -> Verdict {
        let route = match &self.phase {
            Phase::Polishing(polish) => polish.route(),
            _ => None,
        };
        let attempt = Attempt { is_out_of_memory, progress: self.progress() };
        route.map_or(Verdict::Unknown(attempt), Verdict::Finishable)
    }

    fn conclude(&mut self, verdict: Verdict) {
        self.verdict = Some(verdict);
        // From here on, taking a coin is no progress to tell states apart by.
        self.task.quest = Quest::default();
        self.enter(match self.task.quest.judge(&self.task.start) {
            Outcome::Open => Phase::Exploring(Box::new(Search::new(None)), self.probe.fuel.burnt()),
            _ => Phase::Idle,
        });
    }

    fn enter(&mut self, phase: Phase) {
        self.past_states = self.progress().states;
        match std::mem::replace(&mut self.phase, phase) {
            Phase::Hunting(hunt) => hunt.scrap(&mut self.scrap),
            Phase::Exploring(search, _) => search.scrap(&mut self.scrap),
            Phase::Surveying | Phase::Polishing(_) | Phase::Idle => {}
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
        matches!(self.phase, Phase::Idle) && self.scrap.is_empty()
    }

    /// How much has been done.
    pub fn progress(&self) -> Progress {
        let (states, bytes) = match &self.phase {
            Phase::Hunting(hunt) => (hunt.states(), hunt.bytes()),
            Phase::Exploring(search, _) => (search.states(), search.bytes()),
            Phase::Surveying | Phase::Polishing(_) | Phase::Idle => (0, 0),
        };
        let (ticks, cells_reached) = (self.probe.ticks, self.probe.reach.cells);
        Progress { ticks, states: self.past_states + states, cells_reached, bytes }
    }

    /// Whether the player's hitbox has been found to get into `cell` alive. A `false` proves
    /// nothing.
    pub fn has_reached(&self, cell: Cell) -> bool {
        self.probe.reach.has_entered(cell)
    }

    /// Whether `cell` holds a coin that no search has taken, or a goal that none has touched.
    pub fn has_missed(&self, cell: Cell) -> bool {
        self.probe.reach.has_missed(self.task.start.level(), cell)
    }

    /// Every coin and goal that [`Solver::has_missed`]. It is complete once there is a verdict.
    pub fn missed(&self) -> impl Iterator<Item = Cell> {
        let Survey { coins, goals, .. } = &self.task.survey;
        coins.iter().chain(goals).copied().filter(|&cell| self.has_missed(cell))
    }
}
