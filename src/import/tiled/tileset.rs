//! Tilesets, inside a map or in files of their own: what each tile is, and where its objects hang.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use glam::{DVec2, dvec2};

use super::data::Gid;
use super::traits::{Traits, class, is_true, properties};
use crate::import::files::{Files, beside};
use crate::import::node::Node;
use crate::import::wording::{damaged, named, short, within};
use crate::import::{Result, Solid};

/// The point of a tile object that its position gives, unless its tileset says otherwise.
const BOTTOM_LEFT: DVec2 = DVec2::Y;

struct Tileset {
    /// Only the tiles that say something, by their number within the tileset.
    tiles: BTreeMap<u32, Traits>,
    anchor: DVec2,
}

/// The tilesets of a map or template, by their first gids.
pub(super) struct Tilesets(BTreeMap<Gid, Rc<Tileset>>);

impl Tilesets {
    /// What a tile says about itself, and the point by which an object of it is placed.
    pub fn tile(&self, gid: Gid) -> (Traits, DVec2) {
        match self.0.range(..=gid).next_back() {
            Some((first, set)) => {
                (set.tiles.get(&(gid - first)).copied().unwrap_or_default(), set.anchor)
            }
            None => (Traits::default(), BOTTOM_LEFT),
        }
    }
}

/// Reads tilesets, and each of their files once.
pub(super) struct Shelf<'a, 'f> {
    pub asked: Option<&'a Solid>,
    files: &'a mut Files<'f>,
    read: BTreeMap<String, Rc<Tileset>>,
    /// The classes and true properties that have been met.
    pub marks: BTreeSet<String>,
    /// The files that could not be read, each with the reason.
    pub missing: Vec<String>,
}

impl<'a, 'f> Shelf<'a, 'f> {
    pub fn new(asked: Option<&'a Solid>, files: &'a mut Files<'f>) -> Shelf<'a, 'f> {
        Shelf { asked, files, read: BTreeMap::new(), marks: BTreeSet::new(), missing: Vec::new() }
    }

    /// The tree of a `kind` of file, such as a tileset. One that is missing is noted.
    pub fn file(&mut self, kind: &str, path: &str) -> Result<Option<Rc<Node>>> {
        let note = |reason| self.missing.push(format!("{kind} {} ({reason})", named(path)));
        Ok(self.files.read(path)?.map_err(note).ok())
    }

    /// The traits of a tile or object, whose marks are noted as choices for `--solid`.
    pub fn traits(&mut self, node: &Node) -> Traits {
        let marks = properties(node).filter(|(_, value)| is_true(value)).map(|(name, _)| name);
        self.marks.extend(marks.chain([class(node)]).filter(|mark| !mark.is_empty()).map(short));
        Traits::of(node, self.asked)
    }

    /// The tilesets that `owner` lists. It is the root of the file `from`.
    pub fn tilesets(&mut self, owner: &Node, from: &str) -> Result<Tilesets> {
        let entry = |node: &Node| {
            let tileset = match node.field("source") {
                Some(source) => self.external(beside(from, source)?)?,
                None => self.tileset(node)?,
            };
            Ok((node.number("firstgid")?.unwrap_or(1), tileset))
        };
        owner.either("tileset", "tilesets").map(entry).collect::<Result<_, _>>().map(Tilesets)
    }

    fn external(&mut self, path: String) -> Result<Rc<Tileset>> {
        if let Some(tileset) = self.read.get(&path) {
            return Ok(tileset.clone());
        }
        // A missing tileset says nothing about its tiles.
        let root = self.file("tileset", &path)?.unwrap_or_default();
        if root.is("map") || root.is("template") || root.child("layers").is_some() {
            return Err(damaged(format!("{} is not a tileset", named(&path))));
        }
        let tileset = self.tileset(&root).map_err(|error| within(&named(&path), &error))?;
        self.read.insert(path, tileset.clone());
        Ok(tileset)
    }

    fn tileset(&mut self, node: &Node) -> Result<Rc<Tileset>> {
        let mut tiles = BTreeMap::new();
        for tile in node.either("tile", "tiles") {
            let Some(id) = tile.number("id")? else { continue };
            let shapes = tile.child("objectgroup");
            let has_shape = shapes.is_some_and(|all| all.either("object", "objects").count() > 0);
            let shape = Traits { solid: has_shape.then_some(true), ..Traits::default() };
            tiles.insert(id, self.traits(tile).or(shape));
        }
        // Before Tiled 1.2, JSON kept each tile's properties under its number.
        for tile in node.all("tileproperties").flat_map(|all| &all.children) {
            let Ok(id) = tile.tag.parse() else { continue };
            let (tag, fields) = ("properties".into(), tile.fields.clone());
            let holder = Node { tag, fields, ..Node::default() };
            tiles.insert(id, self.traits(&Node { children: [holder].into(), ..Node::default() }));
        }
        tiles.retain(|_, traits| *traits != Traits::default());
        Ok(Rc::new(Tileset { tiles, anchor: anchor(node.text("objectalignment")) }))
    }
}

fn anchor(alignment: &str) -> DVec2 {
    let along = |start, end| match (alignment.contains(start), alignment.contains(end)) {
        (true, _) => 0.0,
        (_, true) => 1.0,
        _ => 0.5,
    };
    match alignment {
        "" | "unspecified" => BOTTOM_LEFT,
        _ => dvec2(along("left", "right"), along("top", "bottom")),
    }
}
