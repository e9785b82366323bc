//! Turrets and their bullets. A bullet is a point, cast along its whole path in each tick.

use glam::{IVec2, ivec2};

use super::{Entity, EntityKind};
use crate::collide::{Aabb, Cell, Segment, TILE, Watch};
use crate::level::Tuning;
use crate::sim::EventKind;
use crate::sim::scene::{Id, Scene};

/// A turret that fires left (-1) or right (1).
pub(super) fn spawn(cell: Cell, side: i32, tuning: &Tuning) -> Entity {
    let turret =
        Entity::new(EntityKind::Turret, cell.bounds(), ivec2(side * tuning.bullet_speed, 0));
    Entity { period: tuning.turret_ticks, ..turret }
}

impl<W: Watch> Scene<'_, W> {
    pub(super) fn load_turret(&mut self, id: Id) {
        if self.entity(id).wind() {
            let Entity { body, velocity, .. } = *self.entity(id);
            let muzzle = body.centre() + velocity.signum() * (TILE / 2 + 1);
            self.spawned.push(Entity::new(
                EntityKind::Bullet,
                Aabb::new(muzzle, IVec2::ONE),
                velocity,
            ));
            self.report(EventKind::Fired, muzzle);
        }
    }

    pub(super) fn fly_bullet(&mut self, id: Id) {
        let bullet = *self.entity(id);
        let flight = Segment::new(bullet.body.pos, bullet.velocity);
        let solids = self.solids_near(bullet.reach(), |_| true);
        let on_solids = solids.iter().filter_map(|&solid| flight.cast_box(solid));
        let first =
            on_solids.chain(flight.cast_grid(&self.world.terrain())).min_by_key(|hit| hit.time);
        // The broad phase already holds the whole flight, so this adds nothing to the drift.
        self.entity(id).body.pos = first.map_or(bullet.body.pos + bullet.velocity, |hit| hit.point);
        if let Some(hit) = first {
            self.notes[id].gone = true;
            self.report(EventKind::BulletStopped, hit.point);
        }
    }
}
