//! The builder's last steps, once every part of the map is on the grid: it places the one-cell
//! objects, orients spikes and ramps, chooses the start, and makes the [`Level`].
//!
//! A *part* is one object, or all of a layer's cells with one tile ID. The *summary* tells the user
//! what was imported.

use std::collections::BTreeMap;

use super::part::priority;
use super::{AddedPart, LevelBuilder, PartId, start};
use crate::collide::{Block, Cell, Ramp};
use crate::import::keywords::is_same_name;
use crate::import::messages::{counted, error_in, matches_name};
use crate::import::{Imported, Result, Selector};
use crate::level::{Key, KeyValues, Level, Tile, digits};

impl LevelBuilder<'_> {
    /// Places the start and makes the level. `solid` says what was taken as solid, or why
    /// nothing was. `properties` are the map's own, of which only those named for a key of a
    /// level's header, such as `name` or `gravity`, are used.
    pub fn finish(
        &mut self,
        solid: Result<String>,
        properties: &[(&str, &str)],
    ) -> Result<Imported> {
        self.place_one_cell_objects();
        let mapped_start = self.place_mapped_cells();
        self.demote_flags();
        self.auto_orient();
        self.shorten_ramps();
        // A region that is too large or reaches outside the map is the first error to report.
        let solid = &self.region_error.take().map_or(solid, Err)?;
        let requested = mapped_start.or(self.options.start.map(|start| start.0));
        let (start, how) = start::choose(self, requested, solid)?;
        let id = self.marked_start.map_or(Tile::Start.into(), |(_, id)| id);
        self.replace(start, id);
        let portal_pairs = self.pair_portals();
        self.note_lost_parts();
        let mut level = self.level(&portal_pairs)?;
        self.set_header_keys(&mut level, properties)?;
        let summary = self.summary(solid, &format!("{},{} ({how})", start.x, start.y));
        Ok(Imported { level, summary, levels: Vec::new(), index: 0, art: None })
    }

    fn replace(&mut self, cell: Cell, id: PartId) {
        self.region.index_of(cell).into_iter().for_each(|index| self.cells[index] = id);
    }

    /// A point object is often put on the ground's upper edge, which belongs to the cell below.
    /// Such an object is moved up into the free cell above.
    fn place_one_cell_objects(&mut self) {
        for (cell, id) in std::mem::take(&mut self.one_cell_objects) {
            let (above, own) = (cell.offset(0, -1), self.tile_match(id).tile);
            let is_ground = match self.tile(cell) {
                Some(tile) => {
                    tile.block() != Block::Air
                        && (own.block() == Block::Air || priority(own) < priority(tile))
                }
                // The map's bottom edge counts as ground, but a region's does not.
                None => self.options.region.is_none(),
            };
            let is_free = matches!(self.tile(above), Some(Tile::Air | Tile::Water));
            self.put(if is_ground && is_free { above } else { cell }, id);
        }
    }

    /// Applies the user's mappings that name one cell and the tile to put there. A start is
    /// returned instead of being placed.
    fn place_mapped_cells(&mut self) -> Option<Cell> {
        let (options, mut start) = (self.options, None);
        for (index, mapping) in options.tiles.iter().enumerate() {
            let Selector::Cell(cell, level) = &mapping.selector else { continue };
            let own_level = self.level_name.as_deref().unwrap_or_default();
            let is_for_this_level = level.as_ref().is_none_or(|it| matches_name(own_level, it));
            if !is_for_this_level || self.tile(*cell).is_none() {
                continue;
            }
            let thing = (!mapping.thing.is_plain()).then_some(self.things.len());
            self.things.extend(thing.map(|_| mapping.thing.clone()));
            // It has no key, since it is not one of the map's own parts.
            self.parts.push(AddedPart::unkeyed(options.mapped(index), thing));
            match mapping.thing.tile {
                Tile::Start => start = Some(*cell),
                _ => self.replace(*cell, PartId(self.parts.len() as u32 - 1)),
            }
        }
        start
    }

    /// A part named `flag` is the goal only in a level that has no other. Otherwise it is a
    /// checkpoint.
    fn demote_flags(&mut self) {
        let is_other_goal =
            |&id: &PartId| self.tile_match(id).tile == Tile::Goal && !self.tile_match(id).is_flag;
        if !self.cells.iter().any(is_other_goal) {
            return;
        }
        for part in self.parts.iter_mut().filter(|part| part.tile_match.is_flag) {
            part.tile_match.tile = Tile::Checkpoint;
            self.imported_as.extend(part.key.map(|key| (key, Tile::Checkpoint)));
        }
        // A tall flag is one checkpoint, at its foot.
        let width = self.region.width() as usize;
        for below in width..self.cells.len() {
            if [below - width, below].iter().all(|&at| self.tile_match(self.cells[at]).is_flag) {
                let part = &mut self.parts[self.cells[below - width].index()];
                part.cell_count = part.cell_count.saturating_sub(1);
                self.cells[below - width] = Tile::Air.into();
            }
        }
    }

    /// Turns the spikes and ramps whose names gave no direction to suit the solids round them.
    fn auto_orient(&mut self) {
        let mut turned = Vec::new();
        for (cell, &id) in self.region.cells().zip(&self.cells) {
            let tile_match = self.tile_match(id);
            if tile_match.auto_orients {
                let is_ramp = tile_match.tile.block().uphill().is_some();
                turned
                    .push((cell, if is_ramp { self.ramp_at(cell) } else { self.spikes_at(cell) }));
            }
        }
        for (cell, tile) in turned {
            self.replace_with_plain(cell, tile);
        }
    }

    /// Puts a plain tile in place of the part in `cell`, without the summary reporting that as
    /// lost.
    pub(super) fn replace_with_plain(&mut self, cell: Cell, tile: Tile) {
        let Some(index) = self.region.index_of(cell) else { return };
        let part = &mut self.parts[self.cells[index].index()];
        part.cell_count = part.cell_count.saturating_sub(1);
        if part.is_object() {
            // A part with no title is never reported.
            part.title.clear();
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

    /// A ramp that rises towards the nearer ground in its row, or else towards the middle of its
    /// row.
    fn ramp_at(&self, cell: Cell) -> Tile {
        // Whether the row of ramps ends at a solid on that side, and how many cells away it ends.
        let end = |step: i32| {
            let row = (1..=2 * Ramp::MAX_RUN).map(|n| (n, self.tile(cell.offset(step * n, 0))));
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

    /// Ramp tiles side by side form one slope, of at most [`Ramp::MAX_RUN`] cells. The upper end
    /// of a longer row becomes flat ground.
    fn shorten_ramps(&mut self) {
        let is_past_max_run = |&cell: &Cell| {
            let tile = self.tile(cell);
            tile.and_then(|tile| tile.block().uphill()).is_some_and(|uphill| {
                (1..=Ramp::MAX_RUN).all(|n| self.tile(cell.offset(-uphill * n, 0)) == tile)
            })
        };
        for cell in self.region.cells().filter(is_past_max_run).collect::<Vec<_>>() {
            self.replace_with_plain(cell, Tile::Solid);
        }
    }

    /// Notes for the summary each part that was placed and has lost its cells, and why.
    fn note_lost_parts(&mut self) {
        let (mut kept, mut covered) = (vec![0; self.parts.len()], BTreeMap::new());
        self.cells.iter().for_each(|id| kept[id.index()] += 1);
        for (part, kept) in self.parts.iter().zip(kept).filter(|(it, _)| !it.title.is_empty()) {
            let (tile, lost) = (part.tile_match.tile, part.cell_count.saturating_sub(kept));
            let why = match lost {
                _ if part.is_object() && kept > 0 => continue,
                0 if part.is_object() && self.options.region.is_none() => "outside the map",
                0 => continue,
                _ if tile == Tile::Start => "a second start",
                _ if part.is_object() => "under another tile",
                // Water is expected to lose the cells of whatever is in it, and a layer of
                // platforms may be the art of the collision layer.
                _ if [Tile::Water, Tile::OneWay].contains(&tile) => continue,
                _ => {
                    *covered.entry(&part.title).or_insert(0) += lost;
                    continue;
                }
            };
            self.notes.unused.insert(format!("{} ({why})", part.title));
        }
        for (title, lost) in covered {
            self.notes
                .unused
                .insert(format!("{title} ({} under other tiles)", counted(lost, "cell")));
        }
    }

    /// The grid as a level, in which each different thing (a tile with settings, such as a speed)
    /// gets a glyph of its own from [`digits`], which the header defines.
    fn level(&self, portal_pairs: &[[Cell; 2]]) -> Result<Level> {
        let parts = || self.cells.iter().map(|id| &self.parts[id.index()]);
        // Portals go in last, since only one pair may use the portal's own glyph.
        let tiles = parts().map(|part| part.tile_match.tile);
        let tiles = tiles.map(|tile| if tile == Tile::Portal { Tile::Air } else { tile }).collect();
        let mut level = Level::from_tiles(self.region.width(), self.region.height(), tiles)?;
        let (mut unused_digits, mut glyphs) = (digits(), vec![None; self.things.len()]);
        for thing in parts().filter_map(|part| part.thing) {
            if glyphs[thing].is_none() {
                let same = level.things().find(|(_, other)| **other == self.things[thing]);
                glyphs[thing] = same.map(|(digit, _)| digit).or_else(|| unused_digits.next());
                level.define(glyphs[thing].unwrap_or_default(), &self.things[thing])?;
            }
        }
        for (index, part) in parts().enumerate() {
            if let Some(digit) = part.thing.and_then(|thing| glyphs[thing]) {
                level.fill(index..index + 1, digit);
            }
        }
        for (pair, glyph) in
            portal_pairs.iter().zip([Tile::Portal.glyph()].into_iter().chain(unused_digits))
        {
            if glyph != Tile::Portal.glyph() {
                level.define(glyph, &Tile::Portal.into())?;
            }
            for index in pair.iter().filter_map(|&cell| self.region.index_of(cell)) {
                level.fill(index..index + 1, glyph);
            }
        }
        if !portal_pairs.is_empty() {
            level.validate().map_err(|(error, _)| error)?;
        }
        Ok(level)
    }

    /// Sets the level's header from the map's `properties`, and then from the options. A map may
    /// have a `gravity` meant for another game, so a property that does not fit is only noted.
    fn set_header_keys(&mut self, level: &mut Level, properties: &[(&str, &str)]) -> Result<()> {
        /// More than there are keys.
        const MAX_PROPERTIES: usize = 256;
        let mut given = KeyValues::default();
        for key in Key::all() {
            let is_set = |(name, value): &&(&str, &str)| {
                is_same_name(name, key.name()) && !value.trim().is_empty()
            };
            let Some((_, value)) = properties.iter().take(MAX_PROPERTIES).find(is_set) else {
                continue;
            };
            match given.insert(key.name(), value).and_then(|()| level.set(key.name(), value)) {
                Ok(()) => self.notes.keys.push(key),
                Err(error) => self.notes.bad_property(key.name(), "the map", &error),
            }
        }
        for (key, value) in &self.options.keys {
            level.set(key, value).map_err(|error| error_in(&format!("`{key}`"), &error))?;
        }
        Ok(())
    }
}
