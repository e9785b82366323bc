//! Decodes a file's bytes to text, in whichever encoding a text editor saved it. The result has `\n`
//! line ends and plain spaces, and every character keeps its line and column for error messages.

use std::borrow::Cow;

use yore::code_pages::CP1252;

/// Reads UTF-8, UTF-16 with or without a byte-order mark, or failing those, Windows-1252.
pub fn decode(bytes: &[u8]) -> String {
    normalise_whitespace(&Encoding::read(bytes).0)
}

/// How a file's characters are stored.
#[derive(Clone, Copy, Debug)]
pub(super) enum Encoding {
    Utf8,
    Utf16Le,
    Utf16Be,
    Windows1252,
}

impl Encoding {
    /// The characters in `bytes`, not yet tidied, and how they were stored.
    pub fn read(bytes: &[u8]) -> (Cow<'_, str>, Encoding) {
        match (bytes, str::from_utf8(bytes)) {
            ([0xFF, 0xFE, ..] | [1..=255, 0, ..], _) => {
                (utf16(bytes, u16::from_le_bytes).into(), Encoding::Utf16Le)
            }
            ([0xFE, 0xFF, ..] | [0, 1..=255, ..], _) => {
                (utf16(bytes, u16::from_be_bytes).into(), Encoding::Utf16Be)
            }
            (_, Ok(text)) => (text.into(), Encoding::Utf8),
            (_, Err(_)) => {
                let bytes = bytes.strip_prefix(b"\xEF\xBB\xBF").unwrap_or(bytes);
                (CP1252.decode(bytes), Encoding::Windows1252)
            }
        }
    }

    /// The bytes for `text`, or `None` if this encoding lacks one of its characters.
    pub fn write(self, text: &str) -> Option<Vec<u8>> {
        match self {
            Encoding::Utf8 => Some(text.into()),
            Encoding::Utf16Le => Some(text.encode_utf16().flat_map(u16::to_le_bytes).collect()),
            Encoding::Utf16Be => Some(text.encode_utf16().flat_map(u16::to_be_bytes).collect()),
            Encoding::Windows1252 => CP1252.encode(text).ok().map(Vec::from),
        }
    }
}

/// Makes line ends and spaces plain, and drops byte-order and DOS end-of-file marks.
pub(crate) fn normalise_whitespace(text: &str) -> String {
    let text = text.trim_start_matches('\u{FEFF}').trim_end_matches('\u{1A}');
    let plain = |c| match c {
        '\r' => '\n',
        '\u{A0}' | '\u{2000}'..='\u{200A}' | '\u{202F}' | '\u{3000}' => ' ',
        other => other,
    };
    let (mut tidied, mut previous) = (String::with_capacity(text.len()), '\0');
    let is_kept = |&c: &char| (std::mem::replace(&mut previous, c), c) != ('\r', '\n');
    tidied.extend(text.chars().filter(is_kept).map(plain));
    tidied
}

/// `text` with a space for each character that could start a line or drive a terminal.
pub fn printable(text: &str) -> String {
    let is_code =
        |c: char| c.is_control() || matches!(c, '\u{2028}'..='\u{202E}' | '\u{2066}'..='\u{2069}');
    text.replace(is_code, " ")
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> String {
    String::from_utf16_lossy(&bytes.as_chunks().0.iter().copied().map(unit).collect::<Vec<_>>())
}
