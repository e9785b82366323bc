//! The parts of a Tiled layer, which are its objects and its different tiles, and how each is read
//! together with its template and its tile's definition.
//!
//! A *label* is a name, class or property. *Hints* are what labels suggest, such as "solid" or
//! "a ladder". The `tally` keeps the map's running totals, such as its count of shape corners.

use std::collections::BTreeMap;

use glam::{DVec2, Vec2Swizzles};

use super::data::{GID_BITS, Gid};
use super::properties::{Owner, labels, object_reference};
use super::shape::{Shape, ShapeKind};
use super::tileset_cache::{TileRef, TilesetCache, TilesetList};
use crate::import::builder::{Flips, PartKey};
use crate::import::labels::{Hints, Label, Labels, is_true};
use crate::import::messages::{backquoted, damaged, error_in};
use crate::import::parse::{Node, TEXT, resolve_path};
use crate::import::polygon::Polygon;
use crate::import::{Result, Selector};
use crate::level::TextError;

/// Tiled itself never puts a template in a template.
const MAX_TEMPLATE_DEPTH: usize = 8;

/// An object, or all the cells of a layer that hold one gid.
pub(super) struct Part {
    /// `None` for the cells of a tile layer.
    pub object: Option<Object>,
    /// `None` for an object that is only a shape.
    pub tile: Option<TileRef>,
    /// Those of its gid, and then an object's rotation to the nearest quarter turn.
    pub flips: Flips,
    /// Its name, or failing that its class. It may be empty.
    pub display_name: Box<str>,
    /// Its own, and then its layer's.
    pub labels: Labels,
    pub own_hints: Hints,
    /// From its layer's labels, except those that it overrides.
    pub layer_hints: Hints,
    /// In cells. A layer's tile is measured from the top left of its cell.
    pub outline: Polygon,
    /// Those of its tile, measured in the same way.
    pub collision_shapes: Vec<Polygon>,
    /// How many cells hold it. For an object it is 1.
    pub count: usize,
}

pub(super) struct Object {
    /// How a property refers to it: `#` and its ID, as in `#12`.
    pub reference: String,
    /// In pixels, without its layer's offset.
    pub pos: DVec2,
    pub shape: Shape,
    /// Whether it has a gid itself, and not only from its template.
    pub has_own_gid: bool,
    pub is_hidden: bool,
    pub opacity: Result<f32>,
}

impl Part {
    fn new(own: Labels, layer: &Labels, outline: Polygon, collision_shapes: Vec<Polygon>) -> Part {
        // Its own properties override its layer's, but both names count.
        let layer = layer.without(&own, false);
        Part {
            object: None,
            tile: None,
            flips: Flips::default(),
            display_name: own.display_name().into(),
            own_hints: own.hints(),
            layer_hints: layer.hints(),
            labels: own.followed_by(layer),
            outline,
            collision_shapes,
            count: 1,
        }
    }

    /// Its gid without the flips, or 0 if it has no tile.
    pub fn tile_id(&self) -> Gid {
        self.tile.as_ref().map_or(0, |tile| tile.gid & GID_BITS)
    }

    /// Its key, given that it is the part at `index` in the map's layer number `layer`.
    pub fn key(&self, layer: usize, index: usize) -> PartKey {
        match self.object {
            Some(_) => PartKey::Object { layer, index },
            None => PartKey::Tiles { layer, id: self.tile.as_ref().map_or(0, |it| it.gid) },
        }
    }

    /// The selector of its kind, given the name of its `layer`.
    pub fn selector(&self, layer: &str) -> Selector {
        match &self.object {
            Some(object) if !object.has_own_gid || !self.display_name.is_empty() => {
                Selector::objects(&self.display_name, layer)
            }
            _ => Selector::Tiles(vec![self.tile_id()]).in_layer(layer),
        }
    }

    pub fn shape_kind(&self) -> &ShapeKind {
        self.object.as_ref().map_or(&ShapeKind::Rectangle, |object| &object.shape.kind)
    }

    pub fn is_polyline(&self) -> bool {
        matches!(self.shape_kind(), ShapeKind::Polyline(_))
    }

    /// Whether it has an inside, unlike a point, a line or a text.
    pub fn has_area(&self) -> bool {
        !matches!(self.shape_kind(), ShapeKind::Polyline(_) | ShapeKind::Text)
            && self.outline.has_area()
    }
}

/// All that an object can take from a template, which is everything but its position.
#[derive(Clone)]
struct ObjectDef {
    labels: Labels,
    tile: Option<TileRef>,
    shape: Shape,
    is_hidden: bool,
    opacity: Result<f32>,
}

impl Default for ObjectDef {
    fn default() -> ObjectDef {
        let (labels, tile, shape, is_hidden) = Default::default();
        ObjectDef { labels, tile, shape, is_hidden, opacity: Ok(1.0) }
    }
}

/// Reads the parts of one map, and each of their templates once.
pub(super) struct PartReader<'a, 'f> {
    pub cache: TilesetCache<'a, 'f>,
    /// By path.
    templates: BTreeMap<String, ObjectDef>,
}

impl<'a, 'f> PartReader<'a, 'f> {
    pub fn new(cache: TilesetCache<'a, 'f>) -> PartReader<'a, 'f> {
        PartReader { cache, templates: BTreeMap::new() }
    }

    /// The part for `gid` in a tile layer. A large tile reaches up and to the right of its cell.
    pub fn read_tile(&mut self, gid: Gid, layer: &Labels, tilesets: &TilesetList) -> Result<Part> {
        /// The outline is shrunk by this, so that a cell which it only half covers stays free.
        const MARGIN: f64 = 1.0 / 256.0;
        let (tile, cell_size) = (tilesets.tile(gid), self.cache.cell_size);
        let flips = Flips::from_gid(gid);
        let size = match tile.def().size {
            _ if tile.tileset().fits_grid => DVec2::ONE,
            size if flips.swaps_axes => size.yx() / cell_size,
            size => size / cell_size,
        };
        let corner = tile.tileset().offset / cell_size + DVec2::Y * (1.0 - size.y);
        let outline = Polygon::rectangle(corner + MARGIN, size - 2.0 * MARGIN);
        let shapes = tile.collision_shapes(corner, size);
        self.cache.totals.count_shapes(&shapes)?;
        let part = Part::new(tile.def().labels.clone(), layer, outline, shapes);
        let own_hints = self.hints_for_gid(gid).or(part.own_hints);
        Ok(Part { tile: Some(tile), flips, own_hints, count: 0, ..part })
    }

    /// The part for the object `node`, in a layer that is moved by `offset` pixels.
    pub fn read_object(
        &mut self,
        node: &Node,
        offset: DVec2,
        layer: &Labels,
        tilesets: &TilesetList,
    ) -> Result<Part> {
        let ObjectDef { mut labels, tile, shape, is_hidden, opacity } =
            self.read_def(node, &[], tilesets)?;
        let (mut outline, mut shapes) = (shape.outline(), Vec::new());
        if let Some(tile) = &tile {
            let (tileset, def) = (tile.tileset(), tile.def());
            let size = if shape.size == DVec2::ZERO { def.size } else { shape.size };
            let corner = (tileset.offset / def.size - tileset.anchor) * size;
            outline = Polygon::rectangle(corner, size);
            shapes = tile.collision_shapes(corner, size);
            labels = labels.inheriting(&def.labels);
        }
        let pos = node.vector(["x", "y"], DVec2::ZERO)?;
        for polygon in shapes.iter_mut().chain([&mut outline]) {
            *polygon = shape.place(polygon, offset + pos, self.cache.cell_size);
            self.cache.totals.count_corners(polygon.0.len())?;
        }
        let part = Part::new(labels, layer, outline, shapes);
        // Only the object's own gid can be selected, since a template numbers its tiles in its own
        // way. `--solid any` is about tile layers, and selects no object.
        let own_gid = node.number("gid")?;
        let own_hints = own_gid
            .filter(|_| self.cache.options.solid != Some(Selector::Any))
            .map_or(part.own_hints, |gid| self.hints_for_gid(gid).or(part.own_hints))
            .moving_if(part.labels.moves());
        let flips = match tile.as_ref().map_or(0, |tile| tile.gid) {
            0 => Flips::default(),
            gid => Flips::from_gid(gid).turned(shape.quarter_turns()),
        };
        let (reference, has_own_gid) = (object_reference(node.text("id")), own_gid.is_some());
        let object = Some(Object { reference, pos, shape, has_own_gid, is_hidden, opacity });
        Ok(Part { object, tile, flips, own_hints, ..part })
    }

    /// What the user's options say about a tile by its ID.
    fn hints_for_gid(&self, gid: Gid) -> Hints {
        let selects =
            |it: &Selector| matches!(it, Selector::Tiles(ids) if ids.contains(&(gid & GID_BITS)));
        Hints::from_options_by_id(self.cache.options, &selects)
    }

    /// The object `node`, over its template. `chain` is the template files that led here, and ends
    /// with the one that holds `node`. It is empty for an object of the map itself.
    fn read_def(
        &mut self,
        node: &Node,
        chain: &[&str],
        tilesets: &TilesetList,
    ) -> Result<ObjectDef> {
        let base = match node.field("template") {
            Some(path) => {
                self.template(&resolve_path(chain.last().unwrap_or(&""), path)?, chain)?
            }
            None => ObjectDef::default(),
        };
        let mut labels = labels(node, Owner::Object, self.cache.options);
        if let Some(text) = node.child("text") {
            let words = text.field(TEXT).unwrap_or(text.text("text"));
            labels.add(Label::property("text", words, false, self.cache.options));
        }
        Ok(ObjectDef {
            labels: labels.inheriting(&base.labels),
            tile: node.number("gid")?.map(|gid| tilesets.tile(gid)).or(base.tile),
            shape: Shape::read(node, base.shape)?,
            is_hidden: node.field("visible").map_or(base.is_hidden, |visible| !is_true(visible)),
            opacity: node.number("opacity").transpose().unwrap_or(base.opacity),
        })
    }

    /// The template at `path`. One that is missing is empty.
    fn template(&mut self, path: &str, chain: &[&str]) -> Result<ObjectDef> {
        if let Some(def) = self.templates.get(path) {
            return Ok(def.clone());
        }
        if chain.contains(&path) || chain.len() == MAX_TEMPLATE_DEPTH {
            let message = format!("templates refer to each other, through {}", backquoted(path));
            let help = "take the `template` out of the template's object";
            return Err(TextError::new(message, help));
        }
        let def = match self.cache.open("template", path)? {
            Ok(file) => {
                let no_object = || damaged(format!("{} is not a template", backquoted(path)));
                let object = file.root.child("object").ok_or_else(no_object)?;
                let tilesets = self.cache.read_list(&file.root, path)?;
                let def = self.read_def(object, &[chain, &[path]].concat(), &tilesets);
                def.map_err(|error| error_in(&backquoted(path), &error))?
            }
            Err(_) => ObjectDef::default(),
        };
        self.templates.insert(path.into(), def.clone());
        Ok(def)
    }
}
