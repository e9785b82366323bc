//! What a tick would otherwise work out from the tiles again and again.

use std::iter::repeat_n;

use super::Tile;
use crate::collide::Block;

/// It follows from the tiles alone. Validating a level makes it afresh.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Survey {
    /// How each cell stops a box, row by row.
    pub blocks: Vec<Block>,
    pub has_ramps: bool,
    pub has_water: bool,
    pub has_conveyors: bool,
}

impl Survey {
    pub fn of(tiles: &[Tile], width: usize) -> Survey {
        let above = repeat_n(&Tile::Air, width).chain(tiles);
        let blocks = tiles.iter().zip(above).map(|(&tile, &above)| block_of(tile, above)).collect();
        Survey {
            blocks,
            has_ramps: tiles.iter().any(|tile| tile.block().uphill().is_some()),
            has_water: tiles.iter().any(|tile| tile.attributes().is_water),
            has_conveyors: tiles.iter().any(|tile| tile.attributes().conveys),
        }
    }
}

/// The top of a ladder is a one-way platform.
fn block_of(tile: Tile, above: Tile) -> Block {
    let is_top = tile.attributes().is_ladder && !above.attributes().is_ladder;
    if is_top { Block::OneWay } else { tile.block() }
}
