//! What a layer holds: objects, with their templates, and tiles.

use std::collections::BTreeMap;

use glam::{DVec2, Vec2Swizzles};

use super::data::Gid;
use super::properties::Owner;
use super::shape::{Form, Shape};
use super::tileset::{Shelf, Stamp, Tilesets};
use crate::import::brush::Flips;
use crate::import::files::beside;
use crate::import::labels::{Label, Labels, Traits, is_true};
use crate::import::node::{Node, TEXT};
use crate::import::outline::Outline;
use crate::import::wording::{damaged, named, within};
use crate::import::{Result, Solid};
use crate::level::TextError;

/// Tiled itself never puts a template in a template.
const MAX_TEMPLATE_DEPTH: usize = 8;

/// An object, or all the tiles of one gid in a layer.
pub(super) struct Item<'a> {
    /// `None` for tiles.
    pub object: Option<&'a Node>,
    /// With its flips. 0 for an object that is no tile.
    pub gid: Gid,
    /// How its tile is turned over, by those flips and by an object's rotation.
    pub flips: Flips,
    /// Its name, or failing that its class. It may be empty.
    pub title: Box<str>,
    /// Its own, and then its layer's.
    pub labels: Labels,
    pub own: Traits,
    /// Its layer's, but for the properties that it has values of its own for.
    pub layer: Traits,
    pub form: Form,
    /// In cells. A tile's is measured from the top left of its cell.
    pub outline: Outline,
    /// The collision shapes of its tile, measured in the same way.
    pub shapes: Vec<Outline>,
    pub is_hidden: bool,
    pub count: usize,
}

impl<'a> Item<'a> {
    fn new(own: Labels, layer: &Labels, outline: Outline, shapes: Vec<Outline>) -> Item<'a> {
        let layer = layer.without(&own, false);
        Item {
            object: None,
            gid: 0,
            flips: Flips::default(),
            title: own.title().into(),
            own: own.traits(),
            layer: layer.traits(),
            labels: own.then(layer),
            form: Form::Rectangle,
            outline,
            shapes,
            is_hidden: false,
            count: 1,
        }
    }

    /// Whether it has an inside.
    pub fn has_area(&self) -> bool {
        !matches!(self.form, Form::Line(_) | Form::Text) && self.outline.has_area()
    }
}

/// All of an object but its position.
#[derive(Clone, Default)]
struct Design {
    labels: Labels,
    tile: Option<Stamp>,
    shape: Shape,
    is_hidden: bool,
}

/// Reads the items of one map, and each of their templates once.
pub(super) struct Items<'a, 'f> {
    pub shelf: Shelf<'a, 'f>,
    templates: BTreeMap<String, Design>,
}

impl<'a, 'f> Items<'a, 'f> {
    pub fn new(shelf: Shelf<'a, 'f>) -> Items<'a, 'f> {
        Items { shelf, templates: BTreeMap::new() }
    }

    /// The tiles of `gid` in a layer. A large one reaches up and to the right of its cell.
    pub fn tile<'n>(&mut self, gid: Gid, layer: &Labels, sets: &Tilesets) -> Result<Item<'n>> {
        /// A tile that covers just half of another cell leaves it free.
        const MARGIN: f64 = 1.0 / 256.0;
        let (stamp, cell) = (self.shelf.stamp(sets, gid)?, self.shelf.cell);
        let size = match stamp.design.size {
            _ if stamp.set.fits_grid => DVec2::ONE,
            size if Flips::of(gid).swaps_axes => size.yx() / cell,
            size => size / cell,
        };
        let corner = stamp.set.offset / cell + DVec2::Y * (1.0 - size.y);
        let outline = Outline::rectangle(corner + MARGIN, size - 2.0 * MARGIN);
        let shapes = stamp.shapes(corner, size);
        self.shelf.count(&shapes)?;
        let item = Item::new(stamp.design.labels, layer, outline, shapes);
        let own = self.shelf.told(gid).or(item.own);
        Ok(Item { gid, flips: Flips::of(gid), own, count: 0, ..item })
    }

    /// The object in `node`, moved by `offset` pixels.
    pub fn object<'n>(
        &mut self,
        node: &'n Node,
        offset: DVec2,
        layer: &Labels,
        sets: &Tilesets,
    ) -> Result<Item<'n>> {
        let Design { mut labels, tile, shape, is_hidden } = self.design(node, &[], sets)?;
        let (mut outline, mut shapes) = (shape.outline(), Vec::new());
        if let Some(stamp @ Stamp { set, design, .. }) = &tile {
            let size = if shape.size == DVec2::ZERO { design.size } else { shape.size };
            let corner = (set.offset / design.size - set.anchor) * size;
            (outline, shapes) = (Outline::rectangle(corner, size), stamp.shapes(corner, size));
            labels = labels.over(&design.labels);
        }
        let position = offset + node.pair(["x", "y"], DVec2::ZERO)?;
        for outline in shapes.iter_mut().chain([&mut outline]) {
            *outline = shape.place(outline, position, self.shelf.cell);
            self.shelf.count(std::slice::from_ref(outline))?;
        }
        let item = Item::new(labels, layer, outline, shapes);
        // A template numbers its tiles in its own way, and `any` is about layers of tiles.
        let told = node.number("gid")?.filter(|_| self.shelf.options.solid != Some(Solid::Any));
        let own = told.map_or(item.own, |gid| self.shelf.told(gid).or(item.own));
        let own = own.moving_if(item.labels.moves());
        let gid = tile.map_or(0, |stamp| stamp.gid);
        let flips = Flips::of(gid).turned(if gid == 0 { 0 } else { shape.quarter_turns() });
        Ok(Item { object: Some(node), gid, flips, own, form: shape.form, is_hidden, ..item })
    }

    /// `chain` is the template files that led here, and ends with the one that holds `node`.
    fn design(&mut self, node: &Node, chain: &[&str], sets: &Tilesets) -> Result<Design> {
        let base = match node.field("template") {
            Some(path) => self.template(&beside(chain.last().unwrap_or(&""), path)?, chain)?,
            None => Design::default(),
        };
        let mut labels = self.shelf.labels(node, Owner::Object);
        if let Some(text) = node.child("text") {
            let words = text.field(TEXT).unwrap_or(text.text("text"));
            labels.add(Label::property("text", words, false, self.shelf.options));
        }
        let tile = node.number("gid")?.map(|gid| self.shelf.stamp(sets, gid)).transpose()?;
        Ok(Design {
            labels: labels.over(&base.labels),
            tile: tile.or(base.tile),
            shape: Shape::read(node, base.shape)?,
            is_hidden: node.field("visible").map_or(base.is_hidden, |shown| !is_true(shown)),
        })
    }

    fn template(&mut self, path: &str, chain: &[&str]) -> Result<Design> {
        if let Some(design) = self.templates.get(path) {
            return Ok(design.clone());
        }
        if chain.contains(&path) || chain.len() == MAX_TEMPLATE_DEPTH {
            let message = format!("templates refer to each other, through {}", named(path));
            return Err(TextError::new(
                message,
                "take the `template` out of the template's object",
            ));
        }
        let design = match self.shelf.file("template", path)? {
            Some(root) => {
                let no_object = || damaged(format!("{} is not a template", named(path)));
                let object = root.child("object").ok_or_else(no_object)?;
                let tilesets = self.shelf.tilesets(&root, path)?;
                let design = self.design(object, &[chain, &[path]].concat(), &tilesets);
                design.map_err(|error| within(&named(path), &error))?
            }
            None => Design::default(),
        };
        self.templates.insert(path.into(), design.clone());
        Ok(design)
    }
}
