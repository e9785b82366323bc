//! The ways into the editor, and what it takes up from the last time: the undo history of an
//! editor that was left, or the edits of one that never closed.

use std::path::Path;

use snap8::collide::Cell;
use snap8::edit::Draft;
use snap8::import;
use snap8::level::Level;

use super::question::Question;
use super::recovery::{self, Orphan};
use super::store::{Store, full_name};
use super::{Editor, Mode};
use crate::app::IN_BROWSER;
use crate::app::shell::{Drafts, Entry, Shelved};
use crate::platform::root::Root;
use crate::platform::source::{Loaded, Source};
use crate::platform::{Error, Result};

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
    pub source: Option<Source>,
}

impl Origin {
    pub fn file(path: &Path) -> Origin {
        Origin {
            name: full_name(path),
            copied: None,
            source: Some(Source { path: path.into(), ..Source::default() }),
        }
    }
}

impl Editor {
    /// The level in a file, or a new one if there is no such file.
    pub fn file(source: &Source) -> Result<Editor> {
        let loaded = if Store::is_vacant(&source.path)? {
            Level::parse(NEW_LEVEL).map_err(Error::text(&source.path))?.into()
        } else {
            source.load(&mut Vec::new())?
        };
        Editor::of(&Entry::File(source.clone()), &loaded, false, None)
    }

    /// The same, but a broken level opens too, so that it can be mended, moved or deleted. If none
    /// of it can be read, a lone start stands in for it and is never saved over it.
    pub fn even_if_broken(source: &Source) -> Editor {
        Editor::file(source).unwrap_or_else(|error| {
            let salvaged = || {
                let bytes = source.root.read_ordinary(&source.path).ok()?;
                let is_text = matches!(error, Error::Text(..)) && import::detect(&bytes).is_none();
                Some((is_text.then(|| Draft::salvaged(&bytes))??, Store::at(&source.path).ok()?))
            };
            let (advice, (draft, store)) = match salvaged() {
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

    /// A level that has been loaded, with `focus` in view. Only a text file that is not one of
    /// the game's own is saved over: anything else is saved as a copy.
    pub fn of(
        entry: &Entry,
        loaded: &Loaded,
        is_built_in: bool,
        focus: Option<Cell>,
    ) -> Result<Editor> {
        let copy = || Store::copy_of(Path::new(&format!("{}.txt", entry.id())));
        let (store, text) = match entry {
            Entry::File(Source { path, root: root @ Root::Bundle(_), .. }) => {
                (copy(), root.read(path).ok().filter(|_| loaded.is_text))
            }
            Entry::File(source) if !Store::is_ordinary(&source.path) => (copy(), None),
            Entry::File(source) if !loaded.is_text => (Store::copy_of(&source.path), None),
            Entry::File(source) => {
                let store = Store::at(&source.path)?;
                let text = store.known().map(Vec::from);
                (if is_built_in { copy() } else { store }, text)
            }
            Entry::Given(_) => (Store::copy_of(Path::new("level")), None),
        };
        let draft = match text.filter(|text| !text.trim_ascii().is_empty()) {
            Some(text) => Draft::from_bytes(&text).map_err(Error::text(store.name()))?,
            None => Draft::new(loaded.level.clone()),
        };
        let name = match (entry, loaded.levels.get(loaded.index)) {
            (Entry::Given(_), _) => "a replay's level".into(),
            (Entry::File(source), Some(part)) => format!("{part} in {}", full_name(&source.path)),
            (Entry::File(source), None) if !is_built_in => full_name(&source.path),
            _ => format!("the game's level {}", entry.id()),
        };
        let source = if let Entry::File(source) = entry { Some(source.clone()) } else { None };
        let origin = Origin { name, copied: store.is_copy().then(|| loaded.level.clone()), source };
        Ok(Editor::new(draft, store, origin, focus))
    }

    pub(super) fn shelve(&self, drafts: &mut Drafts) {
        let copy = self.origin.copied.clone().filter(|_| !self.store.is_copy());
        let copy = copy.map(|level| (level, self.store.path().into()));
        drafts.insert(self.origin.name.clone(), Shelved { draft: self.draft.clone(), copy });
    }

    /// Goes on with the draft that was left here, and with its copy. Whatever has become of the
    /// level since is one more undo step, so even edits that were discarded can be had back.
    pub(super) fn resume(&mut self, drafts: &mut Drafts) {
        if let Some(Shelved { mut draft, copy }) = drafts.remove(&self.origin.name) {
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
            true if IN_BROWSER => self.say("Your changes go to a copy of this level"),
            true => self.say(&format!("This will be saved as a copy: {}", self.store.name())),
            false => {}
        }
    }

    /// Asks about the newest edits to this level that were never saved, or tells of another's.
    pub(super) fn offer_orphan(&mut self) {
        let (file, present) = (full_name(self.store.path()), self.draft.to_bytes());
        for orphan in self.recovery_folder.as_deref().map(recovery::orphans).into_iter().flatten() {
            if orphan.about.level != self.origin.name && orphan.about.file != file {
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
