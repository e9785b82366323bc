//! Hands each key press to whatever has the keyboard's focus: a dialog, a text field, or else the
//! table of shortcuts.

use macroquad::input::KeyCode;

use super::super::action::{Action, KEYS};
use super::super::commands::{perform, request_level_command};
use super::super::dialog::{Answer, Dialog};
use super::super::level_list::LevelCommand;
use super::super::state::{Mode, State};
use super::super::tools::TextField;
use crate::app::context::Next;
use crate::app::input::KeyPress;

pub fn press(state: &mut State, press: KeyPress) -> Next {
    set_modifier(state, press.key, true);
    let shortcut = KEYS.action(&press).filter(|_| !press.alt);
    let action = match &state.mode {
        Mode::Dialog(dialog) => dialog_action(dialog, press),
        // Shortcuts with Ctrl work in a text field too.
        Mode::Typing(_) if !press.ctrl || shortcut.is_none() => {
            press_in_text_field(state, press);
            None
        }
        _ => shortcut,
    };
    action.map_or(Next::Stay, |action| perform(state, action))
}

/// Notes that `key` is down or up, if it is one that changes what a click does.
pub fn set_modifier(state: &mut State, key: KeyCode, is_down: bool) {
    use KeyCode::*;
    let modifiers = &mut state.tools.modifiers;
    match key {
        LeftShift | RightShift => modifiers.shift = is_down,
        LeftControl | RightControl | LeftSuper | RightSuper => modifiers.ctrl = is_down,
        LeftAlt | RightAlt => modifiers.alt = is_down,
        Space => modifiers.space = is_down && !matches!(state.mode, Mode::Typing(_)),
        _ => {}
    }
}

fn dialog_action(dialog: &Dialog, press: KeyPress) -> Option<Action> {
    let is_help = matches!(dialog, Dialog::Help { .. });
    let answer = match (press.key, KEYS.action(&press)) {
        (_, Some(Action::TurnPage(by))) if is_help => return Some(Action::TurnPage(by)),
        _ if press.repeat || press.alt => None,
        (KeyCode::Enter | KeyCode::KpEnter, _) => Some(dialog.default_answer()),
        (_, Some(Action::Help)) if is_help => Some(Answer::Cancel),
        _ => dialog.answers().action(&press),
    };
    answer.map(Action::Answer)
}

/// The keys that delete text or end the typing, which like a drag is a *gesture*: one undo step.
/// Letters arrive as events of their own.
fn press_in_text_field(state: &mut State, press: KeyPress) {
    match press.key {
        KeyCode::Backspace if press.ctrl => state.edit_text(String::clear),
        KeyCode::Backspace => state.edit_text(|text| _ = text.pop()),
        KeyCode::Enter | KeyCode::KpEnter | KeyCode::Tab => {
            let name = state.typed_text(TextField::NewLevelName).unwrap_or("").trim().to_owned();
            state.finish_gesture();
            if let Some(list) = state.level_list.as_mut().filter(|_| !name.is_empty()) {
                list.new_name = name;
                request_level_command(state, LevelCommand::Rename);
            }
        }
        KeyCode::Escape => state.cancel_gesture(),
        _ => {}
    }
}
