//! The Adjust tool's side panel: a control for each setting that the selected thing can have.

use snap8::level::{Direction, Setting};

use super::super::action::Action;
use super::super::state::State;
use super::super::tools::{NumberField, TextField, Tool};
use super::fields::{number, text_box};
use crate::app::ui::form::{Control, Form};

const NOTHING_SELECTED: &str = "Choose a platform, saw, walker, turret, spring, sign or the like, \
                                to give it a speed, direction, path or words of its own.";

/// The height of the box for a sign's words.
const SIGN_LINES: usize = 4;

pub fn form(state: &State) -> Form<Action> {
    let close = Action::SelectTool(Tool::Brush);
    let Some(thing) = state.adjusted_thing() else {
        let controls = vec![Control::Note(NOTHING_SELECTED.into())];
        return Form::new("Adjust", controls, close, Action::TurnPage);
    };
    let (tile, mut controls) = (thing.tile, Vec::new());
    if tile.takes(Setting::Direction) {
        let button = |direction: Direction| {
            let is_on = thing.path.is_empty() && thing.facing() == Some(direction);
            (direction.name().into(), Action::SetDirection(direction), is_on)
        };
        controls.push(Control::Buttons("", tile.directions().into_iter().map(button).collect()));
    }
    let keys = [tile.speed_key(), tile.ticks_key()].into_iter().flatten();
    controls.extend(keys.map(|key| number(state, NumberField::Override(key))));
    controls.extend(tile.takes(Setting::Phase).then(|| number(state, NumberField::Phase)));
    controls
        .extend(tile.takes(Setting::Text).then(|| text_box(state, TextField::Sign, SIGN_LINES)));
    let mut buttons = vec![("Paint more".into(), Action::UseAsBrush, false)];
    buttons.extend((!thing.is_plain()).then(|| ("Reset".into(), Action::ResetThing, false)));
    controls.push(Control::Buttons("", buttons));
    if tile.takes(Setting::Path) {
        controls.push(Control::Note(String::from(match thing.path.is_empty() {
            true => "Drag from it to lay a path round corners.",
            false => "Drag the path's end to go on or back. End where it began for a loop.",
        })));
    }
    Form::new(tile.name(), controls, close, Action::TurnPage)
}
