//! Changes to `game.toml` that keep the maker's comments and layout.

use std::ops::Range;

use snap8::level::TextError;

use super::manifest::{Manifest, Mention, table};
use crate::platform::letter_case;

/// Levels are named by their paths from the game's folder. Moving the files is the caller's job.
#[derive(Clone, Copy, Debug)]
pub enum Edit<'a> {
    /// Gives `title`, `author`, `id`, `story` or `ending` this text.
    Set(&'a str, &'a str),
    /// Lists these levels and no others. A chapter whose first level goes starts at its next.
    Order(&'a [String]),
    /// A level has gone from the first path to the second.
    Rename(&'a str, &'a str),
}

/// Some bytes of the text, and what takes their place.
type Splice = (Range<usize>, String);

/// `text` after an edit. `order` has the levels as they are before it.
pub fn edited(text: &str, order: &[String], edit: Edit) -> Result<String, TextError> {
    let (manifest, table) = (Manifest::parse(text)?, table(text)?);
    let span_of = |key: &str| table.get(key).map(|value| value.span());
    let set = |key: &str, value: String| match span_of(key) {
        Some(span) => (span, value),
        None => {
            let end = line_around(text, span_of("title").unwrap_or_default()).end;
            (end..end, format!("\n{key} = {value}"))
        }
    };
    let listed = manifest.levels.as_deref().unwrap_or_default();
    let firsts = || manifest.chapters.iter().map(|chapter| &chapter.1);
    let mut splices: Vec<Splice> = match edit {
        Edit::Set(key, value) => vec![set(key, quoted(value))],
        Edit::Rename(from, to) => {
            let mentions = listed.iter().chain(firsts()).filter(|level| level.is(from));
            mentions.map(|level| (level.span.clone(), quoted(to))).collect()
        }
        Edit::Order(new) => {
            let gone = firsts().filter(|first| !new.iter().any(|path| first.is(path)));
            let moved = gone.map(|first| {
                let after = order.iter().skip_while(|path| !first.is(path)).skip(1);
                let mut rest = after.take_while(|path| !firsts().any(|other| other.is(path)));
                match rest.find(|path| new.contains(path)) {
                    Some(next) => (first.span.clone(), quoted(next)),
                    None => without_chapter(text, first),
                }
            });
            moved.chain([set("levels", list(text, span_of("levels"), listed, new))]).collect()
        }
    };
    splices.sort_by_key(|splice| splice.0.start);
    let mut text = text.to_string();
    splices.into_iter().rev().for_each(|(span, new)| text.replace_range(span, &new));
    Manifest::parse(&text).map(|_| text)
}

impl Mention {
    pub(super) fn is(&self, path: &str) -> bool {
        letter_case::same(self.path.trim_start_matches("./"), path)
    }
}

/// Makes a comment of an empty chapter's line. One that shares its line stays, to be warned of.
fn without_chapter(text: &str, first: &Mention) -> Splice {
    let start = line_around(text, first.span.clone()).start;
    let is_alone = !text[start..first.span.start].contains(['{', ',']);
    (start..start, if is_alone { "# " } else { "" }.into())
}

/// The whole lines that `span` lies in, without the last one's end.
fn line_around(text: &str, span: Range<usize>) -> Range<usize> {
    let start = text[..span.start].rfind('\n').map_or(0, |end| end + 1);
    start..text[span.end..].find('\n').map_or(text.len(), |rest| span.end + rest)
}

/// The list `new`, a level to a line. Each keeps the comments that were above it and beside it
/// in the list at `span`, and any other comment goes to the end.
fn list(text: &str, span: Option<Range<usize>>, old: &[Mention], new: &[String]) -> String {
    let span = span.unwrap_or_default();
    let starts = [span.start].into_iter().chain(old.iter().map(|level| level.span.end));
    let ends = old.iter().map(|level| level.span.start).chain([span.end]);
    let comment = |line: &str, gap: &str| line.find('#').map(|at| format!("{gap}{}", &line[at..]));
    // For each gap between levels, the comment on its first line and those on the others.
    let gaps = starts.zip(ends).map(|(start, end)| {
        let mut lines = text[start..end].lines();
        let beside = lines.next().and_then(|line| comment(line, " ")).unwrap_or_default();
        (beside, lines.filter_map(|line| comment(line, "\n    ")).collect())
    });
    let mut gaps: Vec<(String, String)> = gaps.collect();
    let mut list = format!("[{}", std::mem::take(&mut gaps[0].0));
    for path in new {
        let (above, beside) = match old.iter().position(|level| level.is(path)) {
            Some(at) => (std::mem::take(&mut gaps[at].1), std::mem::take(&mut gaps[at + 1].0)),
            None => Default::default(),
        };
        list += &format!("{above}\n    {},{beside}", quoted(path));
    }
    for (beside, above) in gaps {
        list += &(comment(&beside, "\n    ").unwrap_or_default() + &above);
    }
    list + "\n]"
}

/// JSON's strings are TOML's too, but for the one control character that JSON leaves as it is.
fn quoted(text: &str) -> String {
    serde_json::Value::from(text.replace('\u{7f}', " ")).to_string()
}
