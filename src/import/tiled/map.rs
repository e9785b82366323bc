//! A Tiled map with its groups flattened and everything that it refers to looked up.

use std::collections::BTreeMap;

use glam::{DVec2, dvec2};

use super::data::{Gid, Patch, Unpacker, area_of};
use super::object::{Item, Items};
use super::properties::{Owner, labels};
use super::shape::Form;
use super::tileset::{Shelf, Tilesets};
use crate::collide::Cell;
use crate::import::files::Files;
use crate::import::labels::{Labels, Traits, is_true};
use crate::import::node::Node;
use crate::import::outline::cell_at;
use crate::import::wording::{named, over_limit, short, within};
use crate::import::{Options, Region, Result};

const MAX_LAYERS: usize = 10_000;
/// The most different tiles, counted layer by layer.
const MAX_TILES: usize = 250_000;
/// The tags of XML's kinds of layer, and of JSON's one list.
const LAYER_TAGS: [&str; 5] = ["layer", "objectgroup", "imagelayer", "group", "layers"];

pub(super) struct Map<'a> {
    /// `None` for an infinite map.
    pub area: Option<Region>,
    /// The size of a cell, in pixels.
    pub cell: DVec2,
    pub layers: Vec<Layer<'a>>,
    /// The classes and true properties that it has.
    pub marks: Vec<String>,
    /// The files that could not be read, each with the reason.
    pub missing: Vec<String>,
}

pub(super) struct Layer<'a> {
    pub node: &'a Node,
    pub name: String,
    /// Its own, and then those of its groups.
    pub traits: Traits,
    pub is_hidden: bool,
    /// Whether it scrolls at a speed of its own.
    pub is_distant: bool,
    /// Whether it has a tile in every cell of the map, as only a backdrop can.
    pub is_full: bool,
    /// Whether it holds nothing but polylines.
    pub is_lines: bool,
    pub items: Vec<Item<'a>>,
    /// Which of `items` each gid is.
    indices: BTreeMap<Gid, usize>,
    patches: Vec<Patch>,
}

impl Layer<'_> {
    /// Each cell that has a tile, and which of `items` that is.
    pub fn tiles(&self) -> impl Iterator<Item = (Cell, usize)> {
        self.patches.iter().flat_map(Patch::tiles).map(|(cell, gid)| (cell, self.indices[&gid]))
    }
}

/// What a group hands down to its layers.
#[derive(Default)]
struct Group {
    labels: Labels,
    is_hidden: bool,
    is_distant: bool,
    /// In pixels.
    offset: DVec2,
}

struct Reader<'a, 'o, 'f> {
    unpacker: Unpacker,
    items: Items<'o, 'f>,
    tilesets: Tilesets,
    layers: Vec<Layer<'a>>,
    tiles: usize,
}

impl<'a> Map<'a> {
    pub fn read(root: &'a Node, options: &Options, files: &mut Files) -> Result<Map<'a>> {
        let is_infinite = root.field("infinite").is_some_and(is_true);
        let area = (!is_infinite).then(|| area_of(root, Cell::default(), None)).transpose()?;
        let cell = dvec2(root.size("tilewidth")?, root.size("tileheight")?);
        let mut shelf = Shelf::new(options, cell, files);
        let tilesets = shelf.tilesets(root, "")?;
        let (unpacker, items) = (Unpacker::new(area), Items::new(shelf));
        let mut reader = Reader { unpacker, items, tilesets, layers: Vec::new(), tiles: 0 };
        reader.group(root, &Group::default())?;
        let Shelf { marks, missing, .. } = reader.items.shelf;
        Ok(Map { area, cell, layers: reader.layers, marks: marks.into_iter().collect(), missing })
    }

    /// Every object and kind of tile, with its layer.
    pub fn items(&self) -> impl Iterator<Item = (&Layer<'a>, &Item<'a>)> {
        self.layers.iter().flat_map(|layer| layer.items.iter().map(move |item| (layer, item)))
    }
}

impl<'a> Reader<'a, '_, '_> {
    fn group(&mut self, group: &'a Node, outer: &Group) -> Result<()> {
        for node in group.children.iter().filter(|node| LAYER_TAGS.contains(&&*node.tag)) {
            let in_layer = |error| within(&format!("layer {}", named(node.text("name"))), &error);
            let inner = self.inherit(node, outer).map_err(in_layer)?;
            if node.is("group") || node.text("type") == "group" {
                self.group(node, &inner)?;
            } else {
                let layer = self.layer(node, inner).map_err(in_layer)?;
                self.layers.push(layer);
            }
            if self.layers.len() > MAX_LAYERS {
                return Err(over_limit(format!("more than the limit of {MAX_LAYERS} layers")));
            }
        }
        Ok(())
    }

    fn inherit(&self, node: &Node, outer: &Group) -> Result<Group> {
        let own = labels(node, Owner::Layer, self.items.shelf.options);
        // A layer that is asked for is solid, whatever its group is called.
        let inherited = if own.traits().is_asked {
            Labels::default()
        } else {
            outer.labels.without(&own, false)
        };
        let parallax = node.pair(["parallaxx", "parallaxy"], DVec2::ONE)?;
        Ok(Group {
            labels: own.then(inherited),
            is_hidden: outer.is_hidden || !node.field("visible").is_none_or(is_true),
            is_distant: outer.is_distant || parallax != DVec2::ONE,
            offset: outer.offset + node.pair(["offsetx", "offsety"], DVec2::ZERO)?,
        })
    }

    fn layer(&mut self, node: &'a Node, own: Group) -> Result<Layer<'a>> {
        let Group { labels, is_hidden, is_distant, offset } = own;
        let patches = match node.is("layer") || node.text("type") == "tilelayer" {
            true => self.unpacker.patches(node, cell_at(offset / self.items.shelf.cell + 0.5))?,
            false => Vec::new(),
        };
        let (mut items, mut indices) = (Vec::new(), BTreeMap::new());
        for (_, gid) in patches.iter().flat_map(Patch::tiles) {
            let index = *indices.entry(gid).or_insert(items.len());
            if index == items.len() {
                items.push(self.items.tile(gid, &labels, &self.tilesets)?);
                self.tiles += 1;
            }
            if self.tiles > MAX_TILES {
                return Err(over_limit(format!(
                    "more than the limit of {MAX_TILES} different tiles"
                )));
            }
            items[index].count += 1;
        }
        for object in node.either("object", "objects") {
            items.push(self.items.object(object, offset, &labels, &self.tilesets)?);
        }
        let is_full = patches.iter().any(|patch| self.unpacker.fills_map(patch));
        let is_lines = items.iter().all(|item| matches!(item.form, Form::Line(_)));
        let (name, traits) = (short(node.text("name")), labels.traits());
        Ok(Layer {
            node,
            name,
            traits,
            is_hidden,
            is_distant,
            is_full,
            is_lines,
            items,
            indices,
            patches,
        })
    }
}
