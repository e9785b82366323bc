//! Makes a form's control for a number field or a text field, with the value that it has now.

use super::super::action::Action;
use super::super::state::State;
use super::super::tools::{NumberField, TextField};
use crate::app::ui::form::Control;

pub fn number(state: &State, field: NumberField) -> Control<Action> {
    let step = |steps| Action::StepNumber(field, steps);
    field.read(&state.tools, state.level()).control(field.label(), Action::DragSlider(field), step)
}

/// A text box that is `lines` high.
pub fn text_box(state: &State, field: TextField, lines: usize) -> Control<Action> {
    let typed = state.typed_text(field);
    Control::TextBox {
        label: field.label(),
        text: typed.map_or_else(|| field.value(&state.tools, state.level()), String::from),
        lines,
        has_focus: typed.is_some(),
        click: Action::EditText(field),
    }
}
