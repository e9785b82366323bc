//! The list of what a cart or map is made of, from which a maker says what each thing means.
//!
//! A *kind* is all the cells of a layer that hold one tile or value, all the objects of a layer
//! that have one name, or all the cells of a cart that show one sprite.

use glam::IVec2;

use super::Selector;
use crate::collide::Cell;
use crate::level::Tile;
use crate::map_art::ImageRegion;

/// The kinds in one level of a cart or map, whether or not it can be played yet.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct KindList {
    /// From the back layer to the front one.
    pub kinds: Vec<Kind>,
    /// The level's top-left cell, as the map numbers it.
    pub origin: Cell,
    /// The level's size in cells.
    pub size: IVec2,
    /// The level's name, if it is one of an LDtk project's.
    pub level: Option<String>,
    /// Why the level is refused as it stands. It names no option of the command line.
    pub refusal: Option<String>,
}

/// One kind of tile, value or object.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Kind {
    /// The `WHAT` that picks this kind and no other, for a [`Mapping`](super::Mapping).
    pub selector: Selector,
    /// Wider selectors that pick it with others: its whole layer, or each of a sprite's flags.
    pub groups: Vec<Selector>,
    /// What the map calls it, such as a tile's class. It may be empty.
    pub name: String,
    /// How many cells hold it, or how many objects there are.
    pub count: usize,
    /// The tiles that it is taken for: air if it means nothing, and several if its objects differ
    /// or its cells are flipped. Never empty.
    pub taken_for: Vec<Tile>,
    /// The cells of the level that it lies on, counted from the level's top left, row by row.
    pub cells: Vec<Cell>,
    /// How the map's editor shows it. A bare shape has no picture.
    pub picture: Option<ImageRegion>,
}

impl KindList {
    /// The kinds that lie on a cell of the level, from the front to the back.
    pub fn at(&self, cell: Cell) -> impl Iterator<Item = &Kind> {
        let is_there = move |kind: &&Kind| {
            kind.cells.binary_search_by_key(&(cell.y, cell.x), |it| (it.y, it.x)).is_ok()
        };
        self.kinds.iter().rev().filter(is_there)
    }

    /// The selector of a cell of the level, with which to put a start or a goal there.
    pub fn cell_selector(&self, cell: Cell) -> Selector {
        Selector::Cell(cell.offset(self.origin.x, self.origin.y), self.level.clone())
    }
}
