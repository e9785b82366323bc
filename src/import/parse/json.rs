//! Parses JSON into a [`Node`].
//!
//! An object becomes a child node, and an array of objects becomes a child for each. Any other
//! value becomes a field, and an array of such values becomes one field with commas between them,
//! so a layer's data takes no more memory than its text.

use std::fmt::{self, Display, Write};

use serde::de::{self, DeserializeSeed, IgnoredAny, MapAccess, SeqAccess, Visitor};

use super::node::{Node, NodeBuilder, at_byte};
use crate::import::messages::{damaged, shortened};
use crate::import::{LimitUsage, Result};
use crate::level::TextError;

/// Keys of LDtk's that are left out of the tree. They make up much of a large project.
/// An [`AutoTile`] is parsed separately, and keeps its `src` and `a`.
const SKIPPED_KEYS: [&str; 4] = ["autoRuleGroups", "src", "d", "a"];
/// The key of a list of [`AutoTile`]s, which would be most of a project's values. It becomes one
/// field, with six numbers for each tile.
const AUTO_TILES: &str = "autoLayerTiles";
/// Keys whose null is kept as the text `null`, so that reading it as a number is an error.
/// Any other null counts as absent.
const COORDINATES: [&str; 11] =
    ["x", "y", "px", "cx", "cy", "width", "height", "offsetx", "offsety", "rotation", "__pivot"];
/// The most characters of a key that a child keeps as its tag. Every item of an array has a copy.
const MAX_TAG_LENGTH: usize = 24;

/// A tile that one of LDtk's auto-layer rules has placed.
#[derive(serde::Deserialize)]
struct AutoTile {
    /// Its place in the layer, in pixels.
    px: [f64; 2],
    /// Its place in the tileset's image.
    src: [f64; 2],
    /// Flip bits.
    #[serde(default)]
    f: u8,
    /// Opacity.
    a: Option<f64>,
}

/// The object that `text` holds.
pub fn parse(text: &str, usage: &mut LimitUsage) -> Result<Node> {
    let mut parent = NodeBuilder::default();
    let mut reader = serde_json::Deserializer::from_str(text);
    let value = ValueVisitor { tag: "", depth: 0, parent: &mut parent, usage };
    if let Err(error) = value.deserialize(&mut reader).and_then(|()| reader.end()) {
        let lines_above = text.split('\n').take(error.line().saturating_sub(1));
        let offset = lines_above.map(|line| line.len() + 1).sum::<usize>() + error.column();
        // Serde's own errors cannot carry the limit that was met.
        let error = usage.check().err().unwrap_or_else(|| invalid(&error));
        return Err(at_byte(error, text, offset.saturating_sub(1)));
    }
    parent.children.pop().ok_or_else(|| damaged("the JSON holds no object"))
}

fn invalid(error: &serde_json::Error) -> TextError {
    let text = error.to_string();
    let cause = text.rsplit_once(" at line ").map_or(&*text, |(cause, _)| cause);
    match error.is_eof() {
        true => damaged("the file ends in the middle of its JSON"),
        false => damaged(format!("not valid JSON: {}", shortened(cause))),
    }
}

/// Reads one value into the object that holds it.
struct ValueVisitor<'a> {
    /// The key that the value is under.
    tag: &'a str,
    depth: usize,
    parent: &'a mut NodeBuilder,
    usage: &'a mut LimitUsage,
}

impl ValueVisitor<'_> {
    fn push_scalar<E: de::Error>(self, value: impl Display) -> Result<(), E> {
        let comma = if self.parent.text.is_some() { "," } else { "" };
        write!(self.parent.text.get_or_insert_default(), "{comma}{value}").map_err(E::custom)
    }
}

impl<'de> DeserializeSeed<'de> for ValueVisitor<'_> {
    type Value = ();

    fn deserialize<D: de::Deserializer<'de>>(self, reader: D) -> Result<(), D::Error> {
        reader.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for ValueVisitor<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a value")
    }

    fn visit_unit<E: de::Error>(self) -> Result<(), E> {
        if COORDINATES.contains(&self.tag) { self.push_scalar("null") } else { Ok(()) }
    }

    fn visit_bool<E: de::Error>(self, value: bool) -> Result<(), E> {
        self.push_scalar(value)
    }

    fn visit_u64<E: de::Error>(self, value: u64) -> Result<(), E> {
        self.push_scalar(value)
    }

    fn visit_i64<E: de::Error>(self, value: i64) -> Result<(), E> {
        self.push_scalar(value)
    }

    fn visit_f64<E: de::Error>(self, value: f64) -> Result<(), E> {
        // `16.0` has to read as a whole number, and `1e300` must not be spelt out.
        if f64::from(value as u32) == value {
            self.push_scalar(value as u32)
        } else if f64::from(value as i32) == value {
            self.push_scalar(value as i32)
        } else {
            self.push_scalar(format_args!("{value:e}"))
        }
    }

    fn visit_str<E: de::Error>(self, value: &str) -> Result<(), E> {
        self.push_scalar(value)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<(), A::Error> {
        let ValueVisitor { tag, depth, parent, usage } = self;
        usage.count_value(depth).map_err(de::Error::custom)?;
        while items
            .next_element_seed(ValueVisitor { tag, depth: depth + 1, parent, usage })?
            .is_some()
        {}
        Ok(())
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<(), A::Error> {
        let (usage, depth) = (self.usage, self.depth + 1);
        usage.count_value(self.depth).map_err(de::Error::custom)?;
        let mut object = NodeBuilder { tag: self.tag.into(), ..NodeBuilder::default() };
        while let Some(key) = entries.next_key::<String>()? {
            if SKIPPED_KEYS.contains(&key.as_str()) {
                entries.next_value::<IgnoredAny>()?;
                continue;
            }
            let tag = &key[..key.floor_char_boundary(MAX_TAG_LENGTH)];
            if key == AUTO_TILES {
                let tiles = entries.next_value::<Option<Vec<AutoTile>>>()?;
                for AutoTile { px: [x, y], src: [left, top], f, a } in tiles.unwrap_or_default() {
                    for number in [x, y, left, top, f.into(), a.unwrap_or(1.0)] {
                        ValueVisitor { tag, depth, parent: &mut object, usage }
                            .visit_f64(number)?;
                    }
                }
            } else {
                entries.next_value_seed(ValueVisitor { tag, depth, parent: &mut object, usage })?;
            }
            if let Some(text) = object.text.take() {
                usage.count_value(self.depth).map_err(de::Error::custom)?;
                object.fields.push((key.into(), text.into()));
            }
        }
        self.parent.children.push(object.finish());
        Ok(())
    }
}
