//! The shapes that the simulation tests, and the part that each one plays.

use glam::ivec2;

use super::{Entity, EntityKind, World};
use crate::collide::{Aabb, Block, Cell, Circle, PX, Shape, TILE};
use crate::level::Tile;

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
    /// Sets something off: a spring, a checkpoint or a goal.
    Trigger,
}

/// A shape that is tested, and its role.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Hitbox {
    /// The shape.
    pub shape: Shape,
    /// What it does.
    pub role: Role,
}

impl Hitbox {
    /// The hitbox of `tile` in `cell`. It never reaches outside the cell.
    #[inline]
    pub fn of_tile(tile: Tile, cell: Cell) -> Option<Hitbox> {
        let whole = cell.bounds();
        let part = |x, y, w, h| Aabb::new(whole.pos + ivec2(x, y) * PX, ivec2(w, h) * PX).into();
        // Hazards are smaller than they look and prizes larger, so that close calls feel fair.
        let (shape, role) = match tile {
            Tile::SpikesUp => (part(1, 5, 6, 3), Role::Hazard),
            Tile::SpikesDown => (part(1, 0, 6, 3), Role::Hazard),
            Tile::SpikesLeft => (part(5, 1, 3, 6), Role::Hazard),
            Tile::SpikesRight => (part(0, 1, 3, 6), Role::Hazard),
            Tile::Coin => (Circle::new(whole.centre(), TILE / 2).into(), Role::Pickup),
            Tile::Key => (whole.into(), Role::Pickup),
            Tile::Spring => (part(0, 4, 8, 4), Role::Trigger),
            Tile::Goal | Tile::Checkpoint => (whole.into(), Role::Trigger),
            _ => match tile.block() {
                Block::Air => return None,
                Block::Solid => (whole.into(), Role::Solid),
                Block::OneWay => (part(0, 0, 8, 1), Role::OneWay),
            },
        };
        Some(Hitbox { shape, role })
    }

    /// The hitbox of an entity.
    pub fn of_entity(entity: &Entity) -> Hitbox {
        let is_solid = entity.is_solid() || entity.kind == EntityKind::Turret;
        Hitbox { shape: entity.shape(), role: if is_solid { Role::Solid } else { Role::Hazard } }
    }
}

impl World {
    /// Every hitbox in `area`: tiles, then entities, then the player.
    pub fn hitboxes(&self, area: Aabb) -> impl Iterator<Item = Hitbox> {
        let tiles = Cell::under(area).filter_map(|cell| Hitbox::of_tile(self.tile(cell), cell));
        let player = Hitbox { shape: self.player().body.into(), role: Role::Player };
        let moving = self.entities().iter().map(Hitbox::of_entity).chain([player]);
        tiles.chain(moving.filter(move |hitbox| hitbox.shape.bounds().overlaps(area)))
    }
}
