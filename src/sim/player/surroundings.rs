//! What the controller asks about the level, as it is in this tick.

use glam::IVec2;

use crate::collide::{Aabb, Block, Cell, Grid, Moved, Mover, Watch};
use crate::controller::Surroundings;
use crate::level::is_under_water;
use crate::sim::tick::Tick;
use crate::sim::{Hitbox, Role};

impl<W: Watch> Grid for Tick<'_, W> {
    #[inline(always)]
    fn block(&self, cell: Cell) -> Block {
        self.terrain().block(cell)
    }

    #[inline]
    fn has_ramps(&self) -> bool {
        self.level.has_ramps()
    }
}

impl<W: Watch> Surroundings for Tick<'_, W> {
    #[inline]
    fn solids(&self, area: Aabb) -> impl AsRef<[Aabb]> {
        self.solids_near(area, |_| true)
    }

    #[inline]
    fn is_ladder(&self, cell: Cell) -> bool {
        self.level.tile(cell).attributes().is_ladder
    }

    #[inline]
    fn is_water(&self, cell: Cell) -> bool {
        self.level.has_water() && is_under_water(|cell| self.level.tile(cell), cell)
    }

    /// It must stand on ice, and on no other tile.
    fn is_on_ice(&self, body: Aabb) -> bool {
        let floor = || Cell::below(body).map(|cell| self.terrain().tile(cell).attributes());
        floor().any(|tile| tile.is_slippery)
            && floor().all(|tile| tile.is_slippery || tile.block == Block::Air)
    }

    /// Each hazard counts where it is now.
    fn is_deadly(&self, body: Aabb, motion: IVec2) -> bool {
        let area = body.stretched(motion);
        let tiles =
            Cell::under(area).filter_map(|cell| Hitbox::of_tile(self.level.tile(cell), cell));
        let entities = self.near(area).into_iter().filter(|&id| !self.entity_flags[id].is_removed);
        let mut all = tiles.chain(entities.map(|id| Hitbox::of_entity(&self.state.entities[id])));
        all.any(|hitbox| hitbox.role == Role::Hazard && body.overlaps_along(motion, hitbox.shape))
    }

    /// The unseen walls above the level do not count.
    #[inline]
    fn can_grip_walls(&self, body: Aabb) -> bool {
        body.end().y > 0
    }

    /// It shares one compiled mover with the entities.
    #[inline]
    fn try_move(&self, body: Aabb, motion: IVec2) -> Moved {
        let solids = self.solids_near(body.stretched(motion), |_| true);
        Mover::new(&self.terrain()).with_solids(&solids).sweep(body, motion)
    }
}

impl<W: Watch> Tick<'_, W> {
    /// Whether `body` is clear of every solid.
    pub(crate) fn is_free(&self, body: Aabb) -> bool {
        Mover::new(&self.terrain()).with_solids(&self.solids_near(body, |_| true)).is_free(body)
    }
}
