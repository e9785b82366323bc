//! From a drawn [`Canvas`] to a level.

use std::collections::BTreeMap;

use super::brush::strength;
use super::canvas::{Brush, Canvas};
use super::meaning::is_same;
use super::wording::{counted, within};
use super::{Imported, Result, start};
use crate::collide::{Block, Cell, Ramp};
use crate::level::{Key, Level, Tile, digits};

impl Canvas<'_> {
    /// Places the start and makes the level. `solid` says what was taken as solid, and
    /// `properties` are the map's own, of which those that are header keys count.
    pub fn finish(&mut self, solid: &str, properties: &[(&str, &str)]) -> Result<Imported> {
        self.place_waiting();
        self.turn_loose_tiles();
        self.shorten_ramps();
        let (start, how) = start::choose(self, self.options.start, solid)?;
        let brush = self.marked.map_or(Tile::Start.into(), |(_, brush)| brush);
        self.replace(start, brush);
        self.note_covered();
        let mut level = self.level()?;
        self.set_keys(&mut level, properties)?;
        let summary = self.summary(solid, &format!("{},{} ({how})", start.x, start.y));
        Ok(Imported { level, summary, levels: Vec::new(), index: 0, art: None })
    }

    fn replace(&mut self, cell: Cell, brush: Brush) {
        self.window.index_of(cell).into_iter().for_each(|index| self.cells[index] = brush);
    }

    /// A point is often put on the ground's upper edge, which belongs to the cell below.
    fn place_waiting(&mut self) {
        for (cell, brush) in std::mem::take(&mut self.waiting) {
            let (above, own) = (cell.offset(0, -1), self.kind(brush).tile);
            let is_ground = match self.tile(cell) {
                Some(tile) => {
                    tile.block() != Block::Air
                        && (own.block() == Block::Air || strength(own) < strength(tile))
                }
                None => self.options.region.is_none(),
            };
            let is_free = matches!(self.tile(above), Some(Tile::Air | Tile::Water));
            self.put(if is_ground && is_free { above } else { cell }, brush);
        }
    }

    fn turn_loose_tiles(&mut self) {
        let mut turned = Vec::new();
        for (cell, &brush) in self.window.cells().zip(&self.cells) {
            let kind = self.kind(brush);
            if kind.is_loose {
                let is_ramp = kind.tile.block().uphill().is_some();
                turned
                    .push((cell, if is_ramp { self.ramp_at(cell) } else { self.spikes_at(cell) }));
            }
        }
        for (cell, tile) in turned {
            self.retire(cell, tile);
        }
    }

    /// Puts a plain tile in place of what `cell` holds, which is then not missed.
    fn retire(&mut self, cell: Cell, tile: Tile) {
        let Some(index) = self.window.index_of(cell) else { return };
        let stroke = &mut self.strokes[self.cells[index].0 as usize];
        stroke.cells = stroke.cells.saturating_sub(1);
        if stroke.is_object {
            stroke.title.clear();
        }
        self.cells[index] = tile.into();
    }

    /// Spikes that face away from what they are fixed to.
    fn spikes_at(&self, cell: Cell) -> Tile {
        let beside = |x, y| self.tile(cell.offset(x, y));
        let is_solid = |x, y| beside(x, y).is_some_and(|tile| tile.block() == Block::Solid);
        let is_open = |x| matches!(beside(x, 0), Some(Tile::Air | Tile::Water));
        match beside(0, 1).map(Tile::block) {
            Some(Block::Air) if is_solid(0, -1) => Tile::SpikesDown,
            Some(Block::Air) if is_solid(-1, 0) && is_open(1) => Tile::SpikesRight,
            Some(Block::Air) if is_solid(1, 0) && is_open(-1) => Tile::SpikesLeft,
            _ => Tile::SpikesUp,
        }
    }

    /// A ramp that rises towards the nearer ground in its row, or else towards the middle of its row.
    fn ramp_at(&self, cell: Cell) -> Tile {
        let end = |way: i32| {
            let row = (1..=2 * Ramp::MAX_RUN).map(|n| (n, self.tile(cell.offset(way * n, 0))));
            let mut ends =
                row.filter(|(_, tile)| tile.is_none_or(|it| it.block().uphill().is_none()));
            ends.next().map(|(n, tile)| (tile.is_none_or(|it| it.block() == Block::Solid), n))
        };
        match (end(-1), end(1)) {
            (Some((true, left)), Some((true, right))) if left <= right => Tile::RampLeft,
            (Some((false, left)), Some((false, right))) if left > right => Tile::RampLeft,
            (Some((true, _)), Some((false, _))) => Tile::RampLeft,
            _ => Tile::RampRight,
        }
    }

    /// A row too long to be one ramp goes on as level ground.
    fn shorten_ramps(&mut self) {
        let is_beyond = |&cell: &Cell| {
            let tile = self.tile(cell);
            tile.and_then(|tile| tile.block().uphill()).is_some_and(|uphill| {
                (1..=Ramp::MAX_RUN).all(|n| self.tile(cell.offset(-uphill * n, 0)) == tile)
            })
        };
        for cell in self.window.cells().filter(is_beyond).collect::<Vec<_>>() {
            self.retire(cell, Tile::Solid);
        }
    }

    /// Notes what was drawn and is not in the level.
    fn note_covered(&mut self) {
        let (mut kept, mut covered) = (vec![0; self.strokes.len()], BTreeMap::new());
        self.cells.iter().for_each(|brush| kept[brush.0 as usize] += 1);
        for (stroke, kept) in self.strokes.iter().zip(kept).filter(|(it, _)| !it.title.is_empty()) {
            let (tile, lost) = (stroke.kind.tile, stroke.cells.saturating_sub(kept));
            let why = match lost {
                _ if stroke.is_object && kept > 0 => continue,
                0 if stroke.is_object && self.options.region.is_none() => "outside the map",
                0 => continue,
                _ if tile == Tile::Start => "a second start",
                _ if stroke.is_object => "under another tile",
                // It is drawn behind what is in it.
                _ if tile == Tile::Water => continue,
                _ => {
                    *covered.entry(&stroke.title).or_insert(0) += lost;
                    continue;
                }
            };
            self.notes.leave_out(format!("{} ({why})", stroke.title));
        }
        for (title, lost) in covered {
            self.notes.leave_out(format!("{title} ({} under other tiles)", counted(lost, "cell")));
        }
    }

    fn level(&self) -> Result<Level> {
        let strokes = || self.cells.iter().map(|brush| &self.strokes[brush.0 as usize]);
        let tiles = strokes().map(|stroke| stroke.kind.tile).collect();
        let mut level = Level::from_tiles(self.window.width(), self.window.height(), tiles)?;
        let (mut spare, mut glyphs) = (digits(), vec![None; self.things.len()]);
        for thing in strokes().filter_map(|stroke| stroke.thing) {
            if glyphs[thing].is_none() {
                let same = level.things().find(|(_, other)| **other == self.things[thing]);
                glyphs[thing] = same.map(|(digit, _)| digit).or_else(|| spare.next());
                level.define(glyphs[thing].unwrap_or_default(), &self.things[thing])?;
            }
        }
        for (index, stroke) in strokes().enumerate() {
            if let Some(digit) = stroke.thing.and_then(|thing| glyphs[thing]) {
                level.fill(index..index + 1, digit);
            }
        }
        Ok(level)
    }

    /// A map may have a `gravity` for another game, so a value that does not fit is only noted.
    fn set_keys(&mut self, level: &mut Level, properties: &[(&str, &str)]) -> Result<()> {
        /// More than there are keys.
        const MOST_PROPERTIES: usize = 256;
        for key in Key::all() {
            let is_set = |(name, value): &&(&str, &str)| {
                is_same(name, key.name()) && !value.trim().is_empty()
            };
            let Some((_, value)) = properties.iter().take(MOST_PROPERTIES).find(is_set) else {
                continue;
            };
            match level.set(key.name(), value) {
                Ok(()) => self.notes.keys.push(key),
                Err(error) => self.notes.refuse(key.name(), "the map", &error),
            }
        }
        for (key, value) in &self.options.keys {
            level.set(key, value).map_err(|error| within(&format!("`{key}`"), &error))?;
        }
        Ok(())
    }
}
