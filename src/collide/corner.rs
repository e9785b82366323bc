//! The geometry of the diagonal check: which side of a corner a step runs into.

use glam::{IVec2, Vec2Swizzles, ivec2};

use super::{Aabb, Axis};

/// The near corner of something that lies diagonally ahead of a step.
#[derive(Clone, Copy)]
pub(super) struct Corner {
    /// How far the box can go on each axis before it passes the corner.
    pub(super) gap: IVec2,
    /// The step, before anything cut it short.
    pub(super) wanted: IVec2,
}

impl Corner {
    /// The corner of `solid` that faces `body`.
    #[inline]
    pub(super) fn of(body: Aabb, wanted: IVec2, solid: Aabb) -> Corner {
        let gap = |axis: Axis| body.gap_to(axis, axis.of(wanted), solid);
        Corner { gap: ivec2(gap(Axis::X), gap(Axis::Y)), wanted }
    }

    /// Whether going `distance` passes it on both axes.
    #[inline]
    pub(super) fn is_entered_by(&self, distance: IVec2) -> bool {
        self.gap.min_element() >= 0 && (distance - self.gap).min_element() > 0
    }

    /// When each axis crosses. That is gap / speed, here multiplied by both speeds to stay whole.
    #[inline]
    fn times(&self) -> IVec2 {
        self.gap * self.wanted.yx().abs()
    }

    /// The axis that crosses later. A tie goes the player's way: a falling box lands on top,
    /// and a rising one slides up the side.
    #[inline]
    fn later_axis(&self) -> Axis {
        let IVec2 { x, y } = self.times();
        if y > x || (y == x && self.wanted.y > 0) { Axis::Y } else { Axis::X }
    }

    /// Whether the box would come down on top.
    #[inline]
    pub(super) fn is_landing(&self) -> bool {
        self.later_axis() == Axis::Y && self.wanted.y > 0
    }

    /// Sorts by the time of entry. At equal times, a side comes before an exact corner.
    #[inline]
    pub(super) fn order(&self) -> (i32, i32) {
        (self.times().max_element(), self.times().min_element())
    }

    /// `distance`, stopped flush on the axis that crosses later.
    #[inline]
    pub(super) fn snap(&self, distance: IVec2) -> IVec2 {
        let axis = self.later_axis();
        axis.vector(axis.of(self.gap), axis.other().of(distance))
    }
}
