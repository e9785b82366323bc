//! The five keys that a person plays with on a keyboard, whose presses the fair search times. That
//! search looks for the route that asks least of a player's timing.

use crate::sim::Buttons;

/// The four arrows and X. The Up key both jumps and aims a dash upward.
pub fn keys() -> [Buttons; 5] {
    [Buttons::LEFT, Buttons::RIGHT, Buttons::UP | Buttons::JUMP, Buttons::DOWN, Buttons::DASH]
}

pub fn name_of(key: Buttons) -> &'static str {
    const NAMES: [&str; 5] = ["Left", "Right", "Up", "Down", "X"];
    NAMES[keys().iter().position(|&known| known == key).unwrap_or_default()]
}

/// The keys that are pressed or released between `before` and `after`.
pub fn changed_keys(before: Buttons, after: Buttons) -> impl Iterator<Item = Buttons> {
    keys().into_iter().filter(move |&key| before & key != after & key)
}

/// `buttons`, with `key` as it is in `other`.
pub fn with_key_of(buttons: Buttons, other: Buttons, key: Buttons) -> Buttons {
    buttons.without(key) | (other & key)
}
