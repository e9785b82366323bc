//! The Levels panel: a row for each of the game's levels with its verdict, under buttons that add,
//! rename, move and delete them.

use super::super::action::{Action, SidePanel};
use super::super::level_list::{LevelCommand, LevelList};
use super::super::state::State;
use super::super::tools::TextField;
use super::fields::text_box;
use crate::app::gfx::Color;
use crate::app::ui::form::{Control, Form};
use crate::app::view::solver_view::standing_label;

pub fn form(state: &State, list: &LevelList) -> Form<Action> {
    let buttons = [
        ("New", Action::Level(LevelCommand::New)),
        ("Duplicate", Action::Level(LevelCommand::Duplicate)),
        ("Rename", Action::EditText(TextField::NewLevelName)),
        ("↑", Action::Level(LevelCommand::Move(-1))),
        ("↓", Action::Level(LevelCommand::Move(1))),
        ("Delete", Action::Level(LevelCommand::Delete)),
    ];
    let undo = list.deleted.last().map(|_| ("Undo delete", Action::Level(LevelCommand::Undelete)));
    let (is_on, name_lines) = (false, 2);
    let buttons =
        buttons.into_iter().chain(undo).map(|(text, action)| (text.into(), action, is_on));
    // While a new name is being typed, its text box takes the buttons' place.
    let mut controls = vec![match state.typed_text(TextField::NewLevelName) {
        Some(_) => text_box(state, TextField::NewLevelName, name_lines),
        None => Control::Buttons("", buttons.collect()),
    }];
    for (index, row) in list.rows.iter().enumerate() {
        controls.extend(row.level.chapter.clone().map(Control::Note));
        let is_open = state.document.is_from(&row.level);
        let is_unsaved = is_open && state.document.draft.has_unsaved_edits();
        controls.push(Control::ListRow {
            label: format!("{} {}", index + 1, row.name),
            value: if is_unsaved {
                ("unsaved".into(), Color::Orange)
            } else {
                standing_label(row.standing)
            },
            is_selected: is_open,
            click: Action::Level(LevelCommand::Open(index)),
        });
    }
    let close = Action::TogglePanel(SidePanel::Levels);
    // The first control, the row of buttons, is pinned to every page.
    Form { pinned: 1, ..Form::new("Levels", controls, close, Action::TurnPage) }
}
