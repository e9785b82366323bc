//! The grid that a reader draws on.
//!
//! Cells are numbered as the map numbers them. What is drawn outside the window is dropped.

use std::collections::BTreeMap;

use super::brush::{Footprint, Part, settings, strength, with_setting};
use super::layout::Fates;
use super::meaning::{By, Kind};
use super::outline::Outline;
use super::summary::Notes;
use super::wording::over_limit;
use super::{Options, Region, Result};
use crate::collide::Cell;
use crate::level::{MAX_SIDE, TextError, Thing, Tile};

/// The most cells and edges that a map's shapes may cost: the largest level, 32 times over.
const MAX_WORK: usize = 32 << 20;
/// The most different settings that a map's things may have between them.
const MAX_THINGS: usize = 1000;

/// An index into [`Canvas::strokes`]. Each plain tile has one, in the order of the table.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Brush(pub u32);

impl From<Tile> for Brush {
    fn from(tile: Tile) -> Brush {
        Brush(tile as u32)
    }
}

/// What a brush draws, and what it has drawn.
pub(super) struct Stroke {
    pub kind: Kind,
    /// Which of [`Canvas::things`] it is, if it has settings.
    pub thing: Option<usize>,
    /// Empty for what is never missed.
    pub title: String,
    pub is_object: bool,
    /// The cells of the window that it was put in, whether or not it has kept them.
    pub cells: usize,
}

pub(super) struct Canvas<'a> {
    pub options: &'a Options,
    pub window: Region,
    /// Row by row.
    pub cells: Vec<Brush>,
    pub strokes: Vec<Stroke>,
    pub things: Vec<Thing>,
    /// The index in `things` for each thing and settings that have been met.
    known: BTreeMap<String, usize>,
    /// Objects of one cell. They are placed last, so that they can step out of the ground.
    pub waiting: Vec<(Cell, Brush)>,
    /// The surest start that the map marks in the window.
    pub marked: Option<(Cell, Brush)>,
    /// For each tile, whether something visible is one.
    shown: Vec<bool>,
    pub notes: Notes,
    pub fates: Fates,
    work: usize,
}

impl<'a> Canvas<'a> {
    /// Air, over the part of the `whole` map that `region` picks.
    pub fn new(whole: Region, region: Option<Region>, options: &'a Options) -> Result<Canvas<'a>> {
        let window = region.unwrap_or(whole);
        if whole.union(window) != whole {
            let message = format!("the region {window} reaches outside the map");
            return Err(TextError::new(message, format!("keep `--region` within {whole}")));
        }
        if window.width().max(window.height()) > MAX_SIDE {
            let size = format!("{} x {}", window.width(), window.height());
            let message = format!("the map is {size} cells: the limit is {MAX_SIDE} x {MAX_SIDE}");
            let help = format!("pick a part of {whole} with `--region X,Y,W,H`");
            return Err(TextError::new(message, help));
        }
        let plain = |&tile| {
            let kind = Kind { tile, is_loose: false, by: By::Name };
            Stroke { kind, thing: None, title: String::new(), is_object: false, cells: 0 }
        };
        Ok(Canvas {
            options,
            window,
            cells: vec![Tile::Air.into(); (window.width() * window.height()) as usize],
            strokes: Tile::ALL.iter().map(plain).collect(),
            things: Vec::new(),
            known: BTreeMap::new(),
            waiting: Vec::new(),
            marked: None,
            shown: vec![false; Tile::ALL.len()],
            notes: Notes::default(),
            fates: Fates::default(),
            work: 0,
        })
    }

    /// The brush for a `part` of the map. If it is to be left out, that is noted.
    /// Visible parts must come before hidden ones.
    pub fn brush(&mut self, kind: Option<Kind>, part: Part) -> Result<Option<Brush>> {
        let mut kind = match kind {
            Some(kind) if kind.is_told() => kind,
            Some(kind) if part.is_hidden && self.shows(kind.tile) => {
                self.notes.leave_out(format!("{} (hidden)", part.title));
                return Ok(None);
            }
            Some(kind) if kind.tile != Tile::Air => kind,
            _ => {
                self.notes.offer(part.title, part.choice);
                return Ok(None);
            }
        };
        self.shown[kind.tile as usize] |= !part.is_hidden;
        let thing = self.thing(&mut kind, &part)?;
        self.fates.note(part.id.0, part.id.1, kind.tile);
        let is_missed = ![Tile::Air, Tile::Solid].contains(&kind.tile);
        let title = if is_missed { part.title } else { String::new() };
        self.strokes.push(Stroke { kind, thing, title, is_object: part.is_object, cells: 0 });
        Ok(Some(Brush(self.strokes.len() as u32 - 1)))
    }

    /// Whether something visible has been drawn as `tile`.
    pub fn shows(&self, tile: Tile) -> bool {
        self.shown[tile as usize]
    }

    /// Gives `kind` the flips and settings of `part`. Says which thing it is, if it is not plain.
    fn thing(&mut self, kind: &mut Kind, part: &Part) -> Result<Option<usize>> {
        let mut thing = match kind.by {
            By::Option(index) => self.options.tiles[index].thing.clone(),
            _ => kind.tile.into(),
        };
        let mut settings = settings(part, kind.tile);
        settings.retain(|&(setting, _)| !thing.has(setting));
        if !kind.is_loose || part.flips.y && kind.tile.block().uphill().is_some() {
            thing = part.flips.thing(thing);
        }
        kind.is_loose &= settings.is_empty() && thing.tile == kind.tile;
        kind.tile = thing.tile;
        if settings.is_empty() && thing.is_plain() {
            return Ok(None);
        }
        let key = settings.iter().fold(thing.to_string(), |key, (setting, value)| {
            format!("{key}\n{}\n{value}", setting.name())
        });
        let index = *self.known.entry(key).or_insert(self.things.len());
        if index == MAX_THINGS {
            return Err(over_limit(format!("more than the limit of {MAX_THINGS} kinds of thing")));
        } else if index == self.things.len() {
            for (setting, value) in settings {
                match with_setting(&thing, setting, &value) {
                    Ok(changed) => thing = changed,
                    Err(error) => self.notes.refuse(setting.name(), &part.title, &error),
                }
            }
            self.things.push(thing);
        }
        kind.tile = self.things[index].tile;
        Ok((!self.things[index].is_plain()).then_some(index))
    }

    pub fn kind(&self, brush: Brush) -> Kind {
        self.strokes[brush.0 as usize].kind
    }

    /// What `cell` holds, if it is in the window.
    pub fn tile(&self, cell: Cell) -> Option<Tile> {
        self.window.index_of(cell).map(|index| self.kind(self.cells[index]).tile)
    }

    pub fn put(&mut self, cell: Cell, brush: Brush) {
        let Some(index) = self.window.index_of(cell) else { return };
        let (new, old) = (self.kind(brush), self.kind(self.cells[index]));
        self.strokes[brush.0 as usize].cells += 1;
        if new.tile == Tile::Start {
            if self.marked.is_none_or(|(_, other)| new.by > self.kind(other).by) {
                self.marked = Some((cell, brush));
            }
        } else if strength(new.tile) > strength(old.tile) {
            self.cells[index] = brush;
        }
    }

    /// Draws an object, or a tile that is larger than a cell.
    pub fn draw(&mut self, outline: &Outline, brush: Brush) -> Result<()> {
        let (kind, area) = (self.kind(brush), outline.bounds());
        let (is_point, middle) = (outline.size() == glam::DVec2::ZERO, outline.middle());
        match (Footprint::of(kind.tile), kind.tile.block().uphill()) {
            (Footprint::Standing, _) => self.waiting.push((outline.feet(), brush)),
            (footprint, _) if is_point || footprint == Footprint::Floating => {
                self.waiting.push((middle, brush))
            }
            (Footprint::TopRow, _) => self.fill(Region { bottom: area.top + 1, ..area }, brush)?,
            (Footprint::BottomRow, _) => {
                self.fill(Region { top: area.bottom - 1, ..area }, brush)?
            }
            (Footprint::Column, _) if area.height() >= area.width() => {
                self.fill(Region { left: middle.x, right: middle.x + 1, ..area }, brush)?
            }
            _ if !outline.has_area() => self.fill(area, brush)?,
            (_, Some(uphill)) if outline.slopes().next().is_some() || area.height() > 1 => {
                self.strokes[brush.0 as usize].title.clear();
                self.cover(&outline.wedge(uphill), Tile::Solid.into())?
            }
            _ => self.cover(outline, brush)?,
        }
        Ok(())
    }

    /// Fills a shape. A solid one has ramps where its upper side slopes.
    fn cover(&mut self, outline: &Outline, brush: Brush) -> Result<()> {
        let Some(seen) = outline.bounds().overlap(self.window) else { return Ok(()) };
        let is_solid = self.kind(brush).tile == Tile::Solid;
        let slopes: Vec<_> = outline.slopes().filter(|_| is_solid).collect();
        let mut row = Vec::new();
        for y in seen.top..seen.bottom {
            // A ramp's thin end can lie outside the cells whose middles are in the shape.
            let whole = Region::new(seen.left - 1, y, seen.width() + 2, 1);
            row.clear();
            row.resize(whole.width() as usize, Brush::from(Tile::Air));
            let runs = outline.runs(y).into_iter().map(|run| (run, brush));
            let ramps = slopes.iter().filter_map(|slope| slope.ramp(y));
            for (run, brush) in runs.chain(ramps.map(|(run, tile)| (run, tile.into()))) {
                let Some(run) = run.overlap(whole) else { continue };
                row[(run.left - whole.left) as usize..][..run.width() as usize].fill(brush);
                self.spend(run.width() as usize)?;
            }
            whole.cells().zip(&row).for_each(|(cell, &brush)| self.put(cell, brush));
            self.spend(outline.0.len() + row.len() / 2)?;
        }
        Ok(())
    }

    pub fn fill(&mut self, area: Region, brush: Brush) -> Result<()> {
        let Some(area) = area.overlap(self.window) else { return Ok(()) };
        area.cells().for_each(|cell| self.put(cell, brush));
        self.spend((area.width() * area.height()) as usize)
    }

    pub fn spend(&mut self, work: usize) -> Result<()> {
        self.work += work;
        if self.work > MAX_WORK {
            return Err(over_limit("the map's shapes cover its cells too many times over"));
        }
        Ok(())
    }

    /// How many cells hold each tile, in the order of the table.
    pub fn census(&self) -> Vec<usize> {
        let mut counts = vec![0; Tile::ALL.len()];
        self.cells.iter().for_each(|&brush| counts[self.kind(brush).tile as usize] += 1);
        counts
    }
}
