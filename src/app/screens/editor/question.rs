//! The questions that keep saving, leaving and a crash from losing work.

use glam::{IVec2, ivec2};
use macroquad::input::KeyCode;

use super::action::{Action, KEYS};
use super::store::Unsaved;
use crate::app::gfx::{CHAR, Ink, text_width, wrap};
use crate::app::input::Press;
use crate::app::ui::{BUTTON, Keys, MARGIN, Panel, Row, button_width, key};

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
    /// An editor ended without saving this level.
    Restore {
        has_file_changed: bool,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Answer {
    Save,
    SaveCopy,
    Overwrite,
    /// Takes what is in the file in place of the edits.
    Reload,
    /// Takes the edits that another editor left unsaved.
    Restore,
    /// Deletes those edits.
    Forget,
    /// Drops the edits, and leaves.
    Discard,
    Cancel,
}

impl Question {
    pub fn exit(&self) -> Option<Exit> {
        match *self {
            Question::Help | Question::Restore { .. } => None,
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
        const RESTORE: Row<Answer> = Row("R", "restore", &[(key(KeyCode::R), Answer::Restore)]);
        const FORGET: Row<Answer> = Row("D", "discard", &[(key(KeyCode::D), Answer::Forget)]);
        const LATER: Row<Answer> = Row("Esc", "later", CANCEL.2);
        Keys(match self {
            Question::Restore { .. } => &[RESTORE, FORGET, LATER],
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
                "The level was changed elsewhere",
                format!("Something else has written to {file}. Overwriting loses that change."),
            ),
            Question::Restore { has_file_changed } => (
                "Restore your unsaved edits?",
                format!("The editor ended before they were saved to {file}. ")
                    + match has_file_changed {
                        true => "That file has changed since, so saving will ask which to keep.",
                        false => "Restoring changes no file, and can be undone.",
                    },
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
