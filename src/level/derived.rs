//! Data that is derived from a level's tiles once, so that a tick need not work it out again.

use std::iter::repeat_n;

use super::Tile;
use crate::collide::Block;

/// It depends on the tiles alone, and is rebuilt whenever a level is validated.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct DerivedData {
    /// How each cell stops a box, row by row.
    pub blocks: Vec<Block>,
    pub has_ramps: bool,
    pub has_water: bool,
    pub has_conveyors: bool,
}

impl DerivedData {
    pub fn of(tiles: &[Tile], width: usize) -> DerivedData {
        let above = repeat_n(&Tile::Air, width).chain(tiles);
        let blocks = tiles.iter().zip(above).map(|(&tile, &above)| block_of(tile, above)).collect();
        DerivedData {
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
