//! Collisions between the player and deadly entities, along one segment of the player's path.

use crate::collide::Watch;
use crate::sim::tick::{EntityId, Tick};
use crate::sim::{Cause, EntityKind, Fact, Role, Status};

impl<W: Watch> Tick<'_, W> {
    pub(crate) fn touch_entities(&mut self, segment: usize) -> Option<Status> {
        let (from, motion) = self.path.segments[segment];
        let mut ending = None;
        for id in self.near(from.stretched(motion)) {
            let entity = *self.entity(id);
            // A bullet that stopped in this tick still flew; anything else that is gone is harmless.
            let is_there = !self.entity_flags[id].is_removed || entity.kind == EntityKind::Bullet;
            let is_hit = is_there && entity.kind.role() == Role::Hazard && self.meets(id, segment);
            if is_hit && !self.stomp(id) {
                self.log
                    .note(Fact::Killed { by: Cause::Entity(entity.kind), shape: entity.shape() });
                ending = Some(Status::Dead);
            }
        }
        ending
    }

    /// Whether the player meets an entity on one segment. The entity's motion is split evenly among
    /// the segments, and the test uses their relative motion, so they cannot pass through each
    /// other.
    fn meets(&self, id: EntityId, segment: usize) -> bool {
        let entity = &self.state.entities[id];
        let travelled = entity.body.pos - self.entity_flags[id].from;
        let share = |segments_done: usize| {
            travelled * segments_done as i32 / self.path.segments.len() as i32
        };
        let (from, motion) = self.path.segments[segment];
        let shape = entity.shape().moved(share(segment) - travelled);
        from.overlaps_along(motion - (share(segment + 1) - share(segment)), shape)
    }
}
