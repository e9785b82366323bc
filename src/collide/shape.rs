//! Any shape against any other: whether they overlap, and what to do about it.
//!
//! Overlap is exact. Points and moves that fall between sub-pixels are rounded, and each
//! function says which way.

use glam::IVec2;

use super::hull::Hull;
use super::rounding::{dot, scale};
use super::{Aabb, Circle, Obb};

/// One of the four shapes.
///
/// ```
/// use snap8::collide::{Aabb, Circle, Shape};
/// use snap8::ivec2;
///
/// let brick = Shape::from(Aabb::new(ivec2(0, 0), ivec2(100, 100)));
/// let ball = Shape::from(Circle::new(ivec2(130, 140), 50));
///
/// assert_eq!(brick.closest_point(ivec2(130, 140)), ivec2(100, 100));
/// assert!(!ball.overlaps(brick)); // its rim only touches that corner
/// assert_eq!(ball.separating_axis(brick), Some(ivec2(30, 40)));
///
/// let sunk = ball.moved(ivec2(-6, -8));
/// assert_eq!(sunk.separation(brick), Some(ivec2(6, 8)));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Shape {
    /// A point. It overlaps a shape that it is strictly inside, so never another point.
    Point(IVec2),
    /// An upright box.
    Box(Aabb),
    /// A circle.
    Circle(Circle),
    /// A rotated box.
    Rotated(Obb),
}

impl Shape {
    /// An upright box that holds the shape: the smallest, but for a point, which gets a
    /// sub-pixel on every side. If two shapes overlap, so do their bounds.
    #[inline]
    pub fn bounds(self) -> Aabb {
        match self {
            Shape::Point(point) => Aabb::around(point, IVec2::ONE),
            Shape::Box(aabb) => aabb,
            Shape::Circle(circle) => Aabb::around(circle.centre, IVec2::splat(circle.radius)),
            Shape::Rotated(obb) => obb.bounds(),
        }
    }

    /// The same shape, `motion` further on.
    #[inline]
    #[must_use]
    pub fn moved(self, motion: IVec2) -> Shape {
        match self {
            Shape::Point(point) => Shape::Point(point + motion),
            Shape::Box(aabb) => Shape::Box(aabb.moved(motion)),
            Shape::Circle(circle) => Circle { centre: circle.centre + motion, ..circle }.into(),
            Shape::Rotated(obb) => Obb { centre: obb.centre + motion, ..obb }.into(),
        }
    }

    /// Whether the shapes overlap.
    #[inline]
    pub fn overlaps(self, other: Shape) -> bool {
        match (self, other) {
            (Shape::Box(a), Shape::Box(b)) => a.overlaps(b),
            (Shape::Circle(a), Shape::Circle(b)) => {
                Circle::new(a.centre, a.radius + b.radius).contains(b.centre)
            }
            (Shape::Circle(circle), Shape::Box(aabb))
            | (Shape::Box(aabb), Shape::Circle(circle)) => {
                circle.contains(aabb.closest_point(circle.centre))
            }
            _ => self.separating_axis(other).is_none(),
        }
    }

    /// The proof that two shapes are apart: an axis on which their projections do not overlap.
    /// It points from `other` to this shape and may have any length. `None` if they overlap.
    pub fn separating_axis(self, other: Shape) -> Option<IVec2> {
        Hull::of(self).separating_axis(&Hull::of(other))
    }

    /// The smallest move that takes this shape out of `other`, or `None` if they do not overlap.
    ///
    /// A slanted move is rounded outward, so after it they never overlap. Of equal moves, up
    /// wins, then down, then left.
    pub fn separation(self, other: Shape) -> Option<IVec2> {
        self.overlaps(other).then(|| Hull::of(self).way_out(&Hull::of(other)))
    }

    /// The point of this shape that is nearest to `point`, to the nearest sub-pixel. That is
    /// `point` itself if it is inside.
    pub fn closest_point(self, point: IVec2) -> IVec2 {
        match self {
            _ if self.overlaps(Shape::Point(point)) => point,
            Shape::Point(own) => own,
            Shape::Box(aabb) => aabb.closest_point(point),
            Shape::Circle(circle) => circle.rim(point - circle.centre),
            Shape::Rotated(obb) => obb.closest_on_outline(point),
        }
    }

    /// A point of this shape that is furthest in `direction`, to the nearest sub-pixel: where
    /// its projection on that axis ends.
    pub fn furthest_point(self, direction: IVec2) -> IVec2 {
        let furthest = |corners: [IVec2; 4]| {
            corners.into_iter().max_by_key(|&corner| dot(corner, direction)).unwrap_or_default()
        };
        match self {
            Shape::Point(point) => point,
            Shape::Box(aabb) => furthest(aabb.corners()),
            Shape::Circle(circle) => circle.rim(direction),
            Shape::Rotated(obb) => furthest(obb.corners()),
        }
    }
}

impl Aabb {
    /// Whether this box overlaps `shape` at any time of a straight move by `motion`, both ends
    /// included. No speed skips a thin hazard or a small pickup.
    ///
    /// ```
    /// use snap8::collide::{Aabb, Circle, Shape};
    /// use snap8::ivec2;
    ///
    /// let bullet = Aabb::new(ivec2(0, 0), ivec2(4, 4));
    /// let target = Shape::from(Circle::new(ivec2(50, 0), 10));
    /// assert!(!target.overlaps(bullet.moved(ivec2(100, 0)).into()));
    /// assert!(bullet.overlaps_along(ivec2(100, 0), target));
    /// ```
    #[inline]
    pub fn overlaps_along(self, motion: IVec2, shape: Shape) -> bool {
        self.stretched(motion).overlaps(shape.bounds())
            && Hull::of(self.into()).swept(motion).separating_axis(&Hull::of(shape)).is_none()
    }

    /// The smallest move that takes this box out of `other`, or `None` if they do not overlap.
    /// It lies on the axis of least penetration; of equal moves, up wins, then down, then left.
    ///
    /// ```
    /// use snap8::{collide::Aabb, ivec2};
    ///
    /// let wall = Aabb::new(ivec2(0, 0), ivec2(10, 10));
    /// assert_eq!(wall.moved(ivec2(8, 3)).separation(wall), Some(ivec2(2, 0)));
    /// ```
    pub fn separation(self, other: Aabb) -> Option<IVec2> {
        Shape::Box(self).separation(Shape::Box(other))
    }
}

/// `velocity` after it bounces off a surface, to the nearest sub-pixel.
///
/// `normal` points out of the surface and may have any length, so a separation will do.
/// A velocity that already leads away is left alone, or a ball that overlaps for two ticks
/// would turn round twice and stick.
///
/// ```
/// use snap8::{collide::bounce, ivec2};
///
/// assert_eq!(bounce(ivec2(30, 40), ivec2(0, -7)), ivec2(30, -40));
/// assert_eq!(bounce(ivec2(0, 40), ivec2(1, -1)), ivec2(40, 0));
/// ```
pub fn bounce(velocity: IVec2, normal: IVec2) -> IVec2 {
    let approach = -dot(velocity, normal);
    if approach <= 0 {
        return velocity;
    }
    velocity + scale(normal, 2 * i128::from(approach), dot(normal, normal).into())
}

impl From<IVec2> for Shape {
    fn from(point: IVec2) -> Shape {
        Shape::Point(point)
    }
}

impl From<Aabb> for Shape {
    fn from(aabb: Aabb) -> Shape {
        Shape::Box(aabb)
    }
}

impl From<Circle> for Shape {
    fn from(circle: Circle) -> Shape {
        Shape::Circle(circle)
    }
}

impl From<Obb> for Shape {
    fn from(obb: Obb) -> Shape {
        Shape::Rotated(obb)
    }
}
