//! Which side of a corner a step runs into. The mover asks this in its *diagonal check*, of the one
//! cell that a diagonal step can enter though neither axis has probed it.

use glam::{IVec2, Vec2Swizzles};

use super::{Axis, Obstacle, Watch};

/// The near corner of something that lies diagonally ahead of a step.
#[derive(Clone, Copy)]
pub(super) struct Corner {
    pub(super) obstacle: Obstacle,
    /// How far the box can go on each axis before it passes the corner.
    pub(super) gap: IVec2,
    /// The step, before anything cut it short.
    pub(super) wanted: IVec2,
}

impl Corner {
    /// Whether going `distance` passes it on both axes.
    #[inline]
    pub(super) fn is_entered_by(&self, distance: IVec2) -> bool {
        self.gap.min_element() >= 0 && (distance - self.gap).min_element() > 0
    }

    /// When each axis crosses: gap / speed, multiplied by both speeds to avoid dividing.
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

    /// Sorts corners by the time at which the box hits them. At equal times, a hit on a side comes
    /// before one exactly on the corner.
    pub(super) fn order(&self) -> (i32, i32) {
        (self.times().max_element(), self.times().min_element())
    }

    /// `distance`, stopped flush on the axis that crosses later.
    #[inline]
    pub(super) fn snap(&self, distance: IVec2, watch: &mut impl Watch) -> IVec2 {
        let axis = self.later_axis();
        watch.corner(self.gap, self.wanted, axis);
        watch.snap(axis, self.obstacle);
        axis.vector(axis.of(self.gap), axis.other().of(distance))
    }
}
