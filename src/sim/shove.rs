//! Moving a solid entity, and with it whatever rides it or is in its way.
//!
//! A crate that is shoved is a moving solid in its turn, so stacks and rows move as one.

use glam::IVec2;

use super::scene::{Few, Id, Scene};
use super::{EntityKind, EventKind, Status};
use crate::collide::{Aabb, Mover, Shove, Watch};

/// Something that a solid can shove.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Loose {
    Player,
    Entity(Id),
}

impl<W: Watch> Scene<'_, W> {
    /// Moves the solid `id` by `motion`, which is along one axis and known to be clear of tiles.
    pub(super) fn move_solid(&mut self, id: Id, motion: IVec2) {
        if motion == IVec2::ZERO {
            return;
        }
        let solid = self.entity(id).body;
        let area = solid.stretched(motion).grown(1);
        let entities = self.near(area).into_iter().filter(|&other| {
            let kind = self.world.entities()[other].kind;
            other != id && matches!(kind, EntityKind::Crate | EntityKind::Walker)
        });
        let mut loose: Few<Loose> = entities.map(Loose::Entity).chain([Loose::Player]).collect();
        loose.retain(|&mut one| self.body_of(one).overlaps(area));
        // The foremost goes first, or it would block the riders behind it.
        loose.sort_by_key(|&one| -self.body_of(one).centre().dot(motion.signum()));
        self.place(id, solid.moved(motion));
        for one in loose {
            self.shove(one, id, solid, motion);
        }
    }

    fn body_of(&self, loose: Loose) -> Aabb {
        match loose {
            Loose::Player => self.world.player().body,
            Loose::Entity(id) => self.world.entities()[id].body,
        }
    }

    fn shove(&mut self, loose: Loose, by: Id, solid: Aabb, motion: IVec2) {
        let body = self.body_of(loose);
        let is_ride = body.rests_on(solid) && motion.y >= 0;
        match loose {
            Loose::Player if !(is_ride && self.player_carried) => {
                self.shove_player(by, solid, motion)
            }
            Loose::Entity(id) if !(self.notes[id].gone || (is_ride && self.notes[id].carried)) => {
                self.shove_entity(id, by, solid, motion, is_ride);
            }
            _ => {}
        }
    }

    fn shove_player(&mut self, by: Id, solid: Aabb, motion: IVec2) {
        let body = self.world.player().body;
        let solids = self.solids_near(body.stretched(motion), |other| other != by);
        let shoved = Mover::new(&self.world.terrain()).with_solids(&solids).shove_watched(
            body,
            solid,
            motion,
            &mut self.path,
        );
        self.world.state.player.body = shoved.body;
        self.player_carried |= shoved.shove == Shove::Carried && shoved.body != body;
        if shoved.shove == Shove::Crushed {
            self.end(Status::Dead);
        }
    }

    fn shove_entity(&mut self, id: Id, by: Id, solid: Aabb, motion: IVec2, is_ride: bool) {
        let entity = *self.entity(id);
        let is_crate = entity.kind == EntityKind::Crate;
        // A pushed crate passes the push on to crates and the player. A carried one stops at them.
        let passes_on = is_crate && !is_ride;
        let entities = self.world.entities();
        let mut solids = self.solids_near(entity.body.stretched(motion), |other| {
            other != by && other != id && !(passes_on && entities[other].kind == EntityKind::Crate)
        });
        if is_crate && is_ride {
            solids.push(self.world.player().body);
        }
        let shoved = Mover::new(&self.world.terrain()).with_solids(&solids).shove(
            entity.body,
            solid,
            motion,
        );
        self.notes[id].carried |= is_ride && shoved.body != entity.body;
        if shoved.shove == Shove::Crushed {
            self.notes[id].gone = true;
            self.report(EventKind::Smashed, entity.body.centre());
        } else if is_crate {
            self.move_solid(id, shoved.body.pos - entity.body.pos);
        } else {
            self.place(id, shoved.body);
        }
    }
}
