//! Checks a route and simplifies it: fewer changes of button, and less wandering.
//!
//! A *run* is a stretch of ticks with the same buttons. The simplifier goes through the runs in
//! order, and tries joining, lengthening and cutting them. An edit is kept only if the whole route,
//! played from the start, still wins. Passes are repeated until one finds nothing.

use glam::IVec2;

use crate::collide::{Sub, TILE};
use crate::sim::{Buttons, Script, World};
use crate::solve::{Outcome, Problem, Stepper};

/// Simplifying gets half as much work as finding the route took, but at least enough to play this
/// many ticks (up to a quarter of [`MAX_WORK`]).
const MIN_TICKS: u64 = 10_000;
/// The most work that simplifying gets. One unit of work is a tick of a world with no entities.
const MAX_WORK: u64 = 400_000;

/// An edit is dropped once it leaves the player this far from where the route had them.
const MAX_DEVIATION: Sub = 4 * TILE;

/// The most runs that are cut out or joined by one edit.
const LONGEST_CUT: usize = 4;

/// The shortest hold that a finger can make, in ticks.
const TAP: usize = 4;

pub struct Simplifier {
    /// The buttons of each tick.
    route: Vec<Buttons>,
    /// Where the player is after each tick.
    positions: Vec<IVec2>,
    /// Whether `route` has been played from the start.
    is_checked: bool,
    /// The world after `settled` ticks of the route, which this pass leaves as they are.
    world: World,
    settled: usize,
    /// The tick at which the next run begins, and so the next edits are tried.
    next_run: usize,
    untried: Vec<Edit>,
    candidate: Option<Candidate>,
    /// Whether this pass has kept an edit.
    has_improved: bool,
    /// The value of `Budget::spent` at which to stop.
    deadline: u64,
}

/// Replaces the next `ticks` ticks with the buttons `with`, or cuts them out if that is `None`.
#[derive(Clone, Copy)]
struct Edit {
    ticks: usize,
    with: Option<Buttons>,
}

/// An edited route that is being played, to see whether it still wins.
struct Candidate {
    route: Vec<Buttons>,
    world: World,
    /// Where the player is after each tick that has been played.
    positions: Vec<IVec2>,
    /// The first tick after the edit, and how many ticks the edit has cut out.
    resumes: usize,
    cut: usize,
}

impl Simplifier {
    pub fn new(route: &Script, problem: &Problem, stepper: &Stepper) -> Simplifier {
        let route: Vec<Buttons> = route.buttons().collect();
        let (world, spent) = (problem.start.clone(), stepper.budget.spent());
        let least = (MIN_TICKS * Stepper::work_of(&world) as u64).min(MAX_WORK / 4);
        Simplifier {
            candidate: Some(Candidate {
                route: route.clone(),
                world,
                positions: vec![],
                resumes: 0,
                cut: 0,
            }),
            route,
            positions: Vec::new(),
            is_checked: false,
            world: problem.start.clone(),
            settled: 0,
            next_run: 0,
            untried: Vec::new(),
            has_improved: false,
            deadline: spent + (spent / 2).clamp(least, MAX_WORK),
        }
    }

    /// The best route so far, once there is one that has been played and has finished.
    pub fn route(&self) -> Option<Script> {
        self.is_checked.then(|| self.route.iter().copied().collect())
    }

    /// Says whether it is done.
    pub fn advance(&mut self, problem: &Problem, stepper: &mut Stepper) -> bool {
        while stepper.budget.has_work_left() {
            if let Some(candidate) = self.candidate.take() {
                self.play(candidate, problem, stepper);
            } else if !self.is_checked || stepper.budget.spent() > self.deadline {
                return true;
            } else if let Some(edit) = self.untried.pop() {
                self.begin(edit, stepper);
            } else if self.settled < self.next_run {
                stepper.step(&mut self.world, self.route[self.settled]);
                self.settled += 1;
                if self.settled == self.next_run {
                    self.list_edits();
                }
            } else if std::mem::take(&mut self.has_improved) {
                (self.world, self.settled) = (problem.start.clone(), 0);
                self.list_edits();
            } else {
                return true;
            }
        }
        false
    }

    fn play(&mut self, mut candidate: Candidate, problem: &Problem, stepper: &mut Stepper) {
        while let (Outcome::Open, Some(&buttons)) =
            (problem.outcome(&candidate.world), candidate.route.get(candidate.positions.len()))
        {
            if !stepper.budget.has_work_left() {
                self.candidate = Some(candidate);
                return;
            }
            stepper.step(&mut candidate.world, buttons);
            let (tick, position) = (candidate.positions.len(), candidate.world.player().body.pos);
            let expected =
                self.positions.get(tick + candidate.cut).filter(|_| tick >= candidate.resumes);
            if expected.is_some_and(|&old| (position - old).abs().max_element() > MAX_DEVIATION) {
                return;
            }
            candidate.positions.push(position);
        }
        candidate.route.truncate(candidate.positions.len());
        let is_better = !self.is_checked || cost(&candidate.route) < cost(&self.route);
        if problem.outcome(&candidate.world) == Outcome::Finished && is_better {
            self.has_improved = self.is_checked;
            (self.route, self.positions, self.is_checked) =
                (candidate.route, candidate.positions, true);
            self.list_edits();
        }
    }

    fn begin(&mut self, Edit { ticks, with }: Edit, stepper: &mut Stepper) {
        /// An edited route may hold its last buttons for this many more ticks.
        const EXTRA_TICKS: usize = 8;
        let mut route = self.route.clone();
        let replacement = with.into_iter().flat_map(|buttons| std::iter::repeat_n(buttons, ticks));
        route.splice(self.settled..self.settled + ticks, replacement);
        route.extend([route.last().copied().unwrap_or_default(); EXTRA_TICKS]);
        stepper.budget.spend(1 + route.len() / 256);
        let cut = if with.is_none() { ticks } else { 0 };
        let (world, positions) = (self.world.clone(), self.positions[..self.settled].to_vec());
        self.candidate =
            Some(Candidate { route, world, positions, resumes: self.settled + ticks - cut, cut });
    }

    /// Lists the edits to try where the settled part ends. The largest is last, and so is tried
    /// first.
    fn list_edits(&mut self) {
        self.untried.clear();
        let before = self.settled.checked_sub(1).map(|tick| self.route[tick]);
        let mut runs = self.route[self.settled..].chunk_by(PartialEq::eq).peekable();
        self.next_run = self.settled + runs.peek().map_or(0, |run| run.len());
        let mut ticks = 0;
        for _ in 0..LONGEST_CUT {
            let Some(run) = runs.next() else { break };
            if ticks == 0 {
                let [no_jump, no_down] = [Buttons::JUMP, Buttons::DOWN].map(|b| run[0].without(b));
                let simpler = [no_jump, no_down].into_iter().filter(|&buttons| buttons != run[0]);
                self.untried.extend(simpler.map(|b| Edit { ticks: run.len(), with: Some(b) }));
                if run.len() < TAP && self.settled + TAP <= self.route.len() {
                    self.untried.push(Edit { ticks: TAP, with: Some(run[0]) });
                }
            }
            ticks += run.len();
            let after = runs.peek().map(|run| run[0]).filter(|&after| Some(after) != before);
            let held = [before, after].into_iter().flatten().map(Some);
            self.untried.extend(held.chain([None]).map(|with| Edit { ticks, with }));
        }
    }
}

/// The length in ticks, plus a penalty for each run, each jump and each run shorter than a tap.
fn cost(route: &[Buttons]) -> usize {
    let cost = |run: &[Buttons]| {
        let jump = if run[0].has(Buttons::JUMP) { TAP } else { 0 };
        run.len() + TAP + jump + 2 * TAP.saturating_sub(run.len())
    };
    route.chunk_by(PartialEq::eq).map(cost).sum()
}
