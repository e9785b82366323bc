//! The movement rule beside a ramp. Every other step is the one in `mover.rs`.
//!
//! A *step* is a piece of a move, shorter than a tile. A ramp's *face* is its sloping side, and its
//! *tip* is the top of that.
//!
//! A ramp turns motion across into motion up or down, so the axes cannot be probed apart.
//! The step takes them in turn instead, and each part starts where the last one ended.
//!
//! 1. **Up**, if the box is rising. A ramp's underside is a ceiling like any other.
//! 2. **Across.** A face ahead lifts the box as it goes. If it rests on a face that falls away,
//!    and is not rising, it follows that down. A ramp's tall side is a wall.
//! 3. **Down**, if it is falling, until its uphill bottom corner meets a face.
//!
//! Neither the lift nor the descent touches the velocity, so a standing box does not slide and a
//! peak does not throw one up. The part across goes in *strides*, within which the same things are
//! above and below the box. So one probe settles a stride, and a step ends exactly where moves of
//! one sub-pixel each would.

use glam::{IVec2, ivec2};

use super::mover::{line_ahead, steps_in};
use super::{Aabb, Axis, Cell, Grid, Moved, Mover, Obstacle, Probe, ProbeKind, Ramp};
use super::{Sub, TILE, Watch};

impl<G: Grid + ?Sized> Mover<'_, G> {
    /// The ramp whose face or tip `body` rests on. In a valley, the one on the left.
    pub fn ramp_under(&self, body: Aabb) -> Option<Ramp> {
        let mut ramps = Cell::under(below(body, 1)).filter_map(|cell| Ramp::at(self.grid, cell));
        ramps.find(|ramp| ramp.floor_under(body) == body.end().y)
    }

    /// A move of any length on a grid that has ramps. With `sticks_to_ramps`, a box that stands on
    /// a ramp follows it downhill and does not fly off.
    #[inline(never)]
    pub(super) fn sweep_among_ramps(
        self,
        body: Aabb,
        motion: IVec2,
        sticks_to_ramps: bool,
        watch: &mut impl Watch,
    ) -> Moved {
        let mut moved = Moved { body, contact: IVec2::ZERO };
        let mut remaining = motion;
        for steps_left in (1..steps_in(motion.abs().max_element()) + 1).rev() {
            let wanted = remaining / steps_left;
            let mut in_reach = Cell::under(moved.body.stretched(wanted).stretched(IVec2::Y));
            let step = if in_reach.any(|cell| self.grid.block(cell).uphill().is_some()) {
                self.ramp_step(moved.body, wanted, sticks_to_ramps, watch)
            } else {
                self.step(moved.body, wanted, watch)
            };
            moved = Moved { body: step.body, contact: moved.contact + step.contact };
            remaining = step.slide(remaining - wanted);
            if remaining == IVec2::ZERO {
                break;
            }
        }
        moved
    }

    /// One step: up, across and down.
    fn ramp_step(
        &self,
        from: Aabb,
        wanted: IVec2,
        sticks_to_ramps: bool,
        watch: &mut impl Watch,
    ) -> Moved {
        let up = self.probe(from, Axis::Y, wanted.y.min(0), watch);
        let body = self.go_across(from.moved(ivec2(0, -up)), wanted.x, sticks_to_ramps, watch);
        let down = self.probe_floor(body, wanted.y.max(0), None, watch);
        let body = body.moved(ivec2(0, down));
        watch.step(from, body.pos - from.pos);
        // Being lifted or lowered is no contact: the box keeps its speed.
        let allowed = ivec2(body.pos.x - from.pos.x, down - up);
        Moved { body, contact: (wanted - allowed).signum() }
    }

    /// The move across, in strides that each end at a grid line or a solid's side. The box is
    /// lifted to the edge of one column before it probes the next, or the flat tile at the top of a
    /// ramp would be a wall.
    fn go_across(
        &self,
        mut body: Aabb,
        travel: Sub,
        sticks_to_ramps: bool,
        watch: &mut impl Watch,
    ) -> Aabb {
        let (direction, mut left) = (travel.signum(), travel.abs());
        while left > 0 && !self.probe_wall(body, direction, watch) {
            let stride = left.min(self.longest_stride(body, direction));
            let mut next = body.moved(ivec2(direction * stride, 0));
            let swept = body.stretched(next.pos - body.pos);
            let feet = body.end().y;
            let (ahead, behind) = (foot_cell(next, direction, -1), foot_cell(body, -direction, 0));
            if let Some(ramp) = Ramp::at(self.grid, ahead)
                && ramp.uphill == direction
                && ramp.overlaps(next)
            {
                let lift = self.probe(swept, Axis::Y, ramp.floor_under(next) - feet, &mut ());
                next.pos.y -= lift;
                watch.ramp(ramp, -lift);
                if ramp.overlaps(next) {
                    // There is no more room above, so it stops flush with the face.
                    watch.snap(Axis::X, Obstacle::Cell(ahead));
                    let back = (-ramp.gap_to_face(next)).min(stride);
                    return next.moved(ivec2(-direction * back, 0));
                }
            } else if let Some(ramp) = Ramp::at(self.grid, behind)
                && sticks_to_ramps
                && ramp.floor_under(body) == feet
                && ramp.uphill == -direction
            {
                let drop =
                    self.probe_floor(swept, ramp.floor_under(next) - feet, Some(ramp), &mut ());
                next.pos.y += drop;
                watch.ramp(ramp, drop);
            }
            (body, left) = (next, left - stride);
        }
        body
    }

    /// How far the box can go before either of its sides passes a grid line or a solid's side.
    /// Until then the same things are above and below it, and nothing new is ahead.
    fn longest_stride(&self, body: Aabb, direction: i32) -> Sub {
        let (_, to_enter) = line_ahead(body, Axis::X, direction);
        let lines = [to_enter, TILE - line_ahead(body, Axis::X, -direction).1];
        let sides = self.solids.iter().flat_map(|&solid| {
            let gap = body.gap_to(Axis::X, direction, solid);
            [gap, gap + body.size.x + solid.size.x]
        });
        sides.chain(lines).filter(|&distance| distance > 0).fold(TILE, Sub::min)
    }

    /// Whether the box is flush against something on that side that it cannot walk up.
    fn probe_wall(&self, body: Aabb, direction: i32, watch: &mut impl Watch) -> bool {
        let mut blocked = self.probe_solids(body, Axis::X, direction, watch) == 0;
        let (column, gap) = line_ahead(body, Axis::X, direction);
        if gap > 0 {
            return blocked;
        }
        let (head, feet) = (Cell::at(body.pos).y, foot_cell(body, direction, -1).y);
        for cell in (head..feet + 1).map(|row| Cell::new(column, row)) {
            let hit = match Ramp::at(self.grid, cell) {
                Some(ramp) if cell.y == feet => {
                    ramp.uphill != direction && ramp.overlaps(body.moved(ivec2(direction, 0)))
                }
                // `false`: the box is not landing on it, so a one-way platform lets it through.
                _ => self.grid.block(cell).stops(false),
            };
            watch.probe(Probe { cell, kind: ProbeKind::X, hit });
            if hit {
                watch.snap(Axis::X, Obstacle::Cell(cell));
            }
            blocked |= hit;
        }
        blocked
    }

    /// The move down: how much of `travel` is free. It passes through the ramp `ignored`.
    fn probe_floor(
        &self,
        body: Aabb,
        travel: Sub,
        ignored: Option<Ramp>,
        watch: &mut impl Watch,
    ) -> Sub {
        let mut distance = self.probe_solids(body, Axis::Y, travel, watch);
        for cell in Cell::under(below(body, travel)).filter(|_| travel > 0) {
            let (floor, stops) = match Ramp::at(self.grid, cell) {
                Some(ramp) => (ramp.floor_under(body), Some(ramp) != ignored),
                None => (cell.bounds().pos.y, self.grid.block(cell).stops(!self.dropping)),
            };
            let gap = floor - body.end().y;
            let hit = stops && (0..travel).contains(&gap) && gap <= distance;
            watch.probe(Probe { cell, kind: ProbeKind::Y, hit });
            if hit {
                watch.snap(Axis::Y, Obstacle::Cell(cell));
                distance = gap;
            }
        }
        distance
    }
}

/// The strip of that `depth` under the feet of `body`.
fn below(body: Aabb, depth: Sub) -> Aabb {
    Aabb::new(ivec2(body.pos.x, body.end().y), ivec2(body.size.x, depth))
}

/// The cell at the bottom corner on one `side`: just above the feet if `dy` is -1, below if 0.
fn foot_cell(body: Aabb, side: i32, dy: Sub) -> Cell {
    Cell::at(ivec2(if side > 0 { body.end().x - 1 } else { body.pos.x }, body.end().y + dy))
}
