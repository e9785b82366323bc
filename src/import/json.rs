//! JSON text to a [`Node`].
//!
//! An object becomes a child, and an array of objects a child each. Any other value becomes a
//! field, and an array of them one field with commas, so a layer takes no more room than its text.

use std::fmt::{self, Display, Write};

use serde::de::{self, DeserializeSeed, IgnoredAny, MapAccess, SeqAccess, Visitor};

use super::Result;
use super::node::{Budget, Node, Partial, at_byte};
use super::wording::{damaged, short};
use crate::level::TextError;

/// Keys of LDtk's that nothing reads. They are much of a large project.
const UNUSED: [&str; 4] = ["autoRuleGroups", "src", "d", "a"];
/// The key of a list of [`AutoTile`]s, which would be most of a project's values. It becomes one
/// field, with six numbers for each tile.
const AUTO_TILES: &str = "autoLayerTiles";
/// Keys whose null is kept as a word, which is no number. Any other null is a value left out.
const COORDINATES: [&str; 11] =
    ["x", "y", "px", "cx", "cy", "width", "height", "offsetx", "offsety", "rotation", "__pivot"];
/// The most characters of a key that a child keeps as its tag. Every item of an array has a copy.
const LONGEST_TAG: usize = 24;

/// A tile that a rule has put in an LDtk layer.
#[derive(serde::Deserialize)]
struct AutoTile {
    px: [f64; 2],
    src: [f64; 2],
    #[serde(default)]
    f: u8,
    a: Option<f64>,
}

/// The object that `text` holds.
pub(super) fn parse(text: &str, budget: &mut Budget) -> Result<Node> {
    let mut found = Partial::default();
    let mut reader = serde_json::Deserializer::from_str(text);
    let value = Value { tag: "", depth: 0, found: &mut found, budget };
    if let Err(error) = value.deserialize(&mut reader).and_then(|()| reader.end()) {
        let lines_above = text.split('\n').take(error.line().saturating_sub(1));
        let offset = lines_above.map(|line| line.len() + 1).sum::<usize>() + error.column();
        // Serde's own errors cannot carry the limit that was met.
        let fault = budget.check().err().unwrap_or_else(|| invalid(&error));
        return Err(at_byte(fault, text, offset.saturating_sub(1)));
    }
    found.children.pop().ok_or_else(|| damaged("the JSON holds no object"))
}

fn invalid(error: &serde_json::Error) -> TextError {
    let text = error.to_string();
    let cause = text.rsplit_once(" at line ").map_or(&*text, |(cause, _)| cause);
    match error.is_eof() {
        true => damaged("the file ends in the middle of its JSON"),
        false => damaged(format!("not valid JSON: {}", short(cause))),
    }
}

/// Reads one value into the object that holds it.
struct Value<'a> {
    tag: &'a str,
    depth: usize,
    found: &'a mut Partial,
    budget: &'a mut Budget,
}

impl Value<'_> {
    fn plain<E: de::Error>(self, value: impl Display) -> Result<(), E> {
        let comma = if self.found.text.is_some() { "," } else { "" };
        write!(self.found.text.get_or_insert_default(), "{comma}{value}").map_err(E::custom)
    }
}

impl<'de> DeserializeSeed<'de> for Value<'_> {
    type Value = ();

    fn deserialize<D: de::Deserializer<'de>>(self, reader: D) -> Result<(), D::Error> {
        reader.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for Value<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a value")
    }

    fn visit_unit<E: de::Error>(self) -> Result<(), E> {
        if COORDINATES.contains(&self.tag) { self.plain("null") } else { Ok(()) }
    }

    fn visit_bool<E: de::Error>(self, value: bool) -> Result<(), E> {
        self.plain(value)
    }

    fn visit_u64<E: de::Error>(self, value: u64) -> Result<(), E> {
        self.plain(value)
    }

    fn visit_i64<E: de::Error>(self, value: i64) -> Result<(), E> {
        self.plain(value)
    }

    fn visit_f64<E: de::Error>(self, value: f64) -> Result<(), E> {
        // `16.0` has to read as a whole number, and `1e300` must not be spelt out.
        if f64::from(value as u32) == value {
            self.plain(value as u32)
        } else if f64::from(value as i32) == value {
            self.plain(value as i32)
        } else {
            self.plain(format_args!("{value:e}"))
        }
    }

    fn visit_str<E: de::Error>(self, value: &str) -> Result<(), E> {
        self.plain(value)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<(), A::Error> {
        let Value { tag, depth, found, budget } = self;
        budget.count(depth).map_err(de::Error::custom)?;
        while items.next_element_seed(Value { tag, depth: depth + 1, found, budget })?.is_some() {}
        Ok(())
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<(), A::Error> {
        let (budget, depth) = (self.budget, self.depth + 1);
        budget.count(self.depth).map_err(de::Error::custom)?;
        let mut found = Partial { tag: self.tag.into(), ..Partial::default() };
        while let Some(key) = entries.next_key::<String>()? {
            if UNUSED.contains(&key.as_str()) {
                entries.next_value::<IgnoredAny>()?;
                continue;
            }
            let tag = &key[..key.floor_char_boundary(LONGEST_TAG)];
            if key == AUTO_TILES {
                let tiles = entries.next_value::<Option<Vec<AutoTile>>>()?;
                for AutoTile { px: [x, y], src: [left, top], f, a } in tiles.unwrap_or_default() {
                    for number in [x, y, left, top, f.into(), a.unwrap_or(1.0)] {
                        Value { tag, depth, found: &mut found, budget }.visit_f64(number)?;
                    }
                }
            } else {
                entries.next_value_seed(Value { tag, depth, found: &mut found, budget })?;
            }
            if let Some(text) = found.text.take() {
                budget.count(self.depth).map_err(de::Error::custom)?;
                found.fields.push((key.into(), text.into()));
            }
        }
        self.found.children.push(found.finish());
        Ok(())
    }
}
