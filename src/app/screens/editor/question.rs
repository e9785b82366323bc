//! Saving and leaving, and the questions that keep either from losing work.

use glam::{IVec2, ivec2};
use macroquad::input::KeyCode;
use snap8::edit::Draft;

use super::action::Action;
use super::sheet::{BUTTON, MARGIN, Sheet, button_width};
use super::store::Unsaved;
use super::{Editor, Tone, help};
use crate::app::IN_BROWSER;
use crate::app::gfx::{CHAR, Ink, text_width, wrap};
use crate::app::input::Press;
use crate::app::shell::Next;
use crate::platform::{Error, Result, tell};

/// Where the user was going.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exit {
    Back,
    Quit,
}

/// While there is one, nothing else takes keys or clicks.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Question {
    Help,
    Unsaved(Exit),
    NotSaved(Unsaved, Option<Exit>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Answer {
    Save,
    SaveCopy,
    Overwrite,
    /// Drops the edits, and takes what is in the file.
    Reload,
    /// Drops the edits, and leaves.
    Discard,
    Cancel,
}

impl Question {
    pub fn exit(&self) -> Option<Exit> {
        match *self {
            Question::Help => None,
            Question::Unsaved(exit) => Some(exit),
            Question::NotSaved(_, exit) => exit,
        }
    }

    /// Each answer with its key. Enter gives the first, which never loses anything.
    fn answers(&self) -> &'static [(KeyCode, &'static str, Answer)] {
        const CANCEL: (KeyCode, &str, Answer) = (KeyCode::Escape, "Esc: cancel", Answer::Cancel);
        const COPY: (KeyCode, &str, Answer) = (KeyCode::C, "C: save a copy", Answer::SaveCopy);
        match self {
            Question::Help => &[CANCEL],
            Question::Unsaved(_) => &[
                (KeyCode::S, "S: save", Answer::Save),
                (KeyCode::D, "D: discard", Answer::Discard),
                CANCEL,
            ],
            Question::NotSaved(Unsaved::Conflict, _) => &[
                COPY,
                (KeyCode::O, "O: overwrite", Answer::Overwrite),
                (KeyCode::L, "L: load theirs", Answer::Reload),
                CANCEL,
            ],
            Question::NotSaved(Unsaved::Failed(_), _) => {
                &[(KeyCode::S, "S: try again", Answer::Save), COPY, CANCEL]
            }
        }
    }

    pub fn answer_to(&self, press: Press) -> Option<Answer> {
        let mut answers = self.answers().iter();
        let answer = match press.key {
            _ if press.repeat || press.alt => None,
            KeyCode::Enter | KeyCode::KpEnter => answers.next(),
            KeyCode::F1 | KeyCode::H | KeyCode::Slash if *self == Question::Help => answers.next(),
            key => answers.find(|answer| answer.0 == key),
        };
        answer.map(|answer| answer.2)
    }

    /// The box in the middle of a canvas of `size`.
    pub fn sheet(&self, size: IVec2, file: &str) -> Sheet {
        const COLUMNS: usize = 58;
        const GAP: i32 = 3;
        const MOST_LINES: usize = 16;
        let (title, text) = match self {
            Question::Help => return help::sheet(size),
            Question::Unsaved(_) => ("Save the changes?", format!("They would go to {file}")),
            Question::NotSaved(Unsaved::Conflict, _) => (
                "The file has changed on disk",
                format!(
                    "Something else has written to {file}. Overwriting loses that change. Loading it loses yours."
                ),
            ),
            Question::NotSaved(Unsaved::Failed(why), _) => {
                ("Not saved. Your edits are still here", why.clone())
            }
        };
        let mut lines = wrap(&text, COLUMNS);
        lines.drain(..lines.len().saturating_sub(MOST_LINES));
        let buttons_top = MARGIN + (lines.len() as i32 + 2) * CHAR.y;
        let buttons =
            self.answers().iter().map(|answer| button_width(answer.1) + GAP).sum::<i32>() - GAP;
        let width = lines
            .iter()
            .map(|line| text_width(line))
            .fold(buttons.max(text_width(title)), i32::max);
        let mut sheet =
            Sheet::centred(ivec2(width + 2 * MARGIN, buttons_top + BUTTON + MARGIN), size);
        sheet.label(title, MARGIN, MARGIN, Ink::Yellow);
        for (line, row) in lines.iter().zip(1..) {
            sheet.label(line, MARGIN, MARGIN + 3 + row * CHAR.y, Ink::White);
        }
        let mut at = ivec2(MARGIN, buttons_top);
        for (index, &(_, text, answer)) in self.answers().iter().enumerate() {
            sheet.button(text, &mut at, Action::Answer(answer)).is_lit = index == 0;
            at.x += GAP - 1;
        }
        sheet
    }
}

impl Editor {
    /// Does as the user says. Then, unless something is in the way, goes to `exit`.
    pub(super) fn answer(&mut self, answer: Answer, exit: Option<Exit>) -> Next {
        let makes_copy = self.store.is_copy() || answer == Answer::SaveCopy;
        let saved = match answer {
            Answer::Save => self.store.save(self.draft.to_bytes()),
            Answer::SaveCopy => self.store.save_copy(self.draft.to_bytes()),
            Answer::Overwrite => self.store.overwrite(self.draft.to_bytes()),
            Answer::Discard => {
                self.store.forget();
                Ok(())
            }
            Answer::Reload => {
                self.reload();
                return Next::Stay;
            }
            Answer::Cancel => return Next::Stay,
        };
        if let Err(why) = saved {
            if let Unsaved::Failed(message) = &why {
                tell(message);
            }
            self.question = Some(Question::NotSaved(why, exit));
            return Next::Stay;
        }
        self.draft.mark_saved();
        self.is_outdated = false;
        if answer != Answer::Discard {
            let name = self.store.name();
            let news = if makes_copy && !IN_BROWSER {
                format!("Saved a copy: snap8 play {name}")
            } else {
                format!("Saved {name}")
            };
            tell(&news);
            self.say(Tone::News, &news);
        }
        match exit {
            None => Next::Stay,
            Some(Exit::Back) => Next::Back,
            Some(Exit::Quit) => Next::Quit,
        }
    }

    /// Follows a change on disk if that loses nothing, and warns of it otherwise.
    pub(super) fn watch_file(&mut self) {
        if self.store.poll(self.now) {
            self.is_outdated = true;
            if self.draft.has_unsaved_edits() || self.drag.is_some() || self.typing.is_some() {
                self.say(
                    Tone::Refusal,
                    "The file has changed on disk. Saving will ask which to keep",
                );
            } else {
                self.reload();
            }
        }
    }

    fn reload(&mut self) {
        match self.read_again() {
            Ok(()) => self.say(Tone::News, "Loaded the file again, because it changed on disk"),
            Err(error) => {
                self.say(Tone::Refusal, error.to_string().lines().next().unwrap_or_default())
            }
        }
    }

    fn read_again(&mut self) -> Result<()> {
        let store = self.store.reopened()?;
        let draft = Draft::from_bytes(store.known().unwrap_or_default());
        self.draft = draft.map_err(Error::text(store.name()))?;
        (self.store, self.is_outdated) = (store, false);
        (self.corner, self.studied, self.selection) = (IVec2::ZERO, None, None);
        Ok(())
    }
}
