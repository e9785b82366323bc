//! Moving platforms and lifts: solid boxes that patrol, and stop for nothing but tiles.

use glam::{IVec2, ivec2};

use super::{Entity, EntityKind};
use crate::collide::{Aabb, Cell, TILE, Watch};
use crate::level::{Level, Tuning};
use crate::sim::tick::{EntityId, Tick};

/// A row of equal glyphs is one platform, which is spawned by its leftmost cell.
pub(super) fn spawn(level: &Level, cell: Cell, facing: IVec2, tuning: &Tuning) -> Option<Entity> {
    if level.glyph(cell.offset(-1, 0)) == level.glyph(cell) {
        return None;
    }
    let cells = level.columns_of_thing(cell).len();
    let body = Aabb::new(cell.bounds().pos, ivec2(cells as i32, 1) * TILE);
    Some(Entity::new(EntityKind::Platform, body, facing * tuning.platform_speed))
}

impl<W: Watch> Tick<'_, W> {
    pub(super) fn move_platform(&mut self, id: EntityId) {
        let motion = self.patrol(id);
        self.move_solid(id, motion);
    }
}
