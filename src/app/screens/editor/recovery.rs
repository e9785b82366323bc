//! Unsaved edits, kept in the data folder so that they outlive a crash.
//!
//! Each editor has a file of its own: a line of JSON, then the level as it would be saved. It also
//! holds a lock, which the system lets go however the program ends. So a file whose lock is free
//! is an orphan, and one window never takes the edits of another that is still open.

use std::cmp::Reverse;
use std::fs::{self, File, TryLockError};
use std::hash::{DefaultHasher, Hasher};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::app::IN_BROWSER;
use crate::platform::store::{Folder, Slot};
use crate::platform::{Error, Result, disk, files};

/// A file with any other version is left alone.
pub const VERSION: u32 = 1;
const EXTENSION: &str = "edits";

/// The first line of a file.
#[derive(Serialize, Deserialize)]
pub struct About {
    pub version: u32,
    /// The level that was opened.
    pub level: String,
    /// The file that the edits were to be saved to.
    pub file: String,
    /// The [`hash`] of that file when it was last read or written, if it was there.
    pub base: Option<u64>,
    /// The cart or map that was opened, if one was.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub map: Option<MapVersion>,
}

/// What a map is known by after it is renamed.
#[derive(Clone, Serialize, Deserialize)]
pub struct MapVersion {
    pub file: String,
    /// The [`hash`] of its bytes, and of the level's name in a project.
    pub hash: u64,
}

impl About {
    /// Whether its level's file has gone, and held what `text` or `map` holds.
    pub fn was_renamed_to(&self, text: Option<&[u8]>, map: Option<&MapVersion>) -> bool {
        let is_gone = |file: &str| !disk::exists(Path::new(file));
        match (&self.map, map) {
            (Some(old), Some(new)) => old.hash == new.hash && is_gone(&old.file),
            _ => self.base.is_some() && self.base == text.map(hash) && is_gone(&self.file),
        }
    }
}

/// A file that this editor alone may write.
pub struct Recovery {
    path: PathBuf,
    /// On a file of its own, because writing replaces the other one.
    _lock: File,
}

/// The edits of an editor that ended without saving or discarding them.
pub struct Orphan {
    pub about: About,
    pub text: Vec<u8>,
    pub recovery: Recovery,
}

/// A page needs none, because it saves every edit.
pub fn folder() -> Option<PathBuf> {
    Slot::new((Folder::Data, "unsaved")).0.filter(|_| !IN_BROWSER)
}

/// Another build may hash differently, which costs only a needless question.
pub fn hash(bytes: &[u8]) -> u64 {
    let mut hasher = DefaultHasher::new();
    hasher.write(bytes);
    hasher.finish()
}

/// The newest first.
pub fn orphans(folder: &Path) -> impl Iterator<Item = Orphan> + use<> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let mut paths: Vec<_> = entries.map(|entry| entry.path()).collect();
    paths.retain(|path| path.extension().is_some_and(|extension| extension == EXTENSION));
    paths.sort_by_cached_key(|path| Reverse(disk::stamp(path)));
    paths.into_iter().filter_map(|path| {
        let recovery = Recovery::claim(path).ok()??;
        let bytes = files::read(&recovery.path).ok()?;
        let (line, text) = bytes.split_at(bytes.iter().position(|&byte| byte == b'\n')? + 1);
        let about: About = serde_json::from_slice(line).ok()?;
        (about.version == VERSION).then(|| Orphan { about, text: text.into(), recovery })
    })
}

impl Recovery {
    /// A name that neither an open editor nor an orphan has.
    pub fn new(folder: &Path) -> Result<Recovery> {
        disk::create_dir_all(folder).map_err(Error::io("create", folder))?;
        let mut number = 0;
        loop {
            number += 1;
            let claimed = Recovery::claim(folder.join(format!("{number}.{EXTENSION}")))?;
            if let Some(free) = claimed.filter(|recovery| !disk::exists(&recovery.path)) {
                return Ok(free);
            }
        }
    }

    /// `None` if another editor has it. On a file system without locks, none does.
    fn claim(path: PathBuf) -> Result<Option<Recovery>> {
        let beside = path.with_extension("lock");
        let lock = File::create(&beside).map_err(Error::io("write", &beside))?;
        let is_taken = matches!(lock.try_lock(), Err(TryLockError::WouldBlock));
        Ok((!is_taken).then_some(Recovery { path, _lock: lock }))
    }

    pub fn name(&self) -> String {
        files::shown(&self.path)
    }

    pub fn write(&self, about: &About, text: &[u8]) -> Result<()> {
        let line = serde_json::to_vec(about).map_err(|error| Error::refused(&self.path, error))?;
        files::write_atomic(&self.path, &[&line[..], b"\n", text].concat())
    }

    /// The empty lock file stays, for the next editor: another may have it open already.
    pub fn remove(self) {
        // At worst the edits are offered once more.
        let _ = fs::remove_file(&self.path);
    }
}
