//! Saving and leaving, and the questions that keep either from losing work.

use glam::{IVec2, ivec2};
use macroquad::input::KeyCode;
use snap8::edit::Draft;

use super::action::{Action, KEYS};
use super::store::Unsaved;
use super::{Editor, Mode};
use crate::app::IN_BROWSER;
use crate::app::gfx::{CHAR, Ink, text_width, wrap};
use crate::app::input::Press;
use crate::app::shell::Next;
use crate::app::ui::{BUTTON, Keys, MARGIN, Panel, Row, button_width, key};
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
    fn answers(&self) -> Keys<Answer> {
        const CANCEL: Row<Answer> = Row("Esc", "cancel", &[(key(KeyCode::Escape), Answer::Cancel)]);
        const CLOSE: Row<Answer> = Row("Esc", "close", CANCEL.2);
        const SAVE: Row<Answer> = Row("S", "save", &[(key(KeyCode::S), Answer::Save)]);
        const RETRY: Row<Answer> = Row("S", "try again", SAVE.2);
        const DISCARD: Row<Answer> = Row("D", "discard", &[(key(KeyCode::D), Answer::Discard)]);
        const COPY: Row<Answer> = Row("C", "save a copy", &[(key(KeyCode::C), Answer::SaveCopy)]);
        const OURS: Row<Answer> = Row("O", "overwrite", &[(key(KeyCode::O), Answer::Overwrite)]);
        const THEIRS: Row<Answer> = Row("L", "load theirs", &[(key(KeyCode::L), Answer::Reload)]);
        Keys(match self {
            Question::Help => &[CLOSE],
            Question::Unsaved(_) => &[SAVE, DISCARD, CANCEL],
            Question::NotSaved(Unsaved::Conflict, _) => &[COPY, OURS, THEIRS, CANCEL],
            Question::NotSaved(Unsaved::Failed(_), _) => &[RETRY, COPY, CANCEL],
        })
    }

    /// The text and the answer of each button.
    fn buttons(&self) -> Vec<(String, Answer)> {
        self.answers().0.iter().map(|row| (format!("{}: {}", row.0, row.1), row.2[0].1)).collect()
    }

    pub fn answer_to(&self, press: Press) -> Option<Answer> {
        let closes_help = *self == Question::Help && KEYS.action(&press) == Some(Action::Help);
        match press.key {
            _ if press.repeat || press.alt => None,
            KeyCode::Enter | KeyCode::KpEnter => Some(self.buttons()[0].1),
            _ if closes_help => Some(Answer::Cancel),
            _ => self.answers().action(&press),
        }
    }

    fn help_panel(&self, within: IVec2) -> Panel<Action> {
        const COLUMN: i32 = 35 * CHAR.x;
        const LINE: i32 = CHAR.y + 1;
        let help = KEYS.help();
        let rows = help.len().div_ceil(2) as i32;
        let bottom = MARGIN + rows * LINE + 2;
        let size = ivec2(2 * COLUMN + 2 * MARGIN, bottom + BUTTON + MARGIN);
        let mut panel = Panel::centred(size, within);
        for ((keys, meaning), index) in help.into_iter().zip(0..) {
            let (x, y) = (MARGIN + index / rows * COLUMN, MARGIN + index % rows * LINE);
            let (indent, ink) = if keys.is_empty() { (0, Ink::Lavender) } else { (14, Ink::White) };
            panel.label(keys, x, y, Ink::Yellow);
            panel.label(meaning, x + indent * CHAR.x, y, ink);
        }
        for (text, answer) in self.buttons() {
            let mut at = ivec2((size.x - button_width(&text)) / 2, bottom);
            panel.button(&text, &mut at, Action::Answer(answer));
        }
        panel
    }

    /// The box in the middle of a canvas of `size`.
    pub fn panel(&self, size: IVec2, file: &str) -> Panel<Action> {
        const COLUMNS: usize = 58;
        const GAP: i32 = 3;
        const MOST_LINES: usize = 16;
        let (title, text) = match self {
            Question::Help => return self.help_panel(size),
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
            self.buttons().iter().map(|button| button_width(&button.0) + GAP).sum::<i32>() - GAP;
        let widths = lines.iter().map(|line| text_width(line));
        let width = widths.fold(buttons.max(text_width(title)), i32::max);
        let mut panel =
            Panel::centred(ivec2(width + 2 * MARGIN, buttons_top + BUTTON + MARGIN), size);
        panel.label(title, MARGIN, MARGIN, Ink::Yellow);
        for (line, row) in lines.iter().zip(1..) {
            panel.label(line, MARGIN, MARGIN + 3 + row * CHAR.y, Ink::White);
        }
        let mut at = ivec2(MARGIN, buttons_top);
        for (index, (text, answer)) in self.buttons().into_iter().enumerate() {
            panel.button(&text, &mut at, Action::Answer(answer)).is_lit = index == 0;
            at.x += GAP - 1;
        }
        panel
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
            self.mode = Mode::Asking(Question::NotSaved(why, exit));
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
            self.say(&news);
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
            if self.draft.has_unsaved_edits()
                || matches!(self.mode, Mode::Dragging(_) | Mode::Typing(_))
            {
                let warning = "The file has changed on disk. Saving will ask which to keep";
                self.refuse(warning);
            } else {
                self.reload();
            }
        }
    }

    fn reload(&mut self) {
        match self.read_again() {
            Ok(()) => self.say("Loaded the file again, because it changed on disk"),
            Err(error) => self.refuse(error.to_string().lines().next().unwrap_or_default()),
        }
    }

    fn read_again(&mut self) -> Result<()> {
        let store = self.store.reopened()?;
        let draft = Draft::from_bytes(store.known().unwrap_or_default());
        self.draft = draft.map_err(Error::text(store.name()))?;
        (self.store, self.is_outdated) = (store, false);
        (self.corner, self.analysed) = (IVec2::ZERO, None);
        self.deselect();
        Ok(())
    }
}
