//! The entities that the player meets on one leg of their path.

use crate::collide::Watch;
use crate::sim::tick::{Id, Tick};
use crate::sim::{EntityKind, Fact, Role, Status, Thing};

impl<W: Watch> Tick<'_, W> {
    pub(crate) fn touch_entities(&mut self, leg: usize) -> Option<Status> {
        let (from, motion) = self.path.legs[leg];
        let mut ending = None;
        for id in self.near(from.stretched(motion)) {
            let entity = *self.entity(id);
            // A bullet that stopped in this tick still flew; anything else that is gone is harmless.
            let is_there = !self.scratch[id].gone || entity.kind == EntityKind::Bullet;
            let is_hit = is_there && entity.kind.role() == Role::Hazard && self.meets(id, leg);
            if is_hit && !self.stomp(id) {
                self.log
                    .note(Fact::Killed { by: Thing::Entity(entity.kind), shape: entity.shape() });
                ending = Some(Status::Dead);
            }
        }
        ending
    }

    /// Whether the player meets an entity on one leg. The entity's motion is split evenly among
    /// the legs, and the test uses their relative motion, so they cannot pass through each other.
    fn meets(&self, id: Id, leg: usize) -> bool {
        let entity = &self.state.entities[id];
        let travelled = entity.body.pos - self.scratch[id].from;
        let share = |legs_done: usize| travelled * legs_done as i32 / self.path.legs.len() as i32;
        let (from, motion) = self.path.legs[leg];
        let shape = entity.shape().moved(share(leg) - travelled);
        from.overlaps_along(motion - (share(leg + 1) - share(leg)), shape)
    }
}
