//! [`Report`]: what happened in a step, as data.

use glam::IVec2;

use super::Event;
use crate::collide::{Axis, Cell, Obstacle, Watch};

/// What happened in one step.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Report {
    /// It jumped: off the ground or a ladder, out of water, or in the air.
    pub jumped: bool,
    /// It jumped off a wall.
    pub wall_jumped: bool,
    /// It began a dash.
    pub dashed: bool,
    /// It came down on something.
    pub landed: bool,
    /// It took hold of a ladder, or climbed another tile of it.
    pub climbed: bool,
    /// It went into water, or came out.
    pub splashed: bool,
    /// It swam another tile.
    pub swam: bool,
    /// Some part of its path was [deadly](super::Surroundings::is_deadly).
    pub touched_hazard: bool,
    /// The side that was stopped on each axis: -1 left or top, 1 right or bottom, 0 neither.
    pub contact: IVec2,
    /// The tiles that it ran into.
    pub hits: Hits,
}

impl Report {
    #[inline]
    pub(super) fn record(&mut self, event: Event) {
        match event {
            Event::Jumped => self.jumped = true,
            Event::WallJumped => self.wall_jumped = true,
            Event::Dashed => self.dashed = true,
            Event::Landed => self.landed = true,
            Event::Climbed => self.climbed = true,
            Event::Splashed => self.splashed = true,
            Event::Swam => self.swam = true,
        }
    }
}

/// The tiles that a move ran into. A corner counts even if a nudge then took the character round
/// it, so a block that breaks from below, or in a dash, always does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Hits {
    /// Those that the head hit, from left to right.
    pub ceiling: Cells,
    /// Those that a side hit, from top to bottom.
    pub wall: Cells,
}

impl Hits {
    /// Forgets a floor, and whatever the move got past after all.
    #[inline]
    pub(super) fn keep_only(&mut self, contact: IVec2) {
        if contact.y >= 0 {
            self.ceiling = Cells::default();
        }
        if contact.x == 0 {
            self.wall = Cells::default();
        }
    }
}

impl Watch for Hits {
    #[inline]
    fn snap(&mut self, axis: Axis, obstacle: Obstacle) {
        let cells = if axis == Axis::X { &mut self.wall } else { &mut self.ceiling };
        match obstacle {
            Obstacle::Cell(cell) => cells.add(cell, axis == Axis::X),
            Obstacle::Solid(_) => *cells = Cells::default(),
        }
    }
}

/// Some cells of one row or column, up to 32 apart. It is an iterator over them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cells {
    first: Cell,
    is_column: bool,
    /// Bit `n` stands for the cell that is `n` after the first.
    bits: u32,
}

impl Cells {
    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.bits == 0
    }

    /// Adds a cell further along the same line. Any other is a new obstacle, and starts afresh.
    #[inline]
    fn add(&mut self, cell: Cell, is_column: bool) {
        let (dx, dy) = (cell.x - self.first.x, cell.y - self.first.y);
        match if is_column { (dx, dy) } else { (dy, dx) } {
            (0, along @ 0..32) if self.bits != 0 => self.bits |= 1 << along,
            _ => *self = Cells { first: cell, is_column, bits: 1 },
        }
    }
}

impl Iterator for Cells {
    type Item = Cell;

    fn next(&mut self) -> Option<Cell> {
        let along = (self.bits != 0).then(|| self.bits.trailing_zeros().cast_signed())?;
        self.bits &= self.bits - 1;
        Some(if self.is_column { self.first.offset(0, along) } else { self.first.offset(along, 0) })
    }
}
