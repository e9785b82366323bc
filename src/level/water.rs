//! Where water is. A cell holds one tile, so a coin or a ladder takes on the water round it.

use super::Tile;
use crate::collide::{Block, Cell};

/// How many cells of such things water soaks through.
const SOAK: i32 = 8;

/// Whether `cell` is water, or holds something that is not solid with water above or beside it.
/// `tile` gives what each cell holds.
#[inline]
pub fn is_under_water(tile: impl Fn(Cell) -> Tile, cell: Cell) -> bool {
    let is_water = |tile: Tile| tile.attributes().is_water;
    let soaks = |&tile: &Tile| tile != Tile::Air && tile.block() != Block::Solid;
    let is_wet_from = |(dx, dy): (i32, i32)| {
        (0..=SOAK).map(|n| tile(cell.offset(dx * n, dy * n))).take_while(soaks).any(is_water)
    };
    soaks(&tile(cell)) && [(0, -1), (-1, 0), (1, 0)].into_iter().any(is_wet_from)
}
