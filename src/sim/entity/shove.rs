//! Moving a solid entity, and with it whatever rides it or is in its way.
//!
//! A crate that is shoved is a moving solid in its turn, so stacks and rows move as one.

use glam::IVec2;

use crate::collide::{Aabb, Mover, Shove, Watch};
use crate::sim::tick::{EntityId, SmallList, Tick};
use crate::sim::{Cause, EntityKind, EventKind, Fact};

/// Something that a solid can shove.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Movable {
    Player,
    Entity(EntityId),
}

impl<W: Watch> Tick<'_, W> {
    /// Moves the solid `id` by `motion`, which is along one axis and known to be clear of tiles.
    pub(crate) fn move_solid(&mut self, id: EntityId, motion: IVec2) {
        if motion == IVec2::ZERO {
            return;
        }
        let solid = self.entity(id).body;
        let area = solid.stretched(motion).grown(1);
        let is_movable =
            |&other: &EntityId| other != id && self.state.entities[other].kind.is_movable();
        let entities = self.near(area).into_iter().filter(is_movable);
        let mut shoved: SmallList<Movable> =
            entities.map(Movable::Entity).chain([Movable::Player]).collect();
        shoved.retain(|&mut movable| self.body_of(movable).overlaps(area));
        // The foremost goes first, or it would block the riders behind it.
        shoved.sort_by_key(|&movable| -self.body_of(movable).centre().dot(motion.signum()));
        self.move_entity_to(id, solid.moved(motion));
        for movable in shoved {
            self.shove(movable, id, solid, motion);
        }
    }

    pub(crate) fn body_of(&self, movable: Movable) -> Aabb {
        match movable {
            Movable::Player => self.state.player.body,
            Movable::Entity(id) => self.state.entities[id].body,
        }
    }

    fn shove(&mut self, movable: Movable, by: EntityId, solid: Aabb, motion: IVec2) {
        let body = self.body_of(movable);
        // A rising solid pushes what stands on it, which does not count as a ride.
        let is_ride = body.rests_on(solid) && motion.y >= 0;
        // What stands on two solids is carried only once in a tick. `entity_flags` records, for each
        // entity, what this tick has done to it.
        match movable {
            Movable::Player if !(is_ride && self.player_carried) => {
                self.shove_player(by, solid, motion)
            }
            Movable::Entity(id)
                if !(self.entity_flags[id].is_removed
                    || (is_ride && self.entity_flags[id].carried)) =>
            {
                self.shove_entity(id, by, solid, motion, is_ride);
            }
            _ => {}
        }
    }

    fn shove_player(&mut self, by: EntityId, solid: Aabb, motion: IVec2) {
        let body = self.state.player.body;
        let solids = self.solids_near(body.stretched(motion), |other| other != by);
        let terrain = self.state.terrain(self.level);
        let mover = Mover::new(&terrain).with_solids(&solids);
        let shoved = mover.shove_watched(body, solid, motion, &mut self.path);
        self.state.player.body = shoved.body;
        self.player_carried |= shoved.shove == Shove::Carried && shoved.body != body;
        if shoved.shove == Shove::Crushed {
            // Only recorded, and not a death yet: the obstacle may move away later in this tick.
            self.pin_player(by, solid, motion);
        }
        if shoved.body.rests_on(solid.moved(motion)) || body.rests_on(solid) {
            // Record the solid's motion, which the player may keep as momentum on leaving it.
            let feel = self.feel();
            self.state.player.record_ride(motion, shoved.body.pos - body.pos, &feel);
        }
        let by = Cause::Entity(self.state.entities[by].kind);
        let motion = shoved.body.pos - body.pos;
        let rides = body.rests_on(solid);
        self.log.note(if rides {
            Fact::Carried { by, motion }
        } else {
            Fact::Pushed { by, motion }
        });
    }

    fn shove_entity(
        &mut self,
        id: EntityId,
        by: EntityId,
        solid: Aabb,
        motion: IVec2,
        is_ride: bool,
    ) {
        let entity = *self.entity(id);
        let is_crate = entity.kind == EntityKind::Crate;
        // A crate that is pushed also pushes other crates and the player. One that rides is stopped
        // by them.
        let passes_on = is_crate && !is_ride;
        let entities = &self.state.entities;
        let mut solids = self.solids_near(entity.body.stretched(motion), |other| {
            other != by && other != id && !(passes_on && entities[other].kind == EntityKind::Crate)
        });
        if is_crate && is_ride {
            solids.push(self.state.player.body);
        }
        let shoved =
            Mover::new(&self.terrain()).with_solids(&solids).shove(entity.body, solid, motion);
        self.entity_flags[id].carried |= is_ride && shoved.body != entity.body;
        if shoved.shove == Shove::Crushed {
            self.entity_flags[id].is_removed = true;
            self.log.report(EventKind::Smashed, entity.body.centre());
        } else if is_crate {
            self.move_solid(id, shoved.body.pos - entity.body.pos);
        } else {
            self.move_entity_to(id, shoved.body);
        }
    }
}
