//! The tiles as they are now: the level's, without the keys that were taken, the doors that were
//! opened and the blocks that have crumbled. The other files here have the rules of tiles.
//!
//! Only the differences are stored, so a world costs the same to step and to copy on any size
//! of level.

mod door;
mod floor;
mod sign;
mod touch;

use crate::collide::{Block, Cell, Grid};
use crate::level::tile::Touch;
use crate::level::{Level, Ticks, Tile};
pub(super) use floor::cells_below;

/// A few cells, kept in order so that equal sets compare and hash as equal.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct CellSet(Vec<Cell>);

impl CellSet {
    pub fn contains(&self, cell: Cell) -> bool {
        self.0.binary_search(&cell).is_ok()
    }

    /// Adds `cell`, and says whether it is new.
    pub fn insert(&mut self, cell: Cell) -> bool {
        self.0.binary_search(&cell).map_err(|index| self.0.insert(index, cell)).is_err()
    }

    pub fn iter(&self) -> impl Iterator<Item = Cell> {
        self.0.iter().copied()
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }
}

/// How the terrain differs from the level.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Changes {
    /// Keys that were taken and doors that were opened.
    pub used_keys_and_doors: CellSet,
    /// Crumbling blocks that were stood on, in order of cell, with the time since.
    pub cracked: Vec<(Cell, Ticks)>,
}

impl Changes {
    #[inline]
    fn is_empty(&self) -> bool {
        self.used_keys_and_doors.0.is_empty() && self.cracked.is_empty()
    }

    /// The time since the block in `cell` was stood on.
    pub fn crack_age(&self, cell: Cell) -> Option<Ticks> {
        self.cracked.binary_search_by_key(&cell, |crack| crack.0).ok().map(|at| self.cracked[at].1)
    }
}

/// The grid that the player, crates, walkers and bullets move in.
#[derive(Clone, Copy)]
pub(crate) struct Terrain<'a> {
    pub level: &'a Level,
    pub changes: &'a Changes,
}

impl Terrain<'_> {
    #[inline]
    pub fn tile(self, cell: Cell) -> Tile {
        let tile = self.level.tile(cell);
        let (kind, changes) = (tile.attributes(), self.changes);
        let is_gone = if kind.crumbles {
            changes.crack_age(cell) >= Some(self.level.tuning().crumble_ticks)
        } else {
            (kind.is_locked || kind.touch == Touch::Key)
                && changes.used_keys_and_doors.contains(cell)
        };
        if is_gone { Tile::Air } else { tile }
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
    /// Play changes only solid blocks: doors and those that crumble.
    #[inline(always)]
    fn block(&self, cell: Cell) -> Block {
        match self.level.block(cell) {
            Block::Solid if !self.changes.is_empty() => self.tile(cell).block(),
            block => block,
        }
    }

    #[inline]
    fn has_ramps(&self) -> bool {
        self.level.has_ramps()
    }
}
