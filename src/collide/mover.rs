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
//! stays outside. Free-standing solids go through the same three parts.

use glam::{IVec2, Vec2Swizzles, ivec2};

use super::grid::line_at;
use super::{Aabb, Axis, Block, Cell, Grid, MAX_STEP, Probe, ProbeKind, Sub, TILE, Watch};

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
        if travel > 0 {
            let line = line_at(end - 1) + 1;
            Ahead { line, gap: line * TILE - end }
        } else {
            let line = line_at(start) - 1;
            Ahead { line, gap: start - (line + 1) * TILE }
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
        let mut moved = Moved { body, contact: IVec2::ZERO };
        let mut steps_left = (motion.abs().max_element() + MAX_STEP - 1) / MAX_STEP;
        let mut remaining = motion;
        while remaining != IVec2::ZERO {
            // Division rounds towards zero, so a move and its mirror image are cut alike.
            let wanted = remaining / steps_left;
            let allowed = self.step(moved.body, wanted, watch);
            watch.step(moved.body, allowed);
            moved.body = moved.body.moved(allowed);
            moved.contact += (wanted - allowed).signum();
            remaining = moved.slide(remaining - wanted);
            steps_left -= 1;
        }
        moved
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

    /// One step: how much of `wanted` the box may move.
    #[inline]
    fn step(&self, body: Aabb, wanted: IVec2, watch: &mut impl Watch) -> IVec2 {
        let allowed = ivec2(
            self.probe(body, Axis::X, wanted.x, watch),
            self.probe(body, Axis::Y, wanted.y, watch),
        );
        self.check_diagonal(body, wanted, allowed, watch)
    }

    /// Parts 1 and 2: how much of `travel` the box may move on `axis` alone.
    #[inline]
    fn probe(&self, body: Aabb, axis: Axis, travel: Sub, watch: &mut impl Watch) -> Sub {
        let mut distance = travel.abs();
        let ahead = Ahead::of(body, axis, travel);
        if distance > ahead.gap {
            let (kind, landing) = match axis {
                Axis::X => (ProbeKind::X, false),
                Axis::Y => (ProbeKind::Y, travel > 0),
            };
            let side = axis.other();
            for across in line_at(side.of(body.pos))..line_at(side.of(body.end()) - 1) + 1 {
                let IVec2 { x, y } = axis.vector(ahead.line, across);
                if self.test(Cell::new(x, y), kind, landing, watch) {
                    distance = ahead.gap;
                }
            }
        }
        for &solid in self.solids {
            let gap = body.gap_to(axis, travel, solid);
            if gap >= 0 && body.overlaps_on(axis.other(), solid) {
                distance = distance.min(gap);
            }
        }
        distance * travel.signum()
    }

    /// Part 3: cuts `allowed` short if it ends in a corner that neither probe looked at.
    #[inline]
    fn check_diagonal(
        &self,
        body: Aabb,
        wanted: IVec2,
        mut allowed: IVec2,
        watch: &mut impl Watch,
    ) -> IVec2 {
        let column = Ahead::of(body, Axis::X, wanted.x);
        let row = Ahead::of(body, Axis::Y, wanted.y);
        let corner = Corner { gap: ivec2(column.gap, row.gap), wanted };
        let cell = Cell::new(column.line, row.line);
        let tile = Some(corner).filter(|corner| {
            corner.is_entered_by(allowed)
                && self.test(cell, ProbeKind::Diagonal, corner.is_landing(), watch)
        });
        // Earliest first, since a snap can keep the box out of the later ones.
        let corners = self.solids.iter().map(|&solid| Corner::of(body, wanted, solid)).chain(tile);
        while let Some(first) =
            corners.clone().filter(|corner| corner.is_entered_by(allowed)).min_by_key(Corner::order)
        {
            allowed = first.snap(allowed);
        }
        allowed
    }

    /// Whether `cell` is in the way. `landing` says that the box comes down on its top edge.
    #[inline]
    fn test(&self, cell: Cell, kind: ProbeKind, landing: bool, watch: &mut impl Watch) -> bool {
        let hit = self.grid.block(cell).stops(landing && !self.dropping);
        watch.probe(Probe { cell, kind, hit });
        hit
    }
}

/// The near corner of something that lies diagonally ahead of a step.
#[derive(Clone, Copy)]
struct Corner {
    /// How far the box can go on each axis before it passes the corner.
    gap: IVec2,
    wanted: IVec2,
}

impl Corner {
    #[inline]
    fn of(body: Aabb, wanted: IVec2, solid: Aabb) -> Corner {
        let gap = |axis: Axis| body.gap_to(axis, axis.of(wanted), solid);
        Corner { gap: ivec2(gap(Axis::X), gap(Axis::Y)), wanted }
    }

    /// Whether `motion` passes it on both axes.
    #[inline]
    fn is_entered_by(&self, motion: IVec2) -> bool {
        self.gap.min_element() >= 0 && motion.abs().cmpgt(self.gap).all()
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
    fn is_landing(&self) -> bool {
        self.later_axis() == Axis::Y && self.wanted.y > 0
    }

    /// Sorts by the time of entry. At equal times, a side comes before an exact corner.
    #[inline]
    fn order(&self) -> (i32, i32) {
        (self.times().max_element(), self.times().min_element())
    }

    /// `motion`, stopped flush on the axis that crosses later.
    #[inline]
    fn snap(&self, motion: IVec2) -> IVec2 {
        let axis = self.later_axis();
        axis.vector(axis.of(self.gap * motion.signum()), axis.other().of(motion))
    }
}
