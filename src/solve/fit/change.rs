//! The changes of feel that a fit chooses among, and which of two is the smaller.

use std::ops::Add;

use crate::collide::{PX, Sub, TILE, px};
use crate::level::{Key, KeyValues, Level, Pixels, TextError};

/// A fitted jump clears its tiles by this much, as the default jump does.
const HEADROOM: Sub = px(2);
const SPEED_STEP: Sub = PX / 4;

/// What is added to a level's feel.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Change {
    /// Tiles of jump height.
    pub height: i32,
    /// Steps of [`SPEED_STEP`] in running speed.
    pub speed: i32,
    pub air_jumps: i32,
}

impl Change {
    pub const HIGHER: Change = Change { height: 1, speed: 0, air_jumps: 0 };
    pub const FASTER: Change = Change { height: 0, speed: 1, air_jumps: 0 };
    pub const AIR_JUMP: Change = Change { height: 0, speed: 0, air_jumps: 1 };
    /// The most of each that is tried.
    pub const MOST: Change = Change { height: 13, speed: 7, air_jumps: 3 };

    /// How much it alters the game. Maps are most often drawn for another height, so that costs
    /// least, and an air jump is a new move, which costs more than five tiles of it.
    pub fn cost(self) -> i32 {
        4 * self.height + 5 * self.speed + 22 * self.air_jumps
    }

    /// Whether it adds no less than `other` of anything.
    pub fn includes(self, other: Change) -> bool {
        self.height >= other.height
            && self.speed >= other.speed
            && self.air_jumps >= other.air_jumps
    }

    /// The same, with one less of each thing that `step` adds.
    pub fn less(self, step: Change) -> Option<Change> {
        self.includes(step).then_some(Change {
            height: self.height - step.height,
            speed: self.speed - step.speed,
            air_jumps: self.air_jumps - step.air_jumps,
        })
    }

    /// The header keys that make this change to `level`, each within its range.
    pub fn keys(self, level: &Level) -> Result<KeyValues, TextError> {
        let (tuning, mut keys) = (level.tuning(), KeyValues::default());
        let tiles = tuning.held_jump().0 / TILE + self.height;
        let air_jumps = if tuning.abilities.air_jump { 0 } else { self.air_jumps };
        for (name, added, value) in [
            ("jump-height", self.height, tiles * TILE + HEADROOM),
            ("run-speed", self.speed, tuning.run_speed + self.speed * SPEED_STEP),
            ("air-jumps", air_jumps, px(tuning.air_jumps.cast_signed() + air_jumps)),
        ] {
            if let Some(range) = Key::named(name)?.range().filter(|_| added > 0) {
                keys.insert(name, &Pixels(value.min(px(*range.end()))).to_string())?;
            }
        }
        Ok(keys)
    }
}

impl Add for Change {
    type Output = Change;

    fn add(self, other: Change) -> Change {
        Change {
            height: self.height + other.height,
            speed: self.speed + other.speed,
            air_jumps: self.air_jumps + other.air_jumps,
        }
    }
}
