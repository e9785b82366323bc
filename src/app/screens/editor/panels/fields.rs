//! Makes a form's control for a number field or a text field, with the value that it has now.

use snap8::level::Pixels;

use super::super::action::Action;
use super::super::state::State;
use super::super::tools::{NumberField, TextField};
use super::form::Control;

pub fn number(state: &State, field: NumberField) -> Control {
    let range = field.read(&state.tools, state.level());
    let fraction = (range.value as f32 / range.slider_max as f32).min(1.0);
    Control::Number {
        label: field.label().into(),
        value: Pixels(range.value).to_string(),
        is_changed: range.value != range.default,
        step_buttons: [-1, 1].map(|steps| Action::StepNumber(field, steps)),
        slider: Some((Action::DragSlider(field), fraction)),
    }
}

/// A text box that is `lines` high.
pub fn text_box(state: &State, field: TextField, lines: usize) -> Control {
    let typed = state.typed_text(field);
    Control::TextBox {
        label: field.label(),
        text: typed.map_or_else(|| field.value(&state.tools, state.level()), String::from),
        lines,
        has_focus: typed.is_some(),
        click: Action::EditText(field),
    }
}
