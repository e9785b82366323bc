//! The trap finder's results, and their wording.

use std::fmt;

use super::place::Cause;
use crate::collide::Cell;
use crate::sim::Script;

/// A state in which the player can live on, standing or not, and can no longer finish without
/// dying. It prints as a sentence.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Trap {
    /// The cell that the middle of the player is in.
    pub cell: Cell,
    /// The buttons that lead there from the start, checked by replaying them.
    pub input: Script,
    /// Whether the solver says `impossible` from there. If not, it found no route.
    pub is_proved: bool,
    /// The cells in which the trapped player can be, sorted.
    pub ground: Vec<Cell>,
    pub(super) cause: Cause,
    /// Whether the player never comes to rest there.
    pub(super) is_cycle: bool,
}

/// A coin or a checkpoint that is on no way to a win.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Warning {
    /// Where it is.
    pub cell: Cell,
    /// Whether the solver says `impossible`. If not, it found no route.
    pub is_proved: bool,
}

/// What was searched. It prints as a sentence. No search tries every state, so the sentence never
/// claims that there is no trap.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Coverage {
    /// Nothing, as no way to the goal is known.
    NoRoute,
    /// Nothing, as the level has too many entities.
    Crowded,
    /// This many places to stand, and there are more.
    Partial(usize),
    /// All the places to stand that were found, which are this many.
    Complete(usize),
}

impl fmt::Display for Trap {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let certainty = if self.is_proved { "proved" } else { "suspected" };
        write!(f, "{certainty} trap at {},{}: ", self.cell.x, self.cell.y)?;
        match self.cause {
            Cause::Ground if self.is_cycle => write!(f, "the player is caught there"),
            Cause::Ground => write!(f, "the player lands there"),
            Cause::Door(door) => write!(f, "a key is spent on the door at {},{}", door.x, door.y),
            Cause::Switch(channel) => write!(f, "a switch flips channel {channel}"),
            Cause::Brick(brick) => write!(f, "the brick at {},{} is broken", brick.x, brick.y),
            // The second field is the direction in which the crate was moved.
            Cause::Crate(_, ..0) => write!(f, "a crate goes too far left"),
            Cause::Crate(_, 0) => write!(f, "a crate falls"),
            Cause::Crate(_, 1..) => write!(f, "a crate goes too far right"),
            Cause::Regrowth => write!(f, "a block grows back"),
            Cause::Walker(_) => write!(f, "a walker is gone"),
            Cause::Bat(_) => write!(f, "a bat is gone"),
        }?;
        let ending = if self.is_proved { "there is no way on" } else { "no way on was found" };
        write!(f, ", and {ending}")
    }
}

impl fmt::Display for Coverage {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Coverage::NoRoute => write!(f, "not searched, as no way to the goal is known"),
            Coverage::Crowded => write!(f, "not searched, as too many things move"),
            Coverage::Partial(1) => write!(f, "searched 1 place to stand, and stopped there"),
            Coverage::Complete(1) => {
                write!(f, "searched the 1 place to stand that was found, but not every state")
            }
            Coverage::Partial(places) => {
                write!(f, "searched {places} places to stand, and stopped before the rest")
            }
            Coverage::Complete(places) => write!(
                f,
                "searched all {places} places to stand that were found, but not every state"
            ),
        }
    }
}
