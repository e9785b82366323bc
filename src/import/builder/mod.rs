//! Builds a level from the parts of a map. The cart, Tiled and LDtk importers all end here.
//! A *part* is one object, or all the cells of a layer that hold the same tile or value.
//!
//! An importer adds each part with [`LevelBuilder::add_part`], puts the [`PartId`] that it gets
//! in cells or rasterises a shape with it, and calls [`LevelBuilder::finish`]. The grid holds
//! parts and not tiles, so that the summary can name any part that ends up with no cell.
//!
//! The *summary* is the few lines that tell the user what was imported. A part's *evidence* is the
//! reason for taking it for a tile, such as a keyword or its layer's name.
//!
//! Cells are numbered as the map numbers them, and whatever falls outside the region is dropped.
//!
//! Read this file, then `part` (the rules for one part), `finish`, `start`, `portals`, `summary`
//! and `kinds`.

mod finish;
mod kinds;
mod part;
mod portals;
mod start;
mod summary;

use std::collections::BTreeMap;

use glam::IVec2;

use super::keywords::{Evidence, TileMatch};
use super::messages::{backquoted, over_limit};
use super::polygon::Polygon;
use super::{Options, Region, Result};
use crate::collide::{Block, Cell};
use crate::level::{MAX_SIDE, Setting, TextError, Thing, Tile};
pub(super) use kinds::KindListBuilder;
pub(super) use part::{Flips, Footprint, PartInfo, PartKey, path_through};
use part::{priority, settings, with_setting};
use portals::PortalLink;
use summary::Notes;

/// The most cells and edges that rasterising a map may visit: the largest level, 32 times over.
const MAX_WORK: usize = 32 << 20;
/// The most different combinations of a tile and its settings.
const MAX_THINGS: usize = 1000;

/// An index into the builder's parts. The first ones stand for the plain tiles, in the order of
/// [`Tile::ALL`], so that the builder can also put in tiles that come from no part of the map.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct PartId(u32);

impl PartId {
    fn index(self) -> usize {
        self.0 as usize
    }
}

impl From<Tile> for PartId {
    fn from(tile: Tile) -> PartId {
        PartId(tile as u32)
    }
}

/// A part that has been added to the builder.
struct AddedPart {
    /// `None` for what is no part of the map, such as a plain tile.
    key: Option<PartKey>,
    tile_match: TileMatch,
    /// An index into [`LevelBuilder::things`], if it has settings.
    thing: Option<usize>,
    /// What the summary calls it if it loses its cells. Empty if that is not worth reporting.
    title: String,
    /// How many cells it was put in, whether or not it has kept them.
    cell_count: usize,
}

impl AddedPart {
    fn unkeyed(tile_match: TileMatch, thing: Option<usize>) -> AddedPart {
        AddedPart { key: None, tile_match, thing, title: String::new(), cell_count: 0 }
    }

    fn is_object(&self) -> bool {
        matches!(self.key, Some(PartKey::Object { .. }))
    }
}

/// For each object that a `direction` setting has turned: the way that its picture faces, and the
/// way that it should.
pub(super) type Turns = BTreeMap<PartKey, [IVec2; 2]>;

/// The tile that each part of a map has become, which the art needs to know.
/// A part that was left out has no entry.
pub(super) type ImportedAs = BTreeMap<PartKey, Tile>;

pub(super) struct LevelBuilder<'a> {
    pub options: &'a Options,
    /// The cells of the map that will be the level.
    pub region: Region,
    /// Why the region is not the one that was asked for, which [`LevelBuilder::finish`] reports.
    region_error: Option<TextError>,
    /// The level's name, if it is one of an LDtk project's.
    pub level_name: Option<String>,
    /// The part in each cell of the region, row by row.
    cells: Vec<PartId>,
    parts: Vec<AddedPart>,
    /// Each different *thing*: a tile with settings, such as a speed or a path.
    things: Vec<Thing>,
    /// The index in `things` of each, by the text of the tile and its settings.
    thing_indices: BTreeMap<String, usize>,
    /// These are placed last, so that one that is in the ground can be moved up out of it.
    one_cell_objects: Vec<(Cell, PartId)>,
    /// Of the starts that the map marks in the region, the one with the strongest evidence.
    pub marked_start: Option<(Cell, PartId)>,
    /// For each of [`Tile::ALL`], whether a visible part has become that tile.
    visible_tiles: Vec<bool>,
    pub notes: Notes,
    pub imported_as: ImportedAs,
    pub turns: Turns,
    /// For each part that is a portal, by its index.
    portal_links: BTreeMap<usize, PortalLink>,
    /// Counted against [`MAX_WORK`].
    work: usize,
}

impl<'a> LevelBuilder<'a> {
    /// A grid of air for the `region` of the `whole` map, or for all of it.
    pub fn new(whole: Region, region: Option<Region>, options: &'a Options) -> LevelBuilder<'a> {
        let (mut region, mut region_error) = (region.unwrap_or(whole), None);
        // A level that will be refused is still built as far as it fits, to list its kinds.
        if whole.union(region) != whole {
            let message = format!("the region {region} reaches outside the map");
            region_error = Some(TextError::new(message, format!("keep `--region` within {whole}")));
            region = region.intersection(whole).unwrap_or(whole);
        }
        if region.width().max(region.height()) > MAX_SIDE {
            let size = format!("{} x {}", region.width(), region.height());
            let message = format!("the map is {size} cells: the limit is {MAX_SIDE} x {MAX_SIDE}");
            let help = format!("pick a part of {whole} with `--region X,Y,W,H`");
            region_error.get_or_insert(TextError::new(message, help));
            let [width, height] = [region.width(), region.height()].map(|it| it.min(MAX_SIDE));
            region = Region::new(region.left, region.top, width, height);
        }
        let plain = |&tile| AddedPart::unkeyed(TileMatch::exact(tile), None);
        LevelBuilder {
            options,
            region,
            region_error,
            level_name: None,
            cells: vec![Tile::Air.into(); (region.width() * region.height()) as usize],
            parts: Tile::ALL.iter().map(plain).collect(),
            things: Vec::new(),
            thing_indices: BTreeMap::new(),
            one_cell_objects: Vec::new(),
            marked_start: None,
            visible_tiles: vec![false; Tile::ALL.len()],
            notes: Notes::default(),
            imported_as: BTreeMap::new(),
            turns: BTreeMap::new(),
            portal_links: BTreeMap::new(),
            work: 0,
        }
    }

    /// Adds a `part` of the map, and returns the ID to put in its cells. If the part becomes no
    /// tile, it notes that for the summary instead. Visible parts must be added before hidden ones.
    pub fn add_part(
        &mut self,
        tile_match: Option<TileMatch>,
        part: PartInfo,
    ) -> Result<Option<PartId>> {
        let mut tile_match = match tile_match {
            Some(tile_match) if tile_match.is_from_user() => tile_match,
            Some(tile_match) if part.is_hidden && self.has_visible(tile_match.tile) => {
                self.notes.unused.insert(format!("{} (hidden)", part.title));
                return Ok(None);
            }
            Some(tile_match) if tile_match.tile != Tile::Air => tile_match,
            _ => {
                self.notes.taken_for_air.insert(part.title);
                return Ok(None);
            }
        };
        self.visible_tiles[tile_match.tile as usize] |= !part.is_hidden;
        let drawn_facing = tile_match.tile.attributes().facing;
        let thing = self.add_thing(&mut tile_match, &part)?;
        if !tile_match.is_from_user() {
            if part.labels.value(Setting::Direction.name()).is_some() {
                let from = part.flips.apply(drawn_facing.as_dvec2()).as_ivec2();
                self.turns.insert(part.key, [from, tile_match.tile.attributes().facing]);
            }
            // It may be a hazard, a ladder or a pickup under a name that the importer does not know.
            if let (Tile::Solid, Some(name)) = (tile_match.tile, part.labels.unknown_name()) {
                self.notes.taken_for_solid.insert(backquoted(name));
            }
        }
        if tile_match.tile == Tile::Portal {
            self.portal_links.insert(self.parts.len(), PortalLink::of(&part));
        }
        self.imported_as.insert(part.key, tile_match.tile);
        let is_worth_reporting = ![Tile::Air, Tile::Solid].contains(&tile_match.tile);
        let title = if is_worth_reporting { part.title } else { String::new() };
        self.parts.push(AddedPart { key: Some(part.key), tile_match, thing, title, cell_count: 0 });
        Ok(Some(PartId(self.parts.len() as u32 - 1)))
    }

    /// Whether a visible part has become `tile`.
    pub fn has_visible(&self, tile: Tile) -> bool {
        self.visible_tiles[tile as usize]
    }

    /// Whether the user's mappings have made anything that can be stood on.
    pub fn has_mapped_ground(&self) -> bool {
        let mut matches = self.parts.iter().map(|part| part.tile_match);
        matches.any(|it| it.is_from_user() && it.tile.block() != Block::Air)
    }

    /// Applies the flips and settings of `part`, which may change the tile of `tile_match`.
    /// Returns an index into `things`, unless the result is a plain tile.
    fn add_thing(&mut self, tile_match: &mut TileMatch, part: &PartInfo) -> Result<Option<usize>> {
        let mut thing = match tile_match.evidence {
            Evidence::Mapping(index) => self.options.tiles[index].thing.clone(),
            _ => tile_match.tile.into(),
        };
        let mut settings = settings(part, tile_match.tile);
        // A setting from `--tile` beats the map's.
        settings.retain(|&(setting, _)| !thing.has(setting));
        // A tile that will be turned to suit the solids round it (`auto_orients`) ignores its
        // flips, except that an upside-down ramp is no ramp.
        if !tile_match.auto_orients || part.flips.y && tile_match.tile.block().uphill().is_some() {
            thing = part.flips.apply_to_thing(thing);
        }
        tile_match.auto_orients &= settings.is_empty() && thing.tile == tile_match.tile;
        tile_match.tile = thing.tile;
        if settings.is_empty() && thing.is_plain() {
            return Ok(None);
        }
        let key = settings.iter().fold(thing.to_string(), |key, (setting, value)| {
            format!("{key}\n{}\n{value}", setting.name())
        });
        let index = *self.thing_indices.entry(key).or_insert(self.things.len());
        if index == MAX_THINGS {
            return Err(over_limit(format!("more than the limit of {MAX_THINGS} kinds of thing")));
        } else if index == self.things.len() {
            for (setting, value) in settings {
                match with_setting(&thing, setting, &value) {
                    Ok(changed) => thing = changed,
                    Err(error) => self.notes.bad_property(setting.name(), &part.title, &error),
                }
            }
            self.things.push(thing);
        }
        tile_match.tile = self.things[index].tile;
        Ok((!self.things[index].is_plain()).then_some(index))
    }

    pub fn tile_match(&self, id: PartId) -> TileMatch {
        self.parts[id.index()].tile_match
    }

    /// What `cell` holds, if it is in the region.
    pub fn tile(&self, cell: Cell) -> Option<Tile> {
        self.region.index_of(cell).map(|index| self.tile_match(self.cells[index]).tile)
    }

    /// Puts a part in `cell`, unless that holds a tile of the same or a higher priority.
    /// A start is only remembered, since a level has just one.
    pub fn put(&mut self, cell: Cell, id: PartId) {
        let Some(index) = self.region.index_of(cell) else { return };
        let (new, old) = (self.tile_match(id), self.tile_match(self.cells[index]));
        self.parts[id.index()].cell_count += 1;
        if new.tile == Tile::Start {
            let best = self.marked_start.map(|(_, other)| self.tile_match(other).evidence);
            if Some(new.evidence) > best {
                self.marked_start = Some((cell, id));
            }
        } else if priority(new.tile) > priority(old.tile) {
            self.cells[index] = id;
        }
    }

    /// Puts an object, or a tile that is larger than a cell, in the cells of its [`Footprint`].
    pub fn put_shape(&mut self, shape: &Polygon, id: PartId) -> Result<()> {
        let (tile_match, area) = (self.tile_match(id), shape.cell_bounds());
        let (is_point, middle) = (shape.size() == glam::DVec2::ZERO, shape.middle_cell());
        match (Footprint::of(tile_match.tile), tile_match.tile.block().uphill()) {
            (Footprint::FeetCell, _) => self.one_cell_objects.push((shape.feet_cell(), id)),
            (footprint, _) if is_point || footprint == Footprint::MiddleCell => {
                self.one_cell_objects.push((middle, id))
            }
            (Footprint::TopRow, _) => self.fill(Region { bottom: area.top + 1, ..area }, id)?,
            (Footprint::BottomRow, _) => self.fill(Region { top: area.bottom - 1, ..area }, id)?,
            (Footprint::Column, _) if area.height() >= area.width() => {
                self.fill(Region { left: middle.x, right: middle.x + 1, ..area }, id)?
            }
            _ if !shape.has_area() => self.fill(area, id)?,
            // A ramp object that slopes or is tall becomes solid ground with ramps along its top.
            (_, Some(uphill)) if shape.slopes().next().is_some() || area.height() > 1 => {
                self.parts[id.index()].title.clear();
                self.fill_polygon(&shape.wedge(uphill), Tile::Solid.into())?
            }
            _ => self.fill_polygon(shape, id)?,
        }
        Ok(())
    }

    /// Fills a shape. A solid one has ramps where its upper side slopes.
    fn fill_polygon(&mut self, shape: &Polygon, id: PartId) -> Result<()> {
        let Some(area) = shape.cell_bounds().intersection(self.region) else { return Ok(()) };
        let is_solid = self.tile_match(id).tile == Tile::Solid;
        let slopes: Vec<_> = shape.slopes().filter(|_| is_solid).collect();
        let mut row = Vec::new();
        for y in area.top..area.bottom {
            // A ramp's thin end can lie outside the cells whose middles are in the shape.
            let strip = Region::new(area.left - 1, y, area.width() + 2, 1);
            row.clear();
            row.resize(strip.width() as usize, PartId::from(Tile::Air));
            let spans = shape.spans(y).into_iter().map(|span| (span, id));
            let ramps = slopes.iter().filter_map(|slope| slope.ramp(y));
            for (span, id) in spans.chain(ramps.map(|(span, tile)| (span, tile.into()))) {
                let Some(span) = span.intersection(strip) else { continue };
                row[(span.left - strip.left) as usize..][..span.width() as usize].fill(id);
                self.count_work(span.width() as usize)?;
            }
            strip.cells().zip(&row).for_each(|(cell, &id)| self.put(cell, id));
            self.count_work(shape.0.len() + row.len() / 2)?;
        }
        Ok(())
    }

    /// Puts a part in every cell of `area`.
    pub fn fill(&mut self, area: Region, id: PartId) -> Result<()> {
        let Some(area) = area.intersection(self.region) else { return Ok(()) };
        area.cells().for_each(|cell| self.put(cell, id));
        self.count_work((area.width() * area.height()) as usize)
    }

    /// Fails once rasterising has taken more than [`MAX_WORK`].
    pub fn count_work(&mut self, work: usize) -> Result<()> {
        self.work += work;
        if self.work > MAX_WORK {
            return Err(over_limit("the map's shapes cover its cells too many times over"));
        }
        Ok(())
    }

    /// How many cells hold each tile, in the order of [`Tile::ALL`].
    fn tile_counts(&self) -> Vec<usize> {
        let mut counts = vec![0; Tile::ALL.len()];
        self.cells.iter().for_each(|&id| counts[self.tile_match(id).tile as usize] += 1);
        counts
    }
}
