//! A level's comments. Neighbouring lines share one string, so that a file of many short comments
//! takes no more memory than its text.

use super::HeaderKey;

/// A line above the grid that sets a key (`name: Hop`) or defines a digit (`1: saw`), or a run of
/// lines that do neither. No two such runs are neighbours. The values are kept in `Settings`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct HeaderLine {
    pub key: Option<HeaderKey>,
    /// With its `;`, or empty. A run has `\n` between its lines.
    pub comment: String,
}

/// Adds a line with no key to the end of `header`. `comment` is empty for a blank line.
pub(super) fn push_header_comment(header: &mut Vec<HeaderLine>, comment: &str) {
    match header.last_mut().filter(|last| last.key.is_none()) {
        Some(run) => run.comment.extend(["\n", comment]),
        None => header.push(HeaderLine { key: None, comment: comment.into() }),
    }
}

/// A comment among or below the rows of the grid.
#[derive(Clone, Copy, Debug)]
pub(super) struct GridComment<'a> {
    /// The row that it follows.
    pub row: i32,
    /// Whether it is on that row's line, not on one of its own.
    pub beside: bool,
    pub comment: &'a str,
}

/// All the comments in and below a level's grid, in order.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct GridComments {
    /// The comments, each followed by `\n`.
    text: String,
    /// Their places, run-length encoded: a `row` and `beside`, and how many have those.
    runs: Vec<((i32, bool), usize)>,
}

impl GridComments {
    pub fn push(&mut self, GridComment { row, beside, comment }: GridComment) {
        self.text.extend([comment, "\n"]);
        match self.runs.last_mut() {
            Some((place, count)) if *place == (row, beside) => *count += 1,
            _ => self.runs.push(((row, beside), 1)),
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = GridComment<'_>> {
        let places = self.runs.iter().flat_map(|&(place, count)| std::iter::repeat_n(place, count));
        places.zip(self.text.lines()).map(|((row, beside), comment)| GridComment {
            row,
            beside,
            comment,
        })
    }

    /// Moves each comment: `place` maps its old `row` and `beside` to the new ones.
    pub fn relocate(&mut self, mut place: impl FnMut(i32, bool) -> (i32, bool)) {
        // The comments of a run stay together, since only one can be beside a row.
        for (old, count) in std::mem::take(&mut self.runs) {
            let new = place(old.0, old.1);
            match self.runs.last_mut() {
                Some(last) if last.0 == new => last.1 += count,
                _ => self.runs.push((new, count)),
            }
        }
    }
}
