//! A Tiled map with its groups flattened and everything that it refers to looked up.

use glam::{DVec2, dvec2};

use super::data::{GID_BITS, Gid, Patch, Unpacker, area_of};
use super::object::{Object, Objects};
use super::tileset::{Shelf, Tilesets};
use super::traits::{Traits, is_true};
use crate::collide::Cell;
use crate::import::files::Files;
use crate::import::node::Node;
use crate::import::outline::cell_at;
use crate::import::wording::{is_named, named, over_limit, short, within};
use crate::import::{Region, Result, Solid};

const MAX_LAYERS: usize = 10_000;
/// The tags of XML's kinds of layer, and of JSON's one list.
const LAYER_TAGS: [&str; 5] = ["layer", "objectgroup", "imagelayer", "group", "layers"];

pub(super) struct Map<'a, 'f> {
    /// `None` for an infinite map.
    pub area: Option<Region>,
    pub layers: Vec<Layer>,
    pub tilesets: Tilesets,
    pub shelf: Shelf<'a, 'f>,
}

pub(super) struct Layer {
    pub name: String,
    /// Its own, and then those of its groups.
    pub traits: Traits,
    pub is_hidden: bool,
    /// Whether it has a tile in every cell of the map, as only a backdrop can.
    pub is_full: bool,
    pub objects: Vec<Object>,
    patches: Vec<Patch>,
}

impl Layer {
    pub fn tiles(&self) -> impl Iterator<Item = (Cell, Gid)> {
        self.patches.iter().flat_map(Patch::tiles).map(|(cell, gid)| (cell, gid & GID_BITS))
    }
}

/// What a group hands down to its layers.
#[derive(Clone, Copy, Default)]
struct Group {
    traits: Traits,
    is_hidden: bool,
    /// In pixels.
    offset: DVec2,
}

struct Reader<'a, 'f> {
    unpacker: Unpacker,
    objects: Objects<'a, 'f>,
    tilesets: Tilesets,
    layers: Vec<Layer>,
}

impl<'a, 'f> Map<'a, 'f> {
    pub fn read(root: &Node, asked: Option<&'a Solid>, files: &'a mut Files<'f>) -> Result<Self> {
        let is_infinite = root.field("infinite").is_some_and(is_true);
        let area = (!is_infinite).then(|| area_of(root, Cell::default(), None)).transpose()?;
        let cell = dvec2(root.size("tilewidth")?, root.size("tileheight")?);
        let mut shelf = Shelf::new(asked, files);
        let tilesets = shelf.tilesets(root, "")?;
        let (unpacker, objects) = (Unpacker::new(area), Objects::new(shelf, cell));
        let mut reader = Reader { unpacker, objects, tilesets, layers: Vec::new() };
        reader.group(root, Group::default())?;
        let Reader { objects, tilesets, layers, .. } = reader;
        Ok(Map { area, layers, tilesets, shelf: objects.shelf })
    }
}

impl Reader<'_, '_> {
    fn group(&mut self, group: &Node, outer: Group) -> Result<()> {
        for node in group.children.iter().filter(|node| LAYER_TAGS.contains(&&*node.tag)) {
            let in_layer = |error| within(&format!("layer {}", named(node.text("name"))), &error);
            let inner = self.inherit(node, outer).map_err(in_layer)?;
            if node.is("group") || node.text("type") == "group" {
                self.group(node, inner)?;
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

    fn inherit(&self, node: &Node, outer: Group) -> Result<Group> {
        let asked = self.objects.shelf.asked;
        let traits = match asked {
            Some(Solid::Layer(name)) if is_named(node.text("name"), name) => {
                Traits { is_asked: true, ..Traits::default() }
            }
            _ => Traits::of(node, asked).or(outer.traits),
        };
        let is_hidden = outer.is_hidden || !node.field("visible").is_none_or(is_true);
        let offset = outer.offset + node.pair(["offsetx", "offsety"], DVec2::ZERO)?;
        Ok(Group { traits, is_hidden, offset })
    }

    fn layer(&mut self, node: &Node, own: Group) -> Result<Layer> {
        let Group { traits, is_hidden, offset } = own;
        let patches = match node.is("layer") || node.text("type") == "tilelayer" {
            true => self.unpacker.patches(node, cell_at(offset / self.objects.cell + 0.5))?,
            false => Vec::new(),
        };
        let is_full = patches.iter().any(|patch| self.unpacker.fills_map(patch));
        let object = |object| self.objects.read(object, offset, &self.tilesets);
        let objects = node.either("object", "objects").map(object).collect::<Result<_, _>>()?;
        Ok(Layer { name: short(node.text("name")), traits, is_hidden, is_full, objects, patches })
    }
}
