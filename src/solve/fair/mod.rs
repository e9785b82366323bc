//! Finds the *fair* route: the one that asks least of a player's timing.
//!
//! A *change* is one press or release of one key on the keyboard. Its *margin* is the most ticks by
//! which it can be early or late, with every other change left on its own tick, and the level still
//! won. A route's margin is the narrowest of its changes'.
//!
//! [`EasiestRouteSearch`] begins with any route that wins, and `improve` below is its main loop:
//!
//! 1. `measure` finds the margins of a route, by playing every shift of every change.
//! 2. `search` looks for a route whose margin is a tick or two wider. It is a best-first search
//!    (`open_list`) whose nodes hold the player together with mistimed copies (`run_set`).
//! 3. `hill_climb` widens the margins of what is found, by small edits.
//!
//! It ends at the widest margin that is measured, after five searches in a row that fail, or when
//! its work is used up, so an easier route may exist. `context` has what the parts share, and says
//! why they are `async`.
//!
//! *Work* stands in for time: a unit costs about as much as one tick. A *slice* is the work of one
//! call to [`EasiestRouteSearch::advance`].

mod context;
mod hill_climb;
mod keyboard;
mod measure;
mod open_list;
mod run_set;
mod search;
mod timing;

pub use timing::{KeyChange, Timing};

use std::pin::Pin;
use std::rc::Rc;
use std::task::{Context, Waker};

use super::Target;
use crate::level::{Ticks, Tile};
use crate::sim::{Buttons, Script, World};
use context::SearchContext;
use hill_climb::{hill_climb, timing_cost};
use measure::measure;
use run_set::Tolerance;

/// The work that a level of one screen gets.
const WORK_PER_SCREEN: u64 = 6_000_000;
/// A larger level gets that for each screen, up to this many.
const MAX_SCREENS: u64 = 6;
/// One search gets at most a fifth of the work, as several short ones find more than a long one.
/// This many failures in a row end the whole search.
const SEARCHES: u64 = 5;

/// A search for the route with the widest timing margin, run a slice at a time.
///
/// ```
/// use snap8::level::Level;
/// use snap8::sim::World;
/// use snap8::solve::EasiestRouteSearch;
///
/// let start = World::new(Level::parse("P.....G\n###.###")?);
/// let mut search = EasiestRouteSearch::new(start, "20 R, 40 RJ".parse()?);
/// while !search.is_idle() {
///     search.advance(10_000);
/// }
/// assert!(search.best().is_some_and(|timing| timing.margin() >= 5));
/// # Ok::<(), snap8::level::TextError>(())
/// ```
pub struct EasiestRouteSearch {
    context: Rc<SearchContext>,
    route: Script,
    effort: u32,
    /// The running `improve`, until it ends.
    task: Option<Pin<Box<dyn Future<Output = ()>>>>,
    best: Option<Timing>,
}

impl EasiestRouteSearch {
    /// A search for an easier way from `start` than `route`, which must win. It does no work yet.
    pub fn new(start: World, route: Script) -> EasiestRouteSearch {
        EasiestRouteSearch::with_context(SearchContext::new(start, Buttons::NONE, 0), route, 1)
    }

    fn with_context(context: SearchContext, route: Script, effort: u32) -> EasiestRouteSearch {
        let context = Rc::new(context);
        let level = context.start.level();
        let screens = ((level.width() * level.height()) as u64).div_ceil(16 * 16).min(MAX_SCREENS);
        let work = WORK_PER_SCREEN * screens * u64::from(effort);
        let task = Box::pin(improve(Rc::clone(&context), route.buttons().collect(), None, work));
        EasiestRouteSearch { context, route, effort, task: Some(task), best: None }
    }

    /// The same search, begun again with another target.
    #[must_use]
    pub fn with_target(self, target: Target) -> EasiestRouteSearch {
        let SearchContext { start, held, .. } = &*self.context;
        let coins = match target {
            Target::Goal => 0,
            Target::AllCoins => start.level().cells_of(Tile::Coin).count() as u32,
        };
        EasiestRouteSearch::with_context(
            SearchContext::new(start.clone(), *held, coins),
            self.route,
            self.effort,
        )
    }

    /// The same search, begun again with the keys `held` already down, so that keeping them down
    /// does not count as a press.
    #[must_use]
    pub fn with_held(self, held: Buttons) -> EasiestRouteSearch {
        let context =
            SearchContext::new(self.context.start.clone(), held, self.context.coins_needed);
        EasiestRouteSearch::with_context(context, self.route, self.effort)
    }

    /// The same search, begun again with `effort` times the work. With 0 it only measures its
    /// route.
    #[must_use]
    pub fn with_effort(self, effort: u32) -> EasiestRouteSearch {
        let context = SearchContext::new(
            self.context.start.clone(),
            self.context.held,
            self.context.coins_needed,
        );
        EasiestRouteSearch::with_context(context, self.route, effort)
    }

    /// The same search, begun again with this much `work`, to end as soon as it has `margin`. The
    /// other settings must be made first.
    #[must_use]
    pub fn aiming_at(self, margin: Ticks, work: u64) -> EasiestRouteSearch {
        let (context, route) = (Rc::clone(&self.context), self.route.buttons().collect());
        let task = Box::pin(improve(context, route, Some(margin), work));
        EasiestRouteSearch { task: Some(task), ..self }
    }

    /// Does about `work` units of work, and always at least one tick.
    pub fn advance(&mut self, work: u32) {
        self.context.budget.start_slice(work.into());
        let mut task_context = Context::from_waker(Waker::noop());
        self.task.take_if(|task| task.as_mut().poll(&mut task_context).is_ready());
        let found = self.context.found.take().filter(|_| !self.context.is_stopped.get());
        self.best = found.or(self.best.take());
    }

    /// The easiest route so far. There is none until the first has been measured, or if it loses.
    pub fn best(&self) -> Option<&Timing> {
        self.best.as_ref()
    }

    /// Whether [`EasiestRouteSearch::advance`] has nothing left to do.
    pub fn is_idle(&self) -> bool {
        self.task.is_none()
    }

    /// Ends the search. The next slices free its memory; dropping it frees that all at once.
    pub fn give_up(&mut self) {
        self.context.is_stopped.set(true);
    }
}

/// Measures `route`, and then reports each easier one that it finds, until one has a margin that is
/// `enough`.
async fn improve(
    context: Rc<SearchContext>,
    route: Vec<Buttons>,
    enough: Option<Ticks>,
    work: u64,
) {
    let Some(mut best) = measure(&context, route).await else { return };
    context.found.set(Some(best.clone()));
    let is_enough = |timing: &Timing| enough.is_some_and(|margin| timing.margin() >= margin);
    let end = context.budget.spent() + work;
    // The deadline for a step that may take one part in `parts` of all the work. A twelfth is kept
    // back for the last hill climb.
    let part = |parts: u64| end.min(context.budget.spent() + work / parts);

    let improved = hill_climb(&context, best.clone(), part(30)).await;
    keep_if_easier(&context, &mut best, improved);
    // The searches since the margin last grew, and whether a route has measured narrower than its
    // mistimed copies promised. After that, searches try every smaller mistiming too.
    let (mut failures, mut is_thorough) = (0, false);
    while best.margin() < enough.unwrap_or(Timing::MAX_MARGIN)
        && failures < SEARCHES
        && context.is_before(end - work / 12)
    {
        let before = best.margin();
        let step = if failures == 0 && before < 2 { 2 } else { 1 };
        let tolerance = Tolerance { margin: enough.unwrap_or(before + step) as usize, is_thorough };
        let deadline = part(SEARCHES).min(end - work / 12);
        if let Some(route) =
            search::find(&context, &best.route, tolerance, failures, deadline).await
            && let Some(found) = measure(&context, route).await
        {
            is_thorough |= (found.margin() as usize) < tolerance.margin;
            let improved = hill_climb(&context, found, part(12)).await;
            keep_if_easier(&context, &mut best, improved);
        }
        failures = if best.margin() > before { 0 } else { failures + 1 };
    }
    if !is_enough(&best) {
        let improved = hill_climb(&context, best.clone(), end).await;
        keep_if_easier(&context, &mut best, improved);
    }
}

fn keep_if_easier(context: &SearchContext, best: &mut Timing, other: Timing) {
    let hardness =
        |timing: &Timing| (Timing::MAX_MARGIN - timing.margin(), timing_cost(&timing.changes));
    if hardness(&other) < hardness(best) {
        context.found.set(Some(other.clone()));
        *best = other;
    }
}
