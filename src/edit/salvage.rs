//! Opening a level file that has faults, so that they can be mended by painting.

use super::Draft;
use crate::level::{Tile, decode};

/// A text with more faults than this is not a level.
const MOST_FAULTS: usize = 64;

impl Draft {
    /// A draft of as much of a broken level file as can be read, if that is anything.
    ///
    /// A faulty line of words becomes a comment, and a faulty cell becomes air. A level with no
    /// start gets one in its first cell of air.
    pub fn salvaged(bytes: &[u8]) -> Option<Draft> {
        let mut text = decode(bytes);
        if !text.ends_with('\n') {
            text.push('\n');
        }
        let [air, start] = [Tile::Air, Tile::Start].map(Tile::glyph);
        for _ in 0..=MOST_FAULTS {
            let error = match Draft::from_bytes(text.as_bytes()) {
                Ok(draft) => return Some(draft),
                Err(error) => error,
            };
            let place = error.place.as_deref()?;
            let top: usize = text.split_inclusive('\n').take(place.line - 1).map(str::len).sum();
            let line = text[top..].lines().next()?;
            let (at, old_length, new) = if error.message() == crate::level::NO_START {
                (top + text[top..].find([air, ' '])?, 1, start.to_string())
            } else if is_words(line) {
                (top, 0, "; ".into())
            } else {
                let (at, glyph) =
                    line.char_indices().nth(place.column - 1).filter(|it| it.1 != ';')?;
                (top + at, glyph.len_utf8(), air.to_string())
            };
            text.replace_range(at..at + old_length, &new);
        }
        None
    }
}

fn is_words(line: &str) -> bool {
    let content = line.split(';').next().unwrap_or_default();
    let is_no_tile = |glyph: &char| glyph.is_alphabetic() && Tile::from_glyph(*glyph).is_none();
    content.chars().filter(is_no_tile).count() * 3 > content.chars().count()
        || content.contains(':') && content.starts_with(char::is_alphanumeric)
}
