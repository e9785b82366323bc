//! [`Watch`]: callbacks by which the mover reports each probe and step, for the hitbox overlay and
//! for tests along the path. The watcher is a type parameter, so with `()` they compile to nothing.

use glam::IVec2;

use super::{Aabb, Axis, Cell, Ramp, Sub};

/// Why the mover tested a cell. A *new* column or row is one that the box enters in this step.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ProbeKind {
    /// The new column.
    X,
    /// The new row.
    Y,
    /// The new column's cell in the new row.
    Diagonal,
}

/// One cell that the mover tested.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Probe {
    /// The cell.
    pub cell: Cell,
    /// Why it was tested.
    pub kind: ProbeKind,
    /// Whether it was in the way.
    pub hit: bool,
}

/// Something that stopped a box.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Obstacle {
    /// A tile. Of several side by side, the rightmost or the lowest.
    Cell(Cell),
    /// The box at this index of [`Mover::with_solids`](super::Mover::with_solids).
    Solid(usize),
}

/// A [`Watch`] that keeps what stopped one move, on each axis.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct StoppedBy {
    /// The wall.
    pub x: Option<Obstacle>,
    /// The floor or ceiling.
    pub y: Option<Obstacle>,
}

/// Hears about a move as it happens.
pub trait Watch {
    /// A cell was tested.
    fn probe(&mut self, _probe: Probe) {}

    /// `obstacle` cut `axis` short. If several do, the box ends flush with the last.
    fn snap(&mut self, _axis: Axis, _obstacle: Obstacle) {}

    /// The diagonal check found a corner in the way of the step `wanted`. `gap` is the distance to
    /// the corner on each axis. `stopped` is the axis that gets there later, and is snapped next.
    fn corner(&mut self, _gap: IVec2, _wanted: IVec2, _stopped: Axis) {}

    /// On its way across, the box went `dy` down the face of `ramp`. Below zero, it was lifted.
    fn ramp(&mut self, _ramp: Ramp, _dy: Sub) {}

    /// The box went by `motion` from `from`, in a straight line. Test hazards and pickups
    /// against each step, and no speed can skip them.
    fn step(&mut self, _from: Aabb, _motion: IVec2) {}
}

/// Ignores every report.
impl Watch for () {}

/// Passes every report to both.
impl<A: Watch, B: Watch> Watch for (&mut A, &mut B) {
    #[inline]
    fn probe(&mut self, probe: Probe) {
        self.0.probe(probe);
        self.1.probe(probe);
    }

    #[inline]
    fn snap(&mut self, axis: Axis, obstacle: Obstacle) {
        self.0.snap(axis, obstacle);
        self.1.snap(axis, obstacle);
    }

    #[inline]
    fn corner(&mut self, gap: IVec2, wanted: IVec2, stopped: Axis) {
        self.0.corner(gap, wanted, stopped);
        self.1.corner(gap, wanted, stopped);
    }

    #[inline]
    fn ramp(&mut self, ramp: Ramp, dy: Sub) {
        self.0.ramp(ramp, dy);
        self.1.ramp(ramp, dy);
    }

    #[inline]
    fn step(&mut self, from: Aabb, motion: IVec2) {
        self.0.step(from, motion);
        self.1.step(from, motion);
    }
}

/// Keeps every probe.
impl Watch for Vec<Probe> {
    fn probe(&mut self, probe: Probe) {
        self.push(probe);
    }
}

impl Watch for StoppedBy {
    fn snap(&mut self, axis: Axis, obstacle: Obstacle) {
        match axis {
            Axis::X => self.x = Some(obstacle),
            Axis::Y => self.y = Some(obstacle),
        }
    }
}
