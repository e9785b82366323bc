//! How a Tiled map or an LDtk level looks in its own editor.
//!
//! Both come down to the same thing: [`Layer`]s of [`Piece`]s, each of which is a [`Stamp`] at a
//! place. `tiled` and `ldtk` read those into a `Collage`, `cover` decides what is left for the
//! game to draw, and a [`Painter`] turns a view of the result into pixels.
//!
//! Lengths are the map's own pixels, from the level's top-left corner.

mod band;
#[cfg(feature = "import")]
mod collage;
#[cfg(feature = "import")]
mod cover;
mod layer;
#[cfg(feature = "import")]
mod ldtk;
mod painter;
mod stamp;
#[cfg(feature = "import")]
mod tiled;
#[cfg(feature = "import")]
mod tileset;

use std::fmt;
use std::sync::Arc;

use glam::{DVec2, IVec2};

use crate::collide::Cell;
use layer::Layer;
#[cfg(feature = "import")]
use layer::Piece;
pub use painter::{Depth, Painter, Shot};
pub use stamp::Bitmap;
use stamp::Stamp;

/// Red, green, blue and opacity.
type Rgba = [u8; 4];

/// Gives the size and the pixels, row by row, of a picture that a map refers to, or the reason why
/// not. The path is as [`Open`](super::Open) gets it. The limits on pictures are for it to keep.
pub type OpenPicture<'a> = dyn FnMut(&str) -> Result<(IVec2, Vec<[u8; 4]>), String> + 'a;

/// Like [`OpenPicture`], but the picture may be one that other levels share.
pub type OpenBitmap<'a> = dyn FnMut(&str) -> Result<Arc<Bitmap>, String> + 'a;

/// A map's own look, without the things that move or vanish. A [`Painter`] draws it.
pub struct MapArt {
    /// The size of a cell.
    cell: DVec2,
    background: Rgba,
    stamps: Vec<Stamp>,
    /// From the back to the front.
    layers: Vec<Layer>,
    /// How many of them are behind the player.
    behind: usize,
    columns: i32,
    /// For each cell of the level, row by row, whether the game has to draw its tile.
    bare: Vec<bool>,
}

impl MapArt {
    /// How many of the map's pixels a cell is across or down, whichever is more.
    pub fn cell_size(&self) -> i32 {
        self.cell.max_element().ceil() as i32
    }

    /// Whether the level has a tile in `cell` that this does not show, so that the game must.
    pub fn leaves_out(&self, cell: Cell) -> bool {
        let index = i64::from(cell.y) * i64::from(self.columns) + i64::from(cell.x);
        (0..self.columns).contains(&cell.x)
            && usize::try_from(index).is_ok_and(|index| self.bare.get(index) == Some(&true))
    }
}

impl fmt::Debug for MapArt {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "MapArt({} layers)", self.layers.len())
    }
}

/// The art of the map `root`, from which `level` was made. `None` if no picture shows in it.
#[cfg(feature = "import")]
pub(super) fn read(
    root: &super::node::Node,
    layout: &super::layout::Layout,
    level: &crate::level::Level,
    files: &mut super::files::Files,
    open: &mut OpenBitmap,
) -> super::Result<Option<MapArt>> {
    let mut open = |path: &str| open(path);
    let mut collage = collage::Collage::new(layout, &mut open);
    match super::ldtk::is_ldtk(root) {
        true => ldtk::read(root, layout, &mut collage)?,
        false => tiled::read(layout, files, &mut collage)?,
    }
    collage.finish(level)
}
