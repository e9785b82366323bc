//! A Tiled map as typed data: its groups are flattened into one list of layers, and its tilesets
//! and templates are looked up. Both the level and the art are made from this.
//!
//! A field that only the art needs is a `Result`, so that a bad value leaves the level playable.

use std::collections::BTreeMap;

use glam::{DVec2, dvec2};

use super::data::{Chunk, Gid, LayerDecoder, area_of};
use super::part::{Part, PartReader};
use super::properties::{Owner, labels, properties};
use super::tileset::ImageSource;
use super::tileset_cache::{TilesetCache, TilesetList};
use crate::collide::Cell;
use crate::image::Color;
use crate::import::art::{parse_color, role_named};
use crate::import::labels::{Hints, Labels, is_true};
use crate::import::messages::{backquoted, error_in, over_limit, shortened};
use crate::import::parse::{Files, Node};
use crate::import::polygon::cell_at;
use crate::import::{Options, Region, Result};
use crate::map_art::LayerStyle;

const MAX_LAYERS: usize = 10_000;
/// The most different tiles, counted layer by layer.
const MAX_TILES: usize = 250_000;
/// The tags of XML's kinds of layer, and of JSON's one list.
const LAYER_TAGS: [&str; 5] = ["layer", "objectgroup", "imagelayer", "group", "layers"];

pub(super) struct Map<'a> {
    /// `None` for an infinite map.
    pub area: Option<Region>,
    /// In pixels.
    pub cell_size: DVec2,
    /// From the back to the front.
    pub layers: Vec<TiledLayer>,
    /// The names and values of the map's own properties.
    pub properties: Vec<(&'a str, &'a str)>,
    /// The files that could not be read, each with the reason.
    pub missing_files: Vec<String>,
    pub background: Option<Color>,
    /// The order in which a layer's tiles are drawn, such as `right-down`.
    pub render_order: &'a str,
    /// Parallax moves nothing when the middle of the view is at this point.
    pub parallax_origin: Result<DVec2>,
}

/// A layer, with all that it inherits from its groups.
pub(super) struct TiledLayer {
    pub name: String,
    pub kind: LayerKind,
    /// What its name and properties suggest, such as that it is solid.
    pub hints: Hints,
    pub style: Result<LayerStyle>,
    pub is_hidden: bool,
    pub has_parallax: bool,
    /// Whether it has a tile in every cell of the map, as only a backdrop can.
    pub fills_map: bool,
    pub has_only_polylines: bool,
    /// What may become a tile of the level: a *part* for each different gid (Tiled's global tile
    /// ID), and then one for each object.
    pub parts: Vec<Part>,
    /// The layer's offset, rounded to whole cells.
    pub cell_offset: Cell,
    /// The index in `parts` of each gid.
    part_indices: BTreeMap<Gid, usize>,
    chunks: Vec<Chunk>,
}

pub(super) enum LayerKind {
    Tiles,
    Objects {
        /// Whether they are drawn from the top down, and not in the order of the file.
        is_sorted_by_y: bool,
    },
    Image(ImageLayer),
    Unknown,
}

pub(super) struct ImageLayer {
    pub image: Option<ImageSource>,
    /// Across and down.
    pub repeats: [bool; 2],
    /// Before Tiled 0.15, an image layer had a position in place of an offset.
    pub pos: Result<DVec2>,
}

impl<'a> Map<'a> {
    pub fn read(root: &'a Node, options: &Options, files: &mut Files) -> Result<Map<'a>> {
        let is_infinite = root.field("infinite").is_some_and(is_true);
        let area = (!is_infinite).then(|| area_of(root, Cell::default(), None)).transpose()?;
        let cell_size = dvec2(root.required_size("tilewidth")?, root.required_size("tileheight")?);
        let mut cache = TilesetCache::new(options, cell_size, files);
        let mut reader = LayerReader {
            tilesets: cache.read_list(root, "")?,
            decoder: LayerDecoder::new(area),
            parts: PartReader::new(cache),
            layers: Vec::new(),
            tile_count: 0,
        };
        reader.read_group(root, &Inherited::NOTHING)?;
        let TilesetCache { missing_files, .. } = reader.parts.cache;
        Ok(Map {
            area,
            cell_size,
            layers: reader.layers,
            properties: properties(root).iter().map(|it| (it.name, it.value)).collect(),
            missing_files,
            background: parse_color(root.text("backgroundcolor")),
            render_order: root.text("renderorder"),
            parallax_origin: root.vector(["parallaxoriginx", "parallaxoriginy"], DVec2::ZERO),
        })
    }

    /// Every part, with its layer.
    pub fn parts(&self) -> impl Iterator<Item = (&TiledLayer, &Part)> {
        self.layers.iter().flat_map(|layer| layer.parts.iter().map(move |part| (layer, part)))
    }
}

impl TiledLayer {
    /// Each cell that has a tile, moved by `cell_offset`, and the tile's index in `parts`.
    pub fn tiles(&self) -> impl Iterator<Item = (Cell, usize)> {
        self.chunks.iter().flat_map(Chunk::tiles).map(|(cell, gid)| (cell, self.part_indices[&gid]))
    }
}

impl LayerKind {
    fn of(node: &Node) -> LayerKind {
        // XML has a tag for each kind, and JSON a `type`.
        match if node.is("layers") { node.text("type") } else { &node.tag } {
            "layer" | "tilelayer" => LayerKind::Tiles,
            "objectgroup" => {
                LayerKind::Objects { is_sorted_by_y: node.text("draworder") != "index" }
            }
            "imagelayer" => LayerKind::Image(ImageLayer {
                image: ImageSource::read(node),
                repeats: ["repeatx", "repeaty"].map(|name| matches!(node.text(name), "1" | "true")),
                pos: node.vector(["x", "y"], DVec2::ZERO),
            }),
            _ => LayerKind::Unknown,
        }
    }
}

/// The settings of a layer or group, combined with those of the groups that it is in.
struct Inherited {
    labels: Labels,
    is_hidden: bool,
    has_parallax: bool,
    /// In pixels.
    offset: DVec2,
    style: Result<LayerStyle>,
}

impl Inherited {
    const NOTHING: Inherited = Inherited {
        labels: Labels::NONE,
        is_hidden: false,
        has_parallax: false,
        offset: DVec2::ZERO,
        style: Ok(LayerStyle::PLAIN),
    };

    /// The settings of `node`, which is in the group that has these.
    fn for_child(&self, node: &Node, options: &Options) -> Result<Inherited> {
        let own = labels(node, Owner::Layer, options);
        // A layer that `--solid` selects is solid, whatever its group is called.
        let from_group = if own.hints().is_selected_as_solid {
            Labels::NONE
        } else {
            // Its own properties override its group's, but both names count.
            self.labels.without(&own, false)
        };
        let scroll_speed = node.vector(["parallaxx", "parallaxy"], DVec2::ONE)?;
        let offset = self.offset + node.vector(["offsetx", "offsety"], DVec2::ZERO)?;
        let style = self.style.clone().and_then(|outer| {
            let color = parse_color(node.text("tintcolor")).map_or([u8::MAX; 4], |color| color.0);
            let mut tint = [0, 1, 2, 3].map(|at| outer.tint[at] * f32::from(color[at]) / 255.0);
            tint[3] *= node.number::<f32>("opacity")?.unwrap_or(1.0);
            let parallax = 1.0 - (1.0 - outer.parallax) * scroll_speed;
            let role = role_named(node.text("name")).unwrap_or(outer.role);
            Ok(LayerStyle { offset, parallax, tint, role })
        });
        Ok(Inherited {
            labels: own.followed_by(from_group),
            is_hidden: self.is_hidden || !node.field("visible").is_none_or(is_true),
            has_parallax: self.has_parallax || scroll_speed != DVec2::ONE,
            offset,
            style,
        })
    }
}

/// Reads the layers of one map.
struct LayerReader<'a, 'f> {
    decoder: LayerDecoder,
    parts: PartReader<'a, 'f>,
    tilesets: TilesetList,
    layers: Vec<TiledLayer>,
    /// Counted against [`MAX_TILES`].
    tile_count: usize,
}

impl LayerReader<'_, '_> {
    fn read_group(&mut self, group: &Node, outer: &Inherited) -> Result<()> {
        for node in group.children.iter().filter(|node| LAYER_TAGS.contains(&&*node.tag)) {
            let in_layer =
                |error| error_in(&format!("layer {}", backquoted(node.text("name"))), &error);
            let inner = outer.for_child(node, self.parts.cache.options).map_err(in_layer)?;
            if node.is("group") || node.text("type") == "group" {
                self.read_group(node, &inner)?;
            } else {
                let layer = self.read_layer(node, inner).map_err(in_layer)?;
                self.layers.push(layer);
            }
            if self.layers.len() > MAX_LAYERS {
                return Err(over_limit(format!("more than the limit of {MAX_LAYERS} layers")));
            }
        }
        Ok(())
    }

    fn read_layer(&mut self, node: &Node, inherited: Inherited) -> Result<TiledLayer> {
        let Inherited { labels, is_hidden, has_parallax, offset, style } = inherited;
        let kind = LayerKind::of(node);
        let cell_offset = cell_at(offset / self.parts.cache.cell_size + 0.5);
        let chunks = match kind {
            LayerKind::Tiles => self.decoder.chunks(node, cell_offset)?,
            _ => Vec::new(),
        };
        let (mut parts, mut part_indices) = (Vec::new(), BTreeMap::new());
        for (_, gid) in chunks.iter().flat_map(Chunk::tiles) {
            let index = *part_indices.entry(gid).or_insert(parts.len());
            if index == parts.len() {
                parts.push(self.parts.read_tile(gid, &labels, &self.tilesets)?);
                self.tile_count += 1;
            }
            if self.tile_count > MAX_TILES {
                let message = format!("more than the limit of {MAX_TILES} different tiles");
                return Err(over_limit(message));
            }
            parts[index].count += 1;
        }
        for object in node.children_named_either("object", "objects") {
            parts.push(self.parts.read_object(object, offset, &labels, &self.tilesets)?);
        }
        Ok(TiledLayer {
            name: shortened(node.text("name")),
            kind,
            hints: labels.hints(),
            style,
            is_hidden,
            has_parallax,
            fills_map: chunks.iter().any(|chunk| self.decoder.fills_map(chunk)),
            has_only_polylines: parts.iter().all(Part::is_polyline),
            parts,
            cell_offset,
            part_indices,
            chunks,
        })
    }
}
