//! The tuning panel: a control for every key of the level's header, and for the level's size. It
//! is made from the tables of keys, abilities and themes, so a new entry there appears by itself.

use glam::IVec2;
use snap8::level::{Ability, CameraMode, Key, Level, Theme};

use super::super::action::{Action, SidePanel};
use super::super::state::State;
use super::super::tools::{NumberField, TextField};
use super::super::view::toolbar_layout::PREVIEW_BUTTONS;
use super::fields::{number, text_box};
use super::toolbar::is_on;
use crate::analysis::FitProgress;
use crate::app::ui::form::{Control, Form};
use crate::app::view::sliders::{FEEL_KEYS, FeelAction, feel_controls, fit_controls};

pub fn form(state: &State) -> Form<Action> {
    let level = state.level();
    let others = Key::all().filter(|key| key.range().is_some() && !FEEL_KEYS.contains(&key.name()));
    let [feel, finer_feel] = feel_controls(level, feel_action);
    let ability_button = |&each: &Ability| {
        (each.name().into(), Action::ToggleAbility(each), level.tuning().abilities.has(each))
    };

    // The button that offers a fit is in the status bar, where it moves no slider as it comes and goes.
    let analysis = &state.preview.solver_view.analysis;
    let mut controls = match analysis.fit_progress() {
        Some(FitProgress::Offered) => Vec::new(),
        _ => fit_controls(analysis, feel_action),
    };
    // A narrow window's toolbar has no room for these buttons.
    if state.view.layout.is_narrow() {
        let button = |(text, action): (&str, _)| (text.into(), action, is_on(state, action));
        controls.push(Control::Buttons("", PREVIEW_BUTTONS.map(button).into()));
    }
    controls.extend(feel);
    controls.extend([
        Control::Buttons("abilities", Ability::ALL.iter().map(ability_button).collect()),
        radio_buttons(level, "theme", Theme::ALL.iter().map(|theme| theme.name())),
        radio_buttons(level, "camera", CameraMode::ALL.iter().map(|mode| mode.name())),
        size_control("width", level.width(), IVec2::X),
        size_control("height", level.height(), IVec2::NEG_Y),
        text_box(state, TextField::Key("name"), 1),
        text_box(state, TextField::Key("hint"), 3),
    ]);
    controls.extend(finer_feel);
    controls.extend([0, 1].map(|axis| number(state, NumberField::Hitbox(axis))));
    controls.extend(others.map(|key| number(state, NumberField::Key(key))));
    let close = Action::TogglePanel(SidePanel::Tuning);
    Form::new("Tune", controls, close, Action::TurnPage)
}

fn feel_action(action: FeelAction) -> Action {
    match action {
        FeelAction::Drag(key) => Action::DragSlider(NumberField::Key(key)),
        FeelAction::Step(key, steps) => Action::StepNumber(NumberField::Key(key), steps),
        FeelAction::Preset(name) => Action::SetKey("feel", name),
        FeelAction::Fit => Action::Fit,
        FeelAction::KeepFit => Action::KeepFit,
    }
}

/// A button for each value that a header key can have.
fn radio_buttons(
    level: &Level,
    key: &'static str,
    values: impl Iterator<Item = &'static str>,
) -> Control<Action> {
    let current = level.get(key).unwrap_or_default();
    let button = |value: &'static str| (value.into(), Action::SetKey(key, value), value == current);
    Control::Buttons(key, values.map(button).collect())
}

/// The level's width or height, with buttons that add or remove cells at one `side`.
fn size_control(label: &str, cells: i32, side: IVec2) -> Control<Action> {
    Control::Number {
        label: label.into(),
        value: cells.to_string(),
        is_changed: false,
        step_buttons: [-1, 1].map(|cells| Action::Resize(side, cells)),
        slider: None,
    }
}
