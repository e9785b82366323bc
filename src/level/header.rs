//! Changes to a [`Level`]'s header keys, and to the game's defaults that lie under them.

use std::mem;

use super::comments::push_header_comment;
use super::key_values::are_rivals;
use super::{Ability, HeaderKey, HeaderLine, Key, KeyValues, Level, Settings, TextError, Tuning};

impl Settings {
    /// Works all but the things out again, from a level's `own` keys and its game's `defaults`.
    pub(super) fn resolve_keys(
        &mut self,
        own: &KeyValues,
        defaults: &KeyValues,
    ) -> Result<(), TextError> {
        let resolved = own.over(defaults)?.settings()?;
        let things = mem::take(&mut self.things);
        *self = Settings { things, defaults: defaults.clone(), ..resolved };
        Ok(())
    }
}

impl Level {
    /// Sets a header key or a digit as if the line `key: value` had been read. On an error the level
    /// is unchanged.
    ///
    /// A new key goes last, unless another key gave the same quantity: `jump-height` takes the place
    /// of `jump-speed`, and `jump-ticks` that of `gravity`, or the other way round. `jump-ticks`
    /// keeps the jump's height, so it may add `jump-height`.
    pub fn set(&mut self, key: &str, value: &str) -> Result<(), TextError> {
        let mut changed = self.clone();
        if let HeaderKey::Digit(digit) = HeaderKey::named(key)? {
            changed.define(digit, &value.parse()?)?;
        } else {
            let mut own = self.own_keys();
            own.set_keeping_height(key, value, self.tuning())?;
            changed.set_keys(&own, self.defaults())?;
        }
        *self = changed.validated().map_err(|(error, _)| error)?;
        Ok(())
    }

    /// The value for `abilities` that gives `ability` if it is missing, and else takes it away.
    #[doc(hidden)]
    pub fn abilities_with_toggled(&self, ability: Ability) -> String {
        let mut settings = self.settings.clone();
        settings.tuning.abilities = settings.tuning.abilities.toggled(ability);
        settings.has_double_jump &= !settings.tuning.abilities.air_jump;
        Key::ABILITIES.write(&settings)
    }

    /// The keys that its game gives it. They count wherever its own header is silent, and are no
    /// part of its text.
    pub fn defaults(&self) -> &KeyValues {
        &self.settings.defaults
    }

    /// Gives it other [defaults](Level::defaults). On an error the level is unchanged.
    pub fn set_defaults(&mut self, defaults: &KeyValues) -> Result<(), TextError> {
        if defaults != self.defaults() {
            let mut changed = self.clone();
            changed.settings.resolve_keys(&self.own_keys(), defaults)?;
            *self = changed.validated().map_err(|(error, _)| error)?;
        }
        Ok(())
    }

    /// The same level with its game's defaults in its own header, so that its text plays the same
    /// anywhere.
    pub fn standalone(&self) -> Level {
        self.with_only(self.own_keys().over(self.defaults()))
    }

    /// The same level with every tuning value in its header, so that no default can change it. The
    /// keys that only stand for those values, such as `feel`, are left out.
    pub(crate) fn with_tuning_spelt_out(&self) -> Level {
        let spelt_out = || {
            let mut keys = self.own_keys().over(self.defaults())?;
            Key::shorthands().chain(Key::tuning()).for_each(|key| keys.remove(key.name()));
            let plain = Settings { tuning: *self.tuning(), ..Settings::default() };
            let is_unlimited = self.tuning().abilities.air_jump;
            for key in [Key::FORMAT].into_iter().chain(Key::tuning()) {
                if !(is_unlimited && key.name() == "air-jumps") {
                    keys.insert(key.name(), &key.write(&plain))?;
                }
            }
            Ok(keys)
        };
        self.with_only(spelt_out())
    }

    /// The same level with no defaults, and with `keys`, which are another way to write its settings.
    fn with_only(&self, keys: Result<KeyValues, TextError>) -> Level {
        let mut level = self.clone();
        let set = keys.and_then(|keys| level.set_keys(&keys, &KeyValues::default()));
        set.expect("a level's settings can be written as keys");
        level
    }

    /// The same level with another tuning, which its text does not show. It is for playing only.
    pub(crate) fn with_tuning(mut self, tuning: Tuning) -> Level {
        self.settings.tuning = tuning;
        self
    }

    /// The keys in its own header.
    pub fn own_keys(&self) -> KeyValues {
        let mut keys = KeyValues::default();
        for key in self.header.iter().filter_map(HeaderLine::named_key) {
            keys.insert(key.name(), &key.write(&self.settings)).expect("the header has been read");
        }
        keys
    }

    /// Makes `own` the header's keys. A key that goes leaves its line to its rival, or else leaves
    /// only its comment.
    fn set_keys(&mut self, own: &KeyValues, defaults: &KeyValues) -> Result<(), TextError> {
        self.settings.resolve_keys(own, defaults)?;
        let own = || Key::all().filter(|key| own.has(key.name()));
        for mut line in mem::take(&mut self.header) {
            if let Some(old) = line.named_key() {
                let new = own().find(|&new| new == old || are_rivals(new.name(), old.name()));
                line.key = new.map(HeaderKey::Key);
                if new.is_none() && line.comment.is_empty() {
                    continue;
                }
            }
            match line.key {
                Some(_) => self.header.push(line),
                None => push_header_comment(&mut self.header, &line.comment),
            }
        }
        own().for_each(|key| self.add_to_header(HeaderKey::Key(key)));
        Ok(())
    }

    /// Adds a line for `subject` to the header, unless it has one.
    pub(super) fn add_to_header(&mut self, subject: HeaderKey) {
        if self.header.iter().all(|line| line.key != Some(subject)) {
            self.header.push(HeaderLine { key: Some(subject), comment: String::new() });
        }
    }
}

impl HeaderLine {
    /// The key that it sets, unless it is a comment or defines a digit.
    fn named_key(&self) -> Option<Key> {
        if let Some(HeaderKey::Key(key)) = self.key { Some(key) } else { None }
    }
}
