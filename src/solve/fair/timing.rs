//! A route with the margin of each press and release, and those margins in words.

use std::fmt;

use super::keyboard::name_of;
use crate::collide::Cell;
use crate::level::Ticks;
use crate::sim::{Buttons, Script, TICK_RATE};

/// A winning route, and how exactly it must be played. It prints as a sentence.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Timing {
    /// It wins on its last tick.
    pub route: Script,
    /// Every press and release, in order.
    pub changes: Vec<KeyChange>,
}

/// A press or a release of one key.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct KeyChange {
    /// How many ticks of the route come before it.
    pub tick: Ticks,
    /// Where the middle of the player is.
    pub cell: Cell,
    /// The most ticks by which it may be early or late, up to [`Timing::MAX_MARGIN`].
    pub margin: Ticks,
    pub(super) key: Buttons,
    pub(super) is_press: bool,
}

impl Timing {
    /// Margins are measured up to this many ticks, which counts as no demand at all.
    pub const MAX_MARGIN: Ticks = 8;

    /// The narrowest margin.
    pub fn margin(&self) -> Ticks {
        self.tightest().map_or(Timing::MAX_MARGIN, |change| change.margin)
    }

    /// The change with the narrowest margin, unless all have [`Timing::MAX_MARGIN`]. Among equals it
    /// prefers a press, and a jump or a dash to a run: starting to run late is as bad as jumping
    /// early, but a player would blame the jump.
    pub fn tightest(&self) -> Option<&KeyChange> {
        let demands = self.changes.iter().filter(|change| change.margin < Timing::MAX_MARGIN);
        demands.min_by_key(|&&KeyChange { margin, is_press, key, .. }| {
            (margin, !is_press, key.direction().x != 0)
        })
    }

    /// The ticks by which the margins fall short of [`Timing::MAX_MARGIN`], added up.
    pub fn difficulty(&self) -> Ticks {
        self.changes.iter().map(|change| Timing::MAX_MARGIN - change.margin).sum()
    }

    /// The margin in a word or two, from `frame-perfect` to `relaxed`.
    pub fn grade(&self) -> &'static str {
        match self.margin() {
            0 => "frame-perfect",
            1 => "very tight",
            2 => "tight",
            3..=4 => "fair",
            5..Timing::MAX_MARGIN => "easy",
            Timing::MAX_MARGIN.. => "relaxed",
        }
    }
}

impl fmt::Display for Timing {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "the easiest route found is {}: ", self.grade())?;
        match self.tightest() {
            Some(KeyChange { key, is_press, cell, .. }) => {
                let verb = if *is_press { "pressing" } else { "letting go of" };
                write!(f, "{verb} {} at {},{}", name_of(*key), cell.x, cell.y)?;
            }
            None => write!(f, "any press")?,
        }
        let ms = (1000 * self.margin() + TICK_RATE / 2) / TICK_RATE;
        match self.margin() {
            0 => write!(f, " has no tick to spare"),
            1 => write!(f, " may be 1 tick ({ms} ms) early or late"),
            ticks => write!(f, " may be {ticks} ticks ({ms} ms) early or late"),
        }
    }
}
