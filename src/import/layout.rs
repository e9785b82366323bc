//! Where a level lies in its map, and what each part of the map became. Its picture is drawn by this.

use std::collections::BTreeMap;
use std::rc::Rc;

use glam::DVec2;

use super::Region;
use super::node::Node;
use crate::level::Tile;

pub(super) struct Layout<'a> {
    /// The map's cells that are the level.
    pub window: Region,
    /// The size of a cell, in the map's pixels.
    pub cell: DVec2,
    /// A Tiled map's root, or an LDtk level as its project lists it.
    pub listed: &'a Node,
    /// That level's own file, if it has one.
    pub file: Option<Rc<Node>>,
    pub fates: Fates,
}

impl Layout<'_> {
    /// The node that holds the layers.
    pub fn node(&self) -> &Node {
        self.file.as_deref().unwrap_or(self.listed)
    }
}

/// The tile that each object, and each kind of tile in each layer, was made into.
#[derive(Default)]
pub(super) struct Fates(BTreeMap<(*const Node, u32), Tile>);

impl Fates {
    /// What a Tiled object or an LDtk entity became.
    pub fn object(&self, object: &Node) -> Option<Tile> {
        self.tile(object, 0)
    }

    /// What `number` became in `layer`: a gid without its flips, an IntGrid's value, or the `t` of
    /// a tile in an LDtk layer of tiles.
    pub fn tile(&self, layer: &Node, number: u32) -> Option<Tile> {
        self.0.get(&(layer, number)).copied()
    }

    pub fn note(&mut self, node: &Node, number: u32, tile: Tile) {
        self.0.insert((node, number), tile);
    }
}
