//! The *review* that [`LiveAnalysis`](super::LiveAnalysis) gives a finishable level: the search for
//! its traps and the search for its easiest route, which take turns.

use snap8::sim::World;
use snap8::solve::{EasiestRouteSearch, Timing, Trap, TrapFinder};

use super::query::RouteQuery;
use crate::analysis::ghost::Ghost;
use crate::analysis::job::{DEFAULT_TIME_LIMIT, Job, TimeSource};

pub struct Review {
    now: TimeSource,
    traps: Job<TrapFinder>,
    /// The search for the easiest, or *fair*, route. It gives a [`Timing`]: the route, and how
    /// early or late each of its presses may be.
    fair: Option<Job<EasiestRouteSearch>>,
    /// Whether the searches have yet to start on the level as it is now.
    pub(super) is_stale: bool,
    /// The index of the trap to show, which may not have been found yet.
    pub(super) selected: Option<usize>,
    /// A ghost that runs into the selected trap, and the trap that it was recorded for.
    way_in: Option<(Ghost, Trap)>,
}

impl Review {
    pub(super) fn new(start: &World, now: TimeSource) -> Review {
        let traps = Job::new(TrapFinder::new(start.clone()), DEFAULT_TIME_LIMIT, now);
        Review { now, traps, fair: None, is_stale: true, selected: None, way_in: None }
    }

    pub(super) fn invalidate(&mut self) {
        (self.is_stale, self.selected, self.way_in) = (true, None, None);
        self.fair.iter_mut().for_each(|fair| fair.search.give_up());
    }

    pub fn finder(&self) -> &TrapFinder {
        &self.traps.search
    }

    pub fn is_finding_traps(&self) -> bool {
        self.traps.is_running()
    }

    /// Whether the search for the easiest route is running, or still freeing its memory.
    pub fn is_finding_timing(&self) -> bool {
        self.fair.as_ref().is_some_and(|fair| !fair.search.is_idle())
    }

    /// The easiest route, once its search is over. Earlier ones would make the level look too hard.
    pub fn timing(&self) -> Option<&Timing> {
        self.fair.as_ref().filter(|fair| fair.search.is_idle())?.search.best()
    }

    pub(super) fn select_next_trap(&mut self) {
        let next = self.selected.map_or(0, |index| index + 1);
        let count = if self.is_stale { 0 } else { self.finder().traps().len() };
        self.selected = (next == 0 || next < count).then_some(next);
        self.way_in = None;
    }

    /// The selected trap, with its number counted from 1.
    pub fn selected_trap(&self) -> Option<(usize, &Trap)> {
        self.selected.and_then(|index| Some((index + 1, self.finder().traps().get(index)?)))
    }

    /// The ghost that runs into the selected trap.
    pub fn way_in(&self) -> Option<&Ghost> {
        self.way_in.as_ref().map(|(ghost, _)| ghost)
    }

    /// Steps one of the searches. `level_query` is the query from the level's start, and its ghost
    /// gets the easiest route in the end. Returns whether there was anything to do.
    pub(super) fn step(&mut self, level_query: &mut RouteQuery) -> bool {
        // The old level's fair search frees its memory first, step by step.
        if self.is_stale && !self.is_finding_timing() {
            self.restart(level_query);
        }
        if !self.is_stale && self.record_way_in(&level_query.start) {
            return true;
        }
        match self.fair.as_mut().filter(|fair| !fair.search.is_idle()) {
            Some(fair) if self.is_stale => fair.step(),
            // Traps matter more, so they get two thirds of the time.
            Some(fair)
                if !self.traps.is_running()
                    || self.traps.time_spent() > 2.0 * fair.time_spent() =>
            {
                fair.step();
                if let Some(timing) = self.timing() {
                    level_query.ghost =
                        Some(Ghost::new(&level_query.start, &timing.route, (self.now)()));
                }
            }
            _ if self.traps.is_running() => self.traps.step(),
            _ => return false,
        }
        true
    }

    fn restart(&mut self, level_query: &RouteQuery) {
        self.traps.search.restart(level_query.start.clone());
        self.traps.reset_timer();
        let fair = level_query
            .route()
            .map(|route| EasiestRouteSearch::new(level_query.start.clone(), route.clone()));
        self.fair = fair.map(|fair| Job::new(fair, DEFAULT_TIME_LIMIT, self.now));
        self.is_stale = false;
    }

    /// Records more of the ghost for the selected trap. It starts again if another trap now has
    /// that index, since the list changes as the search goes on. Returns whether there was anything
    /// to do.
    fn record_way_in(&mut self, start: &World) -> bool {
        let selected = self.selected_trap().map(|(_, trap)| trap);
        if selected.map(|trap| &trap.input) != self.way_in.as_ref().map(|(_, trap)| &trap.input) {
            // The mistake comes at the end, and the way there may take half a minute.
            let ghost = |trap: &Trap| Ghost::new(start, &trap.input, (self.now)()).skip_to_ending();
            self.way_in = selected.map(|trap| (ghost(trap), trap.clone()));
        }
        self.way_in.as_mut().is_some_and(|(ghost, _)| ghost.record_more())
    }
}
