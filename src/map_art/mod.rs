//! The art of a Tiled map or an LDtk level, as its own editor shows it, and a software renderer
//! for it. `import` builds a [`MapArt`], and the game's view draws it with a [`MapRenderer`].
//!
//! Both formats come down to the same model: a stack of layers, each a list of placed sprites.
//! Lengths in it are *map pixels*, measured from the level's top-left corner.
//!
//! Read the files in this order:
//!
//! 1. `sprite`: a [`Sprite`] is a region of an image with a transform, and can blit itself.
//! 2. `layer`: instances of sprites, with a spatial index.
//! 3. `builder`: a [`MapArtBuilder`] collects the layers, and enforces the limits on them.
//! 4. `survey`: decides where the player goes among the layers, and which tiles the game has to
//!    draw itself because the map has no art for them.
//! 5. `renderer`: blits the sprites into cached chunks, so that a frame is mostly copying,
//!    whatever the size of the map.
//! 6. `chunk`: composites one such chunk into the frame.
//!
//! `tests/import/art/rasterizer.rs` compares the result with Tiled's `tmxrasterizer`. One
//! difference is on purpose: a tint only multiplies, where Tiled also washes out translucent pixels.

mod builder;
mod chunk;
mod layer;
mod renderer;
mod sprite;
mod survey;

use std::fmt;

use glam::DVec2;

use crate::collide::Cell;
use crate::image::Color;
pub use builder::{LayerStyle, MapArtBuilder, OpenImage, SpriteId};
use layer::Layer;
pub use layer::LayerRole;
pub use renderer::{MapRenderer, MapView, Pass};
pub use sprite::{AnimationFrame, ImageRegion, Sprite, mirror, rectangle, turn};

/// A map's own art, without the things that move or vanish. A [`MapRenderer`] draws it.
pub struct MapArt {
    /// The size of one of the level's cells, in map pixels.
    cell_size: DVec2,
    background: Color,
    sprites: Vec<Sprite>,
    /// From the back to the front.
    layers: Vec<Layer>,
    layers_behind_player: usize,
    /// The level's width in cells.
    columns: i32,
    /// For each cell of the level, row by row, whether the game has to draw its tile.
    drawn_by_game: Vec<bool>,
    /// Why some pictures could not be read. The art lacks only what shows them.
    pub missing: Vec<String>,
}

impl MapArt {
    /// The longer side of a cell, in map pixels.
    pub fn cell_size(&self) -> i32 {
        self.cell_size.max_element().ceil() as i32
    }

    /// Whether the level has a tile in `cell` that this art does not show, so that the game must.
    pub fn leaves_out(&self, cell: Cell) -> bool {
        let index = i64::from(cell.y) * i64::from(self.columns) + i64::from(cell.x);
        (0..self.columns).contains(&cell.x)
            && usize::try_from(index)
                .is_ok_and(|index| self.drawn_by_game.get(index) == Some(&true))
    }
}

impl fmt::Debug for MapArt {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "MapArt({} layers)", self.layers.len())
    }
}
