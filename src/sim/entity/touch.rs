//! Collisions between the player and deadly entities, along one segment of the player's path.

use crate::collide::{Sub, Watch, px};
use crate::sim::tick::{EntityId, Tick};
use crate::sim::{Cause, EntityKind, EventKind, Fact, Role, Status};

/// How far below an enemy's top the player's feet may start a tick and still stomp it.
const STOMP_DEPTH: Sub = px(3);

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

    /// Stomps the entity that the player has met, if it can be and they came down on it.
    fn stomp(&mut self, id: EntityId) -> bool {
        let (enemy, before) = (*self.entity(id), self.path.segments[0].0);
        let from_above = before.end().y <= self.entity_flags[id].from.y + STOMP_DEPTH;
        if !enemy.kind.can_be_stomped() || !from_above {
            return false;
        }
        let speed = self.tuning().jump_speed;
        self.state.player.bounce(speed);
        self.entity_flags[id].is_removed = true;
        self.log.note(Fact::Stomped(enemy.kind));
        self.log.report(EventKind::Stomped, enemy.body.centre());
        true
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
