//! Crumbling blocks: they crack when stood on, give way, and grow back once their cell is empty.

use super::EventKind;
use super::scene::Scene;
use crate::collide::{Aabb, Watch};
use crate::level::Tile;

impl<W: Watch> Scene<'_, W> {
    /// Cracks the blocks that the player stands on.
    pub(super) fn crack_floor(&mut self) {
        if !self.world.player().grounded {
            return;
        }
        for cell in self.cells_underfoot() {
            if self.world.level().tile(cell) != Tile::Crumble {
                continue;
            }
            let cracked = &mut self.world.state.changes.cracked;
            if let Err(index) = cracked.binary_search_by_key(&cell, |crack| crack.0) {
                cracked.insert(index, (cell, 0));
                self.report(EventKind::Cracked, cell.bounds().centre());
            }
        }
    }

    pub(super) fn age_cracks(&mut self) {
        let gives_way = self.tuning().crumble_ticks;
        let grows_back = gives_way + self.tuning().regrow_ticks;
        let mut cracked = std::mem::take(&mut self.world.state.changes.cracked);
        cracked.retain_mut(|(cell, age)| {
            *age = grows_back.min(*age + 1);
            if *age == gives_way {
                self.report(EventKind::Crumbled, cell.bounds().centre());
            }
            *age < grows_back || self.is_occupied(cell.bounds())
        });
        self.world.state.changes.cracked = cracked;
    }

    fn is_occupied(&self, area: Aabb) -> bool {
        let entities = self.world.entities();
        self.world.player().body.overlaps(area)
            || self.near(area).iter().any(|&id| entities[id].body.overlaps(area))
    }
}
