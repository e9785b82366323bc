//! The export check on the levels of the page's game, run a little in each frame.
//!
//! The call `judge` answers `null` while a level is being solved, and then a [`Report`]:
//!
//! ```json
//! {"verdict":"finishable","reason":"in 210 ticks (3.5 s)","stopsExport":false,"warnings":[],"isFinal":false}
//! ```
//!
//! - `verdict` is `finishable`, `trap`, `unknown`, `impossible` or `broken`.
//! - A finishable level is then searched for traps, which takes far longer. The page can show the
//!   verdict at once, but a download must call again until `isFinal`. Turning to another level
//!   before that drops the search.
//! - A download that is not forced stops at any `stopsExport`, and at any of [`LevelList`]'s `faults`.
//! - `warnings`, such as a map's missing picture, are shown whether it stops or not.

use macroquad::miniquad::date;
use serde::Serialize;

use crate::analysis::{CheckDepth, Report, VerdictQueue};
use crate::content::game::{Game, GameLevel};
use crate::platform::Seconds;

pub struct Judge(VerdictQueue);

/// What there is to check in a game.
#[derive(Serialize)]
pub struct LevelList {
    /// Each level's file, and its name in that file if it is one of several.
    levels: Vec<(String, Option<String>)>,
    /// What is wrong with the other files.
    faults: Vec<String>,
}

impl Default for Judge {
    fn default() -> Judge {
        Judge(VerdictQueue::new(CheckDepth::VerdictAndTraps, date::now))
    }
}

impl Judge {
    /// Takes the game as it is now.
    pub fn take_up(&mut self, game: Game) -> LevelList {
        self.0.set_levels(&game.levels);
        let name = |level: &GameLevel| (level.file.clone(), level.source.options.level.clone());
        let levels = game.levels.iter().map(name).collect();
        let faults = game.faults().iter().map(ToString::to_string).collect();
        LevelList { levels, faults }
    }

    /// Works on a level for about `slice`, and gives its report so far.
    pub fn work(&mut self, index: usize, slice: Seconds) -> Option<Report> {
        self.0.advance(index, slice)
    }
}
