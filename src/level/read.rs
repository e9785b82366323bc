//! The parser of level text: a header of `key: value` lines, then the grid, with `;` comments.
//!
//! A *digit* is a grid character that the header defines, as in `1: walker, speed 1.5`.

use std::collections::{BTreeMap, BTreeSet};

use super::comments::{GridComment, push_header_comment};
use super::decode::normalise_whitespace;
use super::thing::digit_named;
use super::{
    GridComments, HeaderKey, HeaderLine, KeyValues, Level, Line, MAX_SIDE, MAX_TEXT_BYTES,
    Settings, TextError, Thing, Tile, decode, printable, quoted, too_large,
};
use crate::collide::Cell;

impl Level {
    /// Reads a level file in UTF-8, UTF-16 or Windows-1252.
    pub fn from_bytes(bytes: &[u8]) -> Result<Level, TextError> {
        Level::from_bytes_with(bytes, &KeyValues::default())
    }

    /// Reads a level file that belongs to a game, whose `defaults` count where its header is silent.
    pub fn from_bytes_with(bytes: &[u8], defaults: &KeyValues) -> Result<Level, TextError> {
        check_size(bytes.len())?;
        Parser::read(Line::all(&decode(bytes)), defaults)
    }

    /// Reads level text.
    pub fn parse(text: &str) -> Result<Level, TextError> {
        check_size(text.len())?;
        Level::from_lines(Line::all(&normalise_whitespace(text)))
    }

    /// Reads lines that keep their own numbers, for a level inside another file.
    pub(crate) fn from_lines<'a>(
        lines: impl Iterator<Item = Line<'a>>,
    ) -> Result<Level, TextError> {
        Parser::read(lines, &KeyValues::default())
    }
}

fn check_size(bytes: usize) -> Result<(), TextError> {
    if bytes > MAX_TEXT_BYTES {
        let message = format!("the file is over the limit of {} MiB", MAX_TEXT_BYTES >> 20);
        return Err(TextError::new(message, "check that it is a level, or make it smaller"));
    }
    Ok(())
}

/// A line of the grid, and the glyphs on it.
#[derive(Clone, Copy)]
struct Row<'a> {
    line: Line<'a>,
    glyphs: &'a str,
}

#[derive(Default)]
struct Parser<'a> {
    /// It has only the digits until the whole header has been read.
    settings: Settings,
    own_keys: KeyValues,
    header: Vec<HeaderLine>,
    /// The line of each key and digit so far, by its name.
    keys: BTreeMap<String, Line<'a>>,
    rows: Vec<Row<'a>>,
    /// Blank lines since the last row. They become rows of air only if another row follows.
    blanks: usize,
    grid_comments: GridComments,
}

impl<'a> Parser<'a> {
    fn read(
        lines: impl Iterator<Item = Line<'a>>,
        defaults: &KeyValues,
    ) -> Result<Level, TextError> {
        let mut parser = Parser::default();
        for line in lines {
            parser.take(line)?;
        }
        parser.resolve_keys(defaults)?;
        parser.finish()
    }

    /// Each key has been checked by itself, so all that can fail is a jump that fits no tuning.
    fn resolve_keys(&mut self, defaults: &KeyValues) -> Result<(), TextError> {
        self.settings.resolve_keys(&self.own_keys, defaults).map_err(|error| {
            let lines = KeyValues::JUMP_KEYS.iter().filter_map(|&key| self.keys.get(key));
            let last = lines.max_by_key(|line| line.number);
            last.into_iter().fold(error, |error, &line| error.at(line, 0))
        })
    }

    fn take(&mut self, line: Line<'a>) -> Result<(), TextError> {
        let (content, comment) = split_comment(line.text);
        match content.split_once(':') {
            Some((word, _)) if is_key_like(word) => self.take_key(line, word)?,
            _ if content.is_empty() => self.take_blank_or_comment(comment),
            _ => self.take_row(Row { line, glyphs: content }, comment)?,
        }
        Ok(())
    }

    /// A blank line, or one with only a comment.
    fn take_blank_or_comment(&mut self, comment: &str) {
        if self.rows.is_empty() {
            let is_blank = |comment: &str| comment.is_empty() || comment.ends_with('\n');
            let last = self.header.last();
            // Keep a blank line only after a key or a comment, so several in a row become one.
            let after_text =
                last.is_some_and(|last| last.key.is_some() || !is_blank(&last.comment));
            if after_text || !comment.is_empty() {
                push_header_comment(&mut self.header, &cleaned(comment));
            }
        } else if comment.is_empty() {
            self.blanks += 1;
        } else {
            self.push_comment(false, comment);
        }
    }

    /// Keeps a comment in the grid: `beside` the last row, or else on a line of its own below it.
    fn push_comment(&mut self, beside: bool, comment: &str) {
        let row = (self.rows.len() + self.blanks).min(MAX_SIDE as usize) as i32 - 1;
        self.grid_comments.push(GridComment { row, beside, comment: &cleaned(comment) });
    }

    fn take_key(&mut self, line: Line<'a>, word: &'a str) -> Result<(), TextError> {
        let at_key = |error: TextError| error.at_part(line, word.trim_start());
        if let Some(&first) = self.rows.first() {
            // A key below a row is more often a stray line above the keys, so report that line
            // first.
            self.check_title(true)?;
            // A digit in the first row is no error if this line defines a digit.
            let stray = first.glyphs.chars().enumerate().find(|&(_, glyph)| {
                self.settings.resolve(glyph).is_none()
                    && digit_named(word).is_none_or(|_| !glyph.is_ascii_digit())
            });
            if let Some((offset, glyph)) = stray {
                return Err(unknown_glyph(glyph, first.glyphs).at(first.line, offset));
            }
            let help = "move this line above the grid, or start it with `;` to make it a comment";
            return Err(at_key(TextError::new("a `key: value` line inside the grid", help)));
        }
        let subject = HeaderKey::named(word.trim()).map_err(at_key)?;
        if let Some(first) = self.keys.insert(subject.name(), line) {
            let message = format!("`{}` is already set on line {}", subject.name(), first.number);
            return Err(at_key(TextError::new(message, "keep one of the two lines")));
        }
        let rest = &line.text[word.len() + 1..];
        let comment = match subject {
            HeaderKey::Key(key) => {
                let (value, comment) = if key.is_text() { (rest, "") } else { split_comment(rest) };
                let value = value.trim_start();
                let inserted = self.own_keys.insert(key.name(), value);
                inserted.map_err(|error| error.at_part(line, value))?;
                comment
            }
            HeaderKey::Digit(digit) => {
                let (thing, comment) = Thing::read(line, rest)?;
                self.settings.things.insert(digit, thing);
                comment
            }
        };
        self.header.push(HeaderLine { key: Some(subject), comment: cleaned(comment) });
        Ok(())
    }

    fn take_row(&mut self, row: Row<'a>, comment: &str) -> Result<(), TextError> {
        let height = self.rows.len() + self.blanks + 1;
        if height > MAX_SIDE as usize {
            return Err(too_large("too many rows").at(row.line, 0));
        }
        self.rows.resize(height - 1, Row { glyphs: "", ..row });
        self.rows.push(row);
        self.blanks = 0;
        if !comment.is_empty() {
            self.push_comment(true, comment);
        }
        Ok(())
    }

    /// Refuses a first row that is really a title, such as `Boss`, whose letters may all be glyphs.
    /// `more_follows` says that the rows below have not all been read.
    fn check_title(&self, more_follows: bool) -> Result<(), TextError> {
        let [Row { line, glyphs }, below @ ..] = &self.rows[..] else { return Ok(()) };
        let words = glyphs.trim();
        let has_start = |glyphs: &str| glyphs.contains(['P', 'p']);
        let holds_the_start =
            has_start(words) && !more_follows && !below.iter().any(|row| has_start(row.glyphs));
        let is_title = if glyphs
            .chars()
            .all(|c| c.is_ascii_digit() || self.settings.resolve(c).is_some())
        {
            let name = words.trim_end_matches(|c: char| c == '!' || c.is_ascii_digit());
            name.chars().all(|c| c.is_ascii_alphabetic() || c == ' ')
                && name.split(' ').any(is_word)
                && (is_capitalised(words)
                    || below.first().is_none_or(|next| next.glyphs.len() != glyphs.len()))
        } else {
            let letters = words.chars().filter(|c| c.is_alphanumeric()).count();
            is_word(words) && letters * 2 > words.chars().count() && !words.starts_with(['#', '/'])
        };
        if !is_title || holds_the_start {
            return Ok(());
        }
        let first_word = words.split([' ', '=', ',', '.', ')']).next().unwrap_or(words);
        let error = match HeaderKey::named(first_word) {
            Ok(key) => {
                let help = format!("write a colon after the key: `{}: ...`", key.name());
                TextError::new("a key without a colon", help)
            }
            Err(_) => {
                let line = quoted(&format!("name: {words}"));
                let help = format!("to name the level write {line}; a comment starts with `;`");
                TextError::new("this looks like a title, not a row of tiles", help)
            }
        };
        Err(error.at_part(*line, words))
    }

    fn finish(self) -> Result<Level, TextError> {
        if self.rows.is_empty() {
            let message =
                if self.header.is_empty() { "the file is empty" } else { "the level has no grid" };
            let help = "draw the level in rows: `#` is solid, `P` the start and `G` the goal";
            return Err(TextError::new(message, help).at(Line { number: 1, text: "" }, 0));
        }
        self.check_title(false)?;
        let width = self.rows.iter().map(|row| row.glyphs.chars().count()).max().unwrap_or(0);
        let (mut tiles, mut digits) = (Vec::new(), Vec::new());
        for (Row { line, glyphs }, y) in self.rows.iter().zip(0..) {
            for (glyph, x) in glyphs.chars().zip(0..) {
                if x == MAX_SIDE {
                    return Err(too_large("this row is too long").at(*line, x as usize));
                }
                let Some((tile, digit)) = self.settings.resolve(glyph) else {
                    return Err(unknown_glyph(glyph, glyphs).at(*line, x as usize));
                };
                tiles.push(tile);
                digits.extend(digit.map(|digit| (Cell::new(x, y), digit)));
            }
            tiles.resize((y as usize + 1) * width.min(MAX_SIDE as usize), Tile::Air);
        }
        let Parser { settings, header, rows, mut grid_comments, .. } = self;
        let (width, height) = (width as i32, rows.len() as i32);
        // Blank lines below the grid did not become rows.
        grid_comments.relocate(|row, beside| (row.min(height - 1), beside));
        let (digits, (start, derived)) = (digits.into_iter().collect(), Default::default());
        let level =
            Level { width, height, tiles, digits, start, derived, settings, header, grid_comments };
        level
            .validated()
            .map_err(|(error, cell)| error.at(rows[cell.y as usize].line, cell.x as usize))
    }
}

/// A comment as a level keeps it.
fn cleaned(comment: &str) -> String {
    let mut kept = printable(comment);
    kept.truncate(kept.trim_end().len());
    kept
}

/// What comes before the first `;`, and the comment from there on, without trailing spaces.
pub(super) fn split_comment(text: &str) -> (&str, &str) {
    let (content, comment) = text.split_at(text.find(';').unwrap_or(text.len()));
    (content.trim_end(), comment.trim_end())
}

/// Whether the text before a colon is meant as a key, and is not a row with a stray colon.
fn is_key_like(word: &str) -> bool {
    word.trim_start().starts_with(char::is_alphanumeric) && !word.contains(['#', '.'])
}

/// Whether `text` could be a word of a title: it has at least three different characters, which
/// rows of tiles such as `ooo` and `KK` do not.
fn is_word(text: &str) -> bool {
    let mut seen = BTreeSet::new();
    text.to_lowercase().chars().filter(|&letter| seen.insert(letter)).nth(2).is_some()
}

/// Whether `text` is typed as `Boss` is. That row of tiles would be written `BoSS`.
fn is_capitalised(text: &str) -> bool {
    let mut letters = text.chars();
    letters.next().is_some_and(char::is_uppercase)
        && !letters.clone().any(char::is_uppercase)
        && letters
            .any(|letter| Tile::from_glyph(letter).is_some_and(|tile| tile.glyph().is_uppercase()))
}

fn unknown_glyph(glyph: char, row: &str) -> TextError {
    let code = format!("U+{:04X}", u32::from(glyph));
    let message = match glyph {
        '\t' => {
            let help = "use `.` or spaces for air: editors disagree on how wide a tab is";
            return TextError::new("a tab in the grid", help);
        }
        '\0' => return TextError::new("this is not a text file", "save the level as plain text"),
        '0'..='9' => format!("unknown glyph `{glyph}`: no line above the grid defines it"),
        _ if glyph.is_ascii_graphic() => format!("unknown glyph `{glyph}`"),
        _ if glyph.is_control() => format!("unknown glyph {code}"),
        _ => format!("unknown glyph `{glyph}` ({code})"),
    };
    let help = match glyph {
        '0' => "a coin is the letter `o`; or define the digit, as in `0: walker, right`".into(),
        '1'..='9' => {
            format!("add a line such as `{glyph}: walker, speed 1.5` or `{glyph}: sign, Hello`")
        }
        '\\' => "ramps are `(` and `)`, so `(##)` is a hill; `/` is a beam".into(),
        '…' => "an editor may have joined three dots: type `...` again".into(),
        _ if glyph.is_alphabetic() && (row.starts_with("# ") || row.starts_with("//")) => {
            "a comment starts with `;`, and a title with `name:`".into()
        }
        _ => {
            let glyphs: Vec<_> = Tile::ALL.iter().map(|tile| tile.glyph().to_string()).collect();
            format!("use one of {}", glyphs.join(" "))
        }
    };
    TextError::new(message, help)
}
