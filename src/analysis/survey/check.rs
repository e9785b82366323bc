//! The searches on one level with one feel. Each has a fixed amount of *work*, where a unit costs
//! about as much as one tick, and the next is longer. So the answers are the same on any computer.

use snap8::level::{Ticks, Tuning};
use snap8::sim::{Script, World};
use snap8::solve::{EasiestRouteSearch, Solver, Timing, Verdict};

use crate::analysis::VerdictKind;
use crate::analysis::job::{WORK_PER_STEP, reuse_solver};

/// A level is *tight* unless each press of some route may be this many ticks early or late.
const FAIR_MARGIN: Ticks = 3;
/// The work of each search for any route.
const SOLVER_WORK: [u64; 4] = [300_000, 1_200_000, 6_000_000, 40_000_000];
/// The work of each search for a route with a fair margin.
const EASING_WORK: [u64; 2] = [1_000_000, 8_000_000];
/// A verdict matters more than a margin, so the work of easing counts this many times in a cost.
const EASING_WEIGHT: u64 = 2;
/// The solver's memory in bytes. It runs beside the game, and may be in a browser.
const MEMORY: usize = 192 << 20;

/// What is known so far.
pub struct Check {
    pub tuning: Tuning,
    /// `None` until the first search of the solver has ended, or a known route has won.
    pub verdict: Option<VerdictKind>,
    /// The margin of `route`, once it has been measured.
    margin: Option<Ticks>,
    /// How many searches for an easier route have ended.
    easings: usize,
    solves: usize,
    route: Option<Script>,
    /// Routes that won with another feel, and have yet to be played with this one.
    untried: Vec<Script>,
}

pub enum Search {
    /// Plays a known route, and measures its margin if it wins.
    Recall(EasiestRouteSearch),
    /// The number is the work that is left.
    Solve(u64),
    Ease(EasiestRouteSearch),
}

/// The result of each kind of [`Search`].
pub enum Found {
    Recalled(Option<Timing>),
    Solved(Verdict),
    Eased(Option<Timing>),
}

impl Check {
    pub fn new(tuning: Tuning, untried: Vec<Script>) -> Check {
        Check { tuning, verdict: None, margin: None, easings: 0, solves: 0, route: None, untried }
    }

    /// The work of the next search, or `None` if the check is over.
    pub fn next_work(&self) -> Option<u64> {
        match self.verdict {
            _ if self.is_fair() => None,
            _ if !self.untried.is_empty() => Some(0),
            None | Some(VerdictKind::Unknown) => SOLVER_WORK.get(self.solves).copied(),
            Some(VerdictKind::Finishable) => EASING_WORK.get(self.easings).copied(),
            Some(_) => None,
        }
    }

    /// What the next search is taken to cost, which settles its turn among the levels.
    pub fn next_cost(&self) -> Option<u64> {
        let is_easing = self.verdict == Some(VerdictKind::Finishable);
        Some(self.next_work()? * if is_easing { EASING_WEIGHT } else { 1 })
    }

    pub fn is_fair(&self) -> bool {
        self.margin >= Some(FAIR_MARGIN)
    }

    /// The margin, if a search for a fair one has failed. The solver's own route is nearly always
    /// tight, so it says nothing until then.
    pub fn narrow_margin(&self) -> Option<Ticks> {
        self.margin.filter(|_| !self.is_fair() && self.easings > 0)
    }

    /// Begins the search that [`Check::next_work`] speaks of.
    pub fn next_search(&self, start: World, solver: &mut Option<Solver>) -> Search {
        let work = self.next_work().unwrap_or_default();
        let ease = |route: &Script| {
            EasiestRouteSearch::new(start.clone(), route.clone()).aiming_at(FAIR_MARGIN, work)
        };
        match (self.untried.last(), &self.route) {
            (Some(known), _) => Search::Recall(ease(known)),
            (None, Some(route)) => Search::Ease(ease(route)),
            (None, None) => {
                *solver = Some(reuse_solver(solver.take(), &start, MEMORY));
                Search::Solve(work)
            }
        }
    }

    /// Takes in what that search found, and returns the best route so far.
    pub fn record(&mut self, found: Found) -> Option<&Script> {
        let timing = match found {
            Found::Recalled(timing) => self.untried.pop().and(timing),
            Found::Eased(timing) => {
                self.easings += 1;
                timing
            }
            Found::Solved(verdict) => {
                (self.solves, self.verdict) = (self.solves + 1, Some(VerdictKind::of(&verdict)));
                if let Verdict::Finishable(route) = verdict {
                    self.route = Some(route);
                }
                None
            }
        };
        if let Some(timing) = timing.filter(|timing| Some(timing.margin()) >= self.margin) {
            (self.verdict, self.margin) = (Some(VerdictKind::Finishable), Some(timing.margin()));
            self.route = Some(timing.route);
        }
        self.route.as_ref()
    }
}

impl Search {
    /// Does a little work, and gives the result if that was the end.
    pub fn step(&mut self, solver: &mut Option<Solver>) -> Option<Found> {
        let timing_at_end = |search: &mut EasiestRouteSearch| {
            search.advance(WORK_PER_STEP);
            search.is_idle().then(|| search.best().cloned())
        };
        match self {
            Search::Recall(search) => timing_at_end(search).map(Found::Recalled),
            Search::Ease(search) => timing_at_end(search).map(Found::Eased),
            Search::Solve(work) => {
                let solver = solver.as_mut()?;
                *work = work.saturating_sub(WORK_PER_STEP.into());
                let is_over = solver.advance(WORK_PER_STEP).is_some() || *work == 0;
                is_over.then(|| Found::Solved(solver.give_up()))
            }
        }
    }
}
