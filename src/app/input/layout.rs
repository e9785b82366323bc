//! Finds the label printed on a key, whatever the keyboard's layout. All shortcuts and bindings are
//! written in labels, so Ctrl+Z is the key marked Z on QWERTY, QWERTZ and AZERTY alike.
//!
//! miniquad's code for a key is its position on a US keyboard (Windows, macOS, browsers), or its
//! unshifted symbol if a US keyboard has that too (Linux, where it is otherwise `Unknown`). So the
//! label is worked out from the character that the key types.

use macroquad::input::KeyCode::{self, *};

const LETTERS: [KeyCode; 26] =
    [A, B, C, D, E, F, G, H, I, J, K, L, M, N, O, P, Q, R, S, T, U, V, W, X, Y, Z];
const DIGITS: [KeyCode; 10] = [Key0, Key1, Key2, Key3, Key4, Key5, Key6, Key7, Key8, Key9];
/// Punctuation keys, each with the characters that identify it.
#[rustfmt::skip]
const PUNCTUATION: [(&str, KeyCode); 9] = [
    ("+=", Equal), ("-", Minus), ("/?", Slash), (",", Comma), (".", Period), (";", Semicolon),
    ("'", Apostrophe), ("[", LeftBracket), ("]", RightBracket),
];

/// For Cyrillic, Greek and AZERTY keyboards: the characters that keys type, and in the same order
/// the Latin letter or the digit that is also printed on each of those keys.
const SECOND_LABELS: [(&str, &str); 3] = [
    ("йцукенгшщзхъфывапролджэячсмитьбюіїє", "qwertyuiop[]asdfghjkl;'zxcvbnm,.s]'"),
    ("ςερτυθιοπασδφγηξκλζχψωβνμ", "wertyuiopasdfghjklzxcvbnm"),
    // AZERTY. Its 4 and 6 type `'` and `-`, which are keys in their own right.
    ("&é\"(è_çà", "12357890"),
];

/// The label on the key that has this code and typed this character.
pub fn label(code: KeyCode, typed: Option<char>) -> KeyCode {
    let is_on_the_keypad = format!("{code:?}").starts_with("Kp");
    let Some(typed) = typed.and_then(|typed| typed.to_lowercase().next()) else { return code };
    match typed {
        _ if is_on_the_keypad || matches!(code, Backspace | Tab | Enter) => code,
        // With Ctrl, all but Linux give the letter's number in the alphabet.
        '\x01'..='\x1a' => LETTERS[typed as usize - 1],
        _ if code == Unknown => key_of(second_label(typed).unwrap_or(typed)).unwrap_or(code),
        _ => key_of(typed).unwrap_or(code),
    }
}

/// A second key to try, when a table of shortcuts has nothing for `key`.
pub fn alias(key: KeyCode) -> Option<KeyCode> {
    // On AZERTY the 4 key types an apostrophe unless Shift is held.
    (key == Apostrophe).then_some(Key4)
}

fn second_label(typed: char) -> Option<char> {
    let mut pairs = SECOND_LABELS.iter().flat_map(|row| row.0.chars().zip(row.1.chars()));
    pairs.find(|pair| pair.0 == typed).map(|pair| pair.1)
}

fn key_of(label: char) -> Option<KeyCode> {
    match label {
        'a'..='z' => Some(LETTERS[label as usize - 'a' as usize]),
        '0'..='9' => Some(DIGITS[label as usize - '0' as usize]),
        _ => PUNCTUATION.iter().find(|entry| entry.0.contains(label)).map(|entry| entry.1),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_code_that_is_a_place_gives_way_to_the_label() {
        #[rustfmt::skip]
        let cases = [
            (Y, 'z', Z), (Y, '\x1a', Z), (RightBracket, '+', Equal), (Key7, '/', Slash), // QWERTZ
            (Q, 'A', A), (Semicolon, 'm', M), (M, ',', Comma), (Key2, 'é', Key2),        // AZERTY
            (S, 'ы', S), (S, '\x13', S),                                                 // Cyrillic
            (Key9, '(', Key9), (Kp1, '1', Kp1), (Tab, '\t', Tab), (Enter, '\r', Enter),  // US
        ];
        for (code, typed, expected) in cases {
            assert_eq!(label(code, Some(typed)), expected, "{code:?} typing {typed:?}");
        }
    }

    #[test]
    fn every_second_label_is_a_key() {
        for (typed, labels) in SECOND_LABELS {
            assert_eq!(typed.chars().count(), labels.len(), "{typed}");
            assert!(typed.chars().all(|typed| label(Unknown, Some(typed)) != Unknown));
        }
        assert_eq!(['Ы', 'ζ', 'à'].map(|typed| label(Unknown, Some(typed))), [S, Z, Key0]);
    }
}
