//! The check that each level passes before it is exported: solve it, then look for traps.

use snap8::level::Level;
use snap8::sim::World;
use snap8::solve::{Solver, TrapFinder, Verdict};

use super::Report;
use crate::platform::Seconds;

/// The time for one level, unless the user gives another.
pub const DEFAULT_TIME_LIMIT: Seconds = 10.0;
/// The work between looks at the clock: a fraction of a millisecond.
const WORK: u32 = 500;
/// The solver's memory in a browser, which has less to give than a desktop.
const BROWSER_MEMORY: usize = 256 << 20;

/// One level's check. It runs in time slices, so a browser can give it part of each frame.
pub struct ExportCheck {
    start: World,
    stage: Stage,
    /// Only time spent in [`ExportCheck::advance`] counts.
    time_left: Seconds,
    report: Option<Report>,
}

enum Stage {
    Solving(Box<Solver>),
    FindingTraps(Box<TrapFinder>),
    Done,
}

impl ExportCheck {
    pub fn new(level: Level, time_limit: Seconds) -> ExportCheck {
        let start = World::new(level);
        let mut solver = Solver::new(start.clone());
        if cfg!(target_arch = "wasm32") {
            solver = solver.with_memory(BROWSER_MEMORY);
        }
        let stage = Stage::Solving(Box::new(solver));
        ExportCheck { start, stage, time_left: time_limit, report: None }
    }

    /// Works for about `slice` by the clock `now`. It gives a report as soon as the solver has a
    /// verdict, but a trap may change that until [`Report::is_final`].
    pub fn advance(&mut self, slice: Seconds, now: impl Fn() -> Seconds) -> Option<&Report> {
        let began = now();
        let mut spent = 0.0;
        while !matches!(self.stage, Stage::Done) && spent <= slice {
            self.step(spent >= self.time_left);
            spent = now() - began;
        }
        self.time_left -= spent;
        self.report.as_ref()
    }

    fn step(&mut self, is_out_of_time: bool) {
        match &mut self.stage {
            Stage::Solving(solver) => {
                if !is_out_of_time && solver.advance(WORK).is_none() {
                    return;
                }
                let verdict = solver.give_up();
                self.report = Some(Report::of(&verdict, is_out_of_time));
                self.stage = match verdict {
                    Verdict::Finishable(_) => {
                        Stage::FindingTraps(Box::new(TrapFinder::new(self.start.clone())))
                    }
                    _ => Stage::Done,
                };
            }
            Stage::FindingTraps(finder) if finder.is_idle() || is_out_of_time => {
                let add_traps = |it: Report| it.with_traps(finder.traps(), !finder.is_idle());
                self.report = self.report.take().map(add_traps);
                self.stage = Stage::Done;
            }
            Stage::FindingTraps(finder) => finder.advance(WORK),
            Stage::Done => {}
        }
    }
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;

    use super::*;

    const PIT: &str = "P...G\n##.##\n##.##\n##.##\n##.##\n##.##\n#####";

    /// Every report in turn, with a clock that gains a second at each reading.
    fn reports(level: &str, slice: Seconds, time_limit: Seconds) -> Vec<Report> {
        let clock = Cell::new(0.0);
        let mut check = ExportCheck::new(Level::parse(level).unwrap(), time_limit);
        let mut reports: Vec<Report> = Vec::new();
        while !reports.last().is_some_and(|report| report.is_final) {
            reports.extend(check.advance(slice, || clock.replace(clock.get() + 1.0)).cloned());
        }
        reports.dedup();
        reports
    }

    #[test]
    fn a_proved_trap_stops_an_export_however_the_time_is_sliced() {
        let [early, last] = &reports(PIT, 0.0, 1e9)[..] else { panic!("not two reports") };
        assert_eq!((early.verdict, early.stops_export), ("finishable", false));
        assert_eq!((last.verdict, last.stops_export), ("trap", true));
        assert_eq!(reports(PIT, 1e9, 1e9), std::slice::from_ref(last));
    }

    #[test]
    fn a_check_that_runs_out_of_time_says_so_and_does_not_stop_an_export() {
        let last = reports(PIT, 0.0, 0.0).pop().unwrap();
        assert_eq!((last.verdict, last.stops_export, last.timed_out), ("unknown", false, true));

        let mut check = ExportCheck::new(Level::parse(PIT).unwrap(), 1.0);
        while check.report.is_none() {
            check.step(false);
        }
        check.step(true);
        let last = check.report.unwrap();
        assert!(last.is_final && !last.stops_export && last.warnings[0].contains("time ran out"));
    }
}
