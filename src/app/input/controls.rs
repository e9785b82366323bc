//! The buttons of a gamepad or a touch screen, which work the game and its menus as keys do.
//!
//! Unlike keys they cannot be remapped, and up only aims.
#![cfg_attr(not(any(feature = "gamepad", target_arch = "wasm32")), allow(dead_code))]

use snap8::sim::Buttons;

use super::button_queue::{ButtonQueue, Holder};
use crate::app::input::{Input, Nav};

/// Holders below this number are keys.
const FIRST_HOLDER: u32 = 1 << 16;

/// All but the last are in the order of [`super::bindings::ACTIONS`].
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

    /// The control with this name, as it is spelt above.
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
        if !button_queue.is_held(self.holder()) {
            button_queue.press(self.holder(), buttons);
            input.navs.push(nav);
        }
    }

    pub fn release(self, button_queue: &mut ButtonQueue) {
        button_queue.release(self.holder());
    }

    fn holder(self) -> Holder {
        Holder(FIRST_HOLDER + self as u32)
    }
}
