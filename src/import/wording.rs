//! Names and lists from a map as they appear in messages: short, however long the map made them.

use std::collections::BTreeMap;
use std::fmt::Display;

use crate::level::{TextError, printable};

/// The most characters of a name.
const LONGEST_NAME: usize = 100;
/// The most items of a list.
const LONGEST_LIST: usize = 64;

/// The start of `name`, safe to print.
pub(super) fn short(name: &str) -> String {
    printable(&name.chars().take(LONGEST_NAME).collect::<String>())
}

/// `name` in backquotes.
pub(super) fn named(name: &str) -> String {
    format!("`{}`", short(name))
}

/// Whether `wanted`, which a user typed, is `name` in any case.
pub(super) fn is_named(name: &str, wanted: &str) -> bool {
    let folded = |text: &str| short(text).trim().to_lowercase();
    folded(name) == folded(wanted)
}

/// `items` with commas between them.
pub(super) fn list(items: impl IntoIterator<Item = impl Display>) -> String {
    let mut items = items.into_iter();
    let shown: Vec<_> = items.by_ref().take(LONGEST_LIST).map(|item| item.to_string()).collect();
    match items.count() {
        0 if shown.is_empty() => "none".into(),
        0 => shown.join(", "),
        more => format!("{} and {more} more", shown.join(", ")),
    }
}

/// `count` of `thing`, as in `1 cell` and `2 cells`.
pub(super) fn counted(count: usize, thing: &str) -> String {
    format!("{count} {thing}{}", if count == 1 { "" } else { "s" })
}

/// The different `numbers` and how many cells have each, the commonest first.
pub(super) fn tally(numbers: impl Iterator<Item = u32>) -> String {
    /// More kinds than an ordinary map has. Any after these are not listed.
    const MOST_KINDS: usize = 4096;
    let mut counts = BTreeMap::new();
    for number in numbers {
        *counts.entry(number).or_insert(0) += 1;
        if counts.len() > MOST_KINDS {
            break;
        }
    }
    let mut counts: Vec<_> = counts.into_iter().collect();
    counts.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
    list(counts.iter().map(|&(number, count)| format!("{number} ({})", counted(count, "cell"))))
}

/// The error for a file that its editor would not have written.
pub(super) fn damaged(message: impl AsRef<str>) -> TextError {
    TextError::new(message, "the file may be damaged or cut short: save it again from its editor")
}

/// The error for a file that would take too much time or memory.
pub(super) fn over_limit(message: impl AsRef<str>) -> TextError {
    TextError::new(message, "make the map smaller or simpler, or split it")
}

/// `error`, saying that it is in `part`: a layer, or another file.
pub(super) fn within(part: &str, error: &TextError) -> TextError {
    let place = error.place.as_ref().map(|at| format!(", line {}, column {}", at.line, at.column));
    let message = format!("{part}{}: {}", place.unwrap_or_default(), error.message());
    TextError::new(message, error.help())
}
