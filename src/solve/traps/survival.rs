//! Searches for a way to stay alive, by any means: standing, bouncing, swimming or dodging. A state
//! with none is a death, and not a trap.

use std::collections::BTreeSet;

use crate::level::Ticks;
use crate::sim::{Buttons, Script, Status, TICK_RATE, World};
use crate::solve::route::RESOLUTIONS;
use crate::solve::{Problem, Stepper};

/// A player who can stay alive for this long is taken to live on.
pub const SURVIVAL_TICKS: Ticks = 10 * TICK_RATE;
/// The most work for all the tries of one search.
const WORK_LIMIT: u64 = 60_000;
/// Given in place of a hash of the keys, doors and coins, so that states which differ only in those
/// are merged.
const ANY_SITUATION: u64 = 0;

/// A depth-first search for buttons that neither kill nor win. It tries doing nothing first.
pub struct SurvivalSearch {
    path: Vec<Step>,
    /// The tick to live until.
    until: Ticks,
    /// The closed set: the keys of the states from which nothing was found.
    dead_ends: BTreeSet<u64>,
    /// The value of `Budget::spent` at which to give up.
    deadline: u64,
}

struct Step {
    world: World,
    /// The buttons that led here.
    buttons: Buttons,
    /// How many choices have been tried from here.
    tried: usize,
}

impl SurvivalSearch {
    pub fn new(stepper: &Stepper) -> SurvivalSearch {
        let deadline = stepper.budget.spent() + WORK_LIMIT;
        SurvivalSearch { path: Vec::new(), until: 0, dead_ends: BTreeSet::new(), deadline }
    }

    /// Begins a try at living for `ticks` from `world`. Earlier tries' dead ends are remembered.
    pub fn begin(&mut self, world: World, ticks: Ticks) {
        self.until = world.tick().saturating_add(ticks);
        self.path = vec![Step { world, buttons: Buttons::NONE, tried: 0 }];
    }

    /// `None` until the try has ended. Then it holds the buttons that survive, if any.
    pub fn advance(&mut self, problem: &Problem, stepper: &mut Stepper) -> Option<Option<Script>> {
        // The coarsest rounding of states that still tells where moving hazards are.
        let resolution = &RESOLUTIONS[1];
        while stepper.budget.has_work_left() {
            let Some(last) =
                self.path.last_mut().filter(|_| stepper.budget.spent() < self.deadline)
            else {
                return Some(None);
            };
            if last.world.tick() >= self.until {
                let mut script = Script::default();
                self.path[1..]
                    .iter()
                    .for_each(|step| script.push(resolution.hold_ticks, step.buttons));
                return Some(Some(script));
            }
            // For copying the world and hashing it.
            stepper.budget.spend(2 + last.world.entities().len() / 4);
            let choices = resolution.choices(&last.world, Buttons::NONE, problem);
            let Some(&buttons) = choices.get(last.tried) else {
                self.dead_ends.insert(resolution.key(&last.world, ANY_SITUATION));
                self.path.pop();
                continue;
            };
            last.tried += 1;
            let mut world = last.world.clone();
            let lives = (0..resolution.hold_ticks).all(|_| {
                stepper.step(&mut world, buttons);
                world.status() == Status::Playing
            });
            if lives && !self.dead_ends.contains(&resolution.key(&world, ANY_SITUATION)) {
                self.path.push(Step { world, buttons, tried: 0 });
            }
        }
        None
    }
}
