//! Bricks: solid until the player's head or a dash hits them.

use glam::IVec2;

use crate::collide::{Cell, Watch};
use crate::sim::EventKind;
use crate::sim::tick::Tick;

impl<W: Watch> Tick<'_, W> {
    /// Breaks every brick that the player's head has hit.
    pub(crate) fn break_bricks(&mut self) {
        if self.contact.is_none_or(|contact| contact.y >= 0) {
            return;
        }
        for cell in Cell::under(self.state.player.body.moved(IVec2::NEG_Y)) {
            if self.terrain().tile(cell).attributes().is_breakable {
                self.remove_tile(cell);
                self.log.report(EventKind::BrickBroken, cell.bounds().centre());
            }
        }
    }
}
