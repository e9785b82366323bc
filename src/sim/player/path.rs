//! The test of the player's whole path in a tick against hazards and pickups.

use glam::IVec2;

use crate::collide::Watch;
use crate::sim::tick::Tick;
use crate::sim::{Fact, Status};

impl<W: Watch> Tick<'_, W> {
    /// Tests each segment of the path in order, as a swept box, so no speed skips a hazard or a
    /// coin.
    pub(crate) fn touch_along_path(&mut self) {
        if self.path.segments.is_empty() {
            self.path.segments.push((self.state.player.body, IVec2::ZERO));
        }
        for segment in 0..self.path.segments.len() {
            let (from, motion) = self.path.segments[segment];
            // Both run, so that a pickup and a hazard on one segment each count.
            let (by_tile, by_entity) =
                (self.touch_tiles(from, motion), self.touch_entities(segment));
            // A goal beats a hazard on the same segment.
            if let Some(ending) = by_tile.or(by_entity) {
                self.state.player.body = from.moved(motion);
                return self.end(ending);
            }
        }
        if self.state.player.body.pos.y >= self.level.bounds().end().y {
            self.log.note(Fact::FellOut);
            self.end(Status::Dead);
        }
    }
}
