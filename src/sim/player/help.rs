//! The game's help: small moves that the player did not ask for. None of them may kill.

use glam::IVec2;

use crate::collide::{Aabb, Cell, Watch};
use crate::sim::tick::Tick;
use crate::sim::{Hitbox, Role};

impl<W: Watch> Tick<'_, W> {
    /// Whether `body` would meet a hazard, where that is now, on its way along `motion`.
    pub(super) fn is_deadly(&self, body: Aabb, motion: IVec2) -> bool {
        let area = body.stretched(motion);
        let tiles =
            Cell::under(area).filter_map(|cell| Hitbox::of_tile(self.level.tile(cell), cell));
        let entities = self.near(area).into_iter().filter(|&id| !self.scratch[id].gone);
        let mut all = tiles.chain(entities.map(|id| Hitbox::of_entity(&self.state.entities[id])));
        all.any(|hitbox| hitbox.role == Role::Hazard && body.overlaps_along(motion, hitbox.shape))
    }
}
