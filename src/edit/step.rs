//! [`Step`]: what one undo takes back. An edit stores what changed, not a copy of the grid.

use std::mem;

use glam::{IVec2, ivec2};

use super::CellRect;
use super::cell_rect::vector;
use crate::collide::Cell;
use crate::level::{Level, Original, TextError, Thing, Tile, Wording};

/// Changes to a level, in the order in which they were made. Making them checks nothing.
#[derive(Clone, Debug, Default)]
pub(super) struct Step(Vec<Change>);

/// A swap of its contents with the level's, so one operation is both undo and redo.
#[derive(Clone, Debug)]
enum Change {
    /// Consecutive cells, counted row by row, that swap the glyph `present` for `other`.
    Run { start: u32, length: u32, present: char, other: char },
    /// The header and comments to swap in.
    Wording(Box<Wording>),
    /// The extent of the grid to swap in. Whatever it cuts off is air.
    Frame(Box<Frame>),
    /// A whole other file to swap in.
    File(Box<(Level, Manner)>),
}

/// How a level's file was typed, and where the draft's corner was when it was read.
#[derive(Clone, Debug)]
pub(super) struct Manner {
    pub original: Original,
    pub corner: IVec2,
}

#[derive(Clone, Debug)]
struct Frame {
    corner: IVec2,
    size: IVec2,
    /// Where the comments are in that extent.
    wording: Wording,
}

impl Change {
    fn flip(&mut self, level: &mut Level, manner: &mut Manner) {
        match self {
            Change::Run { start, length, present, other } => {
                level.fill(*start as usize..(*start + *length) as usize, *other);
                mem::swap(present, other);
            }
            Change::Wording(wording) => level.swap_wording(wording),
            Change::Frame(frame) => {
                let back = reframe(level, frame.corner, frame.size);
                level.swap_wording(&mut frame.wording);
                **frame = back;
            }
            Change::File(file) => {
                mem::swap(level, &mut file.0);
                mem::swap(manner, &mut file.1);
            }
        }
    }
}

/// Changes the extent of the grid, and gives the way back.
fn reframe(level: &mut Level, corner: IVec2, size: IVec2) -> Frame {
    let back =
        Frame { corner: -corner, size: CellRect::of(level).size(), wording: level.wording() };
    level.reframe(corner, size);
    back
}

impl Step {
    /// A step that, when it is flipped, puts another file in place of the draft's.
    pub fn to_file(level: Level, manner: Manner) -> Step {
        Step(vec![Change::File(Box::new((level, manner)))])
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

    /// Sets a header key. A value that the level has already adds no line.
    pub fn set(&mut self, level: &mut Level, key: &str, value: &str) -> Result<(), TextError> {
        let (old_value, mut wording) = (level.get(key)?, level.wording());
        level.set(key, value)?;
        if level.get(key)? == old_value {
            level.swap_wording(&mut wording);
        } else {
            self.0.push(Change::Wording(Box::new(wording)));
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
            let wording = level.wording();
            level.define(digit, thing)?;
            self.0.push(Change::Wording(Box::new(wording)));
        }
        Ok(())
    }

    /// The glyph for `thing`. If no digit stands for it, one is defined: `liked` if that is free.
    pub fn glyph_for(
        &mut self,
        level: &mut Level,
        thing: &Thing,
        liked: Option<char>,
    ) -> Result<char, TextError> {
        if thing.is_plain() && liked.is_none() {
            return Ok(thing.tile.glyph());
        }
        let thing = &thing.checked()?;
        let same = liked.filter(|&digit| level.meaning(digit) == Some(thing));
        let known = same.or_else(|| level.things().find(|pair| pair.1 == thing).map(|pair| pair.0));
        let digit = known.or(liked.filter(|&digit| level.meaning(digit).is_none()));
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
            let back = reframe(level, vector(area.first()), area.size());
            self.0.push(Change::Frame(Box::new(back)));
        }
    }

    /// Adds the changes of a step that was made after this one.
    pub fn append(&mut self, mut later: Step) {
        self.0.append(&mut later.0);
    }

    /// Takes the step back, or makes it again if it was taken back. Returns the cell that has
    /// become the top-left one.
    pub fn flip(&mut self, level: &mut Level, manner: &mut Manner) -> IVec2 {
        self.0.reverse();
        self.0.iter_mut().for_each(|change| change.flip(level, manner));
        self.corner()
    }

    /// The cell that the step made the top-left one.
    pub fn corner(&self) -> IVec2 {
        let corner = |change: &Change| match change {
            Change::Frame(back) => -back.corner,
            _ => ivec2(0, 0),
        };
        self.0.iter().map(corner).sum()
    }
}
