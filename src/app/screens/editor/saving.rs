//! Saving, following the level's file, and keeping edits that are not saved yet.

use super::opening::Origin;
use super::question::{Answer, Exit, Question};
use super::recovery::{self, About, Recovery};
use super::store::{Store, Unsaved, full_name};
use super::{Editor, Mode};
use crate::app::IN_BROWSER;
use crate::app::clock::Seconds;
use crate::app::context::Next;
use crate::platform::{Error, Result, print_message};

/// The longest that an edit waits to be kept against a crash.
const KEEP_EVERY: Seconds = 0.5;

impl Editor {
    /// Whether the level as it stands is in no file.
    pub(super) fn would_lose_work(&self) -> bool {
        self.draft.has_unsaved_edits() || (self.store.is_gone() && !IN_BROWSER)
    }

    /// Does as the user says. Then, unless something is in the way, goes to `exit`.
    pub(super) fn answer(&mut self, answer: Answer, exit: Option<Exit>) -> Next {
        match (answer, self.offer.take()) {
            (Answer::Restore, Some(orphan)) => self.restore(orphan),
            (Answer::Forget, Some(orphan)) => {
                orphan.recovery.remove();
                self.offer_orphan();
            }
            (Answer::Restore | Answer::Forget | Answer::Cancel, _) => {}
            (Answer::Reload, _) => self.reload(),
            _ => match (self.settle(answer), exit) {
                (Ok(()), None) => {}
                (Ok(()), Some(Exit::Back)) => return Next::Back,
                (Ok(()), Some(Exit::Quit)) => return Next::Quit,
                (Ok(()), Some(Exit::Level(request))) => self.request = Some(request),
                (Err(why), _) => {
                    if let Unsaved::Failed(message) = &why {
                        print_message(message);
                    }
                    self.mode = Mode::Asking(Question::NotSaved(why, exit));
                }
            },
        }
        Next::Stay
    }

    /// Saves the edits in the way that `answer` says, or discards them.
    fn settle(&mut self, answer: Answer) -> Result<(), Unsaved> {
        let makes_copy = self.store.is_copy() || answer == Answer::SaveCopy;
        let replaces_map =
            self.store.would_replace_map() && !makes_copy && answer != Answer::Discard;
        if replaces_map && self.origin.map.is_some() && !self.draft.has_unsaved_edits() {
            self.say("Nothing has changed, so the game goes on playing the map");
            return Ok(());
        }
        // From then on the new file is a level of its own, and the original is opened as itself.
        let moves_on = answer == Answer::SaveCopy || replaces_map || (makes_copy && IN_BROWSER);
        match answer {
            Answer::Discard => self.store.forget(),
            Answer::SaveCopy => self.store.save_copy(self.draft.to_bytes())?,
            Answer::Overwrite => self.store.overwrite(self.draft.to_bytes())?,
            _ => self.store.save(self.draft.to_bytes())?,
        }
        if moves_on {
            self.origin = Origin::file(self.store.path());
        }
        self.mark_saved();
        if answer != Answer::Discard && !IN_BROWSER {
            let name = self.store.name();
            let news =
                format!("Saved {}{name}", if makes_copy { "a copy: snap8 play " } else { "" });
            print_message(&news);
            self.say(&news);
        }
        Ok(())
    }

    fn mark_saved(&mut self) {
        self.draft.mark_saved();
        (self.is_outdated, self.fault) = (false, None);
        self.recovery.take().into_iter().for_each(Recovery::remove);
    }

    pub(super) fn keep_if_due(&mut self) {
        let is_due = match IN_BROWSER {
            true => matches!(self.mode, Mode::Ready | Mode::Typing(_)),
            false => (self.now - self.kept.1).abs() >= KEEP_EVERY,
        };
        if is_due {
            self.keep();
        }
    }

    /// Puts new edits where they are safe: in a page that is the level itself, and on the desktop
    /// a recovery file.
    pub(super) fn keep(&mut self) {
        if self.kept.0 == self.draft.revision() {
            return;
        }
        self.kept = (self.draft.revision(), self.now);
        if !self.would_lose_work() {
            self.recovery.take().into_iter().for_each(Recovery::remove);
        } else if IN_BROWSER {
            self.answer(Answer::Save, None);
        } else if let Err(error) = self.write_recovery() {
            self.refuse(&format!("Save often: these edits would not outlive a crash. {error}"));
        }
    }

    fn write_recovery(&mut self) -> Result<()> {
        let recovery = match self.recovery.take() {
            Some(recovery) => recovery,
            None => Recovery::new(self.recovery_folder.as_deref().ok_or(Error::NoHome)?)?,
        };
        let about = About {
            version: recovery::VERSION,
            level: self.origin.name.clone(),
            file: full_name(self.store.path()),
            base: self.store.known().map(recovery::hash),
            map: self.origin.map.clone(),
        };
        self.recovery.insert(recovery).write(&about, &self.draft.to_bytes())
    }

    /// Follows a change to the file if that loses nothing, and warns of it otherwise.
    pub(super) fn watch_file(&mut self) {
        if self.store.poll(self.now) {
            self.is_outdated = true;
            // A page has saved every letter, so the typing can end here and lose nothing.
            if IN_BROWSER && matches!(self.mode, Mode::Typing(_)) {
                self.finish_gesture();
            }
            if self.draft.has_unsaved_edits()
                || matches!(self.mode, Mode::Dragging(_) | Mode::Typing(_))
            {
                self.refuse("The level was changed elsewhere. Saving will ask which to keep");
            } else {
                self.reload();
            }
        }
    }

    fn reload(&mut self) {
        match self.read_again() {
            // The page shows the faults of its text box.
            _ if IN_BROWSER => {}
            Ok(()) => self.say("Loaded the file again, because it changed. Undo takes that back"),
            Err(error) => self.refuse(error.to_string().lines().next().unwrap_or_default()),
        }
    }

    fn read_again(&mut self) -> Result<()> {
        let store = Store::at(self.store.path())?;
        let text = store.known().unwrap_or_default();
        self.draft.replace(text).map_err(Error::text(store.name()))?;
        self.store = store;
        self.mark_saved();
        self.deselect();
        Ok(())
    }
}
