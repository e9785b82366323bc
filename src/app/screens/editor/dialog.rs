//! The editor's modal dialogs and their answers: the help, and the questions that stop saving,
//! leaving or a crash from losing work. `panels::dialog` lays them out, and `commands::saving`
//! acts on the answers.

use macroquad::input::KeyCode;

use super::document::SaveError;
use super::level_list::LevelCommand;
use crate::app::ui::{KeyRow, KeyTable, key};

/// While one is open, nothing else takes keys or clicks.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Dialog {
    /// The list of keys.
    Help { page: usize },
    /// The user is leaving a level that has unsaved edits.
    Unsaved(Exit),
    /// Saving failed, perhaps while the user was leaving.
    NotSaved(SaveError, Option<Exit>),
    /// An earlier editor ended without saving this level, and left a recovery file.
    Restore { has_file_changed: bool },
}

/// Where the user was going when a dialog interrupted them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exit {
    Back,
    Quit,
    Level(LevelCommand),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Answer {
    Save,
    SaveCopy,
    /// Saves over a file that another program has changed.
    Overwrite,
    /// Loads that file in place of the edits.
    Reload,
    /// Takes the edits from the recovery file.
    Restore,
    DeleteRecovery,
    /// Drops the edits, and leaves.
    Discard,
    Cancel,
}

impl Dialog {
    pub fn exit(&self) -> Option<Exit> {
        match *self {
            Dialog::Help { .. } | Dialog::Restore { .. } => None,
            Dialog::Unsaved(exit) => Some(exit),
            Dialog::NotSaved(_, exit) => exit,
        }
    }

    /// Each answer, with its key and its button's label. The first never loses anything.
    pub fn answers(&self) -> KeyTable<Answer> {
        use Answer::*;
        const CANCEL: KeyRow<Answer> = KeyRow("Esc", "Cancel", &[(key(KeyCode::Escape), Cancel)]);
        const LATER: KeyRow<Answer> = KeyRow("Esc", "Later", &[(key(KeyCode::Escape), Cancel)]);
        const SAVE: KeyRow<Answer> = KeyRow("S", "Save", &[(key(KeyCode::S), Save)]);
        const RETRY: KeyRow<Answer> = KeyRow("S", "Try again", &[(key(KeyCode::S), Save)]);
        const DISCARD: KeyRow<Answer> = KeyRow("D", "Discard", &[(key(KeyCode::D), Discard)]);
        const COPY: KeyRow<Answer> = KeyRow("C", "Save a copy", &[(key(KeyCode::C), SaveCopy)]);
        const OVERWRITE: KeyRow<Answer> = KeyRow("O", "Overwrite", &[(key(KeyCode::O), Overwrite)]);
        const RELOAD: KeyRow<Answer> = KeyRow("L", "Load theirs", &[(key(KeyCode::L), Reload)]);
        const RESTORE: KeyRow<Answer> = KeyRow("R", "Restore", &[(key(KeyCode::R), Restore)]);
        const DELETE: KeyRow<Answer> = KeyRow("D", "Discard", &[(key(KeyCode::D), DeleteRecovery)]);
        KeyTable(match self {
            Dialog::Restore { .. } => &[RESTORE, DELETE, LATER],
            Dialog::Help { .. } => &[CANCEL],
            Dialog::Unsaved(_) => &[SAVE, DISCARD, CANCEL],
            Dialog::NotSaved(SaveError::Conflict, _) => &[COPY, OVERWRITE, RELOAD, CANCEL],
            Dialog::NotSaved(SaveError::Failed(_), _) => &[RETRY, COPY, CANCEL],
        })
    }

    /// The answer that Enter gives: the first.
    pub fn default_answer(&self) -> Answer {
        let KeyRow(_, _, bindings) = self.answers().0[0];
        bindings[0].1
    }
}
