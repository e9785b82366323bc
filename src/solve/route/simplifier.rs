//! Checks a route and simplifies it: fewer changes of button, and less wandering.
//!
//! It goes through the runs of held buttons in order, and tries simpler ones in their place. A
//! change is kept only if the whole route, played from the start, still finishes.

use crate::sim::{Buttons, Script, World};
use crate::solve::{Outcome, Problem, Stepper};

/// The most work that is spent on it, besides one playing of the route.
const ALLOWANCE: u64 = 400_000;

/// The longest stretch of runs that is cut out or joined in one go.
const LONGEST_CUT: usize = 4;

/// The shortest hold that a finger can make, in ticks.
const TAP: usize = 4;

pub struct Simplifier {
    /// The buttons of each tick.
    route: Vec<Buttons>,
    /// Whether `route` has been played from the start.
    is_checked: bool,
    /// The world after `settled` ticks of the route, which this pass leaves as they are.
    world: World,
    settled: usize,
    /// Where the changes in `untried` begin.
    next_run: usize,
    untried: Vec<Change>,
    trial: Option<Trial>,
    has_improved: bool,
    deadline: u64,
}

/// Replaces the next `ticks` ticks with those buttons held, or with nothing.
#[derive(Clone, Copy)]
struct Change {
    ticks: usize,
    with: Option<Buttons>,
}

struct Trial {
    route: Vec<Buttons>,
    world: World,
    played: usize,
}

impl Simplifier {
    pub fn new(route: &Script, problem: &Problem, stepper: &Stepper) -> Simplifier {
        let route: Vec<Buttons> = route.buttons().collect();
        Simplifier {
            trial: Some(Trial { route: route.clone(), world: problem.start.clone(), played: 0 }),
            route,
            is_checked: false,
            world: problem.start.clone(),
            settled: 0,
            next_run: 0,
            untried: Vec::new(),
            has_improved: false,
            deadline: stepper.fuel.burnt + ALLOWANCE,
        }
    }

    /// The best route so far, once there is one that has been played and has finished.
    pub fn route(&self) -> Option<Script> {
        self.is_checked.then(|| self.route.iter().copied().collect())
    }

    /// Says whether it is done.
    pub fn advance(&mut self, problem: &Problem, stepper: &mut Stepper) -> bool {
        while stepper.fuel.is_left() {
            if let Some(trial) = self.trial.take() {
                self.play(trial, problem, stepper);
            } else if !self.is_checked || stepper.fuel.burnt > self.deadline {
                return true;
            } else if let Some(change) = self.untried.pop() {
                self.begin(change, stepper);
            } else if self.settled < self.next_run {
                stepper.step(&mut self.world, self.route[self.settled]);
                self.settled += 1;
                if self.settled == self.next_run {
                    self.list_changes();
                }
            } else if std::mem::take(&mut self.has_improved) {
                (self.world, self.settled) = (problem.start.clone(), 0);
                self.list_changes();
            } else {
                return true;
            }
        }
        false
    }

    fn play(&mut self, mut trial: Trial, problem: &Problem, stepper: &mut Stepper) {
        while let (Outcome::Open, Some(&buttons)) =
            (problem.judge(&trial.world), trial.route.get(trial.played))
        {
            if !stepper.fuel.is_left() {
                self.trial = Some(trial);
                return;
            }
            stepper.step(&mut trial.world, buttons);
            trial.played += 1;
        }
        trial.route.truncate(trial.played);
        let is_better = !self.is_checked || cost(&trial.route) < cost(&self.route);
        if problem.judge(&trial.world) == Outcome::Finished && is_better {
            self.has_improved = self.is_checked;
            (self.route, self.is_checked) = (trial.route, true);
            self.list_changes();
        }
    }

    fn begin(&mut self, Change { ticks, with }: Change, stepper: &mut Stepper) {
        /// A changed route may hold its last buttons this much longer.
        const GRACE: usize = 8;
        let mut route = self.route.clone();
        let replacement = with.into_iter().flat_map(|buttons| std::iter::repeat_n(buttons, ticks));
        route.splice(self.settled..self.settled + ticks, replacement);
        route.extend([route.last().copied().unwrap_or_default(); GRACE]);
        stepper.fuel.burn(1 + route.len() / 256);
        self.trial = Some(Trial { route, world: self.world.clone(), played: self.settled });
    }

    /// Lists the changes to try where the settled part ends, the largest last.
    fn list_changes(&mut self) {
        self.untried.clear();
        let before = self.settled.checked_sub(1).map(|tick| self.route[tick]);
        let mut runs = self.route[self.settled..].chunk_by(PartialEq::eq).peekable();
        self.next_run = self.settled + runs.peek().map_or(0, |run| run.len());
        let mut ticks = 0;
        for _ in 0..LONGEST_CUT {
            let Some(run) = runs.next() else { break };
            if ticks == 0 {
                let [fewer, plain] = [Buttons::JUMP, Buttons::DOWN].map(|b| run[0].without(b));
                let simpler = [fewer, plain].into_iter().filter(|&buttons| buttons != run[0]);
                self.untried.extend(simpler.map(|b| Change { ticks: run.len(), with: Some(b) }));
                if run.len() < TAP && self.settled + TAP <= self.route.len() {
                    self.untried.push(Change { ticks: TAP, with: Some(run[0]) });
                }
            }
            ticks += run.len();
            let after = runs.peek().map(|run| run[0]).filter(|&after| Some(after) != before);
            let held = [before, after].into_iter().flatten().map(Some);
            self.untried.extend(held.chain([None]).map(|with| Change { ticks, with }));
        }
    }
}

/// The length in ticks, plus a penalty for each run, each jump and each hold under a tap.
fn cost(route: &[Buttons]) -> usize {
    let cost = |run: &[Buttons]| {
        let jump = if run[0].has(Buttons::JUMP) { TAP } else { 0 };
        run.len() + TAP + jump + 2 * TAP.saturating_sub(run.len())
    };
    route.chunk_by(PartialEq::eq).map(cost).sum()
}
