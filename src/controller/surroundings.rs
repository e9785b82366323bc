//! [`Surroundings`]: what the controller asks about a map.

use glam::IVec2;

use crate::collide::{Aabb, Block, Cell, Grid, Moved, Mover};

/// A [`Grid`], and whatever else your game has: moving solids, ladders, water, ice and hazards.
/// Every method has a default, so write only those that you need.
///
/// If you have nothing but tiles and solid boxes, a [`Mover`] is one already.
pub trait Surroundings: Grid {
    /// The solid boxes that are off the grid, such as platforms and crates. It must have all that
    /// are within a tile of `area`, and may have more: an array or a slice of them all will do.
    #[inline]
    fn solids(&self, _area: Aabb) -> impl AsRef<[Aabb]> {
        []
    }

    /// Whether `cell` is a ladder. To stand on a ladder's top, make its top cell [`Block::OneWay`].
    #[inline]
    fn is_ladder(&self, _cell: Cell) -> bool {
        false
    }

    /// Whether `cell` is under water.
    #[inline]
    fn is_water(&self, _cell: Cell) -> bool {
        false
    }

    /// Whether the floor under `body` is slippery. [`Cell::below`] gives its cells.
    #[inline]
    fn is_on_ice(&self, _body: Aabb) -> bool {
        false
    }

    /// Whether `body` would meet a hazard on its way along `motion`: see [`Aabb::overlaps_along`].
    /// The controller then never nudges a character into one, and reports when one is touched.
    #[inline]
    fn is_deadly(&self, _body: Aabb, _motion: IVec2) -> bool {
        false
    }

    /// Whether anything may be deadly. Saying no spares the look-ahead before each nudge.
    #[inline]
    fn has_hazards(&self) -> bool {
        true
    }

    /// Whether the walls beside `body` can be slid down and jumped off.
    #[inline]
    fn can_grip_walls(&self, _body: Aabb) -> bool {
        true
    }

    /// Where `motion` would take `body`, among the tiles and the solids.
    #[inline]
    fn try_move(&self, body: Aabb, motion: IVec2) -> Moved {
        let solids = self.solids(body.stretched(motion));
        Mover::new(self).with_solids(solids.as_ref()).sweep(body, motion)
    }

    /// Whether `body` could make the whole of `motion`.
    #[inline]
    fn is_clear(&self, body: Aabb, motion: IVec2) -> bool {
        self.try_move(body, motion).contact == IVec2::ZERO
    }
}

impl<G: Grid + ?Sized> Grid for Mover<'_, G> {
    #[inline]
    fn block(&self, cell: Cell) -> Block {
        match self.grid.block(cell) {
            Block::OneWay if self.dropping => Block::Air,
            block => block,
        }
    }

    #[inline]
    fn has_ramps(&self) -> bool {
        self.grid.has_ramps()
    }
}

impl<G: Grid + ?Sized> Surroundings for Mover<'_, G> {
    #[inline]
    fn solids(&self, _: Aabb) -> impl AsRef<[Aabb]> {
        self.solids
    }

    #[inline]
    fn has_hazards(&self) -> bool {
        false
    }
}
