//! The circle. Distances are compared as squares, so no overlap test takes a root.

use glam::IVec2;

use super::rounding::{dot, with_length};
use super::{Aabb, Shape, Sub};

/// A disc. A point on its rim only touches it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Circle {
    /// The middle.
    pub centre: IVec2,
    /// The distance to the rim, above zero.
    pub radius: Sub,
}

impl Circle {
    /// A circle from its middle and its radius.
    pub const fn new(centre: IVec2, radius: Sub) -> Circle {
        Circle { centre, radius }
    }

    /// The smallest move that takes this circle out of `solid`, or `None` if it is not in it.
    /// See [`Shape::separation`].
    pub fn separation(self, solid: Aabb) -> Option<IVec2> {
        Shape::Circle(self).separation(Shape::Box(solid))
    }

    /// Whether `point` is inside the rim.
    #[inline]
    pub(super) fn contains(self, point: IVec2) -> bool {
        let offset = point - self.centre;
        dot(offset, offset) < i64::from(self.radius).pow(2)
    }

    /// The point of the rim that lies in `direction` from the centre.
    pub(super) fn rim(self, direction: IVec2) -> IVec2 {
        self.centre + with_length(direction, self.radius)
    }
}
