//! What the player touched in this tick. Each leg of the path is tested in order, as a swept
//! box, so no speed skips a thin hazard or a coin.

use std::sync::Arc;

use glam::IVec2;

use super::scene::{Id, Scene};
use super::world::Checkpoint;
use super::{EntityKind, EventKind, Hitbox, Role, Status};
use crate::collide::{Aabb, Cell, Watch};
use crate::level::Tile;

impl<W: Watch> Scene<'_, W> {
    pub(super) fn touch_along_path(&mut self) {
        if self.path.legs.is_empty() {
            self.path.legs.push((self.world.player().body, IVec2::ZERO));
        }
        for leg in 0..self.path.legs.len() {
            let (from, motion) = self.path.legs[leg];
            // Both run, so that a prize and a hazard on one leg each count.
            let (by_tile, by_entity) = (self.touch_tiles(from, motion), self.touch_entities(leg));
            // A goal beats a hazard on the same leg.
            if let Some(ending) = by_tile.or(by_entity) {
                self.world.state.player.body = from.moved(motion);
                return self.end(ending);
            }
        }
        if self.world.player().body.pos.y >= self.world.level().bounds().end().y {
            self.end(Status::Dead);
        }
    }

    /// Takes and sets off what lies on one leg, and says whether that ends play.
    fn touch_tiles(&mut self, from: Aabb, motion: IVec2) -> Option<Status> {
        let mut ending = None;
        for cell in Cell::under(from.stretched(motion)) {
            let tile = self.world.tile(cell);
            let Some(Hitbox { shape, role }) = Hitbox::of_tile(tile, cell) else { continue };
            if matches!(role, Role::Solid | Role::OneWay) || !from.overlaps_along(motion, shape) {
                continue;
            }
            let at = cell.bounds().centre();
            match tile {
                Tile::Goal => ending = Some(Status::Won),
                Tile::Coin => {
                    self.world.coins.insert(cell);
                    self.report(EventKind::TookCoin, at);
                }
                Tile::Key => {
                    self.world.state.changes.used.insert(cell);
                    self.world.state.keys += 1;
                    self.report(EventKind::TookKey, at);
                }
                Tile::Spring if self.world.player().velocity.y >= 0 => {
                    let speed = self.tuning().spring_speed;
                    self.world.state.player.bounce(speed);
                    self.report(EventKind::Sprang, at);
                }
                Tile::Checkpoint => self.reach_checkpoint(cell),
                _ if role == Role::Hazard => ending = ending.or(Some(Status::Dead)),
                _ => {}
            }
        }
        ending
    }

    fn reach_checkpoint(&mut self, cell: Cell) {
        let level = self.world.level();
        if !level.has_room_for(level.hitbox_at(cell)) {
            return;
        }
        if self.world.checkpoint() != Some(cell) {
            self.report(EventKind::Checkpoint, cell.bounds().centre());
        }
        let (coins, state) = (self.world.coins.clone(), &self.world.state);
        let saved = Checkpoint { cell, coins, used: state.changes.used.clone(), keys: state.keys };
        self.world.checkpoint = Some(Arc::new(saved));
    }

    fn touch_entities(&mut self, leg: usize) -> Option<Status> {
        let (from, motion) = self.path.legs[leg];
        let mut ending = None;
        for id in self.near(from.stretched(motion)) {
            let entity = *self.entity(id);
            // A bullet that stopped in this tick still flew; anything else that is gone is harmless.
            let is_there = !self.notes[id].gone || entity.kind == EntityKind::Bullet;
            let is_hit =
                is_there && Hitbox::of_entity(&entity).role == Role::Hazard && self.meets(id, leg);
            if is_hit && !self.stomp(id) {
                ending = Some(Status::Dead);
            }
        }
        ending
    }

    /// Whether the player meets an entity on one leg. The entity moved too, so it is given its
    /// share of that motion and the test is made in its frame: the two cannot cross unseen.
    fn meets(&self, id: Id, leg: usize) -> bool {
        let entity = &self.world.entities()[id];
        let travelled = entity.body.pos - self.notes[id].from;
        let share = |legs_done: usize| travelled * legs_done as i32 / self.path.legs.len() as i32;
        let (from, motion) = self.path.legs[leg];
        let shape = entity.shape().moved(share(leg) - travelled);
        from.overlaps_along(motion - (share(leg + 1) - share(leg)), shape)
    }
}
