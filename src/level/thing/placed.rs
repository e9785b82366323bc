//! The things of a [`Level`]: what each digit stands for, and the cells that hold one.
//!
//! A *thing* is a tile with settings of its own, such as a speed. The header gives it a digit,
//! which places it in the grid. That cell's tile is the thing's, so only code that needs the
//! settings has to know about digits.

use std::ops::Range;

use super::{Setting, Thing, Upgrade};
use crate::collide::Cell;
use crate::level::comments::push_header_comment;
use crate::level::{HeaderKey, HeaderLine, Level, Settings, TextError, Tile, Tuning};

/// Whether a header can give `glyph` a meaning. Letters outside ASCII count as digits, for levels
/// with more than ten kinds of thing.
fn is_digit(glyph: char) -> bool {
    glyph.is_ascii_digit() || (glyph.is_alphabetic() && !glyph.is_ascii())
}

/// The digit that `word` is, if it is just that.
pub(in crate::level) fn digit_named(word: &str) -> Option<char> {
    word.trim().parse().ok().filter(|&glyph| is_digit(glyph))
}

/// Every digit, in the order in which they are given out: `1` to `0`, then Greek and Cyrillic small
/// letters, then Chinese characters.
pub(crate) fn digits() -> impl Iterator<Item = char> {
    ('1'..='9').chain(['0']).chain('α'..='ω').chain('а'..='я').chain('一'..='龥')
}

#[doc(hidden)]
impl Level {
    /// Each digit that the header defines, and what it stands for.
    pub fn things(&self) -> impl Iterator<Item = (char, &Thing)> {
        self.settings.things.iter().map(|(&digit, thing)| (digit, thing))
    }

    /// Each cell that holds a digit, and what that stands for.
    pub fn placed_things(&self) -> impl Iterator<Item = (Cell, &Thing)> {
        self.digits.iter().map(|(&cell, digit)| (cell, &self.settings.things[digit]))
    }

    /// What the digit in `cell` stands for, if it holds one.
    pub fn thing(&self, cell: Cell) -> Option<&Thing> {
        self.meaning(*self.digits.get(&cell)?)
    }

    pub(crate) fn meaning(&self, digit: char) -> Option<&Thing> {
        self.settings.things.get(&digit)
    }

    /// The character in `cell`: a digit, or its tile's glyph.
    pub fn glyph(&self, cell: Cell) -> char {
        self.digits.get(&cell).copied().unwrap_or_else(|| self.tile(cell).glyph())
    }

    /// The tuning, with the speed and cycle length of the thing in `cell` in place of the level's.
    pub fn tuning_at(&self, cell: Cell) -> Tuning {
        self.thing(cell).map_or(*self.tuning(), |thing| thing.tuned(*self.tuning()))
    }

    /// The channel of the switch, plate or block in `cell`.
    pub fn channel(&self, cell: Cell) -> u8 {
        self.thing(cell).map_or(1, |thing| thing.channel)
    }

    /// What the ability pickup in `cell` gives.
    pub fn upgrade(&self, cell: Cell) -> Upgrade {
        self.thing(cell).map(|thing| thing.upgrade).unwrap_or_default()
    }

    /// The columns that the thing in `cell` covers. That is one column, except that a row of the
    /// same platform glyph is one wide platform.
    pub fn columns_of_thing(&self, cell: Cell) -> Range<i32> {
        let is_wide = self.tile(cell).attributes().spawns.is_some_and(|kind| kind.joins_in_rows());
        let joins = |dx| is_wide && self.glyph(cell.offset(dx, 0)) == self.glyph(cell);
        let reach = |way: i32| (1..self.width).take_while(|n| joins(way * n)).count() as i32;
        cell.x - reach(-1)..cell.x + reach(1) + 1
    }

    /// Makes `digit` stand for `thing`, and updates the cells that hold it. Fails if `thing` cannot
    /// be written as text and read back.
    pub(crate) fn define(&mut self, digit: char, thing: &Thing) -> Result<(), TextError> {
        let thing = thing.checked()?;
        self.add_to_header(HeaderKey::Digit(digit));
        let is_its = |line: &HeaderLine| line.key == Some(HeaderKey::Digit(digit));
        // A sign's text runs to the end of its line, so a comment there moves above it.
        if let Some(index) = self.header.iter().position(is_its)
            && thing.tile.takes(Setting::Text)
            && !self.header[index].comment.is_empty()
        {
            let comment = std::mem::take(&mut self.header[index].comment);
            let below = self.header.split_off(index);
            push_header_comment(&mut self.header, &comment);
            self.header.extend(below);
        }
        self.settings.things.insert(digit, thing);
        self.refresh_digits();
        Ok(())
    }

    /// Removes the line of a digit that no cell holds, unless there is a comment on it.
    pub(crate) fn undefine(&mut self, digit: char) {
        let is_its = |line: &HeaderLine| line.key == Some(HeaderKey::Digit(digit));
        if self.header.iter().any(|line| is_its(line) && line.comment.is_empty()) {
            self.header.retain(|line| !is_its(line));
            self.settings.things.remove(&digit);
        }
    }

    /// Gives each cell that holds a digit the tile that it stands for.
    pub(in crate::level) fn refresh_digits(&mut self) {
        for (cell, digit) in &self.digits {
            self.tiles[(cell.y * self.width + cell.x) as usize] = self.settings.things[digit].tile;
        }
    }

    /// A digit to give a new meaning: the first that has none, or else one that no cell holds.
    pub(crate) fn spare_digit(&self) -> Result<char, TextError> {
        let numerals = || digits().take_while(char::is_ascii);
        let is_new = |digit: &char| self.meaning(*digit).is_none();
        let is_unused = |digit: &char| !self.digits.values().any(|used| used == digit);
        let spare = numerals().find(is_new).or_else(|| numerals().find(is_unused));
        spare.or_else(|| digits().find(is_new)).ok_or_else(|| {
            TextError::new("the level has too many kinds of thing", "make some of them alike")
        })
    }
}

impl Settings {
    /// What a character of the grid means: its tile, and itself if it is a digit.
    pub(in crate::level) fn resolve(&self, glyph: char) -> Option<(Tile, Option<char>)> {
        let defined = || Some((self.things.get(&glyph)?.tile, Some(glyph)));
        Tile::from_glyph(glyph).map(|tile| (tile, None)).or_else(defined)
    }
}
