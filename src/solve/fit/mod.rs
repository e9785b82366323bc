//! *Fits* the jump to a level that cannot be finished: finds the least increase in jump height,
//! running speed or air jumps with which it can be, by a route with a fair margin.
//!
//! There are hundreds of such changes, and trying one takes a whole search. So `find_fit` assumes
//! that more of anything never hurts, and tries few:
//!
//! 1. It bisects along a few *rays*, such as ever higher jumps, for the least change with any route.
//! 2. It adds to that change until the route is also fair.
//!
//! Each trial has limited work, and counts as a failure if that runs out. So a fit always wins, but
//! a smaller one may exist. `change` has the changes and their costs, and `trials` tries one.

mod change;
mod trials;

use std::iter::successors;
use std::pin::Pin;
use std::rc::Rc;
use std::task::{Context, Waker};

use super::Target;
use crate::level::{KeyValues, Level, Ticks};
use crate::sim::Script;
use change::Change;
use trials::{Shared, Trials};

/// The narrowest margin that is fair: the ticks by which any one press may be early or late.
const FAIR_MARGIN: Ticks = 3;
/// The work for each trial of the solver. If no change gives a route, all are tried with the next.
const SOLVER_WORK: [u64; 3] = [600_000, 2_400_000, 10_000_000];
/// The work for each search for a fair route, and the most such searches.
const FAIR_WORK: u64 = 6_000_000;
const FAIR_TRIES: usize = 5;

/// A change of feel with which a level can be finished.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Fit {
    /// The header keys to set, each as [`Level::set`] does.
    pub keys: KeyValues,
    /// The level with those keys.
    pub level: Level,
    /// It wins that level on its last tick.
    pub route: Script,
    /// The ticks by which any one press of it may be early or late, once that has been measured.
    pub margin: Option<Ticks>,
}

impl Fit {
    /// Whether its route is known to have a fair margin.
    pub fn is_fair(&self) -> bool {
        self.margin >= Some(FAIR_MARGIN)
    }
}

/// A search for a [`Fit`], run a slice at a time. It does not try the level as it is.
///
/// ```
/// use snap8::level::Level;
/// use snap8::solve::{FitSearch, Target};
///
/// let level = Level::parse("......G\n....###\n....###\n....###\nP...###\n#######")?;
/// let mut search = FitSearch::new(level, Target::Goal);
/// while !search.is_idle() {
///     search.advance(10_000);
/// }
/// let keys: Vec<_> = search.best().iter().flat_map(|fit| fit.keys.iter()).collect();
/// assert_eq!(keys, [("jump-height", "34")]);
/// # Ok::<(), snap8::level::TextError>(())
/// ```
pub struct FitSearch {
    shared: Rc<Shared>,
    /// The running `find_fit`, until it ends.
    task: Option<Pin<Box<dyn Future<Output = ()>>>>,
    best: Option<Fit>,
}

impl FitSearch {
    /// A search for a feel with which `level`'s `target` can be met. It does no work yet.
    pub fn new(level: Level, target: Target) -> FitSearch {
        let shared = Rc::<Shared>::default();
        let task = Box::pin(find_fit(Trials::new(Rc::clone(&shared), level, target)));
        FitSearch { shared, task: Some(task), best: None }
    }

    /// Does about `work` units of work.
    pub fn advance(&mut self, work: u32) {
        self.shared.budget.start_slice(work.into());
        let mut task_context = Context::from_waker(Waker::noop());
        self.task.take_if(|task| task.as_mut().poll(&mut task_context).is_ready());
        self.best = self.shared.found.take().or(self.best.take());
    }

    /// The best fit so far.
    pub fn best(&self) -> Option<&Fit> {
        self.best.as_ref()
    }

    /// Whether [`FitSearch::advance`] has nothing left to do.
    pub fn is_idle(&self) -> bool {
        self.task.is_none()
    }
}

async fn find_fit(mut trials: Trials) {
    for work in SOLVER_WORK {
        if let Some((change, fit)) = least_with_route(&mut trials, work).await {
            return make_fair(&mut trials, change, fit, work).await;
        }
    }
}

/// The rays, the likeliest first. Each is a list of changes that grow by one step.
fn rays() -> impl Iterator<Item = Vec<Change>> {
    let [higher, faster, air_jump] = [Change::HIGHER, Change::FASTER, Change::AIR_JUMP];
    let (both, none) = (higher + higher + faster, Change::default());
    let bases_and_steps = [
        (none, higher),
        (none, faster),
        (none, both),
        (none, air_jump),
        (air_jump, higher),
        (air_jump, both),
        (none, air_jump + both + both),
    ];
    bases_and_steps.into_iter().map(|(base, step)| {
        let ray = successors(Some(base + step), |&change| Some(change + step));
        ray.take_while(|&change| Change::MOST.includes(change)).collect()
    })
}

/// The cheapest change for which the solver finds a route with this much `work`.
async fn least_with_route(trials: &mut Trials, work: u64) -> Option<(Change, Fit)> {
    let mut best: Option<(Change, Fit)> = None;
    for mut ray in rays() {
        ray.retain(|change| best.as_ref().is_none_or(|best| change.cost() < best.0.cost()));
        // The largest goes first, because if that fails the whole ray is ruled out.
        let (mut open, mut next) = (0..ray.len(), ray.len().saturating_sub(1));
        while !open.is_empty() {
            if let Some(fit) = trials.solve(ray[next], work).await {
                trials.shared.found.set(Some(fit.clone()));
                (best, open.end) = (Some((ray[next], fit)), next);
            } else {
                open.start = next + 1;
            }
            next = open.start.midpoint(open.end);
        }
    }
    // A ray that adds several things at once may have added more of one than is needed.
    let mut best = best?;
    for step in [Change::FASTER, Change::HIGHER] {
        while let Some(less) = best.0.less(step).filter(|&less| less != Change::default())
            && let Some(fit) = trials.solve(less, work).await
        {
            trials.shared.found.set(Some(fit.clone()));
            best = (less, fit);
        }
    }
    Some(best)
}

/// Adds to `least`, whose fit is `best`, until the route is fair. If it never is, as when a saw is
/// what makes the level tight, the widest margin wins, and of equals the least change.
async fn make_fair(trials: &mut Trials, least: Change, mut best: Fit, work: u64) {
    trials.ease(&mut best, FAIR_WORK).await;
    trials.shared.found.set(Some(best.clone()));
    let [higher, faster] = [Change::HIGHER, Change::FASTER];
    let extras: [Change; FAIR_TRIES - 1] =
        [higher, faster, higher + higher + faster, Change::AIR_JUMP];
    for extra in extras {
        if !best.is_fair()
            && let Some(mut fit) = trials.solve(least + extra, work).await
        {
            trials.ease(&mut fit, FAIR_WORK).await;
            if fit.margin > best.margin {
                trials.shared.found.set(Some(fit.clone()));
                best = fit;
            }
        }
    }
}
