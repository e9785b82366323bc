//! A rectangle of a map's cells: a level's extent, a chunk of a layer, or the value of `--region`.

use crate::collide::Cell;

/// No cell of a map is further from (0, 0), so sums of coordinates cannot overflow.
pub(super) const MAX_COORDINATE: i32 = 1 << 28;

/// A rectangle of a map's cells. As text it is `X,Y,W,H`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Region {
    pub(super) left: i32,
    pub(super) top: i32,
    /// The first column beyond it.
    pub(super) right: i32,
    /// The first row below it.
    pub(super) bottom: i32,
}

impl Region {
    pub(super) const fn new(left: i32, top: i32, width: i32, height: i32) -> Region {
        Region { left, top, right: left + width, bottom: top + height }
    }

    pub(super) const fn of_cell(cell: Cell) -> Region {
        Region::new(cell.x, cell.y, 1, 1)
    }

    pub(super) const fn width(self) -> i32 {
        self.right - self.left
    }

    pub(super) const fn height(self) -> i32 {
        self.bottom - self.top
    }

    /// The row-major index of `cell`, if it is inside.
    pub(super) fn index_of(self, cell: Cell) -> Option<usize> {
        let inside =
            (self.left..self.right).contains(&cell.x) && (self.top..self.bottom).contains(&cell.y);
        inside.then(|| ((cell.y - self.top) * self.width() + cell.x - self.left) as usize)
    }

    /// Its cells, row by row.
    pub(super) fn cells(self) -> impl Iterator<Item = Cell> {
        (self.top..self.bottom)
            .flat_map(move |y| (self.left..self.right).map(move |x| Cell::new(x, y)))
    }

    /// The smallest region that holds both.
    pub(super) fn union(self, other: Region) -> Region {
        Region {
            left: self.left.min(other.left),
            top: self.top.min(other.top),
            right: self.right.max(other.right),
            bottom: self.bottom.max(other.bottom),
        }
    }

    /// The cells that are in both, if there are any.
    pub(super) fn intersection(self, other: Region) -> Option<Region> {
        let (left, top) = (self.left.max(other.left), self.top.max(other.top));
        let (right, bottom) = (self.right.min(other.right), self.bottom.min(other.bottom));
        (left < right && top < bottom).then_some(Region { left, top, right, bottom })
    }
}
