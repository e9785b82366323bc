//! The check of one level: solve it, and then look for traps. `snap8 export` runs it on each level,
//! and so does the page's `VerdictQueue`.

use snap8::level::Level;
use snap8::sim::World;
use snap8::solve::{Solver, TrapFinder};

use super::job::{Job, TimeSource, repeat_for};
use super::{Report, VerdictKind};
use crate::platform::Seconds;

/// It runs in time slices, so a window can give it part of each frame.
pub struct LevelCheck {
    start: World,
    now: TimeSource,
    stage: Stage,
    report: Option<Report>,
}

enum Stage {
    Solving(Box<Job<Solver>>),
    FindingTraps(Box<Job<TrapFinder>>),
    Done,
}

impl LevelCheck {
    /// The two searches share `time_limit`.
    pub fn for_export(level: Level, time_limit: Seconds, now: TimeSource) -> LevelCheck {
        let start = World::new(level);
        LevelCheck::new(start.clone(), Solver::new(start), time_limit, now)
    }

    /// `solver` must be one for `start`.
    pub(super) fn new(
        start: World,
        solver: Solver,
        time_limit: Seconds,
        now: TimeSource,
    ) -> LevelCheck {
        let stage = Stage::Solving(Box::new(Job::new(solver, time_limit, now)));
        LevelCheck { start, now, stage, report: None }
    }

    /// Works for about `slice`. There is a report as soon as the solver has a verdict, but a trap
    /// may change it until [`Report::is_final`].
    pub fn advance(&mut self, slice: Seconds) -> Option<&Report> {
        repeat_for(slice, self.now, || self.step());
        self.report.as_ref()
    }

    /// Ends the check, and hands over its solver if it still has one.
    #[cfg(any(test, target_arch = "wasm32"))]
    pub(super) fn into_solver(self) -> Option<Solver> {
        if let Stage::Solving(job) = self.stage { Some(job.search) } else { None }
    }

    /// Returns whether there was anything to do.
    fn step(&mut self) -> bool {
        match &mut self.stage {
            Stage::Solving(job) if job.is_running() => job.step(),
            Stage::Solving(job) => {
                // There is a verdict by now, so `give_up` only fetches it.
                let mut report = Report::new(&job.search.give_up(), job.timed_out());
                report.is_final = report.verdict != VerdictKind::Finishable;
                self.stage = if report.is_final {
                    Stage::Done
                } else {
                    let finder = TrapFinder::new(self.start.clone());
                    Stage::FindingTraps(Box::new(Job::new(finder, job.time_left(), self.now)))
                };
                self.report = Some(report);
            }
            Stage::FindingTraps(job) if job.is_running() => job.step(),
            Stage::FindingTraps(job) => {
                let add_traps = |it: Report| it.with_traps(job.search.traps(), job.timed_out());
                self.report = self.report.take().map(add_traps);
                self.stage = Stage::Done;
            }
            Stage::Done => return false,
        }
        true
    }
}

#[cfg(test)]
mod tests {
    use super::super::job::fake_time;
    use super::*;

    const PIT: &str = "P...G\n##.##\n##.##\n##.##\n##.##\n##.##\n#####";

    /// Each different report that a check of [`PIT`] gives, in order.
    fn reports(slice: Seconds, time_limit: Seconds) -> Vec<Report> {
        let mut check = LevelCheck::for_export(Level::parse(PIT).unwrap(), time_limit, fake_time);
        let mut reports: Vec<Report> = Vec::new();
        while !reports.last().is_some_and(|report| report.is_final) {
            reports.extend(check.advance(slice).cloned());
        }
        reports.dedup();
        reports
    }

    #[test]
    fn a_proved_trap_stops_an_export_however_the_time_is_sliced() {
        let [early, last] = &reports(0.0, 1e9)[..] else { panic!("not two reports") };
        assert_eq!((early.verdict, early.stops_export), (VerdictKind::Finishable, false));
        assert_eq!((last.verdict, last.stops_export), (VerdictKind::Trap, true));
        assert_eq!(reports(1e9, 1e9), std::slice::from_ref(last));
    }

    #[test]
    fn a_check_that_runs_out_of_time_says_so_and_does_not_stop_an_export() {
        let last = reports(0.0, 0.0).pop().unwrap();
        assert_eq!(last.verdict, VerdictKind::Unknown);
        assert!(last.timed_out && !last.stops_export);

        // Each step takes a second, so this finds the least limit in which the level is solved.
        let mut lasts = (1..).map(|limit| reports(0.0, limit.into()).pop().unwrap());
        let last = lasts.find(|last| last.verdict != VerdictKind::Unknown).unwrap();
        assert!(last.is_final && !last.stops_export && last.warnings[0].contains("time ran out"));
    }
}
