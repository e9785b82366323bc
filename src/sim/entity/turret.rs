//! Turrets and their bullets. A bullet is a point, cast along its whole path in each tick.

use glam::IVec2;

use super::{Entity, EntityKind};
use crate::collide::{Aabb, Cell, Segment, TILE, Watch};
use crate::level::Tuning;
use crate::sim::EventKind;
use crate::sim::tick::{EntityId, Tick};

pub(super) fn spawn(cell: Cell, facing: IVec2, tuning: &Tuning) -> Entity {
    let turret = Entity::new(EntityKind::Turret, cell.bounds(), facing * tuning.bullet_speed);
    Entity { period: tuning.turret_ticks, ..turret }
}

impl<W: Watch> Tick<'_, W> {
    pub(super) fn update_turret(&mut self, id: EntityId) {
        if self.entity(id).advance_clock() {
            let Entity { body, velocity, .. } = *self.entity(id);
            let muzzle = body.centre() + velocity.signum() * (TILE / 2 + 1);
            let point = Aabb::new(muzzle, IVec2::ONE);
            self.spawned.push(Entity::new(EntityKind::Bullet, point, velocity));
            self.log.report(EventKind::Fired, muzzle);
        }
    }

    pub(super) fn move_bullet(&mut self, id: EntityId) {
        let bullet = *self.entity(id);
        let flight = Segment::new(bullet.body.pos, bullet.velocity);
        let solids = self.solids_near(bullet.broad_phase_bounds(), |_| true);
        let on_solids = solids.iter().filter_map(|&solid| flight.cast_box(solid));
        let first = on_solids.chain(flight.cast_grid(&self.terrain())).min_by_key(|hit| hit.time);
        // This needs no `move_entity_to`: the broad phase already covers the whole flight.
        self.entity(id).body.pos = first.map_or(bullet.body.pos + bullet.velocity, |hit| hit.point);
        if let Some(hit) = first {
            self.entity_flags[id].is_removed = true;
            self.log.report(EventKind::BulletStopped, hit.point);
        }
    }
}
