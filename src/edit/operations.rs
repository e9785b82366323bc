//! [`Edit`]: the operations on a *draft* (a level being edited), and the cells that each changes.

use std::collections::BTreeMap;

use glam::IVec2;

use super::cell_rect::{CellRect, clamp_coordinates, to_cell, to_vector};
use super::copied_tiles::CopiedTiles;
use super::links::{erase_lone_portals, link, paint_portals, unlink};
use super::slope::slope;
use super::undo_step::UndoStep;
use crate::collide::Cell;
use crate::level::{Level, MAX_SIDE, TextError, Thing, Tile, too_large};

/// A change to a level. Whatever falls outside the grid is left out.
///
/// Painting skips the start's cell, and painting [`Tile::Start`] moves the start, so there is
/// always exactly one. Portals come and go in pairs: an edit that removes one removes the other.
///
/// A [`Thing`], which is a tile with its own settings, is painted as a digit that the level's
/// header defines. If no digit stands for it yet, one is defined.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Edit<'a> {
    /// Paints a straight line from one cell to another, both included.
    Line(Cell, Cell, Tile),
    /// Paints every cell of an area.
    Rectangle(CellRect, Tile),
    /// Flood fill: paints a cell, and all that hold the same glyph and are joined to it by sides.
    Fill(Cell, Tile),
    /// [`Edit::Line`] with a thing.
    LineOf(Cell, Cell, &'a Thing),
    /// [`Edit::Rectangle`] with a thing.
    RectangleOf(CellRect, &'a Thing),
    /// [`Edit::Fill`] with a thing.
    FillOf(Cell, &'a Thing),
    /// Changes the one thing in a cell, such as a whole platform, and no other that is like it.
    Adjust(Cell, &'a Thing),
    /// Paints a new pair of portals.
    Portals(Cell, Cell),
    /// Puts the switches, plates or walls of blocks in two cells on one channel: that of the first
    /// that is linked already, or else a new one. Whatever is on channel 1 counts as not linked.
    ///
    /// Two portals become a pair, and so do the two that they led to.
    Link(Cell, Cell),
    /// Gives the switch, plate or wall of blocks in a cell a channel that nothing else is on.
    Unlink(Cell),
    /// Makes a slope of ramps from one cell to another, with ground under it. One that would be
    /// too steep or too gentle stops short.
    Ramp(Cell, Cell),
    /// Pastes copied tiles with their top-left corner in a cell. Air is transparent. A pair of
    /// portals becomes a new pair, and half a pair is left out. Channels stay as they were.
    Paste(&'a CopiedTiles, Cell),
    /// Moves what is in an area, the start too, by a number of cells. Air is transparent.
    Move(CellRect, IVec2),
    /// Makes an area the whole grid, cutting off what is outside it. New cells are air.
    Resize(CellRect),
    /// Sets a header key or a digit to a value, as [`Level::set`] does.
    Set(&'a str, &'a str),
}

impl Edit<'_> {
    /// Changes `level`, recording it in `step`. After an error, the caller must undo the step.
    /// Returns whether it also erased a portal that had lost its pair.
    pub(super) fn apply_to(
        self,
        level: &mut Level,
        step: &mut UndoStep,
    ) -> Result<bool, TextError> {
        let pairs: Vec<char> = level.portal_pairs().map(|[end, _]| level.glyph(end)).collect();
        self.change(level, step)?;
        Ok(erase_lone_portals(level, step, &pairs))
    }

    fn change(self, level: &mut Level, step: &mut UndoStep) -> Result<(), TextError> {
        let whole = CellRect::of(level);
        let inside = |area: CellRect| area.overlap(whole).into_iter().flat_map(CellRect::cells);
        match self {
            Edit::Line(from, to, tile) => Edit::LineOf(from, to, &tile.into()).change(level, step),
            Edit::Rectangle(area, tile) => {
                Edit::RectangleOf(area, &tile.into()).change(level, step)
            }
            Edit::Fill(seed, tile) => Edit::FillOf(seed, &tile.into()).change(level, step),
            Edit::LineOf(_, to, thing) | Edit::FillOf(to, thing) | Edit::Adjust(to, thing)
                if thing.tile == Tile::Start =>
            {
                move_start(level, step, to)
            }
            Edit::RectangleOf(area, thing) if thing.tile == Tile::Start => {
                move_start(level, step, area.last())
            }
            Edit::LineOf(from, to, thing) => paint_thing(level, step, line(from, to), thing),
            Edit::RectangleOf(area, thing) => paint_thing(level, step, inside(area), thing),
            Edit::FillOf(seed, thing) => paint_thing(level, step, flood_fill(level, seed), thing),
            Edit::Adjust(cell, thing) => adjust(level, step, cell, thing),
            Edit::Portals(from, to) => paint_portals(level, step, [from, to]),
            Edit::Link(from, to) => link(level, step, from, to),
            Edit::Unlink(cell) => unlink(level, step, cell),
            Edit::Ramp(from, to) => {
                let tiles = slope(level, from, to).into_iter();
                paint_glyphs(level, step, tiles.map(|(cell, tile)| (cell, tile.glyph())))
            }
            Edit::Paste(copied, at) => paste_with_new_portals(level, step, copied, at),
            Edit::Move(area, by) => match area.overlap(whole) {
                Some(area) if by != IVec2::ZERO => {
                    move_area(level, step, area, clamp_coordinates(by))
                }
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

fn paint_thing(
    level: &mut Level,
    step: &mut UndoStep,
    cells: impl Iterator<Item = Cell>,
    thing: &Thing,
) -> Result<(), TextError> {
    let whole = CellRect::of(level);
    let mut cells = cells.filter(|&cell| whole.contains(cell)).peekable();
    if cells.peek().is_none() {
        return Ok(());
    }
    let glyph = step.glyph_for(level, thing, None)?;
    paint_glyphs(level, step, cells.map(|cell| (cell, glyph)))
}

/// Replaces the thing in `cell`. If nothing else in the level uses its digit, that digit is
/// redefined, so that no unused definition is left in the header.
fn adjust(
    level: &mut Level,
    step: &mut UndoStep,
    cell: Cell,
    thing: &Thing,
) -> Result<(), TextError> {
    let (columns, glyph) = (level.columns_of_thing(cell), level.glyph(cell));
    let uses = level.placed_things().filter(|&(other, _)| level.glyph(other) == glyph).count();
    if uses == columns.len() {
        return step.define(level, glyph, thing);
    }
    paint_thing(level, step, columns.map(|x| Cell::new(x, cell.y)), thing)
}

fn paste_with_new_portals(
    level: &mut Level,
    step: &mut UndoStep,
    copied: &CopiedTiles,
    at: Cell,
) -> Result<(), TextError> {
    let (whole, mut pairs) = (CellRect::of(level), BTreeMap::<char, Vec<Cell>>::new());
    let is_portal = |cell: Cell| copied.tile(cell.offset(-at.x, -at.y)) == Some(Tile::Portal);
    let (portals, rest): (Vec<_>, Vec<_>) = copied.glyphs_at(at).partition(|it| is_portal(it.0));
    let is_only_half_a_pair = portals.len() == 1 && rest.is_empty();
    if is_only_half_a_pair {
        return Err(TextError::new(
            "portals come in pairs",
            "copy both, or select one and drag it",
        ));
    }
    paste(level, step, rest.into_iter())?;
    for (cell, glyph, _) in portals {
        if whole.contains(cell) && cell != level.start() {
            pairs.entry(glyph).or_default().push(cell);
        }
    }
    let mut whole_pairs = pairs.into_values().filter_map(|ends| ends.try_into().ok());
    whole_pairs.try_for_each(|ends| paint_portals(level, step, ends))
}

/// A copied digit may mean something else in this level, and is then replaced by another.
fn paste<'a>(
    level: &mut Level,
    step: &mut UndoStep,
    copied: impl Iterator<Item = (Cell, char, Option<&'a Thing>)>,
) -> Result<(), TextError> {
    let (whole, mut renamed, mut glyphs) = (CellRect::of(level), BTreeMap::new(), Vec::new());
    for (cell, old, thing) in copied.filter(|placed| whole.contains(placed.0)) {
        if let Some(thing) = thing
            && !renamed.contains_key(&old)
        {
            // The thing's first cell is painted at once. Otherwise its digit would look unused,
            // and could be given to the next thing.
            let new = step.glyph_for(level, thing, Some(old))?;
            if cell == level.start() {
                continue;
            }
            step.put(level, cell, new);
            renamed.insert(old, new);
        }
        glyphs.push((cell, renamed.get(&old).copied().unwrap_or(old)));
    }
    paint_glyphs(level, step, glyphs.into_iter())
}

/// Paints the cells, except for the start. Painting the start alone is an error.
fn paint_glyphs(
    level: &mut Level,
    step: &mut UndoStep,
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

fn move_start(level: &mut Level, step: &mut UndoStep, to: Cell) -> Result<(), TextError> {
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

/// Cuts `area`, and pastes it `by` cells away.
fn move_area(
    level: &mut Level,
    step: &mut UndoStep,
    area: CellRect,
    by: IVec2,
) -> Result<(), TextError> {
    let (start, copied) = (level.start(), CopiedTiles::copy(level, area));
    for cell in area.cells().filter(|&cell| cell != start) {
        step.put(level, cell, Tile::Air.glyph());
    }
    if area.contains(start) {
        move_start(level, step, start.offset(by.x, by.y))?;
    }
    let at = area.first().offset(by.x, by.y);
    copied.map_or(Ok(()), |copied| paste(level, step, copied.glyphs_at(at)))
}

/// The cells nearest to a straight line: one for each column or row along its longer side.
fn line(from: Cell, to: Cell) -> impl Iterator<Item = Cell> {
    let (from, span) = (to_vector(from), to_vector(to) - to_vector(from));
    let length = span.abs().max_element();
    let divisor = IVec2::splat(2 * length.max(1));
    // `span * along / length`, rounded to the nearest cell.
    (0..=length).map(move |along| to_cell(from + (2 * span * along + length).div_euclid(divisor)))
}

/// The cells that a fill from `seed` reaches, row by row.
fn flood_fill(level: &Level, seed: Cell) -> impl Iterator<Item = Cell> + use<> {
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
