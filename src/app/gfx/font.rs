//! Measures, wraps and draws text in the two bitmap fonts, which are both monospaced.

use glam::{IVec2, ivec2};

use super::glyphs::{Glyphs, MISSING, PIXEL, TOOL, composed};
use super::{Canvas, Color};

/// The size of one character of the pixel font, with the gaps to its right and below it.
pub const PIXEL_CHAR: IVec2 = ivec2(4, 7);
/// The same for the tools' font, whose letters are 12 high with their descenders. A pixel of this
/// font is a *point*, and is drawn [`text_scale`](super::text_scale) window pixels wide.
pub const TOOL_CHAR: IVec2 = ivec2(7, 15);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Font {
    /// The small capitals of the game's own picture.
    Pixel,
    /// Mixed case with accents, for the overlay, the lab, the editor and notices.
    Tool,
}

impl Font {
    /// The size of one character, with its gaps.
    pub const fn cell(self) -> IVec2 {
        match self {
            Font::Pixel => PIXEL_CHAR,
            Font::Tool => TOOL_CHAR,
        }
    }

    /// The height of a box that has one line in its middle.
    pub const fn height(self) -> i32 {
        match self {
            Font::Pixel => PIXEL_CHAR.y - 2, // Without the gap below the letters.
            Font::Tool => TOOL_CHAR.y,
        }
    }

    pub fn width(self, text: &str) -> i32 {
        composed(text).count() as i32 * self.cell().x - 1
    }

    /// How many characters fit in `width`.
    pub fn columns_in(self, width: i32) -> usize {
        (width / self.cell().x).max(0) as usize
    }

    /// Whether it has a glyph for every character of `text`.
    pub fn covers(self, text: &str) -> bool {
        composed(text).all(|character| self.glyphs().contains_key(&character))
    }

    fn glyphs(self) -> &'static Glyphs {
        if self == Font::Pixel { &PIXEL } else { &TOOL }
    }

    /// Calls `dot` for each set pixel of a line whose corner is at the origin.
    pub(super) fn dots(self, text: &str, mut dot: impl FnMut(IVec2)) {
        let glyphs = self.glyphs();
        for (character, column) in composed(text).zip(0..) {
            let glyph = glyphs.get(&character).unwrap_or_else(|| &glyphs[&MISSING]);
            glyph.iter().for_each(|at| dot(*at + ivec2(column * self.cell().x, 0)));
        }
    }
}

/// The width of `text` in the pixel font.
pub fn text_width(text: &str) -> i32 {
    Font::Pixel.width(text)
}

/// Breaks `text` into lines of at most `columns` characters, between words where it can.
pub fn wrap(text: &str, columns: usize) -> Vec<String> {
    let mut lines = Vec::new();
    for paragraph in text.lines() {
        let characters: Vec<char> = composed(paragraph).collect();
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
    pub fn write(&mut self, font: Font, text: &str, at: IVec2, color: Color) {
        font.dots(text, |dot| self.dot(at + dot, color));
    }

    /// One line in the pixel font.
    pub fn text(&mut self, text: &str, at: IVec2, color: Color) {
        self.write(Font::Pixel, text, at, color);
    }

    /// Text with a black outline, which can be read on anything.
    pub fn label(&mut self, text: &str, at: IVec2, color: Color) {
        for offset in (-1..=1).flat_map(|y| (-1..=1).map(move |x| ivec2(x, y))) {
            self.text(text, at + offset, Color::Black);
        }
        self.text(text, at, color);
    }

    /// A [`Canvas::label`] that is centred horizontally, with its top at `y`.
    pub fn centred(&mut self, text: &str, y: i32, color: Color) {
        self.label(text, ivec2((self.size().x - text_width(text)) / 2, y), color);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_character_that_the_font_lacks_is_a_box_and_not_a_gap() {
        let dots = |text| {
            let mut dots = Vec::new();
            Font::Tool.dots(text, |dot| dots.push(dot));
            dots
        };
        assert_eq!(dots("語"), TOOL[&MISSING]);
        assert_eq!(dots(" "), []);
    }

    #[test]
    fn lines_break_between_words_and_inside_only_long_ones() {
        assert_eq!(wrap("a bc def\nghijklm", 4), ["a bc", "def", "ghij", "klm"]);
    }
}
