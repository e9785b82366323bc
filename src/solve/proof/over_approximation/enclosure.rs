//! A flood fill of whole cells from the goals. It quickly finds that a goal is boxed in, however
//! large the rest of the level is.

use super::zones::is_passable;
use crate::collide::Cell;
use crate::level::Tile;
use crate::solve::{Budget, CellMap, Problem};

pub struct Enclosure {
    /// The cells that have been filled. All the rows above the level count as one.
    seen: CellMap<bool>,
    /// How many goals have been added to `open`.
    seeded: usize,
    open: Vec<Cell>,
}

impl Enclosure {
    pub fn new(problem: &Problem) -> Enclosure {
        Enclosure { seen: CellMap::new(problem.start.level()), seeded: 0, open: Vec::new() }
    }

    /// Fills more cells. Once it knows, it says whether walls part every goal from the player.
    pub fn advance(&mut self, problem: &Problem, budget: &Budget) -> Option<bool> {
        /// If more cells than this wait in `open`, the flood fill from the player decides instead.
        const MAX_OPEN: usize = 1 << 12;
        let (start, level) = (&problem.start, problem.start.level());
        let has_keys = start.keys() > 0 || !problem.keys.is_empty();
        while budget.has_work_left() {
            budget.spend(1);
            let Some(cell) = self.open.pop() else {
                let Some(&goal) = problem.goals.get(self.seeded) else { return Some(true) };
                self.seeded += 1;
                self.enter(goal);
                continue;
            };
            // A moving solid can shove the player below the level's bottom edge, and they may come
            // up beyond a wall in the same tick. So walls down to that edge prove nothing.
            let is_over_pit = cell.y + 1 == level.height() && problem.has_moving_solids();
            let has_met_player = self.seen[Cell::at(start.player().body.pos)];
            if is_over_pit || has_met_player || self.open.len() > MAX_OPEN {
                return Some(false);
            }
            if let Some(other_end) = level.portal_exit(cell) {
                self.enter(other_end);
            }
            for to in [(-1, 0), (1, 0), (0, -1), (0, 1)].map(|(dx, dy)| cell.offset(dx, dy)) {
                if is_passable(level, to) && (has_keys || start.tile(to) != Tile::Door) {
                    self.enter(to);
                }
            }
        }
        None
    }

    fn enter(&mut self, cell: Cell) {
        if !std::mem::replace(&mut self.seen[cell], true) {
            self.open.push(cell);
        }
    }
}
