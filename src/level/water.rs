//! Which cells are under water. A cell holds only one tile, so a coin or a ladder counts as under
//! water when there is water next to it.

use super::Tile;
use crate::collide::{Block, Cell};

/// How many such cells in a line can count as under water because of one cell of water.
const MAX_SPREAD: i32 = 8;

/// Whether `cell` is water, or holds something that is not solid with water above or beside it.
/// `tile` gives what each cell holds.
#[inline]
pub fn is_under_water(tile: impl Fn(Cell) -> Tile, cell: Cell) -> bool {
    let is_water = |tile: Tile| tile.attributes().is_water;
    let can_be_submerged = |&tile: &Tile| tile != Tile::Air && tile.block() != Block::Solid;
    let is_wet_from = |(dx, dy): (i32, i32)| {
        (0..=MAX_SPREAD)
            .map(|n| tile(cell.offset(dx * n, dy * n)))
            .take_while(can_be_submerged)
            .any(is_water)
    };
    can_be_submerged(&tile(cell)) && [(0, -1), (-1, 0), (1, 0)].into_iter().any(is_wet_from)
}
