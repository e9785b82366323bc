//! Key bindings: which keys press which of the game's buttons. The options menu changes them, and
//! they are saved with the options. Every action always keeps at least one key.

use std::collections::BTreeMap;

use macroquad::input::KeyCode;
use serde::{Deserialize, Serialize};
use snap8::sim::Buttons;

use super::controls::Control;

/// One of the game's buttons, as something that a key can be bound to.
pub struct Action {
    /// Shown in the options menu, and stored in the options file.
    pub name: &'static str,
    buttons: Buttons,
    /// Its default keys. Each works until it is bound to another action.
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

/// Indices into [`ACTIONS`].
pub const UP: usize = Control::Up as usize;
pub const JUMP: usize = Control::Jump as usize;

/// The keys that can be bound. Those that pause, restart and show the hitboxes cannot.
const BINDABLE_KEYS: &[KeyCode] = {
    use KeyCode::*;
    &[
        Left, Right, Up, Down, Space, Tab, LeftShift, RightShift, Semicolon, Apostrophe, Slash,
        Comma, Period, A, B, C, D, E, F, G, I, J, K, L, M, N, O, P, Q, S, T, U, V, W, X, Y, Z,
        Key0, Key1, Key2, Key3, Key4, Key5, Key6, Key7, Key8, Key9, Kp0, Kp1, Kp2, Kp3, Kp4, Kp5,
        Kp6, Kp7, Kp8, Kp9,
    ]
};

/// A key's name in the options file.
fn key_name(key: KeyCode) -> String {
    format!("{key:?}").replace("Key", "")
}

/// A key's name as the player reads it.
fn display_name(key: KeyCode) -> String {
    match key {
        KeyCode::LeftShift => "LShift".into(),
        KeyCode::RightShift => "RShift".into(),
        KeyCode::Semicolon => ";".into(),
        KeyCode::Apostrophe => "'".into(),
        KeyCode::Slash => "/".into(),
        _ => key_name(key),
    }
}

fn key_named(name: &str) -> Option<KeyCode> {
    BINDABLE_KEYS.iter().copied().find(|&key| key_name(key) == name)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "StoredBindings", from = "StoredBindings")]
pub struct Bindings {
    /// The key that the player bound to each of [`ACTIONS`]. It works alongside the defaults.
    chosen: [Option<KeyCode>; ACTIONS.len()],
    /// Whether the key for up also jumps.
    pub up_jumps: bool,
    /// Whether `chosen` holds miniquad's key codes and not *labels*, which are what is printed on
    /// the keys. That is so for a file without `by_label`, until the player next binds a key.
    is_by_code: bool,
}

impl Default for Bindings {
    fn default() -> Bindings {
        Bindings { chosen: Default::default(), up_jumps: true, is_by_code: false }
    }
}

impl Bindings {
    /// The buttons that `key` presses. The player's own binding overrides a default.
    pub fn buttons(&self, key: KeyCode) -> Buttons {
        let chosen = self.chosen.iter().position(|&chosen| chosen == Some(key));
        let action =
            chosen.or_else(|| ACTIONS.iter().position(|action| action.defaults.contains(&key)));
        match action.map_or(Buttons::NONE, |index| ACTIONS[index].buttons) {
            Buttons::UP if self.up_jumps => Buttons::UP | Buttons::JUMP,
            buttons => buttons,
        }
    }

    /// Whether [`Bindings::buttons`] must be given a key's code and not its label. On most systems
    /// a code is a position on a US keyboard, so such a file stores AZERTY's Z Q S D as W A S D.
    pub fn is_by_code(&self) -> bool {
        self.is_by_code
    }

    pub fn is_bindable(key: KeyCode) -> bool {
        BINDABLE_KEYS.contains(&key)
    }

    /// Binds `key` to the action at this index of [`ACTIONS`]. If it was another action's primary
    /// key, the two swap.
    pub fn bind(&mut self, action: usize, key: KeyCode) {
        if let Some(other) = self.action_of(key) {
            self.chosen[other] = self.primary_key(action);
        }
        (self.chosen[action], self.is_by_code) = (Some(key), false);
    }

    /// An action's primary key: the one that the player bound, or else its first default that is
    /// not bound to another action.
    fn primary_key(&self, action: usize) -> Option<KeyCode> {
        let mut defaults = ACTIONS[action].defaults.iter().copied();
        self.chosen[action].or_else(|| defaults.find(|&key| !self.chosen.contains(&Some(key))))
    }

    /// The action whose primary key is `key`.
    fn action_of(&self, key: KeyCode) -> Option<usize> {
        (0..ACTIONS.len()).find(|&action| self.primary_key(action) == Some(key))
    }

    /// Repairs bindings from a file: drops duplicates, and finds a key for each action that has
    /// none.
    fn repaired(mut self) -> Bindings {
        for action in 0..ACTIONS.len() {
            let earlier = &self.chosen[..action];
            self.chosen[action] = self.chosen[action].filter(|&key| !earlier.contains(&Some(key)));
        }
        for (action, Action { defaults, .. }) in ACTIONS.iter().enumerate() {
            if self.primary_key(action).is_none() {
                // As in a swap, the keys of the action that took this one's come first.
                let taker = self.action_of(defaults[0]).map(|taker| &ACTIONS[taker]);
                let mut spares = taker.into_iter().chain(&ACTIONS).flat_map(|row| row.defaults);
                self.chosen[action] = spares.find(|&&key| self.action_of(key).is_none()).copied();
            }
        }
        self
    }

    /// Whether hints should name the key for up as the jump key.
    pub fn jumps_with_up(&self) -> bool {
        self.up_jumps && self.chosen[JUMP].is_none()
    }

    /// The name of an action's primary key.
    pub fn name(&self, action: usize) -> String {
        self.primary_key(action).map(display_name).unwrap_or_default()
    }
}

/// Bindings as they are saved: by the names of the actions and the keys.
#[derive(Serialize, Deserialize)]
struct StoredBindings {
    chosen: BTreeMap<String, String>,
    up_jumps: bool,
    /// Whether the names are the keys' labels. Older files lack this, and hold key codes.
    #[serde(default)]
    by_label: bool,
}

impl From<Bindings> for StoredBindings {
    fn from(Bindings { chosen, up_jumps, is_by_code }: Bindings) -> StoredBindings {
        let pairs = ACTIONS.iter().zip(chosen);
        let named = pairs.filter_map(|(action, key)| Some((action.name.into(), key_name(key?))));
        StoredBindings { chosen: named.collect(), up_jumps, by_label: !is_by_code }
    }
}

impl From<StoredBindings> for Bindings {
    fn from(StoredBindings { chosen, up_jumps, by_label }: StoredBindings) -> Bindings {
        let chosen = ACTIONS.map(|action| key_named(chosen.get(action.name)?));
        let is_by_code = !by_label && chosen.iter().any(Option::is_some);
        Bindings { chosen, up_jumps, is_by_code }.repaired()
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
    fn taking_another_actions_key_swaps_the_two() {
        let mut bindings = Bindings::default();
        bindings.bind(Control::Left as usize, KeyCode::Down);
        bindings.bind(JUMP, KeyCode::X);
        let held = [KeyCode::Down, KeyCode::Left, KeyCode::X, KeyCode::Z];
        let expected = [Buttons::LEFT, Buttons::DOWN, Buttons::JUMP, Buttons::DASH];
        assert_eq!(held.map(|key| bindings.buttons(key)), expected);
        assert!(!Bindings::is_bindable(KeyCode::Escape));
    }

    #[test]
    fn no_choices_and_no_file_leave_an_action_without_a_key() {
        let assert_all_bound = |bindings: Bindings| {
            for (index, action) in ACTIONS.iter().enumerate() {
                let held = bindings.primary_key(index).map(|key| bindings.buttons(key));
                assert!(held.is_some_and(|held| held.has(action.buttons)), "{bindings:?}");
            }
        };
        let mut random = fastrand::Rng::with_seed(1);
        let keys: Vec<_> = ACTIONS.iter().flat_map(|action| action.defaults).copied().collect();
        let keys = [&keys[..], &[KeyCode::A, KeyCode::S]].concat();
        for _ in 0..3000 {
            let chosen = ACTIONS.map(|_| random.choice(&keys).copied().filter(|_| random.bool()));
            let mut bindings =
                Bindings::from(StoredBindings::from(Bindings { chosen, ..Bindings::default() }));
            for _ in 0..8 {
                assert_all_bound(bindings);
                assert_eq!(Bindings::from(StoredBindings::from(bindings)), bindings);
                bindings.bind(random.usize(..ACTIONS.len()), *random.choice(&keys).unwrap());
            }
        }
    }
}
