//! [`TextError`]: an error in a level, script or replay, with its line and column and a line of help.

use std::fmt;

use super::printable;

/// The most characters of a line that an error quotes.
const EXCERPT: usize = 72;

/// Why a level, input script or replay could not be read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TextError {
    message: String,
    help: String,
    /// Where it is, if there is a place to point at.
    pub(crate) place: Option<Box<Location>>,
}

/// Where in a text an error is.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Location {
    /// The line, from 1.
    pub line: usize,
    /// The character in that line, from 1.
    pub column: usize,
    /// The line, or the part of a long one that is near the error. It is safe to print.
    pub excerpt: String,
    /// How many characters of `excerpt` come before the error.
    pub caret: usize,
}

/// One line of a text.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Line<'a> {
    /// From 1.
    pub number: usize,
    pub text: &'a str,
}

impl<'a> Line<'a> {
    /// The lines of `text`.
    pub fn all(text: &'a str) -> impl Iterator<Item = Line<'a>> + Clone {
        text.split('\n').zip(1..).map(|(text, number)| Line { number, text })
    }

    /// How many characters come before `part`, which is a slice of this line.
    pub fn offset_of(self, part: &str) -> usize {
        let bytes = part.as_ptr().addr().saturating_sub(self.text.as_ptr().addr());
        self.text.get(..bytes).map_or(0, |before| before.chars().count())
    }
}

impl TextError {
    pub(crate) fn new(message: impl AsRef<str>, help: impl AsRef<str>) -> TextError {
        TextError {
            message: printable(message.as_ref()),
            help: printable(help.as_ref()),
            place: None,
        }
    }

    /// An error at a byte of `text`, for a format that is read outside this crate.
    pub fn in_text(text: &str, byte: usize, message: &str, help: &str) -> TextError {
        let before = &text[..text.floor_char_boundary(byte)];
        let start = before.rfind('\n').map_or(0, |end| end + 1);
        let line = Line {
            number: before.matches('\n').count() + 1,
            text: text[start..].split('\n').next().unwrap_or_default(),
        };
        TextError::new(message, help).at(line, before[start..].chars().count())
    }

    /// The same error, pointing `offset` characters into `line`.
    pub(crate) fn at(self, line: Line, offset: usize) -> TextError {
        let fits = line.text.chars().nth(EXCERPT).is_none();
        let skipped = if fits { 0 } else { offset.saturating_sub(EXCERPT / 2) };
        let excerpt: String = line.text.chars().skip(skipped).take(EXCERPT).collect();
        let place = Location {
            line: line.number,
            column: offset + 1,
            excerpt: printable(&excerpt),
            caret: offset - skipped,
        };
        TextError { place: Some(Box::new(place)), ..self }
    }

    /// The same error, pointing at `part`, which is a slice of `line`.
    pub(crate) fn at_part(self, line: Line, part: &str) -> TextError {
        self.at(line, line.offset_of(part))
    }

    /// The same error, pointing nowhere.
    pub(super) fn unplaced(self) -> TextError {
        TextError { place: None, ..self }
    }

    /// What is wrong.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// What to do about it.
    pub fn help(&self) -> &str {
        &self.help
    }

    /// The whole report, starting `FILE:LINE:COLUMN`.
    pub fn in_file(&self, file: &str) -> String {
        let gap = if self.place.is_some() { "" } else { " " };
        format!("{}:{gap}{self}", printable(file))
    }
}

impl fmt::Display for TextError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.place.as_deref() {
            Some(Location { line, column, excerpt, caret }) => {
                write!(f, "{line}:{column}: {}\n  {excerpt}\n  {:caret$}^", self.message, "")?;
            }
            None => f.write_str(&self.message)?,
        }
        write!(f, "\nhelp: {}", self.help)
    }
}

impl std::error::Error for TextError {}

/// Someone's text in backquotes, cut short if it is long.
pub(crate) fn quoted(text: &str) -> String {
    const MOST: usize = 32;
    match text.char_indices().nth(MOST) {
        Some((end, _)) => format!("`{}...`", &text[..end]),
        None => format!("`{text}`"),
    }
}
