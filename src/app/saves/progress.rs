//! What the player has done in a game.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Contents, Folder, Slot};
use crate::content::game::Game;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Progress {
    /// The levels that have been finished, each by its `key`.
    pub levels: BTreeMap<String, Record>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Record {
    /// The most coins that a finish has had.
    pub coins: u32,
    /// The fastest run, as an input script. Playing it gives its time and its ghost.
    pub best: Option<String>,
    /// The number of the rules that `best` is played by. With none, it is the first.
    pub rules: Option<u32>,
    /// The level's at the last finish, by which it is known under another key.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fingerprint: Option<String>,
}

impl Contents for Progress {}

impl Progress {
    pub fn slot(game: &Game) -> Slot {
        Slot::new((Folder::Data, &game.progress_file()))
    }

    /// Records that were set before a level was renamed, or the game was moved or given another
    /// title, each with the key that its level has today.
    pub fn strays(&self, game: &Game) -> Vec<(String, Record)> {
        let strays = self.levels.iter().filter(|stray| game.may_inherit(stray.0));
        let strays: Vec<_> = strays.filter(|stray| stray.1.fingerprint.is_some()).collect();
        let unfinished = game.levels.iter().filter(|level| !self.levels.contains_key(&level.key));
        let found = unfinished.take_while(|_| !strays.is_empty()).filter_map(|level| {
            let fingerprint = level.fingerprint();
            let (_, record) = strays.iter().find(|stray| stray.1.fingerprint == fingerprint)?;
            Some((level.key.clone(), Record::clone(record)))
        });
        found.collect()
    }

    /// Copies them, and so leaves the old ones to any game that still has those keys.
    pub fn take_in(&mut self, strays: &[(String, Record)]) {
        for (key, record) in strays {
            self.levels.entry(key.clone()).or_insert_with(|| record.clone());
        }
    }
}
