//! The settings in the options menu, as stored in `options.json`. A missing field has its default.

use serde::{Deserialize, Serialize};

use super::{Folder, SaveData, SavePath};
use crate::app::input::bindings::Bindings;

pub const MAX_VOLUME: u8 = 10;
/// The game speeds on offer, in percent.
pub const SPEEDS: [u8; 6] = [50, 60, 70, 80, 90, 100];

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Options {
    /// The volume of sound effects, from 0 to [`MAX_VOLUME`].
    pub effects: u8,
    /// The volume of music, on the same scale.
    pub music: u8,
    /// Whether the screen may shake.
    pub shake: bool,
    /// Whether the best run is shown as a ghost.
    pub ghost: bool,
    /// The game's speed, in percent.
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
    /// Where they are stored. All games share the one file.
    pub fn save_path() -> SavePath {
        SavePath::new((Folder::Settings, "options.json"))
    }

    /// The game's speed, with 1 for full.
    pub fn time_scale(&self) -> f64 {
        f64::from(self.speed.clamp(SPEEDS[0], 100)) / 100.0
    }
}

impl SaveData for Options {}
