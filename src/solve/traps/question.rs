//! What the search for traps asks the solver, in which order, and what it makes of the answers.

use super::map::{Map, StopId};
use super::place::{Cause, come_to_rest};
use super::survival::{SURVIVAL_TICKS, Survival};
use super::tour::Tour;
use super::{MOST_WORK, Task, Trap, TrapFinder, Warning};
use crate::collide::Cell;
use crate::sim::{Buttons, Status, World};
use crate::solve::{Problem, Stepper, Target, Verdict};

/// The most work for a later question, besides three times what the first route took.
const QUESTION_WORK: u64 = 1_000_000;
/// Coins and checkpoints are asked about when the surveys end, or have had this much work.
const PATIENCE: u64 = 6_000_000;

/// Whether the goal can be reached...
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Question {
    /// ...from this stop.
    Stop(StopId),
    /// ...after coming back at this checkpoint.
    Checkpoint(Cell),
    /// ...with this coin.
    Coin(Cell),
}

impl TrapFinder {
    /// A stop that leads to more to survey may yet prove safe, so it is asked about last.
    pub(super) fn next_question(&self, is_open: &[bool]) -> Option<Question> {
        let map = &self.map;
        let stops = |open: bool| {
            let is_listed = |id: StopId, cause| {
                self.traps.iter().any(|trap| trap.is_same_as(cause, &map.stops[id].cells))
            };
            let is_new = move |&id: &StopId| {
                is_open[id] == open && map.cause(id).is_some_and(|cause| !is_listed(id, cause))
            };
            (0..map.stops.len()).filter(is_new).map(Question::Stop)
        };
        let checkpoints = map.checkpoints.keys().map(|&cell| Question::Checkpoint(cell));
        let coins = self.problem.coins.iter().filter(|coin| !map.safe_coins.contains(coin));
        let is_ripe = map.is_surveyed() || self.surveyed.0 > PATIENCE;
        let pickups = checkpoints.chain(coins.map(|&cell| Question::Coin(cell)));
        let asking = self.stepper.fuel.burnt - self.route_work - self.surveyed.0;
        let has_time = 2 * asking + 2 * QUESTION_WORK < self.surveyed.0;
        (stops(false).chain(pickups.take_while(|_| is_ripe)))
            .chain(stops(true).take_while(|_| has_time))
            .find(|question| !self.asked.contains(question))
    }

    pub(super) fn ask(&mut self, question: Question) -> Task {
        self.asked.insert(question);
        let (world, target) = match question {
            Question::Stop(stop) => (self.map.stops[stop].world.clone(), Target::Goal),
            Question::Checkpoint(cell) => {
                let world = respawned(&self.map.checkpoints[&cell], cell);
                let rest = come_to_rest(&world, &mut self.stepper);
                let stop = rest.and_then(|(_, place, _)| self.map.find(place));
                if stop.is_some_and(|stop| self.map.stops[stop].is_safe) {
                    return Task::Choosing;
                }
                (world, Target::Goal)
            }
            Question::Coin(cell) => {
                let mut world = self.problem.start.clone();
                let mut others = self.problem.coins.clone();
                others.retain(|&coin| coin != cell);
                others.sort_unstable();
                self.stepper.fuel.burn(others.len());
                others.into_iter().for_each(|coin| _ = world.coins.insert(coin));
                (world, Target::AllCoins)
            }
        };
        self.solver.target = target;
        self.solver.restart(world);
        let is_first = question == Question::Stop(0);
        let work = if is_first { MOST_WORK } else { QUESTION_WORK + 3 * self.route_work };
        Task::Asking(question, self.stepper.fuel.burnt + work)
    }

    /// Gives the solver a turn, and acts on its answer if it has one.
    pub(super) fn listen(&mut self, question: Question, deadline: u64, work: u64) {
        let work = work.min(2000);
        self.solver.advance(work as u32);
        self.stepper.fuel.burn(work as usize);
        // Any route will do, so there is no need to wait for a simple one.
        let verdict = self.solver.verdict().cloned();
        let (is_settled, verdict) =
            (verdict.is_some(), verdict.unwrap_or_else(|| self.solver.best_guess(false)));
        if question == Question::Stop(0) {
            self.route_work = self.stepper.fuel.burnt;
        }
        let is_proved = matches!(verdict, Verdict::Impossible(_));
        let tour = |stop, route| Task::Touring(Box::new(Tour::new(stop, route, &self.map)));
        self.task = match (question, &verdict) {
            (_, Verdict::Unknown(_)) if !is_settled && self.stepper.fuel.burnt < deadline => return,
            (Question::Stop(stop), Verdict::Finishable(route)) => tour(stop, route),
            (Question::Coin(_), Verdict::Finishable(route)) => tour(0, route),
            (Question::Checkpoint(_), Verdict::Finishable(_)) => Task::Choosing,
            (Question::Stop(0), _) => Task::Idle,
            (Question::Stop(stop), _) => self.replay(stop, is_proved),
            (Question::Coin(cell), _) => {
                self.lost_coins.push(Warning { cell, is_proved });
                Task::Choosing
            }
            (Question::Checkpoint(cell), _) => {
                self.bad_checkpoints.push(Warning { cell, is_proved });
                Task::Choosing
            }
        };
    }

    fn replay(&mut self, stop: StopId, is_proved: bool) -> Task {
        if is_proved {
            self.map.lose(stop);
        }
        let buttons = self.map.way_to(stop).buttons().collect::<Vec<_>>().into_iter();
        let world = self.problem.start.clone();
        Task::Replaying(Box::new(Replay { stop, is_proved, world, buttons, survival: None }))
    }
}

/// The way into a trap being played from the start, and then a search for a way to live on there.
pub struct Replay {
    pub stop: StopId,
    is_proved: bool,
    world: World,
    buttons: std::vec::IntoIter<Buttons>,
    survival: Option<Survival>,
}

impl Replay {
    /// Once it has ended, the trap, unless the player turns out to die or win.
    pub fn advance(
        &mut self,
        map: &Map,
        problem: &Problem,
        stepper: &mut Stepper,
    ) -> Option<Option<Trap>> {
        for buttons in &mut self.buttons {
            stepper.step(&mut self.world, buttons);
            if self.world.status() != Status::Playing {
                return Some(None);
            }
            if !stepper.fuel.is_left() {
                return None;
            }
        }
        // A loop has been lived through already.
        let is_loop = map.stops[self.stop].place.floor.is_loop();
        if !is_loop {
            let survival = self.survival.get_or_insert_with(|| {
                let mut survival = Survival::new(stepper);
                survival.begin(self.world.clone(), SURVIVAL_TICKS);
                survival
            });
            if survival.advance(problem, stepper)?.is_none() {
                return Some(None);
            }
        }
        let cell = Cell::at(map.stops[self.stop].world.player().body.centre());
        let (input, cause) = (map.way_to(self.stop), map.cause(self.stop).unwrap_or(Cause::Ground));
        Some(Some(Trap { cell, input, is_proved: self.is_proved, ground: vec![], cause, is_loop }))
    }
}

/// The world after a death, or with the player at `checkpoint` if the game would not put them there.
fn respawned(reached: &World, checkpoint: Cell) -> World {
    let mut world = reached.clone();
    world.step(Buttons::GIVE_UP);
    while world.status() == Status::Dead {
        world.step(Buttons::NONE);
    }
    if world.checkpoint().is_some() {
        return world;
    }
    world.restarted_at(world.level().hitbox_at(checkpoint).pos).unwrap_or(world)
}
