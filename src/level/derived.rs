//! Data that is derived from a level's tiles once, so that a tick need not work it out again.

use std::collections::BTreeMap;
use std::iter::repeat_n;

use super::Tile;
use crate::collide::{Block, Cell};

/// It depends on the grid alone, and is rebuilt whenever a level is validated.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct DerivedData {
    /// How each cell stops a box, row by row.
    pub blocks: Vec<Block>,
    pub has_ramps: bool,
    pub has_water: bool,
    pub has_conveyors: bool,
    pub has_channels: bool,
    /// Whether any tile that stops a box comes and goes.
    pub has_changing_blocks: bool,
    /// Each portal's cell, and that of the other in its pair. Validation fills it in.
    pub portal_exits: BTreeMap<Cell, Cell>,
}

impl DerivedData {
    pub fn of(tiles: &[Tile], width: usize) -> DerivedData {
        let above = repeat_n(&Tile::Air, width).chain(tiles);
        let blocks = tiles.iter().zip(above).map(|(&tile, &above)| block_of(tile, above)).collect();
        let mut is_used = [false; Tile::ALL.len()];
        tiles.iter().for_each(|&tile| is_used[tile as usize] = true);
        let has =
            |test: fn(Tile) -> bool| Tile::ALL.iter().any(|&it| is_used[it as usize] && test(it));
        DerivedData {
            blocks,
            has_ramps: has(|tile| tile.block().uphill().is_some()),
            has_water: has(|tile| tile.attributes().is_water),
            has_conveyors: has(|tile| tile.attributes().conveys),
            has_channels: has(|tile| tile.attributes().has_channel),
            has_changing_blocks: has(|tile| tile.comes_and_goes() && tile.block() != Block::Air),
            portal_exits: BTreeMap::new(),
        }
    }
}

/// The top of a ladder is a one-way platform.
fn block_of(tile: Tile, above: Tile) -> Block {
    let is_top = tile.attributes().is_ladder && !above.attributes().is_ladder;
    if is_top { Block::OneWay } else { tile.block() }
}
