//! The tiles as they are now: the level's, less those that its [`Memory`] says are not there. The
//! other files here have the rules of tiles.

mod brick;
mod door;
mod floor;
mod portal;
mod sign;
mod switch;
mod timer;
mod touch;

use super::memory::Memory;
use super::tick::Tick;
use crate::collide::{Block, Cell, Grid, Watch};
use crate::level::tile::Presence;
use crate::level::{Level, Tile};
pub(super) use touch::cells_touched;

impl<W: Watch> Tick<'_, W> {
    /// What tiles do before anything moves.
    pub(super) fn update_tiles(&mut self) {
        if !self.state.memory.timers.is_empty() {
            self.advance_timers();
        }
        if self.level.has_channels() {
            self.update_channels();
        }
        if self.level.has_conveyors() {
            self.run_conveyors();
        }
    }

    /// Turns the tile in `cell` to air for good.
    fn remove_tile(&mut self, cell: Cell) {
        let presence = self.level.tile(cell).attributes().presence;
        debug_assert!(matches!(presence, Presence::UntilRemoved), "its row must allow for this");
        self.state.memory.lasting.removed.insert(cell);
    }
}

/// The grid that the player, crates, walkers and bullets move in.
#[derive(Clone, Copy)]
pub(crate) struct Terrain<'a> {
    pub level: &'a Level,
    pub memory: &'a Memory,
}

impl Terrain<'_> {
    #[inline]
    pub fn tile(self, cell: Cell) -> Tile {
        let tile = self.level.tile(cell);
        if tile.comes_and_goes() && !self.is_present(tile, cell) { Tile::Air } else { tile }
    }

    fn is_present(self, tile: Tile, cell: Cell) -> bool {
        let Terrain { level, memory } = self;
        match tile.attributes().presence {
            Presence::Always => true,
            Presence::UntilRemoved => !memory.lasting.removed.contains(cell),
            Presence::Regrows(absence) => {
                memory.timer(cell).is_none_or(|age| age < absence(level.tuning()).start)
            }
            Presence::WhenFlipped(wanted) => {
                memory.flipped.contains(level.channel(cell)) == wanted
                    && !memory.waiting_blocks.contains(cell)
            }
        }
    }

    /// The grid for platforms, saws and balls, which fly to and fro. Turn markers and the level's
    /// top and bottom stop them, and one-way platforms do not. A ramp counts as its whole cell, so
    /// that it cannot lift them off their course.
    pub fn for_patrols(self) -> impl Grid {
        move |cell: Cell| {
            let tile = self.tile(cell).attributes();
            let is_outside = !(0..self.level.height()).contains(&cell.y);
            let is_landing = false;
            let stops = is_outside || tile.turns_patrols || tile.block.stops(is_landing);
            if stops { Block::Solid } else { Block::Air }
        }
    }
}

impl Grid for Terrain<'_> {
    #[inline(always)]
    fn block(&self, cell: Cell) -> Block {
        match self.level.block(cell) {
            Block::Air => Block::Air,
            _ if self.level.has_changing_blocks() && self.tile(cell) == Tile::Air => Block::Air,
            block => block,
        }
    }

    #[inline]
    fn has_ramps(&self) -> bool {
        self.level.has_ramps()
    }
}
