//! An LDtk project's definitions of its layers, tilesets and entities, as typed data. They are read
//! once and shared by all of the project's levels. Lengths are in pixels.
//!
//! A field that only the art needs is a `Result`, so that a bad value leaves the level playable.

use std::collections::BTreeMap;
use std::rc::Rc;

use glam::DVec2;

use crate::image::Color;
use crate::import::art::parse_color;
use crate::import::keywords::TileMatch;
use crate::import::labels::{Hints, Label, Labels, NAME, TAG};
use crate::import::messages::over_limit;
use crate::import::parse::Node;
use crate::import::{Options, Result};
use crate::level::Tile;

/// The most tags on all of a project's tiles.
const MAX_TAGS: usize = 250_000;

/// The labels of each IntGrid value, or of each tile ID: its names and tags, each with *hints* of
/// which of snap8's tiles it means.
pub(super) type LabelTable = BTreeMap<u32, Labels>;

/// Each map is keyed by the definition's `uid`, unless it says otherwise.
#[derive(Default)]
pub(in crate::import) struct Definitions {
    layers: BTreeMap<String, Rc<LayerDef>>,
    layers_by_name: BTreeMap<String, Rc<LayerDef>>,
    tilesets: BTreeMap<String, TilesetDef>,
    entities: BTreeMap<String, Result<EntityDef>>,
}

pub(super) struct LayerDef {
    pub uid: String,
    /// For a pure auto-layer, the IntGrid layer that its rules read.
    pub source_uid: Option<String>,
    pub value_labels: LabelTable,
    /// The colour in which LDtk shows each IntGrid value.
    pub value_colors: BTreeMap<u32, Color>,
    /// At 0 the layer scrolls with the level, and at 1 it is fixed to the screen.
    pub parallax: DVec2,
    /// Whether parallax also shrinks it, as distance would.
    pub has_parallax_scaling: bool,
    /// Where a tile sits in a cell of another size, from 0 to 1 each way.
    pub tile_pivot: Result<DVec2>,
}

pub(super) struct TilesetDef {
    pub tile_labels: LabelTable,
    /// `None` for LDtk's built-in icons.
    pub image_path: Option<String>,
    pub grid: Result<TilesetGrid>,
}

/// How a tileset's image is cut into tiles.
#[derive(Clone, Copy)]
pub(super) struct TilesetGrid {
    /// The side of a tile. It defaults to that of the layer's cells.
    pub tile_size: Option<u16>,
    pub image_width: f64,
    /// Round the edge of the image.
    pub padding: f64,
    /// Between tiles.
    pub spacing: f64,
}

/// How an entity's tile is drawn.
#[derive(Clone, Copy)]
pub(super) struct EntityDef {
    pub opacity: f32,
    pub render_mode: RenderMode,
}

/// How an entity's tile is fitted to the entity's rectangle. The names are LDtk's.
#[derive(Clone, Copy)]
pub(super) enum RenderMode {
    FitInside,
    Cover,
    Stretch,
    Repeat,
    FullSizeCropped,
    FullSizeUncropped,
    /// With the top, right, bottom and left borders.
    NineSlice([f64; 4]),
}

impl Definitions {
    pub fn read(project: &Node, options: &Options) -> Result<Definitions> {
        let (mut all, mut tag_count) = (Definitions::default(), 0);
        for node in project.child("defs").into_iter().flat_map(|defs| &defs.children) {
            let uid = node.text("uid").to_string();
            if node.is("layers") {
                let def = Rc::new(LayerDef::read(node, options)?);
                all.layers_by_name.insert(node.text("identifier").into(), def.clone());
                all.layers.extend((!uid.is_empty()).then_some((uid, def)));
            } else if node.is("tilesets") {
                all.tilesets.insert(uid, TilesetDef::read(node, options, &mut tag_count)?);
            } else if node.is("entities") {
                all.entities.insert(uid, EntityDef::read(node));
            }
        }
        Ok(all)
    }

    /// Roughly the most bytes of memory that the tags of `project` take once they are read. A list
    /// of tile IDs is only one value of its tree, but each ID gets labels of its own.
    pub fn tag_memory(project: &Node) -> usize {
        const BYTES_PER_TAG: usize = 100;
        let tilesets =
            project.child("defs").into_iter().flat_map(|it| it.children_named("tilesets"));
        let lists = tilesets.flat_map(|tileset| tileset.children_named("enumTags"));
        let tags: usize = lists.map(|list| list.text("tileIds").split(',').count()).sum();
        tags.min(MAX_TAGS) * BYTES_PER_TAG
    }

    pub(super) fn layer(&self, name: &str, uid: &str) -> &LayerDef {
        let def = self.layers_by_name.get(name).or(self.layers.get(uid));
        def.map_or(LayerDef::UNDEFINED, |def| def)
    }

    pub(super) fn tileset(&self, uid: &str) -> &TilesetDef {
        self.tilesets.get(uid).unwrap_or(TilesetDef::UNDEFINED)
    }

    pub(super) fn entity(&self, uid: &str) -> Result<EntityDef> {
        self.entities.get(uid).cloned().unwrap_or(Ok(EntityDef::UNDEFINED))
    }
}

impl LayerDef {
    const UNDEFINED: &LayerDef = &LayerDef {
        uid: String::new(),
        source_uid: None,
        value_labels: LabelTable::new(),
        value_colors: BTreeMap::new(),
        parallax: DVec2::ZERO,
        has_parallax_scaling: true,
        tile_pivot: Ok(DVec2::ZERO),
    };

    fn read(node: &Node, options: &Options) -> Result<LayerDef> {
        let color = |(value, position): (&Node, u32)| {
            Some((
                value.number("value").ok()?.unwrap_or(position),
                parse_color(value.text("color"))?,
            ))
        };
        Ok(LayerDef {
            uid: node.text("uid").into(),
            source_uid: node.field("autoSourceLayerDefUid").map(String::from),
            value_colors: node.children_named("intGridValues").zip(1..).filter_map(color).collect(),
            parallax: node.vector(["parallaxFactorX", "parallaxFactorY"], DVec2::ZERO)?,
            value_labels: value_labels(node, options)?,
            has_parallax_scaling: node.text("parallaxScaling") != "false",
            tile_pivot: node.vector(["tilePivotX", "tilePivotY"], DVec2::ZERO),
        })
    }
}

/// An IntGrid value is labelled with its own name, and then with that of its group.
fn value_labels(layer: &Node, options: &Options) -> Result<LabelTable> {
    let groups = layer.children_named("intGridValuesGroups");
    let group_names: BTreeMap<_, _> =
        groups.map(|it| (it.text("uid"), it.text("identifier"))).collect();
    let mut table = LabelTable::new();
    for (value, position) in layer.children_named("intGridValues").zip(1..) {
        let group_name = group_names.get(value.text("groupUid")).unwrap_or(&"");
        let mut labels = Labels::NONE;
        labels.add(Label::name(NAME, value.text("identifier"), false, options));
        labels.add(Label::name(TAG, group_name, false, options));
        table.insert(value.number("value")?.unwrap_or(position), labels);
    }
    // A plain `platform` is the ground itself, but where there is other ground it is one-way.
    let is_other_ground = |hints: Hints| {
        !hints.is_platform && hints.tile_match.is_none() && hints.solid != Some(false)
    };
    if table.values().map(Labels::hints).any(is_other_ground) {
        let one_way = Hints::from_match(TileMatch::guessed(Tile::OneWay));
        for labels in table.values_mut().filter(|labels| labels.hints().is_platform) {
            // Only the hints count. The text is there because an empty tag would be dropped.
            labels.add(Label::new(TAG, "ledge".into(), one_way));
        }
    }
    Ok(table)
}

impl TilesetDef {
    const UNDEFINED: &TilesetDef = &TilesetDef {
        tile_labels: LabelTable::new(),
        image_path: None,
        grid: Ok(TilesetGrid { tile_size: None, image_width: 0.0, padding: 0.0, spacing: 0.0 }),
    };

    /// `tag_count` is the project's, which is counted against [`MAX_TAGS`].
    fn read(node: &Node, options: &Options, tag_count: &mut usize) -> Result<TilesetDef> {
        // A tile is labelled with its enum tags, and with its custom data as one more tag.
        let enum_tags = node.children_named("enumTags").map(|it| (it, "enumValueId", "tileIds"));
        let custom_data = node.children_named("customData").map(|it| (it, "data", "tileId"));
        let mut tile_labels = LabelTable::new();
        for (tag, name_field, ids_field) in enum_tags.chain(custom_data) {
            let label = Rc::new(Label::name(TAG, tag.text(name_field), false, options));
            for id in tag.numbers(ids_field) {
                *tag_count += 1;
                if *tag_count > MAX_TAGS {
                    return Err(over_limit(format!("more than the limit of {MAX_TAGS} tags")));
                }
                tile_labels.entry(id?).or_default().add(label.clone());
            }
        }
        let image_path = node.field("relPath").map(String::from);
        Ok(TilesetDef { tile_labels, image_path, grid: TilesetGrid::read(node) })
    }
}

impl TilesetGrid {
    fn read(tileset: &Node) -> Result<TilesetGrid> {
        let tile_size = tileset.number("tileGridSize")?;
        let [padding, spacing] = tileset.vector(["padding", "spacing"], DVec2::ZERO)?.to_array();
        let image_width = tileset.number("pxWid")?.unwrap_or(0.0);
        Ok(TilesetGrid { tile_size, image_width, padding, spacing })
    }
}

impl EntityDef {
    const UNDEFINED: EntityDef = EntityDef { opacity: 1.0, render_mode: RenderMode::FitInside };

    fn read(node: &Node) -> Result<EntityDef> {
        let opacity = node.number("tileOpacity")?.unwrap_or(1.0);
        let render_mode = match node.text("tileRenderMode") {
            "Cover" => RenderMode::Cover,
            "Stretch" => RenderMode::Stretch,
            "Repeat" => RenderMode::Repeat,
            "FullSizeCropped" | "Crop" => RenderMode::FullSizeCropped,
            "FullSizeUncropped" => RenderMode::FullSizeUncropped,
            "NineSlice" => RenderMode::NineSlice(node.array("nineSliceBorders")?),
            _ => RenderMode::FitInside,
        };
        Ok(EntityDef { opacity, render_mode })
    }
}
