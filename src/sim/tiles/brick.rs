//! Bricks: solid until the player's head or a dash hits them. Every brick that is hit breaks, even
//! one whose corner the player was nudged round.

use glam::IVec2;

use crate::collide::{Cell, Watch};
use crate::controller::Hits;
use crate::sim::EventKind;
use crate::sim::tick::Tick;

impl<W: Watch> Tick<'_, W> {
    /// Breaks the bricks that the player's move ran into. `dash` is the velocity that they moved
    /// with, if they were dashing. A dash goes on through what it breaks.
    pub(crate) fn break_bricks(&mut self, hits: Hits, dash: Option<IVec2>) {
        let (body, contact) = (self.state.player.body, self.contact.unwrap_or_default());
        let floor = Cell::below(body).filter(|_| contact.y > 0);
        let dashed_into = hits.wall.chain(floor).filter(|_| dash.is_some());
        let mut has_broken = false;
        for cell in hits.ceiling.chain(dashed_into) {
            if self.terrain().tile(cell).attributes().is_breakable {
                self.remove_tile(cell);
                self.log.report(EventKind::BrickBroken, cell.bounds().centre());
                has_broken = true;
            }
        }
        if has_broken && let Some(velocity) = dash {
            if self.state.player.dash > 0 {
                self.state.player.velocity = velocity;
            }
            self.update_grounded();
        }
    }
}
