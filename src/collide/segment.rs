//! Ray casts: a line segment against a box, a circle or the grid.
//!
//! A segment hits what it gets inside. One that grazes an edge, or ends on a surface, only
//! touches. One that starts inside hits at once, with no normal.

use glam::{IVec2, ivec2};

use super::grid::line_at;
use super::ramp_cast::is_inside_solid;
use super::rounding::{divide_outward, dot, sqrt_ceil};
use super::{Aabb, Axis, Cell, Circle, Grid, Ramp, Shape, Sub, TILE, Time};

/// The path of a bullet, a laser or a line of sight.
///
/// ```
/// use snap8::collide::{Aabb, Segment};
/// use snap8::ivec2;
///
/// let wall = Aabb::new(ivec2(30, -50), ivec2(1, 100));
/// let hit = Segment::new(ivec2(0, 0), ivec2(120, 40)).cast_box(wall).unwrap();
/// assert_eq!(hit.time.fraction(), (1, 4));
/// assert_eq!((hit.point, hit.normal), (ivec2(30, 10), ivec2(-1, 0)));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Segment {
    /// Where it starts.
    pub from: IVec2,
    /// From its start to its end.
    pub motion: IVec2,
}

/// Where a segment first gets inside something.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Hit {
    /// When. Exact for boxes and tiles. For a circle it is seldom a fraction, and comes early by
    /// less than a sub-pixel of travel.
    pub time: Time,
    /// Out of the surface: one unit along an axis for boxes and tiles, [`Ramp::normal`] for a
    /// sloped face, and from the centre to `point` for a circle. Zero if the segment starts inside.
    pub normal: IVec2,
    /// Where, within a sub-pixel on each axis. Never inside, unless the segment starts there.
    pub point: IVec2,
}

impl Segment {
    /// The segment that starts at `from` and ends `motion` further on.
    pub const fn new(from: IVec2, motion: IVec2) -> Segment {
        Segment { from, motion }
    }

    /// Where it enters `target`. Exactly on a corner, it hits the top or the bottom.
    pub fn cast_box(self, target: Aabb) -> Option<Hit> {
        if Shape::Box(target).overlaps(Shape::Point(self.from)) {
            return Some(self.inside());
        }
        // The slab method: it is inside while it is between both pairs of sides: from the later
        // entry until the earlier exit.
        let point = Aabb::new(self.from, IVec2::ZERO);
        let (mut entry, mut exit) = (None, Time::END);
        for axis in [Axis::X, Axis::Y] {
            let travel = axis.of(self.motion);
            if travel != 0 {
                let gap = point.gap_to(axis, travel, target);
                let time = self.time_at(axis, gap);
                if entry.is_none_or(|(other, _)| time >= other) {
                    entry = Some((time, axis));
                }
                exit = exit.min(self.time_at(axis, gap + axis.of(target.size)));
            } else if !point.overlaps_on(axis, target) {
                return None;
            }
        }
        let (time, axis) = entry?;
        (Time::START..exit).contains(&time).then(|| self.hit_side(time, axis))
    }

    /// Where it enters `target`.
    ///
    /// ```
    /// use snap8::collide::{Circle, Segment};
    /// use snap8::ivec2;
    ///
    /// let ball = Circle::new(ivec2(100, 30), 50);
    /// let hit = Segment::new(ivec2(0, 0), ivec2(200, 0)).cast_circle(ball).unwrap();
    /// assert_eq!((hit.point, hit.normal), (ivec2(60, 0), ivec2(-40, -30)));
    /// ```
    pub fn cast_circle(self, target: Circle) -> Option<Hit> {
        if target.contains(self.from) {
            return Some(self.inside());
        }
        // It is on the rim when |offset + t·motion|² = radius², that is a·t² - 2b·t + c = 0.
        let offset = self.from - target.centre;
        let a = i128::from(dot(self.motion, self.motion));
        let b = i128::from(-dot(offset, self.motion));
        let c = i128::from(dot(offset, offset) - i64::from(target.radius).pow(2));
        let discriminant = b * b - a * c;
        let stops_short = b >= a && !target.contains(self.from + self.motion);
        if b <= 0 || discriminant <= 0 || stops_short {
            return None;
        }
        let early = b - sqrt_ceil(discriminant);
        // Rounding away from the centre keeps the point outside.
        let part = |start: Sub, travel: Sub| {
            divide_outward(i128::from(start) * a + i128::from(travel) * early, a)
        };
        let normal = ivec2(part(offset.x, self.motion.x), part(offset.y, self.motion.y));
        Some(Hit { time: Time::new(early as i64, a as i64), normal, point: target.centre + normal })
    }

    /// Where it first enters a solid tile or a ramp, or comes down on a one-way tile.
    ///
    /// Tiles that touch are one wall: it cannot run along the seam between two, nor slip between
    /// two that meet at a corner.
    ///
    /// ```
    /// use snap8::collide::{Block, Cell, Segment, px};
    /// use snap8::ivec2;
    ///
    /// let wall = |cell: Cell| if cell.x == 3 { Block::Solid } else { Block::Air };
    /// let hit = Segment::new(ivec2(0, px(8)), ivec2(px(999), 0)).cast_grid(&wall).unwrap();
    /// assert_eq!(hit.point, ivec2(px(24), px(8)));
    /// ```
    pub fn cast_grid(self, grid: &(impl Grid + ?Sized)) -> Option<Hit> {
        if is_inside_solid(grid, self.from) {
            return Some(self.inside());
        }
        let (step, length) = (self.motion.signum(), self.motion.abs());
        // A DDA grid traversal. `cell` is the cell that the segment is leaving, and `gap` is how
        // far from its start it does so, on each axis.
        let mut cell = Cell::at(self.from - step.max(IVec2::ZERO));
        let mut gap = (cell.bounds().pos + step.max(IVec2::ZERO) * TILE - self.from) * step;
        loop {
            let on_ramp = Ramp::at(grid, cell).and_then(|ramp| self.cast_ramp(ramp));
            if on_ramp.is_some() || !gap.cmplt(length).any() {
                return on_ramp;
            }
            // Each time is gap / length; multiplying across compares them without dividing.
            let x_later_by = gap.as_i64vec2().perp_dot(length.as_i64vec2());
            let crossing = ivec2(
                if x_later_by <= 0 { step.x } else { 0 },
                if x_later_by >= 0 { step.y } else { 0 },
            );
            let has_left_start = gap != IVec2::ZERO;
            let at_ramp_join = || {
                let corner = self.from + gap * step;
                let is_corner = crossing == step && Cell::at(corner).bounds().pos == corner;
                is_corner.then(|| self.stopped_at_join(grid, corner, has_left_start))?
            };
            if let Some(axis) =
                self.stopped(grid, cell, crossing, has_left_start).or_else(at_ramp_join)
            {
                return Some(self.hit_side(self.time_at(axis, axis.of(gap)), axis));
            }
            cell = cell.offset(crossing.x, crossing.y);
            gap += crossing.abs() * TILE;
        }
    }

    /// The axis of the side that stops it, if any, as it leaves `cell` by `crossing`.
    /// A gap of no width between two tiles stops it only once it `has_left_start`.
    fn stopped(
        self,
        grid: &(impl Grid + ?Sized),
        cell: Cell,
        crossing: IVec2,
        has_left_start: bool,
    ) -> Option<Axis> {
        let stops = |by: IVec2| {
            let next = cell.offset(by.x, by.y);
            grid.block(next).stops(by.y > 0) && Ramp::at(grid, next).is_none()
        };
        if crossing.x != 0 && crossing.y != 0 {
            let (x_stops, y_stops) = (stops(crossing * IVec2::X), stops(crossing * IVec2::Y));
            let axis = if x_stops && !y_stops { Axis::X } else { Axis::Y };
            return (stops(crossing) || (has_left_start && x_stops && y_stops)).then_some(axis);
        }
        let axis = if crossing.x != 0 { Axis::X } else { Axis::Y };
        let side = axis.other();
        let start = side.of(self.from);
        if side.of(self.motion) != 0 || line_at(start - 1) == line_at(start) {
            return stops(crossing).then_some(axis);
        }
        // It runs along a grid line, and passes if either side of the line is open.
        let closed = |lane: IVec2| stops(lane + crossing) || (has_left_start && stops(lane));
        (closed(IVec2::ZERO) && closed(side.vector(-1, 0))).then_some(axis)
    }

    /// When it has gone `distance` on `axis`, on which it moves.
    fn time_at(self, axis: Axis, distance: Sub) -> Time {
        Time::new(distance.into(), axis.of(self.motion).abs().into())
    }

    fn hit_side(self, time: Time, axis: Axis) -> Hit {
        let normal = axis.vector(-axis.of(self.motion).signum(), 0);
        Hit { time, normal, point: self.from + time.of(self.motion) }
    }

    pub(super) fn inside(self) -> Hit {
        Hit { time: Time::START, normal: IVec2::ZERO, point: self.from }
    }
}
