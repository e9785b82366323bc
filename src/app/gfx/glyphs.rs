//! The glyphs that `font` draws, read from `assets/font.txt` and `assets/tool-font.txt`.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use glam::{IVec2, ivec2};

use crate::content::sprites::Sprites;

/// The set pixels of a character, from its top-left corner, row by row.
pub type Glyph = Vec<IVec2>;
pub type Glyphs = BTreeMap<char, Glyph>;

/// What is drawn for a character that a font lacks.
pub const MISSING: char = char::REPLACEMENT_CHARACTER;

/// For each accent: the character whose glyph it uses, its combining character, the lower-case
/// letters that have it, and those letters without it.
const ACCENTS: [(char, char, &str, &str); 14] = [
    ('`', '\u{300}', "àèìòù", "aeiou"),
    ('´', '\u{301}', "áéíóúýćĺńŕśź", "aeiouyclnrsz"),
    ('ˆ', '\u{302}', "âêîôûĉĝĥĵŝŵŷ", "aeioucghjswy"),
    ('˜', '\u{303}', "ãñõĩũ", "anoiu"),
    ('¯', '\u{304}', "āēīōū", "aeiou"),
    ('˘', '\u{306}', "ăĕğĭŏŭ", "aegiou"),
    ('˙', '\u{307}', "ċėġż", "cegz"),
    ('¨', '\u{308}', "äëïöüÿ", "aeiouy"),
    ('˚', '\u{30a}', "åů", "au"),
    ('˝', '\u{30b}', "őű", "ou"),
    ('ˇ', '\u{30c}', "čďěľňřšťž", "cdelnrstz"),
    ('¸', '\u{326}', "șț", "st"),
    ('¸', '\u{327}', "çģķļņŗşţ", "cgklnrst"),
    ('˛', '\u{328}', "ąęįų", "aeiu"),
];

/// Characters that a font may lack, each with the character whose glyph stands in for them.
const LOOKALIKES: [(&str, char); 5] =
    [("‘’", '\''), ("“”„", '"'), ("–—−", '-'), ("\u{a0}\t", ' '), ("Ð", 'Đ')];

/// The rows that an accent of the pixel font needs, beyond the gap between two lines.
pub const ACCENT_HEIGHT: i32 = 2;

/// Capitals only. Accents lie outside a letter's five rows.
pub static PIXEL: LazyLock<Glyphs> = LazyLock::new(|| {
    let mut glyphs = read(include_str!("../../../assets/font.txt"), 0);
    glyphs.insert(MISSING, glyphs[&'□'].clone());
    let mut add = |letter, plain, mark: Option<char>| {
        let mut glyph = glyphs[&capital(plain)].clone();
        if let Some(mark) = mark {
            let top = if "¸˛".contains(mark) { 5 } else { -1 - ACCENT_HEIGHT };
            // ASCII's grave accent is drawn as large as a letter.
            let mark = &glyphs[&if mark == '`' { 'ˋ' } else { mark }];
            glyph.extend(mark.iter().map(|dot| *dot + ivec2(0, top)));
        }
        glyphs.insert(letter, glyph);
    };
    ('a'..='z').chain("łøı".chars()).for_each(|letter| add(letter, letter, None));
    for (mark, _, letters, plain) in ACCENTS {
        for (letter, plain) in letters.chars().zip(plain.chars()) {
            add(letter, plain, Some(mark));
            add(capital(letter), plain, Some(mark));
        }
    }
    add('İ', 'I', Some('˙'));
    glyphs
});

/// Mixed case with accents, for the overlay, the lab and the editor.
pub static TOOL: LazyLock<Glyphs> = LazyLock::new(|| {
    /// Rows added above each glyph of the file, to make room for accents.
    const HEADROOM: i32 = 2;
    let mut glyphs = read(include_str!("../../../assets/tool-font.txt"), HEADROOM);
    for (mark, _, letters, plain) in ACCENTS {
        for (letter, plain) in letters.chars().zip(plain.chars()) {
            // An accent above an i takes the place of its dot.
            let lower_case = if plain == 'i' && mark != '˛' { 'ı' } else { plain };
            for (letter, plain) in [(letter, lower_case), (capital(letter), capital(plain))] {
                glyphs.insert(letter, accented(&glyphs[&plain], &glyphs[&mark]));
            }
        }
    }
    glyphs.insert('İ', accented(&glyphs[&'I'], &glyphs[&'˙']));
    glyphs
});

fn capital(letter: char) -> char {
    letter.to_uppercase().next().unwrap_or(letter)
}

/// The glyphs of a font's file, each moved down by `top` rows.
fn read(text: &'static str, top: i32) -> Glyphs {
    let mut glyphs = Glyphs::from([(' ', Glyph::new())]);
    // The file reads as a sprite sheet: a strip's name is some characters, and it has a frame each.
    let strips = Sprites::from_text(text).0.into_iter();
    for (character, sprite) in strips.flat_map(|(name, strip)| name.chars().zip(strip.0)) {
        let pixels = (0..sprite.size.y).flat_map(|y| (0..sprite.size.x).map(move |x| ivec2(x, y)));
        let set = pixels.filter(|&at| !sprite.pixel(at).is_clear());
        glyphs.insert(character, set.map(|at| at + ivec2(0, top)).collect());
    }
    for (others, model) in LOOKALIKES {
        let Some(glyph) = glyphs.get(&model).cloned() else { continue };
        others.chars().for_each(|other| _ = glyphs.entry(other).or_insert(glyph.clone()));
    }
    glyphs
}

/// `letter` with the accent `mark`. A mark that the font draws below the letters stays there. Any
/// other goes above the letter, with a gap of one row.
fn accented(letter: &Glyph, mark: &Glyph) -> Glyph {
    let (top, bottom) = (mark[0].y, mark[mark.len() - 1].y);
    // Only a mark that hangs below begins this far under the top of a letter.
    let is_below = top > letter[0].y + 4;
    let lift = if is_below { 0 } else { (bottom + 2 - letter[0].y).min(top) };
    mark.iter().map(|dot| *dot - ivec2(0, lift)).chain(letter.iter().copied()).collect()
}

/// The characters of `text`, with each letter and the combining accent after it made one.
/// macOS keeps the two apart in the names of files.
pub fn composed(text: &str) -> impl Iterator<Item = char> {
    let mut characters = text.chars().peekable();
    std::iter::from_fn(move || {
        let plain = characters.next()?;
        let next = characters.peek().filter(|next| !next.is_ascii());
        let letter = next.and_then(|next| {
            let (_, _, letters, bases) = ACCENTS.iter().find(|accent| accent.1 == *next)?;
            letters.chars().nth(bases.find(plain.to_ascii_lowercase())?)
        });
        let Some(letter) = letter else { return Some(plain) };
        characters.next();
        Some(if plain.is_uppercase() { capital(letter) } else { letter })
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::app::gfx::TOOL_CHAR;

    #[test]
    fn both_fonts_have_all_of_ascii_and_the_tools_all_western_and_central_letters() {
        assert!((' '..='~').all(|character| PIXEL.contains_key(&character)));
        let letters = ('À'..='ÿ').chain("ąćęłńśźżčďěňřšťůžőűășțğışœĄŁŘŐȘİŒ".chars());
        for character in (' '..='~').chain(letters) {
            assert!(TOOL.contains_key(&character), "{character}");
        }
    }

    #[test]
    fn no_two_letters_of_the_tools_look_alike() {
        let letters: Vec<char> = ('!'..='~').chain('À'..='ÿ').chain([MISSING]).collect();
        for (index, a) in letters.iter().enumerate() {
            letters[..index].iter().for_each(|b| assert_ne!(TOOL[a], TOOL[b], "{a} and {b}"));
        }
    }

    #[test]
    fn every_glyph_stays_in_its_cell() {
        for (character, glyph) in TOOL.iter() {
            let fits = |dot: &IVec2| dot.min_element() >= 0 && dot.cmplt(TOOL_CHAR).all();
            assert!(glyph.iter().all(fits), "{character}");
        }
    }

    #[test]
    fn a_combining_accent_joins_its_letter() {
        assert_eq!(composed("E\u{301}te\u{301} q\u{301}").collect::<String>(), "Été q\u{301}");
    }
}
