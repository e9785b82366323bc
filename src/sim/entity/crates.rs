//! Crates: solid boxes that fall, and that the player pushes along the ground.

use glam::{IVec2, ivec2};

use super::{Entity, EntityKind};
use crate::collide::{Axis, Block, Cell, Grid, Moved, Mover, Sub, TILE, Watch};
use crate::controller::{Surroundings, aligned_offsets};
use crate::sim::Fact;
use crate::sim::Rule;
use crate::sim::tick::{EntityId, Tick};

impl<W: Watch> Tick<'_, W> {
    pub(super) fn drop_crate(&mut self, id: EntityId) {
        // Most crates rest on the ground, where a sweep would take longer to say the same.
        let Entity { body, velocity, .. } = *self.entity(id);
        let is_ground = |cell| self.block(cell) == Block::Solid;
        if velocity == IVec2::ZERO && body.end().y % TILE == 0 && Cell::below(body).any(is_ground) {
            return;
        }
        let velocity = ivec2(0, self.fall_speed(id));
        self.entity(id).velocity = self.sweep_crate(id, velocity).slide(velocity);
    }

    /// Pushes the crate that a standing player leans on, and slows the player to its pace.
    pub(crate) fn push_crate(&mut self, direction: i32) {
        let player = self.state.player;
        // `entity_flags` holds what has happened to each entity in this tick. Empty means no entities.
        if direction == 0 || !player.grounded || self.entity_flags.is_empty() {
            return;
        }
        let mut hand = player.body.moved(ivec2(direction, 0));
        // Up a steep ramp, a crate is higher than the player is tall, so the head pushes too.
        let rises_ahead = |cell| self.level.block(cell).uphill() == Some(direction);
        if self.level.has_ramps() && Cell::under(hand).any(rises_ahead) {
            hand = hand.stretched(IVec2::NEG_Y);
        }
        // The lowest one, so that a stack is pushed by its base and carries the rest.
        let entities = &self.state.entities;
        let touched = self.near(hand).into_iter().filter(|&id| {
            let entity = &entities[id];
            entity.kind == EntityKind::Crate
                && !self.entity_flags[id].is_removed
                && entity.body.overlaps(hand)
        });
        if let Some(id) = touched.max_by_key(|&id| entities[id].body.pos.y) {
            let push = direction * self.tuning().push_speed;
            let from = self.entity(id).body.pos.x;
            self.slide_crate(id, push);
            self.state.player.velocity.x = push;
            let speed = self.entity(id).body.pos.x - from;
            self.log.note(if speed == 0 { Fact::CrateStuck } else { Fact::PushedCrate { speed } });
        }
    }

    /// Moves a crate along the floor. If the world's edition of the rules has [`Rule::Holes`], it
    /// stops exactly over a hole of its own width, which it would otherwise skip.
    pub(crate) fn slide_crate(&mut self, id: EntityId, travel: Sub) {
        let body = self.entity(id).body;
        let is_hole = |&dx: &Sub| self.is_clear(body.moved(ivec2(dx, 0)), IVec2::Y);
        let skips = self.edition_has(Rule::Holes) && !is_hole(&0) && !is_hole(&travel);
        let nearest_hole = || {
            aligned_offsets(self, body, Axis::X, travel).filter(is_hole).min_by_key(|dx| dx.abs())
        };
        let travel = skips.then(nearest_hole).flatten().unwrap_or(travel);
        self.sweep_crate(id, ivec2(travel, 0));
    }

    /// Moves a crate as far along `motion` as tiles, other solids and the player let it.
    pub(crate) fn sweep_crate(&mut self, id: EntityId, motion: IVec2) -> Moved {
        let body = self.entity(id).body;
        let mut solids = self.solids_near(body.stretched(motion), |other| other != id);
        solids.push(self.state.player.body);
        let moved = Mover::new(&self.terrain()).with_solids(&solids).sweep(body, motion);
        self.move_solid(id, moved.body.pos - body.pos);
        moved
    }
}
