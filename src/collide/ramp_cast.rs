//! Ray casts against ramps: the triangle itself, and the joins between it and its neighbours, where
//! a ray could otherwise slip through a gap of no width.

use glam::{I64Vec2, IVec2, ivec2};

use super::rounding::dot;
use super::{Axis, Cell, Grid, Hit, Ramp, Segment, Time};

/// How finely the surroundings of a point are sampled, in parts of a sub-pixel.
const FINE: i64 = 32;

/// The directions in which a point's surroundings are sampled. Each is so near an axis that it fits
/// inside the thin end of the longest ramp.
const AROUND: [[i64; 2]; 8] =
    [[16, 1], [1, 16], [-1, 16], [-16, 1], [-16, -1], [-1, -16], [1, -16], [16, -1]];

impl Segment {
    /// Where it enters `target`. On the sloped face the normal is [`Ramp::normal`].
    pub fn cast_ramp(self, target: Ramp) -> Option<Hit> {
        // The low end of the slope, and the high end.
        let [toe, tip, _] = target.corners();
        let sides = [(tip, ivec2(target.uphill, 0)), (toe, IVec2::Y), (toe, target.normal())];
        // As for a box, it is inside from the latest entry until the earliest exit.
        let (mut entry, mut exit) = (None, Time::END);
        for (corner, normal) in sides {
            let (height, approach) = (dot(self.from - corner, normal), -dot(self.motion, normal));
            if approach < 0 {
                exit = exit.min(Time::new(-height, -approach));
            } else if height >= 0 && approach == 0 {
                return None;
            } else if height >= 0 {
                let time = Time::new(height, approach);
                if entry.is_none_or(|(other, _)| time >= other) {
                    entry = Some((time, normal));
                }
            }
        }
        let Some((time, normal)) = entry else {
            return (exit > Time::START).then(|| self.inside());
        };
        // Rounding each part the way that the normal points keeps the point outside.
        let point = self.from + time.rounded_towards(self.motion, normal);
        (time < exit).then_some(Hit { time, normal, point })
    }

    /// The segment passes exactly through `corner`, where grid lines cross. If a ramp joins another
    /// tile there and blocks it, returns the axis that is blocked. As between two blocks, it can
    /// neither run along a seam nor, once it `has_left_start`, slip between two corners that meet.
    pub(super) fn stopped_at_join(
        self,
        grid: &(impl Grid + ?Sized),
        corner: IVec2,
        has_left_start: bool,
    ) -> Option<Axis> {
        let cells = [(-1, -1), (0, -1), (-1, 0), (0, 0)];
        let is_ramp = |(dx, dy)| Ramp::at(grid, Cell::at(corner).offset(dx, dy)).is_some();
        if !cells.into_iter().any(is_ramp) {
            return None;
        }
        let is_closed_on = |side: i64| {
            solid_around(grid, corner)
                .any(|direction| self.motion.as_i64vec2().perp_dot(direction) * side > 0)
        };
        let is_seam = self.motion.abs().min_element() == 0
            && is_inside_solid(grid, corner + self.motion.signum());
        let axis = if self.motion.y == 0 { Axis::X } else { Axis::Y };
        (is_seam || (has_left_start && is_closed_on(-1) && is_closed_on(1))).then_some(axis)
    }
}

/// Whether there is solid on every side of `point`.
pub(super) fn is_inside_solid(grid: &(impl Grid + ?Sized), point: IVec2) -> bool {
    AROUND.into_iter().all(|direction| is_solid_towards(grid, point, direction.into()))
}

/// The directions in which there is solid right beside `point`.
fn solid_around(grid: &(impl Grid + ?Sized), point: IVec2) -> impl Iterator<Item = I64Vec2> {
    AROUND
        .into_iter()
        .map(I64Vec2::from)
        .filter(move |&direction| is_solid_towards(grid, point, direction))
}

fn is_solid_towards(grid: &(impl Grid + ?Sized), point: IVec2, direction: I64Vec2) -> bool {
    let cell = Cell::at(point + direction.signum().as_ivec2().min(IVec2::ZERO));
    // `false` is for "not landing on it", so a one-way platform does not count as solid.
    let Some(ramp) = Ramp::at(grid, cell) else { return grid.block(cell).stops(false) };
    let from_toe = (point - ramp.corners()[0]).as_i64vec2() * FINE + direction;
    from_toe.dot(ramp.normal().as_i64vec2()) < 0
}
