//! The cells that a platform, lift, crate or walker could ever be in.

use crate::collide::{Block, Cell, Grid};
use crate::level::{Level, Tile};
use crate::solve::{CellMap, Fuel, Problem};

/// How an entity moves. Each has a bit in a cell's mark.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Motion {
    /// A platform: along its row.
    Across = 1,
    /// A lift: along its column.
    UpAndDown = 2,
    /// A walker that nothing can shove or lift: along its ledge, and down if that goes.
    Pacing = 4,
    /// A crate, or any other walker: sideways and down, and up on a lift or a ramp.
    Loose = 8,
}

/// A flood from where each thing starts. One row stands for the whole sky, and the last row for
/// the pit.
pub struct Zones {
    marks: CellMap<u8>,
    seeded: usize,
    open: Vec<(Cell, Motion)>,
}

impl Zones {
    pub fn new(level: &Level) -> Zones {
        Zones { marks: CellMap::new(level), seeded: 0, open: Vec::new() }
    }

    pub fn contains(&self, cell: Cell) -> bool {
        self.marks[cell] != 0
    }

    /// Floods on, and says whether it is complete.
    pub fn advance(&mut self, problem: &Problem, fuel: &mut Fuel) -> bool {
        let level = problem.start.level();
        while fuel.is_left() {
            fuel.burn(1);
            if let Some((cell, motion)) = self.open.pop() {
                for (dx, dy) in [(-1, 0), (1, 0), (0, -1), (0, 1)] {
                    if can_move(motion, (dx, dy), cell.offset(dx, dy), level, problem) {
                        self.enter(cell.offset(dx, dy), motion);
                    }
                }
            } else if let Some(&cell) = problem.footholds.get(self.seeded) {
                self.seeded += 1;
                let walkers_stray =
                    problem.has_moving_solids() || problem.has_conveyors() || problem.has_ramps();
                let motion = match level.tile(cell) {
                    Tile::Platform => Motion::Across,
                    Tile::Lift => Motion::UpAndDown,
                    Tile::Walker if !walkers_stray => Motion::Pacing,
                    _ => Motion::Loose,
                };
                self.enter(cell, motion);
            } else {
                return true;
            }
        }
        false
    }

    fn enter(&mut self, cell: Cell, motion: Motion) {
        if self.marks[cell] & motion as u8 == 0 {
            self.marks[cell] |= motion as u8;
            self.open.push((cell, motion));
        }
    }
}

fn can_move(
    motion: Motion,
    (dx, dy): (i32, i32),
    to: Cell,
    level: &Level,
    problem: &Problem,
) -> bool {
    let tile = level.tile(to);
    let is_passable = matches!(tile, Tile::Door | Tile::Crumble) || tile.block() != Block::Solid;
    let is_on_rails = tile != Tile::Turn && to.y >= 0;
    is_passable
        && match motion {
            Motion::Across => dx != 0 && is_on_rails,
            Motion::UpAndDown => dy != 0 && is_on_rails,
            Motion::Pacing if dx != 0 => level.block(to.offset(0, 1)) != Block::Air,
            Motion::Pacing => dy > 0 && tile != Tile::OneWay,
            Motion::Loose => dy >= 0 || can_rise(to.offset(0, 1), problem),
        }
}

/// Whether a loose thing in `cell` can be lifted out of it.
fn can_rise(cell: Cell, problem: &Problem) -> bool {
    // A crate on its way up a ramp takes along whatever is heaped on it.
    let may_be_heaped = problem.has(Tile::Crate) && problem.footholds.len() > 1;
    problem.has(Tile::Lift)
        || (may_be_heaped && problem.has_ramps())
        || problem.start.level().block(cell).uphill().is_some()
}
