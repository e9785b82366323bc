//! One kind of tree for both XML and JSON, so that one reader serves both of Tiled's formats.

use std::str::FromStr;

use glam::{DVec2, dvec2};

use crate::import::Result;
use crate::import::messages::damaged;
use crate::level::{Line, TextError, quoted};

/// An XML element or a JSON object.
#[derive(Debug, Default)]
pub struct Node {
    /// The element's name, or the key that held the object or its array.
    pub tag: Box<str>,
    pub fields: Box<[KeyValue]>,
    pub children: Box<[Node]>,
}

/// A node whose end has not been read yet.
#[derive(Default)]
pub(super) struct NodeBuilder {
    pub tag: Box<str>,
    pub fields: Vec<KeyValue>,
    pub children: Vec<Node>,
    /// Text that is not a field yet: an XML element's own, or the values of the latest JSON key.
    pub text: Option<String>,
}

impl NodeBuilder {
    pub fn finish(mut self) -> Node {
        self.fields.extend(self.text.map(|text| (TEXT.into(), text.into())));
        Node { tag: self.tag, fields: self.fields.into(), children: self.children.into() }
    }
}

/// A field: an XML attribute, or a JSON value that is not an object.
type KeyValue = (Box<str>, Box<str>);

/// The name of the field that holds an XML element's own text.
pub const TEXT: &str = "#text";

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

    /// Two fields as a vector. A field that is absent is taken from `default`.
    pub fn vector(&self, [x, y]: [&str; 2], default: DVec2) -> Result<DVec2> {
        let vector =
            dvec2(self.number(x)?.unwrap_or(default.x), self.number(y)?.unwrap_or(default.y));
        vector
            .is_finite()
            .then_some(vector)
            .ok_or_else(|| damaged(format!("`{x}` or `{y}` is not a number")))
    }

    /// The same for when the default is not known yet.
    pub fn optional_vector(&self, [x, y]: [&str; 2]) -> Result<OptionalVector> {
        let vector = self.vector([x, y], DVec2::ZERO)?;
        Ok(OptionalVector(self.field(x).map(|_| vector.x), self.field(y).map(|_| vector.y)))
    }

    /// A field that must be present, and 1 or more.
    pub fn required_size(&self, name: &str) -> Result<f64> {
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

    /// The first `N` numbers of such a field. Those that are missing are 0.
    pub fn array<const N: usize>(&self, name: &str) -> Result<[f64; N]> {
        let mut array = [0.0; N];
        for (element, number) in array.iter_mut().zip(self.numbers(name)) {
            *element = number?;
        }
        Ok(array)
    }

    /// A field that holds exactly two numbers.
    pub fn point(&self, name: &str) -> Result<DVec2> {
        match self.numbers(name).take(3).collect::<Result<Vec<f64>>>()?[..] {
            [x, y] => Ok(dvec2(x, y)),
            _ => Err(damaged(format!("`{name}` is not two numbers"))),
        }
    }

    pub fn children_named(&self, tag: &str) -> impl Iterator<Item = &Node> + Clone {
        self.children.iter().filter(move |child| child.is(tag))
    }

    /// The children that have either tag: XML's name for one, or JSON's for a list of them.
    pub fn children_named_either(&self, xml: &str, json: &str) -> impl Iterator<Item = &Node> {
        self.children.iter().filter(move |child| child.is(xml) || child.is(json))
    }

    pub fn child(&self, tag: &str) -> Option<&Node> {
        self.children.iter().find(|child| child.is(tag))
    }
}

/// A vector of which a file may leave out either coordinate.
#[derive(Clone, Copy)]
pub struct OptionalVector(Option<f64>, Option<f64>);

impl OptionalVector {
    pub fn or(self, default: DVec2) -> DVec2 {
        dvec2(self.0.unwrap_or(default.x), self.1.unwrap_or(default.y))
    }
}

/// The numbers in `text`, separated by commas or spaces. Errors call the list `name`.
pub fn numbers<T: FromStr>(text: &str, name: &str) -> impl Iterator<Item = Result<T>> {
    let words = text.split([',', ' ', '\n', '\t']).filter(|word| !word.is_empty());
    words.map(move |word| number(word, name))
}

fn number<T: FromStr>(text: &str, name: &str) -> Result<T> {
    let error = |_| damaged(format!("`{name}` has {} where a number should be", quoted(text)));
    text.trim().parse().map_err(error)
}

/// `error`, pointing at the byte `offset` of `text`.
pub(super) fn at_byte(error: TextError, text: &str, offset: usize) -> TextError {
    let (before, after) = text.split_at(text.floor_char_boundary(offset));
    let start = before.rfind('\n').map_or(0, |newline| newline + 1);
    let end = before.len() + after.find('\n').unwrap_or(after.len());
    let number = before.bytes().filter(|&byte| byte == b'\n').count() + 1;
    error.at(Line { number, text: &text[start..end] }, before[start..].chars().count())
}
