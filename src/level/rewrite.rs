//! An edited [`Level`] to bytes, in the manner of the file that it came from.
//!
//! A line whose meaning has not changed keeps its bytes. A line that has changed keeps its
//! spacing, its comment and its ending. What is written always reads back as an equal level.

use std::ops::Range;

use glam::IVec2;

use super::decode::{Encoding, tidy};
use super::read::split_comment;
use super::{Level, Settings, Subject, TextError, Tile};
use crate::collide::Cell;

const BYTE_ORDER_MARK: char = '\u{FEFF}';
const END_OF_FILE_MARK: char = '\u{1A}';

/// A level file as it was typed.
#[derive(Clone, Debug)]
pub(crate) struct Original {
    encoding: Encoding,
    settings: Settings,
    /// The marks before the first line.
    opening: String,
    header: Vec<Typed>,
    rows: Vec<Typed>,
    /// For each of the level's remarks, its own line after any blank ones that are not rows.
    /// Empty for one that is beside a row.
    remarks: Vec<Vec<Typed>>,
    /// The blank lines at the end.
    trailer: Vec<Typed>,
    /// The marks after the last line.
    closing: String,
    /// What a new line ends with.
    line_end: &'static str,
    ends_mid_line: bool,
    /// What a cell that has become air is written as.
    air: char,
    /// Whether every row was typed at full width.
    is_square: bool,
}

/// One line.
#[derive(Clone, Debug, Default)]
struct Typed {
    text: String,
    /// Empty for a new line, and for a last line that had no end.
    end: &'static str,
}

impl Typed {
    fn new(text: String) -> Typed {
        Typed { text, end: "" }
    }

    fn all(mut rest: &str) -> Vec<Typed> {
        let mut lines = Vec::new();
        while !rest.is_empty() {
            let (text, after) = rest.split_at(rest.find(['\r', '\n']).unwrap_or(rest.len()));
            let end = ["\r\n", "\r", "\n"].into_iter().find(|end| after.starts_with(end));
            let end = end.unwrap_or_default();
            lines.push(Typed { text: text.into(), end });
            rest = &after[end.len()..];
        }
        lines
    }

    fn content(&self) -> &str {
        split_comment(&self.text).0
    }

    fn comment(&self) -> &str {
        split_comment(&self.text).1
    }

    /// No glyph is a colon, so in a file that can be read, only a key's line has one.
    fn subject(&self) -> Option<Subject> {
        Subject::named(tidy(self.content()).split_once(':')?.0.trim()).ok()
    }

    fn is_row(&self) -> bool {
        !self.content().is_empty() && !self.content().contains(':')
    }

    /// The same line of the header with another value.
    fn with_value(&self, value: &str, was_text: bool) -> Typed {
        let (word, rest) = self.text.split_once(':').unwrap_or_default();
        let old = if was_text { rest.trim_end() } else { split_comment(rest).0 };
        let gap = if old.is_empty() { " " } else { &old[..old.len() - old.trim_start().len()] };
        Typed { text: format!("{word}:{gap}{value}{}", &rest[old.len()..]), ..*self }
    }
}

impl Original {
    /// Reads a level file, and remembers how it was typed.
    pub fn read(bytes: &[u8]) -> Result<(Level, Original), TextError> {
        let level = Level::from_bytes(bytes)?;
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
        let mut header = Typed::all(body);
        let line_end = header.first().map(|line| line.end).filter(|end| !end.is_empty());
        let grid = header.split_off(header.iter().position(Typed::is_row).unwrap_or(0));
        let (mut rows, mut remarks, mut blanks) = (Vec::new(), Vec::new(), Vec::new());
        for line in grid {
            if !line.is_row() && !line.comment().is_empty() {
                remarks.push(blanks.drain(..).chain([line]).collect());
            } else if rows.len() < level.height as usize {
                remarks.extend((!line.comment().is_empty()).then(Vec::new));
                rows.push(line);
            } else {
                blanks.push(line);
            }
        }
        let count = |glyph| rows.iter().map(|row| row.content().matches(glyph).count()).sum();
        let (dots, spaces): (usize, usize) = (count('.'), count(' '));
        Original {
            encoding,
            settings: level.settings.clone(),
            opening: text[..text.len() - unmarked.len()].into(),
            closing: unmarked[body.len()..].into(),
            line_end: line_end.unwrap_or("\n"),
            ends_mid_line: !body.ends_with(['\r', '\n']),
            air: if spaces > dots { ' ' } else { '.' },
            is_square: rows.iter().all(|row| row.content().chars().count() == level.width as usize),
            header,
            rows,
            remarks,
            trailer: blanks,
        }
    }

    /// The bytes for `level`, whose top-left cell was at `corner` in the original.
    pub fn rewrite(&self, level: &Level, corner: IVec2) -> Vec<u8> {
        // A first row of letters is taken for a title unless it has a dot or the second row is
        // as long, so one of the two may have to be written in full.
        let texts = [0..0, 0..1, 1..2, 0..2].into_iter();
        let texts = texts.map(|in_full| self.text(level, self.grid(level, corner, in_full)));
        // An old encoding may lack a character of the name.
        let files = texts.map(|text| self.encoding.write(&text).unwrap_or(text.into_bytes()));
        let mut good = files.filter(|bytes| Level::from_bytes(bytes).as_ref() == Ok(level));
        good.next().unwrap_or_else(|| level.to_text().into_bytes())
    }

    fn text(&self, level: &Level, grid: Vec<Typed>) -> String {
        let lines = [self.header(level), grid, self.trailer.clone()].concat();
        let mut text = self.opening.clone();
        for (index, line) in lines.iter().enumerate() {
            text += &line.text;
            if index + 1 < lines.len() || !self.ends_mid_line {
                text += if line.end.is_empty() { self.line_end } else { line.end };
            }
        }
        text + &self.closing
    }

    fn header(&self, level: &Level) -> Vec<Typed> {
        let updated =
            |line: &Typed| match line.subject().map(|key| (key, key.write(&level.settings))) {
                Some((key, value)) if value != key.write(&self.settings) => {
                    line.with_value(&value, key.is_text(&self.settings))
                }
                _ => line.clone(),
            };
        let old_keys: Vec<Subject> = self.header.iter().filter_map(Typed::subject).collect();
        let added = level
            .header
            .iter()
            .filter(|line| line.subject.is_some_and(|key| !old_keys.contains(&key)));
        let added = added.map(|line| Typed::new(level.header_text(line)));
        self.header.iter().map(updated).chain(added).collect()
    }

    /// The rows, and the comments among them.
    fn grid(&self, level: &Level, corner: IVec2, in_full: Range<i32>) -> Vec<Typed> {
        let blank = Typed::default();
        let old_row = |y: i32| self.rows.get((y + corner.y) as usize).unwrap_or(&blank);
        let mut rows: Vec<String> =
            (0..level.height).map(|y| self.glyphs(level, y, old_row(y), corner.x)).collect();
        for y in in_full.filter(|&y| y < level.height) {
            rows[y as usize] = (0..level.width).map(|x| level.glyph(Cell::new(x, y))).collect();
        }
        hold_width(&mut rows, level.width as usize, |y| old_row(y as i32).content());

        let mut remarks = level.remarks.iter().zip(&self.remarks).peekable();
        let mut lines = Vec::new();
        for (mut glyphs, y) in rows.into_iter().zip(0..) {
            let beside = remarks.next_if(|(remark, _)| remark.row == y && remark.beside);
            // A blank line is a row only between two others, and only without a comment.
            if glyphs.is_empty() && (beside.is_some() || y == 0 || y == level.height - 1) {
                glyphs.push(Tile::Air.glyph());
            }
            lines.push(with_glyphs(old_row(y), glyphs, beside.is_some()));
            while let Some((remark, typed)) = remarks.next_if(|(remark, _)| remark.row == y) {
                lines.extend(typed.is_empty().then(|| Typed::new(remark.comment.clone())));
                lines.extend(typed.iter().cloned());
            }
        }
        lines
    }

    /// Row `y`, with the old character in every cell that still means the same.
    fn glyphs(&self, level: &Level, y: i32, old: &Typed, left: i32) -> String {
        let typed: Vec<(char, char)> =
            old.content().chars().zip(tidy(old.content()).chars()).collect();
        let (wanted, air) = (|x| level.glyph(Cell::new(x, y)), Tile::Air.glyph());
        let usual = |plain| Tile::from_glyph(plain).map_or(plain, Tile::glyph);
        let glyph = |x: i32| match typed.get((x + left) as usize) {
            Some(&(raw, plain)) if usual(plain) == wanted(x) => raw,
            _ if wanted(x) == air => self.air,
            _ => wanted(x),
        };
        let is_needed =
            |&x: &i32| self.is_square || wanted(x) != air || x + left < typed.len() as i32;
        let length = (0..level.width).rfind(is_needed).map_or(0, |last| last + 1);
        (0..length).map(glyph).collect::<String>().trim_end().into()
    }
}

/// Trailing spaces do not count, so if no row reaches the right edge, one gets a dot there:
/// a row that has changed anyway, if there is one.
fn hold_width<'a>(rows: &mut [String], width: usize, old: impl Fn(usize) -> &'a str) {
    if rows.iter().all(|row| row.chars().count() < width) {
        let y = (0..rows.len()).find(|&y| rows[y] != old(y)).unwrap_or(rows.len() - 1);
        rows[y] = format!("{:1$}.", rows[y], width - 1);
    }
}

/// `old` with other glyphs. Its comment stays in its column if there is room.
fn with_glyphs(old: &Typed, glyphs: String, has_comment: bool) -> Typed {
    let tail = &old.text[old.content().len()..];
    let text = if has_comment == old.comment().is_empty() {
        glyphs
    } else if has_comment && glyphs.chars().count() != old.content().chars().count() {
        let column = old.text.chars().count() - tail.trim_start().chars().count();
        format!("{glyphs:0$} {1}", column - 1, tail.trim_start())
    } else {
        glyphs + tail
    };
    Typed { text, ..*old }
}
