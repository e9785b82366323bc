//! Walkers: boxes that pace a ledge, kill from the side and are stomped from above.

use glam::ivec2;

use super::{Entity, EntityKind};
use crate::collide::{Aabb, Cell, Mover, PX, Sub, Watch, px};
use crate::level::{Tile, Tuning};
use crate::sim::EventKind;
use crate::sim::scene::{Id, Scene};

/// How far below a walker's top the player's feet may start a tick and still stomp it.
const STOMP_DEPTH: Sub = px(3);

pub(super) fn spawn(cell: Cell, tuning: &Tuning) -> Entity {
    let body = Aabb::new(cell.bounds().pos + ivec2(1, 2) * PX, ivec2(6, 6) * PX);
    Entity::new(EntityKind::Walker, body, ivec2(-tuning.walker_speed, 0))
}

impl<W: Watch> Scene<'_, W> {
    pub(super) fn move_walker(&mut self, id: Id) {
        let Entity { body, velocity, .. } = *self.entity(id);
        let velocity = ivec2(velocity.x, self.fall_speed(id));
        let solids = self.solids_near(body.stretched(velocity).grown(1), |_| true);
        let terrain = self.world.terrain();
        let mover = Mover::new(&terrain).with_solids(&solids);
        let pace = if mover.is_grounded(body) { velocity.x } else { 0 };

        // A speck at the front foot's next place shows whether there is still ground there.
        let next = body.moved(ivec2(pace, 0));
        let toe = ivec2(if pace > 0 { next.end().x - 1 } else { next.pos.x }, next.end().y - 1);
        let is_at_end = pace != 0
            && (terrain.tile(Cell::at(toe)) == Tile::Turn
                || !mover.is_grounded(Aabb::new(toe, ivec2(1, 1))));

        let moved = mover.sweep(body, ivec2(if is_at_end { 0 } else { pace }, velocity.y));
        let turns = is_at_end || moved.contact.x != 0;
        self.entity(id).velocity =
            ivec2(if turns { -velocity.x } else { velocity.x }, moved.slide(velocity).y);
        self.place(id, moved.body);
    }

    /// Stomps the entity that the player has met, if it is a walker and they came down on it.
    pub(in crate::sim) fn stomp(&mut self, id: Id) -> bool {
        let (walker, before) = (*self.entity(id), self.path.legs[0].0);
        let from_above = before.end().y <= self.notes[id].from.y + STOMP_DEPTH;
        if walker.kind != EntityKind::Walker || !from_above {
            return false;
        }
        let speed = self.tuning().jump_speed;
        self.world.state.player.bounce(speed);
        self.notes[id].gone = true;
        self.report(EventKind::Stomped, walker.body.centre());
        true
    }
}
