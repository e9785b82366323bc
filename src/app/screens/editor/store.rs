//! Where the level is saved.
//!
//! A file is replaced only if it still holds the bytes that were last read from it or written to
//! it, or if the user has said so.

use std::path::{Path, PathBuf};

use crate::app::IN_BROWSER;
use crate::app::clock::Seconds;
use crate::content::game::Game;
use crate::platform::watcher::Watcher;
use crate::platform::{Error, Result, disk, files, listing};

const COPY_SUFFIX: &str = "-copy";

pub struct Store {
    path: PathBuf,
    /// What the file held when it was last read or written. `None` if it was not there.
    known: Option<Vec<u8>>,
    /// The file that this will be a copy of, until the copy is first saved.
    copy_of: Option<PathBuf>,
    watcher: Watcher,
}

/// Why a level was not saved.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Unsaved {
    /// Something else has written to the file.
    Conflict,
    Failed(String),
}

impl From<Error> for Unsaved {
    fn from(error: Error) -> Unsaved {
        Unsaved::Failed(error.to_string())
    }
}

impl Store {
    /// The file at `path`, which need not exist yet.
    pub fn at(path: &Path) -> Result<Store> {
        let mut store = Store::empty(path.into());
        store.known = store.read()?;
        Ok(store)
    }

    /// A new file, named after `original`.
    pub fn copy_of(original: &Path) -> Store {
        Store { copy_of: Some(original.into()), ..Store::empty(free_name(original)) }
    }

    fn empty(path: PathBuf) -> Store {
        let mut watcher = Watcher::default();
        watcher.follow(std::slice::from_ref(&path));
        Store { path, known: None, copy_of: None, watcher }
    }

    /// Whether there is nothing at `path` yet. It is an error if nothing could be saved there.
    pub fn is_vacant(path: &Path) -> Result<bool> {
        if disk::exists(path) {
            return Ok(false);
        }
        disk::try_writing_beside(path).map_err(Error::io("write", path))?;
        Ok(true)
    }

    /// Whether `path` could be saved over. A pipe or a device could not.
    pub fn is_ordinary(path: &Path) -> bool {
        disk::stamp(path).is_some() || !disk::exists(path)
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// What messages call it. A page has levels, not files.
    pub fn name(&self) -> String {
        if IN_BROWSER { "this level".into() } else { files::shown(&self.path) }
    }

    /// Whether saving would make the text that a game plays in place of a map.
    pub fn would_replace_map(&self) -> bool {
        self.known.is_none() && listing::is_edited(&self.path)
    }

    /// That text's path, once it is there.
    pub fn edited_map(&self) -> Option<PathBuf> {
        (self.known.is_some() && listing::is_edited(&self.path)).then(|| self.path.clone())
    }

    /// Whether it is a copy that has not been saved yet.
    pub fn is_copy(&self) -> bool {
        self.copy_of.is_some()
    }

    /// What the file held when it was last read or written.
    pub fn known(&self) -> Option<&[u8]> {
        self.known.as_deref()
    }

    /// Whether the file was there and has been deleted or moved.
    pub fn is_gone(&self) -> bool {
        self.known.is_some() && !disk::exists(&self.path)
    }

    /// Stops minding what has become of the file.
    pub fn forget(&mut self) {
        self.known = None;
    }

    /// Counts the file as changed by something else, so that saving asks first.
    pub fn distrust(&mut self) {
        self.known = Some(Vec::new());
    }

    fn read(&self) -> Result<Option<Vec<u8>>> {
        disk::stamp(&self.path).map(|_| files::read(&self.path)).transpose()
    }

    fn has_changed(&self) -> Result<bool> {
        Ok(self.read()?.is_some_and(|bytes| Some(bytes) != self.known))
    }

    /// Whether something else has just written to the file.
    pub fn poll(&mut self, now: Seconds) -> bool {
        self.copy_of.is_none() && self.watcher.poll(now) && self.has_changed().unwrap_or(false)
    }

    pub fn save(&mut self, bytes: Vec<u8>) -> Result<(), Unsaved> {
        match self.copy_of {
            Some(_) => self.save_copy(bytes),
            None if self.has_changed()? => Err(Unsaved::Conflict),
            None => self.overwrite(bytes),
        }
    }

    pub fn overwrite(&mut self, bytes: Vec<u8>) -> Result<(), Unsaved> {
        files::write_atomic(&self.path, &bytes)?;
        self.known = Some(bytes);
        Ok(())
    }

    /// Saves under a free name, and from then on to that file. If the level's own folder cannot
    /// be written to, the current folder and then the home folder are tried.
    pub fn save_copy(&mut self, bytes: Vec<u8>) -> Result<(), Unsaved> {
        let original = self.copy_of.as_ref().unwrap_or(&self.path).clone();
        let name = Path::new(original.file_name().unwrap_or_default());
        let in_home = std::env::home_dir().map(|home| home.join(name));
        let mut first_failure = None;
        for original in [original.as_path(), name].into_iter().chain(in_home.as_deref()) {
            let mut copy = Store::empty(free_name(original));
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

/// One name for a file, whichever folder or link it is reached from. It need not exist yet.
pub fn full_name(path: &Path) -> String {
    let path = std::path::absolute(path).unwrap_or_else(|_| path.into());
    let in_folder = || Some(path.parent()?.canonicalize().ok()?.join(path.file_name()?));
    let path = path.canonicalize().ok().or_else(in_folder).unwrap_or(path);
    // A page shows all its levels under one name, which would give them one undo history.
    if IN_BROWSER { path.to_string_lossy().into() } else { files::shown(&path) }
}

/// The first of `NAME-copy.txt`, `NAME-copy-2.txt` and so on that is not taken. It is beside the
/// original, unless it would be one more level of a game there.
fn free_name(original: &Path) -> PathBuf {
    let (stem, beside) = (listing::stem(original), original.parent().unwrap_or(original));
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
        let mut store = Store::at(&path).unwrap();
        for theirs in ["P#", "P="] {
            fs::write(&path, theirs).unwrap();
            assert_eq!(store.save(b"Po".into()), Err(Unsaved::Conflict));
            assert_eq!(fs::read_to_string(&path).unwrap(), theirs);
            assert_eq!(store.overwrite(b"Po".into()), Ok(()));
            assert_eq!(store.save(b"PG".into()), Ok(()));
        }
        assert_eq!(fs::read_to_string(&path).unwrap(), "PG");
    }

    #[test]
    fn a_copy_takes_a_name_that_is_free_when_it_is_saved_and_then_keeps_it() {
        let folder = tempfile::tempdir().unwrap();
        let mut store = Store::copy_of(&folder.path().join("map.tmx"));
        assert!(store.name().ends_with("map-copy.txt"));
        fs::write(folder.path().join("map-copy.txt"), "theirs").unwrap();
        store.save(b"P".into()).unwrap();
        store.save(b"PG".into()).unwrap();
        assert_eq!(fs::read_to_string(folder.path().join("map-copy-2.txt")).unwrap(), "PG");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 2);
    }
}
