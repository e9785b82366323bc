//! The tile grid. The caller keeps the tiles, and a [`Grid`] says what is in a cell.
//! The grid has no edges of its own, so cells at negative coordinates are asked about too.

use glam::{IVec2, ivec2};

use super::{Aabb, Sub, TILE};

/// A place on the grid, counted in tiles.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    /// The column.
    pub x: i32,
    /// The row.
    pub y: i32,
}

/// The column or row that holds a coordinate in sub-pixels. A shift rounds down where `/` would
/// round to zero.
#[inline]
pub(crate) const fn line_at(coordinate: Sub) -> i32 {
    coordinate >> TILE.trailing_zeros()
}

impl Cell {
    /// The cell in column `x` and row `y`.
    #[inline]
    pub const fn new(x: i32, y: i32) -> Cell {
        Cell { x, y }
    }

    /// The cell that holds `point`.
    #[inline]
    pub const fn at(point: IVec2) -> Cell {
        Cell::new(line_at(point.x), line_at(point.y))
    }

    /// The cell `dx` columns to the right and `dy` rows down.
    #[inline]
    #[must_use]
    pub const fn offset(self, dx: i32, dy: i32) -> Cell {
        Cell::new(self.x + dx, self.y + dy)
    }

    /// The area that the cell covers.
    #[inline]
    pub fn bounds(self) -> Aabb {
        Aabb::new(ivec2(self.x, self.y) * TILE, IVec2::splat(TILE))
    }

    /// Every cell that `area` overlaps, row by row.
    #[inline]
    pub fn under(area: Aabb) -> impl Iterator<Item = Cell> {
        let (first, last) = (Cell::at(area.pos), Cell::at(area.end() - 1));
        (first.y..last.y + 1).flat_map(move |y| (first.x..last.x + 1).map(move |x| Cell::new(x, y)))
    }

    /// The cells whose top edges `body` rests on.
    #[inline]
    pub fn below(body: Aabb) -> impl Iterator<Item = Cell> {
        let (first, last) = (Cell::at(ivec2(body.pos.x, body.end().y)), Cell::at(body.end() - 1));
        let columns = if first.y > last.y { first.x..last.x + 1 } else { 0..0 };
        columns.map(move |x| Cell::new(x, first.y))
    }
}

/// What a cell does to a box that moves into it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Block {
    /// Nothing.
    #[default]
    Air,
    /// Stops it from every side.
    Solid,
    /// Stops it only when it comes down on the top edge.
    OneWay,
    /// Part of a [`Ramp`](super::Ramp) that rises to the right. A row of them is one ramp.
    RampRight,
    /// Part of one that rises to the left.
    RampLeft,
}

impl Block {
    /// Whether it is in the way. `landing` says that something comes down on its top edge.
    /// A ramp counts as its whole cell.
    #[inline]
    pub(crate) fn stops(self, landing: bool) -> bool {
        if self == Block::OneWay {
            // These stop the compiler from testing `landing`, which is hard to predict, for the
            // other blocks too.
            std::hint::cold_path();
            return std::hint::black_box(landing);
        }
        self != Block::Air
    }

    /// For a ramp, the way that it rises: 1 to the right, -1 to the left.
    #[inline]
    pub const fn uphill(self) -> Option<i32> {
        match self {
            Block::RampRight => Some(1),
            Block::RampLeft => Some(-1),
            _ => None,
        }
    }
}

/// Your tile storage. Any `Fn(Cell) -> Block` is one.
pub trait Grid {
    /// What is in `cell`, which may lie outside your map.
    fn block(&self, cell: Cell) -> Block;

    /// Whether to look for ramps, which costs time on every move. If not, a ramp's cell is a
    /// solid block. To say yes for a closure, wrap it in [`WithRamps`](super::WithRamps).
    #[inline]
    fn has_ramps(&self) -> bool {
        false
    }
}

impl<F: Fn(Cell) -> Block> Grid for F {
    #[inline]
    fn block(&self, cell: Cell) -> Block {
        self(cell)
    }
}
