//! Handles each input event, by handing it to the [`keyboard`] or the [`mouse`]. They start and
//! continue drags and typing themselves, and turn everything else into an action to perform.

mod keyboard;
pub mod mouse;

use super::state::State;
use super::tools::DragKind;
use crate::app::context::Next;
use crate::app::input::InputEvent;

/// Handles one event, and returns which screen comes next.
pub fn handle(state: &mut State, event: InputEvent) -> Next {
    let mut next = Next::Stay;
    match event {
        InputEvent::KeyDown(press) => next = keyboard::press(state, press),
        InputEvent::KeyUp(key) => keyboard::set_modifier(state, key, false),
        InputEvent::Typed(character) => state.edit_text(|text| text.push(character)),
        InputEvent::MouseMoved(at) => {
            state.view.mouse = at.as_ivec2();
            mouse::continue_drag(state);
        }
        InputEvent::MouseDown(button, at) => {
            state.view.mouse = at.as_ivec2();
            next = mouse::press(state, button);
        }
        InputEvent::MouseUp(button) => mouse::release(state, button),
        InputEvent::Wheel(turn) => next = mouse::turn_wheel(state, turn),
    }
    if state.document.draft.take_lone_portal_notice() {
        state.messages.inform("Erased the other portal of the pair too. Undo brings both back");
    }
    // The frame's next event must find the level and the panels where this one left them.
    state.follow_resize();
    state.update_layout();
    next
}

/// Whether `event` is a mouse move that the `next` one makes pointless. A mouse can report many
/// in a frame. Only a brush stroke or the drawing of a moving thing's path needs them all; any
/// other drag would redo its edit for each.
pub fn can_skip(state: &State, event: InputEvent, next: Option<&InputEvent>) -> bool {
    matches!((event, next), (InputEvent::MouseMoved(_), Some(InputEvent::MouseMoved(_))))
        && !matches!(state.drag(), Some(DragKind::Stroke(_) | DragKind::Path { .. }))
}
