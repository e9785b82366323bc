//! The solver in the window: its verdict, route and reach, and then the traps and the tightest press.
//!
//! It works for a few milliseconds in each frame, so the game loses no tick and no thread is
//! needed. This file shares that time out; `words` and `marks` show what it found.

mod marks;
mod query;
mod review;
mod run;
#[cfg(test)]
mod tests;
mod words;

use glam::IVec2;
use macroquad::miniquad::date;
use snap8::collide::Cell;
use snap8::sim::{Status, World};

use crate::app::clock::Seconds;
use query::Query;
use review::Review;

/// The solver's share of a frame.
const SLICE: Seconds = 0.004;
/// Its work between looks at the clock: a fraction of a millisecond.
const WORK: u32 = 500;

#[derive(Default)]
pub struct SolverView {
    /// The way from the level's start.
    level: Option<Query>,
    /// The way from where the player is, in play.
    here: Option<Query>,
    review: Option<Review>,
    /// Whether levels are reviewed. One who only plays is told of no traps.
    reviews: bool,
    pub shows_route: bool,
    pub shows_reach: bool,
}

impl SolverView {
    /// Begins on a level that is being made, in place of the last one.
    pub fn ask(&mut self, start: &World) {
        self.reviews = true;
        self.begin(start);
    }

    fn begin(&mut self, start: &World) {
        self.level = Some(Query::after(self.level.take(), start));
        self.here.iter_mut().for_each(Query::outdate);
        self.review.iter_mut().for_each(Review::outdate);
    }

    /// Moves on to another level. It is solved only if its route or reach is being shown.
    pub fn turn_to(&mut self, start: &World) {
        self.reviews = false;
        self.review.iter_mut().for_each(Review::outdate);
        if self.shows_route || self.shows_reach {
            self.begin(start);
        } else {
            (self.level, self.here) = (None, None);
        }
    }

    /// Begins on a level, unless one has been asked about.
    pub fn ask_once(&mut self, start: &World) {
        if self.level.is_none() {
            self.begin(start);
        }
    }

    pub fn toggle_route(&mut self) {
        self.shows_route ^= true;
        self.here.iter_mut().for_each(Query::outdate);
        let routes = self.level.iter_mut().flat_map(|level| &mut level.route);
        routes.for_each(|route| route.rewind());
    }

    /// Keeps the route that is shown to one from the player's `world`. It is asked for again
    /// whenever they come to rest somewhere else.
    pub fn follow(&mut self, world: &World) {
        let player = world.player();
        let is_at_rest = (player.grounded || player.climbing) && player.velocity == IVec2::ZERO;
        let place = |world: &World| (Cell::at(world.player().body.centre()), world.keys());
        let is_due = self.here.as_ref().is_none_or(|Query { start, is_outdated, .. }| {
            let has_moved = place(start) != place(world) || world.tick() < start.tick();
            *is_outdated || (is_at_rest && has_moved)
        });
        if self.shows_route && is_due && world.status() == Status::Playing {
            self.here = Some(Query::after(self.here.take(), world));
        }
    }

    /// Shows the way into the next trap, or after the last, into none.
    pub fn next_trap(&mut self, start: &World) {
        self.ask_once(start);
        self.reviews = true;
        self.review.get_or_insert_with(|| Review::new(start)).next_trap();
    }

    /// The cell of the trap whose way in is being shown.
    pub fn shown_trap(&self) -> Option<Cell> {
        Some(self.review()?.shown_trap()?.1.cell)
    }

    /// The review of the level as it is, once it has begun.
    fn review(&self) -> Option<&Review> {
        self.review.as_ref().filter(|review| !review.is_outdated)
    }

    /// The query whose route is shown.
    fn shown(&self) -> Option<&Query> {
        let query = self.here.as_ref().or(self.level.as_ref());
        query.filter(|query| self.shows_route && !query.is_outdated)
    }

    /// One frame's slice.
    pub fn work(&mut self) {
        let began = date::now();
        while self.take_turn() && (0.0..SLICE).contains(&(date::now() - began)) {}
    }

    /// A little of what is most urgent. Says whether there was anything to do.
    fn take_turn(&mut self) -> bool {
        let Some(level) = &mut self.level else { return false };
        // The rest of the way may be easy where the whole is never found, so it does not wait.
        // One who only plays wants it first, and a maker wants the verdict as much.
        let is_busy = self.here.iter_mut().any(|here| self.shows_route && here.take_turn());
        let level_waits = is_busy && !self.reviews;
        if (!level_waits && level.take_turn()) || is_busy {
            return true;
        }
        if self.shows_reach && !level.solver.is_idle() {
            level.solver.advance(WORK);
            return true;
        }
        self.reviews
            && level.script().is_some()
            && self.review.get_or_insert_with(|| Review::new(&level.start)).take_turn(level)
    }
}

/// Does `work`, and adds the time that it took to `spent`.
fn timed(spent: &mut Seconds, work: impl FnOnce()) {
    let began = date::now();
    work();
    *spent += (date::now() - began).max(0.0);
}
