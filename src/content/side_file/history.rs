//! Saves each edit to a side file at once, and can undo it.
//!
//! The file may be open in a text editor too. Every step reads it first, and a change from outside
//! clears the history, so that no undo takes back what was typed by hand.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use snap8::level::decode;

use super::edit::{Edit, apply};
use super::path_for;
use crate::platform::root::FileRoot;
use crate::platform::{Error, Result, disk, files};

/// The bytes of a side file. A file that does not exist has none.
type Version = Arc<[u8]>;

#[derive(Default)]
pub struct SideFileHistory {
    root: FileRoot,
    path: PathBuf,
    /// What was last read from the file or written to it.
    on_disk: Version,
    current: Version,
    undo: Vec<Version>,
    redo: Vec<Version>,
    /// Why `current` is not on the disk, as in a read-only folder.
    pub save_error: Option<Error>,
}

impl SideFileHistory {
    pub fn new(root: &FileRoot, map: &Path) -> SideFileHistory {
        let path = root.resolve_case(&path_for(map));
        SideFileHistory { root: root.clone(), path, ..SideFileHistory::default() }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The edited file, if it could not be saved.
    pub fn unsaved(&self) -> Option<Version> {
        self.save_error.as_ref().map(|_| self.current.clone())
    }

    pub fn can_undo(&self) -> bool {
        !self.undo.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.redo.is_empty()
    }

    /// Takes in any change that another program has made to the file.
    pub fn refresh(&mut self) -> Result<()> {
        let bytes = disk::exists(&self.path).then(|| self.root.read_regular(&self.path));
        let bytes = bytes.transpose().map_err(Error::io("read", &self.path))?.unwrap_or_default();
        if *bytes != *self.on_disk {
            self.on_disk = bytes.into();
            self.current = self.on_disk.clone();
            (self.undo, self.redo, self.save_error) = Default::default();
        }
        Ok(())
    }

    /// Makes `edits` as one step. A file with an error in it is left alone.
    pub fn edit(&mut self, edits: &[Edit]) -> Result<()> {
        self.refresh()?;
        let old = decode(&self.current);
        let new = edits.iter().try_fold(old.clone(), |text, edit| apply(&text, edit));
        let new = new.map_err(Error::text(&self.path))?;
        if new != old {
            self.undo.push(std::mem::replace(&mut self.current, new.as_bytes().into()));
            self.redo.clear();
        }
        self.save();
        Ok(())
    }

    pub fn undo(&mut self) -> Result<()> {
        self.refresh()?;
        self.redo.extend(self.undo.pop().map(|it| std::mem::replace(&mut self.current, it)));
        self.save();
        Ok(())
    }

    pub fn redo(&mut self) -> Result<()> {
        self.refresh()?;
        self.undo.extend(self.redo.pop().map(|it| std::mem::replace(&mut self.current, it)));
        self.save();
        Ok(())
    }

    fn save(&mut self) {
        let has_changed = self.current != self.on_disk;
        let written = has_changed.then(|| files::write_atomic(&self.path, &self.current));
        self.save_error = written.and_then(Result::err);
        if self.save_error.is_none() {
            self.on_disk = self.current.clone();
        }
    }
}
