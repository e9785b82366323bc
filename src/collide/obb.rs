//! The rotated box. Its corners are rounded to whole sub-pixels once, and every test is exact
//! for those corners, so what is drawn from [`Obb::corners`] is what collides.

use glam::IVec2;

use super::rounding::{dot, scale};
use super::{Aabb, Angle};

/// A box turned about its centre: an oriented bounding box.
///
/// ```
/// use snap8::collide::{Angle, Obb, Shape};
/// use snap8::ivec2;
///
/// let diamond = Obb::new(ivec2(0, 0), ivec2(100, 100), Angle::from_degrees(45));
/// assert!(Shape::from(diamond).overlaps(ivec2(130, 0).into()));
/// assert!(!Shape::from(diamond).overlaps(ivec2(90, 90).into()));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Obb {
    /// The middle.
    pub centre: IVec2,
    /// Half the width and half the height before turning, both above zero.
    pub half_size: IVec2,
    /// How far it is turned, clockwise.
    pub angle: Angle,
}

impl Obb {
    /// A box from its middle, half its size and its turn.
    pub const fn new(centre: IVec2, half_size: IVec2, angle: Angle) -> Obb {
        Obb { centre, half_size, angle }
    }

    /// The corners, clockwise from the one that is at the top left before turning.
    pub fn corners(self) -> [IVec2; 4] {
        let (right, down) = self.half_axes();
        [-right - down, right - down, right + down, down - right].map(|offset| self.centre + offset)
    }

    /// The smallest upright box that holds this one.
    pub(super) fn bounds(self) -> Aabb {
        let (right, down) = self.half_axes();
        Aabb::around(self.centre, right.abs() + down.abs())
    }

    /// The point of the outline that is nearest to `point`.
    pub(super) fn closest_on_outline(self, point: IVec2) -> IVec2 {
        let [a, b, c, d] = self.corners();
        let on_side = |(from, to): (IVec2, IVec2)| {
            let side = to - from;
            let whole = dot(side, side).max(1);
            from + scale(side, dot(point - from, side).clamp(0, whole).into(), whole.into())
        };
        nearest(point, [(a, b), (b, c), (c, d), (d, a)].map(on_side))
    }

    /// From the centre to the middles of two neighbouring sides.
    fn half_axes(self) -> (IVec2, IVec2) {
        (self.angle.direction(self.half_size.x), self.angle.direction(self.half_size.y).perp())
    }
}

/// Which of `corners` is nearest to `point`.
pub(super) fn nearest(point: IVec2, corners: [IVec2; 4]) -> IVec2 {
    corners.into_iter().min_by_key(|&at| dot(at - point, at - point)).unwrap_or(point)
}
