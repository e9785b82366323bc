//! The levels that the player has finished in a game, with their best runs, as stored in
//! `progress.json`.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Folder, SaveData, SavePath};
use crate::content::game::Game;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Progress {
    /// A record for each finished level, under the level's `key`: `ID/TITLE/LEVEL`, where the id
    /// and the title are the game's (see `content::game::progress_keys`).
    pub levels: BTreeMap<String, Record>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Record {
    /// The most coins collected in one finish.
    pub coins: u32,
    /// The fastest run, as an input script. Its time and its ghost come from replaying it, so the
    /// record lapses if the level is changed so that the script no longer wins.
    pub best: Option<String>,
    /// The edition of the rules (the version of the physics) that `best` was played under. `None`
    /// means the first edition.
    pub rules: Option<u32>,
    /// A hash of the level at its last finish, by which the record is found again if the key
    /// changes.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fingerprint: Option<String>,
}

impl SaveData for Progress {}

impl Progress {
    pub fn save_path(game: &Game) -> SavePath {
        SavePath::new((Folder::Data, &game.progress_file()))
    }

    /// Finds records that are stored under an old key, because a level was renamed or the game was
    /// moved or retitled. Returns each with the present key of the level whose fingerprint it has.
    pub fn orphaned_records(&self, game: &Game) -> Vec<(String, Record)> {
        let orphans = self.levels.iter().filter(|(key, _)| game.could_be_old_key(key));
        let orphans: Vec<_> = orphans.filter(|orphan| orphan.1.fingerprint.is_some()).collect();
        let unfinished = game.levels.iter().filter(|level| !self.levels.contains_key(&level.key));
        let found = unfinished.take_while(|_| !orphans.is_empty()).filter_map(|level| {
            let fingerprint = level.fingerprint();
            let (_, record) = orphans.iter().find(|orphan| orphan.1.fingerprint == fingerprint)?;
            Some((level.key.clone(), Record::clone(record)))
        });
        found.collect()
    }

    /// Copies records under their new keys. The old entries stay, since another copy of the game
    /// may still use those keys.
    pub fn adopt_records(&mut self, records: &[(String, Record)]) {
        for (key, record) in records {
            self.levels.entry(key.clone()).or_insert_with(|| record.clone());
        }
    }
}
