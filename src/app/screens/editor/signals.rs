//! Hands each key and move of the mouse to whatever has the user's attention: a question, a text
//! field, or the level.

use macroquad::input::KeyCode;

use super::action::{Action, KEYS};
use super::pointer::DragKind;
use super::{Editor, Mode};
use crate::app::clock::Seconds;
use crate::app::context::Next;
use crate::app::input::{Press, Signal};

impl Editor {
    /// A mouse can report many moves in a frame. Only a stroke or a path needs more than the last
    /// one, and any other drag would redo its whole edit for each.
    pub(super) fn can_skip(&self, signal: Signal, next: Option<&Signal>) -> bool {
        matches!((signal, next), (Signal::MouseMoved(_), Some(Signal::MouseMoved(_))))
            && !matches!(self.drag_kind(), Some(DragKind::Stroke(_) | DragKind::Path { .. }))
    }

    pub(super) fn take(&mut self, signal: Signal) -> Next {
        let next = self.hand_on(signal);
        self.follow_corner();
        self.lay_out();
        next
    }

    fn hand_on(&mut self, signal: Signal) -> Next {
        match signal {
            Signal::KeyDown(press) => return self.take_key(press),
            Signal::KeyUp(key) => self.hold(key, false),
            Signal::Typed(character) => self.retype(|text| text.push(character)),
            Signal::MouseMoved(at) => {
                self.mouse = at.as_ivec2();
                self.follow_pointer();
            }
            Signal::MouseDown(button, at) => {
                self.mouse = at.as_ivec2();
                return self.press(button);
            }
            Signal::MouseUp(button) => self.release(button),
            Signal::Wheel(turn) => return self.take_wheel(turn),
        }
        Next::Stay
    }

    fn take_key(&mut self, press: Press) -> Next {
        self.hold(press.key, true);
        let action = KEYS.action(&press).filter(|_| !press.alt);
        let action = match &self.mode {
            Mode::Asking(question) => question.action_for(press),
            Mode::Typing(_) if !press.ctrl || action.is_none() => {
                self.take_typing_key(press);
                None
            }
            _ => action,
        };
        action.map_or(Next::Stay, |action| self.perform(action))
    }

    fn hold(&mut self, key: KeyCode, is_down: bool) {
        use KeyCode::*;
        match key {
            LeftShift | RightShift => self.modifiers.shift = is_down,
            LeftControl | RightControl | LeftSuper | RightSuper => self.modifiers.ctrl = is_down,
            LeftAlt | RightAlt => self.modifiers.alt = is_down,
            Space => self.modifiers.space = is_down && !matches!(self.mode, Mode::Typing(_)),
            _ => {}
        }
    }

    /// Systems disagree on the size of a turn, and a touchpad sends a stream of small ones, so
    /// only its direction counts, and only so often.
    fn take_wheel(&mut self, turn: f32) -> Next {
        let (pause, [away, towards]): (Seconds, _) = match self.cursor() {
            Some(_) => (0.06, [Action::ZoomIn, Action::ZoomOut]),
            None if self.layout.palette.contains(self.mouse / self.layout.scale) => {
                (0.3, [Action::MoreTiles; 2])
            }
            None => (0.3, [Action::Turn(-1), Action::Turn(1)]),
        };
        if turn == 0.0 || (self.now - self.wheeled_at).abs() < pause {
            return Next::Stay;
        }
        self.wheeled_at = self.now;
        self.perform(if turn > 0.0 { away } else { towards })
    }
}
