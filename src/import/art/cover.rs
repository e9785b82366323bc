//! How the map's art and the game's share the picture: where the player goes among the layers, and
//! which of the level's tiles the game has to draw because the map has no picture of them.
//!
//! Collision is often marked apart from the art, by shapes or an IntGrid. So terrain counts as
//! shown wherever there is art on it, unless that art is only a backdrop.

use glam::{DVec2, IVec2};

use super::layer::{Role, squares_of};
use super::stamp::bounds;
use super::{Layer, Piece, Stamp};
use crate::collide::{Block, Cell};
use crate::import::Result;
use crate::import::wording::over_limit;
use crate::level::{Level, Tile, Touch};

/// The most cells that a map's pieces may cover between them: the largest level, 64 times over.
const MAX_WORK: usize = 64 << 20;

/// Whether `tile` is a part of the landscape, and not a thing that stands in it.
fn is_terrain(tile: Tile) -> bool {
    let attributes = tile.attributes();
    !tile.comes_and_goes()
        && (attributes.block != Block::Air
            || attributes.touch == Touch::Kill
            || attributes.is_ladder
            || attributes.is_water)
}

/// How many layers are behind the player, and for each cell whether the game has to draw it.
pub(super) fn survey(
    level: &Level,
    cell: DVec2,
    layers: &[Layer],
    stamps: &[Stamp],
) -> Result<(usize, Vec<bool>)> {
    let size = IVec2::new(level.width(), level.height());
    let tiles: Vec<_> = level.cells().map(|(_, tile)| (tile, is_terrain(tile))).collect();
    let cells_under = |piece: &Piece| {
        let (first, last) = squares_of(bounds(piece.shape(stamps)), cell);
        let (first, last) = (first.max(IVec2::ZERO), last.min(size - 1));
        let rows = (first.y..=last.y).filter(move |_| first.x <= last.x);
        rows.flat_map(move |y| (first.x..=last.x).map(move |x| Cell::new(x, y)))
            .map(|cell| (cell.y * size.x + cell.x) as usize)
    };
    let open_cells = tiles.iter().filter(|(_, is_terrain)| !is_terrain).count();
    let mut bare: Vec<_> = tiles.iter().map(|&(tile, _)| tile != Tile::Air).collect();
    // For each stamp, how many more cells of terrain it lies on than open ones.
    let mut balance = vec![0; stamps.len()];
    let (mut work, mut backdrops) = (0, 0);
    for (index, layer) in layers.iter().enumerate().filter(|(_, one)| one.drift == DVec2::ZERO) {
        let mut open_under = 0;
        for piece in &layer.pieces {
            for index in cells_under(piece) {
                balance[piece.stamp as usize] += if tiles[index].1 { 1 } else { -1 };
                open_under += usize::from(!tiles[index].1);
                work += 1;
            }
            if work > MAX_WORK {
                return Err(over_limit("the map's pictures cover its cells too many times over"));
            }
        }
        let fills = 2 * open_under > open_cells;
        if fills && layer.role != Role::Foreground {
            backdrops = index + 1;
        }
        let is_backdrop = layer.role == Role::Backdrop || fills && layer.role != Role::Painting;
        for piece in &layer.pieces {
            let suits_terrain = balance[piece.stamp as usize] >= 0;
            for index in cells_under(piece) {
                let (tile, is_terrain) = tiles[index];
                // Any ordinary art will do for a wall, but spikes must not hide behind a bush.
                let is_ground = tile.block() != Block::Air && !is_backdrop;
                let is_itself = piece.fate == Some(tile) && !tile.comes_and_goes();
                bare[index] &= !(is_itself || is_terrain && (suits_terrain || is_ground));
            }
        }
    }
    Ok((behind_player(layers, backdrops), bare))
}

/// The player is where the start is marked, or else just behind the foreground. They are never
/// behind a layer that would hide them: one of the first `backdrops`, or a distant one.
fn behind_player(layers: &[Layer], backdrops: usize) -> usize {
    let past_last = |test: fn(&Layer) -> bool| layers.iter().rposition(test).map(|last| last + 1);
    let usual = || past_last(|layer| layer.role != Role::Foreground && layer.drift.x >= 0.0);
    let distant = past_last(|layer| layer.drift.x > 0.0 && layer.role != Role::Foreground);
    past_last(|layer| layer.has_start).or_else(usual).max(distant).unwrap_or(0).max(backdrops)
}
