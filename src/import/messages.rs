//! Helpers for the importers' errors and summaries. Names and lists that come from a map are cut
//! short and made printable, so a map cannot flood or control the terminal.

use std::fmt::Display;

use crate::level::{TextError, printable};

/// In characters.
const MAX_NAME_LENGTH: usize = 100;
/// In items.
const MAX_LIST_LENGTH: usize = 64;

/// The start of `name`, safe to print.
pub(super) fn shortened(name: &str) -> String {
    printable(&name.chars().take(MAX_NAME_LENGTH).collect::<String>())
}

/// `name` in backquotes.
pub(super) fn backquoted(name: &str) -> String {
    format!("`{}`", shortened(name))
}

/// Whether `wanted`, which a user typed, is `name`, ignoring case and the spaces around it.
pub(super) fn matches_name(name: &str, wanted: &str) -> bool {
    let folded = |text: &str| shortened(text).trim().to_lowercase();
    folded(name) == folded(wanted)
}

/// `items` with commas between them.
pub(super) fn list(items: impl IntoIterator<Item = impl Display>) -> String {
    short_list(items, MAX_LIST_LENGTH)
}

/// The first `most` of `items`, and how many more there are.
pub(super) fn short_list(items: impl IntoIterator<Item = impl Display>, most: usize) -> String {
    let mut items = items.into_iter();
    let shown: Vec<_> = items.by_ref().take(most).map(|item| item.to_string()).collect();
    match items.count() {
        0 if shown.is_empty() => "none".into(),
        0 => shown.join(", "),
        more => format!("{} and {more} more", shown.join(", ")),
    }
}

/// `count` and a `noun`, as in `1 cell` and `2 cells`.
pub(super) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// The error for a map whose ground cannot be found.
pub(super) fn no_ground(message: impl AsRef<str>) -> TextError {
    let help = "`snap8 convert FILE --kinds` lists what it holds, and `--tile solid=WHAT` or \
                `--solid layer:NAME` says what is solid";
    TextError::new(message, help)
}

/// The error for a file that its editor would not have written.
pub(super) fn damaged(message: impl AsRef<str>) -> TextError {
    TextError::new(message, "the file may be damaged or cut short: save it again from its editor")
}

/// The error for a file that would take too much time or memory.
pub(super) fn over_limit(message: impl AsRef<str>) -> TextError {
    TextError::new(message, "make the map smaller or simpler, or split it")
}

/// `error` with its `context` in front, such as the layer or the other file that it is in.
pub(super) fn error_in(context: &str, error: &TextError) -> TextError {
    let place = error.place.as_ref().map(|at| format!(", line {}, column {}", at.line, at.column));
    let message = format!("{context}{}: {}", place.unwrap_or_default(), error.message());
    TextError::new(message, error.help())
}
