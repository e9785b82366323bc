//! Tilesets, inside a map or in files of their own: what each tile is, and what it covers.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use glam::{DVec2, dvec2};

use super::data::{GID_BITS, Gid};
use super::properties::{Owner, class, labels, properties};
use super::shape::{Form, MAX_CORNERS, Shape};
use crate::import::brush::Flips;
use crate::import::files::{Files, beside};
use crate::import::labels::{Label, Labels, TAG, Traits, is_true};
use crate::import::node::Node;
use crate::import::outline::Outline;
use crate::import::wording::{damaged, named, over_limit, short, within};
use crate::import::{Options, Result, Solid};

/// The point of a tile object that its position gives, unless its tileset says otherwise.
const BOTTOM_LEFT: DVec2 = DVec2::Y;

/// Lengths are in pixels.
#[derive(Clone, Default)]
pub(super) struct Design {
    pub labels: Labels,
    pub size: DVec2,
    /// Its collision shapes, measured so that the tile is 1 x 1.
    shapes: Rc<[Outline]>,
}

pub(super) struct Tileset {
    /// Those that the tileset lists, by their number within it.
    tiles: BTreeMap<u32, Design>,
    plain: Design,
    pub anchor: DVec2,
    /// How far its tiles are drawn from where they are put.
    pub offset: DVec2,
    /// Whether a layer draws its tiles at the size of a cell.
    pub fits_grid: bool,
}

/// A tile as a gid picks it.
#[derive(Clone)]
pub(super) struct Stamp {
    pub gid: Gid,
    pub set: Rc<Tileset>,
    pub design: Design,
}

impl Stamp {
    /// Its collision shapes, flipped, when it is drawn from `corner` at `size`.
    pub fn shapes(&self, corner: DVec2, size: DVec2) -> Vec<Outline> {
        let place = |point| corner + (Flips::of(self.gid).vector(point - 0.5) + 0.5) * size;
        self.design.shapes.iter().map(|shape| shape.map(&place)).collect()
    }
}

/// The tilesets of a map or template, by their first gids.
pub(super) struct Tilesets(BTreeMap<Gid, Rc<Tileset>>);

/// Reads tilesets, and each of their files once.
pub(super) struct Shelf<'a, 'f> {
    pub options: &'a Options,
    /// The size of the map's cells, in pixels.
    pub cell: DVec2,
    files: &'a mut Files<'f>,
    read: BTreeMap<String, Rc<Tileset>>,
    /// The classes and true properties that have been met.
    pub marks: BTreeSet<String>,
    /// The files that could not be read, each with the reason.
    pub missing: Vec<String>,
    corners: usize,
}

impl<'a, 'f> Shelf<'a, 'f> {
    pub fn new(options: &'a Options, cell: DVec2, files: &'a mut Files<'f>) -> Shelf<'a, 'f> {
        let (read, marks, missing, corners) = Default::default();
        Shelf { options, cell, files, read, marks, missing, corners }
    }

    /// The tree of a `kind` of file, such as a tileset. One that is missing is noted.
    pub fn file(&mut self, kind: &str, path: &str) -> Result<Option<Rc<Node>>> {
        let note = |reason| self.missing.push(format!("{kind} {} ({reason})", named(path)));
        Ok(self.files.read(path)?.map_err(note).ok())
    }

    /// The labels of a tile or object, whose marks are noted as choices for `--solid`.
    pub fn labels(&mut self, node: &Node, owner: Owner) -> Labels {
        let marks = properties(node).into_iter().filter(|it| is_true(it.value)).map(|it| it.name);
        for mark in marks.chain([class(node)]).filter(|mark| !mark.is_empty()) {
            self.marks.insert(short(mark));
        }
        labels(node, owner, self.options)
    }

    /// Counts the corners of shapes that are about to be kept.
    pub fn count(&mut self, shapes: &[Outline]) -> Result<()> {
        self.corners += shapes.iter().map(|shape| shape.0.len()).sum::<usize>();
        if self.corners > MAX_CORNERS {
            return Err(over_limit(format!("the shapes have more than {MAX_CORNERS} corners")));
        }
        Ok(())
    }

    /// The tile that `gid`, with its flips, stands for among `sets`.
    pub fn stamp(&mut self, sets: &Tilesets, gid: Gid) -> Result<Stamp> {
        let number = gid & GID_BITS;
        let (first, set) = match sets.0.range(..=number).next_back() {
            Some((&first, set)) => (first, set.clone()),
            None => (0, self.tileset(&Node::default())?),
        };
        let design = set.tiles.get(&(number - first)).unwrap_or(&set.plain).clone();
        Ok(Stamp { gid, set, design })
    }

    /// What the user says about a tile by its number.
    pub fn told(&self, gid: Gid) -> Traits {
        let has_it =
            |what: &Solid| matches!(what, Solid::Tiles(all) if all.contains(&(gid & GID_BITS)));
        Traits::numbered(self.options, &has_it)
    }

    /// The tilesets that `owner` lists. It is the root of the file `from`.
    pub fn tilesets(&mut self, owner: &Node, from: &str) -> Result<Tilesets> {
        let mut sets = BTreeMap::new();
        for node in owner.either("tileset", "tilesets") {
            let tileset = match node.field("source") {
                Some(source) => self.external(beside(from, source)?)?,
                None => self.tileset(node)?,
            };
            sets.insert(node.number("firstgid")?.unwrap_or(1), tileset);
        }
        Ok(Tilesets(sets))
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
        let size = node.pair(["tilewidth", "tileheight"], self.cell)?.max(DVec2::ONE);
        let (mut tiles, plain) = (BTreeMap::new(), Design { size, ..Design::default() });
        for tile in node.either("tile", "tiles") {
            let Some(id) = tile.number("id")? else { continue };
            tiles.insert(id, self.design(tile, size)?);
        }
        // Before Tiled 1.2, JSON kept each tile's properties under its number.
        for tile in node.all("tileproperties").flat_map(|all| &all.children) {
            let Ok(id) = tile.tag.parse() else { continue };
            let (tag, fields) = ("properties".into(), tile.fields.clone());
            let holder = Node { tag, fields, ..Node::default() };
            tiles.insert(
                id,
                self.design(&Node { children: [holder].into(), ..Node::default() }, size)?,
            );
        }
        let offset =
            node.child("tileoffset").map(|it| it.pair(["x", "y"], DVec2::ZERO)).transpose()?;
        let (anchor, fits_grid) =
            (anchor(node.text("objectalignment")), node.text("tilerendersize") == "grid");
        Ok(Rc::new(Tileset { tiles, plain, anchor, offset: offset.unwrap_or_default(), fits_grid }))
    }

    /// A tile that is `usual` in size, unless it has a picture, or a part of one, to itself.
    fn design(&mut self, tile: &Node, usual: DVec2) -> Result<Design> {
        let picture = match tile.child("image") {
            Some(image) => image.pair(["width", "height"], usual)?,
            None => tile.pair(["imagewidth", "imageheight"], usual)?,
        };
        let size = tile.pair(["width", "height"], picture)?.max(DVec2::ONE);
        let (mut shapes, mut of_shapes) = (Vec::new(), Labels::default());
        for node in tile.all("objectgroup").flat_map(|all| all.either("object", "objects")) {
            let (shape, own) =
                (Shape::read(node, Shape::default())?, self.labels(node, Owner::Object));
            let outline = shape.place(&shape.outline(), node.pair(["x", "y"], DVec2::ZERO)?, size);
            let traits = own.traits();
            // A point marks a place on the tile, as for a flame.
            if outline.size() == DVec2::ZERO || matches!(shape.form, Form::Text) {
                continue;
            }
            let kind = traits.object_in(Traits::default(), "", true, &outline);
            let has_body = traits.solid != Some(false);
            of_shapes.add(Label::saying(TAG, "shape".into(), Traits { kind, has_body, ..traits }));
            shapes.extend(has_body.then_some(outline));
        }
        self.count(&shapes)?;
        let labels = self.labels(tile, Owner::Tile).then(of_shapes);
        Ok(Design { labels, size, shapes: shapes.into() })
    }
}

/// The point of a tile object that its position gives, in the unit square.
pub(in crate::import) fn anchor(alignment: &str) -> DVec2 {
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
