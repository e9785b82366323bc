//! The searches on the level that is being played or edited. The solver view draws what they find.
//!
//! They run for a few milliseconds in each frame, so the game loses no tick and no thread is
//! needed. This file decides which search gets each step. A [`RouteQuery`] asks for a route, and
//! once a level has one, a [`Review`] looks for its traps and its easiest route. Each search stops
//! after ten seconds of its own steps, which for a crate puzzle can add up to over a minute on
//! screen.

mod fit;
mod query;
mod review;

use glam::IVec2;
use snap8::collide::Cell;
use snap8::sim::{Status, World};
use snap8::solve::FitSearch;

use super::job::{Job, TimeSource, repeat_for};
use crate::platform::Seconds;
pub use fit::FitProgress;
pub use query::RouteQuery;
pub use review::Review;

const TIME_PER_FRAME: Seconds = 0.004;
/// Whoever has asked for a fit is waiting for it.
const FIT_TIME_PER_FRAME: Seconds = 0.010;

pub struct LiveAnalysis {
    now: TimeSource,
    /// The route from the level's start, and so the level's verdict.
    from_start: Option<RouteQuery>,
    /// The route from where the player is. The editor has none.
    from_player: Option<RouteQuery>,
    review: Option<Review>,
    /// The search for a feel with which the level can be finished, if that has been asked for.
    fit: Option<Job<FitSearch>>,
    /// A level's author wants a review. Someone who only plays is told of no traps unless they ask.
    wants_review: bool,
    /// Whether the route is drawn.
    pub shows_route: bool,
    /// Whether the *reach* is drawn: the cells that the solver has got the player into.
    pub shows_reach: bool,
}

impl LiveAnalysis {
    pub fn new(now: TimeSource) -> LiveAnalysis {
        LiveAnalysis {
            now,
            from_start: None,
            from_player: None,
            review: None,
            fit: None,
            wants_review: false,
            shows_route: false,
            shows_reach: false,
        }
    }

    /// Starts again on a level that has just been edited or saved, and reviews it too.
    pub fn level_edited(&mut self, start: &World) {
        self.wants_review = true;
        self.restart(start);
    }

    /// Moves on to another level in play. It is solved only if its route or reach is being shown.
    pub fn level_entered(&mut self, start: &World) {
        (self.wants_review, self.fit) = (false, None);
        self.review.iter_mut().for_each(Review::invalidate);
        if self.shows_route || self.shows_reach {
            self.restart(start);
        } else {
            (self.from_start, self.from_player) = (None, None);
        }
    }

    /// Starts on the level, unless that has been done.
    pub fn ensure_started(&mut self, start: &World) {
        if self.from_start.is_none() {
            self.restart(start);
        }
    }

    fn restart(&mut self, start: &World) {
        self.fit = None;
        self.from_start = Some(RouteQuery::new(start, self.from_start.take(), self.now));
        self.from_player.iter_mut().for_each(RouteQuery::invalidate);
        self.review.iter_mut().for_each(Review::invalidate);
    }

    /// Shows or hides the route. Its ghost starts from the beginning.
    pub fn toggle_route(&mut self) {
        self.shows_route ^= true;
        self.from_player.iter_mut().for_each(RouteQuery::invalidate);
        if let Some(ghost) = self.from_start.as_mut().and_then(|query| query.ghost.as_mut()) {
            ghost.started_at = (self.now)();
        }
    }

    /// Keeps the route that is shown starting from the player in `world`. A new one is asked for
    /// whenever the player comes to rest in another cell, with other keys, or after a rewind.
    pub fn follow_player(&mut self, world: &World) {
        let player = world.player();
        let is_at_rest = (player.grounded || player.climbing) && player.velocity == IVec2::ZERO;
        let place = |world: &World| (Cell::at(world.player().body.centre()), world.keys());
        let is_due =
            self.from_player.as_ref().is_none_or(|RouteQuery { start, is_stale, .. }| {
                let has_moved = place(start) != place(world) || world.tick() < start.tick();
                *is_stale || (is_at_rest && has_moved)
            });
        if self.shows_route && is_due && world.status() == Status::Playing {
            self.from_player = Some(RouteQuery::new(world, self.from_player.take(), self.now));
        }
    }

    /// Selects the next trap, whose way in is then shown. After the last trap it selects none.
    pub fn next_trap(&mut self, start: &World) {
        self.ensure_started(start);
        self.wants_review = true;
        self.review.get_or_insert_with(|| Review::new(start, self.now)).select_next_trap();
    }

    /// The search from the level's start. `None` until it has been asked for.
    pub fn level_query(&self) -> Option<&RouteQuery> {
        self.from_start.as_ref()
    }

    /// Whether the level's verdict is in, and is not that it can be finished.
    pub fn found_no_route(&self) -> bool {
        self.level_query().is_some_and(|it| it.solver().verdict().is_some() && it.route().is_none())
    }

    /// The search from where the player is, if its route is being shown.
    pub fn player_query(&self) -> Option<&RouteQuery> {
        self.from_player.as_ref().and(self.shown_query())
    }

    /// The search whose route is being shown.
    pub fn shown_query(&self) -> Option<&RouteQuery> {
        let query = self.from_player.as_ref().or(self.from_start.as_ref());
        query.filter(|query| self.shows_route && !query.is_stale)
    }

    /// The review of the level as it is now, once that has begun.
    pub fn review(&self) -> Option<&Review> {
        self.review.as_ref().filter(|review| !review.is_stale)
    }

    /// Whether a trap has been asked for, though none may have been found.
    pub fn wants_trap(&self) -> bool {
        self.review.as_ref().is_some_and(|review| review.selected.is_some())
    }

    /// The cell of the trap whose way in is being shown.
    pub fn shown_trap(&self) -> Option<Cell> {
        Some(self.review()?.selected_trap()?.1.cell)
    }

    /// Does one frame's share of the searching.
    pub fn update(&mut self) {
        repeat_for(
            if self.is_fitting() { FIT_TIME_PER_FRAME } else { TIME_PER_FRAME },
            self.now,
            || self.step(),
        );
    }

    /// Steps the most urgent search. Returns whether there was anything to do.
    pub fn step(&mut self) -> bool {
        if self.is_fitting()
            && let Some(fit) = &mut self.fit
        {
            fit.step();
            return true;
        }
        let Some(level) = &mut self.from_start else { return false };
        // The player's route does not wait for the level's verdict, since the rest of the way may
        // be easy where the whole route is never found. It goes first for someone who only plays.
        // An author wants the verdict as much, so then the two take turns.
        let is_busy = self.from_player.iter_mut().any(|query| self.shows_route && query.step());
        let level_waits = is_busy && !self.wants_review;
        if (!level_waits && level.step()) || is_busy {
            return true;
        }
        if self.shows_reach && level.explore() {
            return true;
        }
        self.wants_review
            && level.route().is_some()
            && self.review.get_or_insert_with(|| Review::new(&level.start, self.now)).step(level)
    }
}
