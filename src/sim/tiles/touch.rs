//! What each [`Touch`] does to a player who meets the tile's hitbox.

use glam::IVec2;

use crate::collide::{Aabb, Cell, Watch};
use crate::level::{Level, Touch, Upgrade};
use crate::sim::tick::Tick;
use crate::sim::{Cause, EventKind, Fact, Hitbox, Status};

/// The cells whose tiles have this `touch`, and whose hitboxes `body` overlaps.
pub(crate) fn cells_touched(level: &Level, body: Aabb, touch: Touch) -> impl Iterator<Item = Cell> {
    let is_met = move |hitbox: Hitbox| body.overlaps_along(IVec2::ZERO, hitbox.shape);
    Cell::under(body).filter(move |&cell| {
        let tile = level.tile(cell);
        tile.attributes().touch == touch && Hitbox::of_tile(tile, cell).is_some_and(is_met)
    })
}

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
                    self.remove_tile(cell);
                    self.state.memory.lasting.keys += 1;
                    self.log.report(EventKind::TookKey, at);
                }
                Touch::Spring if self.state.player.velocity.y >= 0 => {
                    self.state.player.bounce(self.level.tuning_at(cell).spring_speed);
                    self.log.report(EventKind::Sprang, at);
                }
                Touch::Checkpoint if self.level.has_room_for(self.level.hitbox_at(cell)) => {
                    self.log.save_checkpoint(cell, self.state);
                }
                Touch::Switch => self.touch_switch(cell),
                Touch::Upgrade => self.take_upgrade(cell),
                // Plates and portals go by where the player is when a tick begins.
                Touch::Spring | Touch::Checkpoint | Touch::Plate | Touch::Portal => {}
            }
        }
        ending
    }

    fn take_upgrade(&mut self, cell: Cell) {
        self.remove_tile(cell);
        let (upgrade, owned) = (self.level.upgrade(cell), &mut self.state.memory.lasting.upgrades);
        match upgrade {
            Upgrade::DoubleJump => owned.air_jumps = owned.air_jumps.saturating_add(1),
            Upgrade::Dash => owned.dash = true,
            Upgrade::WallJump => owned.wall_jump = true,
        }
        self.log.note(Fact::TookUpgrade(upgrade));
        self.log.report(EventKind::TookUpgrade, cell.bounds().centre());
    }
}
