//! [`Edit`]: what can be asked for, and the cells that each request comes to.

use std::collections::BTreeMap;

use glam::IVec2;

use super::cell_rect::{cell, vector, within_reach};
use super::ramp::slope;
use super::step::Step;
use super::{CellRect, Clip};
use crate::collide::Cell;
use crate::level::{Level, MAX_SIDE, TextError, Thing, Tile, too_large};

/// A change to a level. Whatever falls outside the grid is left out.
///
/// Tiles go round the start, and painting [`Tile::Start`] moves it, so there is always one.
/// A [`Thing`] is painted as the digit that stands for it, which is defined if there is none.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Edit<'a> {
    /// Paints a straight line from one cell to another, both included.
    Line(Cell, Cell, Tile),
    /// Paints every cell of an area.
    Rectangle(CellRect, Tile),
    /// Paints a cell, and all that hold the same glyph and are joined to it by their sides.
    Fill(Cell, Tile),
    /// A line of a thing.
    LineOf(Cell, Cell, &'a Thing),
    /// A rectangle of a thing.
    RectangleOf(CellRect, &'a Thing),
    /// A fill with a thing.
    FillOf(Cell, &'a Thing),
    /// Changes the one thing in a cell, such as a whole platform, and no other that is like it.
    Adjust(Cell, &'a Thing),
    /// Makes a slope of ramps from one cell to another, with ground under it. One that would be
    /// too steep or too gentle stops short.
    Ramp(Cell, Cell),
    /// Pastes a clip with its top-left corner in a cell. Its air covers nothing.
    Paste(&'a Clip, Cell),
    /// Moves what is in an area, the start too, by a number of cells. Its air covers nothing.
    Move(CellRect, IVec2),
    /// Makes an area the whole grid, cutting off what is outside it. New cells are air.
    Resize(CellRect),
    /// Sets a header key or a digit to a value, as [`Level::set`] does.
    Set(&'a str, &'a str),
}

impl Edit<'_> {
    /// Changes `level`, recording it in `step`. After an error, the step must be taken back.
    pub(super) fn make(self, level: &mut Level, step: &mut Step) -> Result<(), TextError> {
        let whole = CellRect::of(level);
        let inside = |area: CellRect| area.overlap(whole).into_iter().flat_map(CellRect::cells);
        match self {
            Edit::Line(_, to, Tile::Start) | Edit::Fill(to, Tile::Start) => {
                move_start(level, step, to)
            }
            Edit::Rectangle(area, Tile::Start) => move_start(level, step, area.last()),
            Edit::Line(from, to, tile) => paint_all(level, step, line(from, to), &tile.into()),
            Edit::Rectangle(area, tile) => paint_all(level, step, inside(area), &tile.into()),
            Edit::Fill(seed, tile) => paint_all(level, step, flood(level, seed), &tile.into()),
            Edit::LineOf(_, to, thing) | Edit::FillOf(to, thing) | Edit::Adjust(to, thing)
                if thing.tile == Tile::Start =>
            {
                move_start(level, step, to)
            }
            Edit::RectangleOf(area, thing) if thing.tile == Tile::Start => {
                move_start(level, step, area.last())
            }
            Edit::LineOf(from, to, thing) => paint_all(level, step, line(from, to), thing),
            Edit::RectangleOf(area, thing) => paint_all(level, step, inside(area), thing),
            Edit::FillOf(seed, thing) => paint_all(level, step, flood(level, seed), thing),
            Edit::Adjust(cell, thing) => adjust(level, step, cell, thing),
            Edit::Ramp(from, to) => {
                let tiles = slope(level, from, to).into_iter();
                paint(level, step, tiles.map(|(cell, tile)| (cell, tile.glyph())))
            }
            Edit::Paste(clip, at) => paste(level, step, clip, at),
            Edit::Move(area, by) => match area.overlap(whole) {
                Some(area) if by != IVec2::ZERO => shift(level, step, area, within_reach(by)),
                _ => Ok(()),
            },
            Edit::Resize(area) if area.size().max_element() > MAX_SIDE => {
                Err(too_large("the level would be too large"))
            }
            Edit::Resize(area) if !area.contains(level.start()) => Err(start_outside()),
            Edit::Resize(area) => {
                step.resize(level, area);
                Ok(())
            }
            Edit::Set(key, value) => step.set(level, key, value),
        }
    }
}

fn paint_all(
    level: &mut Level,
    step: &mut Step,
    cells: impl Iterator<Item = Cell>,
    thing: &Thing,
) -> Result<(), TextError> {
    let whole = CellRect::of(level);
    let mut cells = cells.filter(|&cell| whole.contains(cell)).peekable();
    if cells.peek().is_none() {
        return Ok(());
    }
    let glyph = step.glyph_for(level, thing, None)?;
    paint(level, step, cells.map(|cell| (cell, glyph)))
}

/// A digit that stands for this one thing alone is given the new meaning, so none is left unused.
fn adjust(level: &mut Level, step: &mut Step, cell: Cell, thing: &Thing) -> Result<(), TextError> {
    let (columns, glyph) = (level.row_of(cell), level.glyph(cell));
    let users = level.placed_things().filter(|&(other, _)| level.glyph(other) == glyph).count();
    if users == columns.len() {
        return step.define(level, glyph, thing);
    }
    paint_all(level, step, columns.map(|x| Cell::new(x, cell.y)), thing)
}

fn paste(level: &mut Level, step: &mut Step, clip: &Clip, at: Cell) -> Result<(), TextError> {
    let (whole, mut renamed, mut glyphs) = (CellRect::of(level), BTreeMap::new(), Vec::new());
    for (cell, old, thing) in clip.glyphs_at(at).filter(|placed| whole.contains(placed.0)) {
        if let Some(thing) = thing
            && !renamed.contains_key(&old)
        {
            // Its first cell is painted at once, so that its digit is not taken for an unused one.
            let new = step.glyph_for(level, thing, Some(old))?;
            if cell == level.start() {
                continue;
            }
            step.put(level, cell, new);
            renamed.insert(old, new);
        }
        glyphs.push((cell, renamed.get(&old).copied().unwrap_or(old)));
    }
    paint(level, step, glyphs.into_iter())
}

/// Paints the cells, except for the start. Painting the start alone is an error.
fn paint(
    level: &mut Level,
    step: &mut Step,
    glyphs: impl Iterator<Item = (Cell, char)>,
) -> Result<(), TextError> {
    let mut met_start = false;
    for (cell, glyph) in glyphs {
        if level.tile(cell) == Tile::Start {
            met_start = true;
        } else {
            step.put(level, cell, glyph);
        }
    }
    if met_start && step.is_empty() {
        return Err(TextError::new(
            "a level needs its start",
            "paint the start elsewhere to move it",
        ));
    }
    Ok(())
}

fn move_start(level: &mut Level, step: &mut Step, to: Cell) -> Result<(), TextError> {
    if !CellRect::of(level).contains(to) {
        return Err(start_outside());
    }
    if to != level.start() {
        step.put(level, level.start(), Tile::Air.glyph());
        step.put(level, to, Tile::Start.glyph());
    }
    Ok(())
}

fn start_outside() -> TextError {
    TextError::new("the start would be outside the level", "keep it inside, or move it first")
}

fn shift(level: &mut Level, step: &mut Step, area: CellRect, by: IVec2) -> Result<(), TextError> {
    let (start, clip) = (level.start(), Clip::copy(level, area));
    for cell in area.cells().filter(|&cell| cell != start) {
        step.put(level, cell, Tile::Air.glyph());
    }
    if area.contains(start) {
        move_start(level, step, start.offset(by.x, by.y))?;
    }
    clip.map_or(Ok(()), |clip| paste(level, step, &clip, area.first().offset(by.x, by.y)))
}

/// The cells nearest to a straight line: one for each column or row along its longer side.
fn line(from: Cell, to: Cell) -> impl Iterator<Item = Cell> {
    let (from, span) = (vector(from), vector(to) - vector(from));
    let length = span.abs().max_element();
    let halves = IVec2::splat(2 * length.max(1));
    (0..=length).map(move |along| cell(from + (2 * span * along + length).div_euclid(halves)))
}

/// The cells that a fill from `seed` reaches, row by row.
fn flood(level: &Level, seed: Cell) -> impl Iterator<Item = Cell> + use<> {
    let (whole, wanted) = (CellRect::of(level), level.glyph(seed));
    let mut reached = vec![false; (level.width() * level.height()) as usize];
    let mut pending = vec![seed];
    while let Some(cell) = pending.pop() {
        if whole.contains(cell) && level.glyph(cell) == wanted {
            let index = (cell.y * level.width() + cell.x) as usize;
            if !std::mem::replace(&mut reached[index], true) {
                pending.extend([(0, -1), (0, 1), (-1, 0), (1, 0)].map(|(x, y)| cell.offset(x, y)));
            }
        }
    }
    whole.cells().zip(reached).filter_map(|(cell, is_reached)| is_reached.then_some(cell))
}
