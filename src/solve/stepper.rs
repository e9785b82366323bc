//! Every search steps its worlds here, which burns fuel and marks where the player went.

use glam::IVec2;

use super::{CellMap, Fuel};
use crate::collide::{Aabb, Cell, Watch};
use crate::sim::{Buttons, EventKind, Status, World};

pub struct Stepper {
    pub fuel: Fuel,
    pub reach: Reach,
    pub ticks: u64,
    legs: Legs,
}

/// The straight legs of the player's path in one tick.
struct Legs(Vec<(Aabb, IVec2)>);

impl Watch for Legs {
    fn step(&mut self, from: Aabb, motion: IVec2) {
        self.0.push((from, motion));
    }
}

impl Stepper {
    pub fn new(start: &World) -> Stepper {
        let mut reach = Reach { marks: CellMap::new(start.level()), cells: 0, has_grown: false };
        reach.mark_leg(start.player().body, IVec2::ZERO);
        Stepper { fuel: Fuel::default(), reach, ticks: 0, legs: Legs(Vec::new()) }
    }

    /// The work of one tick of `world`.
    pub fn work_of(world: &World) -> usize {
        let lists = world.state.changes.cracked.len() + world.coins.len();
        1 + world.entities().len() / 2 + lists / 32
    }

    pub fn step(&mut self, world: &mut World, buttons: Buttons) {
        self.ticks += 1;
        self.fuel.burn(Stepper::work_of(world));
        self.legs.0.clear();
        for event in world.step_watched(buttons, &mut self.legs) {
            if event.kind == EventKind::TookCoin {
                self.reach.mark(Cell::at(event.at), Reach::TAKEN);
            }
        }
        if world.status() == Status::Dead {
            return;
        }
        for &(from, motion) in &self.legs.0 {
            self.reach.mark_leg(from, motion);
            // A win leaves the player at the end of the leg that touched the goal.
            if world.status() == Status::Won && from.moved(motion) == world.player().body {
                break;
            }
        }
    }
}

/// Where the player has been found to get, alive.
pub struct Reach {
    marks: CellMap<u8>,
    pub cells: u32,
    /// Set by each new mark.
    pub has_grown: bool,
}

impl Reach {
    pub const ENTERED: u8 = 1;
    pub const TAKEN: u8 = 2;

    pub fn lacks(&self, cell: Cell, mark: u8) -> bool {
        self.marks.is_inside(cell) && self.marks[cell] & mark == 0
    }

    fn mark(&mut self, cell: Cell, mark: u8) {
        if self.lacks(cell, mark) {
            self.marks[cell] |= mark;
            self.cells += u32::from(mark == Reach::ENTERED);
            self.has_grown = true;
        }
    }

    fn mark_leg(&mut self, from: Aabb, motion: IVec2) {
        Cell::under(from.stretched(motion)).for_each(|cell| {
            if self.lacks(cell, Self::ENTERED) && from.overlaps_along(motion, cell.bounds().into())
            {
                self.mark(cell, Self::ENTERED);
            }
        });
    }

    pub fn has_entered(&self, cell: Cell) -> bool {
        self.marks.is_inside(cell) && !self.lacks(cell, Reach::ENTERED)
    }
}

/// Every combination of buttons, but for left with right.
pub fn button_sets() -> Vec<Buttons> {
    let mut all = vec![Buttons::NONE];
    for (_, button) in Buttons::LETTERS {
        all.extend(all.clone().into_iter().map(|others| others | button));
    }
    all.retain(|set| !set.has(Buttons::LEFT | Buttons::RIGHT));
    all
}
