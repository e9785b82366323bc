//! The ways into the editor, and what it takes up from the last time: the undo history of an
//! editor that was left, or the edits of one that never closed.

use std::path::{Path, PathBuf};

use snap8::collide::Cell;
use snap8::edit::Draft;
use snap8::import::{self, Options};
use snap8::level::Level;

use super::question::Question;
use super::recovery::{self, About, MapVersion, Orphan};
use super::store::{Store, full_name};
use super::{Editor, Mode};
use crate::app::IN_BROWSER;
use crate::app::context::{ClosedDraft, Drafts, Entry};
use crate::content::game::Game;
use crate::content::source::{LevelSource, LoadedLevel};
use crate::platform::root::FileRoot;
use crate::platform::{Error, Result, listing};

/// One screen with a floor, a start and a goal, so that it can be played at once.
pub const NEW_LEVEL: &str = "\
................
................
................
................
................
................
................
................
................
................
................
................
................
..P..........G..
################
################";

/// The level that the draft stands for.
pub struct Origin {
    /// It is the same each time that the level is opened.
    pub name: String,
    /// The level, if it cannot be saved over and the draft is a copy of it.
    copied: Option<Level>,
    /// Where it was read from.
    pub source: Option<LevelSource>,
    /// The same, if that is a cart or a map.
    pub map: Option<MapVersion>,
}

impl Origin {
    pub fn file(path: &Path) -> Origin {
        Origin {
            name: full_name(path),
            copied: None,
            map: None,
            source: Some(LevelSource { path: path.into(), ..LevelSource::default() }),
        }
    }
}

impl Editor {
    /// The level in a file, or a new one if there is no such file.
    pub fn file(source: &LevelSource) -> Result<Editor> {
        let loaded = if Store::is_vacant(&source.path)? {
            Level::parse(NEW_LEVEL).map_err(Error::text(&source.path))?.into()
        } else {
            source.load(&mut Vec::new())?
        };
        Editor::of(&Entry::File(source.clone()), &loaded, None)
    }

    /// The same, but a broken level opens too, so that it can be mended, moved or deleted. If none
    /// of it can be read, a lone start stands in for it and is never saved over it.
    pub fn even_if_broken(source: &LevelSource) -> Editor {
        Editor::file(source).unwrap_or_else(|error| {
            let repaired = || {
                let bytes = source.root.read_ordinary(&source.path).ok()?;
                let is_text = matches!(error, Error::Text(..)) && import::detect(&bytes).is_none();
                Some((is_text.then(|| Draft::repaired(&bytes))??, Store::at(&source.path).ok()?))
            };
            let (advice, (draft, store)) = match repaired() {
                Some(found) => ("This is what can be read of it. Saving makes it the level", found),
                None => {
                    let start = Draft::from_bytes(b"P\n").expect("a start is a level");
                    ("Mend its file, or delete it", (start, Store::copy_of(&source.path)))
                }
            };
            let origin = Origin { source: Some(source.clone()), ..Origin::file(&source.path) };
            let fault = Some(format!("{error}\n{advice}"));
            Editor { fault, ..Editor::new(draft, store, origin, None) }
        })
    }

    /// A level that has been loaded, with `focus` in view. Only a text file is saved over. A game's
    /// map is saved as text that takes its place in the game, and anything else as a copy.
    pub fn of(entry: &Entry, loaded: &LoadedLevel, focus: Option<Cell>) -> Result<Editor> {
        let Entry::File(source) = entry else {
            let (name, copied) = ("a replay's level".into(), Some(loaded.level.clone()));
            let origin = Origin { name, copied, source: None, map: None };
            let (draft, store) =
                (Draft::new(loaded.level.clone()), Store::copy_of(Path::new("level")));
            return Ok(Editor::new(draft, store, origin, focus));
        };
        let LevelSource { path, root, .. } = source;
        let (is_built_in, part) =
            (matches!(root, FileRoot::Memory(_)), loaded.levels.get(loaded.index));
        let copy = || Store::copy_of(Path::new(&format!("{}.txt", entry.id())));
        let mut map = None;
        let (store, text) = if is_built_in {
            (copy(), root.read(path).ok().filter(|_| loaded.is_text))
        } else if !Store::is_ordinary(path) {
            (copy(), None)
        } else if loaded.is_text {
            let store = Store::at(path)?;
            let text = store.known().map(Vec::from);
            (store, text)
        } else {
            let mut bytes = root.read(path)?;
            bytes.extend(part.iter().flat_map(|part| part.bytes()));
            map = Some(MapVersion { file: full_name(path), hash: recovery::hash(&bytes) });
            match edited_path_in_game(source, part) {
                Some(path) if root.has(&path) => {
                    let text = LevelSource { path, root: root.clone(), ..LevelSource::default() };
                    return Ok(Editor::even_if_broken(&text));
                }
                Some(path) => (Store::at(&path)?, None),
                None => (Store::copy_of(path), None),
            }
        };
        let draft = match text.filter(|text| !text.trim_ascii().is_empty()) {
            Some(text) => Draft::from_bytes(&text).map_err(Error::text(store.name()))?,
            None => Draft::new(loaded.level.clone()),
        };
        let name = match part {
            Some(part) => format!("{part} in {}", full_name(path)),
            None if is_built_in => built_in_name(&entry.id()),
            None => full_name(path),
        };
        let copied = store.is_copy().then(|| loaded.level.clone());
        let origin = Origin { name, copied, source: Some(source.clone()), map };
        Ok(Editor::new(draft, store, origin, focus))
    }

    /// The file that has the saved edits, if the level that was opened does not.
    pub(super) fn saved_copy(&self) -> Option<PathBuf> {
        let is_apart = self.origin.copied.is_some() && !self.store.is_copy();
        is_apart.then(|| self.store.path().into())
    }

    pub(super) fn shelve(&self, drafts: &mut Drafts) {
        let copy = self.origin.copied.clone().zip(self.saved_copy());
        drafts.insert(self.origin.name.clone(), ClosedDraft { draft: self.draft.clone(), copy });
    }

    /// Goes on with the draft that was left here, and with its copy. Whatever has become of the
    /// level since is one more undo step, so even edits that were discarded can be had back.
    pub(super) fn resume(&mut self, drafts: &mut Drafts) {
        if let Some(ClosedDraft { mut draft, copy }) = drafts.remove(&self.origin.name) {
            let copy = copy.filter(|(level, _)| Some(level) == self.origin.copied.as_ref());
            match copy.and_then(|(_, path)| Store::at(&path).ok()) {
                Some(store) if store.known().is_some_and(|text| draft.replace(text).is_ok()) => {
                    self.say(&format!("This is your copy: {}", store.name()));
                    self.store = store;
                }
                _ => self.report(draft.replace(&self.draft.to_bytes())),
            }
            draft.mark_saved();
            (self.corner, self.draft) = (draft.corner(), draft);
        }
        match self.store.is_copy() {
            _ if let Some(fault) = self.fault.clone() => self.refuse(&fault),
            false if self.store.would_replace_map() => self.say(&format!(
                "Saving leaves the map as it is. The game will play {} in its place, in the game's art",
                self.store.name()
            )),
            true if IN_BROWSER => self.say("Your changes go to a copy of this level"),
            true => self.say(&format!("This will be saved as a copy: {}", self.store.name())),
            false => {}
        }
    }

    /// Asks about the newest edits to this level that were never saved, or tells of another's.
    pub(super) fn offer_orphan(&mut self) {
        let present = self.draft.to_bytes();
        for orphan in self.recovery_folder.as_deref().map(recovery::orphans).into_iter().flatten() {
            if !self.is_level_of(&orphan.about) {
                let level = &orphan.about.level;
                self.say(&format!("Unsaved edits to {level} are waiting. Edit it to have them"));
            } else if orphan.text == present {
                orphan.recovery.remove();
            } else {
                let has_file_changed = self.has_changed_since(&orphan);
                self.mode = Mode::Asking(Question::Restore { has_file_changed });
                (self.offer, self.toast) = (Some(orphan), None);
                return;
            }
        }
    }

    pub(super) fn is_level_of(&self, about: &About) -> bool {
        let path = self.store.path();
        about.level == self.origin.name
            || about.file == full_name(path)
            || about.was_renamed_to(self.store.known(), self.origin.map.as_ref())
            // Edits to the built-in level suit the file that it is built from.
            || about.level == built_in_name(&listing::stem(path)) && Game::any_has_level(path)
    }

    fn has_changed_since(&self, orphan: &Orphan) -> bool {
        self.store.known().is_some_and(|text| Some(recovery::hash(text)) != orphan.about.base)
    }

    pub(super) fn restore(&mut self, orphan: Orphan) {
        if let Err(error) = self.draft.replace(&orphan.text) {
            return self.refuse(&format!("{}: {}", orphan.recovery.name(), error.message()));
        }
        if self.has_changed_since(&orphan) {
            self.store.distrust();
            self.is_outdated = true;
        }
        self.recovery = Some(orphan.recovery);
        self.camera = self.first_view(self.draft.level().start());
        self.say("Restored, and not saved yet");
    }
}

fn built_in_name(id: &str) -> String {
    format!("the game's level {id}")
}

/// Where edits to a map go, if it is a game's level and is being read as the game reads it.
fn edited_path_in_game(map: &LevelSource, part: Option<&String>) -> Option<PathBuf> {
    let mut typed = map.options.clone();
    typed.level = None;
    let is_in_game = || matches!(map.root, FileRoot::Folder(_)) || Game::any_has_level(&map.path);
    let path = listing::edited_path(&map.path, part.map(String::as_str));
    (!IN_BROWSER && typed == Options::default() && is_in_game()).then(|| map.root.find(&path))
}
