//! Walkers: boxes that pace a ledge, kill from the side and are stomped from above.

use glam::{IVec2, ivec2};

use super::{Entity, EntityKind};
use crate::collide::{Aabb, Cell, Grid, Mover, PX, Watch};
use crate::level::Tuning;
use crate::sim::tick::{EntityId, Tick};

pub(super) fn spawn(cell: Cell, facing: IVec2, tuning: &Tuning) -> Entity {
    let body = Aabb::new(cell.bounds().pos + ivec2(1, 2) * PX, ivec2(6, 6) * PX);
    Entity::new(EntityKind::Walker, body, facing * tuning.walker_speed)
}

/// Whether there is ground under the `toe` of `body`. Going downhill, the toe is above the ground
/// by up to the body's width.
fn has_ground(mover: Mover<impl Grid>, body: Aabb, toe: Aabb) -> bool {
    mover.is_grounded(toe) || {
        let fall = mover.sweep(toe, ivec2(0, body.size.x + 1));
        fall.contact.y > 0 && mover.ramp_under(fall.body).or(mover.ramp_under(body)).is_some()
    }
}

impl<W: Watch> Tick<'_, W> {
    pub(super) fn move_walker(&mut self, id: EntityId) {
        let Entity { body, velocity, wait: start_delay, .. } = *self.entity(id);
        let velocity = ivec2(velocity.x, self.fall_speed(id));
        let solids = self.solids_near(body.stretched(velocity).grown(1), |_| true);
        let terrain = self.terrain();
        let mover = Mover::new(&terrain).with_solids(&solids);
        let pace = if start_delay == 0 && mover.is_grounded(body) { velocity.x } else { 0 };

        // It turns if the front corner of its feet would have no ground under it.
        let mut next = body.moved(ivec2(pace, 0));
        if terrain.has_ramps() {
            next.pos.y = mover.sweep(body, ivec2(pace, 0)).body.pos.y;
        }
        let toe = ivec2(if pace > 0 { next.end().x - 1 } else { next.pos.x }, next.end().y - 1);
        let is_at_end = pace != 0
            && (terrain.tile(Cell::at(toe)).attributes().turns_patrols
                || !has_ground(mover, next, Aabb::new(toe, IVec2::ONE)));

        let moved = mover.sweep(body, ivec2(if is_at_end { 0 } else { pace }, velocity.y));
        let turns = is_at_end || moved.contact.x != 0;
        self.entity(id).velocity =
            ivec2(if turns { -velocity.x } else { velocity.x }, moved.slide(velocity).y);
        self.move_entity_to(id, moved.body);
    }
}
