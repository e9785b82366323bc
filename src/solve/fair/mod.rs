//! The route that asks least of a player's timing. docs/campaign.md defines a margin.
//!
//! It begins with a route that wins, which `measure` gives its margins. `search` looks for wider
//! ones, a step at a time, and `polish` widens what it finds.

mod keys;
mod measure;
mod places;
mod polish;
mod rig;
mod search;
mod shadows;
mod timing;

pub use timing::{KeyChange, Timing};

use std::pin::Pin;
use std::rc::Rc;
use std::task::{Context, Waker};

use super::Target;
use crate::level::Tile;
use crate::sim::{Buttons, Script, World};
use measure::measure;
use polish::{polish, strain};
use rig::{Rig, Work};
use shadows::Aim;

/// The work that a level of one screen gets.
const WORK: Work = 6_000_000;
/// A larger level gets that for each screen, up to this many.
const MOST_SCREENS: Work = 6;
/// One search gets at most this part of the work. Several short ones find more than a long one.
const SEARCHES: Work = 5;

/// A search for the route with the widest timing margin, run a slice at a time.
///
/// ```
/// use snap8::level::Level;
/// use snap8::sim::World;
/// use snap8::solve::FairSearch;
///
/// let start = World::new(Level::parse("P.....G\n###.###")?);
/// let mut search = FairSearch::new(start, "20 R, 40 RJ".parse()?);
/// while !search.is_idle() {
///     search.advance(10_000);
/// }
/// assert!(search.best().is_some_and(|timing| timing.margin() >= 5));
/// # Ok::<(), snap8::level::TextError>(())
/// ```
pub struct FairSearch {
    rig: Rc<Rig>,
    route: Script,
    effort: u32,
    task: Option<Pin<Box<dyn Future<Output = ()>>>>,
    best: Option<Timing>,
}

impl FairSearch {
    /// A search for an easier way from `start` than `route`, which must win. It does no work yet.
    pub fn new(start: World, route: Script) -> FairSearch {
        FairSearch::on(Rig::new(start, Buttons::NONE, 0), route, 1)
    }

    fn on(rig: Rig, route: Script, effort: u32) -> FairSearch {
        let rig = Rc::new(rig);
        let task = Box::pin(improve(Rc::clone(&rig), route.buttons().collect(), effort));
        FairSearch { rig, route, effort, task: Some(task), best: None }
    }

    /// The same search, begun again with another target.
    #[must_use]
    pub fn with_target(self, target: Target) -> FairSearch {
        let Rig { start, held, .. } = &*self.rig;
        let coins = match target {
            Target::Goal => 0,
            Target::AllCoins => start.level().cells_of(Tile::Coin).count() as u32,
        };
        FairSearch::on(Rig::new(start.clone(), *held, coins), self.route, self.effort)
    }

    /// The same search, begun again with `held` down already, so that keeping them down is no press.
    #[must_use]
    pub fn with_held(self, held: Buttons) -> FairSearch {
        let rig = Rig::new(self.rig.start.clone(), held, self.rig.coins_needed);
        FairSearch::on(rig, self.route, self.effort)
    }

    /// The same search, begun again with `effort` times the work. With 0 it only measures its route.
    #[must_use]
    pub fn with_effort(self, effort: u32) -> FairSearch {
        let rig = Rig::new(self.rig.start.clone(), self.rig.held, self.rig.coins_needed);
        FairSearch::on(rig, self.route, effort)
    }

    /// Does about as much as `work` ticks of a bare level, and at least one tick of this one.
    pub fn advance(&mut self, work: u32) {
        self.rig.slice_end.set(self.rig.done.get() + Work::from(work));
        let mut context = Context::from_waker(Waker::noop());
        self.task.take_if(|task| task.as_mut().poll(&mut context).is_ready());
        let found = self.rig.found.take().filter(|_| !self.rig.is_stopped.get());
        self.best = found.or(self.best.take());
    }

    /// The easiest route so far. There is none until the first has been measured, or if it loses.
    pub fn best(&self) -> Option<&Timing> {
        self.best.as_ref()
    }

    /// Whether [`FairSearch::advance`] has nothing left to do.
    pub fn is_idle(&self) -> bool {
        self.task.is_none()
    }

    /// Ends the search. The next slices free its memory; dropping it frees that all at once.
    pub fn give_up(&mut self) {
        self.rig.is_stopped.set(true);
    }
}

/// Measures `route`, and then reports each easier one that it finds.
async fn improve(rig: Rc<Rig>, route: Vec<Buttons>, effort: u32) {
    let Some(mut best) = measure(&rig, route).await else { return };
    rig.found.set(Some(best.clone()));
    let level = rig.start.level();
    let screens = ((level.width() * level.height()) as Work).div_ceil(16 * 16).min(MOST_SCREENS);
    let work = WORK * screens * Work::from(effort);
    let end = rig.done.get() + work;
    let part = |parts: Work| end.min(rig.done.get() + work / parts);

    let polished = polish(&rig, best.clone(), part(30)).await;
    keep_if_easier(&rig, &mut best, polished);
    // The tries since the margin last grew, and whether a route has done worse than its shadows.
    let (mut failures, mut is_thorough) = (0, false);
    while best.margin() < Timing::AMPLE && failures < SEARCHES && rig.is_before(end - work / 12) {
        let before = best.margin();
        let step = if failures == 0 && before < 2 { 2 } else { 1 };
        let aim = Aim { margin: (before + step) as usize, is_thorough };
        let deadline = part(SEARCHES).min(end - work / 12);
        if let Some(route) = search::find(&rig, &best.route, aim, failures, deadline).await
            && let Some(found) = measure(&rig, route).await
        {
            is_thorough |= (found.margin() as usize) < aim.margin;
            let polished = polish(&rig, found, part(12)).await;
            keep_if_easier(&rig, &mut best, polished);
        }
        failures = if best.margin() > before { 0 } else { failures + 1 };
    }
    let polished = polish(&rig, best.clone(), end).await;
    keep_if_easier(&rig, &mut best, polished);
}

fn keep_if_easier(rig: &Rig, best: &mut Timing, other: Timing) {
    let hardness = |timing: &Timing| (Timing::AMPLE - timing.margin(), strain(&timing.changes));
    if hardness(&other) < hardness(best) {
        rig.found.set(Some(other.clone()));
        *best = other;
    }
}
