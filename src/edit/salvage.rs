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
        let text = decode(bytes);
        let mut lines: Vec<Vec<char>> = text.lines().map(|line| line.chars().collect()).collect();
        let [air, start] = [Tile::Air, Tile::Start].map(Tile::glyph);
        for _ in 0..=MOST_FAULTS {
            let text: String = lines.iter().flat_map(|line| line.iter().chain(&['\n'])).collect();
            let error = match Draft::from_bytes(text.as_bytes()) {
                Ok(draft) => return Some(draft),
                Err(error) => error,
            };
            let place = error.place.as_deref()?;
            let from_there = lines.get_mut(place.line - 1..)?;
            if error.message() == crate::level::NO_START {
                *from_there.iter_mut().flatten().find(|glyph| [air, ' '].contains(glyph))? = start;
            } else if is_words(from_there.first()?) {
                from_there[0].splice(..0, "; ".chars());
            } else {
                *from_there[0].get_mut(place.column - 1).filter(|glyph| **glyph != ';')? = air;
            }
        }
        None
    }
}

fn is_words(line: &[char]) -> bool {
    let content = line.split(|&glyph| glyph == ';').next().unwrap_or_default();
    let is_no_tile = |glyph: &&char| glyph.is_alphabetic() && Tile::from_glyph(**glyph).is_none();
    content.iter().filter(is_no_tile).count() * 3 > content.len()
        || content.contains(&':') && content[0].is_alphanumeric()
}
