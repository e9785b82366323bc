//! Saves an edited [`Level`] while preserving the formatting of the file that it came from.
//!
//! A line whose meaning has not changed keeps its bytes. A line that has changed keeps its
//! spacing, its comment and its line ending. What is written always reads back as an equal level.

use std::ops::Range;

use glam::IVec2;

use super::decode::{Encoding, normalise_whitespace};
use super::key_values::are_rivals;
use super::read::split_comment;
use super::{HeaderKey, KeyValues, Level, Settings, TextError, Tile};
use crate::collide::Cell;

const BYTE_ORDER_MARK: char = '\u{FEFF}';
const END_OF_FILE_MARK: char = '\u{1A}';

/// A level file as it was typed. Its lines are found when they are needed: a list of them could
/// take many times the memory of the text.
#[derive(Clone, Debug)]
pub(crate) struct Original {
    encoding: Encoding,
    settings: Settings,
    /// Any byte-order mark before the first line.
    opening: String,
    /// The lines above the first row.
    header: String,
    /// The rest of the lines.
    grid: String,
    /// How many of those lines are rows of the grid.
    height: usize,
    /// Any DOS end-of-file mark after the last line.
    closing: String,
    /// What a new line ends with.
    line_end: &'static str,
    /// What a cell that has become air is written as.
    air: char,
    /// Whether every row was typed at full width.
    has_full_rows: bool,
}

/// One line of the original file, exactly as it was typed.
#[derive(Clone, Copy, Debug, Default)]
struct RawLine<'a> {
    text: &'a str,
    /// Empty for a last line that had no end.
    end: &'static str,
}

impl<'a> RawLine<'a> {
    fn all(mut rest: &'a str) -> impl Iterator<Item = RawLine<'a>> {
        std::iter::from_fn(move || {
            if rest.is_empty() {
                return None;
            }
            let (text, after) = rest.split_at(rest.find(['\r', '\n']).unwrap_or(rest.len()));
            let end = ["\r\n", "\r", "\n"].into_iter().find(|end| after.starts_with(end));
            let end = end.unwrap_or_default();
            rest = &after[end.len()..];
            Some(RawLine { text, end })
        })
    }

    /// The lines of a grid that is `height` cells high, each with whether it is one of the rows.
    fn of_grid(grid: &'a str, mut height: usize) -> impl Iterator<Item = (RawLine<'a>, bool)> {
        RawLine::all(grid).map(move |line| {
            let is_row = height > 0 && (line.is_row() || line.comment().is_empty());
            height -= usize::from(is_row);
            (line, is_row)
        })
    }

    fn rows(grid: &'a str, height: usize) -> Vec<RawLine<'a>> {
        RawLine::of_grid(grid, height).filter_map(|(line, is_row)| is_row.then_some(line)).collect()
    }

    fn content(&self) -> &'a str {
        split_comment(self.text).0
    }

    fn comment(&self) -> &str {
        split_comment(self.text).1
    }

    /// The header key that this line sets, if any. No glyph is a colon, so in a file that can be
    /// read, only a key's line has one.
    fn header_key(&self) -> Option<HeaderKey> {
        HeaderKey::named(normalise_whitespace(self.content()).split_once(':')?.0.trim()).ok()
    }

    fn is_row(&self) -> bool {
        !self.content().is_empty() && !self.content().contains(':')
    }

    /// The same line of the header with another value, and perhaps another key. `was_free_text` says
    /// that the old value ran to the end of the line, since `;` starts no comment in free text.
    fn with_value(&self, new_key: Option<&str>, value: &str, was_free_text: bool) -> String {
        let (word, rest) = self.text.split_once(':').unwrap_or_default();
        let word = new_key.map_or(word.into(), |key| word.replace(word.trim(), key));
        let old = if was_free_text { rest.trim_end() } else { split_comment(rest).0 };
        let gap = if old.is_empty() { " " } else { &old[..old.len() - old.trim_start().len()] };
        format!("{word}:{gap}{value}{}", &rest[old.len()..])
    }
}

/// A text that is being written, line by line.
struct Output {
    text: String,
    /// What a line ends with if it has no end of its own.
    line_end: &'static str,
    /// Where the last line's end begins.
    last_end: usize,
}

impl Output {
    fn line(&mut self, text: &str, end: &str) {
        self.text += text;
        self.last_end = self.text.len();
        self.text += if end.is_empty() { self.line_end } else { end };
    }
}

impl Original {
    /// Reads a level file, and remembers how it was typed.
    pub fn read(bytes: &[u8], defaults: &KeyValues) -> Result<(Level, Original), TextError> {
        let level = Level::from_bytes_with(bytes, defaults)?;
        let (text, encoding) = Encoding::read(bytes);
        let original = Original::of(&level, &text, encoding);
        Ok((level, original))
    }

    /// For a level that came from no text.
    pub fn plain(level: &Level) -> Original {
        Original::of(level, &level.to_text(), Encoding::Utf8)
    }

    fn of(level: &Level, text: &str, encoding: Encoding) -> Original {
        let unmarked = text.trim_start_matches(BYTE_ORDER_MARK);
        let body = unmarked.trim_end_matches(END_OF_FILE_MARK);
        let line_end = RawLine::all(body).next().map(|line| line.end).filter(|end| !end.is_empty());
        let above = RawLine::all(body).take_while(|line| !line.is_row());
        let (header, grid) =
            body.split_at(above.map(|line| line.text.len() + line.end.len()).sum());
        let height = level.height as usize;
        let rows = RawLine::rows(grid, height);
        let count = |glyph| rows.iter().map(|row| row.content().matches(glyph).count()).sum();
        let (dots, spaces): (usize, usize) = (count('.'), count(' '));
        Original {
            encoding,
            settings: level.settings.clone(),
            opening: text[..text.len() - unmarked.len()].into(),
            closing: unmarked[body.len()..].into(),
            line_end: line_end.unwrap_or("\n"),
            air: if spaces > dots { ' ' } else { '.' },
            has_full_rows: rows
                .iter()
                .all(|row| row.content().chars().count() == level.width as usize),
            header: header.into(),
            grid: grid.into(),
            height,
        }
    }

    /// The bytes for `level`, whose top-left cell was at `corner` in the original.
    pub fn rewrite(&self, level: &Level, corner: IVec2) -> Vec<u8> {
        // A first row of letters is refused as a stray title unless it has a dot or the second row
        // is as long, so one of the two may have to be written in full.
        let texts = [0..0, 0..1, 1..2, 0..2].into_iter();
        let texts = texts.map(|in_full| self.text(level, corner, in_full));
        // An old encoding may lack a character of the name.
        let files = texts.map(|text| self.encoding.write(&text).unwrap_or(text.into_bytes()));
        let read_back = |bytes: &[u8]| Level::from_bytes_with(bytes, level.defaults());
        let mut good = files.filter(|bytes| read_back(bytes).as_ref() == Ok(level));
        good.next().unwrap_or_else(|| level.to_text().into_bytes())
    }

    /// The whole file. The rows in `in_full` are written afresh, at the level's full width.
    fn text(&self, level: &Level, corner: IVec2, in_full: Range<i32>) -> String {
        let mut out = Output { text: self.opening.clone(), line_end: self.line_end, last_end: 0 };
        out.text.reserve(self.header.len() + self.grid.len() + self.line_end.len());
        self.write_header(level, &mut out);
        self.write_grid(level, corner, in_full, &mut out);
        if !self.grid.ends_with(['\r', '\n']) {
            out.text.truncate(out.last_end);
        }
        out.text + &self.closing
    }

    /// Goes through the old lines and the level's keys together. They are in the same order, but
    /// that a key may have gone, given its line to a rival, or been added at the end.
    fn write_header(&self, level: &Level, out: &mut Output) {
        let mut keyed = level.header.iter().filter_map(|line| Some((line.key?, line))).peekable();
        for line in RawLine::all(&self.header) {
            let Some(old) = line.header_key() else {
                out.line(line.text, line.end);
                continue;
            };
            match keyed.next_if(|(new, _)| *new == old || are_rivals(&new.name(), &old.name())) {
                Some((new, _)) => {
                    let (name, value) = (new.name(), new.write(&level.settings));
                    if new == old && value == old.write(&self.settings) {
                        out.line(line.text, line.end);
                    } else {
                        let (name, was_text) = (&name[..], old.is_text(&self.settings));
                        let text = line.with_value((new != old).then_some(name), &value, was_text);
                        out.line(&text, line.end);
                    }
                }
                None if line.comment().is_empty() => {}
                None => out.line(line.comment(), line.end),
            }
        }
        keyed.for_each(|(_, line)| out.line(&level.header_text(line), ""));
    }

    /// Writes the rows, the comments among them, and the blank lines at the end.
    fn write_grid(&self, level: &Level, corner: IVec2, in_full: Range<i32>, out: &mut Output) {
        let (old_rows, blank) = (RawLine::rows(&self.grid, self.height), RawLine::default());
        let old_row = |y: i32| old_rows.get((y + corner.y) as usize).unwrap_or(&blank);
        let mut rows: Vec<String> =
            (0..level.height).map(|y| self.glyphs(level, y, old_row(y), corner.x)).collect();
        for y in in_full.filter(|&y| y < level.height) {
            rows[y as usize] = (0..level.width).map(|x| level.glyph(Cell::new(x, y))).collect();
        }
        keep_width(&mut rows, level.width as usize, |y| old_row(y as i32).content());

        // The old lines that hold a comment or are not rows. Their comments match the level's
        // `grid_comments`, one for one and in order.
        let mut others = RawLine::of_grid(&self.grid, self.height)
            .filter(|(line, is_row)| !is_row || !line.comment().is_empty());
        let mut grid_comments = level.grid_comments.iter().peekable();
        for (mut glyphs, y) in rows.into_iter().zip(0..) {
            let beside = grid_comments.next_if(|comment| comment.row == y && comment.beside);
            if beside.is_some() {
                others.next();
            }
            // A blank line is a row only between two others, and only without a comment.
            if glyphs.is_empty() && (beside.is_some() || y == 0 || y == level.height - 1) {
                glyphs.push(Tile::Air.glyph());
            }
            out.line(&with_glyphs(old_row(y), glyphs, beside.is_some()), old_row(y).end);
            while let Some(comment) = grid_comments.next_if(|comment| comment.row == y) {
                for (line, was_beside) in others.by_ref() {
                    match was_beside {
                        true => out.line(comment.comment, ""),
                        false => out.line(line.text, line.end),
                    }
                    if !line.comment().is_empty() {
                        break;
                    }
                }
            }
        }
        others.for_each(|(line, _)| out.line(line.text, line.end));
    }

    /// Row `y`, with the old character in every cell that still means the same.
    fn glyphs(&self, level: &Level, y: i32, old: &RawLine, left: i32) -> String {
        // Each character as it was typed, and as it is read: an unusual space becomes a plain one.
        let typed: Vec<(char, char)> =
            old.content().chars().zip(normalise_whitespace(old.content()).chars()).collect();
        let (wanted, air) = (|x| level.glyph(Cell::new(x, y)), Tile::Air.glyph());
        let usual = |plain| Tile::from_glyph(plain).map_or(plain, Tile::glyph);
        let glyph = |x: i32| match typed.get((x + left) as usize) {
            Some(&(raw, plain)) if usual(plain) == wanted(x) => raw,
            _ if wanted(x) == air => self.air,
            _ => wanted(x),
        };
        let is_needed =
            |&x: &i32| self.has_full_rows || wanted(x) != air || x + left < typed.len() as i32;
        let length = (0..level.width).rfind(is_needed).map_or(0, |last| last + 1);
        (0..length).map(glyph).collect::<String>().trim_end().into()
    }
}

/// Trailing spaces do not count, so if no row reaches the right edge, one gets a dot there:
/// a row that has changed anyway, if there is one.
fn keep_width<'a>(rows: &mut [String], width: usize, old: impl Fn(usize) -> &'a str) {
    if rows.iter().all(|row| row.chars().count() < width) {
        let y = (0..rows.len()).find(|&y| rows[y] != old(y)).unwrap_or(rows.len() - 1);
        rows[y] = format!("{:1$}.", rows[y], width - 1);
    }
}

/// `old` with other glyphs. Its comment stays in its column if there is room.
fn with_glyphs(old: &RawLine, glyphs: String, has_comment: bool) -> String {
    let tail = &old.text[old.content().len()..];
    if has_comment == old.comment().is_empty() {
        glyphs
    } else if has_comment && glyphs.chars().count() != old.content().chars().count() {
        let column = old.text.chars().count() - tail.trim_start().chars().count();
        format!("{glyphs:0$} {1}", column - 1, tail.trim_start())
    } else {
        glyphs + tail
    }
}
