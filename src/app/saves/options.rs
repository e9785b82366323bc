//! The player's options. One that a file lacks has its default.

use serde::{Deserialize, Serialize};

use super::{Contents, Folder, Slot};
use crate::app::input::bindings::Bindings;

pub const MAX_VOLUME: u8 = 10;
/// The game speeds on offer, in percent.
pub const SPEEDS: [u8; 6] = [50, 60, 70, 80, 90, 100];

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Options {
    /// From 0 to [`MAX_VOLUME`].
    pub effects: u8,
    pub music: u8,
    pub shake: bool,
    /// Whether the best run is shown as a ghost.
    pub ghost: bool,
    /// In percent.
    pub speed: u8,
    #[serde(rename = "keys")]
    pub bindings: Bindings,
}

impl Default for Options {
    fn default() -> Options {
        Options {
            effects: 7,
            music: 5,
            shake: true,
            ghost: true,
            speed: 100,
            bindings: Bindings::default(),
        }
    }
}

impl Options {
    /// All games share them.
    pub fn slot() -> Slot {
        Slot::new((Folder::Settings, "options.json"))
    }

    /// The game's speed, with 1 for full.
    pub fn pace(&self) -> f64 {
        f64::from(self.speed.clamp(SPEEDS[0], 100)) / 100.0
    }
}

impl Contents for Options {}
