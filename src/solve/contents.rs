//! What a level holds, counted a row at a time so that a large one causes no pause.

use super::budget::Fuel;
use crate::collide::Cell;
use crate::level::{Level, Tile};

#[derive(Default)]
pub struct Contents {
    pub goals: Vec<Cell>,
    pub coins: Vec<Cell>,
    pub keys: Vec<Cell>,
    /// Where the things start that the player can stand on or bounce off.
    pub movers: Vec<Cell>,
    kinds: Vec<Tile>,
    rows_done: i32,
}

impl Contents {
    /// Reads on, and says whether the whole level has been read.
    pub fn advance(&mut self, level: &Level, fuel: &mut Fuel) -> bool {
        const CELLS_A_TICK: i32 = 16;
        while self.rows_done < level.height() && fuel.is_left() {
            for cell in (0..level.width()).map(|x| Cell::new(x, self.rows_done)) {
                let tile = level.tile(cell);
                match tile {
                    Tile::Goal => self.goals.push(cell),
                    Tile::Coin => self.coins.push(cell),
                    Tile::Key => self.keys.push(cell),
                    Tile::Platform | Tile::Lift | Tile::Crate | Tile::Walker => {
                        self.movers.push(cell);
                    }
                    _ => {}
                }
                if !self.kinds.contains(&tile) {
                    self.kinds.push(tile);
                }
            }
            self.rows_done += 1;
            fuel.burn(1 + (level.width() / CELLS_A_TICK) as usize);
        }
        self.rows_done == level.height()
    }

    pub fn has(&self, tile: Tile) -> bool {
        self.kinds.contains(&tile)
    }

    /// Whether the level holds anything solid that moves.
    pub fn has_moving_solids(&self) -> bool {
        [Tile::Platform, Tile::Lift, Tile::Crate].into_iter().any(|tile| self.has(tile))
    }

    pub fn is_understood(&self) -> bool {
        self.kinds.iter().all(|kind| super::proof::TILES.contains(kind))
    }
}
