//! The header's keys: how each one's value is read and written.

use glam::ivec2;

use super::decimal::parse_pixels;
use super::error::quoted;
use super::tuning::{DIALS, Dial, Field};
use super::{Abilities, Pixels, TextError, Tuning, printable};
use crate::collide::{PX, px};

/// The newest version of the level format.
const FORMAT: u32 = 1;
/// The largest side of the player's hitbox, in pixels.
const MAX_HITBOX: i32 = 32;

/// The look and music of a level. It changes nothing about how the level plays.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Theme {
    /// Grass and hills under a blue sky.
    #[default]
    Meadow,
    /// Machinery underground.
    Works,
    /// Snow under the stars.
    Summit,
}

const THEMES: [(&str, Theme); 3] =
    [("meadow", Theme::Meadow), ("works", Theme::Works), ("summit", Theme::Summit)];

type AbilityFlag = fn(&mut Abilities) -> &mut bool;
const ABILITIES: [(&str, AbilityFlag); 3] = [
    ("wall-jump", |abilities| &mut abilities.wall_jump),
    ("dash", |abilities| &mut abilities.dash),
    ("air-jump", |abilities| &mut abilities.air_jump),
];

/// Everything that a header can say.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Settings {
    pub name: String,
    pub hint: String,
    pub theme: Theme,
    pub tuning: Tuning,
}

/// One key of the header.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Key {
    Format,
    Name,
    Hint,
    Theme,
    Hitbox,
    Abilities,
    /// An index into [`DIALS`].
    Dial(usize),
}

impl Key {
    /// The keys that decide how a level plays.
    pub fn tuning() -> impl Iterator<Item = Key> {
        [Key::Hitbox, Key::Abilities].into_iter().chain((0..DIALS.len()).map(Key::Dial))
    }

    pub fn all() -> impl Iterator<Item = Key> {
        [Key::Format, Key::Name, Key::Hint, Key::Theme].into_iter().chain(Key::tuning())
    }

    pub fn name(self) -> &'static str {
        match self {
            Key::Format => "format",
            Key::Name => "name",
            Key::Hint => "hint",
            Key::Theme => "theme",
            Key::Hitbox => "hitbox",
            Key::Abilities => "abilities",
            Key::Dial(index) => DIALS[index].key,
        }
    }

    /// Whether its value is free text, in which `;` starts no comment.
    pub fn is_text(self) -> bool {
        matches!(self, Key::Name | Key::Hint)
    }

    /// The key that `word` spells, in any case and with any joint between its parts.
    pub fn named(word: &str) -> Result<Key, TextError> {
        let wanted = letters(word);
        Key::all().find(|key| letters(key.name()) == wanted).ok_or_else(|| {
            let help = match nearest(&wanted, Key::all().map(Key::name)) {
                _ if wanted.contains("fall") => "no key changes the fall cap of 7 px a tick".into(),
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

    /// Stores `value`, or leaves `settings` as they were.
    pub fn read(self, value: &str, settings: &mut Settings) -> Result<(), TextError> {
        match self {
            Key::Format => check_format(value)?,
            Key::Name => settings.name = plain_text(value),
            Key::Hint => settings.hint = plain_text(value),
            Key::Theme => settings.theme = choose("theme", value, &THEMES)?,
            Key::Hitbox => settings.tuning.hitbox = read_hitbox(value)?,
            Key::Abilities => settings.tuning.abilities = read_abilities(value)?,
            Key::Dial(index) => read_dial(&DIALS[index], value, &mut settings.tuning)?,
        }
        Ok(())
    }

    /// The value as it is written.
    pub fn write(self, settings: &Settings) -> String {
        let mut tuning = settings.tuning;
        match self {
            Key::Format => FORMAT.to_string(),
            Key::Name => settings.name.clone(),
            Key::Hint => settings.hint.clone(),
            Key::Theme => {
                THEMES.iter().filter(|row| row.1 == settings.theme).map(|row| row.0).collect()
            }
            Key::Hitbox => format!("{}x{}", Pixels(tuning.hitbox.x), Pixels(tuning.hitbox.y)),
            Key::Abilities => {
                let granted = ABILITIES.iter().filter(|(_, flag)| *flag(&mut tuning.abilities));
                let names: Vec<_> = granted.map(|row| row.0).collect();
                if names.is_empty() { "none".into() } else { names.join(", ") }
            }
            Key::Dial(index) => match DIALS[index].field {
                Field::Sub(field) => Pixels(*field(&mut tuning)).to_string(),
                Field::Ticks(field) => field(&mut tuning).to_string(),
            },
        }
    }
}

fn plain_text(value: &str) -> String {
    super::decode::tidy(&printable(value)).trim().into()
}

/// `word` in lower case, without spaces, hyphens and underscores.
fn letters(word: &str) -> String {
    word.to_lowercase().replace(|c: char| c.is_whitespace() || "-_\u{2011}\u{2013}".contains(c), "")
}

/// The choice that `wanted` is most likely a slip for.
fn nearest<'a>(wanted: &str, choices: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    const LONGEST_SLIP: usize = 40;
    if wanted.is_empty() || wanted.len() > LONGEST_SLIP {
        return None;
    }
    let distance = |choice: &str| match letters(choice) {
        choice if choice.starts_with(wanted) || choice.ends_with(wanted) => 2,
        choice => strsim::osa_distance(wanted, &choice),
    };
    choices.filter(|choice| distance(choice) <= 2).min_by_key(|choice| distance(choice))
}

fn choose<T: Copy>(what: &str, word: &str, choices: &[(&str, T)]) -> Result<T, TextError> {
    let wanted = letters(word);
    choices.iter().find(|row| letters(row.0) == wanted).map(|row| row.1).ok_or_else(|| {
        let names: Vec<_> = choices.iter().map(|row| row.0).collect();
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

fn read_abilities(value: &str) -> Result<Abilities, TextError> {
    let mut abilities = Abilities::default();
    let joined = value.to_lowercase().replace(" jump", "-jump");
    for word in joined.split([',', ' ', '\t']).filter(|word| !["", "none"].contains(word)) {
        *choose("ability", word, &ABILITIES)?(&mut abilities) = true;
    }
    Ok(abilities)
}

fn read_dial(dial: &Dial, value: &str, tuning: &mut Tuning) -> Result<(), TextError> {
    let Dial { key, field, range: (least, most) } = *dial;
    let refuse = |fault: &str| {
        let (kind, example) = match field {
            Field::Sub(field) => ("number", Pixels(*field(&mut Tuning::default())).to_string()),
            Field::Ticks(field) => ("whole number", field(&mut Tuning::default()).to_string()),
        };
        let help = format!("`{key}` takes a {kind} from {least} to {most}, such as {example}");
        TextError::new(format!("{} is {fault}", quoted(value)), help)
    };
    let number = parse_pixels(value).ok_or_else(|| refuse("not a number"))?;
    if !(px(least as i32)..=px(most as i32)).contains(&number) {
        return Err(refuse("out of range"));
    }
    match field {
        Field::Sub(field) => *field(tuning) = number,
        Field::Ticks(_) if number % PX != 0 => return Err(refuse("not a whole number")),
        Field::Ticks(field) => *field(tuning) = (number / PX).unsigned_abs(),
    }
    Ok(())
}
