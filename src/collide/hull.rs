//! The separating axis test (SAT), for any two shapes.
//!
//! Two convex shapes are apart exactly when their projections on some axis are apart, and only a
//! few axes need trying: the normal of each straight side, and for a circle the line from the other
//! shape's nearest corner to its centre. If no axis separates them, the axis on which the projections
//! overlap least gives the minimum translation vector: the shortest way out.
//!
//! Axes are integer vectors of any length. Nothing is normalised, so the test is exact.

use glam::{IVec2, ivec2};

use super::obb::nearest;
use super::rounding::{FINE_BITS, divide_outward, dot, fine_length};
use super::{Shape, Sub};

/// One form for every shape: a parallelogram or a triangle, rounded by `radius` and swept along
/// `motion`. For a point or a circle, the four corners are the same point.
#[derive(Clone, Copy)]
pub(super) struct Hull {
    corners: [IVec2; 4],
    radius: Sub,
    motion: IVec2,
}

impl Hull {
    pub(super) fn of(shape: Shape) -> Hull {
        let (corners, radius) = match shape {
            Shape::Point(point) => ([point; 4], 0),
            Shape::Box(aabb) => (aabb.corners(), 0),
            Shape::Circle(circle) => ([circle.centre; 4], circle.radius),
            Shape::Rotated(obb) => (obb.corners(), 0),
        };
        Hull { corners, radius, motion: IVec2::ZERO }
    }

    /// Only the sides from `a` to `b` and from `b` to `c` may slant.
    pub(super) fn triangle([a, b, c]: [IVec2; 3]) -> Hull {
        Hull { corners: [a, b, c, c], radius: 0, motion: IVec2::ZERO }
    }

    /// All the area that the shape passes over on its way along `motion`.
    pub(super) fn swept(self, motion: IVec2) -> Hull {
        Hull { motion, ..self }
    }

    /// An axis, pointing from `other` to this hull, on which their projections do not overlap.
    pub(super) fn separating_axis(&self, other: &Hull) -> Option<IVec2> {
        let radii = i128::from(self.radius + other.radius);
        self.axes(other).find(|&axis| {
            // gap / |axis| >= radii, squared to do without the root.
            let gap = i128::from(self.gap(other, axis));
            gap >= 0 && gap * gap >= radii * radii * i128::from(dot(axis, axis))
        })
    }

    /// The shortest move that takes this hull out of `other`, which it overlaps.
    pub(super) fn way_out(&self, other: &Hull) -> IVec2 {
        let radii = i128::from(self.radius + other.radius);
        let moves = self.axes(other).map(|axis| {
            // The overlap times the axis's length, in fixed point with `FINE_BITS` after the point.
            let depth =
                radii * fine_length(axis) - (i128::from(self.gap(other, axis)) << FINE_BITS);
            let square = i128::from(dot(axis, axis)) << FINE_BITS;
            // Rounding outward, so that the move is never just too short.
            let part = |part: Sub| divide_outward(i128::from(part) * depth, square);
            ivec2(part(axis.x), part(axis.y))
        });
        moves.min_by_key(|&step| dot(step, step)).unwrap_or_default()
    }

    /// Every axis worth trying, in both directions. Up comes first, so that it wins ties.
    fn axes(&self, other: &Hull) -> impl Iterator<Item = IVec2> {
        [IVec2::NEG_Y, IVec2::NEG_X]
            .into_iter()
            .chain(self.own_axes(other))
            .chain(other.own_axes(self))
            .filter(|&axis| axis != IVec2::ZERO)
            .flat_map(|axis| [axis, -axis])
    }

    /// The slanted axes that this hull brings to the test, or zero in their place.
    fn own_axes(&self, other: &Hull) -> [IVec2; 3] {
        let [a, b, c, _] = self.corners;
        let axes = if self.radius > 0 {
            let from_corner = |centre: IVec2| centre - nearest(centre, other.corners);
            [from_corner(a), from_corner(a - other.motion), IVec2::ZERO]
        } else {
            [b - a, c - b, self.motion].map(IVec2::perp)
        };
        axes.map(|axis| if axis.x == 0 || axis.y == 0 { IVec2::ZERO } else { axis })
    }

    /// How far this hull's projection starts past the end of the other's, times the length of
    /// `axis`. The radii are left out.
    fn gap(&self, other: &Hull, axis: IVec2) -> i64 {
        -self.projection_end(-axis) - other.projection_end(axis)
    }

    /// Where the projection on `axis` ends.
    fn projection_end(&self, axis: IVec2) -> i64 {
        let [a, b, c, d] = self.corners.map(|corner| dot(corner, axis));
        a.max(b).max(c).max(d) + dot(self.motion, axis).max(0)
    }
}
