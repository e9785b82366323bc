//! When the document is saved, autosaved, reloaded and recovered, and which dialog asks the user
//! about it. The document itself does the reading and the writing.

use super::super::dialog::{Answer, Dialog, Exit};
use super::super::document::recovery::RecoveredEdits;
use super::super::document::{SaveError, SaveMode};
use super::super::state::{Mode, State};
use crate::app::IN_BROWSER;
use crate::app::context::{Drafts, Next};
use crate::platform::print_message;

/// Acts on an answer to a dialog, or on Ctrl+S. If the edits are then saved or discarded, goes on
/// to `exit`.
pub fn answer(state: &mut State, answer: Answer, exit: Option<Exit>) -> Next {
    // Edits that are not taken are dropped, which unlocks their file for the next editor.
    match (answer, state.offered_edits.take()) {
        (Answer::Save, _) => return save(state, SaveMode::Normal, exit),
        (Answer::SaveCopy, _) => return save(state, SaveMode::Copy, exit),
        (Answer::Overwrite, _) => return save(state, SaveMode::Overwrite, exit),
        (Answer::Discard, _) => {
            state.document.discard();
            return go_to(state, exit);
        }
        (Answer::Reload, _) => reload(state),
        (Answer::Restore, Some(edits)) => restore(state, edits),
        (Answer::DeleteRecovery, Some(edits)) => {
            edits.file.remove();
            offer_recovered_edits(state);
        }
        (Answer::Restore | Answer::DeleteRecovery | Answer::Cancel, _) => {}
    }
    Next::Stay
}

fn save(state: &mut State, mode: SaveMode, exit: Option<Exit>) -> Next {
    match state.document.save(mode, &mut state.messages) {
        Ok(()) => go_to(state, exit),
        Err(error) => {
            show_save_error(state, error, exit);
            Next::Stay
        }
    }
}

fn show_save_error(state: &mut State, error: SaveError, exit: Option<Exit>) {
    if let SaveError::Failed(message) = &error {
        print_message(message);
    }
    state.mode = Mode::Dialog(Dialog::NotSaved(error, exit));
}

fn go_to(state: &mut State, exit: Option<Exit>) -> Next {
    match exit {
        Some(Exit::Back) => return Next::Back,
        Some(Exit::Quit) => return Next::Quit,
        Some(Exit::Level(command)) => state.level_command = Some(command),
        None => {}
    }
    Next::Stay
}

/// Returns whether the window may close. If that would lose work, asks the user instead.
pub fn may_close(state: &mut State) -> bool {
    state.finish_gesture();
    autosave(state);
    let would_lose_work = state.document.would_lose_work();
    if would_lose_work {
        state.mode = Mode::Dialog(Dialog::Unsaved(Exit::Quit));
    }
    !would_lose_work
}

/// The browser saves each edit as soon as its drag ends, and the desktop autosaves on a timer.
pub fn autosave_if_due(state: &mut State) {
    let is_due = match IN_BROWSER {
        true => matches!(state.mode, Mode::Idle | Mode::Typing(_)),
        false => state.document.is_autosave_due(state.now),
    };
    if is_due {
        autosave(state);
    }
}

pub fn autosave(state: &mut State) {
    if let Err(error) = state.document.autosave(state.now, &mut state.messages) {
        show_save_error(state, error, None);
    }
}

/// Takes up what earlier editors left of this level: an undo history from `drafts`, or the edits of
/// a crash.
pub fn resume(state: &mut State, drafts: &mut Drafts) {
    state.document.resume(drafts, &mut state.messages);
    // Earlier resizes may have moved the draft's top left, which the camera must not take as new.
    state.view.draft_corner = state.document.draft.corner();
    state.document.explain_opening(&mut state.messages);
    offer_recovered_edits(state);
}

fn offer_recovered_edits(state: &mut State) {
    if let Some(edits) = state.document.find_recovered_edits(&mut state.messages) {
        let has_file_changed = state.document.has_changed_since(&edits);
        state.mode = Mode::Dialog(Dialog::Restore { has_file_changed });
        state.offered_edits = Some(edits);
        state.messages.clear();
    }
}

fn restore(state: &mut State, edits: RecoveredEdits) {
    if let Err(message) = state.document.restore(edits) {
        return state.messages.warn(&message);
    }
    let level = state.document.level();
    state.view.reset_camera(level, level.start());
    state.messages.inform("Restored, and not saved yet");
}

/// If another program has just changed the file, reloads it, or warns if that would lose edits.
pub fn watch_file(state: &mut State) {
    if let Err(error) = state.document.follow_defaults(state.now) {
        state.messages.warn(error.to_string().lines().next().unwrap_or_default());
    }
    if !state.document.file.poll_changed(state.now) {
        return;
    }
    state.document.has_changed_on_disk = true;
    // The browser has saved every letter, so the typing can end here and lose nothing.
    if IN_BROWSER && matches!(state.mode, Mode::Typing(_)) {
        state.finish_gesture();
    }
    let is_editing = matches!(state.mode, Mode::Dragging(_) | Mode::Typing(_));
    if is_editing || state.document.draft.has_unsaved_edits() {
        state.messages.warn("The level was changed elsewhere. Saving will ask which to keep");
    } else {
        reload(state);
    }
}

fn reload(state: &mut State) {
    let messages = &mut state.messages;
    match state.document.reload().inspect(|()| state.tools.deselect()) {
        // In the browser the change came from the web page's text box, which shows its errors.
        _ if IN_BROWSER => {}
        Ok(()) => {
            messages.inform("Loaded the file again, because it changed. Undo takes that back")
        }
        Err(error) => messages.warn(error.to_string().lines().next().unwrap_or_default()),
    }
}
