//! [`Document`]: the level that is being edited, its undo history, and its file.
//!
//! It holds the *draft*, which is the level with its undo history. Its three other jobs are all to
//! keep work from being lost:
//!
//! - Saving never overwrites another program's change without being told to: see `file`.
//! - Unsaved edits are autosaved to a recovery file, and offered after a crash: see [`recovery`].
//!   In the browser, autosave writes the level itself, so there is nothing to recover.
//! - The undo history is kept when the editor closes, and is there when the level is reopened.
//!
//! [`open`] decides which file a level is saved to, and [`origin`] remembers what was opened.
//! A built-in level or a *map* (a PICO-8 cart, or a file of Tiled or LDtk) cannot be saved over, so
//! its edits go to a new text file. A copy whose file is not written yet is an *unsaved copy*.

mod file;
pub mod open;
mod origin;
pub mod recovery;

use std::path::PathBuf;

use snap8::edit::Draft;
use snap8::level::Level;

use super::messages::Messages;
use crate::app::IN_BROWSER;
use crate::app::clock::Seconds;
use crate::app::context::{ClosedDraft, Drafts};
use crate::content::game::{Game, GameLevel};
use crate::content::level_names;
use crate::content::source::LevelSource;
use crate::platform::watcher::Watcher;
use crate::platform::{Error, Result, print_message};
pub use file::{LevelFile, SaveError, canonical_name};
use open::Opened;
use origin::{Origin, built_in_name};
use recovery::{RecoveredEdits, RecoveryFile};

/// The longest that an edit waits to be written to the recovery file.
const AUTOSAVE_INTERVAL: Seconds = 0.5;

pub struct Document {
    pub draft: Draft,
    /// Where saving writes the level.
    pub file: LevelFile,
    pub origin: Origin,
    /// Watches the `game.toml` that gives the level its defaults.
    manifest_watcher: Watcher,
    /// Whether another program has made a change to the file that the draft lacks.
    pub has_changed_on_disk: bool,
    /// Why only part of the file could be read, until it is saved, reloaded or discarded.
    pub load_error: Option<String>,
    /// The folder of all editors' recovery files.
    pub recovery_folder: Option<PathBuf>,
    /// This editor's own, while it has unsaved edits.
    recovery_file: Option<RecoveryFile>,
    /// The draft's revision at the last autosave, and the time of that.
    autosaved_revision: u64,
    autosaved_at: Seconds,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum SaveMode {
    /// Fails if another program has changed the file.
    Normal,
    Overwrite,
    /// To a new file, which is the document's file from then on.
    Copy,
}

impl Document {
    pub fn new(Opened { draft, file, origin, load_error, .. }: Opened) -> Document {
        let mut manifest_watcher = Watcher::default();
        // The first poll finds which file to watch.
        manifest_watcher.mark_changed();
        Document {
            manifest_watcher,
            draft,
            file,
            origin,
            has_changed_on_disk: false,
            load_error,
            recovery_folder: recovery::folder(),
            recovery_file: None,
            autosaved_revision: 0,
            autosaved_at: 0.0,
        }
    }

    pub fn level(&self) -> &Level {
        self.draft.level()
    }

    /// The cart or map that the level was imported from, or that was refused, unless the draft has
    /// been changed since.
    pub fn unedited_map(&self) -> Option<&LevelSource> {
        let is_map =
            self.origin.map.is_some() || self.load_error.is_some() && self.file.is_unsaved_copy();
        self.origin.source.as_ref().filter(|_| {
            is_map && !self.draft.has_unsaved_edits() && self.file.last_contents().is_none()
        })
    }

    /// Whether `level`, one of a game's, is the one that was opened.
    pub fn is_from(&self, level: &GameLevel) -> bool {
        self.origin.source.as_ref().is_some_and(|source| level.is(source))
    }

    /// Whether the level as it stands is in no file: it has unsaved edits, or its file has gone.
    pub fn would_lose_work(&self) -> bool {
        self.draft.has_unsaved_edits() || (self.file.is_gone() && !IN_BROWSER)
    }

    /// Writes the level to its file, and tells the user which file that was.
    pub fn save(&mut self, mode: SaveMode, messages: &mut Messages) -> Result<(), SaveError> {
        let makes_copy = self.file.is_unsaved_copy() || mode == SaveMode::Copy;
        // The map's file is never written: the game plays the new `.edited.txt` in its place.
        let replaces_map = self.file.would_replace_map() && !makes_copy;
        if replaces_map && self.origin.map.is_some() && !self.draft.has_unsaved_edits() {
            messages.inform("Nothing has changed, so the game goes on playing the map");
            return Ok(());
        }
        let bytes = self.draft.to_bytes();
        match mode {
            SaveMode::Normal => self.file.save(bytes)?,
            SaveMode::Overwrite => self.file.overwrite(bytes)?,
            SaveMode::Copy => self.file.save_copy(bytes)?,
        }
        // The new file is now a level of its own. Opening the original again gives the original.
        if mode == SaveMode::Copy || replaces_map || (makes_copy && IN_BROWSER) {
            self.origin = Origin::file(self.file.path());
        }
        self.mark_saved();
        if !IN_BROWSER {
            let copy = if makes_copy { "a copy: snap8 play " } else { "" };
            let message = format!("Saved {copy}{}", self.file.name());
            print_message(&message);
            messages.inform(&message);
        }
        Ok(())
    }

    /// Gives up the unsaved edits, so that the editor may close. Undo can still bring them back.
    pub fn discard(&mut self) {
        self.file.forget_contents();
        if self.file.is_unsaved_copy() && IN_BROWSER {
            self.origin = Origin::file(self.file.path());
        }
        self.mark_saved();
    }

    /// Replaces the level with what its file holds now, as one undo step.
    pub fn reload(&mut self) -> Result<()> {
        let file = LevelFile::at(self.file.path())?;
        let text = file.last_contents().unwrap_or_default();
        self.draft.replace(text).map_err(Error::text(file.name()))?;
        self.file = file;
        self.mark_saved();
        Ok(())
    }

    /// Takes up the game's defaults if its `game.toml` has just been saved.
    pub fn follow_defaults(&mut self, now: Seconds) -> Result<()> {
        let (true, Some(source)) = (self.manifest_watcher.poll(now), &self.origin.source) else {
            return Ok(());
        };
        let mut manifest = Vec::new();
        let defaults = source.defaults(&mut manifest);
        self.manifest_watcher.watch(&manifest);
        self.draft.set_defaults(&defaults?).map_err(Error::text(self.file.name()))
    }

    fn mark_saved(&mut self) {
        self.draft.mark_saved();
        (self.has_changed_on_disk, self.load_error) = (false, None);
        self.remove_recovery_file();
    }

    /// The file that has the saved edits, if the level that was opened could not be saved over.
    pub fn saved_copy(&self) -> Option<PathBuf> {
        let has_copy = self.origin.read_only_level.is_some() && !self.file.is_unsaved_copy();
        has_copy.then(|| self.file.path().into())
    }

    /// Leaves the draft in `drafts`, for the next editor of this level to [`resume`](Self::resume).
    pub fn store_draft(&self, drafts: &mut Drafts) {
        let copy = self.origin.read_only_level.clone().zip(self.saved_copy());
        drafts.insert(self.origin.name.clone(), ClosedDraft { draft: self.draft.clone(), copy });
    }

    /// Takes over the undo history of the last editor of this level, and the copy that it saved.
    /// The level as it is now becomes one more undo step, so Undo gives back even discarded edits.
    pub fn resume(&mut self, drafts: &mut Drafts, messages: &mut Messages) {
        let Some(ClosedDraft { mut draft, copy }) = drafts.remove(&self.origin.name) else {
            return;
        };
        // The game's defaults may have changed since. If the old draft does not fit them, it is lost.
        if draft.set_defaults(self.level().defaults()).is_err() {
            return;
        }
        // The copy is of no use if the original has changed since.
        let copy = copy.filter(|(level, _)| Some(level) == self.origin.read_only_level.as_ref());
        match copy.and_then(|(_, path)| LevelFile::at(&path).ok()) {
            Some(file) if file.last_contents().is_some_and(|text| draft.replace(text).is_ok()) => {
                messages.inform(&format!("This is your copy: {}", file.name()));
                self.file = file;
            }
            _ => messages.report(draft.replace(&self.draft.to_bytes())),
        }
        draft.mark_saved();
        self.draft = draft;
    }

    /// Warns if the level had errors, or if saving will write to another file than was opened.
    pub fn explain_opening(&self, messages: &mut Messages) {
        let name = self.file.name();
        match self.file.is_unsaved_copy() {
            _ if let Some(error) = &self.load_error => messages.warn(error),
            false if self.file.would_replace_map() => messages.inform(&format!(
                "Saving leaves the map as it is. The game will play {name} in its place, in the game's art"
            )),
            true if IN_BROWSER => messages.inform("Your changes go to a copy of this level"),
            true => messages.inform(&format!("This will be saved as a copy: {name}")),
            false => {}
        }
    }

    pub fn is_autosave_due(&self, now: Seconds) -> bool {
        (now - self.autosaved_at).abs() >= AUTOSAVE_INTERVAL
    }

    /// Puts any new edits where they are safe: in the browser that is the level itself, and on the
    /// desktop a recovery file. Only the first can fail; trouble with the second is a warning.
    pub fn autosave(&mut self, now: Seconds, messages: &mut Messages) -> Result<(), SaveError> {
        if self.autosaved_revision == self.draft.revision() {
            return Ok(());
        }
        (self.autosaved_revision, self.autosaved_at) = (self.draft.revision(), now);
        if !self.would_lose_work() {
            self.remove_recovery_file();
        } else if IN_BROWSER {
            self.save(SaveMode::Normal, messages)?;
        } else if let Err(error) = self.write_recovery_file() {
            messages.warn(&format!("Save often: these edits would not outlive a crash. {error}"));
        }
        Ok(())
    }

    fn write_recovery_file(&mut self) -> Result<()> {
        let recovery_file = match self.recovery_file.take() {
            Some(file) => file,
            None => RecoveryFile::new(self.recovery_folder.as_deref().ok_or(Error::NoHome)?)?,
        };
        let header = recovery::Header {
            version: recovery::VERSION,
            level: self.origin.name.clone(),
            file: canonical_name(self.file.path()),
            base: self.file.last_contents().map(recovery::hash),
            map: self.origin.map.clone(),
        };
        self.recovery_file.insert(recovery_file).write(&header, &self.draft.to_bytes())
    }

    fn remove_recovery_file(&mut self) {
        if let Some(file) = self.recovery_file.take() {
            file.remove();
        }
    }

    /// The unsaved edits that crashed editors have left, to any level, the newest first.
    pub fn all_recovered_edits(&self) -> impl Iterator<Item = RecoveredEdits> + use<> {
        self.recovery_folder.as_deref().map(recovery::find_all).into_iter().flatten()
    }

    /// The newest recovered edits to this level. If only other levels have any, says so.
    pub fn find_recovered_edits(&self, messages: &mut Messages) -> Option<RecoveredEdits> {
        let present = self.draft.to_bytes();
        for edits in self.all_recovered_edits() {
            if !self.is_level_of(&edits) {
                let level = &edits.header.level;
                messages
                    .inform(&format!("Unsaved edits to {level} are waiting. Edit it to have them"));
            } else if edits.text == present {
                edits.file.remove();
            } else {
                return Some(edits);
            }
        }
        None
    }

    /// Whether `edits` were made to this level, even if it had another name then.
    pub fn is_level_of(&self, edits: &RecoveredEdits) -> bool {
        let (header, path) = (&edits.header, self.file.path());
        header.level == self.origin.name
            || header.file == canonical_name(path)
            || header.was_renamed_to(self.file.last_contents(), self.origin.map.as_ref())
            // Edits to a built-in level also apply to the file that it is built from.
            || header.level == built_in_name(&level_names::stem(path)) && Game::is_level_of_any_game(path)
    }

    /// Whether the level's file has changed since `edits` were made.
    pub fn has_changed_since(&self, edits: &RecoveredEdits) -> bool {
        let contents = self.file.last_contents();
        contents.is_some_and(|text| Some(recovery::hash(text)) != edits.header.base)
    }

    /// Takes recovered edits as one undo step, still unsaved. The error is a message for the user.
    pub fn restore(&mut self, edits: RecoveredEdits) -> Result<(), String> {
        let replaced = self.draft.replace(&edits.text);
        replaced.map_err(|error| format!("{}: {}", edits.file.name(), error.message()))?;
        if self.has_changed_since(&edits) {
            self.file.mark_conflict();
            self.has_changed_on_disk = true;
        }
        self.recovery_file = Some(edits.file);
        Ok(())
    }
}
