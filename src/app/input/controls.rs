//! The logical buttons of a gamepad or a touch screen. `gamepad` and the web page press them, and
//! they drive both the game and its menus.
//!
//! Unlike keys they cannot be remapped, and their Up never also jumps.
#![cfg_attr(not(any(feature = "gamepad", target_arch = "wasm32")), allow(dead_code))]

use snap8::sim::Buttons;

use super::button_queue::{ButtonQueue, SourceId};
use crate::app::input::{Input, Nav};

/// Lower [`SourceId`] numbers are key codes.
const FIRST_SOURCE_ID: u32 = 1 << 16;

/// All but `Pause` are in the order of [`super::bindings::ACTIONS`], and are used as indices into
/// it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Control {
    Left,
    Right,
    Up,
    Down,
    Jump,
    Dash,
    Pause,
}

impl Control {
    pub const ALL: [Control; 7] =
        [Self::Left, Self::Right, Self::Up, Self::Down, Self::Jump, Self::Dash, Self::Pause];

    /// The control whose variant has this name, such as `Jump`.
    #[cfg(target_arch = "wasm32")]
    pub fn named(name: &str) -> Option<Control> {
        Self::ALL.into_iter().find(|control| format!("{control:?}") == name)
    }

    /// Pressing a control that is already down does nothing.
    pub fn press(self, button_queue: &mut ButtonQueue, input: &mut Input) {
        let (buttons, nav) = match self {
            Self::Left => (Buttons::LEFT, Nav::Left),
            Self::Right => (Buttons::RIGHT, Nav::Right),
            Self::Up => (Buttons::UP, Nav::Up),
            Self::Down => (Buttons::DOWN, Nav::Down),
            Self::Jump => (Buttons::JUMP, Nav::Confirm),
            Self::Dash => (Buttons::DASH, Nav::Confirm),
            Self::Pause => (Buttons::NONE, Nav::Back),
        };
        if !button_queue.is_held(self.source_id()) {
            button_queue.press(self.source_id(), buttons);
            input.navs.push(nav);
        }
    }

    pub fn release(self, button_queue: &mut ButtonQueue) {
        button_queue.release(self.source_id());
    }

    fn source_id(self) -> SourceId {
        SourceId(FIRST_SOURCE_ID + self as u32)
    }
}
