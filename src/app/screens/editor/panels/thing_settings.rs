//! The Adjust tool's side panel: a control for each setting that the selected thing can have.

use snap8::edit::Links;
use snap8::level::{Direction, Setting, Tile, Upgrade};

use super::super::action::Action;
use super::super::state::State;
use super::super::tools::{NumberField, TextField, Tool};
use super::fields::{number, text_box};
use crate::app::ui::form::{Control, Form};

const NOTHING_SELECTED: &str = "Choose a platform, saw, walker, turret, spring, sign or the like, \
                                to give it a speed, direction, path or words of its own. \
                                Drag from a switch to blocks to link them.";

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
    if tile.takes(Setting::Ability) {
        let button = |&upgrade: &Upgrade| {
            (upgrade.name().into(), Action::SetUpgrade(upgrade), thing.upgrade == upgrade)
        };
        controls.push(Control::Buttons("", Upgrade::ALL.iter().map(button).collect()));
    }
    if Links::can_link(tile) {
        let mut buttons =
            vec![("Link".into(), Action::BeginLink, state.tools.link_start.is_some())];
        buttons
            .extend(tile.takes(Setting::Channel).then(|| ("Unlink".into(), Action::Unlink, false)));
        controls.push(Control::Buttons("", buttons));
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
    if Links::can_link(tile) {
        controls.push(Control::Note(String::from(match tile {
            Tile::Portal => "Drag to another portal to pair them. Erasing one erases both.",
            Tile::RedBlock | Tile::BlueBlock => "Drag to a switch or a plate to link them.",
            _ => "Drag to the blocks that it should work.",
        })));
    }
    Form::new(tile.name(), controls, close, Action::TurnPage)
}
