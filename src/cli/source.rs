//! From a path to a level: the one way in, for every command and for the window.

use std::path::PathBuf;

use snap8::level::Level;
use snap8::replay::Replay;

use super::{Fallible, files};

/// A level on disk, and how to read it.
#[derive(Clone, Debug, Default)]
pub struct Source {
    pub path: PathBuf,
}

/// What a [`Source`] held.
#[derive(Clone, Debug)]
pub struct Loaded {
    pub level: Level,
    /// Whether the file is a text level, which the editor may save over.
    pub is_text: bool,
    /// What was assumed and left out in reading it, for standard error.
    pub note: Option<String>,
}

impl From<Level> for Loaded {
    fn from(level: Level) -> Loaded {
        Loaded { level, is_text: true, note: None }
    }
}

impl Source {
    /// The same options for another file.
    pub fn with_path(&self, path: PathBuf) -> Source {
        Source { path }
    }

    /// Reads the level. Every file that it tried to read, found or not, is added to `tried`.
    pub fn load(&self, tried: &mut Vec<PathBuf>) -> Fallible<Loaded> {
        tried.push(self.path.clone());
        let (bytes, name) = (files::read(&self.path)?, files::shown(&self.path));
        if Replay::is_replay(&bytes) {
            return Err(format!("{name}: this is a replay: use `snap8 replay` or `snap8 verify`"));
        }
        Level::from_bytes(&bytes).map(Loaded::from).map_err(|error| error.in_file(&name))
    }

    /// Reads the level for a command, and says on standard error what was assumed.
    pub fn level(&self) -> Fallible<Level> {
        let loaded = self.load(&mut Vec::new())?;
        loaded.note.iter().for_each(|note| super::tell(note));
        Ok(loaded.level)
    }
}
