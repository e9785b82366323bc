//! [`LevelList`]: a game's levels, each with its name and its saved file's standing in the game's
//! survey. The editor has the survey work only while the Levels panel is open.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::super::document::Document;
use crate::analysis::{Standing, Survey};
use crate::content::game::{DeletedLevel, Game, GameLevel};
use crate::content::level_names;
use crate::platform::disk::{self, FileVersion};

#[derive(Clone)]
pub struct Row {
    pub level: GameLevel,
    pub name: String,
    pub standing: Standing,
    /// The version of the file that the name is from.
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
}

impl LevelList {
    pub fn new(game: &Rc<Game>) -> LevelList {
        let (rows, deleted) = (rows_of(game, &[]), Vec::new());
        LevelList { game: game.clone(), rows, deleted, new_name: String::new(), next_to_poll: 0 }
    }

    /// The index of the level that is open in `document`, unless its file has gone.
    pub fn index_of(&self, document: &Document) -> Option<usize> {
        self.rows.iter().position(|row| document.is_from(&row.level))
    }

    /// Takes the levels of `game`, if it has been reloaded.
    pub fn set_game(&mut self, game: &Rc<Game>) {
        if !Rc::ptr_eq(game, &self.game) {
            (self.game, self.rows) = (game.clone(), rows_of(game, &self.rows));
        }
    }

    /// One frame's work: checks one level's file for a new name, and takes the game's `survey`.
    pub fn update(&mut self, survey: &Survey) {
        self.poll_one_file();
        for (row, standing) in self.rows.iter_mut().zip(survey.standings()) {
            row.standing = standing;
        }
    }

    fn poll_one_file(&mut self) {
        let index = self.next_to_poll % self.rows.len();
        self.next_to_poll = index + 1;
        let row = &mut self.rows[index];
        let version = disk::version(&row.level.source.path);
        if std::mem::replace(&mut row.version, version) != version {
            row.reload();
        }
    }
}

impl Row {
    /// Reads the level's name again.
    fn reload(&mut self) {
        let level = self.level.source.level().ok();
        let name = level.and_then(|level| level.get("name").ok());
        self.name = name.filter(|name| !name.is_empty()).unwrap_or(plain_name(&self.level));
    }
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
        None => Row {
            level: level.clone(),
            name: plain_name(level),
            standing: Standing::CHECKING,
            version: None,
        },
    };
    game.levels.iter().map(row).collect()
}
