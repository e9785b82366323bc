//! What the solver can answer, and why.

use std::fmt;

use crate::collide::Cell;
use crate::sim::Script;

/// What counts as finishing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Target {
    /// Touching a goal.
    #[default]
    Goal,
    /// Touching a goal with every coin taken.
    AllCoins,
}

/// Whether a level can be finished without dying.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// It can: these inputs have been played from the start, and win on their last tick.
    Finishable(Script),
    /// No inputs finish it.
    Impossible(Proof),
    /// No route was found, and no proof.
    Unknown(Attempt),
}

impl Verdict {
    /// `finishable`, `impossible` or `unknown`.
    pub const fn name(&self) -> &'static str {
        match self {
            Verdict::Finishable(_) => "finishable",
            Verdict::Impossible(_) => "impossible",
            Verdict::Unknown(_) => "unknown",
        }
    }
}

/// Why a level cannot be finished. It prints as a sentence.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Proof {
    /// It has no goal.
    NoGoal,
    /// Walls, spikes, or doors, blocks and bricks that cannot be opened close every way to the objective.
    WalledOff(Objective),
    /// The objective is higher than the player can climb.
    TooHigh(Objective),
    /// The player can get high enough, but every way to the objective has too wide a gap.
    TooFar(Objective),
    /// Every button was tried in each of this many states, which are all that there are.
    Exhausted(u64),
    /// Whichever doors the keys are spent on, one that is needed stays shut.
    TooFewKeys,
    /// No route wins alive, but one that dies and comes back at the checkpoint in this cell may.
    NotWithoutDying(Cell),
    /// Every jump on the way to the objective falls just short, or is ended by a ceiling.
    NoJumpFits(Objective),
    /// The player can get to a door, but to no key, and not to the objective.
    NoKey(Objective),
    /// The player can get to no switch of some channel, and not to the objective.
    NoSwitch(Objective),
}

/// The goal or required coin that a [`Proof`] shows to be out of reach.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Objective {
    /// Any goal.
    Goal,
    /// The coin in this cell.
    Coin(Cell),
}

/// What was tried before the solver gave up. It prints as a sentence.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Attempt {
    /// Whether the searches filled their memory budget.
    pub is_out_of_memory: bool,
    /// Whether the route search had run out of states, so that only the proofs were still running.
    pub is_search_over: bool,
    /// The name of a tile, ability, header key or setting in the level that the proofs do not
    /// cover.
    pub untaught: Option<&'static str>,
    /// How far the searches got.
    pub progress: Progress,
}

/// How much has been done. There is no total to measure it against.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// Ticks simulated.
    pub ticks: u64,
    /// States that the searches have expanded.
    pub states: u64,
    /// Cells that the player's hitbox has been in.
    pub cells_reached: u32,
    /// Bytes in use, as counted against the memory limit.
    pub bytes: usize,
}

impl fmt::Display for Objective {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Objective::Goal => write!(f, "the goal"),
            Objective::Coin(cell) => write!(f, "the coin at {},{}", cell.x, cell.y),
        }
    }
}

impl fmt::Display for Proof {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Proof::NoGoal => write!(f, "the level has no goal"),
            Proof::WalledOff(objective) => write!(f, "{objective} is walled off"),
            Proof::TooHigh(objective) => write!(f, "{objective} is too high to get to"),
            Proof::TooFar(objective) => {
                write!(f, "{objective} is too far from anywhere to jump from")
            }
            Proof::NoJumpFits(objective) => {
                write!(f, "a jump on the way to {objective} is too long, or its ceiling too low")
            }
            Proof::NoKey(objective) => {
                write!(f, "no key is in reach, and nor is {objective} while the doors are shut")
            }
            Proof::NoSwitch(objective) => {
                write!(f, "a switch is out of reach, and so is {objective}")
            }
            Proof::TooFewKeys => write!(f, "there are too few keys for the doors on the way"),
            Proof::NotWithoutDying(Cell { x, y }) => {
                write!(
                    f,
                    "no route wins without dying, but a death and the checkpoint at {x},{y} may"
                )
            }
            Proof::Exhausted(states) => {
                write!(f, "none of the {states} states that the player can be in leads to a win")
            }
        }
    }
}

impl fmt::Display for Attempt {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Progress { ticks, states, cells_reached, .. } = self.progress;
        let what = if self.is_out_of_memory { "memory" } else { "time" };
        match self.untaught {
            Some(name) => write!(f, "no route was found, and proofs do not cover `{name}`")?,
            None if self.is_search_over => {
                write!(
                    f,
                    "the search for a route ended with none, and {what} ran out with no proof"
                )?;
            }
            None => write!(f, "{what} ran out with no route and no proof")?,
        }
        write!(
            f,
            ": it tried {ticks} ticks from {states} states, and reached {cells_reached} cells"
        )
    }
}
