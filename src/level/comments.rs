//! A level's comments. Neighbouring lines share one string, so that a file of many short comments
//! takes no more memory than its text.

use super::Subject;

/// A line above the grid that has a key or digit, whose value is in `Settings`, or a run of lines
/// that have neither. No two such runs are neighbours.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct HeaderLine {
    pub subject: Option<Subject>,
    /// With its `;`, or empty. A run has `\n` between its lines.
    pub comment: String,
}

/// Adds a line with no key to the end of `header`. `comment` is empty for a blank line.
pub(super) fn push_header_comment(header: &mut Vec<HeaderLine>, comment: &str) {
    match header.last_mut().filter(|last| last.subject.is_none()) {
        Some(run) => run.comment.extend(["\n", comment]),
        None => header.push(HeaderLine { subject: None, comment: comment.into() }),
    }
}

/// A comment among or below the rows of the grid.
#[derive(Clone, Copy, Debug)]
pub(super) struct Remark<'a> {
    /// The row that it follows.
    pub row: i32,
    /// Whether it is on that row's line, not on one of its own.
    pub beside: bool,
    pub comment: &'a str,
}

/// All of a level's remarks, in order.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Remarks {
    /// The comments, each followed by `\n`.
    text: String,
    /// Their places, run-length encoded: a `row` and `beside`, and how many have those.
    runs: Vec<((i32, bool), usize)>,
}

impl Remarks {
    pub fn push(&mut self, Remark { row, beside, comment }: Remark) {
        self.text.extend([comment, "\n"]);
        match self.runs.last_mut() {
            Some((place, count)) if *place == (row, beside) => *count += 1,
            _ => self.runs.push(((row, beside), 1)),
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = Remark<'_>> {
        let places = self.runs.iter().flat_map(|&(place, count)| std::iter::repeat_n(place, count));
        places.zip(self.text.lines()).map(|((row, beside), comment)| Remark {
            row,
            beside,
            comment,
        })
    }

    /// Gives each remark, in order, the `row` and `beside` that `place` makes of its own.
    pub fn relocate(&mut self, mut place: impl FnMut(i32, bool) -> (i32, bool)) {
        // The remarks of a run stay together, since only one can be beside a row.
        for (old, count) in std::mem::take(&mut self.runs) {
            let new = place(old.0, old.1);
            match self.runs.last_mut() {
                Some(last) if last.0 == new => last.1 += count,
                _ => self.runs.push((new, count)),
            }
        }
    }
}
