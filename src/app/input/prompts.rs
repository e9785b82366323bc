//! Button prompts: the names of the controls on the device that the player is using, for hints and
//! lines of help.

use macroquad::input::KeyCode;
use snap8::sim::Buttons;

use super::bindings::{Bindings, JUMP, UP};
use super::controls::Control;

/// What the player last played with.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[allow(dead_code, reason = "not every build has gamepads or a touch screen")]
pub enum Device {
    #[default]
    Keyboard,
    Gamepad,
    Touch,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Prompts {
    pub device: Device,
    pub bindings: Bindings,
}

impl Prompts {
    /// Whether the player is using a keyboard, so that shortcuts are worth listing.
    pub fn has_keyboard(self) -> bool {
        self.device == Device::Keyboard
    }

    /// Whether a shortcut on `key` works: the player is using a keyboard, and has not bound the key
    /// to one of the game's buttons.
    pub fn is_free(self, key: KeyCode) -> bool {
        self.has_keyboard() && self.bindings.buttons(key) == Buttons::NONE
    }

    /// What the key or the button is called.
    pub fn name(self, control: Control) -> String {
        match (self.device, control) {
            (Device::Keyboard, Control::Pause) => "Esc".into(),
            (Device::Keyboard, Control::Jump) if self.bindings.jumps_with_up() => {
                self.bindings.name(UP)
            }
            (Device::Keyboard, _) => self.bindings.name(control as usize),
            (Device::Gamepad, Control::Jump) => "A".into(),
            (Device::Gamepad, Control::Dash) => "X".into(),
            (Device::Gamepad, Control::Pause) => "Start".into(),
            _ => format!("{control:?}"),
        }
    }

    /// `text`, with a name in place of each of `{left}`, `{jump}`, `{restart}` and so on.
    pub fn fill(self, text: &str) -> String {
        self.fill_with(text, |control| self.name(control))
    }

    /// The same, with symbols for the arrows. The text's own words, such as "Up", stay.
    pub fn fill_with_arrows(self, text: &str) -> String {
        self.fill_with(text, |control| with_arrows(&self.name(control)))
    }

    fn fill_with(self, text: &str, name: impl Fn(Control) -> String) -> String {
        let restart = if self.has_keyboard() { "R" } else { "{pause}, then restart" };
        Control::ALL.into_iter().fold(text.replace("{restart}", restart), |text, control| {
            text.replace(&format!("{{{control:?}}}").to_lowercase(), &name(control))
        })
    }

    /// The prompt for leaving the results that are shown after a win.
    pub fn go_on(self) -> String {
        match self.device {
            Device::Touch => "tap to go on".into(),
            Device::Gamepad => self.fill("press {jump} to go on"),
            Device::Keyboard => {
                with_arrows(&format!("press {} to go on", self.bindings.name(JUMP)))
            }
        }
    }

    /// One short line of help on running, jumping and dashing.
    pub fn moves(self, can_dash: bool) -> String {
        let line = match (self.device, can_dash) {
            // The touch buttons are labelled with their use already.
            (Device::Touch, _) => "{left} {right} run  hold jump to go high",
            (_, true) => "{left} {right} run  {jump} jump  {dash} dash",
            (_, false) => "{left} {right} run  {jump} jump",
        };
        self.fill_with_arrows(line)
    }

    /// One short line of help on using a menu.
    pub fn menu(self) -> String {
        match self.device {
            Device::Keyboard => {
                with_arrows(&format!("↑↓ choose   {} or enter go", self.bindings.name(JUMP)))
            }
            Device::Gamepad => self.fill("↑↓ choose   {jump} go"),
            Device::Touch => "tap to choose".into(),
        }
    }
}

/// Replaces the names of the arrow keys in `text` with arrow symbols. "LeftShift" is no such name.
pub fn with_arrows(text: &str) -> String {
    let arrows = [("Left", "←"), ("Right", "→"), ("Up", "↑"), ("Down", "↓")];
    let symbol = |word| arrows.iter().find(|arrow| arrow.0 == word).map_or(word, |arrow| arrow.1);
    text.split(' ').map(symbol).collect::<Vec<_>>().join(" ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_hint_names_the_controls_in_use() {
        let hint = |device, bindings| {
            Prompts { device, bindings }.fill("{left} {jump} {dash} {restart} {other}")
        };
        let mut keys = Bindings::default();
        assert_eq!(hint(Device::Keyboard, keys), "Left Up X R {other}");
        assert_eq!(hint(Device::Gamepad, keys), "Left A X Start, then restart {other}");
        assert_eq!(hint(Device::Touch, keys), "Left Jump Dash Pause, then restart {other}");
        assert_eq!(Prompts::default().fill_with_arrows("Up top: {jump}!"), "Up top: ↑!");
        assert_eq!(with_arrows("Left or LeftShift"), "← or LeftShift");
        keys.up_jumps = false;
        keys.bind(Control::Left as usize, KeyCode::X);
        assert_eq!(hint(Device::Keyboard, keys), "X Z Left R {other}");
    }
}
