//! Which doors a flood may pass, and the choices of door that the keys allow.
//!
//! Until the player opens another door, they stay within the flood of those that they have opened,
//! so they have had no more keys than that flood touches. A door is named by its top cell.

use std::collections::BTreeSet;

use crate::collide::Cell;
use crate::level::{Level, Tile};

/// Counting stops at this many sets of doors, as there may be millions.
const MOST_CHOICES: usize = 200;

/// The doors that may be open or shut. The rest stay shut.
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
pub struct Choices {
    known: BTreeSet<Unlocked>,
    untried: Vec<Unlocked>,
}

impl Choices {
    /// Notes that with `unlocked`, the player may have had `keys` and got to `doors`.
    pub fn extend(&mut self, unlocked: &Unlocked, keys: usize, doors: &BTreeSet<Cell>) {
        let Unlocked::Only(opened) = unlocked else { return };
        let affordable = if keys > opened.len() { MOST_CHOICES + 1 } else { 0 };
        for &door in doors.difference(opened).take(affordable) {
            let choice = Unlocked::Only(opened.iter().copied().chain([door]).collect());
            if self.known.insert(choice.clone()) {
                self.untried.push(choice);
            }
        }
    }

    pub fn are_too_many(&self) -> bool {
        self.known.len() > MOST_CHOICES
    }

    pub fn pop(&mut self) -> Option<Unlocked> {
        self.untried.pop()
    }
}
