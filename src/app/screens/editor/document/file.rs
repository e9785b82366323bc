//! [`LevelFile`]: the file that a document is saved to, and what it was last known to hold.
//!
//! A file is replaced only if it still holds the bytes that were last read from it or written to
//! it, or if the user has chosen to overwrite it.

use std::path::{Path, PathBuf};

use crate::app::IN_BROWSER;
use crate::app::clock::Seconds;
use crate::content::game::Game;
use crate::content::level_names;
use crate::platform::watcher::Watcher;
use crate::platform::{Error, Result, disk, files};

const COPY_SUFFIX: &str = "-copy";

pub struct LevelFile {
    path: PathBuf,
    /// What the file held when it was last read or written. `None` if it was not there.
    last_contents: Option<Vec<u8>>,
    /// The file that this will be a copy of, until the copy is first saved.
    copy_of: Option<PathBuf>,
    watcher: Watcher,
}

/// Why a level was not saved.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum SaveError {
    /// Another program has written to the file.
    Conflict,
    /// Writing failed, with this message.
    Failed(String),
}

impl From<Error> for SaveError {
    fn from(error: Error) -> SaveError {
        SaveError::Failed(error.to_string())
    }
}

impl LevelFile {
    /// The file at `path`, which need not exist yet.
    pub fn at(path: &Path) -> Result<LevelFile> {
        let mut file = LevelFile::unread(path.into());
        file.last_contents = file.read()?;
        Ok(file)
    }

    /// A new file, named after `original`.
    pub fn copy_of(original: &Path) -> LevelFile {
        LevelFile { copy_of: Some(original.into()), ..LevelFile::unread(free_copy_path(original)) }
    }

    fn unread(path: PathBuf) -> LevelFile {
        let mut watcher = Watcher::default();
        watcher.watch(std::slice::from_ref(&path));
        LevelFile { path, last_contents: None, copy_of: None, watcher }
    }

    /// Whether there is nothing at `path` yet. It is an error if nothing could be saved there.
    pub fn is_vacant(path: &Path) -> Result<bool> {
        if disk::exists(path) {
            return Ok(false);
        }
        disk::try_writing_beside(path).map_err(Error::io("write", path))?;
        Ok(true)
    }

    /// Whether `path` is a regular file or is free, unlike a pipe or a device.
    pub fn is_regular(path: &Path) -> bool {
        disk::version(path).is_some() || !disk::exists(path)
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// What messages call it. The browser has levels, not files.
    pub fn name(&self) -> String {
        if IN_BROWSER { "this level".into() } else { files::display_path(&self.path) }
    }

    /// Whether saving would create a map's `.edited.txt`, which a game plays in place of the map.
    pub fn would_replace_map(&self) -> bool {
        self.last_contents.is_none() && level_names::is_edited(&self.path)
    }

    /// The path, if this is a map's `.edited.txt` and it exists.
    pub fn edited_map(&self) -> Option<PathBuf> {
        (self.last_contents.is_some() && level_names::is_edited(&self.path))
            .then(|| self.path.clone())
    }

    /// Whether it is a copy that has not been saved yet.
    pub fn is_unsaved_copy(&self) -> bool {
        self.copy_of.is_some()
    }

    /// What the file held when it was last read or written.
    pub fn last_contents(&self) -> Option<&[u8]> {
        self.last_contents.as_deref()
    }

    /// Whether the file was there and has been deleted or moved.
    pub fn is_gone(&self) -> bool {
        self.last_contents.is_some() && !disk::exists(&self.path)
    }

    /// Forgets that the file was ever there, so that its absence no longer counts as lost work.
    pub fn forget_contents(&mut self) {
        self.last_contents = None;
    }

    /// Counts the file as changed by another program, so that the next save is a conflict.
    pub fn mark_conflict(&mut self) {
        // No level is empty, so this differs from any level that the file holds.
        self.last_contents = Some(Vec::new());
    }

    fn read(&self) -> Result<Option<Vec<u8>>> {
        disk::version(&self.path).map(|_| files::read(&self.path)).transpose()
    }

    fn has_changed(&self) -> Result<bool> {
        Ok(self.read()?.is_some_and(|bytes| Some(bytes) != self.last_contents))
    }

    /// Whether another program has just written to the file.
    pub fn poll_changed(&mut self, now: Seconds) -> bool {
        self.copy_of.is_none() && self.watcher.poll(now) && self.has_changed().unwrap_or(false)
    }

    pub fn save(&mut self, bytes: Vec<u8>) -> Result<(), SaveError> {
        match self.copy_of {
            Some(_) => self.save_copy(bytes),
            None if self.has_changed()? => Err(SaveError::Conflict),
            None => self.overwrite(bytes),
        }
    }

    pub fn overwrite(&mut self, bytes: Vec<u8>) -> Result<(), SaveError> {
        files::write_atomic(&self.path, &bytes)?;
        self.last_contents = Some(bytes);
        Ok(())
    }

    /// Saves under a free name, and from then on to that file. If the level's own folder cannot
    /// be written to, the current folder and then the home folder are tried.
    pub fn save_copy(&mut self, bytes: Vec<u8>) -> Result<(), SaveError> {
        let original = self.copy_of.as_ref().unwrap_or(&self.path).clone();
        let name = Path::new(original.file_name().unwrap_or_default());
        let in_home = std::env::home_dir().map(|home| home.join(name));
        let mut first_failure = None;
        for original in [original.as_path(), name].into_iter().chain(in_home.as_deref()) {
            let mut copy = LevelFile::unread(free_copy_path(original));
            match copy.overwrite(bytes.clone()) {
                Ok(()) => {
                    *self = copy;
                    return Ok(());
                }
                Err(failure) => first_failure = first_failure.or(Some(failure)),
            }
        }
        first_failure.map_or(Ok(()), Err)
    }
}

/// A file's absolute path, the same whichever folder or link it is reached from. The file need not
/// exist yet.
pub fn canonical_name(path: &Path) -> String {
    let path = std::path::absolute(path).unwrap_or_else(|_| path.into());
    let in_folder = || Some(path.parent()?.canonicalize().ok()?.join(path.file_name()?));
    let path = path.canonicalize().ok().or_else(in_folder).unwrap_or(path);
    // The browser shows all its levels under one name, which would give them one undo history.
    if IN_BROWSER { path.to_string_lossy().into() } else { files::display_path(&path) }
}

/// The first of `NAME-copy.txt`, `NAME-copy-2.txt` and so on that is not taken. It is beside the
/// original, unless that is a game's folder of levels, where it would join the game.
fn free_copy_path(original: &Path) -> PathBuf {
    let (stem, beside) = (level_names::stem(original), original.parent().unwrap_or(original));
    let folder = Game::folder_above_levels(beside).unwrap_or_else(|| beside.into());
    files::free_name(|number| {
        let number = if number > 1 { format!("-{number}") } else { String::new() };
        folder.join(format!("{stem}{COPY_SUFFIX}{number}.txt"))
    })
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    #[test]
    fn a_file_that_was_changed_or_made_meanwhile_is_replaced_only_on_request() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("level.txt");
        let mut file = LevelFile::at(&path).unwrap();
        for theirs in ["P#", "P="] {
            fs::write(&path, theirs).unwrap();
            assert_eq!(file.save(b"Po".into()), Err(SaveError::Conflict));
            assert_eq!(fs::read_to_string(&path).unwrap(), theirs);
            assert_eq!(file.overwrite(b"Po".into()), Ok(()));
            assert_eq!(file.save(b"PG".into()), Ok(()));
        }
        assert_eq!(fs::read_to_string(&path).unwrap(), "PG");
    }

    #[test]
    fn a_copy_takes_a_name_that_is_free_when_it_is_saved_and_then_keeps_it() {
        let folder = tempfile::tempdir().unwrap();
        let mut file = LevelFile::copy_of(&folder.path().join("map.tmx"));
        assert!(file.name().ends_with("map-copy.txt"));
        fs::write(folder.path().join("map-copy.txt"), "theirs").unwrap();
        file.save(b"P".into()).unwrap();
        file.save(b"PG".into()).unwrap();
        assert_eq!(fs::read_to_string(folder.path().join("map-copy-2.txt")).unwrap(), "PG");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 2);
    }
}
