//! Loads the tilesets that a map and its templates list, each file once, and finds the tile that a
//! *gid* (Tiled's global tile ID, which counts through all of a map's tilesets) stands for.

use std::collections::BTreeMap;
use std::rc::Rc;

use glam::DVec2;

use super::data::{GID_BITS, Gid};
use super::tileset::{TileDef, Tileset, Totals};
use crate::import::builder::Flips;
use crate::import::messages::{backquoted, damaged, error_in};
use crate::import::parse::{Files, Node, WhyMissing, resolve_path};
use crate::import::polygon::Polygon;
use crate::import::{Document, Options, Result};

/// A tileset, and where this map got it from.
pub(super) struct LoadedTileset {
    /// Different for each of the map's tilesets.
    pub number: usize,
    /// The file that holds it, which its images' paths start from. Empty for the map's own.
    pub path: Rc<str>,
    /// If that file could not be read, `tileset` is an empty one.
    pub why_missing: Option<WhyMissing>,
    /// Other maps may share it.
    pub tileset: Rc<Tileset>,
}

/// A tile of a tileset, as a gid refers to it.
#[derive(Clone)]
pub(super) struct TileRef {
    /// With its flips.
    pub gid: Gid,
    /// Its ID within the tileset.
    pub local_id: u32,
    pub source: Rc<LoadedTileset>,
}

impl TileRef {
    pub fn tileset(&self) -> &Tileset {
        &self.source.tileset
    }

    pub fn def(&self) -> &TileDef {
        self.tileset().tile(self.local_id)
    }

    /// Its collision shapes, flipped, when it is drawn from `corner` at `size`.
    pub fn collision_shapes(&self, corner: DVec2, size: DVec2) -> Vec<Polygon> {
        let place = |point| corner + (Flips::from_gid(self.gid).apply(point - 0.5) + 0.5) * size;
        self.def().collision_shapes.iter().map(|shape| shape.map(&place)).collect()
    }
}

/// The tilesets that a map or a template lists, by their first gids. There is always one at 0.
pub(super) struct TilesetList(BTreeMap<Gid, Rc<LoadedTileset>>);

impl TilesetList {
    pub fn tile(&self, gid: Gid) -> TileRef {
        let id = gid & GID_BITS;
        let (first, source) = self.0.range(..=id).next_back().expect("there is a tileset at 0");
        TileRef { gid, local_id: id - first, source: source.clone() }
    }
}

/// The tilesets of one map, and what reading its other files has turned up.
pub(super) struct TilesetCache<'a, 'f> {
    pub options: &'a Options,
    /// The map's, in pixels.
    pub cell_size: DVec2,
    files: &'a mut Files<'f>,
    /// The tilesets that are files of their own.
    by_path: BTreeMap<String, Rc<LoadedTileset>>,
    tileset_count: usize,
    /// The map's running count of shape corners.
    pub totals: Totals,
    /// The files that could not be read, each with the reason.
    pub missing_files: Vec<String>,
}

impl<'a, 'f> TilesetCache<'a, 'f> {
    pub fn new(options: &'a Options, cell_size: DVec2, files: &'a mut Files<'f>) -> Self {
        let (by_path, tileset_count, totals, missing_files) = Default::default();
        TilesetCache { options, cell_size, files, by_path, tileset_count, totals, missing_files }
    }

    /// Opens a `kind` of file, such as a template, and notes it if it is missing.
    pub fn open(&mut self, kind: &str, path: &str) -> Result<Result<Rc<Document>, WhyMissing>> {
        let note =
            |why: &_| self.missing_files.push(format!("{kind} {} ({why})", backquoted(path)));
        Ok(self.files.read(path)?.inspect_err(note))
    }

    /// The tilesets that a map or template lists. `root` is the root of the file at `path`.
    pub fn read_list(&mut self, root: &Node, path: &str) -> Result<TilesetList> {
        let path: Rc<str> = path.into();
        // For the gids below the first that is listed.
        let empty = self.add(Tileset::empty(self.cell_size).into(), path.clone(), None)?;
        let mut list = BTreeMap::from([(0, empty)]);
        for node in root.children_named_either("tileset", "tilesets") {
            let loaded = match node.field("source") {
                Some(source) => self.load_file(resolve_path(&path, source)?)?,
                None => {
                    let tileset = Tileset::read(node, self.cell_size, self.options)?;
                    self.add(tileset.into(), path.clone(), None)?
                }
            };
            list.insert(node.number("firstgid")?.unwrap_or(1), loaded);
        }
        Ok(TilesetList(list))
    }

    fn load_file(&mut self, path: String) -> Result<Rc<LoadedTileset>> {
        if let Some(loaded) = self.by_path.get(&path) {
            return Ok(loaded.clone());
        }
        let (tileset, why_missing) = match self.open("tileset", &path)? {
            Ok(file) if is_map_or_template(&file.root) => {
                return Err(damaged(format!("{} is not a tileset", backquoted(&path))));
            }
            Ok(file) => (file.tileset(self.cell_size, self.options), None),
            Err(why) => (Ok(Tileset::empty(self.cell_size).into()), Some(why)),
        };
        let loaded = tileset
            .and_then(|tileset| self.add(tileset, path.as_str().into(), why_missing))
            .map_err(|error| error_in(&backquoted(&path), &error))?;
        self.by_path.insert(path, loaded.clone());
        Ok(loaded)
    }

    fn add(
        &mut self,
        tileset: Rc<Tileset>,
        path: Rc<str>,
        why_missing: Option<WhyMissing>,
    ) -> Result<Rc<LoadedTileset>> {
        self.totals.add(&tileset.totals)?;
        self.tileset_count += 1;
        Ok(Rc::new(LoadedTileset { number: self.tileset_count, path, why_missing, tileset }))
    }
}

fn is_map_or_template(root: &Node) -> bool {
    root.is("map") || root.is("template") || root.child("layers").is_some()
}
