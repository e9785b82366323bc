//! Parses and writes a [`Thing`]'s definition: a tile's name, then its settings in any order.
//! In a level's header it follows the digit that stands for it in the grid: `1: walker, speed 2`.
//!
//! Punctuation and case are ignored, so `speed 2, left`, `speed=2 left` and `(Left, speed: 2)` are
//! equal.

use std::fmt;
use std::str::FromStr;

use super::{Setting, Thing, Upgrade};
use crate::collide::PX;
use crate::level::key::{nearest, normalised, plain_text};
use crate::level::{
    Direction, Key, Leg, Line, MAX_SIDE, Pixels, TextError, Tile, parse_pixels, quoted,
};

/// Words that may follow a number or join two settings, and say nothing.
const FILLERS: &[&str] = &["px", "pixels", "cell", "cells", "tile", "tiles", "and", "then"];
/// Other words for a setting or a direction.
const SYNONYMS: &[(&str, &str)] = &[
    ("delay", "phase"),
    ("period", "ticks"),
    ("every", "ticks"),
    ("dir", "direction"),
    ("facing", "direction"),
    ("counterclockwise", "anticlockwise"),
    ("gives", "ability"),
    ("airjump", "doublejump"),
    ("l", "left"),
    ("r", "right"),
    ("u", "up"),
    ("d", "down"),
];
/// What other games call some of the tiles, for the help after an unknown one.
const OTHER_NAMES: &[(&str, Tile)] = &[
    ("button", Tile::Switch),
    ("lever", Tile::Switch),
    ("powerup", Tile::AbilityPickup),
    ("upgrade", Tile::AbilityPickup),
    ("teleport", Tile::Portal),
    ("teleporter", Tile::Portal),
];

impl fmt::Display for Thing {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.tile.name())?;
        for &setting in Setting::ALL.iter().filter(|&&setting| self.has(setting)) {
            match setting {
                Setting::Speed => write!(f, ", speed {}", Pixels(self.speed.unwrap_or(0)))?,
                Setting::Ticks => write!(f, ", ticks {}", self.ticks.unwrap_or(0))?,
                Setting::Direction => {
                    write!(f, ", {}", self.direction.map_or("", Direction::name))?
                }
                Setting::Phase => write!(f, ", phase {}", self.phase)?,
                Setting::Path => {
                    f.write_str(", path")?;
                    for leg in &self.path {
                        write!(f, " {} {}", leg.direction.name(), leg.cells)?;
                    }
                }
                Setting::Text => write!(f, ", {}", self.text)?,
                Setting::Channel => write!(f, ", channel {}", self.channel)?,
                Setting::Ability => write!(f, ", {}", self.upgrade.name())?,
            }
        }
        Ok(())
    }
}

impl FromStr for Thing {
    type Err = TextError;

    fn from_str(text: &str) -> Result<Thing, TextError> {
        let read = Thing::read(Line { number: 1, text }, text);
        read.map(|(thing, _)| thing).map_err(TextError::unplaced)
    }
}

impl Thing {
    /// The thing as it reads back from its text, or why it does not.
    pub(crate) fn checked(&self) -> Result<Thing, TextError> {
        self.to_string().parse()
    }

    /// Reads `value`, which is the end of `line`. The comment after it comes back too.
    pub(in crate::level) fn read<'a>(
        line: Line<'a>,
        value: &'a str,
    ) -> Result<(Thing, &'a str), TextError> {
        let mut words = Tokens { line, rest: value };
        let mut thing = Thing::from(words.tile()?);
        if thing.tile.takes(Setting::Text) {
            let rest = words.rest.trim_start();
            let text = rest.strip_prefix([',', ':', ';', '=']).unwrap_or(rest).trim_start();
            thing.text = plain_text(text);
            if thing.text.chars().nth(Thing::MAX_TEXT).is_some() {
                let message = format!("a sign has room for {} characters", Thing::MAX_TEXT);
                return Err(words.error_at(text, message, "shorten it, or use two signs"));
            }
            return Ok((thing, ""));
        }
        let mut given = Vec::new();
        while let Some(word) = words.peek() {
            let setting = words.setting(thing.tile)?;
            let sets_direction = |setting| [Setting::Direction, Setting::Path].contains(&setting);
            if given.contains(&setting) {
                let message = format!("the {} is given twice", setting.name());
                return Err(words.error_at(word, message, "keep one of the two"));
            } else if sets_direction(setting) && given.iter().copied().any(sets_direction) {
                let help = "a path sets off along its first leg: leave out the direction";
                return Err(words.error_at(word, "both a direction and a path", help));
            }
            given.push(setting);
            words.value(setting, &mut thing)?;
        }
        Ok((thing, words.rest.find(';').map_or("", |at| &words.rest[at..])))
    }
}

/// `word` in lower case with no separators, or the usual word if it is a synonym.
fn usual(word: &str) -> String {
    let word = normalised(word);
    SYNONYMS.iter().find(|pair| pair.0 == word).map_or(word, |pair| pair.1.into())
}

fn is_number(word: &str) -> bool {
    word.contains(|c: char| c.is_ascii_digit())
}

/// The names that a tile answers to: its own, then each word of that, such as `turret`.
fn tile_names() -> impl Iterator<Item = (&'static str, Tile)> {
    let whole = Tile::ALL.iter().map(|&tile| (tile.name(), tile));
    let parts = |(name, tile): (&'static str, Tile)| name.split(' ').map(move |word| (word, tile));
    let is_noun = |&(word, _): &(&str, Tile)| Direction::ALL.iter().all(|way| way.name() != word);
    // Those that move come first, so that `platform` is not the one-way one.
    let moving = whole.clone().filter(|(_, tile)| tile.spawns_entity());
    whole.clone().chain(moving.chain(whole).flat_map(parts).filter(is_noun))
}

/// The tokenizer: what is left to read of a line.
#[derive(Clone, Copy)]
struct Tokens<'a> {
    line: Line<'a>,
    rest: &'a str,
}

impl<'a> Tokens<'a> {
    fn error_at(&self, at: &str, message: impl AsRef<str>, help: impl AsRef<str>) -> TextError {
        TextError::new(message, help).at_part(self.line, at)
    }

    /// Takes a word, a number or a stray character. A comment ends them.
    fn next(&mut self) -> Option<&'a str> {
        loop {
            let is_gap = |c: char| c.is_whitespace() || ",:=()\"'".contains(c);
            let rest = self.rest.trim_start_matches(is_gap);
            let first = rest.chars().next().filter(|&first| first != ';')?;
            let goes_on = |(at, c): (usize, char)| {
                let then = |test: fn(char) -> bool| rest[at + c.len_utf8()..].starts_with(test);
                if first.is_alphabetic() {
                    c.is_alphabetic() || ("-_".contains(c) && then(char::is_alphabetic))
                } else {
                    c.is_ascii_digit() || (".,/".contains(c) && then(|c| c.is_ascii_digit()))
                }
            };
            let end = rest.char_indices().skip(1).find(|&pair| !goes_on(pair));
            let word;
            (word, self.rest) = rest.split_at(end.map_or(rest.len(), |(at, _)| at));
            let ends_sentence = word == "." && self.rest.trim().is_empty();
            if !ends_sentence && !FILLERS.contains(&word.to_lowercase().as_str()) {
                return Some(word);
            }
        }
    }

    fn peek(mut self) -> Option<&'a str> {
        self.next()
    }

    /// Takes the longest run of words that `find` knows.
    fn phrase<T>(&mut self, find: impl Fn(&str) -> Option<T>) -> Option<T> {
        const MOST_WORDS: usize = 3;
        let (mut ahead, mut phrase, mut found) = (*self, String::new(), None);
        for _ in 0..MOST_WORDS {
            let Some(word) = ahead.next().filter(|word| word.starts_with(char::is_alphabetic))
            else {
                break;
            };
            phrase += word;
            if let Some(meaning) = find(&usual(&phrase)) {
                (*self, found) = (ahead, Some(meaning));
            }
        }
        found
    }

    fn tile(&mut self) -> Result<Tile, TextError> {
        let value = self.rest.trim_start();
        let word = value.split([',', ';', ' ']).next().unwrap_or(value);
        let glyph = word.parse().ok().and_then(Tile::from_glyph);
        if glyph.is_some() {
            self.rest = &value[word.len()..];
        }
        let singular = |name: &str| normalised(name).trim_end_matches('s').to_owned();
        let named = |typed: &str| tile_names().find(|row| singular(row.0) == singular(typed));
        match glyph.or_else(|| Some(self.phrase(named)?.1)) {
            Some(Tile::Start) => {
                Err(self.error_at(word, "a digit cannot be the start", "write `P` in the grid"))
            }
            Some(tile) => Ok(tile),
            None if word.is_empty() => {
                let help = "name a tile, as in `1: walker, speed 1.5` or `2: sign, Mind the gap`";
                Err(self.error_at(value, "this digit stands for nothing", help))
            }
            None => {
                let names: Vec<_> = Tile::ALL.iter().map(|tile| tile.name()).collect();
                let typed = normalised(word);
                let known_as =
                    OTHER_NAMES.iter().find(|row| row.0 == typed).map(|row| row.1.name());
                let meant = known_as.or_else(|| nearest(&typed, tile_names().map(|row| row.0)));
                let help = match (self.upgrade(), meant) {
                    (Some(upgrade), _) => format!("write `pickup, {}`", upgrade.name()),
                    (None, Some(name)) => format!("did you mean `{name}`?"),
                    (None, None) => {
                        format!("begin with `sign,` or another of: {}", names.join(", "))
                    }
                };
                Err(self.error_at(word, format!("unknown tile {}", quoted(word)), help))
            }
        }
    }

    fn direction(&mut self, choices: &[Direction]) -> Option<Direction> {
        self.phrase(|typed| {
            let backwards = |way: Direction| way.name().rsplit(' ').collect::<String>();
            choices
                .iter()
                .copied()
                .find(|&way| normalised(way.name()) == typed || backwards(way) == typed)
        })
    }

    fn upgrade(&mut self) -> Option<Upgrade> {
        self.phrase(|typed| Upgrade::ALL.iter().copied().find(|it| normalised(it.name()) == typed))
    }

    /// Takes the name of a setting that `tile` has. A bare direction or ability, such as `left` or
    /// `dash`, is recognised but not taken, since it is also the value.
    fn setting(&mut self, tile: Tile) -> Result<Setting, TextError> {
        let word = self.peek().unwrap_or(self.rest);
        // The header key that a setting overrides for one thing is another name for that setting.
        let keys = [(Setting::Speed, tile.speed_key()), (Setting::Ticks, tile.ticks_key())];
        let named = self.phrase(|typed| {
            let key =
                keys.iter().find(|row| row.1.is_some_and(|key| normalised(key.name()) == typed));
            Setting::ALL.iter().copied().find(|one| one.name() == typed).or(key.map(|row| row.0))
        });
        let setting = named
            .or_else(|| { *self }.direction(Direction::ALL).map(|_| Setting::Direction))
            .or_else(|| { *self }.upgrade().map(|_| Setting::Ability));
        let allowed = Setting::ALL.iter().filter(|&&one| tile.takes(one)).map(|one| one.name());
        let ways = tile.directions().into_iter().map(Direction::name);
        let upgrades = Upgrade::ALL.iter().filter(|_| tile.takes(Setting::Ability));
        let values = ways.chain(upgrades.map(|upgrade| upgrade.name()));
        let likely_word = nearest(&normalised(word), allowed.clone().chain(values));
        let (name, taken) = (tile.name(), allowed.collect::<Vec<_>>().join(", "));
        let header_key = format!("{name}-{}", normalised(word));
        let help = match likely_word {
            _ if setting == Some(Setting::Channel) && tile == Tile::Portal => {
                "the two portals that have the same digit are a pair: leave this out".into()
            }
            _ if setting == Some(Setting::Channel) => {
                "a channel links a `switch` or a `plate` to a `red block` or a `blue block`".into()
            }
            _ if Key::all().any(|key| key.name() == header_key) => {
                format!("set `{header_key}` for the whole level, on a line of its own")
            }
            Some(meant) if setting.is_none() => format!("did you mean `{meant}`?"),
            _ if taken.is_empty() => format!("`{name}` has no settings: leave this out"),
            _ => format!("`{name}` takes: {taken}"),
        };
        let message = match setting {
            Some(setting) if tile.takes(setting) => return Ok(setting),
            Some(setting) => format!("`{name}` has no {}", setting.name()),
            None if is_number(word) && tile.takes(Setting::Path) => {
                let help = "write `speed 2`, `phase 30` or `path right 4 up 3`";
                return Err(self.error_at(word, "a number with no setting before it", help));
            }
            None if is_number(word) => "a number with no setting before it".into(),
            None => format!("unknown setting {}", quoted(word)),
        };
        Err(self.error_at(word, message, help))
    }

    fn value(&mut self, setting: Setting, thing: &mut Thing) -> Result<(), TextError> {
        let (tile, line) = (thing.tile, self.line);
        let word = self.peek().unwrap_or(&self.rest[..0]);
        let key = if setting == Setting::Speed { tile.speed_key() } else { tile.ticks_key() };
        match (setting, key) {
            (Setting::Speed | Setting::Ticks, Some(key)) => {
                self.next();
                let number = key.read_number(word, setting.name());
                let number = number.map_err(|error| error.at_part(line, word))?;
                match setting {
                    Setting::Speed => thing.speed = Some(number),
                    _ => thing.ticks = Some(number.unsigned_abs()),
                }
            }
            (Setting::Phase, _) => {
                let help = "`phase` is how many ticks it runs behind, such as `phase 30`";
                thing.phase = self.whole(0, Thing::MAX_PHASE as i32, help)?.unsigned_abs();
            }
            (Setting::Channel, _) => {
                let help =
                    "switches and plates work the blocks of their channel, as in `channel 2`";
                thing.channel = self.whole(1, Thing::MAX_CHANNEL.into(), help)? as u8;
            }
            (Setting::Ability, _) => {
                thing.upgrade = self.upgrade().ok_or_else(|| {
                    let names: Vec<_> = Upgrade::ALL.iter().map(|it| it.name()).collect();
                    let message = format!("a pickup cannot give {}", quoted(word));
                    self.error_at(word, message, format!("use {}", names.join(", or ")))
                })?;
            }
            (Setting::Path, _) => thing.path = self.path()?,
            _ => {
                let choices = tile.directions();
                let Some(direction) = self.direction(&choices) else {
                    let names: Vec<_> = choices.iter().map(|way| way.name()).collect();
                    let message = format!("`{}` has no direction {}", tile.name(), quoted(word));
                    return Err(self.error_at(
                        word,
                        message,
                        format!("use {}", names.join(", or ")),
                    ));
                };
                *thing = thing.turned(direction);
            }
        }
        // A unit, as in `phase 30 ticks`. With a number after it, it is the next setting.
        let mut ahead = *self;
        if ahead.next().is_some_and(|unit| usual(unit) == "ticks")
            && !ahead.peek().is_some_and(is_number)
            && matches!(setting, Setting::Phase | Setting::Ticks)
        {
            self.next();
        }
        Ok(())
    }

    fn whole(&mut self, least: i32, most: i32, help: &str) -> Result<i32, TextError> {
        let word = self.next().unwrap_or(&self.rest[..0]);
        let whole = parse_pixels(word).filter(|number| number % PX == 0).map(|number| number / PX);
        whole.filter(|number| (least..=most).contains(number)).ok_or_else(|| {
            self.error_at(word, format!("expected a whole number from {least} to {most}"), help)
        })
    }

    /// Takes legs, each a direction and a length in either order.
    fn path(&mut self) -> Result<Vec<Leg>, TextError> {
        const HELP: &str = "give each leg a direction and its cells, as in `path right 4 up 3`";
        let mut path = Vec::new();
        loop {
            let word = self.peek().unwrap_or(&self.rest[..0]);
            let leading_length =
                is_number(word).then(|| self.whole(1, MAX_SIDE, HELP)).transpose()?;
            let Some(direction) = self.direction(Direction::STRAIGHT) else {
                if leading_length.is_none() && !path.is_empty() {
                    return Ok(path);
                }
                return Err(self.error_at(word, "a leg goes left, right, up or down", HELP));
            };
            if path.len() == Thing::MAX_LEGS {
                let message = format!("a path has at most {} legs", Thing::MAX_LEGS);
                return Err(self.error_at(word, message, "take some corners out"));
            }
            let cells = leading_length.map_or_else(|| self.whole(1, MAX_SIDE, HELP), Ok)?;
            path.push(Leg { direction, cells });
        }
    }
}
