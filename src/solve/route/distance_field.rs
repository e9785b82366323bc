//! Roughly how far each cell is from where the player should go.
//!
//! It only steers the search, so it may be wrong. It knows walls, and that climbing through open
//! air and crossing spikes are unlikely.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::collide::{Block, Cell, TILE};
use crate::level::{Abilities, Level, Tile, Touch};
use crate::sim::World;
use crate::solve::{Budget, CellMap};

/// A distance, in cells of plain floor.
pub type Distance = i32;

/// The least and the most rows that a jump is taken to rise.
const JUMP_ROWS: (i32, i32) = (3, 16);
/// The cost of a cell that has spikes or is out of jumping range.
const UNLIKELY_COST: Distance = 5;

/// Dijkstra's search outward from the sources, over the grid and one row of sky.
pub struct DistanceField {
    /// One more than the distance, or 0 where none is known.
    distances: CellMap<Distance>,
    /// The cells at distance 0 that have yet to be added to the frontier.
    sources: Vec<Cell>,
    frontier: BinaryHeap<Reverse<(Distance, Cell)>>,
    furthest: Distance,
    /// About how high a jump and its air jumps go, in cells.
    jump_rows: i32,
    abilities: Abilities,
    /// The coins found, nearest first.
    pub coins: Vec<Cell>,
    /// If set, the red and blue blocks that are solid in this world count as walls, and so do its
    /// doors unless it has a key. If not, all of those are open.
    locked: Option<World>,
}

impl DistanceField {
    pub fn new(start: &World, sources: Vec<Cell>, locked: Option<World>) -> DistanceField {
        let distances = CellMap::new(start.level());
        let (frontier, coins) = Default::default();
        let (tuning, abilities) = (start.level().tuning(), start.abilities());
        let rows = tuning.held_jump().0 / TILE * (1 + start.air_jumps().cast_signed());
        let jump_rows = rows.clamp(JUMP_ROWS.0, JUMP_ROWS.1);
        DistanceField {
            distances,
            sources,
            frontier,
            furthest: 0,
            jump_rows,
            abilities,
            coins,
            locked,
        }
    }

    pub fn bytes(&self) -> usize {
        self.distances.bytes() + size_of_val(&self.coins[..])
    }

    /// The distance from `cell`, plus one. A cell that is cut off counts as further than any other.
    pub fn distance(&self, cell: Cell) -> Distance {
        let rows_above_field = (-1 - cell.y).max(0);
        match self.distances[cell] {
            0 => self.furthest + UNLIKELY_COST + rows_above_field,
            known => known + rows_above_field,
        }
    }

    /// Runs more of Dijkstra's search, and says whether the field is complete.
    pub fn advance(&mut self, start: &World, budget: &Budget) -> bool {
        while budget.has_work_left() {
            budget.spend(1);
            if let Some(source) = self.sources.pop() {
                self.relax(source, 1);
            } else if let Some(Reverse((distance, cell))) = self.frontier.pop() {
                if self.distances[cell] == distance {
                    self.settle(start, cell, distance);
                }
            } else {
                self.locked = None;
                return true;
            }
        }
        false
    }

    fn settle(&mut self, start: &World, cell: Cell, distance: Distance) {
        self.furthest = distance;
        let tile = start.level().tile(cell);
        if tile == Tile::Coin {
            self.coins.push(cell);
        }
        if let Some(other_end) = start.level().portal_exit(cell) {
            self.relax(other_end, distance + 1);
        }
        let is_deadly = tile.attributes().touch == Touch::Kill;
        let is_high_in_air = !is_within_a_jump(start.level(), cell, self.jump_rows, self.abilities);
        for (dx, dy) in [(-1, 0), (1, 0), (0, -1), (0, 1)] {
            let from = cell.offset(dx, dy);
            if self.is_open(start, from) {
                // The player goes against the search, from `from` to `cell`: up if `dy` is 1.
                let is_flight = is_high_in_air && dy >= 0;
                self.relax(from, distance + if is_deadly || is_flight { UNLIKELY_COST } else { 1 });
            }
        }
    }

    fn is_open(&self, start: &World, cell: Cell) -> bool {
        (-1..start.level().height()).contains(&cell.y)
            && match self.locked.as_ref().unwrap_or(start).tile(cell) {
                Tile::Door => self.locked.as_ref().is_none_or(|world| world.keys() > 0),
                Tile::RedBlock | Tile::BlueBlock => self.locked.is_none(),
                tile => tile.block() != Block::Solid || tile.comes_and_goes(),
            }
    }

    fn relax(&mut self, cell: Cell, distance: Distance) {
        if self.distances[cell] == 0 || distance < self.distances[cell] {
            self.distances[cell] = distance;
            self.frontier.push(Reverse((distance, cell)));
        }
    }
}

/// Whether `cell` is within a jump of something to stand on, climb or swim in.
fn is_within_a_jump(level: &Level, cell: Cell, jump_rows: i32, abilities: Abilities) -> bool {
    let is_floor = |cell: Cell| {
        let (tile, above) = (level.tile(cell), level.tile(cell.offset(0, -1)));
        let is_wall_to_climb = abilities.wall_jump && tile.block() == Block::Solid;
        let is_climbed = matches!(tile, Tile::Ladder | Tile::Water);
        is_wall_to_climb
            || is_climbed
            || (tile.block() != Block::Air && above.block() != Block::Solid)
    };
    abilities.air_jump
        || matches!(level.tile(cell), Tile::Ladder | Tile::Water)
        || (1..=jump_rows + 1).any(|dy| (-1..=1).any(|dx| is_floor(cell.offset(dx, dy))))
}
