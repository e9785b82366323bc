//! The axis-aligned box. Every comparison of edges is strict, which is what makes touching
//! different from overlapping.

use glam::{IVec2, ivec2};

use super::{Axis, Sub};

/// A box whose sides are parallel to the axes.
///
/// ```
/// use snap8::{collide::Aabb, ivec2};
///
/// let a = Aabb::new(ivec2(0, 0), ivec2(10, 10));
/// assert!(a.overlaps(a.moved(ivec2(9, 0))));
/// assert!(!a.overlaps(a.moved(ivec2(10, 0)))); // they only touch
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Aabb {
    /// The top-left corner.
    pub pos: IVec2,
    /// The width and height, both above zero.
    pub size: IVec2,
}

impl Aabb {
    /// A box from its top-left corner and its size.
    #[inline]
    pub const fn new(pos: IVec2, size: IVec2) -> Aabb {
        Aabb { pos, size }
    }

    /// The box that reaches `half_size` from `centre` on each side.
    #[inline]
    pub(crate) fn around(centre: IVec2, half_size: IVec2) -> Aabb {
        Aabb::new(centre - half_size, 2 * half_size)
    }

    /// The bottom-right corner, just outside the box.
    #[inline]
    pub fn end(self) -> IVec2 {
        self.pos + self.size
    }

    /// The middle, rounded towards the top left.
    #[inline]
    pub fn centre(self) -> IVec2 {
        self.pos + self.size / 2
    }

    /// The corners, clockwise from the top left.
    #[inline]
    pub fn corners(self) -> [IVec2; 4] {
        let (pos, end) = (self.pos, self.end());
        [pos, ivec2(end.x, pos.y), end, ivec2(pos.x, end.y)]
    }

    /// The point of the box or its outline that is nearest to `point`.
    #[inline]
    pub(crate) fn closest_point(self, point: IVec2) -> IVec2 {
        point.max(self.pos).min(self.end())
    }

    /// The same box, `motion` further on.
    #[inline]
    #[must_use]
    pub fn moved(self, motion: IVec2) -> Aabb {
        Aabb::new(self.pos + motion, self.size)
    }

    /// The box with every side pushed out by `margin`.
    #[inline]
    #[must_use]
    pub fn grown(self, margin: Sub) -> Aabb {
        Aabb::new(self.pos - margin, self.size + 2 * margin)
    }

    /// The smallest box that holds this one all the way along `motion`.
    #[inline]
    #[must_use]
    pub fn stretched(self, motion: IVec2) -> Aabb {
        Aabb::new(self.pos + motion.min(IVec2::ZERO), self.size + motion.abs())
    }

    /// Whether the boxes share any area.
    #[inline]
    pub fn overlaps(self, other: Aabb) -> bool {
        self.overlaps_on(Axis::X, other) && self.overlaps_on(Axis::Y, other)
    }

    /// Whether this box stands on top of `other`.
    #[inline]
    pub fn rests_on(self, other: Aabb) -> bool {
        self.end().y == other.pos.y && self.overlaps_on(Axis::X, other)
    }

    /// Whether the boxes' projections on `axis` share any length.
    #[inline]
    pub(crate) fn overlaps_on(self, axis: Axis, other: Aabb) -> bool {
        axis.of(self.pos) < axis.of(other.end()) && axis.of(other.pos) < axis.of(self.end())
    }

    /// How far this box can go on `axis`, the way that `travel` points, before its leading edge
    /// meets the near edge of `other`. Negative once it is past that edge.
    #[inline]
    pub(crate) fn gap_to(self, axis: Axis, travel: Sub, other: Aabb) -> Sub {
        if travel > 0 {
            axis.of(other.pos) - axis.of(self.end())
        } else {
            axis.of(self.pos) - axis.of(other.end())
        }
    }
}
