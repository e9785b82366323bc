//! The questions that keep saving, leaving and a crash from losing work.

use glam::ivec2;
use macroquad::input::KeyCode;

use super::action::{Action, KEYS};
use super::help;
use super::levels::Request;
use super::status::ending;
use super::store::Unsaved;
use crate::app::gfx::{Color, Font, LETTER, Rect};
use crate::app::input::Press;
use crate::app::ui::{Keys, Panel, Row, TOOL_BUTTON, key};

/// The room inside a question's border, in points.
pub const MARGIN: i32 = 10;

/// Where the user was going.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exit {
    Back,
    Quit,
    Level(Request),
}

/// While there is one, nothing else takes keys or clicks.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Question {
    Help {
        page: usize,
    },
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
            Question::Help { .. } | Question::Restore { .. } => None,
            Question::Unsaved(exit) => Some(exit),
            Question::NotSaved(_, exit) => exit,
        }
    }

    /// Each answer with its key. Enter gives the first, which never loses anything.
    fn answers(&self) -> Keys<Answer> {
        const CANCEL: Row<Answer> = Row("Esc", "Cancel", &[(key(KeyCode::Escape), Answer::Cancel)]);
        const SAVE: Row<Answer> = Row("S", "Save", &[(key(KeyCode::S), Answer::Save)]);
        const RETRY: Row<Answer> = Row("S", "Try again", SAVE.2);
        const DISCARD: Row<Answer> = Row("D", "Discard", &[(key(KeyCode::D), Answer::Discard)]);
        const COPY: Row<Answer> = Row("C", "Save a copy", &[(key(KeyCode::C), Answer::SaveCopy)]);
        const OURS: Row<Answer> = Row("O", "Overwrite", &[(key(KeyCode::O), Answer::Overwrite)]);
        const THEIRS: Row<Answer> = Row("L", "Load theirs", &[(key(KeyCode::L), Answer::Reload)]);
        const RESTORE: Row<Answer> = Row("R", "Restore", &[(key(KeyCode::R), Answer::Restore)]);
        const FORGET: Row<Answer> = Row("D", "Discard", &[(key(KeyCode::D), Answer::Forget)]);
        const LATER: Row<Answer> = Row("Esc", "Later", CANCEL.2);
        Keys(match self {
            Question::Restore { .. } => &[RESTORE, FORGET, LATER],
            Question::Help { .. } => &[CANCEL],
            Question::Unsaved(_) => &[SAVE, DISCARD, CANCEL],
            Question::NotSaved(Unsaved::Conflict, _) => &[COPY, OURS, THEIRS, CANCEL],
            Question::NotSaved(Unsaved::Failed(_), _) => &[RETRY, COPY, CANCEL],
        })
    }

    pub fn action_for(&self, press: Press) -> Option<Action> {
        let is_help = matches!(self, Question::Help { .. });
        let answer = match (press.key, KEYS.action(&press)) {
            (_, Some(Action::Turn(by))) if is_help => return Some(Action::Turn(by)),
            _ if press.repeat || press.alt => None,
            (KeyCode::Enter | KeyCode::KpEnter, _) => Some(self.answers().0[0].2[0].1),
            (_, Some(Action::Help)) if is_help => Some(Answer::Cancel),
            _ => self.answers().action(&press),
        };
        answer.map(Action::Answer)
    }

    /// The box in the middle of `room`.
    pub fn panel(&self, room: Rect, file: &str, has_keys: bool) -> Panel<Action> {
        const WIDTH: i32 = 480;
        /// A path or a reason is cut to this many lines.
        const MOST_LINES: usize = 5;
        let width = WIDTH.min(room.size.x - MARGIN);
        let short = |text| ending(text, MOST_LINES * Font::Tool.columns_in(width - 2 * MARGIN));
        let file = short(file);
        let (title, text) = match self {
            Question::Help { page } => return help::panel(room, *page),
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
                ("Not saved. Your edits are still here", short(why))
            }
        };
        let mut panel = Panel::tools(Rect::new(0, 0, width, 0), Some(Color::White));
        let mut at = ivec2(MARGIN, MARGIN);
        for (text, color) in [(title, Color::Yellow), (&text, Color::White)] {
            panel.paragraph(text, color, &mut at, width - 2 * MARGIN);
            at.y += LETTER.y / 2;
        }
        for (index, Row(key, words, answers)) in self.answers().0.iter().enumerate() {
            let text = if has_keys { format!("{words} ({key})") } else { words.to_string() };
            let action = Action::Answer(answers[0].1);
            panel.flow(&text, &mut at, width - MARGIN, action).is_lit = index == 0;
        }
        panel.area.size.y = at.y + TOOL_BUTTON + MARGIN;
        panel.area.pos = (room.size - panel.area.size) / 2;
        panel.widgets.iter_mut().for_each(|widget| widget.area.pos += panel.area.pos);
        panel
    }
}
