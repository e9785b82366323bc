//! The cells that a platform, lift, crate or walker could ever be in.

use crate::collide::{Block, Cell};
use crate::level::{Level, Tile};
use crate::solve::{budget::Fuel, cell_map::CellMap, contents::Contents};

/// How a thing gets about. Each has a bit in a cell's mark.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Way {
    /// A platform: along its row.
    Across = 1,
    /// A lift: along its column.
    UpAndDown = 2,
    /// A walker that nothing can shove: along its ledge, and down if that goes.
    Pacing = 4,
    /// A crate, or a walker that can be shoved: sideways and down, and up if there is a lift.
    Loose = 8,
}

/// A flood from where each thing starts. One row stands for the whole sky, and the last row for
/// the pit.
pub struct Zones {
    marks: CellMap<u8>,
    seeded: usize,
    open: Vec<(Cell, Way)>,
}

impl Zones {
    pub fn new(level: &Level) -> Zones {
        Zones { marks: CellMap::new(level), seeded: 0, open: Vec::new() }
    }

    pub fn contains(&self, cell: Cell) -> bool {
        self.marks[cell] != 0
    }

    /// Floods on, and says whether it is complete.
    pub fn advance(&mut self, level: &Level, contents: &Contents, fuel: &mut Fuel) -> bool {
        while fuel.is_left() {
            fuel.burn(1);
            if let Some((cell, way)) = self.open.pop() {
                for (dx, dy) in [(-1, 0), (1, 0), (0, -1), (0, 1)] {
                    if can_move(way, (dx, dy), cell.offset(dx, dy), level, contents) {
                        self.enter(cell.offset(dx, dy), way);
                    }
                }
            } else if let Some(&cell) = contents.movers.get(self.seeded) {
                self.seeded += 1;
                let way = match level.tile(cell) {
                    Tile::Platform => Way::Across,
                    Tile::Lift => Way::UpAndDown,
                    Tile::Walker if !contents.has_moving_solids() => Way::Pacing,
                    _ => Way::Loose,
                };
                self.enter(cell, way);
            } else {
                return true;
            }
        }
        false
    }

    fn enter(&mut self, cell: Cell, way: Way) {
        if self.marks[cell] & way as u8 == 0 {
            self.marks[cell] |= way as u8;
            self.open.push((cell, way));
        }
    }
}

fn can_move(way: Way, (dx, dy): (i32, i32), to: Cell, level: &Level, contents: &Contents) -> bool {
    let tile = level.tile(to);
    let can_go = matches!(tile, Tile::Door | Tile::Crumble) || tile.block() != Block::Solid;
    let is_on_rails = tile != Tile::Turn && to.y >= 0;
    can_go
        && match way {
            Way::Across => dx != 0 && is_on_rails,
            Way::UpAndDown => dy != 0 && is_on_rails,
            Way::Pacing if dx != 0 => level.tile(to.offset(0, 1)).block() != Block::Air,
            Way::Pacing => dy > 0 && tile != Tile::OneWay,
            Way::Loose => dy >= 0 || contents.has(Tile::Lift),
        }
}
