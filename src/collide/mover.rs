//! The movement rule: the only code that moves a box through the grid.
//!
//! A move is cut into steps of at most [`MAX_STEP`] on each axis, and each step has three parts.
//!
//! 1. **Probe** each axis from where the box stands: the new column over the rows that the box
//!    covers, and the new row over its columns. Its corners alone would not do: a box that is
//!    taller than a tile can have a block between them.
//! 2. **Snap** a blocked axis flush against what blocks it.
//! 3. **Check the diagonal.** If both axes still cross a grid line, one cell is untested. If it
//!    is solid, snap the axis that would have crossed later.
//!
//! Those are all the cells that a step can touch, so a box that starts outside every solid
//! stays outside. Solids that are off the grid, such as crates, go through the same three parts.
//! Once one axis is stopped, the rest of a long move lies on the other axis, and has no diagonal to
//! check.
//!
//! A step that comes within reach of a ramp follows the rule in `ramp_step.rs` instead.
//!
//! The `inline` attributes compile each part for its axis, which makes a move much faster.

use std::hint::{cold_path, select_unpredictable};

use glam::{IVec2, ivec2};

use super::corner::Corner;
use super::grid::line_at;
use super::{Aabb, Axis, Cell, Grid, MAX_STEP, Ramp, Sub, TILE, off_grid};
use super::{Obstacle, Probe, ProbeKind, Watch};

/// Moves boxes through a tile grid, and past any other solid boxes. It holds no state: a move
/// returns the new position, and allocates nothing.
///
/// ```
/// use snap8::collide::{Aabb, Block, Cell, Mover, px};
/// use snap8::ivec2;
///
/// let floor = |cell: Cell| if cell.y == 4 { Block::Solid } else { Block::Air };
/// let body = Aabb::new(ivec2(0, 0), ivec2(px(6), px(7)));
///
/// let moved = Mover::new(&floor).sweep(body, ivec2(px(3), px(100)));
/// assert_eq!(moved.body.end().y, px(32)); // flush on the floor, however fast it fell
/// assert_eq!(moved.contact, ivec2(0, 1));
/// ```
#[derive(Debug)]
pub struct Mover<'a, G: ?Sized> {
    pub(crate) grid: &'a G,
    pub(crate) solids: &'a [Aabb],
    pub(crate) dropping: bool,
}

// Deriving these would require the grid to be `Copy` too.
impl<G: ?Sized> Copy for Mover<'_, G> {}
impl<G: ?Sized> Clone for Mover<'_, G> {
    fn clone(&self) -> Self {
        *self
    }
}

/// Where a move ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Moved {
    /// The box, at its new place.
    pub body: Aabb,
    /// The side that was stopped on each axis: -1 left or top, 1 right or bottom, 0 neither.
    ///
    /// A box can touch a ledge and slide off it in one move, so ask [`Mover::is_grounded`]
    /// whether it is standing.
    pub contact: IVec2,
}

impl Moved {
    /// `velocity` without the parts that ran into something.
    pub fn slide(&self, velocity: IVec2) -> IVec2 {
        IVec2::select(self.contact.cmpeq(IVec2::ZERO), velocity, IVec2::ZERO)
    }
}

impl<'a, G: Grid + ?Sized> Mover<'a, G> {
    /// A mover that is stopped by the tiles of `grid`.
    pub fn new(grid: &'a G) -> Self {
        Mover { grid, solids: &[], dropping: false }
    }

    /// Is stopped by these boxes too: platforms, crates, anything that is off the grid.
    #[must_use]
    pub fn with_solids(self, solids: &'a [Aabb]) -> Self {
        Mover { solids, ..self }
    }

    /// Passes down through one-way tiles.
    #[must_use]
    pub fn dropping(self) -> Self {
        Mover { dropping: true, ..self }
    }

    /// Moves `body` by `motion`, sliding along whatever stops it.
    #[inline]
    pub fn sweep(&self, body: Aabb, motion: IVec2) -> Moved {
        self.sweep_watched(body, motion, &mut ())
    }

    /// Like [`Mover::sweep`], and reports to `watch` every probe, snap and step.
    #[inline]
    pub fn sweep_watched(&self, body: Aabb, motion: IVec2, watch: &mut impl Watch) -> Moved {
        if self.grid.has_ramps() {
            // Without the hint, a grid that has none pays to set up this call.
            cold_path();
            return self.sweep_among_ramps(body, motion, motion.y >= 0, watch);
        }
        match motion.abs().max_element() {
            0 => Moved { body, contact: IVec2::ZERO },
            1..=MAX_STEP => self.step(body, motion, watch),
            longest => self.sweep_in_steps(body, motion, steps_in(longest), watch),
        }
    }

    /// Whether something is flush against the side of `body` that `direction` points to.
    pub fn is_touching(&self, body: Aabb, direction: IVec2) -> bool {
        self.sweep(body, direction.signum()).contact != IVec2::ZERO
    }

    /// Whether `body` is standing on something.
    #[inline]
    pub fn is_grounded(&self, body: Aabb) -> bool {
        if self.grid.has_ramps() {
            return self.is_touching(body, IVec2::Y);
        }
        // Every tick asks this, and one probe is much quicker than a whole move.
        self.probe(body, Axis::Y, 1, &mut ()) == 0
    }

    /// Whether `body` is clear of every solid.
    pub fn is_free(&self, body: Aabb) -> bool {
        let is_in = |cell: Cell| match Ramp::at(self.grid, cell) {
            Some(ramp) => ramp.overlaps(body),
            // The box is not landing, so a one-way tile does not count.
            None => self.grid.block(cell).stops(false),
        };
        !Cell::under(body).any(is_in) && !self.solids.iter().any(|solid| solid.overlaps(body))
    }

    /// One step, of at most [`MAX_STEP`] on each axis.
    #[inline(always)]
    pub(super) fn step(&self, body: Aabb, wanted: IVec2, watch: &mut impl Watch) -> Moved {
        let x = self.probe(body, Axis::X, wanted.x, watch);
        let y = self.probe(body, Axis::Y, wanted.y, watch);
        let distance = self.check_diagonal(body, wanted, ivec2(x, y), watch);
        let direction = wanted.signum();
        let allowed = distance * direction;
        watch.step(body, allowed);
        let contact = IVec2::select(allowed.cmpeq(wanted), IVec2::ZERO, direction);
        Moved { body: body.moved(allowed), contact }
    }

    /// Probes and snaps: returns how much of `travel` is free on `axis` alone, as a distance.
    #[inline(always)]
    pub(super) fn probe(&self, body: Aabb, axis: Axis, travel: Sub, watch: &mut impl Watch) -> Sub {
        let distance = self.probe_solids(body, axis, travel, watch);
        let (line, gap) = line_ahead(body, axis, travel);
        let hit = gap < distance && self.probe_line(body, axis, travel, line, watch);
        if hit { gap } else { distance }
    }

    /// The diagonal check: cuts `distance` short if it ends in a cell that neither probe tested.
    #[inline(always)]
    fn check_diagonal(
        &self,
        body: Aabb,
        wanted: IVec2,
        distance: IVec2,
        watch: &mut impl Watch,
    ) -> IVec2 {
        let (column, gap_x) = line_ahead(body, Axis::X, wanted.x);
        let (row, gap_y) = line_ahead(body, Axis::Y, wanted.y);
        let cell = Cell::new(column, row);
        let corner = Corner { obstacle: Obstacle::Cell(cell), gap: ivec2(gap_x, gap_y), wanted };
        let hit = corner.is_entered_by(distance)
            && self.probe_cell(cell, ProbeKind::Diagonal, corner.is_landing(), watch);
        match self.solids {
            [] if hit => corner.snap(distance, watch),
            [] => distance,
            solids => {
                let tile = hit.then_some(corner);
                off_grid::check_diagonal(solids, tile, body, wanted, distance, watch)
            }
        }
    }

    /// How much of `travel` on `axis` alone is free of the solids that are off the grid.
    #[inline(always)]
    pub(super) fn probe_solids(
        &self,
        body: Aabb,
        axis: Axis,
        travel: Sub,
        watch: &mut impl Watch,
    ) -> Sub {
        match self.solids {
            [] => travel.abs(),
            solids => off_grid::probe(solids, body, axis, travel, watch),
        }
    }

    /// Whether the box is blocked by a cell in `line`, the column or row that it is about to enter.
    #[inline(always)]
    fn probe_line(
        &self,
        body: Aabb,
        axis: Axis,
        travel: Sub,
        line: i32,
        watch: &mut impl Watch,
    ) -> bool {
        let (kind, landing) = match axis {
            Axis::X => (ProbeKind::X, false),
            Axis::Y => (ProbeKind::Y, travel > 0),
        };
        let side = axis.other();
        let mut blocked = false;
        for across in line_at(side.of(body.pos))..line_at(side.of(body.end()) - 1) + 1 {
            let IVec2 { x, y } = axis.vector(line, across);
            let hit = self.probe_cell(Cell::new(x, y), kind, landing, watch);
            if hit {
                watch.snap(axis, Obstacle::Cell(Cell::new(x, y)));
            }
            blocked |= hit;
        }
        blocked
    }

    /// Whether `cell` is in the way. `landing` says that the box comes down on its top edge.
    #[inline(always)]
    fn probe_cell(
        &self,
        cell: Cell,
        kind: ProbeKind,
        landing: bool,
        watch: &mut impl Watch,
    ) -> bool {
        let hit = self.grid.block(cell).stops(landing && !self.dropping);
        watch.probe(Probe { cell, kind, hit });
        hit
    }

    /// A long move: equal steps until one axis is stopped, and then the rest of the other.
    #[inline]
    fn sweep_in_steps(
        &self,
        body: Aabb,
        mut remaining: IVec2,
        steps: i32,
        watch: &mut impl Watch,
    ) -> Moved {
        let mut moved = Moved { body, contact: IVec2::ZERO };
        for steps_left in (1..steps + 1).rev() {
            // Division rounds towards zero, so a move and its mirror image are cut alike.
            let wanted = remaining / steps_left;
            remaining -= wanted;
            moved = self.step(moved.body, wanted, watch);
            match (moved.contact.x, moved.contact.y) {
                (0, 0) => {}
                (0, _) => return self.finish_on(Axis::X, moved, remaining.x, watch),
                (_, 0) => return self.finish_on(Axis::Y, moved, remaining.y, watch),
                _ => break,
            }
        }
        moved
    }

    /// Finishes a move whose other axis was stopped: goes on by `travel`, of any length, along
    /// `axis`.
    #[inline(always)]
    fn finish_on(&self, axis: Axis, moved: Moved, travel: Sub, watch: &mut impl Watch) -> Moved {
        let (body, direction) = (moved.body, axis.vector(travel.signum(), 0));
        let distance = self.probe_solids(body, axis, travel, watch);
        let (mut line, mut gap) = line_ahead(body, axis, travel);
        while gap < distance && !self.probe_line(body, axis, travel, line, watch) {
            (line, gap) = (line + travel.signum(), gap + TILE);
        }
        let distance = distance.min(gap);
        for travelled in (0..steps_in(distance)).map(|step| step * MAX_STEP) {
            watch.step(
                body.moved(direction * travelled),
                direction * MAX_STEP.min(distance - travelled),
            );
        }
        let contact =
            if distance < travel.abs() { moved.contact + direction } else { moved.contact };
        Moved { body: body.moved(direction * distance), contact }
    }
}

/// The column or row that the leading edge of `body` meets next, and how far away it is.
#[inline]
pub(super) fn line_ahead(body: Aabb, axis: Axis, travel: Sub) -> (i32, Sub) {
    let (start, end) = (axis.of(body.pos), axis.of(body.end()));
    // An `if` that does not branch, since the processor cannot predict the direction.
    let line = select_unpredictable(travel > 0, line_at(end - 1) + 1, line_at(start) - 1);
    let gap = select_unpredictable(travel > 0, -end, start).rem_euclid(TILE);
    (line, gap)
}

/// The fewest steps that cover `distance`.
pub(super) fn steps_in(distance: Sub) -> i32 {
    (distance + MAX_STEP - 1) / MAX_STEP
}
