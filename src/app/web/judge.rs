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
//! - A download that is not forced stops at any `stopsExport`, and at any of [`Docket`]'s `faults`.
//! - `warnings`, such as a map's missing picture, are shown whether it stops or not.

use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hash, Hasher};

use macroquad::miniquad::date;
use serde::Serialize;

use crate::analysis::{DEFAULT_TIME_LIMIT, ExportCheck, Report};
use crate::content::game::{Game, GameLevel};
use crate::platform::Seconds;

#[derive(Default)]
pub struct Judge {
    levels: Vec<GameLevel>,
    /// By a hash of the level's text, so that a change to one level checks only that one again.
    known: BTreeMap<u64, Report>,
    /// The level that was last asked about, until the game changes.
    current: Option<Current>,
    /// The check that is under way, and its level's hash.
    job: Option<(u64, ExportCheck)>,
}

struct Current {
    index: usize,
    hash: u64,
    /// These are not in `known`, because a picture can come or go while the level stays the same.
    warnings: Vec<String>,
}

/// What there is to judge in a game.
#[derive(Serialize)]
pub struct Docket {
    /// Each level's file, and its name in that file if it is one of several.
    levels: Vec<(String, Option<String>)>,
    /// What is wrong with the other files.
    faults: Vec<String>,
}

impl Judge {
    /// Turns to the game as it is now.
    pub fn take_up(&mut self, game: Game) -> Docket {
        let name = |level: &GameLevel| (level.file.clone(), level.source.options.level.clone());
        let levels = game.levels.iter().map(name).collect();
        let faults = game.faults().iter().map(ToString::to_string).collect();
        (self.levels, self.current) = (game.levels, None);
        Docket { levels, faults }
    }

    /// Works on a level for about `slice`, and gives its report so far.
    pub fn work(&mut self, index: usize, slice: Seconds) -> Option<Report> {
        let current = self.current.take().filter(|current| current.index == index);
        let current = match current.map_or_else(|| self.load(index), Ok) {
            Ok(current) => self.current.insert(current),
            Err(why) => return Some(Report::broken(why)),
        };
        if let Some((hash, check)) = self.job.as_mut().filter(|job| job.0 == current.hash)
            && let Some(report) = check.advance(slice, date::now)
        {
            self.known.insert(*hash, report.clone());
        }
        let mut report = self.known.get(&current.hash)?.clone();
        report.warnings.extend_from_slice(&current.warnings);
        Some(report)
    }

    /// Reads a level, and starts its check unless that is over or under way.
    fn load(&mut self, index: usize) -> Result<Current, String> {
        let level = self.levels.get(index).ok_or("the game has no such level")?;
        let loaded = level.source.load(&mut Vec::new()).map_err(|error| error.to_string())?;
        let mut hasher = DefaultHasher::new();
        loaded.level.to_text().hash(&mut hasher);
        let (hash, warnings) = (hasher.finish(), Report::warnings_on_loading(&loaded));
        let is_over = self.known.get(&hash).is_some_and(|report| report.is_final);
        if !is_over && self.job.as_ref().is_none_or(|job| job.0 != hash) {
            self.job = Some((hash, ExportCheck::new(loaded.level, DEFAULT_TIME_LIMIT)));
        }
        Ok(Current { index, hash, warnings })
    }
}
