//! The kinds of entity that a tile can spawn. Their rules are in `sim/entity/`.

use super::Direction;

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
    /// A deadly box that flies at the player, and can be stomped.
    Bat,
    /// What times a turret's shots. The turret's body is a tile.
    Turret,
    /// A deadly point.
    Bullet,
}

/// What a shape does to the player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Role {
    /// It is the player.
    Player,
    /// Stops them.
    Solid,
    /// Stops them from above only.
    OneWay,
    /// Kills them.
    Hazard,
    /// Is taken.
    Pickup,
    /// Sets something off: a spring, a switch, a portal, a checkpoint, a goal, a climb or a swim.
    Trigger,
}

impl EntityKind {
    pub(crate) fn role(self) -> Role {
        use EntityKind::*;
        match self {
            Platform | Crate | Turret => Role::Solid,
            Walker | Saw | Ball | Beam | Bat | Bullet => Role::Hazard,
        }
    }

    /// Whether the mover must be given its body. A turret's is in the grid already.
    pub(crate) fn is_solid(self) -> bool {
        self.role() == Role::Solid && self != EntityKind::Turret
    }

    /// The directions that a level can give it. A turret has none, since it faces as its tile does.
    pub(super) fn headings(self) -> &'static [Direction] {
        use Direction::*;
        match self {
            EntityKind::Platform | EntityKind::Saw => Direction::STRAIGHT,
            EntityKind::Walker => &[Left, Right],
            EntityKind::Ball => &[UpLeft, UpRight, DownLeft, DownRight],
            EntityKind::Beam => &[Clockwise, Anticlockwise],
            _ => &[],
        }
    }

    /// Whether it moves by `Tick::patrol`, which can follow a path.
    pub(super) fn follows_paths(self) -> bool {
        matches!(self, EntityKind::Platform | EntityKind::Saw)
    }

    /// Whether a row of equal glyphs spawns one wide entity.
    pub(crate) fn joins_in_rows(self) -> bool {
        self == EntityKind::Platform
    }

    /// Whether a player who comes down on it bounces off and does away with it.
    pub(crate) fn can_be_stomped(self) -> bool {
        matches!(self, EntityKind::Walker | EntityKind::Bat)
    }

    /// Whether it is pushed and carried, as the player is.
    pub(crate) fn is_movable(self) -> bool {
        matches!(self, EntityKind::Crate | EntityKind::Walker)
    }
}
