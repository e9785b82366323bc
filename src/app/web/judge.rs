//! The verdicts on the levels of the page's game, found a little in each frame.

use std::hash::{DefaultHasher, Hash, Hasher};

use macroquad::miniquad::date;
use serde::Serialize;
use snap8::sim::{TICK_RATE, World};
use snap8::solve::{Solver, Verdict};

use crate::platform::Seconds;
use crate::platform::game::{Game, GameLevel};

/// The solver's time on one level, as in `snap8 export`.
const TIME_LIMIT: Seconds = 10.0;
const MEMORY: usize = 256 << 20;
/// Its work between looks at the clock: a fraction of a millisecond.
const WORK: u32 = 500;

#[derive(Default)]
pub struct Judge {
    levels: Vec<GameLevel>,
    /// By a hash of the level's text, so that a change to one level solves only that one again.
    known: Vec<(u64, Ruling)>,
    job: Option<Job>,
}

struct Job {
    /// The level's place in the game, until the game changes.
    index: Option<usize>,
    hash: u64,
    solver: Solver,
    spent: Seconds,
}

#[derive(Clone, Serialize)]
pub struct Ruling {
    /// A [`Verdict`]'s name, or `broken`.
    verdict: &'static str,
    reason: String,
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
        self.levels = game.levels;
        self.job.iter_mut().for_each(|job| job.index = None);
        Docket { levels, faults }
    }

    /// Works on a level for about `slice`, and gives the ruling once there is one.
    pub fn work(&mut self, index: usize, slice: Seconds) -> Option<Ruling> {
        if self.job.as_ref().is_none_or(|job| job.index != Some(index))
            && let Some(ruling) = self.begin(index)
        {
            return Some(ruling);
        }
        let (job, began) = (self.job.as_mut()?, date::now());
        while job.solver.advance(WORK).is_none() && date::now() - began < slice {}
        job.spent += date::now() - began;
        if job.solver.verdict().is_none() && job.spent < TIME_LIMIT {
            return None;
        }
        let ruling = Ruling::of(&job.solver.give_up());
        self.known.push((job.hash, ruling.clone()));
        self.job = None;
        Some(ruling)
    }

    /// Reads a level, and gives its ruling if that needs no search.
    fn begin(&mut self, index: usize) -> Option<Ruling> {
        let level = match self.levels.get(index).map(|level| level.source.level()) {
            Some(Ok(level)) => level,
            Some(Err(error)) => return Some(Ruling::broken(error.to_string())),
            None => return Some(Ruling::broken("the game has no such level".into())),
        };
        let mut hasher = DefaultHasher::new();
        level.to_text().hash(&mut hasher);
        let (index, hash) = (Some(index), hasher.finish());
        if let Some((_, ruling)) = self.known.iter().find(|known| known.0 == hash) {
            return Some(ruling.clone());
        }
        // A search goes on from where it was if its level has not changed.
        self.job = Some(match self.job.take().filter(|job| job.hash == hash) {
            Some(job) => Job { index, ..job },
            None => {
                let solver = Solver::new(World::new(level)).with_memory(MEMORY);
                Job { index, hash, solver, spent: 0.0 }
            }
        });
        None
    }
}

impl Ruling {
    fn broken(reason: String) -> Ruling {
        Ruling { verdict: "broken", reason }
    }

    fn of(verdict: &Verdict) -> Ruling {
        let reason = match verdict {
            Verdict::Finishable(route) => {
                format!("in {:.1} s", f64::from(route.ticks()) / f64::from(TICK_RATE))
            }
            Verdict::Impossible(proof) => proof.to_string(),
            Verdict::Unknown(attempt) => attempt.to_string(),
        };
        Ruling { verdict: verdict.name(), reason }
    }
}
