//! The pixel font, read from `assets/font.txt`. Every character takes the same room.

use std::sync::LazyLock;

use glam::{IVec2, ivec2};

use super::sprites::blocks;
use super::{Area, Canvas, Ink, Sprite};

/// The room for one character, with the gaps to its right and below.
pub const CHAR: IVec2 = ivec2(4, 7);

/// The height of a line without the gap below it.
pub const TEXT_HEIGHT: i32 = 5;

/// In order of character.
pub static GLYPHS: LazyLock<Vec<(char, Sprite)>> = LazyLock::new(|| {
    let rows = blocks(include_str!("../../../assets/font.txt"));
    let mut glyphs: Vec<_> =
        rows.flat_map(|(characters, strip)| characters.chars().zip(strip.0)).collect();
    glyphs.sort_by_key(|glyph| glyph.0);
    glyphs
});

/// A character's place in [`GLYPHS`]: none for a space, and a box for one that the font lacks.
pub fn glyph_index(character: char) -> Option<usize> {
    let plain = match character.to_uppercase().next().unwrap_or(character) {
        ' ' => return None,
        'À'..='Å' => 'A',
        'Ç' => 'C',
        'È'..='Ë' => 'E',
        'Ì'..='Ï' => 'I',
        'Ñ' => 'N',
        'Ò'..='Ö' | 'Ø' => 'O',
        'Ù'..='Ü' => 'U',
        '‘' | '’' => '\'',
        '“' | '”' => '"',
        '–' | '—' => '-',
        other => other,
    };
    let find = |wanted| GLYPHS.binary_search_by_key(&wanted, |glyph| glyph.0).ok();
    find(plain).or_else(|| find('□'))
}

pub fn text_width(text: &str) -> i32 {
    text.chars().count() as i32 * CHAR.x - 1
}

/// The characters that fit in `width` pixels.
pub fn columns_in(width: i32) -> usize {
    (width / CHAR.x).max(0) as usize
}

/// Breaks `text` into lines of at most `columns` characters, between words where it can.
pub fn wrap(text: &str, columns: usize) -> Vec<String> {
    let mut lines = Vec::new();
    for paragraph in text.lines() {
        let characters: Vec<char> = paragraph.chars().collect();
        let mut rest = &characters[..];
        while rest.len() > columns.max(1) {
            let space = rest[..=columns].iter().rposition(|&c| c == ' ').filter(|&index| index > 0);
            let (line, after) = rest.split_at(space.unwrap_or(columns.max(1)));
            lines.push(line.iter().collect());
            rest = &after[usize::from(space.is_some())..];
        }
        lines.push(rest.iter().collect());
    }
    lines
}

impl Canvas {
    /// One line of text, with its top-left corner at `at`.
    pub fn text(&mut self, text: &str, at: IVec2, ink: Ink) {
        for (character, column) in text.chars().zip(0..) {
            if let Some((_, glyph)) = glyph_index(character).map(|index| &GLYPHS[index]) {
                let pos = at + ivec2(column * CHAR.x, 0);
                let area = Area { pos, size: glyph.size };
                self.paint(area, |pixel, old| glyph.pixel(pixel - pos).map_or(old, |_| ink));
            }
        }
    }

    /// Text with a dark edge, which can be read on anything.
    pub fn label(&mut self, text: &str, at: IVec2, ink: Ink) {
        for edge in 0..9 {
            self.text(text, at + ivec2(edge % 3 - 1, edge / 3 - 1), Ink::Black);
        }
        self.text(text, at, ink);
    }

    /// A label in the middle of row `y`.
    pub fn centred(&mut self, text: &str, y: i32, ink: Ink) {
        self.label(text, ivec2((self.size().x - text_width(text)) / 2, y), ink);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_ascii_character_has_a_picture() {
        for character in '!'..='~' {
            assert_ne!(glyph_index(character), glyph_index('□'), "{character}");
        }
    }

    #[test]
    fn lines_break_between_words_and_inside_only_long_ones() {
        assert_eq!(wrap("a bc def\nghijklm", 4), ["a bc", "def", "ghij", "klm"]);
    }
}
