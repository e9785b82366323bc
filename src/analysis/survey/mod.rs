//! The *survey* of a game: which of its levels can be finished, which are tight, and which of those
//! answers a change of feel has made worse. The lists of levels in the window and the page show it.
//!
//! Each level is compared with itself under the `[defaults]` that the game had when it was opened.
//! To give most answers soon, the cheapest search that any level still needs always goes next: its
//! known routes, then a short search, and longer ones only for the levels that are left. Verdicts
//! go before margins, and levels that seem to have become worse before the others.
//!
//! `check` has the searches on one level with one feel, and `standing` what they add up to.

mod check;
mod standing;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::rc::Rc;

use snap8::level::{KeyValues, Level, Tuning};
use snap8::sim::{Script, World};
use snap8::solve::Solver;

use super::VerdictKind;
use super::job::{TimeSource, repeat_for};
use crate::content::game::Game;
use crate::content::side_file;
use crate::content::source::LevelSource;
use crate::platform::Seconds;
use crate::platform::disk::{self, FileVersion};
use check::{Check, Search};
pub use standing::{Outcome, Standing};

/// The searches' share of each frame.
const TIME_PER_FRAME: Seconds = 0.006;
/// The cost of a search is divided by this for a level that seems to have become worse, and again
/// for one that is impossible.
const HURRY: u64 = 2;
/// How many feels, and how many routes, are remembered for each level.
const REMEMBERED: usize = 4;

/// A survey for each game that has been opened, which lasts from one screen to the next.
#[derive(Default)]
pub struct Surveys(BTreeMap<(PathBuf, String), Survey>);

impl Surveys {
    pub fn get(&self, game: &Game) -> Option<&Survey> {
        self.0.get(&(game.folder.clone(), game.id.clone()))
    }

    pub fn of(&mut self, game: &Rc<Game>) -> &mut Survey {
        self.0.entry((game.folder.clone(), game.id.clone())).or_insert_with(|| Survey::new(game))
    }
}

pub struct Survey {
    game: Rc<Game>,
    first_defaults: KeyValues,
    /// Keys that are being tried, as if they were in the game's defaults.
    trial: KeyValues,
    rows: Vec<Row>,
    /// The row whose files are checked for changes in the next frame.
    next_to_poll: usize,
    /// The search that is under way, with the row and the tuning of the check that it is for.
    search: Option<(usize, Tuning, Search)>,
    /// It is reused, because a restart frees its memory without stalling a frame.
    solver: Option<Solver>,
}

/// One of the game's levels.
#[derive(Default)]
struct Row {
    /// The versions of its file and its side file. `None` until it has been read.
    versions: Option<[Option<FileVersion>; 2]>,
    /// Without the game's defaults. `None` if it cannot be read.
    level: Option<Level>,
    /// How it plays now, and how it did at first. Either is `None` if the defaults do not suit the
    /// level, and the whole is `None` until they have been worked out.
    tunings: Option<[Option<Tuning>; 2]>,
    /// The latest last.
    checks: Vec<Check>,
    /// Routes that have won it with some feel, the latest last.
    routes: Vec<Script>,
}

impl Survey {
    pub fn new(game: &Rc<Game>) -> Survey {
        Survey {
            game: game.clone(),
            first_defaults: game.manifest.defaults.clone(),
            trial: KeyValues::default(),
            rows: game.levels.iter().map(|_| Row::default()).collect(),
            next_to_poll: 0,
            search: None,
            solver: None,
        }
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    /// Takes the game as it has just been read. Levels that have not changed keep their answers.
    pub fn set_game(&mut self, game: &Rc<Game>) {
        let place = |source: &LevelSource| (source.path.clone(), source.options.level.clone());
        let places = self.game.levels.iter().map(|level| place(&level.source));
        let mut old: BTreeMap<_, _> = places.zip(self.rows.drain(..)).collect();
        let rows = game.levels.iter().map(|level| old.remove(&place(&level.source)));
        self.rows = rows.map(|row| Row { versions: None, ..row.unwrap_or_default() }).collect();
        self.game = game.clone();
        self.restart();
    }

    /// Has the levels checked as if `trial` had been kept for the game.
    pub fn set_trial(&mut self, trial: &KeyValues) {
        if self.trial != *trial {
            self.trial = trial.clone();
            self.restart();
        }
    }

    fn restart(&mut self) {
        self.rows.iter_mut().for_each(|row| row.tunings = None);
        self.search = None;
    }

    /// Whether the game's defaults, with any trial, differ from those that it was opened with.
    pub fn has_new_feel(&self) -> bool {
        self.trial != KeyValues::default() || self.game.manifest.defaults != self.first_defaults
    }

    /// Each level's, in the game's order.
    pub fn standings(&self) -> impl Iterator<Item = Standing> {
        self.rows.iter().map(|row| match row.tunings {
            None => Standing::CHECKING,
            Some([None, _]) => Standing::BROKEN,
            Some([now, first]) => Standing::of(row.check(now), row.check(first)),
        })
    }

    /// How many levels have a search still to come.
    pub fn open_count(&self) -> usize {
        self.rows.iter().filter(|row| row.tunings.is_none() || row.next_search().is_some()).count()
    }

    /// The `name` of the level at `index`, once it has been read.
    pub fn name(&self, index: usize) -> Option<&str> {
        self.rows[index].level.as_ref()?.name()
    }

    /// One frame's work: looks for a change to one level's files, and searches for a few milliseconds.
    pub fn update(&mut self, now: TimeSource) {
        let index = self.next_to_poll % self.rows.len();
        self.next_to_poll = index + 1;
        let (row, source) = (&mut self.rows[index], &self.game.levels[index].source);
        if row.versions.take_if(|old| *old != versions_of(source)).is_some() {
            row.tunings = None;
            self.search.take_if(|search| search.0 == index);
        }
        repeat_for(TIME_PER_FRAME, now, || self.step());
    }

    /// Returns whether there was anything to do.
    fn step(&mut self) -> bool {
        if let Some((index, tuning, search)) = &mut self.search {
            if let Some(found) = search.step(&mut self.solver) {
                let row = &mut self.rows[*index];
                let check = row.checks.iter_mut().find(|check| check.tuning == *tuning);
                let route = check.and_then(|check| check.record(found));
                if let Some(route) = route.filter(|route| !row.routes.contains(route)) {
                    remember(&mut row.routes, route.clone());
                }
                self.search = None;
            }
            return true;
        }
        match self.rows.iter().position(|row| row.tunings.is_none()) {
            Some(index) => self.prepare(index),
            None => return self.start_cheapest_search().is_some(),
        }
        true
    }

    /// Reads a level if that is needed, and works out how it plays.
    fn prepare(&mut self, index: usize) {
        let (row, source) = (&mut self.rows[index], &self.game.levels[index].source);
        if row.versions.is_none() {
            row.versions = Some(versions_of(source));
            let level = source.level().ok();
            let level =
                level.map(|level| with_defaults(&level, &KeyValues::default()).unwrap_or(level));
            if level != row.level {
                (row.level, row.checks) = (level, Vec::new());
            }
        }
        let tuning = |age| Some(*self.level(index, age)?.tuning());
        self.rows[index].tunings = Some([tuning(0), tuning(1)]);
    }

    /// The level at `index` with the present feel for an `age` of 0, and with the first one for 1.
    fn level(&self, index: usize, age: usize) -> Option<Level> {
        let level = self.rows[index].level.as_ref()?;
        match age {
            0 => with_defaults(level, &self.trial.over(&self.game.manifest.defaults).ok()?),
            _ => with_defaults(level, &self.first_defaults),
        }
    }

    fn start_cheapest_search(&mut self) -> Option<()> {
        let wanted = self.rows.iter().enumerate().filter_map(|(index, row)| {
            let (cost, age) = row.next_search()?;
            Some((cost, age, index))
        });
        let Some((_, age, index)) = wanted.min() else {
            // An idle survey holds no search's memory.
            self.solver = None;
            return None;
        };
        let level = self.level(index, age)?;
        let (row, tuning) = (&mut self.rows[index], *level.tuning());
        let known = row.checks.iter().position(|check| check.tuning == tuning);
        let check = known.map(|at| row.checks.remove(at));
        let check = check.unwrap_or_else(|| Check::new(tuning, row.routes.clone()));
        self.search = Some((index, tuning, check.next_search(World::new(level), &mut self.solver)));
        // The checks that are on show are never the ones to be forgotten.
        let is_shown =
            |check: &Check| row.tunings.iter().flatten().any(|it| *it == Some(check.tuning));
        let oldest = row.checks.iter().position(|check| !is_shown(check));
        if let Some(oldest) = oldest.filter(|_| row.checks.len() >= REMEMBERED) {
            row.checks.remove(oldest);
        }
        row.checks.push(check);
        Some(())
    }
}

impl Row {
    fn check(&self, tuning: Option<Tuning>) -> Option<&Check> {
        self.checks.iter().find(|check| Some(check.tuning) == tuning)
    }

    /// The cost of the next search that it needs, and the age of the feel that this is for. The first
    /// feel matters only if the level may be in trouble with the present one.
    fn next_search(&self) -> Option<(u64, usize)> {
        let [now, first] = self.tunings?;
        let next_cost =
            |tuning: Option<Tuning>| self.check(Some(tuning?)).map_or(Some(0), Check::next_cost);
        let standing = Standing::of(self.check(now), self.check(first));
        let is_narrow = self.check(now).and_then(Check::narrow_margin).is_some();
        let wants_first = (standing.outcome.is_trouble() || is_narrow) && !standing.is_regression;
        // A level that seems to have become worse is what the maker is waiting to hear of.
        let hurry = match standing.outcome {
            Outcome::Verdict(VerdictKind::Impossible) => HURRY * HURRY,
            _ if standing.is_regression => HURRY,
            _ => 1,
        };
        let for_first = next_cost(first).filter(|_| wants_first).map(|cost| (cost / hurry, 1));
        next_cost(now).map(|cost| (cost / hurry, 0)).into_iter().chain(for_first).min()
    }
}

fn remember(routes: &mut Vec<Script>, route: Script) {
    routes.drain(..routes.len().saturating_sub(REMEMBERED - 1));
    routes.push(route);
}

fn versions_of(source: &LevelSource) -> [Option<FileVersion>; 2] {
    [disk::version(&source.path), disk::version(&side_file::path_for(&source.path))]
}

fn with_defaults(level: &Level, defaults: &KeyValues) -> Option<Level> {
    let mut level = level.clone();
    level.set_defaults(defaults).ok().map(|()| level)
}
