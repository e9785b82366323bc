//! Two things that ramps need drawn differently: sprites are lowered to meet the slope, and the
//! overlay outlines the true triangle. The ramps' own art is in `tiles`.

use glam::{IVec2, ivec2};
use snap8::collide::{Aabb, Cell, Grid, Mover, Ramp, Sub};
use snap8::sim::{EntityKind, Role, World};

use super::overlay::{Overlay, role_color};
use crate::app::gfx::{Rect, to_pixels};

/// The offset in pixels to add to the sprite of whatever has this `body`. On a ramp a box rests on
/// its uphill corner, so a sprite drawn exactly in the box would seem to float.
pub fn slope_offset(world: &World, body: Aabb) -> IVec2 {
    let gap_to_slope = if world.level().has_ramps() { gap_to_slope(world, body) } else { 0 };
    to_pixels(body.pos + ivec2(0, gap_to_slope)) - to_pixels(body.pos)
}

/// How far the slope is below the middle of the body's bottom edge. A body that stands on a crate
/// gets the crate's gap, so that a stack is lowered together.
fn gap_to_slope(world: &World, mut body: Aabb) -> Sub {
    let mover = Mover::new(world.level());
    let crates = || world.entities().iter().filter(|entity| entity.kind == EntityKind::Crate);
    // A stack is followed down only so far, so that the cost of a frame has a bound.
    for _ in 0..8 {
        if let Some(ramp) = mover.ramp_under(body) {
            let middle = Aabb::new(ivec2(body.centre().x, body.end().y - 1), IVec2::ONE);
            let gap = mover.sweep(middle, ivec2(0, body.size.x / 2)).body.pos.y - middle.pos.y;
            // With its middle past the ramp's high end and over nothing, the body is not lowered.
            let is_past_tip = ramp.floor_under(middle) == ramp.bounds.pos.y;
            return if is_past_tip && gap == body.size.x / 2 { 0 } else { gap };
        }
        let Some(below) = crates().find(|below| body.rests_on(below.body)) else { break };
        body = below.body;
    }
    0
}

impl Overlay {
    /// Draws the triangle of each ramp in view. `opacity` is that of its filling.
    pub fn ramps(self, grid: &impl Grid, opacity: f32) {
        let mut ramps: Vec<_> =
            Cell::under(self.seen()).filter_map(|at| Ramp::at(grid, at)).collect();
        ramps.dedup();
        let (pen, color) = (self.pen(), role_color(Role::Solid));
        for ramp in ramps {
            let area = self.area(ramp.bounds);
            for row in (0..area.size.y).filter(|_| opacity > 0.0) {
                let width = row * ramp.run();
                let x = if ramp.uphill > 0 { area.end().x - width } else { area.pos.x };
                pen.fill(Rect::new(x, area.pos.y + row, width, 1), color.faded(opacity));
            }
            pen.polygon(
                &ramp.corners().map(|corner| self.to_window(corner)),
                self.bold_width(),
                color,
            );
        }
    }
}
