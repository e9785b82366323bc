//! What is asked of a level that can be finished: can a player get stuck, and can hands do it?

use snap8::sim::World;
use snap8::solve::{FairSearch, Timing, Trap, TrapFinder};

use super::query::{Query, TIME_LIMIT};
use super::run::Run;
use super::{WORK, timed};
use crate::app::clock::Seconds;

pub struct Review {
    pub finder: TrapFinder,
    fair: Option<FairSearch>,
    /// Whether it has yet to begin on the level as it is.
    pub is_outdated: bool,
    /// The time that each search has had.
    on_traps: Seconds,
    on_timing: Seconds,
    /// The place in the list of the trap to show, which may not have been found yet.
    pub chosen: Option<usize>,
    /// The way into it, and the trap that it was made for.
    pub way_in: Option<(Run, Trap)>,
}

impl Review {
    pub fn new(start: &World) -> Review {
        Review {
            finder: TrapFinder::new(start.clone()),
            fair: None,
            is_outdated: true,
            on_traps: 0.0,
            on_timing: 0.0,
            chosen: None,
            way_in: None,
        }
    }

    pub fn outdate(&mut self) {
        (self.is_outdated, self.chosen, self.way_in) = (true, None, None);
        self.fair.iter_mut().for_each(FairSearch::give_up);
    }

    pub fn seeks_traps(&self) -> bool {
        !self.finder.is_idle() && self.on_traps < TIME_LIMIT
    }

    pub fn seeks_timing(&self) -> bool {
        self.fair.as_ref().is_some_and(|fair| !fair.is_idle())
    }

    /// The easiest route, once the search is over. Until then it would only alarm.
    pub fn timing(&self) -> Option<&Timing> {
        self.fair.as_ref().filter(|fair| fair.is_idle())?.best()
    }

    pub fn next_trap(&mut self) {
        let next = self.chosen.map_or(0, |index| index + 1);
        let count = if self.is_outdated { 0 } else { self.finder.traps().len() };
        self.chosen = (next == 0 || next < count).then_some(next);
        self.way_in = None;
    }

    /// The chosen trap, with its number from 1.
    pub fn shown_trap(&self) -> Option<(usize, &Trap)> {
        self.chosen.and_then(|index| Some((index + 1, self.finder.traps().get(index)?)))
    }

    /// Works on `level`, and gives it the easiest route in the end. Says whether there was
    /// anything to do.
    pub fn take_turn(&mut self, level: &mut Query) -> bool {
        if self.is_outdated && !self.seeks_timing() {
            self.finder.restart(level.start.clone());
            self.fair =
                level.script().map(|route| FairSearch::new(level.start.clone(), route.clone()));
            (self.is_outdated, self.on_traps, self.on_timing) = (false, 0.0, 0.0);
        }
        if !self.is_outdated && self.trace_way_in(&level.start) {
            return true;
        }
        // Traps matter more, so they get two thirds of the time.
        let seeks_traps = self.seeks_traps();
        let is_timings_turn = !seeks_traps || self.on_traps > 2.0 * self.on_timing;
        match self.fair.as_mut().filter(|fair| !fair.is_idle()) {
            Some(fair) if self.is_outdated => fair.advance(WORK),
            Some(fair) if is_timings_turn => {
                timed(&mut self.on_timing, || fair.advance(WORK));
                if self.on_timing > TIME_LIMIT {
                    fair.give_up();
                }
                if let Some(timing) = self.timing() {
                    level.route = Some(Run::new(&level.start, &timing.route));
                }
            }
            _ if seeks_traps => timed(&mut self.on_traps, || self.finder.advance(WORK)),
            _ => return false,
        }
        true
    }

    /// Keeps the ghost to the chosen trap, since the list changes as the search goes on.
    fn trace_way_in(&mut self, start: &World) -> bool {
        let chosen = self.shown_trap().map(|(_, trap)| trap);
        if chosen.map(|trap| &trap.input) != self.way_in.as_ref().map(|(_, trap)| &trap.input) {
            // The mistake is the last step, and the way to it may take half a minute.
            let run = |trap: &Trap| Run::new(start, &trap.input).near_the_end();
            self.way_in = chosen.map(|trap| (run(trap), trap.clone()));
        }
        self.way_in.as_mut().is_some_and(|(run, _)| run.take_turn())
    }
}
