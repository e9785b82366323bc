//! One tree for XML and JSON, so that a reader is written once for both.
//!
//! All the trees of one import hold at most [`MAX_VALUES`] nodes and fields between them, nested at
//! most [`MAX_DEPTH`] deep. That bounds memory, and lets readers recurse.

use std::str::FromStr;

use glam::{DVec2, dvec2};

use super::wording::{damaged, over_limit};
use super::{MAX_BYTES, Result};
use crate::level::{Line, TextError, quoted};

/// A list of numbers is one value.
const MAX_VALUES: usize = 3_000_000;
/// About the most memory that a value takes, besides its text.
const VALUE_BYTES: usize = 150;
const MAX_DEPTH: usize = 100;

/// An XML element or a JSON object.
#[derive(Debug, Default)]
pub(super) struct Node {
    /// The element's name, or the key that held the object or its array.
    pub tag: Box<str>,
    pub fields: Box<[KeyValue]>,
    pub children: Box<[Node]>,
}

/// A node whose end has not been read yet.
#[derive(Default)]
pub(super) struct Partial {
    pub tag: Box<str>,
    pub fields: Vec<KeyValue>,
    pub children: Vec<Node>,
    /// Text that is not a field yet: an XML element's own, or the values of the latest JSON key.
    pub text: Option<String>,
}

impl Partial {
    pub fn finish(mut self) -> Node {
        self.fields.extend(self.text.map(|text| (TEXT.into(), text.into())));
        Node { tag: self.tag, fields: self.fields.into(), children: self.children.into() }
    }
}

/// A field: an XML attribute, or a JSON value that is not an object.
type KeyValue = (Box<str>, Box<str>);

/// The name of the field that holds an XML element's own text.
pub(super) const TEXT: &str = "#text";

impl Node {
    pub fn is(&self, tag: &str) -> bool {
        *self.tag == *tag
    }

    pub fn field(&self, name: &str) -> Option<&str> {
        self.fields.iter().find(|(key, _)| **key == *name).map(|(_, value)| &**value)
    }

    /// A field's text, which is empty if there is no such field.
    pub fn text(&self, name: &str) -> &str {
        self.field(name).unwrap_or_default()
    }

    pub fn number<T: FromStr>(&self, name: &str) -> Result<Option<T>> {
        self.field(name).map(|text| number(text, name)).transpose()
    }

    /// Two numbers, each of which is as `usual` if it is not there.
    pub fn pair(&self, [x, y]: [&str; 2], usual: DVec2) -> Result<DVec2> {
        let pair = dvec2(self.number(x)?.unwrap_or(usual.x), self.number(y)?.unwrap_or(usual.y));
        pair.is_finite()
            .then_some(pair)
            .ok_or_else(|| damaged(format!("`{x}` or `{y}` is not a number")))
    }

    /// A size that must be there and above zero.
    pub fn size(&self, name: &str) -> Result<f64> {
        match self.number::<f64>(name)? {
            Some(size) if size >= 1.0 && size.is_finite() => Ok(size),
            Some(_) => Err(damaged(format!("`{name}` is {}", quoted(self.text(name))))),
            None => Err(damaged(format!("`{name}` is missing"))),
        }
    }

    /// The numbers of a field that holds a list.
    pub fn numbers<T: FromStr>(&self, name: &str) -> impl Iterator<Item = Result<T>> {
        numbers(self.text(name), name)
    }

    pub fn all(&self, tag: &str) -> impl Iterator<Item = &Node> + Clone {
        self.children.iter().filter(move |child| child.is(tag))
    }

    /// The children that have either tag: XML's name for one, or JSON's for a list of them.
    pub fn either(&self, xml: &str, json: &str) -> impl Iterator<Item = &Node> {
        self.children.iter().filter(move |child| child.is(xml) || child.is(json))
    }

    pub fn child(&self, tag: &str) -> Option<&Node> {
        self.children.iter().find(|child| child.is(tag))
    }
}

/// The numbers in `text`, which has commas or spaces between them and is called `name`.
pub(super) fn numbers<T: FromStr>(text: &str, name: &str) -> impl Iterator<Item = Result<T>> {
    let words = text.split([',', ' ', '\n', '\t']).filter(|word| !word.is_empty());
    words.map(move |word| number(word, name))
}

fn number<T: FromStr>(text: &str, name: &str) -> Result<T> {
    let fault = |_| damaged(format!("`{name}` has {} where a number should be", quoted(text)));
    text.trim().parse().map_err(fault)
}

/// How much of an import's limits its files have taken so far.
#[derive(Clone, Copy, Debug, Default)]
pub struct Budget {
    bytes: usize,
    values: usize,
    /// That of the latest value.
    depth: usize,
}

impl Budget {
    /// Counts one more value, which is `depth` nodes down.
    pub(super) fn count(&mut self, depth: usize) -> Result<()> {
        (self.values, self.depth) = (self.values + 1, depth);
        self.check()
    }

    pub(super) fn count_bytes(&mut self, bytes: usize) -> Result<()> {
        self.add(Budget { bytes, ..Budget::default() })
    }

    /// Counts a file that has been parsed.
    pub(super) fn add(&mut self, file: Budget) -> Result<()> {
        (self.bytes, self.values) = (self.bytes + file.bytes, self.values + file.values);
        if self.bytes > MAX_BYTES {
            let limit = MAX_BYTES >> 20;
            return Err(over_limit(format!("the map's files are over the limit of {limit} MiB")));
        }
        self.check()
    }

    /// What has been counted since it was `earlier`.
    pub(super) fn since(self, earlier: Budget) -> Budget {
        Budget { bytes: self.bytes - earlier.bytes, values: self.values - earlier.values, depth: 0 }
    }

    /// About the most bytes of memory that the trees hold.
    pub(super) fn memory(self) -> usize {
        self.bytes + self.values * VALUE_BYTES
    }

    /// The limit that has been passed, if any.
    pub(super) fn check(&self) -> Result<()> {
        if self.depth > MAX_DEPTH {
            Err(over_limit(format!("nested deeper than the limit of {MAX_DEPTH}")))
        } else if self.values > MAX_VALUES {
            Err(over_limit(format!("more than the limit of {MAX_VALUES} values")))
        } else {
            Ok(())
        }
    }
}

/// `error`, pointing at the byte `offset` of `text`.
pub(super) fn at_byte(error: TextError, text: &str, offset: usize) -> TextError {
    let (before, after) = text.split_at(text.floor_char_boundary(offset));
    let start = before.rfind('\n').map_or(0, |newline| newline + 1);
    let end = before.len() + after.find('\n').unwrap_or(after.len());
    let number = before.bytes().filter(|&byte| byte == b'\n').count() + 1;
    error.at(Line { number, text: &text[start..end] }, before[start..].chars().count())
}
