//! Checks a route and simplifies it: fewer changes of button, and less wandering.
//!
//! It goes through the runs of held buttons in order, and tries simpler ones in their place. A
//! change is kept only if the whole route, played from the start, still finishes.

use glam::IVec2;

use crate::collide::{Sub, TILE};
use crate::sim::{Buttons, Script, World};
use crate::solve::{Outcome, Problem, Stepper};

/// It takes half as much work as finding the route did, but within these limits.
const LEAST_TICKS: u64 = 10_000;
const MOST_WORK: u64 = 400_000;

/// A change is dropped once it leaves the player this far from where the route had them.
const ASTRAY: Sub = 4 * TILE;

/// The longest stretch of runs that is cut out or joined in one go.
const LONGEST_CUT: usize = 4;

/// The shortest hold that a finger can make, in ticks.
const TAP: usize = 4;

pub struct Simplifier {
    /// The buttons of each tick.
    route: Vec<Buttons>,
    /// Where the player is after each of them.
    trail: Vec<IVec2>,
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
    /// Where the player is after each tick that has been played.
    trail: Vec<IVec2>,
    /// The first tick after the change, and the ticks that it has cut out.
    resumes: usize,
    cut: usize,
}

impl Simplifier {
    pub fn new(route: &Script, problem: &Problem, stepper: &Stepper) -> Simplifier {
        let route: Vec<Buttons> = route.buttons().collect();
        let (world, burnt) = (problem.start.clone(), stepper.fuel.burnt);
        let least = (LEAST_TICKS * Stepper::work_of(&world) as u64).min(MOST_WORK / 4);
        Simplifier {
            trial: Some(Trial { route: route.clone(), world, trail: vec![], resumes: 0, cut: 0 }),
            route,
            trail: Vec::new(),
            is_checked: false,
            world: problem.start.clone(),
            settled: 0,
            next_run: 0,
            untried: Vec::new(),
            has_improved: false,
            deadline: burnt + (burnt / 2).clamp(least, MOST_WORK),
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
            (problem.judge(&trial.world), trial.route.get(trial.trail.len()))
        {
            if !stepper.fuel.is_left() {
                self.trial = Some(trial);
                return;
            }
            stepper.step(&mut trial.world, buttons);
            let (tick, place) = (trial.trail.len(), trial.world.player().body.pos);
            let expected = self.trail.get(tick + trial.cut).filter(|_| tick >= trial.resumes);
            if expected.is_some_and(|&old| (place - old).abs().max_element() > ASTRAY) {
                return;
            }
            trial.trail.push(place);
        }
        trial.route.truncate(trial.trail.len());
        let is_better = !self.is_checked || cost(&trial.route) < cost(&self.route);
        if problem.judge(&trial.world) == Outcome::Finished && is_better {
            self.has_improved = self.is_checked;
            (self.route, self.trail, self.is_checked) = (trial.route, trial.trail, true);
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
        let cut = if with.is_none() { ticks } else { 0 };
        let (world, trail) = (self.world.clone(), self.trail[..self.settled].to_vec());
        self.trial = Some(Trial { route, world, trail, resumes: self.settled + ticks - cut, cut });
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
