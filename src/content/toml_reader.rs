//! Reads TOML for manifests and side files, with errors that point at a line and column.
//! A *manifest* is a `game.toml`. A *side file*, such as `cave.p8.toml`, holds the options for
//! importing the cart or map beside it.
//!
//! It uses the `toml` crate's parse tree and not serde, because the tree has the position of every
//! key and value. Errors need those, and so do the edits that keep a manifest's comments.

use std::ops::Range;
use std::path::Path;

use snap8::level::{Key, KeyValues, TextError};
use toml::Spanned;
use toml::de::{DeString, DeTable, DeValue};

use crate::platform::Error;

const MAX_BYTES: usize = 256 << 10;

/// A value, and the range of bytes that it takes up in the text.
pub type Value<'a> = Spanned<DeValue<'a>>;
pub type Result<T, E = TextError> = std::result::Result<T, E>;

/// Refuses a file that is too large to be a manifest or a side file.
pub fn check_size(path: &Path, bytes: &[u8]) -> Result<(), Error> {
    if bytes.len() <= MAX_BYTES {
        return Ok(());
    }
    Err(Error::refused(path, format!("the file is over the limit of {} KiB", MAX_BYTES >> 10)))
}

/// The text of a TOML file.
#[derive(Clone, Copy)]
pub struct TomlReader<'a>(pub &'a str);

impl<'a> TomlReader<'a> {
    /// The top-level table. For a syntax error, `help_for` turns the parser's message into advice.
    pub fn parse(self, help_for: fn(&str) -> &'static str) -> Result<DeTable<'a>> {
        DeTable::parse(self.0).map(Spanned::into_inner).map_err(|error| {
            self.error(error.span().unwrap_or_default(), error.message(), help_for(error.message()))
        })
    }

    /// An error that points at the start of `span`.
    pub fn error(self, span: Range<usize>, message: &str, help: &str) -> TextError {
        TextError::in_text(self.0, span.start, message, help)
    }

    /// A key or a value exactly as it is written, with any quotes.
    pub fn source(self, span: Range<usize>) -> &'a str {
        &self.0[span]
    }

    /// A value that must be a string of at most `max_chars` characters.
    pub fn string<'v>(self, value: &'v Value, max_chars: usize) -> Result<&'v str> {
        let not_text = || self.error(value.span(), "this is not text", "put it in quotes");
        let text = value.get_ref().as_str().ok_or_else(not_text)?;
        self.check_length(text, max_chars, value.span()).map(|()| text)
    }

    /// A value as it would be typed on a command line or in a header. A list is joined with commas.
    pub fn as_typed(self, value: &Value) -> Result<String> {
        match value.get_ref() {
            DeValue::String(text) => Ok(text.to_string()),
            DeValue::Array(items) => {
                let items: Result<Vec<_>> = items.iter().map(|item| self.as_typed(item)).collect();
                Ok(items?.join(","))
            }
            DeValue::Table(_) => {
                let help = "write a number, or text in quotes";
                Err(self.error(value.span(), "a table where a value should be", help))
            }
            // TOML allows `1_000`.
            _ => Ok(self.source(value.span()).replace('_', "")),
        }
    }

    /// Reads entries of a table as the keys of a level's header.
    pub fn header_keys<'e>(
        self,
        entries: impl Iterator<Item = (&'e Spanned<DeString<'e>>, &'e Value<'e>)>,
    ) -> Result<KeyValues> {
        let at =
            |span: Range<usize>| move |it: TextError| self.error(span, it.message(), it.help());
        let mut entries: Vec<_> = entries.collect();
        entries.sort_by_key(|(name, _)| name.span().start);
        let (mut keys, mut last_jump_key) = (KeyValues::default(), 0..0);
        for (name, value) in entries {
            let key = Key::named(name.get_ref()).map_err(at(name.span()))?.name();
            if keys.has(key) {
                let message = format!("`{key}` is already set");
                return Err(self.error(name.span(), &message, "keep one of the two lines"));
            }
            keys.insert(key, &self.as_typed(value)?).map_err(at(value.span()))?;
            if KeyValues::JUMP_KEYS.contains(&key) {
                last_jump_key = name.span();
            }
        }
        keys.tuning().map_err(at(last_jump_key))?;
        Ok(keys)
    }

    pub fn check_length(self, text: &str, max_chars: usize, span: Range<usize>) -> Result<()> {
        let count = text.chars().count();
        if count <= max_chars {
            return Ok(());
        }
        let message = format!("this has {count} characters, and the limit is {max_chars}");
        Err(self.error(span, &message, "shorten it"))
    }
}
