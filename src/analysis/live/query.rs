//! One question that [`LiveAnalysis`](super::LiveAnalysis) puts to the solver: is there a route to
//! the goal from this world?

use snap8::sim::{Script, World};
use snap8::solve::{Solver, Verdict};

use crate::analysis::ghost::Ghost;
use crate::analysis::job::{DEFAULT_TIME_LIMIT, Job, TimeSource, reuse_solver};

/// The solver's memory in bytes. Two queries must fit in 1 GiB together with a *review*, which is
/// the search for a level's traps and its easiest route.
const MEMORY: usize = 192 << 20;

pub struct RouteQuery {
    pub start: World,
    /// Runs the solver's route, until a review replaces that with the easiest one.
    pub ghost: Option<Ghost>,
    /// Whether its answer is no longer wanted. It is kept so that the next query can reuse its
    /// solver.
    pub(super) is_stale: bool,
    job: Job<Solver>,
}

impl RouteQuery {
    /// It reuses the solver of the `old` query that it replaces.
    pub(super) fn new(start: &World, old: Option<RouteQuery>, now: TimeSource) -> RouteQuery {
        let solver = reuse_solver(old.map(|old| old.job.search), start, MEMORY);
        let job = Job::new(solver, DEFAULT_TIME_LIMIT, now);
        RouteQuery { start: start.clone(), ghost: None, is_stale: false, job }
    }

    pub(super) fn invalidate(&mut self) {
        self.is_stale = true;
    }

    pub fn solver(&self) -> &Solver {
        &self.job.search
    }

    /// The route that the solver found.
    pub fn route(&self) -> Option<&Script> {
        match self.solver().verdict()? {
            Verdict::Finishable(route) => Some(route),
            _ => None,
        }
    }

    /// Works towards the verdict, and then records the ghost. Returns whether there was anything to
    /// do.
    pub(super) fn step(&mut self) -> bool {
        if self.job.is_running() {
            self.job.step();
            return true;
        }
        if self.ghost.is_none() {
            self.ghost = self.route().map(|route| Ghost::new(&self.start, route, (self.job.now)()));
        }
        self.ghost.as_mut().is_some_and(Ghost::record_more)
    }

    /// After the verdict, looks for more cells that the player can reach. Returns whether there was
    /// anything to do.
    pub(super) fn explore(&mut self) -> bool {
        let has_work = !self.solver().is_idle();
        if has_work {
            self.job.step();
        }
        has_work
    }
}
