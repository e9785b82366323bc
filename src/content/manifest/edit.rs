//! Edits the text of `game.toml` in place, so that the author's comments and layout are kept.

use std::ops::Range;

use snap8::level::{KeyValues, TextError};

use super::{LevelRef, Manifest, defaults, syntax_help};
use crate::content::toml_reader::TomlReader;

/// A change to a manifest. Levels are named by their paths from the game's folder.
/// Moving their files is the caller's job.
#[derive(Clone, Copy, Debug)]
pub enum Edit<'a> {
    /// A key (`title`, `author`, `id`, `story` or `ending`) and its new text.
    Set(&'a str, &'a str),
    /// Lists these levels and no others. A chapter that loses its first level starts at its next.
    Order(&'a [String]),
    /// A level's old path and its new one.
    Rename(&'a str, &'a str),
    /// Makes these the keys under `[defaults]`.
    Defaults(&'a KeyValues),
}

/// A range of bytes in the text, and its replacement.
pub(super) type Splice = (Range<usize>, String);

/// `text` after an edit. `order` is the game's levels before the edit.
pub fn apply_edit(text: &str, order: &[String], edit: Edit) -> Result<String, TextError> {
    let (manifest, table) = (Manifest::parse(text)?, TomlReader(text).parse(syntax_help)?);
    let span_of = |key: &str| table.get(key).map(|value| value.span());
    let set = |key: &str, value: String| match span_of(key) {
        Some(span) => (span, value),
        // A new key goes on the line after the title.
        None => {
            let end = line_around(text, span_of("title").unwrap_or_default()).end;
            (end..end, format!("\n{key} = {value}"))
        }
    };
    let listed = manifest.levels.as_deref().unwrap_or_default();
    let chapter_starts = || manifest.chapters.iter().map(|chapter| &chapter.1);
    let mut splices: Vec<Splice> = match edit {
        Edit::Set(key, value) => vec![set(key, quoted(value))],
        Edit::Defaults(new) => defaults::splices(text, &table, &manifest.defaults, new),
        Edit::Rename(from, to) => {
            let references =
                listed.iter().chain(chapter_starts()).filter(|level| level.refers_to(from));
            references.map(|level| (level.span.clone(), quoted(to))).collect()
        }
        Edit::Order(new) => {
            let removed =
                chapter_starts().filter(|first| !new.iter().any(|path| first.refers_to(path)));
            let moved = removed.map(|first| {
                let after = order.iter().skip_while(|path| !first.refers_to(path)).skip(1);
                let mut rest =
                    after.take_while(|path| !chapter_starts().any(|other| other.refers_to(path)));
                match rest.find(|path| new.contains(path)) {
                    Some(next) => (first.span.clone(), quoted(next)),
                    None => comment_out_chapter(text, first),
                }
            });
            moved
                .chain([set("levels", format_list(text, span_of("levels"), listed, new))])
                .collect()
        }
    };
    splices.sort_by_key(|splice| splice.0.start);
    let mut text = text.to_string();
    splices.into_iter().rev().for_each(|(span, new)| text.replace_range(span, &new));
    Manifest::parse(&text).map(|_| text)
}

/// Comments out a chapter that has no levels left. One that shares its line with others, in an
/// inline table, is left alone and later gets a warning.
fn comment_out_chapter(text: &str, first: &LevelRef) -> Splice {
    let start = line_around(text, first.span.clone()).start;
    let is_alone = !text[start..first.span.start].contains(['{', ',']);
    (start..start, if is_alone { "# " } else { "" }.into())
}

/// The whole lines that `span` lies in, without the final newline.
pub(super) fn line_around(text: &str, span: Range<usize>) -> Range<usize> {
    let start = text[..span.start].rfind('\n').map_or(0, |end| end + 1);
    start..text[span.end..].find('\n').map_or(text.len(), |rest| span.end + rest)
}

/// Formats `new` as a TOML list, one level to a line. Each level keeps the comments that were above
/// it and beside it in the `old` list, which is at `span`. Any other comment goes to the end.
fn format_list(text: &str, span: Option<Range<usize>>, old: &[LevelRef], new: &[String]) -> String {
    let span = span.unwrap_or_default();
    let starts = [span.start].into_iter().chain(old.iter().map(|level| level.span.end));
    let ends = old.iter().map(|level| level.span.start).chain([span.end]);
    let comment = |line: &str, gap: &str| line.find('#').map(|at| format!("{gap}{}", &line[at..]));
    // Each gap between levels gives a pair: the comment beside the level before it, and the
    // comments above the level after it.
    let gaps = starts.zip(ends).map(|(start, end)| {
        let mut lines = text[start..end].lines();
        let beside = lines.next().and_then(|line| comment(line, " ")).unwrap_or_default();
        (beside, lines.filter_map(|line| comment(line, "\n    ")).collect())
    });
    let mut gaps: Vec<(String, String)> = gaps.collect();
    let mut list = format!("[{}", std::mem::take(&mut gaps[0].0));
    for path in new {
        let (above, beside) = match old.iter().position(|level| level.refers_to(path)) {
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

/// `text` as a TOML string. A JSON string is valid TOML, except that JSON does not escape DEL.
pub(super) fn quoted(text: &str) -> String {
    serde_json::Value::from(text.replace('\u{7f}', " ")).to_string()
}
