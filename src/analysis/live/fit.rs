//! The search for a *fit* of the level on screen: a feel with which it can be finished.

use snap8::level::Level;
use snap8::sim::World;
use snap8::solve::{Fit, FitSearch, Target};

use super::LiveAnalysis;
use crate::analysis::job::{DEFAULT_TIME_LIMIT, Job};
use crate::analysis::wording;

pub enum FitProgress<'a> {
    /// The level has no route, and no fit has been asked for.
    Offered,
    Searching,
    /// `level` is the level as it is, without the fit.
    Found {
        level: &'a Level,
        fit: &'a Fit,
    },
    Failed {
        timed_out: bool,
    },
}

impl LiveAnalysis {
    /// The search waits for the level's verdict, and runs only if a fit may mend that.
    pub fn ask_for_fit(&mut self, start: &World) {
        self.ensure_started(start);
        let search = || FitSearch::new(start.level().clone(), Target::Goal);
        self.fit.get_or_insert_with(|| Job::new(search(), DEFAULT_TIME_LIMIT, self.now));
    }

    pub(super) fn is_fitting(&self) -> bool {
        matches!(self.fit_progress(), Some(FitProgress::Searching))
    }

    /// `None` unless the level has a verdict that a fit may mend.
    pub fn fit_progress(&self) -> Option<FitProgress<'_>> {
        let query = self.from_start.as_ref()?;
        query.solver().verdict().filter(|verdict| wording::fit::may_help(verdict))?;
        let Some(job) = &self.fit else { return Some(FitProgress::Offered) };
        Some(match job.search.best() {
            _ if job.is_running() => FitProgress::Searching,
            Some(fit) => FitProgress::Found { level: query.start.level(), fit },
            None => FitProgress::Failed { timed_out: job.timed_out() },
        })
    }
}

#[test]
fn a_fit_is_offered_only_where_a_jump_may_help_and_is_forgotten_after_an_edit() {
    let start = |text| World::new(Level::parse(text).unwrap());
    let settled = |text, asks: bool| {
        let mut analysis = LiveAnalysis::new(|| 0.0);
        analysis.ensure_started(&start(text));
        if asks {
            analysis.ask_for_fit(&start(text));
        }
        while analysis.step() {}
        analysis
    };
    for text in ["P.G\n###", "P..\n###", "###.\n#P#G\n####"] {
        assert!(settled(text, true).fit_progress().is_none(), "{text}");
    }
    let cliff = "......G\n....###\n....###\n....###\nP...###\n#######";
    assert!(matches!(settled(cliff, false).fit_progress(), Some(FitProgress::Offered)));
    let mut analysis = settled(cliff, true);
    let Some(FitProgress::Found { fit, .. }) = analysis.fit_progress() else { panic!("no fit") };
    assert!(fit.keys.has("jump-height"));
    analysis.level_edited(&start(cliff));
    while analysis.step() {}
    assert!(matches!(analysis.fit_progress(), Some(FitProgress::Offered)));
}
