//! Runs one of the library's searches against a time limit, for the rest of `analysis`.
//!
//! The searches are [`Solver`], for any route to the goal, [`TrapFinder`], for places to get stuck
//! in, [`EasiestRouteSearch`], for the route whose timing is the most forgiving, and [`FitSearch`],
//! for a feel that gives a route.
//!
//! The library has no clock: its searches do as much *work* as they are asked for, where one unit
//! of work costs about as much as simulating one tick of an empty level. A [`Job`] asks for a
//! little work at a time, which is called a *step*, and reads the clock between steps.

use snap8::sim::World;
use snap8::solve::{EasiestRouteSearch, FitSearch, Solver, TrapFinder};

use crate::platform::Seconds;

/// Gives the current time. The window, the commands and the tests each pass their own.
pub type TimeSource = fn() -> Seconds;

/// The time for one level, unless the user gives another.
pub const DEFAULT_TIME_LIMIT: Seconds = 10.0;
/// The usual work in a step. It takes a fraction of a millisecond, so a frame is never held up.
pub(super) const WORK_PER_STEP: u32 = 500;

/// What a [`Job`] needs of the search that it runs.
pub trait Search {
    fn do_work(&mut self, work: u32);
    fn is_finished(&self) -> bool;
    /// Called once, if time runs out first.
    fn on_timeout(&mut self) {}
}

/// A search with a time limit. Only the time spent inside its steps counts, so a job can be given
/// a few milliseconds of each frame.
pub struct Job<S> {
    pub search: S,
    pub now: TimeSource,
    work_per_step: u32,
    time_limit: Seconds,
    time_spent: Seconds,
    timed_out: bool,
}

impl<S: Search> Job<S> {
    pub fn new(search: S, time_limit: Seconds, now: TimeSource) -> Job<S> {
        let work_per_step = WORK_PER_STEP;
        Job { search, now, work_per_step, time_limit, time_spent: 0.0, timed_out: false }
    }

    pub fn with_work_per_step(self, work_per_step: u32) -> Job<S> {
        Job { work_per_step, ..self }
    }

    /// Gives the job its whole time limit again, for when its search has been restarted.
    pub fn reset_timer(&mut self) {
        (self.time_spent, self.timed_out) = (0.0, false);
    }

    /// False once the search has finished or has run out of time.
    pub fn is_running(&self) -> bool {
        !self.timed_out && !self.search.is_finished()
    }

    pub fn timed_out(&self) -> bool {
        self.timed_out
    }

    pub fn time_spent(&self) -> Seconds {
        self.time_spent
    }

    pub fn time_left(&self) -> Seconds {
        self.time_limit - self.time_spent
    }

    /// Does a little work, or ends the search if its time is up. A search that has ended can still
    /// use steps: the solver explores the rest of the level, and each search frees its memory.
    pub fn step(&mut self) {
        if self.is_running() && self.time_left() <= 0.0 {
            self.timed_out = true;
            return self.search.on_timeout();
        }
        let began = (self.now)();
        self.search.do_work(self.work_per_step);
        // The system's clock can be set back.
        self.time_spent += ((self.now)() - began).max(0.0);
    }
}

/// Calls `step` at least once, and again until it returns false or `duration` has passed.
pub fn repeat_for(duration: Seconds, now: TimeSource, mut step: impl FnMut() -> bool) {
    let began = now();
    while step() && (0.0..duration).contains(&(now() - began)) {}
}

/// A solver for `start` that uses about `memory` bytes at most. It reuses `old` if there is one,
/// because dropping a large search stalls a few frames, while a restart frees it step by step.
pub(super) fn reuse_solver(old: Option<Solver>, start: &World, memory: usize) -> Solver {
    let Some(mut solver) = old else { return Solver::new(start.clone()).with_memory(memory) };
    solver.restart(start.clone());
    solver
}

impl Search for Solver {
    fn do_work(&mut self, work: u32) {
        self.advance(work);
    }

    fn is_finished(&self) -> bool {
        self.verdict().is_some()
    }

    fn on_timeout(&mut self) {
        self.give_up();
    }
}

impl Search for TrapFinder {
    fn do_work(&mut self, work: u32) {
        self.advance(work);
    }

    fn is_finished(&self) -> bool {
        self.is_idle()
    }
}

impl Search for EasiestRouteSearch {
    fn do_work(&mut self, work: u32) {
        self.advance(work);
    }

    fn is_finished(&self) -> bool {
        self.is_idle()
    }

    fn on_timeout(&mut self) {
        self.give_up();
    }
}

impl Search for FitSearch {
    fn do_work(&mut self, work: u32) {
        self.advance(work);
    }

    fn is_finished(&self) -> bool {
        self.is_idle()
    }
}

/// A time source for tests, which gains a second each time it is read.
#[cfg(test)]
pub(super) fn fake_time() -> Seconds {
    thread_local!(static NOW: std::cell::Cell<Seconds> = const { std::cell::Cell::new(0.0) });
    NOW.replace(NOW.get() + 1.0)
}
