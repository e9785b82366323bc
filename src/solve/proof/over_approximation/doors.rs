//! Which doors a flood fill may pass, and the sets of doors that the keys in reach can open.
//! The fill covers everywhere that the player could get to, and perhaps more.
//!
//! Until the player opens another door, they stay within the fill for the doors that they have
//! opened, so they have had no more keys than that fill touches. A door is identified by its top
//! cell.

use std::collections::BTreeSet;

use crate::collide::Cell;
use crate::level::{Level, Tile};

/// Counting stops at this many sets of doors, as there may be millions.
const MAX_DOOR_SETS: usize = 200;

/// The doors that the fill may pass through, or stand on as if they were shut. The rest are walls.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Unlocked {
    Only(BTreeSet<Cell>),
    All,
}

impl Unlocked {
    pub const NONE: Unlocked = Unlocked::Only(BTreeSet::new());

    pub fn has(&self, level: &Level, cell: Cell) -> bool {
        match self {
            Unlocked::Only(doors) => !doors.is_empty() && doors.contains(&top_of(level, cell)),
            Unlocked::All => true,
        }
    }
}

/// The top of the door that `cell` is part of.
pub fn top_of(level: &Level, mut cell: Cell) -> Cell {
    while level.tile(cell.offset(0, -1)) == Tile::Door {
        cell = cell.offset(0, -1);
    }
    cell
}

/// A depth-first search of the sets of doors that the player could open.
#[derive(Default)]
pub struct DoorSets {
    known: BTreeSet<Unlocked>,
    untried: Vec<Unlocked>,
}

impl DoorSets {
    /// Records that with `unlocked` the player may have had `keys` keys and got to `doors`. If a
    /// key is left over, each of those doors gives a new set to try.
    pub fn extend(&mut self, unlocked: &Unlocked, keys: usize, doors: &BTreeSet<Cell>) {
        let Unlocked::Only(opened) = unlocked else { return };
        let has_spare_key = keys > opened.len();
        let most_to_try = if has_spare_key { MAX_DOOR_SETS + 1 } else { 0 };
        for &door in doors.difference(opened).take(most_to_try) {
            let choice = Unlocked::Only(opened.iter().copied().chain([door]).collect());
            if self.known.insert(choice.clone()) {
                self.untried.push(choice);
            }
        }
    }

    pub fn are_too_many(&self) -> bool {
        self.known.len() > MAX_DOOR_SETS
    }

    pub fn pop(&mut self) -> Option<Unlocked> {
        self.untried.pop()
    }
}
