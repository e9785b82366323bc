//! The hitboxes of tiles and entities. The rules test these very shapes, and the overlay draws
//! them.

use glam::ivec2;

use super::{Entity, Role, World};
use crate::collide::{Aabb, Block, Cell, Circle, Grid, PX, Shape};
use crate::level::{Tile, is_under_water};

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
    /// The hitbox of `tile` in `cell`. It never reaches outside the cell. A ramp has none here,
    /// since its shape depends on its row: ask [`Ramp::at`](crate::collide::Ramp::at).
    #[inline]
    pub fn of_tile(tile: Tile, cell: Cell) -> Option<Hitbox> {
        let tile = tile.attributes();
        let (role, [x, y, width, height]) = match (tile.touch.role(), tile.block) {
            _ if tile.is_ladder || tile.is_water => (Role::Trigger, tile.hitbox),
            (Some(role), _) => (role, tile.hitbox),
            (None, Block::Air | Block::RampRight | Block::RampLeft) => return None,
            (None, Block::Solid) => (Role::Solid, [0, 0, 8, 8]),
            (None, Block::OneWay) => (Role::OneWay, [0, 0, 8, 1]),
        };
        let area = Aabb::new(cell.bounds().pos + ivec2(x, y) * PX, ivec2(width, height) * PX);
        let circle = Circle::new(area.centre(), area.size.x / 2);
        let shape = if tile.is_round { circle.into() } else { area.into() };
        Some(Hitbox { shape, role })
    }

    /// The hitbox of an entity.
    pub fn of_entity(entity: &Entity) -> Hitbox {
        Hitbox { shape: entity.shape(), role: entity.kind.role() }
    }
}

#[doc(hidden)]
impl World {
    /// Every hitbox in `area`: tiles, then entities, then the player.
    pub fn hitboxes(&self, area: Aabb) -> impl Iterator<Item = Hitbox> {
        let tiles = Cell::under(area).filter_map(|cell| Hitbox::of_tile(self.tile(cell), cell));
        // The top of a ladder is a one-way platform in the level's grid, though its tile is not.
        let is_ladder_top =
            |&cell: &Cell| self.level().block(cell) != self.level().tile(cell).block();
        let tops = Cell::under(area).filter(is_ladder_top);
        let tiles = tiles.chain(tops.filter_map(|cell| Hitbox::of_tile(Tile::OneWay, cell)));
        let is_submerged = |&cell: &Cell| {
            self.tile(cell) != Tile::Water && is_under_water(|cell| self.level().tile(cell), cell)
        };
        let submerged = Cell::under(area).filter(is_submerged);
        let tiles = tiles.chain(submerged.filter_map(|cell| Hitbox::of_tile(Tile::Water, cell)));
        let player = Hitbox { shape: self.player().body.into(), role: Role::Player };
        let moving = self.entities().iter().map(Hitbox::of_entity).chain([player]);
        tiles.chain(moving.filter(move |hitbox| hitbox.shape.bounds().overlaps(area)))
    }
}
