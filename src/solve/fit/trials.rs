//! Tries a [`Change`] on the level: runs the solver, or the search for the easiest route, on it
//! for a limited amount of work. The methods are `async` only so that they can pause between slices.

use std::cell::Cell;
use std::rc::Rc;

use super::change::Change;
use super::{FAIR_MARGIN, Fit};
use crate::level::{Level, Tile};
use crate::sim::World;
use crate::solve::{Budget, EasiestRouteSearch, Solver, Target, Verdict};

/// The inner searches always get this much work at a time, so the caller's slices change no result.
const STEP: u32 = 500;

/// What the search shares with its caller.
#[derive(Default)]
pub struct Shared {
    pub budget: Budget,
    /// A better fit than the last, for the caller to take.
    pub found: Cell<Option<Fit>>,
}

pub struct Trials {
    pub shared: Rc<Shared>,
    level: Level,
    target: Target,
    /// It is restarted for each trial, which frees the last one's memory gradually.
    solver: Solver,
    /// The changes that were proved to be too little.
    refuted: Vec<Change>,
    /// The changes for which the work ran out, with that work.
    undecided: Vec<(Change, u64)>,
}

impl Trials {
    pub fn new(shared: Rc<Shared>, level: Level, target: Target) -> Trials {
        let solver = Solver::new(World::new(level.clone())).with_target(target);
        Trials { shared, level, target, solver, refuted: Vec::new(), undecided: Vec::new() }
    }

    pub fn is_refuted(&self, change: Change) -> bool {
        self.refuted.iter().any(|larger| larger.includes(change))
    }

    /// The level with `change` and a route through it, if one is found with this much `work`.
    pub async fn solve(&mut self, change: Change, work: u64) -> Option<Fit> {
        let was_tried = |&(tried, with): &(Change, u64)| tried == change && with >= work;
        if self.is_refuted(change) || self.undecided.iter().any(was_tried) {
            return None;
        }
        let (keys, mut level) = (change.keys(&self.level).ok()?, self.level.clone());
        keys.iter().try_for_each(|(key, value)| level.set(key, value)).ok()?;
        let budget = &self.shared.budget;
        // Setting up a trial is charged as eight copies of the level's grid.
        budget.spend_on_bytes(8 * size_of::<Tile>() * (level.width() * level.height()) as usize);
        self.solver.restart(World::new(level.clone()));
        let deadline = budget.spent() + work;
        while self.solver.verdict().is_none() && budget.spent() < deadline {
            self.pay_for_step().await;
            self.solver.advance(STEP);
        }
        // `give_up` returns the verdict if there already is one.
        match self.solver.give_up() {
            Verdict::Finishable(route) => return Some(Fit { keys, level, route, margin: None }),
            Verdict::Impossible(_) => self.refuted.push(change),
            Verdict::Unknown(_) => self.undecided.push((change, work)),
        }
        None
    }

    /// Gives `fit` the easiest route that is found with this much `work`, stopping at a fair one.
    pub async fn ease(&self, fit: &mut Fit, work: u64) {
        let search = EasiestRouteSearch::new(World::new(fit.level.clone()), fit.route.clone());
        let mut search = search.with_target(self.target).aiming_at(FAIR_MARGIN, work);
        while !search.is_idle() {
            self.pay_for_step().await;
            search.advance(STEP);
        }
        if let Some(timing) = search.best() {
            (fit.route, fit.margin) = (timing.route.clone(), Some(timing.margin()));
        }
    }

    /// Pauses if the slice is used up, and then charges for one `STEP`, which the caller runs.
    async fn pay_for_step(&self) {
        self.shared.budget.yield_if_spent().await;
        self.shared.budget.spend(STEP as usize);
    }
}
