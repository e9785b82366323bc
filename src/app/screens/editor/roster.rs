//! The list of a game's levels, each with its verdict. They are solved one at a time, and only
//! while the list is open.

use std::collections::BTreeMap;
use std::rc::Rc;

use macroquad::miniquad::date;
use snap8::sim::World;
use snap8::solve::{Proof, Solver, Verdict};

use crate::app::clock::Seconds;
use crate::app::gfx::Color;
use crate::content::game::{Deleted, Game, GameLevel};
use crate::platform::disk::{self, Stamp};
use crate::platform::listing;

/// The list's share of a frame, and of all frames for one level.
const SLICE: Seconds = 0.003;
const TIME_LIMIT: Seconds = 10.0;
/// The work between looks at the clock.
const WORK: u32 = 500;
const MEMORY: usize = 256 << 20;

type Mark = (&'static str, Color);
const WAITING: Mark = ("…", Color::Lavender);

#[derive(Clone)]
pub struct Row {
    pub level: GameLevel,
    pub name: String,
    pub verdict: Mark,
    /// The version of the file that the name and the verdict are about.
    stamp: Option<Stamp>,
}

pub struct Roster {
    game: Rc<Game>,
    pub rows: Vec<Row>,
    /// The levels that can be brought back, the latest last.
    pub deleted: Vec<Deleted>,
    /// The row whose file is looked at next.
    turn: usize,
    /// One solver serves all, since it frees an old search a slice at a time.
    solver: Option<Solver>,
    /// The row that it is on, and its time so far.
    job: Option<(usize, Seconds)>,
}

impl Roster {
    pub fn new(game: &Rc<Game>) -> Roster {
        let (rows, deleted) = (rows_of(game, &[]), Vec::new());
        Roster { game: game.clone(), rows, deleted, turn: 0, solver: None, job: None }
    }

    pub fn follow(&mut self, game: &Rc<Game>) {
        if !Rc::ptr_eq(game, &self.game) {
            (self.game, self.rows, self.job) = (game.clone(), rows_of(game, &self.rows), None);
        }
    }

    /// One frame's work: a look at one level's file, and a slice of solving.
    pub fn work(&mut self) {
        self.turn = (self.turn + 1) % self.rows.len();
        let row = &mut self.rows[self.turn];
        let stamp = disk::stamp(&row.level.source.path);
        if std::mem::replace(&mut row.stamp, stamp) != stamp {
            row.verdict = WAITING;
            row.read();
            self.job.take_if(|job| job.0 == self.turn);
        }
        match self.job {
            Some((index, spent)) => self.solve(index, spent),
            None => self.begin(),
        }
    }

    fn begin(&mut self) {
        let is_waiting = |row: &Row| row.verdict == WAITING && row.stamp.is_some();
        let Some(index) = self.rows.iter().position(is_waiting) else { return };
        let Some(start) = self.rows[index].read() else { return };
        match &mut self.solver {
            Some(solver) => solver.restart(start),
            None => self.solver = Some(Solver::new(start).with_memory(MEMORY)),
        }
        self.job = Some((index, 0.0));
    }

    fn solve(&mut self, index: usize, spent: Seconds) {
        let (Some(solver), began) = (&mut self.solver, date::now()) else { return };
        while solver.advance(WORK).is_none() && (0.0..SLICE).contains(&(date::now() - began)) {}
        self.job = Some((index, spent + SLICE));
        if solver.verdict().is_some() || spent > TIME_LIMIT {
            self.job = None;
            self.rows[index].verdict = match solver.give_up() {
                Verdict::Finishable(_) => ("✓ finishable", Color::Green),
                Verdict::Impossible(Proof::NoGoal) => ("no goal", Color::Pink),
                Verdict::Impossible(_) => ("impossible", Color::Pink),
                _ => ("unknown", Color::Orange),
            };
        }
    }
}

impl Row {
    /// Reads the level for its name, and gives its start unless it is broken.
    fn read(&mut self) -> Option<World> {
        let level =
            self.level.source.level().inspect_err(|_| self.verdict = ("broken", Color::Pink));
        let name = level.as_ref().ok().and_then(|level| level.get("name").ok());
        self.name = name.filter(|name| !name.is_empty()).unwrap_or(plain_name(&self.level));
        level.ok().map(World::new)
    }
}

fn plain_name(level: &GameLevel) -> String {
    let source = level.map.as_ref().unwrap_or(&level.source);
    source.options.level.clone().unwrap_or_else(|| listing::stem(&source.path))
}

/// What is known of a level is kept.
fn rows_of(game: &Game, old: &[Row]) -> Vec<Row> {
    let place = |level: &GameLevel| (level.source.path.clone(), level.source.options.level.clone());
    let old: BTreeMap<_, _> = old.iter().map(|row| (place(&row.level), row)).collect();
    let row = |level: &GameLevel| match old.get(&place(level)).copied() {
        Some(known) => Row { level: level.clone(), ..known.clone() },
        None => {
            Row { level: level.clone(), name: plain_name(level), verdict: WAITING, stamp: None }
        }
    };
    game.levels.iter().map(row).collect()
}
