//! Shortens text with an ellipsis to fit a number of characters, for the panels.

/// Keeps the start of `text`.
pub fn cut_end(text: &str, columns: usize) -> String {
    match text.chars().nth(columns) {
        None => text.into(),
        Some(_) => text.chars().take(columns.saturating_sub(1)).chain(['…']).collect(),
    }
}

/// Keeps the end of `text`. In a path, the file's name matters most.
pub fn cut_start(text: &str, columns: usize) -> String {
    match text.chars().count().saturating_sub(columns) {
        0 => text.into(),
        excess => ['…'].into_iter().chain(text.chars().skip(excess + 1)).collect(),
    }
}
