//! Decides, for the builder, how the map's art and the game's own share the picture: where the
//! player goes among the layers, and which tiles the game has to draw because the map does not.
//!
//! Collision is often marked apart from the art, with shapes or an LDtk IntGrid. So terrain counts
//! as shown wherever there is art on it, unless that art is only a backdrop.
//!
//! A *backdrop* is a layer with parallax, or those sprites that lie mostly on open cells in a layer
//! that is named as scenery, repeats, or is tiles over most of the open cells. Spikes, ladders and
//! water count as shown only by a sprite that lies mostly on terrain, or was imported as that tile.

use glam::{DVec2, IVec2};

use super::builder::over_limit;
use super::layer::{Instance, Layer, LayerRole, grid_range};
use super::sprite::{Sprite, bounds};
use crate::collide::Block;
use crate::level::{Level, TextError, Tile, Touch};

/// The most cells that a map's *instances*, or placed sprites, may cover between them: the largest
/// level, 64 times over.
const MAX_CELLS_COVERED: usize = 64 << 20;

pub(super) struct Survey {
    pub layers_behind_player: usize,
    /// For each cell of the level, row by row, whether the game has to draw its tile.
    pub drawn_by_game: Vec<bool>,
}

/// Whether `tile` is a part of the landscape, as opposed to air or something that stands in it.
fn is_terrain(tile: Tile) -> bool {
    let attributes = tile.attributes();
    !tile.moves_or_vanishes()
        && (attributes.block != Block::Air
            || attributes.touch == Touch::Kill
            || attributes.is_ladder
            || attributes.is_water)
}

pub(super) fn survey(
    level: &Level,
    cell_size: DVec2,
    layers: &[Layer],
    sprites: &[Sprite],
) -> Result<Survey, TextError> {
    let size = IVec2::new(level.width(), level.height());
    // Cells are indexed row by row. An *open* cell is one that has no terrain.
    let tiles: Vec<_> = level.cells().map(|(_, tile)| tile).collect();
    let has_terrain: Vec<_> = tiles.iter().map(|&tile| is_terrain(tile)).collect();
    let open_cells = has_terrain.iter().filter(|&&has_terrain| !has_terrain).count();
    let cells_under = |instance: &Instance| {
        let (first, last) = grid_range(bounds(instance.transform(sprites)), cell_size);
        let (first, last) = (first.max(IVec2::ZERO), last.min(size - 1));
        let rows = (first.y..=last.y).filter(move |_| first.x <= last.x);
        rows.flat_map(move |y| (first.x..=last.x).map(move |x| (y * size.x + x) as usize))
    };
    let mut drawn_by_game: Vec<_> = tiles.iter().map(|&tile| tile != Tile::Air).collect();
    // For each sprite, the cells of terrain that it lies on, less the open cells that it lies on.
    let mut terrain_score = vec![0; sprites.len()];
    let mut cells_covered = 0;
    // The number of layers up to the last that would hide the player, by covering most open cells.
    let mut min_layers_behind = 0;
    // A layer with parallax does not stay on any cell.
    for (index, layer) in layers.iter().enumerate().filter(|(_, it)| it.parallax == DVec2::ZERO) {
        let mut open_cells_covered = 0;
        for instance in &layer.instances {
            for cell in cells_under(instance) {
                terrain_score[instance.sprite as usize] += if has_terrain[cell] { 1 } else { -1 };
                open_cells_covered += usize::from(!has_terrain[cell]);
                cells_covered += 1;
            }
            if cells_covered > MAX_CELLS_COVERED {
                return Err(over_limit("the map's pictures cover its cells too many times over"));
            }
        }
        let covers_most_open_cells = 2 * open_cells_covered > open_cells;
        if covers_most_open_cells && layer.role != LayerRole::Foreground {
            min_layers_behind = index + 1;
        }
        // A `Painting` is one image that may be the whole level, so it covers open cells anyway.
        let is_backdrop = layer.role == LayerRole::Backdrop
            || covers_most_open_cells && layer.role != LayerRole::Painting;
        for instance in &layer.instances {
            let looks_like_terrain = terrain_score[instance.sprite as usize] >= 0;
            for cell in cells_under(instance) {
                let tile = tiles[cell];
                // Any ordinary art will do for a wall, but spikes must not hide behind a bush.
                let shows_wall = tile.block() != Block::Air && !is_backdrop;
                let shows_terrain = has_terrain[cell] && (looks_like_terrain || shows_wall);
                // Spikes and ramps may have been turned since, to suit the solids round them.
                let is_alike = |other: Tile| {
                    other == tile
                        || other.mirrored() == tile
                        || [other, tile].iter().all(|it| it.attributes().touch == Touch::Kill)
                };
                let is_that_tile =
                    instance.imported_as.is_some_and(is_alike) && !tile.moves_or_vanishes();
                drawn_by_game[cell] &= !(is_that_tile || shows_terrain);
            }
        }
    }
    Ok(Survey {
        layers_behind_player: layers_behind_player(layers, min_layers_behind),
        drawn_by_game,
    })
}

/// The player is just in front of the layer that marks the start, or else just behind the
/// foreground. But the first `min_layers_behind`, and any layer that scrolls more slowly than the
/// level, are always behind the player, whom they would hide.
fn layers_behind_player(layers: &[Layer], min_layers_behind: usize) -> usize {
    let up_to_last = |test: fn(&Layer) -> bool| layers.iter().rposition(test).map(|last| last + 1);
    let before_foreground =
        || up_to_last(|layer| layer.role != LayerRole::Foreground && layer.parallax.x >= 0.0);
    let distant = up_to_last(|layer| layer.role != LayerRole::Foreground && layer.parallax.x > 0.0);
    up_to_last(|layer| layer.has_start)
        .or_else(before_foreground)
        .max(distant)
        .unwrap_or(0)
        .max(min_layers_behind)
}
