//! [`LevelList`]: a game's levels, each with its name and the solver's verdict on its saved file.
//! The levels are solved one at a time, and only while the Levels panel is open.

use std::collections::BTreeMap;
use std::rc::Rc;

use macroquad::miniquad::date;

use super::super::document::Document;
use crate::analysis::{CheckDepth, VerdictKind, VerdictQueue, wording};
use crate::app::clock::Seconds;
use crate::app::gfx::Color;
use crate::content::game::{DeletedLevel, Game, GameLevel};
use crate::content::level_names;
use crate::platform::disk::{self, FileVersion};

/// The solver's share of each frame.
const TIME_PER_FRAME: Seconds = 0.003;

type Label = (&'static str, Color);
const WAITING: Label = ("…", Color::Lavender);

#[derive(Clone)]
pub struct Row {
    pub level: GameLevel,
    pub name: String,
    pub verdict: Label,
    /// The version of the file that the name and the verdict are about.
    version: Option<FileVersion>,
}

pub struct LevelList {
    game: Rc<Game>,
    pub rows: Vec<Row>,
    /// The levels that can be brought back, the latest last.
    pub deleted: Vec<DeletedLevel>,
    /// The name that was last typed for the open level.
    pub new_name: String,
    /// The row whose file is checked for changes in the next frame.
    next_to_poll: usize,
    queue: VerdictQueue,
    /// The row that is being solved.
    solving: Option<usize>,
}

impl LevelList {
    pub fn new(game: &Rc<Game>) -> LevelList {
        let mut queue = VerdictQueue::new(CheckDepth::Verdict, date::now);
        queue.set_levels(&game.levels);
        let (rows, deleted) = (rows_of(game, &[]), Vec::new());
        LevelList {
            game: game.clone(),
            rows,
            deleted,
            new_name: String::new(),
            next_to_poll: 0,
            queue,
            solving: None,
        }
    }

    /// The index of the level that is open in `document`, unless its file has gone.
    pub fn index_of(&self, document: &Document) -> Option<usize> {
        self.rows.iter().position(|row| document.is_from(&row.level))
    }

    /// Takes the levels of `game`, if it has been reloaded.
    pub fn set_game(&mut self, game: &Rc<Game>) {
        if !Rc::ptr_eq(game, &self.game) {
            (self.game, self.rows, self.solving) = (game.clone(), rows_of(game, &self.rows), None);
            self.queue.set_levels(&game.levels);
        }
    }

    /// One frame's work: checks one level's file for changes, and solves for a few milliseconds.
    pub fn update(&mut self) {
        self.poll_one_file();
        let is_waiting = |row: &Row| row.verdict == WAITING && row.version.is_some();
        self.solving = self.solving.or_else(|| self.rows.iter().position(is_waiting));
        if let Some(index) = self.solving
            && let Some(report) = self.queue.advance(index, TIME_PER_FRAME)
        {
            (self.rows[index].verdict, self.solving) = (label(report.verdict), None);
        }
    }

    fn poll_one_file(&mut self) {
        let index = self.next_to_poll % self.rows.len();
        self.next_to_poll = index + 1;
        let row = &mut self.rows[index];
        let version = disk::version(&row.level.source.path);
        if std::mem::replace(&mut row.version, version) != version {
            row.reload();
            self.queue.invalidate(index);
            self.solving.take_if(|solving| *solving == index);
        }
    }
}

impl Row {
    /// Reads the level's name again, and forgets its verdict.
    fn reload(&mut self) {
        let level = self.level.source.level().ok();
        self.verdict = if level.is_some() { WAITING } else { label(VerdictKind::Broken) };
        let name = level.and_then(|level| level.get("name").ok());
        self.name = name.filter(|name| !name.is_empty()).unwrap_or(plain_name(&self.level));
    }
}

fn label(verdict: VerdictKind) -> Label {
    let color = match verdict {
        VerdictKind::Finishable => Color::Green,
        VerdictKind::Unknown => Color::Orange,
        _ => Color::Pink,
    };
    (wording::list_label(verdict), color)
}

/// What a level is called if it has no `name` in its header.
fn plain_name(level: &GameLevel) -> String {
    // An edited copy of a map is named after the map.
    let source = level.map.as_ref().unwrap_or(&level.source);
    source.options.level.clone().unwrap_or_else(|| level_names::stem(&source.path))
}

/// A row for each level of `game`. A level that is in `old` keeps its name and verdict.
fn rows_of(game: &Game, old: &[Row]) -> Vec<Row> {
    let place = |level: &GameLevel| (level.source.path.clone(), level.source.options.level.clone());
    let old: BTreeMap<_, _> = old.iter().map(|row| (place(&row.level), row)).collect();
    let row = |level: &GameLevel| match old.get(&place(level)).copied() {
        Some(known) => Row { level: level.clone(), ..known.clone() },
        None => {
            Row { level: level.clone(), name: plain_name(level), verdict: WAITING, version: None }
        }
    };
    game.levels.iter().map(row).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn levels_are_solved_from_the_first_down() {
        let folder = tempfile::tempdir().unwrap();
        std::fs::create_dir(folder.path().join("levels")).unwrap();
        for (name, text) in [
            ("game.toml", "format = 1\ntitle = \"Test\""),
            ("levels/1.txt", "P.G\n###"),
            ("levels/2.txt", "P..\n###"),
        ] {
            std::fs::write(folder.path().join(name), text).unwrap();
        }
        let mut list = LevelList::new(&Rc::new(Game::open(folder.path()).unwrap()));
        let labels = |list: &LevelList| [0, 1].map(|index| list.rows[index].verdict.0);
        for waiting in [["…", "…"], ["✓ finishable", "…"]] {
            assert_eq!(labels(&list), waiting);
            while labels(&list) == waiting {
                list.update();
            }
        }
        assert_eq!(labels(&list), ["✓ finishable", "no goal"]);
    }
}
