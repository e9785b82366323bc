//! Warns of switches and plates that work no block, and of blocks that nothing works. Such a level
//! plays, but its maker has most likely mistyped a channel.

use snap8::collide::{Block, Cell};
use snap8::edit::Links;
use snap8::level::Level;

/// One warning for each channel that has only one end.
pub fn warnings(level: &Level) -> Vec<String> {
    let mut loose_ends = Links::of(level).loose_ends;
    loose_ends.dedup_by_key(|cell| level.channel(*cell));
    let warning = |cell: Cell| {
        let (tile, channel) = (level.tile(cell), level.channel(cell));
        let thing = format!("the {} at {},{}", tile.name(), cell.x, cell.y);
        if tile.block() == Block::Air {
            format!("{thing} works nothing: no red or blue block is on channel {channel}")
        } else {
            format!("nothing works {thing}: no switch or plate is on channel {channel}")
        }
    };
    loose_ends.into_iter().map(warning).collect()
}
