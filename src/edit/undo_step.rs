//! [`UndoStep`]: the changes that one undo reverts. Edits change the level through its methods,
//! which record runs of changed cells, and never a copy of the grid.
//!
//! A *digit* is a character of the grid that a header line defines, as a tile with settings.

use std::mem;

use glam::IVec2;

use super::cell_rect::{CellRect, to_vector};
use crate::collide::Cell;
use crate::level::{HeaderAndComments, Level, Original, TextError, Thing, Tile};

/// Changes to a level, in the order in which they were last applied. Nothing here validates the
/// level: the draft does that afterwards.
#[derive(Clone, Debug, Default)]
pub(super) struct UndoStep(Vec<Change>);

/// One change, holding the state that the level does not have now. Swapping the two states undoes
/// it, and swapping them again redoes it.
#[derive(Clone, Debug)]
enum Change {
    /// Consecutive cells, counted row by row, that hold the glyph `present` and would get `other`.
    Run { start: u32, length: u32, present: char, other: char },
    /// The header and comments to swap in.
    HeaderAndComments(Box<HeaderAndComments>),
    /// The bounds of the grid to swap in. Any cells that they cut off are air by then.
    Bounds(Box<Bounds>),
    /// A whole other file to swap in.
    File(Box<(Level, SourceText)>),
}

/// The text that a level was read from, which is kept so that saving rewrites only what changed.
#[derive(Clone, Debug)]
pub(super) struct SourceText {
    pub original: Original,
    /// How far resizing had moved the grid's top-left corner when the text was read, in cells. It
    /// matches the text's rows up with the grid's after another resize.
    pub corner: IVec2,
}

#[derive(Clone, Debug)]
struct Bounds {
    /// The cell that becomes the top-left one.
    corner: IVec2,
    size: IVec2,
    /// The header and comments for these bounds: a resize moves the comments on rows.
    header: HeaderAndComments,
}

impl Change {
    fn toggle(&mut self, level: &mut Level, source: &mut SourceText) {
        match self {
            Change::Run { start, length, present, other } => {
                level.fill(*start as usize..(*start + *length) as usize, *other);
                mem::swap(present, other);
            }
            Change::HeaderAndComments(header) => level.swap_header_and_comments(header),
            Change::Bounds(bounds) => {
                let previous = set_bounds(level, bounds.corner, bounds.size);
                level.swap_header_and_comments(&mut bounds.header);
                **bounds = previous;
            }
            Change::File(file) => {
                mem::swap(level, &mut file.0);
                mem::swap(source, &mut file.1);
            }
        }
    }
}

/// Changes the bounds of the grid, and returns the bounds that would undo that.
fn set_bounds(level: &mut Level, corner: IVec2, size: IVec2) -> Bounds {
    let previous = Bounds {
        corner: -corner,
        size: CellRect::of(level).size(),
        header: level.header_and_comments(),
    };
    level.reframe(corner, size);
    previous
}

impl UndoStep {
    /// A step that replaces the level and its text when it is first toggled.
    pub fn replacing_file(level: Level, source: SourceText) -> UndoStep {
        UndoStep(vec![Change::File(Box::new((level, source)))])
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Puts a tile's glyph or a defined digit in `cell`, if that is in the grid.
    pub fn put(&mut self, level: &mut Level, cell: Cell, glyph: char) {
        let old = level.glyph(cell);
        if old == glyph || !CellRect::of(level).contains(cell) {
            return;
        }
        let index = (cell.y * level.width() + cell.x) as u32;
        level.fill(index as usize..index as usize + 1, glyph);
        match self.0.last_mut() {
            Some(Change::Run { start, length, present, other })
                if (*start + *length, *present, *other) == (index, glyph, old) =>
            {
                *length += 1;
            }
            _ => self.0.push(Change::Run { start: index, length: 1, present: glyph, other: old }),
        }
    }

    /// Sets a header key. If the level has that value already, its text is left as it is.
    pub fn set(&mut self, level: &mut Level, key: &str, value: &str) -> Result<(), TextError> {
        let (old_value, mut header) = (level.get(key)?, level.header_and_comments());
        level.set(key, value)?;
        if level.get(key)? == old_value {
            level.swap_header_and_comments(&mut header);
        } else {
            self.0.push(Change::HeaderAndComments(Box::new(header)));
        }
        Ok(())
    }

    /// Makes `digit` stand for `thing`.
    pub fn define(
        &mut self,
        level: &mut Level,
        digit: char,
        thing: &Thing,
    ) -> Result<(), TextError> {
        if level.meaning(digit) != Some(thing) {
            let header = level.header_and_comments();
            level.define(digit, thing)?;
            self.0.push(Change::HeaderAndComments(Box::new(header)));
        }
        Ok(())
    }

    /// Removes the definition of a digit that no cell holds.
    pub fn undefine(&mut self, level: &mut Level, digit: char) {
        self.0.push(Change::HeaderAndComments(Box::new(level.header_and_comments())));
        level.undefine(digit);
    }

    /// The glyph for `thing`. If no digit stands for it, one is defined: `preferred` if it is free.
    pub fn glyph_for(
        &mut self,
        level: &mut Level,
        thing: &Thing,
        preferred: Option<char>,
    ) -> Result<char, TextError> {
        if thing.is_plain() && preferred.is_none() {
            return Ok(thing.tile.glyph());
        }
        let thing = &thing.checked()?;
        let same = preferred.filter(|&digit| level.meaning(digit) == Some(thing));
        let known = same.or_else(|| level.things().find(|pair| pair.1 == thing).map(|pair| pair.0));
        let digit = known.or(preferred.filter(|&digit| level.meaning(digit).is_none()));
        let digit = digit.map_or_else(|| level.spare_digit(), Ok)?;
        self.define(level, digit, thing).map(|()| digit)
    }

    /// Makes `area` the whole grid.
    pub fn resize(&mut self, level: &mut Level, area: CellRect) {
        let whole = CellRect::of(level);
        if area != whole {
            for cell in whole.cells().filter(|&cell| !area.contains(cell)) {
                self.put(level, cell, Tile::Air.glyph());
            }
            let previous = set_bounds(level, to_vector(area.first()), area.size());
            self.0.push(Change::Bounds(Box::new(previous)));
        }
    }

    /// Adds the changes of a step that was made after this one.
    pub fn append(&mut self, mut later: UndoStep) {
        self.0.append(&mut later.0);
    }

    /// Undoes the step, or redoes it if it is undone. Returns how far that moved the grid's corner.
    pub fn toggle(&mut self, level: &mut Level, source: &mut SourceText) -> IVec2 {
        self.0.reverse();
        self.0.iter_mut().for_each(|change| change.toggle(level, source));
        self.corner_shift()
    }

    /// How far the step moved the grid's top-left corner, in cells, when it was last applied.
    pub fn corner_shift(&self) -> IVec2 {
        let corner = |change: &Change| match change {
            Change::Bounds(previous) => -previous.corner,
            _ => IVec2::ZERO,
        };
        self.0.iter().map(corner).sum()
    }
}
