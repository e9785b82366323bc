//! A Tiled tileset as typed data: each tile's *labels* (its class and properties) and collision
//! shapes for the level, and its image and animation for the art. Lengths are in pixels. No image
//! is opened here.
//!
//! A field that only the art needs is a `Result`, so that a bad value leaves the level playable.

use std::collections::BTreeMap;

use glam::{DVec2, IVec2, dvec2};

use super::properties::{Owner, labels};
use super::shape::{MAX_CORNERS, Shape, ShapeKind};
use crate::image::Color;
use crate::import::art::parse_color;
use crate::import::labels::{Hints, Label, Labels, TAG};
use crate::import::messages::over_limit;
use crate::import::parse::{Node, OptionalVector};
use crate::import::polygon::Polygon;
use crate::import::{Options, Result};

#[derive(Default)]
pub(in crate::import) struct Tileset {
    /// The tiles that the file describes, by their ID within the tileset.
    tiles: BTreeMap<u32, TileDef>,
    /// Stands for every other tile.
    default_tile: TileDef,
    /// The tiles that have an image of their own or an animation, by ID.
    pub(super) tile_images: BTreeMap<u32, Result<TileImages>>,
    /// `None` for a collection of images.
    pub(super) atlas: Option<Box<Atlas>>,
    /// The point of a tile object that its position gives, in the unit square.
    pub(super) anchor: DVec2,
    /// How far its tiles are drawn from where they are put.
    pub(super) offset: DVec2,
    /// Whether a layer draws its tiles at the size of a cell.
    pub(super) fits_grid: bool,
    /// Whether a tile that is drawn at another size keeps its aspect ratio.
    pub(super) keeps_aspect: bool,
    pub(super) totals: Totals,
}

/// What the level needs to know about a tile.
#[derive(Default)]
pub(super) struct TileDef {
    pub labels: Labels,
    pub size: DVec2,
    /// Scaled so that the tile is 1 x 1.
    pub collision_shapes: Vec<Polygon>,
}

/// What the art needs to know about a tile that is more than a square of the atlas.
pub(super) struct TileImages {
    /// Its own image, in a collection of images.
    pub image: Option<ImageSource>,
    /// The rectangle of that image that it shows. The size defaults to the image's.
    pub pos: DVec2,
    pub size: OptionalVector,
    /// The tile ID and the duration in milliseconds of each frame of its animation.
    pub frames: Vec<(u32, u32)>,
}

/// The one image that holds all of a tileset's tiles.
pub(super) struct Atlas {
    pub image: ImageSource,
    pub grid: Result<AtlasGrid>,
}

#[derive(Clone, Copy)]
pub(super) struct AtlasGrid {
    pub tile_size: IVec2,
    /// Before the first tile.
    pub margin: i32,
    /// Between tiles.
    pub spacing: i32,
}

/// The image of a tileset, a tile or an image layer.
pub(super) enum ImageSource {
    File {
        /// Relative to the file that names it.
        path: String,
        /// The colour that is not drawn.
        color_key: Option<Color>,
    },
    /// Its data is inside the XML, which is not supported.
    Embedded,
}

/// What is added up over all the tiles and objects of a tileset, or of a whole map.
#[derive(Default)]
pub(super) struct Totals {
    /// The corners of their shapes, counted against [`MAX_CORNERS`].
    corners: usize,
}

impl Tileset {
    /// `cell_size` is the map's, which is the size of the tiles if the tileset gives none.
    pub fn read(node: &Node, cell_size: DVec2, options: &Options) -> Result<Tileset> {
        let size = node.vector(["tilewidth", "tileheight"], cell_size)?.max(DVec2::ONE);
        let mut tileset = Tileset::empty(size);
        for tile in node.children_named_either("tile", "tiles") {
            match tile.number("id")? {
                Some(id) => {
                    tileset.add_def(id, tile, options)?;
                    tileset.add_images(id, tile);
                }
                // Before Tiled 1.2, JSON kept each tile under its ID.
                None => children_by_id(tile).for_each(|(id, tile)| tileset.add_images(id, tile)),
            }
        }
        // It kept their properties in the same way, in an object of their own.
        for (id, tile) in node.children_named("tileproperties").flat_map(children_by_id) {
            let (tag, fields) = ("properties".into(), tile.fields.clone());
            let children = [Node { tag, fields, ..Node::default() }].into();
            tileset.add_def(id, &Node { children, ..Node::default() }, options)?;
        }
        let offset = node.child("tileoffset").map(|it| it.vector(["x", "y"], DVec2::ZERO));
        let atlas = |image| Box::new(Atlas { image, grid: AtlasGrid::read(node) });
        Ok(Tileset {
            atlas: ImageSource::read(node).map(atlas),
            anchor: anchor(node.text("objectalignment")),
            offset: offset.transpose()?.unwrap_or_default(),
            fits_grid: node.text("tilerendersize") == "grid",
            keeps_aspect: node.text("fillmode") == "preserve-aspect-fit",
            ..tileset
        })
    }

    /// A tileset that says nothing about its tiles but their size.
    pub(super) fn empty(size: DVec2) -> Tileset {
        let default_tile = TileDef { size, ..TileDef::default() };
        Tileset { default_tile, anchor: anchor(""), ..Tileset::default() }
    }

    pub(super) fn tile(&self, id: u32) -> &TileDef {
        self.tiles.get(&id).unwrap_or(&self.default_tile)
    }

    fn add_def(&mut self, id: u32, tile: &Node, options: &Options) -> Result<()> {
        let image_size = match tile.child("image") {
            Some(image) => image.vector(["width", "height"], self.default_tile.size)?,
            None => tile.vector(["imagewidth", "imageheight"], self.default_tile.size)?,
        };
        let size = tile.vector(["width", "height"], image_size)?.max(DVec2::ONE);
        let (mut collision_shapes, mut shape_labels) = (Vec::new(), Labels::NONE);
        let groups = tile.children_named("objectgroup");
        for node in groups.flat_map(|group| group.children_named_either("object", "objects")) {
            let shape = Shape::read(node, Shape::default())?;
            let hints = labels(node, Owner::Object, options).hints();
            let outline =
                shape.place(&shape.outline(), node.vector(["x", "y"], DVec2::ZERO)?, size);
            // A point only marks a place on the tile, such as where a torch's flame goes.
            if outline.size() == DVec2::ZERO || matches!(shape.kind, ShapeKind::Text) {
                continue;
            }
            let tile_match = hints.match_object_in_layer(Hints::default(), "", true, &outline);
            let is_hitbox = hints.solid.is_none() && is_hitbox(&outline);
            let has_body = hints.solid != Some(false) && !is_hitbox;
            let hints = Hints { tile_match, has_body, ..hints };
            shape_labels.add(Label::new(
                TAG,
                if is_hitbox { "small hitbox" } else { "shape" }.into(),
                hints,
            ));
            collision_shapes.extend(has_body.then_some(outline));
        }
        self.totals.count_shapes(&collision_shapes)?;
        let labels = labels(tile, Owner::Tile, options).followed_by(shape_labels);
        self.tiles.insert(id, TileDef { labels, size, collision_shapes });
        Ok(())
    }

    fn add_images(&mut self, id: u32, tile: &Node) {
        let image = ImageSource::read(tile);
        if image.is_some() || tile.child("animation").is_some() {
            self.tile_images.insert(id, TileImages::read(tile, image));
        }
    }
}

/// Whether a shape in a 1 x 1 tile is like the hitbox of a pickup or a hazard: small, and clear of
/// both sides, so that a row of such tiles would be no floor.
fn is_hitbox(shape: &Polygon) -> bool {
    shape.size().max_element() < 0.9 && shape.0.iter().all(|corner| (0.1..0.9).contains(&corner.x))
}

/// The children of a JSON object whose keys are tile IDs.
fn children_by_id(node: &Node) -> impl Iterator<Item = (u32, &Node)> {
    node.children.iter().filter_map(|child| Some((child.tag.parse().ok()?, child)))
}

/// The point in the unit square that an `objectalignment` such as `topleft` or `bottom` names.
fn anchor(alignment: &str) -> DVec2 {
    const BOTTOM_LEFT: DVec2 = DVec2::Y;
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

impl TileImages {
    fn read(tile: &Node, image: Option<ImageSource>) -> Result<TileImages> {
        let mut frames = Vec::new();
        // XML has frames inside one `animation`, and in JSON each `animation` is a frame.
        for animation in tile.children_named("animation") {
            for frame in animation.children_named("frame").chain([animation]) {
                if let Some(id) = frame.number("tileid")? {
                    frames.push((id, frame.number("duration")?.unwrap_or(0)));
                }
            }
        }
        let size = tile.optional_vector(["width", "height"])?;
        Ok(TileImages { image, pos: tile.vector(["x", "y"], DVec2::ZERO)?, size, frames })
    }
}

impl AtlasGrid {
    fn read(tileset: &Node) -> Result<AtlasGrid> {
        let size = dvec2(tileset.required_size("tilewidth")?, tileset.required_size("tileheight")?);
        let gap = |name| tileset.number::<u16>(name).map(|gap| gap.map_or(0, i32::from));
        Ok(AtlasGrid {
            tile_size: size.as_ivec2(),
            margin: gap("margin")?,
            spacing: gap("spacing")?,
        })
    }
}

impl ImageSource {
    /// The image that `node` names, if any. XML has an element for it, and JSON a field.
    pub fn read(node: &Node) -> Option<ImageSource> {
        let (path, color_key) = match node.child("image") {
            Some(image) if image.child("data").is_some() => return Some(ImageSource::Embedded),
            Some(image) => (image.text("source"), image.text("trans")),
            None => (node.text("image"), node.text("transparentcolor")),
        };
        let color_key = parse_color(color_key);
        (!path.is_empty()).then(|| ImageSource::File { path: path.into(), color_key })
    }
}

impl Totals {
    pub fn count_shapes(&mut self, shapes: &[Polygon]) -> Result<()> {
        self.count_corners(shapes.iter().map(|shape| shape.0.len()).sum())
    }

    pub fn count_corners(&mut self, corners: usize) -> Result<()> {
        self.corners += corners;
        if self.corners > MAX_CORNERS {
            return Err(over_limit(format!("the shapes have more than {MAX_CORNERS} corners")));
        }
        Ok(())
    }

    /// Adds a tileset's totals to a map's.
    pub fn add(&mut self, other: &Totals) -> Result<()> {
        self.count_corners(other.corners)
    }
}
