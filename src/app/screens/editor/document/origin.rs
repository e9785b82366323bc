//! [`Origin`]: the level that a document was opened from. That is not always the file that it is
//! saved to: a Tiled or LDtk map, or a built-in level, is saved as a new text file.

use std::path::Path;

use snap8::level::Level;

use super::file::canonical_name;
use super::recovery::MapVersion;
use crate::content::source::LevelSource;

pub struct Origin {
    /// A name that is the same each time that the level is opened. Its undo history and its
    /// recovery files are found by this name.
    pub name: String,
    /// The level as it was opened, if it cannot be saved over and the editor works on a copy.
    pub read_only_level: Option<Level>,
    /// Where it was read from. `None` for the level inside a replay.
    pub source: Option<LevelSource>,
    /// The file and its hash, if that is a PICO-8 cart or a map from another editor.
    pub map: Option<MapVersion>,
}

impl Origin {
    /// A text file that is saved over.
    pub fn file(path: &Path) -> Origin {
        Origin {
            name: canonical_name(path),
            read_only_level: None,
            map: None,
            source: Some(LevelSource { path: path.into(), ..LevelSource::default() }),
        }
    }
}

/// The [`Origin::name`] of a level that is built into the program.
pub fn built_in_name(id: &str) -> String {
    format!("the game's level {id}")
}
