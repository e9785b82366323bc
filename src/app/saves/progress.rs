//! What the player has done in the campaign.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Contents, Folder};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Progress {
    /// The levels that have been finished, by their file names without the extension.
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
}

impl Contents for Progress {
    const FILE: (Folder, &str) = (Folder::Data, "progress.json");
}
