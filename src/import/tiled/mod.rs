//! Tiled maps, as XML or JSON.

pub(super) mod data;
mod map;
mod object;
mod rule;
mod tileset;
mod traits;

use super::canvas::Canvas;
use super::files::Files;
use super::layout::{Fates, Layout};
use super::node::Node;
use super::wording::{list, named};
use super::{Imported, Options, Region, Result};
use crate::level::{MAX_SIDE, TextError, Tile};
use map::{Layer, Map};
use rule::Rule;

/// Rows of air above an infinite map's highest tile, so that there is room to stand on it.
const HEADROOM: i32 = 4;

pub(super) fn read<'a>(
    root: &'a Node,
    options: &Options,
    files: &mut Files,
) -> Result<(Imported, Layout<'a>)> {
    check_kind(root)?;
    options.expect_no_level("a Tiled map")?;
    let map = Map::read(root, options.solid.as_ref(), files)?;
    let rule = Rule::choose(&map, options.solid.as_ref())?;
    let mut canvas = Canvas::new(extent(&map, rule, options.region), options.region)?;
    let mut solid_layers = Vec::new();
    for layer in &map.layers {
        if draw(&mut canvas, &map, layer, rule)? {
            solid_layers.push(format!("layer {}", named(&layer.name)));
        }
    }
    map.shelf.missing.iter().for_each(|file| canvas.leave_out(file.clone()));
    let cell = glam::dvec2(root.size("tilewidth")?, root.size("tileheight")?);
    let layout =
        Layout { window: canvas.window, cell, listed: root, file: None, fates: Fates::default() };
    Ok((canvas.finish(&rule.describe(&list(solid_layers)), options)?, layout))
}

/// Refuses what is not a map of square cells.
fn check_kind(root: &Node) -> Result<()> {
    let kind = if root.tag.is_empty() { root.text("type") } else { &root.tag };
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
                format!("the map is {}: only orthogonal maps can be played", named(other));
            Err(TextError::new(message, "in Tiled, see Map > Map Properties > Orientation"))
        }
    }
}

/// The cells of the whole map. A finite one grows only to hold a layer that is offset from it.
fn extent(map: &Map, rule: Rule, region: Option<Region>) -> Region {
    let layers = map.layers.iter();
    if let Some(area) = map.area {
        let cells = layers.flat_map(|layer| rule.tiles(map, layer));
        return cells.map(|(cell, _)| Region::of(cell)).fold(area, Region::union);
    }
    let tiles = layers.clone().flat_map(Layer::tiles).map(|(cell, _)| Region::of(cell));
    let objects = layers.flat_map(|layer| {
        let used = layer.objects.iter().filter(move |one| rule.object(layer, one) != Tile::Air);
        used.filter_map(|object| object.outline.as_ref())
    });
    let objects = objects.map(|shape| shape.bounds().union(Region::of(shape.feet())));
    let drawn = tiles.chain(objects).reduce(Region::union).unwrap_or(Region::new(0, 0, 1, 1));
    let whole = Region { top: drawn.top - (MAX_SIDE - drawn.height()).clamp(0, HEADROOM), ..drawn };
    // An infinite map has no edge for a region to cross, as long as it holds some of the map.
    region.filter(|region| region.overlap(whole).is_some()).unwrap_or(whole)
}

/// Draws `layer`, and says whether any of it is solid.
fn draw(canvas: &mut Canvas, map: &Map, layer: &Layer, rule: Rule) -> Result<bool> {
    let (mut is_used, mut is_solid) = (false, false);
    let mut note = |tile| (is_used, is_solid) = (true, is_solid || tile == Tile::Solid);
    for (cell, tile) in rule.tiles(map, layer) {
        canvas.put(cell, tile);
        note(tile);
    }
    let mut unused = Vec::new();
    for object in &layer.objects {
        match (rule.object(layer, object), &object.outline) {
            (Tile::Air, _) | (_, None) => unused.push(&object.label),
            (tile, Some(outline)) => {
                canvas.draw(outline, tile)?;
                note(tile);
            }
        }
    }
    if !is_used {
        canvas.leave_out(format!("layer {}", named(&layer.name)));
        return Ok(false);
    }
    for label in unused {
        canvas.leave_out(match label.is_empty() {
            true => format!("some objects in {}", named(&layer.name)),
            false => format!("object {}", named(label)),
        });
    }
    Ok(is_solid)
}
