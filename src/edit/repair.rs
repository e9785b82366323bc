//! Opens a level file that has errors, by removing them one at a time until it parses. The editor
//! uses this so that a broken level can be mended by painting.

use super::draft::Draft;
use crate::level::{KeyValues, Tile, decode};

/// A text with more errors than this is not taken to be a level.
const MAX_ERRORS: usize = 64;

impl Draft {
    /// A draft of as much of a broken level file as can be read, if that is anything.
    ///
    /// A bad header line or a line of prose becomes a comment, and a bad cell becomes air. A level
    /// with no start gets one in its first cell of air.
    pub fn repaired(bytes: &[u8], defaults: &KeyValues) -> Option<Draft> {
        let mut text = decode(bytes);
        if !text.ends_with('\n') {
            text.push('\n');
        }
        let [air, start] = [Tile::Air, Tile::Start].map(Tile::glyph);
        for _ in 0..=MAX_ERRORS {
            let error = match Draft::from_bytes_with(text.as_bytes(), defaults) {
                Ok(draft) => return Some(draft),
                Err(error) => error,
            };
            let place = error.place.as_deref()?;
            let line_start: usize =
                text.split_inclusive('\n').take(place.line - 1).map(str::len).sum();
            let line = text[line_start..].lines().next()?;
            let (at, old_length, new) = if error.message() == crate::level::NO_START {
                (line_start + text[line_start..].find([air, ' '])?, 1, start.to_string())
            } else if is_header_or_prose(line) {
                (line_start, 0, "; ".into())
            } else {
                let (at, glyph) =
                    line.char_indices().nth(place.column - 1).filter(|it| it.1 != ';')?;
                (line_start + at, glyph.len_utf8(), air.to_string())
            };
            text.replace_range(at..at + old_length, &new);
        }
        None
    }
}

/// Whether a line is a header line or prose rather than a row of tiles: it is like `key: value`,
/// or most of it is letters that no tile is written with.
fn is_header_or_prose(line: &str) -> bool {
    let content = line.split(';').next().unwrap_or_default();
    let is_written = |glyph| Tile::from_glyph(glyph).is_some_and(|tile| tile.glyph() == glyph);
    let is_no_tile = |&glyph: &char| glyph.is_alphabetic() && !is_written(glyph);
    content.chars().filter(is_no_tile).count() * 2 > content.chars().count()
        || content.contains(':') && content.starts_with(char::is_alphanumeric)
}
