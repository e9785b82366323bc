//! The kinds of thing that a tile can start. Their rules are in `sim/entity/`.

/// The kinds of entity, in the order in which they move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum EntityKind {
    /// A moving platform or a lift: a solid box.
    Platform,
    /// A solid box that falls and can be pushed.
    Crate,
    /// A deadly box that can be stomped.
    Walker,
    /// A deadly circle that stands or patrols.
    Saw,
    /// A deadly circle that bounces.
    Ball,
    /// A deadly rotated box.
    Beam,
    /// The clock of a turret tile.
    Turret,
    /// A deadly point.
    Bullet,
}

impl EntityKind {
    /// Whether other things stand on it and are stopped by it.
    #[inline]
    pub(crate) fn is_solid(self) -> bool {
        matches!(self, EntityKind::Platform | EntityKind::Crate)
    }
}
