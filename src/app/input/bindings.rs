//! Which keys hold which buttons.

use std::collections::BTreeMap;

use macroquad::input::KeyCode;
use serde::{Deserialize, Serialize};
use snap8::sim::Buttons;

/// Something that a key can be given to.
pub struct Action {
    pub name: &'static str,
    buttons: Buttons,
    /// Its keys until the player chooses another.
    defaults: &'static [KeyCode],
}

const JUMP_KEYS: &[KeyCode] = &[KeyCode::Z, KeyCode::C, KeyCode::Space];

pub const ACTIONS: [Action; 6] = [
    Action { name: "left", buttons: Buttons::LEFT, defaults: &[KeyCode::Left] },
    Action { name: "right", buttons: Buttons::RIGHT, defaults: &[KeyCode::Right] },
    Action { name: "up", buttons: Buttons::UP, defaults: &[KeyCode::Up] },
    Action { name: "down", buttons: Buttons::DOWN, defaults: &[KeyCode::Down] },
    Action { name: "jump", buttons: Buttons::JUMP, defaults: JUMP_KEYS },
    Action { name: "dash", buttons: Buttons::DASH, defaults: &[KeyCode::X] },
];

/// Places in [`ACTIONS`].
pub const LEFT: usize = 0;
pub const RIGHT: usize = 1;
pub const UP: usize = 2;
pub const DOWN: usize = 3;
pub const JUMP: usize = 4;
pub const DASH: usize = 5;

/// The keys that can be chosen. Those that pause, restart and show the hitboxes cannot.
const CHOICES: &[KeyCode] = {
    use KeyCode::*;
    &[
        Left, Right, Up, Down, Space, Tab, LeftShift, RightShift, Semicolon, Apostrophe, Slash,
        Comma, Period, A, B, C, D, E, F, G, I, J, K, L, M, N, O, P, Q, S, T, U, V, W, X, Y, Z,
        Key0, Key1, Key2, Key3, Key4, Key5, Key6, Key7, Key8, Key9, Kp0, Kp1, Kp2, Kp3, Kp4, Kp5,
        Kp6, Kp7, Kp8, Kp9,
    ]
};

fn key_name(key: KeyCode) -> String {
    format!("{key:?}").replace("Key", "")
}

fn key_named(name: &str) -> Option<KeyCode> {
    CHOICES.iter().copied().find(|&key| key_name(key) == name)
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "Named", from = "Named")]
pub struct Bindings {
    /// The key chosen for each of [`ACTIONS`]. It works as well as the defaults.
    chosen: [Option<KeyCode>; ACTIONS.len()],
    /// Whether the key for up also jumps.
    pub up_jumps: bool,
}

impl Default for Bindings {
    fn default() -> Bindings {
        Bindings { chosen: Default::default(), up_jumps: true }
    }
}

impl Bindings {
    /// The buttons that `key` holds. A choice beats a default.
    pub fn buttons(&self, key: KeyCode) -> Buttons {
        let chosen = self.chosen.iter().position(|&chosen| chosen == Some(key));
        let action =
            chosen.or_else(|| ACTIONS.iter().position(|action| action.defaults.contains(&key)));
        match action.map_or(Buttons::NONE, |index| ACTIONS[index].buttons) {
            Buttons::UP if self.up_jumps => Buttons::UP | Buttons::JUMP,
            buttons => buttons,
        }
    }

    /// Gives `key` to an action and takes it from any other. Says whether it may be chosen.
    pub fn choose(&mut self, action: usize, key: KeyCode) -> bool {
        let may = CHOICES.contains(&key);
        if may {
            self.chosen = self.chosen.map(|chosen| chosen.filter(|&chosen| chosen != key));
            self.chosen[action] = Some(key);
        }
        may
    }

    pub fn is_chosen(&self, action: usize) -> bool {
        self.chosen[action].is_some()
    }

    /// The name of the key to show for an action.
    pub fn shown(&self, action: usize) -> String {
        let mut defaults = ACTIONS[action].defaults.iter().copied();
        let key =
            self.chosen[action].or_else(|| defaults.find(|&key| !self.chosen.contains(&Some(key))));
        match key {
            None => "none".into(),
            Some(KeyCode::Left) => "←".into(),
            Some(KeyCode::Right) => "→".into(),
            Some(KeyCode::Up) => "↑".into(),
            Some(KeyCode::Down) => "↓".into(),
            Some(key) => key_name(key),
        }
    }
}

/// Bindings as they are saved: by the names of the actions and the keys.
#[derive(Serialize, Deserialize)]
struct Named {
    chosen: BTreeMap<String, String>,
    up_jumps: bool,
}

impl From<Bindings> for Named {
    fn from(Bindings { chosen, up_jumps }: Bindings) -> Named {
        let pairs = ACTIONS.iter().zip(chosen);
        let named = pairs.filter_map(|(action, key)| Some((action.name.into(), key_name(key?))));
        Named { chosen: named.collect(), up_jumps }
    }
}

impl From<Named> for Bindings {
    fn from(Named { chosen, up_jumps }: Named) -> Bindings {
        Bindings { chosen: ACTIONS.map(|action| key_named(chosen.get(action.name)?)), up_jumps }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn up_aims_and_jumps_and_the_other_jump_keys_only_jump() {
        let bindings = Bindings::default();
        assert_eq!(bindings.buttons(KeyCode::Up), Buttons::UP | Buttons::JUMP);
        for key in [KeyCode::Z, KeyCode::C, KeyCode::Space] {
            assert_eq!(bindings.buttons(key), Buttons::JUMP);
        }
    }

    #[test]
    fn a_key_serves_one_action_and_the_pause_key_none() {
        let mut bindings = Bindings::default();
        assert!(bindings.choose(0, KeyCode::X) && bindings.choose(1, KeyCode::X));
        assert_eq!(bindings.buttons(KeyCode::X), Buttons::RIGHT);
        assert_eq!([bindings.shown(0), bindings.shown(5)], ["←", "none"]);
        assert!(!bindings.choose(0, KeyCode::Escape));
    }
}
