//! A way to see what the mover tests. The watcher is a type parameter, so with `()` the
//! reports compile to nothing.

use glam::IVec2;

use super::{Aabb, Cell};

/// Which part of the movement rule tested a cell.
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

/// Hears about a move as it happens.
pub trait Watch {
    /// A cell was tested.
    #[inline]
    fn probe(&mut self, _probe: Probe) {}

    /// The box went by `motion` from `from`, in a straight line. Test hazards and pickups
    /// against each step, and no speed can skip them.
    #[inline]
    fn step(&mut self, _from: Aabb, _motion: IVec2) {}
}

/// Nobody is looking.
impl Watch for () {}

/// Keeps every probe.
impl Watch for Vec<Probe> {
    fn probe(&mut self, probe: Probe) {
        self.push(probe);
    }
}
