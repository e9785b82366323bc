//! What each [`Touch`] does to a player who meets the tile's hitbox.

use glam::IVec2;

use crate::collide::{Aabb, Cell, Watch};
use crate::level::tile::Touch;
use crate::sim::tick::Tick;
use crate::sim::{Cause, EventKind, Fact, Hitbox, Status};

impl<W: Watch> Tick<'_, W> {
    /// Triggers the tiles on one straight part of the player's move in this tick. Returns the new
    /// status if play ends.
    pub(crate) fn touch_tiles(&mut self, from: Aabb, motion: IVec2) -> Option<Status> {
        let mut ending = None;
        for cell in Cell::under(from.stretched(motion)) {
            if self.level.tile(cell).attributes().touch == Touch::Nothing {
                continue;
            }
            // The tile as it is now, in which a key that has been taken is air.
            let tile = self.terrain().tile(cell);
            let is_met = |hitbox: Hitbox| from.overlaps_along(motion, hitbox.shape);
            let at = cell.bounds().centre();
            match tile.attributes().touch {
                Touch::Nothing => {}
                _ if !Hitbox::of_tile(tile, cell).is_some_and(is_met) => {}
                Touch::Kill => {
                    self.log
                        .note(Fact::Killed { by: Cause::Tile(tile), shape: cell.bounds().into() });
                    ending = ending.or(Some(Status::Dead));
                }
                Touch::Win => ending = Some(Status::Won),
                Touch::Coin => self.log.take_coin(cell),
                Touch::Key => {
                    self.state.changes.used_keys_and_doors.insert(cell);
                    self.state.keys += 1;
                    self.log.report(EventKind::TookKey, at);
                }
                Touch::Spring if self.state.player.velocity.y >= 0 => {
                    self.state.player.bounce(self.level.tuning_at(cell).spring_speed);
                    self.log.report(EventKind::Sprang, at);
                }
                Touch::Checkpoint if self.level.has_room_for(self.level.hitbox_at(cell)) => {
                    self.log.save_checkpoint(cell, self.state);
                }
                Touch::Spring | Touch::Checkpoint => {}
            }
        }
        ending
    }
}
