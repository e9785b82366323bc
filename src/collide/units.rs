//! The one unit of length, and the sizes that the code in `mover.rs` is built on.

use glam::IVec2;

/// A length or coordinate in sub-pixels: 1/256 px. Every [`IVec2`] here holds two.
pub type Sub = i32;

/// One pixel.
pub const PX: Sub = 256;

/// The side of a tile: 8 px.
pub const TILE: Sub = 8 * PX;

/// A long move is cut into *steps* of at most this on each axis: 7 px. Being less than a tile, a
/// step enters at most one new column and one new row.
pub const MAX_STEP: Sub = 7 * PX;

/// The largest coordinate, size or motion: 65,536 px, on either side of zero.
pub const LIMIT: Sub = 65_536 * PX;

/// Whole pixels as a length.
pub const fn px(pixels: i32) -> Sub {
    pixels * PX
}

/// One of the two axes, so that one routine can serve both.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Axis {
    /// Rightward.
    X,
    /// Downward.
    Y,
}

impl Axis {
    /// The axis at right angles to this one.
    #[inline]
    pub const fn other(self) -> Axis {
        match self {
            Axis::X => Axis::Y,
            Axis::Y => Axis::X,
        }
    }

    /// The part of `vector` that lies on this axis.
    #[inline]
    pub const fn of(self, vector: IVec2) -> Sub {
        match self {
            Axis::X => vector.x,
            Axis::Y => vector.y,
        }
    }

    /// The vector that goes `along` this axis and `across` the other.
    #[inline]
    pub const fn vector(self, along: Sub, across: Sub) -> IVec2 {
        match self {
            Axis::X => IVec2::new(along, across),
            Axis::Y => IVec2::new(across, along),
        }
    }
}
