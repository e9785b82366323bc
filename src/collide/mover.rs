//! The movement rule: the only code that moves a box through the grid.
//!
//! A move is cut into steps of at most [`MAX_STEP`] on each axis, and each step has three parts.
//!
//! 1. **Probe** each axis from where the box stands: the new column over the rows that the box
//!    covers, and the new row over its columns.
//! 2. **Snap** a blocked axis flush against what blocks it.
//! 3. **Check the diagonal.** If both axes still cross a grid line, one cell is untested. If it
//!    is solid, snap the axis that would have crossed later.
//!
//! Those are all the cells that a step can touch, so a box that starts outside every solid
//! stays outside. Free-standing solids go through the same three parts. Once one axis is
//! stopped, what is left of a long move is a straight slide, which has no diagonal to check.
//!
//! The parts are `#[inline(always)]` so that each is compiled for its axis.

use std::hint::select_unpredictable;

use glam::{IVec2, ivec2};

use super::corner::Corner;
use super::grid::line_at;
use super::{
    Aabb, Axis, Block, Cell, Grid, MAX_STEP, Probe, ProbeKind, Sub, TILE, Watch, off_grid,
};

/// What a box can run into. Asking it about a move changes nothing and allocates nothing.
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
    grid: &'a G,
    solids: &'a [Aabb],
    dropping: bool,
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
    /// `body` after it was `allowed` only so much of what it `wanted`.
    #[inline]
    fn by(body: Aabb, wanted: IVec2, allowed: IVec2) -> Moved {
        Moved { body: body.moved(allowed), contact: (wanted - allowed).signum() }
    }

    /// `velocity` without the parts that ran into something.
    #[inline]
    pub fn slide(&self, velocity: IVec2) -> IVec2 {
        IVec2::select(self.contact.cmpeq(IVec2::ZERO), velocity, IVec2::ZERO)
    }
}

/// The column or row that a box's leading edge meets next.
#[derive(Clone, Copy)]
struct Ahead {
    line: i32,
    /// How far the edge can go before it enters that line.
    gap: Sub,
}

impl Ahead {
    #[inline]
    fn of(body: Aabb, axis: Axis, travel: Sub) -> Ahead {
        let (start, end) = (axis.of(body.pos), axis.of(body.end()));
        let forward = travel > 0;
        Ahead {
            line: select_unpredictable(forward, line_at(end - 1) + 1, line_at(start) - 1),
            gap: select_unpredictable(forward, -end, start).rem_euclid(TILE),
        }
    }
}

impl<'a, G: Grid + ?Sized> Mover<'a, G> {
    /// A mover that is stopped by the tiles of `grid`.
    #[inline]
    pub fn new(grid: &'a G) -> Self {
        Mover { grid, solids: &[], dropping: false }
    }

    /// Is stopped by these boxes too: platforms, crates, anything that is off the grid.
    #[inline]
    #[must_use]
    pub fn with_solids(self, solids: &'a [Aabb]) -> Self {
        Mover { solids, ..self }
    }

    /// Passes down through one-way tiles.
    #[inline]
    #[must_use]
    pub fn dropping(self) -> Self {
        Mover { dropping: true, ..self }
    }

    /// Moves `body` by `motion`, sliding along whatever stops it.
    #[inline]
    pub fn sweep(&self, body: Aabb, motion: IVec2) -> Moved {
        self.sweep_watched(body, motion, &mut ())
    }

    /// Like [`Mover::sweep`], and tells `watch` of every probe and step.
    #[inline]
    pub fn sweep_watched(&self, body: Aabb, motion: IVec2, watch: &mut impl Watch) -> Moved {
        match motion.abs().max_element() {
            0 => Moved { body, contact: IVec2::ZERO },
            1..=MAX_STEP => Moved::by(body, motion, self.step(body, motion, watch)),
            longest => self.sweep_in_steps(body, motion, steps_in(longest), watch),
        }
    }

    /// Whether something is flush against the side of `body` that `direction` points to.
    #[inline]
    pub fn is_touching(&self, body: Aabb, direction: IVec2) -> bool {
        self.sweep(body, direction.signum()).contact != IVec2::ZERO
    }

    /// Whether `body` is standing on something.
    #[inline]
    pub fn is_grounded(&self, body: Aabb) -> bool {
        self.is_touching(body, IVec2::Y)
    }

    /// Whether `body` is clear of every solid.
    pub fn is_free(&self, body: Aabb) -> bool {
        Cell::under(body).all(|cell| self.grid.block(cell) != Block::Solid)
            && !self.solids.iter().any(|solid| solid.overlaps(body))
    }

    /// A long move: equal steps until something is in the way, and then a slide along it.
    #[inline]
    fn sweep_in_steps(
        &self,
        mut body: Aabb,
        mut remaining: IVec2,
        steps: i32,
        watch: &mut impl Watch,
    ) -> Moved {
        for steps_left in (1..steps + 1).rev() {
            // Division rounds towards zero, so a move and its mirror image are cut alike.
            let wanted = remaining / steps_left;
            let allowed = self.step(body, wanted, watch);
            remaining -= wanted;
            if allowed != wanted {
                let mut moved = Moved::by(body, wanted, allowed);
                remaining = moved.slide(remaining);
                self.slide(&mut moved, Axis::X, remaining.x, watch);
                self.slide(&mut moved, Axis::Y, remaining.y, watch);
                return moved;
            }
            body = body.moved(wanted);
        }
        Moved { body, contact: IVec2::ZERO }
    }

    /// One step: how much of `wanted` the box may move.
    #[inline(always)]
    fn step(&self, body: Aabb, wanted: IVec2, watch: &mut impl Watch) -> IVec2 {
        let distance = ivec2(
            self.probe(body, Axis::X, wanted.x, watch),
            self.probe(body, Axis::Y, wanted.y, watch),
        );
        let allowed = self.check_diagonal(body, wanted, distance, watch) * wanted.signum();
        watch.step(body, allowed);
        allowed
    }

    /// Parts 1 and 2: how far the box may go, of one step's `travel` on `axis` alone.
    #[inline(always)]
    fn probe(&self, body: Aabb, axis: Axis, travel: Sub, watch: &mut impl Watch) -> Sub {
        let distance = self.distance_among_solids(body, axis, travel);
        let ahead = Ahead::of(body, axis, travel);
        let hit = distance > ahead.gap && self.test_line(body, axis, travel, ahead.line, watch);
        select_unpredictable(hit, ahead.gap, distance)
    }

    /// Part 3: cuts `distance` short if it ends in a corner that neither probe looked at.
    #[inline(always)]
    fn check_diagonal(
        &self,
        body: Aabb,
        wanted: IVec2,
        distance: IVec2,
        watch: &mut impl Watch,
    ) -> IVec2 {
        let column = Ahead::of(body, Axis::X, wanted.x);
        let row = Ahead::of(body, Axis::Y, wanted.y);
        let cell = Cell::new(column.line, row.line);
        let tile = Corner { gap: ivec2(column.gap, row.gap), wanted };
        let hit = tile.is_entered_by(distance)
            && self.test(cell, ProbeKind::Diagonal, tile.is_landing(), watch);
        match self.solids {
            [] if hit => tile.snap(distance),
            [] => distance,
            solids => off_grid::check_diagonal(solids, hit.then_some(tile), body, wanted, distance),
        }
    }

    /// Goes on by `travel`, of any length, on `axis` alone: probes one line after another.
    #[inline(always)]
    fn slide(&self, moved: &mut Moved, axis: Axis, travel: Sub, watch: &mut impl Watch) {
        if travel == 0 {
            return;
        }
        let (body, way) = (moved.body, axis.vector(travel.signum(), 0));
        let mut distance = self.distance_among_solids(body, axis, travel);
        let Ahead { mut line, mut gap } = Ahead::of(body, axis, travel);
        while gap < distance && !self.test_line(body, axis, travel, line, watch) {
            (line, gap) = (line + travel.signum(), gap + TILE);
        }
        distance = distance.min(gap);
        for gone in (0..steps_in(distance)).map(|step| step * MAX_STEP) {
            watch.step(body.moved(way * gone), way * MAX_STEP.min(distance - gone));
        }
        moved.body = body.moved(way * distance);
        moved.contact += way * i32::from(distance < travel.abs());
    }

    /// How far the free-standing solids let the box go, of `travel` on `axis` alone.
    #[inline(always)]
    fn distance_among_solids(&self, body: Aabb, axis: Axis, travel: Sub) -> Sub {
        match self.solids {
            [] => travel.abs(),
            solids => off_grid::probe(solids, body, axis, travel),
        }
    }

    /// Whether any cell of a column or row is in the way, over all that the box covers of it.
    #[inline(always)]
    fn test_line(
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
        let mut hit = false;
        for across in line_at(side.of(body.pos))..line_at(side.of(body.end()) - 1) + 1 {
            let IVec2 { x, y } = axis.vector(line, across);
            hit |= self.test(Cell::new(x, y), kind, landing, watch);
        }
        hit
    }

    /// Whether `cell` is in the way. `landing` says that the box comes down on its top edge.
    #[inline(always)]
    fn test(&self, cell: Cell, kind: ProbeKind, landing: bool, watch: &mut impl Watch) -> bool {
        let hit = self.grid.block(cell).stops(landing && !self.dropping);
        watch.probe(Probe { cell, kind, hit });
        hit
    }
}

/// The fewest steps that cover `distance`.
#[inline]
fn steps_in(distance: Sub) -> i32 {
    (distance + MAX_STEP - 1) / MAX_STEP
}
