//! Moving platforms and lifts: solid boxes that patrol, and stop for nothing but tiles.

use glam::ivec2;

use super::{Entity, EntityKind};
use crate::collide::{Aabb, Cell, TILE, Watch};
use crate::level::{Level, Tile};
use crate::sim::scene::{Id, Scene};

/// The platform whose leftmost cell is `cell`, if it is one's leftmost.
pub(super) fn spawn(level: &Level, cell: Cell) -> Option<Entity> {
    let tile = level.tile(cell);
    if level.tile(cell.offset(-1, 0)) == tile {
        return None;
    }
    let cells = (0..level.width()).take_while(|&dx| level.tile(cell.offset(dx, 0)) == tile).count();
    let body = Aabb::new(cell.bounds().pos, ivec2(cells as i32, 1) * TILE);
    let heading = if tile == Tile::Lift { ivec2(0, -1) } else { ivec2(1, 0) };
    Some(Entity::new(EntityKind::Platform, body, heading * level.tuning().platform_speed))
}

impl<W: Watch> Scene<'_, W> {
    pub(super) fn move_platform(&mut self, id: Id) {
        let motion = self.patrol(id);
        self.move_solid(id, motion);
    }
}
