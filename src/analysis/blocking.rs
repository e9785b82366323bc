//! Runs each search to its end, for `snap8 solve` and `snap8 check --solve`.

use std::sync::LazyLock;
use std::time::Instant;

use snap8::collide::Cell;
use snap8::sim::{Script, World};
use snap8::solve::{
    Coverage, EasiestRouteSearch, Fit, FitSearch, Progress, Solver, Target, Timing, Trap,
    TrapFinder, Verdict, Warning,
};

use super::job::{Job, Search};
use crate::platform::Seconds;

/// The time before a command first shows its progress, and between updates.
pub const PROGRESS_INTERVAL: Seconds = 0.25;
/// A few milliseconds' worth of the solver's work. Steps can be this long since there is no frame
/// to keep to. Another value may give other routes.
const WORK_PER_STEP: u32 = 20_000;
/// The time limit of [`BlockingAnalysis::explore`].
const EXPLORE_TIME: Seconds = 0.4;

/// The commands' time source. A browser has no such clock.
pub fn monotonic_time() -> Seconds {
    static ORIGIN: LazyLock<Instant> = LazyLock::new(Instant::now);
    ORIGIN.elapsed().as_secs_f64()
}

/// The searches on one level. They share one time limit, so [`BlockingAnalysis::solve`] goes first.
#[derive(Clone, Copy)]
pub struct BlockingAnalysis<'a> {
    /// Where the searches start.
    pub start: &'a World,
    /// The input that led from the level's own start to `start`.
    pub prefix: &'a Script,
    pub target: Target,
    pub time_limit: Seconds,
    /// When the time limit began, by [`monotonic_time`].
    pub began: Seconds,
    /// Shows a line of progress in place of the last one. An empty line clears it.
    pub show_progress: fn(&str),
}

/// What [`EasiestRouteSearch`] found. The easiest route is the one with the widest *margin*: the ticks by
/// which any one press or release can be early or late, and the level still be won.
pub struct EasiestRoute {
    /// `None` if time ran out before even the solver's route was measured.
    pub timing: Option<Timing>,
    pub timed_out: bool,
}

/// What [`FitSearch`] found.
pub struct FitResult {
    pub fit: Option<Fit>,
    pub timed_out: bool,
}

/// What the search for traps found. Each trap's way in begins at the level's own start.
pub struct TrapList {
    pub traps: Vec<Trap>,
    /// The checkpoints from which no way to the goal was found, after a death.
    pub bad_checkpoints: Vec<Warning>,
    /// The coins for which no winning run was found.
    pub lost_coins: Vec<Warning>,
    pub coverage: Coverage,
}

impl BlockingAnalysis<'_> {
    /// The verdict, and the solver, which knows the cells that it reached.
    pub fn solve(&self) -> (Verdict, Solver) {
        let solver = Solver::new(self.start.clone()).with_target(self.target);
        let mut job = job(solver, self.time_limit);
        let mut next_update = PROGRESS_INTERVAL;
        while job.is_running() {
            let seconds = job.time_spent();
            if seconds >= next_update {
                next_update += PROGRESS_INTERVAL;
                let Progress { states, cells_reached: cells, .. } = job.search.progress();
                (self.show_progress)(&format!("{seconds:.1} s: {states} states, {cells} cells"));
            }
            job.step();
        }
        if next_update > PROGRESS_INTERVAL {
            (self.show_progress)("");
        }
        (job.search.give_up(), job.search)
    }

    /// Replaces `route`, which must win, with the easiest one that is found in `share` of the time
    /// that is left.
    pub fn find_easiest_route(&self, route: &mut Script, share: f64) -> EasiestRoute {
        let held = self.prefix.buttons().last().unwrap_or_default();
        let search = EasiestRouteSearch::new(self.start.clone(), route.clone());
        let mut job =
            job(search.with_target(self.target).with_held(held), self.time_left() * share);
        let mut shown_margin = None;
        while job.is_running() {
            job.step();
            if let Some(margin) = job.search.best().map(Timing::margin)
                && shown_margin.replace(margin) != Some(margin)
            {
                (self.show_progress)(&format!("looking for a wider margin than {margin}"));
            }
        }
        (self.show_progress)("");
        let timing = job.search.best().cloned();
        if let Some(timing) = &timing {
            route.clone_from(&timing.route);
        }
        EasiestRoute { timing, timed_out: job.timed_out() }
    }

    /// Looks for a feel with which the level can be finished from its own start, in `share` of the
    /// time that is left.
    pub fn find_fit(&self, share: f64) -> FitResult {
        let search = FitSearch::new(self.start.level().clone(), self.target);
        let mut job = job(search, self.time_left() * share);
        (self.show_progress)("looking for a jump that fits");
        while job.is_running() {
            job.step();
        }
        (self.show_progress)("");
        FitResult { fit: job.search.best().cloned(), timed_out: job.timed_out() }
    }

    /// Traps are about reaching the goal, whatever the target is.
    pub fn find_traps(&self) -> TrapList {
        let mut job = job(TrapFinder::new(self.start.clone()), self.time_left());
        (self.show_progress)("looking for traps");
        while job.is_running() {
            job.step();
        }
        (self.show_progress)("");
        let finder = job.search;
        let mut traps = finder.traps().to_vec();
        for trap in &mut traps {
            trap.input = self.prefix.buttons().chain(trap.input.buttons()).collect();
        }
        TrapList {
            traps,
            bad_checkpoints: finder.bad_checkpoints().into(),
            lost_coins: finder.lost_coins().into(),
            coverage: finder.coverage(),
        }
    }

    /// Looks briefly for more cells that the player can reach. A proof can come before the search
    /// has been far, which would leave little to draw.
    pub fn explore(&self, solver: &mut Solver) {
        let end = monotonic_time() + self.time_left().min(EXPLORE_TIME);
        while !solver.is_idle() && monotonic_time() < end {
            solver.advance(WORK_PER_STEP);
        }
    }

    fn time_left(&self) -> Seconds {
        self.began + self.time_limit - monotonic_time()
    }
}

fn job<S: Search>(search: S, time_limit: Seconds) -> Job<S> {
    Job::new(search, time_limit, monotonic_time).with_work_per_step(WORK_PER_STEP)
}

impl EasiestRoute {
    /// Where the player is at the press or release that has the least margin.
    pub fn tightest_cell(&self) -> Option<Cell> {
        Some(self.timing.as_ref()?.tightest()?.cell)
    }
}

impl TrapList {
    /// For a level that is not searched, because no route to its goal is known.
    pub fn without_route() -> TrapList {
        let (traps, bad_checkpoints, lost_coins) = Default::default();
        TrapList { traps, bad_checkpoints, lost_coins, coverage: Coverage::NoRoute }
    }

    pub fn has_proved_trap(&self) -> bool {
        self.traps.iter().any(|trap| trap.is_proved)
    }
}
