//! [`CellRect`]: a rectangle of cells, such as a selection or the new bounds of a level.

use glam::{IVec2, ivec2};

use crate::collide::Cell;
use crate::level::{Level, MAX_SIDE};

/// Coordinates in an edit are clamped to this many cells from the origin: well beyond any level,
/// and small enough that no sum overflows.
const MAX_COORDINATE: i32 = 8 * MAX_SIDE;

/// A rectangle of at least one cell. It may lie partly or wholly outside a level.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CellRect {
    /// The top-left and bottom-right cells, both included.
    first: IVec2,
    last: IVec2,
}

/// A cell as a vector, clamped to [`MAX_COORDINATE`].
pub(super) fn to_vector(cell: Cell) -> IVec2 {
    clamp_coordinates(ivec2(cell.x, cell.y))
}

pub(super) fn clamp_coordinates(vector: IVec2) -> IVec2 {
    vector.clamp(IVec2::splat(-MAX_COORDINATE), IVec2::splat(MAX_COORDINATE))
}

pub(super) fn to_cell(vector: IVec2) -> Cell {
    Cell::new(vector.x, vector.y)
}

impl CellRect {
    /// The area that has `a` and `b` as opposite corners.
    pub fn between(a: Cell, b: Cell) -> CellRect {
        let (a, b) = (to_vector(a), to_vector(b));
        CellRect { first: a.min(b), last: a.max(b) }
    }

    /// The whole grid of `level`.
    pub fn of(level: &Level) -> CellRect {
        CellRect { first: IVec2::ZERO, last: ivec2(level.width(), level.height()) - 1 }
    }

    /// The top-left cell.
    pub fn first(self) -> Cell {
        to_cell(self.first)
    }

    /// The bottom-right cell.
    pub fn last(self) -> Cell {
        to_cell(self.last)
    }

    /// Cells across and down.
    pub fn size(self) -> IVec2 {
        self.last - self.first + 1
    }

    /// Whether `cell` is in it.
    pub fn contains(self, cell: Cell) -> bool {
        (self.first.x..=self.last.x).contains(&cell.x)
            && (self.first.y..=self.last.y).contains(&cell.y)
    }

    /// The same area, `by` cells further right and down.
    #[must_use]
    pub fn shifted(self, by: IVec2) -> CellRect {
        let by = clamp_coordinates(by);
        CellRect::between(to_cell(self.first + by), to_cell(self.last + by))
    }

    /// The cells that are in both areas, if there are any.
    pub fn overlap(self, other: CellRect) -> Option<CellRect> {
        let (first, last) = (self.first.max(other.first), self.last.min(other.last));
        first.cmple(last).all().then_some(CellRect { first, last })
    }

    /// Its cells, row by row.
    pub fn cells(self) -> impl Iterator<Item = Cell> {
        let CellRect { first, last } = self;
        (first.y..=last.y).flat_map(move |y| (first.x..=last.x).map(move |x| Cell::new(x, y)))
    }
}
