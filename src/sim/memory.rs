//! [`Memory`]: all that a level remembers of what has happened in it.
//!
//! This is the one home for such state, and each reader takes it whole:
//!
//! | Reader | Takes |
//! |---|---|
//! | The terrain | Whatever a tile's `Presence` asks for |
//! | A checkpoint | [`Lasting`] |
//! | A replay's checksum | [`Memory::checksum_words`] |
//! | The route search and the trap finder | [`Memory::layout`], and the timers, which they round |
//!
//! Most mechanics need no new field: they remove a tile, or start its timer. For one that does, add
//! the field here, and the compiler points to each place in this file that must allow for it.
//!
//! Only the differences from the level are stored, so a world costs the same to step and to copy on
//! any size of level.

use std::hash::Hash;

use crate::collide::Cell;
use crate::level::{Level, Ticks, Touch};

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Memory {
    pub lasting: Lasting,
    /// The tiles whose timers are running, in order of cell, each with the time since it started.
    pub timers: Vec<(Cell, Ticks)>,
    /// The channels that are flipped now, by switches of either kind and by plates.
    pub flipped: Channels,
    /// The plates that something is on.
    pub pressed_plates: CellSet,
    /// Blocks that are due to be solid, and stay open until nothing overlaps them.
    pub waiting_blocks: CellSet,
}

/// The part of the memory that a checkpoint keeps. The rest begins afresh after a death.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Lasting {
    /// The tiles that are gone for good: keys and pickups taken, doors opened and bricks broken.
    pub removed: CellSet,
    /// Keys in hand.
    pub keys: u32,
    /// The channels that switches with no timer have left flipped.
    pub toggled: Channels,
    pub upgrades: Upgrades,
}

/// What ability pickups have given the player.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Upgrades {
    pub air_jumps: u8,
    pub dash: bool,
    pub wall_jump: bool,
}

impl Memory {
    /// The time since the timer of the tile in `cell` started, while it runs.
    pub fn timer(&self, cell: Cell) -> Option<Ticks> {
        self.timers.binary_search_by_key(&cell, |timer| timer.0).ok().map(|at| self.timers[at].1)
    }

    /// Starts the timer of the tile in `cell`, from 0 even if it is running.
    pub fn start_timer(&mut self, cell: Cell) {
        match self.timers.binary_search_by_key(&cell, |timer| timer.0) {
            Ok(index) => self.timers[index].1 = 0,
            Err(index) => self.timers.insert(index, (cell, 0)),
        }
    }

    /// All of it but the timers. A search never merges two worlds that differ in this.
    pub fn layout(&self) -> impl Hash {
        let Memory { lasting, timers: _, flipped, pressed_plates, waiting_blocks } = self;
        (lasting, flipped, pressed_plates, waiting_blocks)
    }

    /// About how many cells it stores, for the solver's budgets of work and memory.
    pub fn len(&self) -> usize {
        let Memory { lasting, timers, flipped: _, pressed_plates, waiting_blocks } = self;
        lasting.removed.len() + timers.len() + pressed_plates.len() + waiting_blocks.len()
    }

    /// Its part of a replay's checksum. Stored replays must keep theirs, so a field adds words only
    /// once it has left its default.
    pub fn checksum_words(&self, level: &Level) -> Vec<u32> {
        let Memory { lasting, timers, flipped, pressed_plates, waiting_blocks } = self;
        // The checksum has the count of keys in hand already, which stands for keys and doors.
        let Lasting { removed, keys: _, toggled, upgrades } = lasting;
        let Upgrades { air_jumps, dash, wall_jump } = *upgrades;
        let is_key_or_door = |&cell: &Cell| {
            let tile = level.tile(cell).attributes();
            tile.touch == Touch::Key || tile.is_locked
        };
        let removed = removed.iter().filter(|cell| !is_key_or_door(cell));
        let cells = removed.chain(pressed_plates.iter()).chain(waiting_blocks.iter());
        let values = [flipped.0, toggled.0, air_jumps.into(), dash.into(), wall_jump.into()];
        let numbered = (0..).zip(values).filter(|&(_, value)| value != 0);
        (timers.iter().map(|timer| timer.1))
            .chain(cells.flat_map(|cell| [cell.x, cell.y].map(i32::cast_unsigned)))
            .chain(numbered.flat_map(<[u32; 2]>::from))
            .collect()
    }
}

/// A set of channels, with a bit for each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Channels(u32);

impl Channels {
    pub fn contains(self, channel: u8) -> bool {
        self.0 & (1 << (channel - 1)) != 0
    }

    /// The channels that are in just one of the two sets.
    pub fn xor(self, other: Channels) -> Channels {
        Channels(self.0 ^ other.0)
    }

    #[must_use]
    pub fn with(self, channel: u8) -> Channels {
        Channels(self.0 | (1 << (channel - 1)))
    }
}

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

impl FromIterator<Cell> for CellSet {
    fn from_iter<I: IntoIterator<Item = Cell>>(cells: I) -> CellSet {
        let mut set = CellSet::default();
        cells.into_iter().for_each(|cell| _ = set.insert(cell));
        set
    }
}
