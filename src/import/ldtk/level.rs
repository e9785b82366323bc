//! An LDtk level and its layers as typed data. Both snap8's level and the art are made from this.
//! Lengths are in pixels.
//!
//! A field that only the art needs is a `Result`, so that a bad value leaves the level playable.

use std::collections::BTreeMap;

use glam::{DVec2, dvec2};

use super::definitions::{Definitions, LabelTable, LayerDef, TilesetDef};
use super::entity::Entity;
use crate::image::Color;
use crate::import::art::parse_color;
use crate::import::builder::Flips;
use crate::import::labels::{Hints, Label, Labels, NAME, is_true};
use crate::import::messages::{backquoted, counted, damaged, error_in, over_limit, shortened};
use crate::import::parse::{Node, numbers};
use crate::import::polygon::Polygon;
use crate::import::{MAX_BYTES, Options, Result, Selector};

const MAX_LAYERS: usize = 1000;
/// The most cells in all of a level's IntGrid layers.
const MAX_CELLS: usize = MAX_BYTES / size_of::<u32>();
/// The most different cell values, counted layer by layer.
const MAX_DIFFERENT_VALUES: usize = 250_000;
/// The bits of a tile layer's [`CellValue`] that are the tile's ID.
const TILE_ID_BITS: u32 = u32::MAX >> 3;

/// What a cell of a layer holds: an IntGrid's value, or else a tile's ID with its flips in the top
/// bits, where Tiled keeps them.
pub(super) type CellValue = u32;

pub(super) struct LdtkLevel<'a> {
    /// An error here is reported only if the layers have none to report.
    pub size: Result<DVec2>,
    /// From the front to the back, as LDtk lists them.
    pub layers: Vec<LdtkLayer<'a>>,
    /// The names and values of the level's own fields. A null one is empty.
    pub fields: Vec<(&'a str, &'a str)>,
    pub background_color: Option<Color>,
    pub background_image: Result<Option<BackgroundImage<'a>>>,
}

pub(super) struct BackgroundImage<'a> {
    pub path: &'a str,
    pub fit: BackgroundFit,
}

pub(super) enum BackgroundFit {
    /// It repeats, with one copy at `pivot`, which is from 0 to 1 across and down the level.
    Repeat { pivot: DVec2 },
    /// The rectangle `crop` of it (x, y, width, height) is drawn once.
    Once { crop: [f64; 4], scale: DVec2, top_left: DVec2 },
}

pub(super) struct LdtkLayer<'a> {
    /// Its place in [`LdtkLevel::layers`].
    pub index: usize,
    pub name: &'a str,
    pub def: &'a LayerDef,
    pub tileset: &'a TilesetDef,
    /// What its name says about the tiles that it becomes, such as whether they are solid.
    pub hints: Hints,
    /// Otherwise it holds tiles, entities or auto-layer tiles.
    pub is_int_grid: bool,
    pub is_hidden: bool,
    /// The side of one of its cells.
    pub grid_size: f64,
    pub offset: DVec2,
    pub opacity: Result<f32>,
    /// The image of its tileset.
    pub image_path: Option<&'a str>,
    /// The width of `int_grid`.
    columns: usize,
    /// Row by row. 0 is empty.
    int_grid: Vec<CellValue>,
    /// The cells that the file lists one by one, each by its top-left corner: tiles that were
    /// placed by hand, or the values of an old IntGrid.
    sparse_cells: Vec<(DVec2, CellValue)>,
    /// Still as text, since they are most of a level and only the art needs them.
    auto_tiles: &'a str,
    /// Each different value in its cells, with what the options and the labels say about it.
    pub value_hints: BTreeMap<CellValue, Hints>,
    pub entities: Vec<Entity<'a>>,
}

/// A tile as it is drawn in a layer.
pub(super) struct TileInstance {
    pub pos: DVec2,
    /// Its top-left corner in the tileset's image.
    pub source: DVec2,
    /// Horizontal and vertical.
    pub flips: [bool; 2],
    pub opacity: f32,
}

impl<'a> LdtkLevel<'a> {
    pub fn read(node: &'a Node, definitions: &'a Definitions, options: &Options) -> Result<Self> {
        let (mut layers, mut cell_count, mut value_count) = (Vec::new(), 0, 0);
        for (index, node) in node.children_named("layerInstances").enumerate() {
            let title = format!("layer {}", backquoted(node.text("__identifier")));
            let mut layer = LdtkLayer::read(node, index, definitions, options)
                .map_err(|error| error_in(&title, &error))?;
            for entity in node.children_named("entityInstances") {
                layer.entities.push(Entity::read(entity, definitions)?);
            }
            cell_count += layer.int_grid.len();
            value_count += layer.value_hints.len();
            layers.push(layer);
            if index == MAX_LAYERS || cell_count > MAX_CELLS || value_count > MAX_DIFFERENT_VALUES {
                let limits = format!(
                    "{MAX_LAYERS} layers, {MAX_CELLS} cells or {MAX_DIFFERENT_VALUES} kinds"
                );
                return Err(over_limit(format!("more than the limit of {limits}")));
            }
        }
        let fields = node.children_named("fieldInstances");
        Ok(LdtkLevel {
            size: node
                .required_size("pxWid")
                .and_then(|x| Ok(dvec2(x, node.required_size("pxHei")?))),
            layers,
            fields: fields
                .map(|field| (field.text("__identifier"), field.text("__value")))
                .collect(),
            background_color: parse_color(node.text("__bgColor")),
            background_image: BackgroundImage::read(node),
        })
    }

    /// Whether nothing has been put in any of its layers.
    pub fn is_empty(&self) -> bool {
        self.layers.iter().all(|layer| layer.value_hints.is_empty() && layer.entities.is_empty())
    }

    /// The layer whose values place the auto-layer tiles of `layer`. An IntGrid places its own.
    pub fn source_of<'s>(&'s self, layer: &'s LdtkLayer<'a>) -> &'s LdtkLayer<'a> {
        let is_source = |it: &&LdtkLayer| Some(&it.def.uid) == layer.def.source_uid.as_ref();
        self.layers.iter().find(is_source).filter(|_| !layer.is_int_grid).unwrap_or(layer)
    }
}

impl<'a> BackgroundImage<'a> {
    fn read(level: &'a Node) -> Result<Option<BackgroundImage<'a>>> {
        let (Some(path), Some(place)) = (level.field("bgRelPath"), level.child("__bgPos")) else {
            return Ok(None);
        };
        let fit = if level.text("bgPos") == "Repeat" {
            BackgroundFit::Repeat { pivot: level.vector(["bgPivotX", "bgPivotY"], DVec2::ZERO)? }
        } else {
            BackgroundFit::Once {
                crop: place.array("cropRect")?,
                scale: place.array("scale")?.into(),
                top_left: place.array("topLeftPx")?.into(),
            }
        };
        Ok(Some(BackgroundImage { path, fit }))
    }
}

impl<'a> LdtkLayer<'a> {
    /// All of the layer but its entities.
    fn read(
        node: &'a Node,
        index: usize,
        definitions: &'a Definitions,
        options: &Options,
    ) -> Result<LdtkLayer<'a>> {
        let name = node.text("__identifier");
        let tileset = definitions.tileset(node.text("__tilesetDefUid"));
        let mut labels = Labels::NONE;
        labels.add(Label::name(NAME, name, true, options));
        let mut layer = LdtkLayer {
            index,
            name,
            def: definitions.layer(name, node.text("layerDefUid")),
            tileset,
            hints: labels.hints(),
            is_int_grid: node.text("__type") == "IntGrid",
            is_hidden: !node.field("visible").is_none_or(is_true),
            grid_size: node.required_size("__gridSize")?,
            offset: node.vector(["__pxTotalOffsetX", "__pxTotalOffsetY"], DVec2::ZERO)?,
            opacity: node.number("__opacity").map(|opacity| opacity.unwrap_or(1.0)),
            image_path: node.field("__tilesetRelPath").or(tileset.image_path.as_deref()),
            columns: 1,
            int_grid: Vec::new(),
            sparse_cells: Vec::new(),
            auto_tiles: node.text("autoLayerTiles"),
            value_hints: BTreeMap::new(),
            entities: Vec::new(),
        };
        if layer.is_int_grid {
            layer.read_int_grid(node)?;
        } else {
            for tile in node.children_named("gridTiles") {
                let id = tile.number::<u32>("t")?.unwrap_or(0) & TILE_ID_BITS;
                // LDtk's bits 0 (x) and 1 (y) become bits 31 and 30 of the `CellValue`.
                let flip_bits = (tile.number::<u32>("f")?.unwrap_or(0) & 3).reverse_bits();
                layer.sparse_cells.push((tile.point("px")?, id | flip_bits));
            }
        }
        let mut value_hints = BTreeMap::new();
        for (_, value) in layer.cells() {
            if value_hints.len() <= MAX_DIFFERENT_VALUES {
                value_hints.entry(value).or_insert_with(|| layer.hints_for(value, options));
            }
        }
        Ok(LdtkLayer { value_hints, ..layer })
    }

    fn read_int_grid(&mut self, node: &Node) -> Result<()> {
        self.columns = node.required_size("__cWid")? as usize;
        // Before LDtk 0.8 only the cells in use were listed, with values from 0.
        if node.field("intGridCsv").is_none() && node.child("intGrid").is_some() {
            for cell in node.children_named("intGrid") {
                let corner = self.corner_of(cell.number("coordId")?.unwrap_or(0));
                let value = cell.number::<u32>("v")?.unwrap_or(0).saturating_add(1);
                self.sparse_cells.push((corner, value));
            }
            return Ok(());
        }
        self.int_grid = node.numbers("intGridCsv").take(MAX_CELLS + 1).collect::<Result<_>>()?;
        let (rows, found) = (node.required_size("__cHei")? as usize, self.int_grid.len());
        if (1..=MAX_CELLS).contains(&found) && found != self.columns.saturating_mul(rows) {
            let (size, found) = (format!("{} x {rows}", self.columns), counted(found, "value"));
            return Err(damaged(format!("it should have {size} values, but its data has {found}")));
        }
        Ok(())
    }

    fn hints_for(&self, value: CellValue, options: &Options) -> Hints {
        let id = self.id_of(value);
        let from_options = Hints::from_options(options, &|selector| match selector {
            Selector::Values(values) => self.is_int_grid && values.contains(&id),
            Selector::Tiles(ids) => !self.is_int_grid && ids.contains(&id),
            _ => *selector == Selector::Any,
        });
        from_options.or(self.label_table().get(&id).map(Labels::hints).unwrap_or_default())
    }

    /// The top-left corner of the cell at `index` of the IntGrid.
    fn corner_of(&self, index: usize) -> DVec2 {
        dvec2((index % self.columns) as f64, (index / self.columns) as f64) * self.grid_size
    }

    pub fn has_parallax(&self) -> bool {
        self.def.parallax != DVec2::ZERO
    }

    /// The labels of its IntGrid values or of its tiles.
    pub fn label_table(&self) -> &LabelTable {
        if self.is_int_grid { &self.def.value_labels } else { &self.tileset.tile_labels }
    }

    /// The top-left corner and the value of each cell that is not empty.
    pub fn cells(&self) -> impl Iterator<Item = (DVec2, CellValue)> {
        let used = self.int_grid.iter().enumerate().filter(|&(_, &value)| value != 0);
        let dense_cells = used.map(|(index, &value)| (self.corner_of(index), value));
        dense_cells.chain(self.sparse_cells.iter().copied())
    }

    /// `value` without any flips: an IntGrid's value or a tile's ID.
    pub fn id_of(&self, value: CellValue) -> u32 {
        if self.is_int_grid { value } else { value & TILE_ID_BITS }
    }

    /// The selector of the kind that `value` is.
    pub fn selector_of(&self, value: CellValue) -> Selector {
        let ids = vec![self.id_of(value)];
        let selector = if self.is_int_grid { Selector::Values(ids) } else { Selector::Tiles(ids) };
        selector.in_layer(&shortened(self.name))
    }

    pub fn entity_selector(&self, entity: &Entity) -> Selector {
        Selector::objects(&shortened(entity.name), &shortened(self.name))
    }

    /// The rectangle of one of its entities, in cells of `cell_size` pixels.
    pub fn outline_of(&self, entity: &Entity, cell_size: f64) -> Polygon {
        let size = entity.size.or(DVec2::splat(self.grid_size));
        let corner = entity.pos - entity.pivot * size + self.offset;
        Polygon::rectangle(corner / cell_size, size / cell_size)
    }

    /// The top-left corner and the side of tile `id` in its tileset's image.
    pub fn tile_square(&self, id: u32) -> Result<(DVec2, f64)> {
        let grid = self.tileset.grid.clone()?;
        let side = grid.tile_size.map_or(self.grid_size, f64::from);
        let step = side + grid.spacing;
        let columns = (((grid.image_width - 2.0 * grid.padding) / step).ceil() as u32).max(1);
        Ok((grid.padding + dvec2((id % columns).into(), (id / columns).into()) * step, side))
    }

    pub fn flips_of(&self, value: CellValue) -> Flips {
        if self.is_int_grid { Flips::default() } else { Flips::from_gid(value) }
    }

    /// The IntGrid's value in the cell whose corner is nearest to `pos`.
    pub fn int_grid_value_at(&self, pos: DVec2) -> Option<u32> {
        let (cell, columns) = ((pos / self.grid_size).round(), self.columns as f64);
        let is_inside = cell.min_element() >= 0.0 && cell.x < columns;
        self.int_grid.get((cell.y * columns + cell.x) as usize).copied().filter(|_| is_inside)
    }

    /// The tiles that LDtk's auto-layer rules have placed. The JSON parser has packed each into
    /// six numbers.
    pub fn auto_tiles(&self) -> Result<Vec<TileInstance>> {
        let numbers: Vec<f64> =
            numbers(self.auto_tiles, "autoLayerTiles").collect::<Result<_>>()?;
        let tile = |&[x, y, source_x, source_y, flip_bits, opacity]: &[f64; 6]| TileInstance {
            pos: dvec2(x, y),
            source: dvec2(source_x, source_y),
            flips: [1, 2].map(|bit| flip_bits as u8 & bit != 0),
            opacity: opacity as f32,
        };
        Ok(numbers.as_chunks().0.iter().map(tile).collect())
    }
}
