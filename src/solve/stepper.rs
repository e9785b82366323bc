//! Steps worlds for the solver and the trap finder. Each step is charged to the work budget, and
//! marks the cells that the player passed through.

use glam::IVec2;

use super::{Budget, CellMap};
use crate::collide::{Aabb, Cell, Watch};
use crate::sim::{Buttons, EventKind, Status, World};

pub struct Stepper {
    pub budget: Budget,
    pub reached: ReachedCells,
    /// How many ticks have been simulated.
    pub ticks: u64,
    segments: Segments,
}

/// The straight segments of the player's path in one tick: where the hitbox began, and its motion.
struct Segments(Vec<(Aabb, IVec2)>);

impl Watch for Segments {
    fn step(&mut self, from: Aabb, motion: IVec2) {
        self.0.push((from, motion));
    }
}

impl Stepper {
    pub fn new(start: &World) -> Stepper {
        let mut reached =
            ReachedCells { marks: CellMap::new(start.level()), cells: 0, has_grown: false };
        reached.mark_segment(start.player().body, IVec2::ZERO);
        Stepper { budget: Budget::default(), reached, ticks: 0, segments: Segments(Vec::new()) }
    }

    /// The work that one tick of `world` is charged. Entities and long lists make a tick slower.
    pub fn work_of(world: &World) -> usize {
        let lists = world.state.memory.timers.len() + world.coins.len();
        1 + world.entities().len() / 2 + lists / 32
    }

    pub fn step(&mut self, world: &mut World, buttons: Buttons) {
        self.ticks += 1;
        self.budget.spend(Stepper::work_of(world));
        self.segments.0.clear();
        for event in world.step_watched(buttons, &mut self.segments) {
            if event.kind == EventKind::TookCoin {
                self.reached.mark(Cell::at(event.at), ReachedCells::TAKEN);
            }
        }
        if world.status() == Status::Dead {
            return;
        }
        for &(from, motion) in &self.segments.0 {
            self.reached.mark_segment(from, motion);
            // A win leaves the player at the end of the segment that touched the goal.
            if world.status() == Status::Won && from.moved(motion) == world.player().body {
                break;
            }
        }
    }
}

/// The cells that any search has seen the player enter alive, and the coins that they took.
pub struct ReachedCells {
    /// The bits `ENTERED` and `TAKEN`.
    marks: CellMap<u8>,
    /// How many cells have been entered.
    pub cells: u32,
    /// Set by each new mark, and cleared by the solver to see whether exploring has stalled.
    pub has_grown: bool,
}

impl ReachedCells {
    pub const ENTERED: u8 = 1;
    pub const TAKEN: u8 = 2;

    pub fn lacks(&self, cell: Cell, mark: u8) -> bool {
        self.marks.is_inside(cell) && self.marks[cell] & mark == 0
    }

    fn mark(&mut self, cell: Cell, mark: u8) {
        if self.lacks(cell, mark) {
            self.marks[cell] |= mark;
            self.cells += u32::from(mark == ReachedCells::ENTERED);
            self.has_grown = true;
        }
    }

    fn mark_segment(&mut self, from: Aabb, motion: IVec2) {
        Cell::under(from.stretched(motion)).for_each(|cell| {
            if self.lacks(cell, Self::ENTERED) && from.overlaps_along(motion, cell.bounds().into())
            {
                self.mark(cell, Self::ENTERED);
            }
        });
    }

    pub fn has_entered(&self, cell: Cell) -> bool {
        self.marks.is_inside(cell) && !self.lacks(cell, ReachedCells::ENTERED)
    }
}

/// Every combination of buttons, except those with both Left and Right.
pub fn all_button_sets() -> Vec<Buttons> {
    let mut all = vec![Buttons::NONE];
    for (_, button) in Buttons::LETTERS {
        all.extend(all.clone().into_iter().map(|others| others | button));
    }
    all.retain(|set| !set.has(Buttons::LEFT | Buttons::RIGHT));
    all
}
