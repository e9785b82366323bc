//! [`KeyValues`]: header keys apart from any grid, and how they combine into a level's settings.
//!
//! There are three layers: the preset that `feel` names, over it the game's defaults, and over
//! those the level's own header. Some quantities can be given by either of two keys, which are
//! *rivals*. One layer may not have both, and a key hides its rival in the layers below.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::jump::Rise;
use super::key::{DOUBLE_JUMP, Settings};
use super::{Ability, Key, Pixels, Preset, TextError, Tuning};
use crate::collide::PX;

/// Header keys and their values, such as the defaults that a game gives all of its levels.
///
/// ```
/// use snap8::level::{KeyValues, Level};
///
/// let mut defaults = KeyValues::default();
/// defaults.insert("jump-height", "40")?;
/// let level = Level::from_bytes_with(b"P.G\n###\n", &defaults)?;
/// assert_eq!(level.get("jump-height")?, "40");
/// assert_eq!(level.to_text(), "P.G\n###\n");
/// # Ok::<(), snap8::level::TextError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct KeyValues(BTreeMap<&'static str, Arc<str>>);

/// What a key with this value sets, if it has a rival.
fn quantity(key: &str, value: &str) -> Option<&'static str> {
    match key {
        "jump-height" | "jump-speed" => Some("the jump's height"),
        "jump-ticks" | "gravity" => Some("the time to the jump's top"),
        "air-jumps" => Some("the number of air jumps"),
        "abilities" if value.split(", ").any(gives_air_jumps) => Some("the number of air jumps"),
        _ => None,
    }
}

fn gives_air_jumps(ability: &str) -> bool {
    [DOUBLE_JUMP, Ability::AirJump.name()].contains(&ability)
}

/// Whether these two keys are rivals whatever their values, so that one can take the other's line.
pub(super) fn are_rivals(one: &str, other: &str) -> bool {
    one != other && quantity(one, "").is_some_and(|it| quantity(other, "") == Some(it))
}

impl KeyValues {
    /// The keys that shape a jump, for pointing at one of them when no jump fits them all.
    #[doc(hidden)]
    pub const JUMP_KEYS: [&str; 5] =
        ["jump-height", "jump-ticks", "jump-speed", "gravity", "hang-speed"];

    /// Adds a key, as a line of a header does. It is an error if the value is bad, or if another
    /// key here already gives the same quantity, as `jump-speed` does for `jump-height`.
    pub fn insert(&mut self, key: &str, value: &str) -> Result<(), TextError> {
        let (key, mut scratch) = (Key::named(key)?, Settings::default());
        key.read(value, &mut scratch)?;
        let (name, value) = (key.name(), Arc::from(key.write(&scratch)));
        if let Some((rival, quantity)) = self.rival_of(name, &value) {
            let [first, second] = [(rival, &self.0[rival]), (name, &value)];
            let message = format!(
                "`{}: {}` and `{}: {}` both set {quantity}",
                first.0, first.1, second.0, second.1
            );
            return Err(TextError::new(message, "keep one of the two"));
        }
        self.0.insert(name, value);
        Ok(())
    }

    /// Each key and its value, in the order of the manual.
    pub fn iter(&self) -> impl Iterator<Item = (&'static str, &str)> {
        Key::all().filter_map(|key| Some((key.name(), &**self.0.get(key.name())?)))
    }

    /// How a level with these keys and no others plays. It is an error if no jump fits them.
    pub fn tuning(&self) -> Result<Tuning, TextError> {
        Ok(self.settings()?.tuning)
    }

    /// Whether `key`, spelt as the manual does, is one of them.
    pub fn has(&self, key: &str) -> bool {
        self.0.contains_key(key)
    }

    /// Sets a key, in place of any other that gave the same quantity. `jump-ticks` keeps the jump's
    /// height, so it may add `jump-height`.
    pub fn set(&mut self, key: &str, value: &str) -> Result<(), TextError> {
        self.set_keeping_height(key, value, &self.tuning()?)
    }

    /// [`KeyValues::set`], where the height to keep is that of `tuning`.
    pub(super) fn set_keeping_height(
        &mut self,
        key: &str,
        value: &str,
        tuning: &Tuning,
    ) -> Result<(), TextError> {
        let mut upper = KeyValues::default();
        upper.insert(key, value)?;
        self.overlay(&upper, tuning);
        Ok(())
    }

    /// Takes `key`, spelt as the manual does, out.
    pub fn remove(&mut self, key: &str) {
        self.0.remove(key);
    }

    /// The key here that gives the same quantity as `key` with `value`, and that quantity.
    fn rival_of(&self, key: &str, value: &str) -> Option<(&'static str, &'static str)> {
        let wanted = quantity(key, value)?;
        let mut others = self.0.iter().filter(|(other, _)| **other != key);
        let (rival, _) = others.find(|(other, value)| quantity(other, value) == Some(wanted))?;
        Some((rival, wanted))
    }

    /// Takes the keys of `upper`, and drops their rivals. `tuning` is how these keys play so far.
    fn overlay(&mut self, upper: &KeyValues, tuning: &Tuning) {
        if upper.has_ticks_alone() && (self.has("jump-speed") || self.has("gravity")) {
            self.0.remove("jump-speed");
            self.0.entry("jump-height").or_insert_with(|| height_key(tuning));
        }
        for (&key, value) in &upper.0 {
            match self.rival_of(key, value) {
                Some(("abilities", _)) => self.drop_air_jump_abilities(),
                Some((rival, _)) => self.remove(rival),
                None => {}
            }
            self.0.insert(key, value.clone());
        }
    }

    /// Whether they give the jump's time and not its height, which then stays as it was.
    fn has_ticks_alone(&self) -> bool {
        self.has("jump-ticks") && !self.has("jump-height") && !self.has("jump-speed")
    }

    fn drop_air_jump_abilities(&mut self) {
        self.0.entry("abilities").and_modify(|names| {
            let kept: Vec<_> = names.split(", ").filter(|name| !gives_air_jumps(name)).collect();
            *names = if kept.is_empty() { "none".into() } else { kept.join(", ").into() };
        });
    }

    /// A level's own keys, with all that they leave open taken from a game's `defaults`.
    #[doc(hidden)]
    pub fn over(&self, defaults: &KeyValues) -> Result<KeyValues, TextError> {
        let mut merged = defaults.clone();
        if self.has("feel") {
            // The level's preset beats the game's keys, as the rest of its header does.
            let is_covered = |key| Preset::KEYS.iter().any(|&it| it == key || are_rivals(it, key));
            merged.0.retain(|key, _| !is_covered(*key));
        }
        merged.overlay(self, &defaults.tuning()?);
        Ok(merged)
    }

    /// The settings of a level with this header. They have no things, and no defaults.
    pub(super) fn settings(&self) -> Result<Settings, TextError> {
        let (mut settings, mut all) = (Settings::default(), KeyValues::default());
        if let Some(preset) = self.0.get("feel") {
            Key::FEEL.read(preset, &mut settings)?;
        }
        let preset = Preset::KEYS.into_iter().zip(settings.preset.values());
        all.0.extend(preset.map(|(key, &value)| (key, value.into())));
        all.overlay(self, &settings.tuning);
        if all.has_ticks_alone() {
            all.0.insert("jump-height", height_key(&settings.tuning));
        }
        for key in Key::all() {
            all.0.get(key.name()).map_or(Ok(()), |value| key.read(value, &mut settings))?;
        }
        settings.jump.apply(&mut settings.tuning, !all.has("hang-speed"))?;
        Ok(settings)
    }
}

/// The value for `jump-height` that keeps the height of this tuning's jump.
fn height_key(tuning: &Tuning) -> Arc<str> {
    let (least, most) = Key::JUMP_HEIGHTS;
    Pixels((Rise::of(tuning).height() / PX).clamp(least, most) * PX).to_string().into()
}
