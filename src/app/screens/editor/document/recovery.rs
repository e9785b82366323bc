//! Recovery files: autosaved edits, kept in the data folder so that they outlive a crash.
//!
//! Each editor has a file of its own, `unsaved/N.edits`: a [`Header`] as one line of JSON, then the
//! level as it would be saved. The editor also holds a lock on `N.lock`, which the operating system
//! releases however the program ends. So a file whose lock is free was left by a crash, and one
//! window never takes the edits of another that is still open.

use std::cmp::Reverse;
use std::fs::{self, File, TryLockError};
use std::hash::{DefaultHasher, Hasher};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::app::IN_BROWSER;
use crate::platform::store::{Folder, SavePath};
use crate::platform::{Error, Result, disk, files};

/// The version of the format. A file with any other version is left alone.
pub const VERSION: u32 = 1;
const EXTENSION: &str = "edits";

/// The first line of a recovery file. The names of its fields are part of the stored format.
#[derive(Serialize, Deserialize)]
pub struct Header {
    pub version: u32,
    /// The name of the level that was opened: usually its file's full path.
    pub level: String,
    /// The file that the edits were to be saved to.
    pub file: String,
    /// The [`hash`] of that file when it was last read or written, if it was there.
    pub base: Option<u64>,
    /// The cart or map that was opened, if one was.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub map: Option<MapVersion>,
}

/// A cart or a map, with a hash by which it can be recognised after it is renamed.
#[derive(Clone, Serialize, Deserialize)]
pub struct MapVersion {
    pub file: String,
    /// The [`hash`] of its bytes, and of the level's name if the file is an LDtk project.
    pub hash: u64,
}

impl Header {
    /// Whether the edits' level seems to have been renamed to the one with this `text` or `map`:
    /// its file has gone, and had the same contents.
    pub fn was_renamed_to(&self, text: Option<&[u8]>, map: Option<&MapVersion>) -> bool {
        let is_gone = |file: &str| !disk::exists(Path::new(file));
        match (&self.map, map) {
            (Some(old), Some(new)) => old.hash == new.hash && is_gone(&old.file),
            _ => self.base.is_some() && self.base == text.map(hash) && is_gone(&self.file),
        }
    }
}

/// A recovery file that this editor has locked, so that no other reads or writes it.
pub struct RecoveryFile {
    path: PathBuf,
    /// The lock is on a separate file, because each write replaces the recovery file.
    _lock: File,
}

/// The edits of an editor that ended without saving or discarding them.
pub struct RecoveredEdits {
    pub header: Header,
    /// The level with the edits, as it would be saved.
    pub text: Vec<u8>,
    pub file: RecoveryFile,
}

/// The folder of recovery files. The browser needs none, because it saves every edit.
pub fn folder() -> Option<PathBuf> {
    SavePath::new((Folder::Data, "unsaved")).0.filter(|_| !IN_BROWSER)
}

/// Another build of snap8 may hash differently. The file then seems to have changed, and at worst
/// the user is asked before it is overwritten.
pub fn hash(bytes: &[u8]) -> u64 {
    let mut hasher = DefaultHasher::new();
    hasher.write(bytes);
    hasher.finish()
}

/// The edits in `folder` that no open editor has locked, the newest first.
pub fn find_all(folder: &Path) -> impl Iterator<Item = RecoveredEdits> + use<> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let mut paths: Vec<_> = entries.map(|entry| entry.path()).collect();
    paths.retain(|path| path.extension().is_some_and(|extension| extension == EXTENSION));
    // A file's version sorts by when it was modified.
    paths.sort_by_cached_key(|path| Reverse(disk::version(path)));
    paths.into_iter().filter_map(|path| {
        let file = RecoveryFile::lock(path).ok()??;
        let bytes = files::read(&file.path).ok()?;
        let (line, text) = bytes.split_at(bytes.iter().position(|&byte| byte == b'\n')? + 1);
        let header: Header = serde_json::from_slice(line).ok()?;
        (header.version == VERSION).then(|| RecoveredEdits { header, text: text.into(), file })
    })
}

impl RecoveryFile {
    /// Takes the first number that is neither locked by an open editor nor left by a crash.
    pub fn new(folder: &Path) -> Result<RecoveryFile> {
        disk::create_dir_all(folder).map_err(Error::io("create", folder))?;
        let mut number = 0;
        loop {
            number += 1;
            let locked = RecoveryFile::lock(folder.join(format!("{number}.{EXTENSION}")))?;
            if let Some(free) = locked.filter(|recovery| !disk::exists(&recovery.path)) {
                return Ok(free);
            }
        }
    }

    /// Locks the file. `None` if another editor has, which on a file system without locks is never.
    fn lock(path: PathBuf) -> Result<Option<RecoveryFile>> {
        let lock_path = path.with_extension("lock");
        let lock = File::create(&lock_path).map_err(Error::io("write", &lock_path))?;
        let is_taken = matches!(lock.try_lock(), Err(TryLockError::WouldBlock));
        Ok((!is_taken).then_some(RecoveryFile { path, _lock: lock }))
    }

    pub fn name(&self) -> String {
        files::display_path(&self.path)
    }

    pub fn write(&self, header: &Header, text: &[u8]) -> Result<()> {
        let line = serde_json::to_vec(header).map_err(|error| Error::refused(&self.path, error))?;
        files::write_atomic(&self.path, &[&line[..], b"\n", text].concat())
    }

    /// Deletes the edits. The empty lock file stays, since another editor may have it open.
    pub fn remove(self) {
        // At worst the edits are offered once more.
        let _ = fs::remove_file(&self.path);
    }
}
