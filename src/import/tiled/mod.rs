//! Imports Tiled maps, in XML or JSON.
//!
//! The files are read once, into a [`Map`], from which both the level and the art are made.
//!
//! 1. Reading: `map` (the layers), `data` (a layer's encoded tiles), `part` (tiles and objects,
//!    with their templates), `tileset`, `tileset_cache`, `shape` and `properties`.
//! 2. The level: `solid_rule` decides what is solid, and `place` hands the parts to the builder.
//! 3. The art: `art` walks the layers, and `tile_art` finds the images of their tiles.
//! 4. On request, `kinds` lists what the map holds.
//!
//! A *gid* is Tiled's global tile ID, which `data` describes.
//!
//! A value that only the art needs is kept as a `Result`, so that a bad one loses the art but
//! leaves the level playable. Defaults that a Tiled project gives to a class are not in the map's
//! files, and so are not read.

mod art;
mod data;
mod kinds;
mod map;
mod part;
mod place;
mod properties;
mod shape;
mod solid_rule;
mod tile_art;
mod tileset;
mod tileset_cache;

use super::builder::{KindListBuilder, LevelBuilder};
use super::messages::{backquoted, short_list};
use super::parse::{Files, Node};
use super::{ImportedWithArt, KindList, Options, Region, Result, Selector};
use crate::level::{MAX_SIDE, TextError};
use crate::map_art::OpenImage;
use map::Map;
use solid_rule::SolidRule;
pub(super) use tileset::Tileset;

/// Rows of air above an infinite map's highest tile, so that there is room to stand on it.
const HEADROOM: i32 = 4;

pub(super) fn import(
    root: &Node,
    options: &Options,
    files: &mut Files,
    open_image: Option<&mut OpenImage>,
) -> Result<ImportedWithArt> {
    let map = read_map(root, options, files)?;
    let (mut builder, solid) = place(&map, options)?;
    let imported = builder.finish(solid, &map.properties)?;
    let art = open_image.and_then(|open| {
        super::art::build(&imported.level, builder.region, map.cell_size, open, |art| {
            art::add_layers(art, &map, &builder.imported_as, &builder.turns)
        })
    });
    Ok((imported, art))
}

pub(super) fn kinds(
    root: &Node,
    options: &Options,
    files: &mut Files,
    open_image: &mut OpenImage,
) -> Result<KindList> {
    let map = read_map(root, options, files)?;
    let (builder, solid) = place(&map, options)?;
    let mut list = KindListBuilder::new(builder, solid);
    super::art::with_images(open_image, |images| kinds::add_layers(&mut list, &map, images))?;
    Ok(list.finish())
}

fn read_map<'a>(root: &'a Node, options: &Options, files: &mut Files) -> Result<Map<'a>> {
    expect_orthogonal_map(root)?;
    options.expect_no_level("a Tiled map")?;
    let syntax = "layer:NAME, property:NAME, name:NAME, tiles:A,B, any, cell:X,Y";
    let is_supported = |it: &Selector| {
        !matches!(it, Selector::Flag(_) | Selector::Values(_) | Selector::Cell(_, Some(_)))
    };
    options.expect_selectors("a Tiled map", syntax, &is_supported)?;
    let mut map = Map::read(root, options, files)?;
    solid_rule::mark_back_walls(&mut map);
    Ok(map)
}

/// Hands the map to a builder. It also returns the summary's words for what is solid, or the reason
/// why nothing is.
fn place<'a>(map: &Map, options: &'a Options) -> Result<(LevelBuilder<'a>, Result<String>)> {
    let chosen = SolidRule::choose(map, options.solid.as_ref());
    let rule = chosen.clone().unwrap_or(SolidRule::Names);
    let mut builder = LevelBuilder::new(extent(map, rule, options), options.region, options);
    let solid_layers = place::place_layers(&mut builder, map, rule)?;
    builder.notes.unused.extend(map.missing_files.iter().cloned());
    let solid = match chosen {
        Err(error) if options.solid.is_some() || !builder.has_mapped_ground() => Err(error),
        _ => Ok(rule.describe(&short_list(solid_layers, 5))),
    };
    Ok((builder, solid))
}

/// Refuses Tiled's other kinds of file, and isometric and hexagonal maps.
fn expect_orthogonal_map(root: &Node) -> Result<()> {
    let kind = match &*root.tag {
        // Older world files have no `type`.
        "" if root.children_named_either("maps", "patterns").next().is_some() => "world",
        "" => root.text("type"),
        tag => tag,
    };
    if matches!(kind, "tileset" | "template" | "world") {
        let message = format!("this is a Tiled {kind}, not a map");
        return Err(TextError::new(message, "open one of the maps that go with it"));
    }
    if kind != "map" && (root.child("layers").is_none() || root.field("tilewidth").is_none()) {
        let help = "open a text level, a PICO-8 cart, a Tiled map or an LDtk project";
        return Err(TextError::new("this is neither a Tiled map nor an LDtk project", help));
    }
    match root.field("orientation") {
        None | Some("orthogonal") => Ok(()),
        Some(other) => {
            let message =
                format!("the map is {}: only orthogonal maps can be played", backquoted(other));
            Err(TextError::new(message, "in Tiled, see Map > Map Properties > Orientation"))
        }
    }
}

/// The cells of the whole map. A finite one grows only to hold a layer that is offset from it,
/// and an infinite one reaches as far as its tiles and objects.
fn extent(map: &Map, rule: SolidRule, options: &Options) -> Region {
    let (mut infinite_extent, mut finite_extent) = (None, map.area);
    let grow =
        |all: &mut Option<Region>, more| *all = Some(all.map_or(more, |all| all.union(more)));
    for layer in &map.layers {
        let is_used: Vec<_> = layer
            .parts
            .iter()
            .map(|part| rule.final_match(layer, part, options).is_some())
            .collect();
        for (cell, index) in layer.tiles() {
            grow(&mut infinite_extent, Region::of_cell(cell));
            if is_used[index] {
                grow(&mut finite_extent, Region::of_cell(cell));
            }
        }
        for (part, is_used) in layer.parts.iter().zip(is_used) {
            if is_used && part.object.is_some() {
                let feet = Region::of_cell(part.outline.feet_cell());
                grow(&mut infinite_extent, part.outline.cell_bounds().union(feet));
            }
        }
    }
    if let Some(extent) = map.area.and(finite_extent) {
        return extent;
    }
    let used = infinite_extent.unwrap_or(Region::new(0, 0, 1, 1));
    let whole = Region { top: used.top - (MAX_SIDE - used.height()).clamp(0, HEADROOM), ..used };
    // An infinite map has no edge for a region to cross, as long as it holds some of the map.
    options.region.filter(|region| region.intersection(whole).is_some()).unwrap_or(whole)
}
