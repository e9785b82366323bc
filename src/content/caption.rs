//! Limits on a level's captions: its name and its hint. The window truncates a longer one, and
//! `snap8 check` warns of that.

use snap8::level::Level;

/// The most characters of a name.
pub const NAME: usize = 40;
/// The most characters of a hint: three lines on a phone.
pub const HINT: usize = 120;

/// `text`, or as many of its words as fit in `max_chars` characters with an ellipsis.
pub fn cut(text: &str, max_chars: usize) -> String {
    if text.chars().count() <= max_chars {
        return text.into();
    }
    let start: String = text.chars().take(max_chars - 1).collect();
    format!("{}…", start.rsplit_once(' ').map_or(&start[..], |(words, _)| words))
}

/// Whether the font has a character's script: Latin, Greek, Cyrillic, or punctuation.
pub fn is_in_font(character: char) -> bool {
    matches!(character, '\0'..='\u{4ff}' | '\u{2000}'..='\u{21ff}')
}

/// A warning for the name and for the hint, if it is too long.
pub fn warnings(level: &Level) -> impl Iterator<Item = String> {
    let captions = [("name", level.name(), NAME), ("hint", level.hint(), HINT)];
    captions.into_iter().filter_map(|(key, text, max_chars)| {
        let length = text?.chars().count();
        (length > max_chars).then(|| {
            format!("the {key} will be cut: it has {length} characters, and {max_chars} are shown")
        })
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_caption_is_cut_between_words_and_only_when_it_is_too_long() {
        assert_eq!([cut("é bb cc", 7), cut("é bb ccc", 7)], ["é bb cc", "é bb…"]);
        assert_eq!(cut("abcdefgh", 4), "abc…");
    }
}
