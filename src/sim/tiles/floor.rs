//! Tiles that act on what stands on them. Ice is slippery. A crumbling block cracks, gives way,
//! and grows back once its cell is empty.

use glam::ivec2;

use crate::collide::{Aabb, Block, Cell, Watch};
use crate::sim::EventKind;
use crate::sim::tick::Tick;

/// The cells whose top edges `body` rests on.
fn cells_below(body: Aabb) -> impl Iterator<Item = Cell> {
    let sole = Aabb::new(ivec2(body.pos.x, body.end().y), ivec2(body.size.x, 1));
    Cell::under(sole).filter(move |cell| body.rests_on(cell.bounds()))
}

impl<W: Watch> Tick<'_, W> {
    /// What floors do before anything else moves.
    pub(crate) fn update_floors(&mut self) {
        self.age_cracks();
    }

    /// Ice is slippery only when no other tile gives a foothold.
    pub(crate) fn is_on_ice(&self) -> bool {
        let body = self.state.player.body;
        let floor = || cells_below(body).map(|cell| self.terrain().tile(cell).attributes());
        floor().any(|tile| tile.is_slippery)
            && floor().all(|tile| tile.is_slippery || tile.block == Block::Air)
    }

    /// Cracks the blocks that the player stands on.
    pub(crate) fn crack_floor(&mut self) {
        if !self.state.player.grounded {
            return;
        }
        for cell in cells_below(self.state.player.body) {
            if !self.level.tile(cell).attributes().crumbles {
                continue;
            }
            let cracked = &mut self.state.changes.cracked;
            if let Err(index) = cracked.binary_search_by_key(&cell, |crack| crack.0) {
                cracked.insert(index, (cell, 0));
                self.log.report(EventKind::Cracked, cell.bounds().centre());
            }
        }
    }

    fn age_cracks(&mut self) {
        let gives_way = self.tuning().crumble_ticks;
        let grows_back = gives_way + self.tuning().regrow_ticks;
        let mut cracked = std::mem::take(&mut self.state.changes.cracked);
        cracked.retain_mut(|(cell, age)| {
            *age = grows_back.min(*age + 1);
            if *age == gives_way {
                self.log.report(EventKind::Crumbled, cell.bounds().centre());
            }
            *age < grows_back || self.is_occupied(cell.bounds())
        });
        self.state.changes.cracked = cracked;
    }

    fn is_occupied(&self, area: Aabb) -> bool {
        let entities = &self.state.entities;
        self.state.player.body.overlaps(area)
            || self.near(area).iter().any(|&id| entities[id].body.overlaps(area))
    }
}
