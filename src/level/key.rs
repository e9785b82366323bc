//! The keys of a level's header, such as `name` or `gravity`: how each is looked up by name, and
//! how its value is parsed, checked and written. The numeric ones are declared in `tuning.rs`.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use glam::ivec2;

use super::error::quoted;
use super::jump::{JumpShape, Rise};
use super::parse_pixels;
use super::thing::digit_named;
use super::tuning::NUMBER_KEYS;
use super::{
    Abilities, Ability, CameraMode, KeyValues, Pixels, Preset, TextError, Theme, Thing, Ticks,
    Tuning, printable,
};
use crate::collide::{PX, Sub, px};

/// The newest version of the level format.
const FORMAT: u32 = 1;
/// The largest side of the player's hitbox, in pixels.
const MAX_HITBOX: i32 = 32;
/// The value of a key that follows another key.
const AUTO: &str = "auto";
/// The word among `abilities` that stands for `air-jumps: 1`.
pub(super) const DOUBLE_JUMP: &str = "double-jump";

/// Everything that a header can say, with its game's defaults where it is silent.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Settings {
    pub name: String,
    pub hint: String,
    pub theme: Theme,
    pub camera: CameraMode,
    pub tuning: Tuning,
    /// What the shorthands say. `tuning` already has their effect.
    pub preset: Preset,
    pub jump: JumpShape,
    pub has_double_jump: bool,
    /// The game's keys.
    pub defaults: KeyValues,
    /// What each digit stands for.
    pub things: BTreeMap<char, Thing>,
}

/// What a line of the header sets: a key, or the meaning of a *digit*, which is a grid character
/// that the level defines for itself, as in `1: walker, speed 1.5`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum HeaderKey {
    Key(Key),
    Digit(char),
}

impl HeaderKey {
    /// What `word`, before a colon, stands for.
    pub fn named(word: &str) -> Result<HeaderKey, TextError> {
        match digit_named(word) {
            Some(digit) => Ok(HeaderKey::Digit(digit)),
            None if word.starts_with(|c: char| c.is_ascii_digit()) => Err(TextError::new(
                format!("{} is not one digit", quoted(word)),
                "give each of `0` to `9` its own line; after those, use letters such as `α` or `é`",
            )),
            None if word.parse().is_ok_and(|glyph: char| glyph.is_ascii_alphabetic()) => {
                let help = "only a digit can be given a meaning, as in `1: walker, speed 1.5`";
                Err(TextError::new(format!("unknown key {}", quoted(word)), help))
            }
            None => Key::named(word).map(HeaderKey::Key),
        }
    }

    pub fn name(self) -> String {
        match self {
            HeaderKey::Key(key) => key.name.into(),
            HeaderKey::Digit(digit) => digit.into(),
        }
    }

    /// The value as it is written.
    pub fn write(self, settings: &Settings) -> String {
        match self {
            HeaderKey::Key(key) => key.write(settings),
            HeaderKey::Digit(digit) => {
                settings.things.get(&digit).map(Thing::to_string).unwrap_or_default()
            }
        }
    }

    /// Whether its value ends in free text, in which `;` starts no comment.
    pub fn is_text(self, settings: &Settings) -> bool {
        match self {
            HeaderKey::Key(key) => key.is_text(),
            HeaderKey::Digit(digit) => {
                settings.things.get(&digit).is_some_and(|thing| thing.tile.attributes().has_text)
            }
        }
    }
}

/// One key of the header. [`Level::get`](super::Level::get) gives a level's value for it.
#[derive(Clone, Copy, Debug)]
pub struct Key {
    pub(super) name: &'static str,
    pub(super) about: &'static str,
    pub(super) value: Value,
}

/// What a key holds, and where that is stored. A range is in whole pixels or ticks.
#[derive(Clone, Copy, Debug)]
pub(super) enum Value {
    Format,
    Text(fn(&mut Settings) -> &mut String),
    Theme,
    Camera,
    Hitbox,
    Abilities,
    Preset,
    JumpHeight,
    JumpTicks,
    Sub(fn(&mut Tuning) -> &mut Sub, (i32, i32)),
    Ticks(fn(&mut Tuning) -> &mut Ticks, (i32, i32)),
    Count(fn(&mut Tuning) -> &mut u32, (i32, i32)),
    /// These may be [`AUTO`]. The last function gives the number that this stands for.
    AutoSub(fn(&mut Tuning) -> &mut Option<Sub>, (i32, i32), fn(&Tuning) -> Sub),
    AutoTicks(fn(&mut Tuning) -> &mut Option<Ticks>, (i32, i32), fn(&Tuning) -> Ticks),
}

/// The keys that change nothing about how a level plays.
const GENERAL: [Key; 5] = [
    Key::FORMAT,
    Key { name: "name", about: "The title.", value: Value::Text(|settings| &mut settings.name) },
    Key {
        name: "hint",
        about: "Advice that is shown as the level opens.",
        value: Value::Text(|settings| &mut settings.hint),
    },
    Key { name: "theme", about: "The look and the tune.", value: Value::Theme },
    Key {
        name: "camera",
        about: "How the picture keeps the player in view.",
        value: Value::Camera,
    },
];

impl PartialEq for Key {
    fn eq(&self, other: &Key) -> bool {
        self.name == other.name
    }
}

impl Eq for Key {}

impl Key {
    pub(super) const FORMAT: Key =
        Key { name: "format", about: "The version of the format.", value: Value::Format };
    pub(super) const HITBOX: Key =
        Key { name: "hitbox", about: "The size of the player.", value: Value::Hitbox };
    pub(super) const ABILITIES: Key = Key {
        name: "abilities",
        about: "What the player may do besides running and jumping.",
        value: Value::Abilities,
    };

    pub(super) const FEEL: Key =
        Key { name: "feel", about: "A preset for the run and the jump.", value: Value::Preset };
    /// The ranges of `jump-height` and `jump-ticks`. Any pair of values in them makes a jump.
    pub(super) const JUMP_HEIGHTS: (i32, i32) = (8, 192);
    const JUMP_TICKS: (i32, i32) = (5, 60);

    /// The keys that stand for some of the [tuning](Key::tuning) keys, in a designer's terms.
    pub fn shorthands() -> impl Iterator<Item = Key> {
        let (height, ticks) = ("The height of a held jump.", "Time to the top of a held jump.");
        [
            Key::FEEL,
            Key { name: "jump-height", about: height, value: Value::JumpHeight },
            Key { name: "jump-ticks", about: ticks, value: Value::JumpTicks },
        ]
        .into_iter()
    }

    /// The keys that decide how a level plays.
    pub fn tuning() -> impl Iterator<Item = Key> {
        [Key::HITBOX, Key::ABILITIES].into_iter().chain(NUMBER_KEYS.iter().copied())
    }

    /// Every key.
    pub fn all() -> impl Iterator<Item = Key> {
        GENERAL.into_iter().chain(Key::shorthands()).chain(Key::tuning())
    }

    /// How it is spelt.
    pub fn name(self) -> &'static str {
        self.name
    }

    /// What it sets, in a sentence.
    pub fn about(self) -> &'static str {
        self.about.trim_ascii_start()
    }

    /// Whether it holds a whole number of ticks.
    pub fn is_ticks(self) -> bool {
        matches!(self.value, Value::Ticks(..) | Value::AutoTicks(..) | Value::JumpTicks)
    }

    /// Whether it holds a whole number: of ticks, or of anything else.
    pub fn is_whole(self) -> bool {
        self.is_ticks() || matches!(self.value, Value::Count(..))
    }

    /// The number that it has in `tuning`, as it is written, if it holds one. For `auto`, it is the
    /// number that this stands for.
    pub fn number(self, mut tuning: Tuning) -> Option<String> {
        Some(match self.value {
            Value::Sub(field, _) => Pixels(*field(&mut tuning)).to_string(),
            Value::Ticks(field, _) | Value::Count(field, _) => field(&mut tuning).to_string(),
            Value::AutoSub(field, _, auto) => {
                Pixels(field(&mut tuning).unwrap_or(auto(&tuning))).to_string()
            }
            Value::AutoTicks(field, _, auto) => {
                field(&mut tuning).unwrap_or(auto(&tuning)).to_string()
            }
            Value::JumpHeight => (Rise::of(&tuning).height() / PX).to_string(),
            Value::JumpTicks => Rise::of(&tuning).ticks().to_string(),
            _ => return None,
        })
    }

    /// Its value, as it is written, in a level that does not set it.
    pub fn default_value(self) -> String {
        self.write(&Settings::default())
    }

    /// The values that it may have, in whole pixels or ticks, if it holds one number.
    pub fn range(self) -> Option<RangeInclusive<i32>> {
        let (least, most) = match self.value {
            Value::JumpHeight => Key::JUMP_HEIGHTS,
            Value::JumpTicks => Key::JUMP_TICKS,
            Value::Sub(_, range)
            | Value::Ticks(_, range)
            | Value::Count(_, range)
            | Value::AutoSub(_, range, _)
            | Value::AutoTicks(_, range, _) => range,
            _ => return None,
        };
        Some(least..=most)
    }

    /// Whether its value is free text, in which `;` starts no comment.
    pub(super) fn is_text(self) -> bool {
        matches!(self.value, Value::Text(_))
    }

    /// The numeric key that is spelt exactly `name`.
    pub(super) fn exactly(name: &str) -> Option<Key> {
        NUMBER_KEYS.iter().copied().find(|key| key.name == name)
    }

    /// The key that `word` spells, in any case and with or without hyphens, underscores or spaces.
    pub fn named(word: &str) -> Result<Key, TextError> {
        if let Some(key) = Key::all().find(|key| key.name == word) {
            return Ok(key);
        }
        let wanted = normalised(word);
        Key::all().find(|key| normalised(key.name()) == wanted).ok_or_else(|| {
            let help = match nearest(&wanted, Key::all().map(Key::name)) {
                _ if wanted.contains("fall") => "did you mean `max-fall` or `fall-gravity`?".into(),
                _ if wanted == "title" => "did you mean `name`?".into(),
                Some(key) => format!("did you mean `{key}`?"),
                None => {
                    let keys: Vec<_> = Key::all().map(Key::name).collect();
                    format!("start a comment with `;`, or use one of: {}", keys.join(", "))
                }
            };
            TextError::new(format!("unknown key {}", quoted(word)), help)
        })
    }

    /// Parses `text` and stores it as this key's value. An error leaves `settings` as they were.
    pub(super) fn read(self, text: &str, settings: &mut Settings) -> Result<(), TextError> {
        let tuning = &mut settings.tuning;
        match self.value {
            Value::Format => check_format(text)?,
            Value::Text(field) => *field(settings) = plain_text(text),
            Value::Theme => settings.theme = choose("theme", text, Theme::ALL, Theme::name)?,
            Value::Camera => {
                settings.camera = choose("camera", text, CameraMode::ALL, CameraMode::name)?
            }
            Value::Hitbox => tuning.hitbox = read_hitbox(text)?,
            Value::Abilities => {
                (tuning.abilities, settings.has_double_jump) = read_abilities(text)?;
                tuning.air_jumps = tuning.air_jumps.max(settings.has_double_jump.into());
            }
            Value::Preset => settings.preset = choose("feel", text, Preset::ALL, Preset::name)?,
            Value::JumpHeight => settings.jump.height = Some(self.read_number(text, self.name)?),
            Value::JumpTicks => {
                settings.jump.ticks = Some(self.read_number(text, self.name)?.unsigned_abs())
            }
            Value::AutoSub(field, ..) if normalised(text) == AUTO => *field(tuning) = None,
            Value::AutoTicks(field, ..) if normalised(text) == AUTO => *field(tuning) = None,
            _ => self.store(self.read_number(text, self.name)?, tuning),
        }
        Ok(())
    }

    /// Stores a number of sub-pixels or ticks, if that is what it holds.
    pub(super) fn store(self, number: i32, tuning: &mut Tuning) {
        match self.value {
            Value::Sub(field, _) => *field(tuning) = number,
            Value::Ticks(field, _) | Value::Count(field, _) => {
                *field(tuning) = number.unsigned_abs()
            }
            Value::AutoSub(field, ..) => *field(tuning) = Some(number),
            Value::AutoTicks(field, ..) => *field(tuning) = Some(number.unsigned_abs()),
            _ => {}
        }
    }

    /// A number of sub-pixels or ticks in its range. An error calls it `name`.
    pub(super) fn read_number(self, text: &str, name: &str) -> Result<i32, TextError> {
        let (least, most) = self.range().map_or((0, 0), RangeInclusive::into_inner);
        let is_whole = self.is_whole();
        let problem = match parse_pixels(text) {
            None => "not a number",
            Some(number) if !(px(least)..=px(most)).contains(&number) => "out of range",
            Some(number) if is_whole && number % PX != 0 => "not a whole number",
            Some(number) => return Ok(if is_whole { number / PX } else { number }),
        };
        let kind = if is_whole { "whole number" } else { "number" };
        let example = self.number(Tuning::default()).unwrap_or_default();
        let help = format!("`{name}` takes a {kind} from {least} to {most}, such as {example}");
        Err(TextError::new(format!("{} is {problem}", quoted(text)), help))
    }

    /// The value as it is written.
    pub(super) fn write(self, settings: &Settings) -> String {
        let mut tuning = settings.tuning;
        match self.value {
            Value::Format => FORMAT.to_string(),
            Value::Text(field) => std::mem::take(field(&mut settings.clone())),
            Value::Theme => settings.theme.name().into(),
            Value::Camera => settings.camera.name().into(),
            Value::Hitbox => format!("{}x{}", Pixels(tuning.hitbox.x), Pixels(tuning.hitbox.y)),
            Value::Abilities => match (tuning.abilities.to_string(), settings.has_double_jump) {
                (others, false) => others,
                _ if tuning.abilities == Abilities::default() => DOUBLE_JUMP.into(),
                (others, true) => format!("{others}, {DOUBLE_JUMP}"),
            },
            Value::Preset => settings.preset.name().into(),
            Value::JumpHeight if let Some(height) = settings.jump.height => {
                Pixels(height).to_string()
            }
            Value::JumpTicks if let Some(ticks) = settings.jump.ticks => ticks.to_string(),
            Value::AutoSub(field, ..) if field(&mut tuning).is_none() => AUTO.into(),
            Value::AutoTicks(field, ..) if field(&mut tuning).is_none() => AUTO.into(),
            _ => self.number(tuning).unwrap_or_default(),
        }
    }
}

pub(super) fn plain_text(value: &str) -> String {
    let text = super::decode::normalise_whitespace(&printable(value));
    text.trim().into()
}

/// `word` in lower case, without spaces, hyphens and underscores.
pub(super) fn normalised(word: &str) -> String {
    word.to_lowercase().replace(|c: char| c.is_whitespace() || "-_\u{2011}\u{2013}".contains(c), "")
}

/// The choice that `wanted` is most likely a typo of.
pub(super) fn nearest<'a>(wanted: &str, choices: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    const LONGEST_TYPO: usize = 40;
    if wanted.is_empty() || wanted.len() > LONGEST_TYPO {
        return None;
    }
    // The start or the end of a choice, such as `jump`, counts as the worst typo that is accepted.
    let distance = |choice: &str| match normalised(choice) {
        choice if choice.starts_with(wanted) || choice.ends_with(wanted) => 2,
        choice => strsim::osa_distance(wanted, &choice),
    };
    choices.filter(|choice| distance(choice) <= 2).min_by_key(|choice| distance(choice))
}

fn choose<T: Copy>(
    what: &str,
    word: &str,
    table: &[T],
    name: fn(T) -> &'static str,
) -> Result<T, TextError> {
    let wanted = normalised(word);
    table.iter().copied().find(|&row| normalised(name(row)) == wanted).ok_or_else(|| {
        let names: Vec<_> = table.iter().copied().map(name).collect();
        let help = format!("use one of: {}", names.join(", "));
        TextError::new(format!("unknown {what} {}", quoted(word)), help)
    })
}

fn whole_number(text: &str) -> Option<i32> {
    parse_pixels(text.trim()).filter(|number| number % PX == 0).map(|number| number / PX)
}

fn check_format(value: &str) -> Result<(), TextError> {
    match whole_number(value) {
        Some(version) if version == FORMAT as i32 => Ok(()),
        Some(version) if version > FORMAT as i32 => Err(TextError::new(
            format!("this level is in format {version}, and this snap8 reads format {FORMAT}"),
            "open it with a newer snap8",
        )),
        _ => Err(TextError::new(
            format!("{} is not a format version", quoted(value)),
            format!("write `format: {FORMAT}`, or leave the line out"),
        )),
    }
}

fn read_hitbox(value: &str) -> Result<glam::IVec2, TextError> {
    let side = |text| whole_number(text).filter(|side| (1..=MAX_HITBOX).contains(side)).map(px);
    let size = value.split_once(['x', 'X', '×']).and_then(|(w, h)| Some(ivec2(side(w)?, side(h)?)));
    size.ok_or_else(|| {
        TextError::new(
            format!("{} is not a hitbox size", quoted(value)),
            format!("write width x height in whole pixels from 1 to {MAX_HITBOX}, such as `6x7`"),
        )
    })
}

/// The abilities, and whether [`DOUBLE_JUMP`] is among them.
fn read_abilities(value: &str) -> Result<(Abilities, bool), TextError> {
    let (mut abilities, mut has_double_jump) = (Abilities::default(), false);
    let choices: Vec<_> = Ability::ALL.iter().copied().map(Some).chain([None]).collect();
    let joined = value.to_lowercase().replace(" jump", "-jump");
    for word in joined.split([',', ' ', '\t']).filter(|word| !["", "none"].contains(word)) {
        match choose("ability", word, &choices, |it| it.map_or(DOUBLE_JUMP, Ability::name))? {
            Some(ability) => *abilities.flag(ability) = true,
            None => has_double_jump = true,
        }
    }
    if has_double_jump && abilities.air_jump {
        let message = format!("`air-jump` and `{DOUBLE_JUMP}` both set the number of air jumps");
        return Err(TextError::new(message, "keep one of the two: `air-jump` has no limit"));
    }
    Ok((abilities, has_double_jump))
}
