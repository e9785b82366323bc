//! Tiled maps, as XML or JSON.

pub(super) mod data;
mod draw;
mod map;
mod object;
mod properties;
mod rule;
mod shape;
pub(super) mod tileset;

use super::canvas::Canvas;
use super::files::Files;
use super::layout::Layout;
use super::node::Node;
use super::wording::{list, named};
use super::{Imported, Options, Region, Result, Solid};
use crate::level::{MAX_SIDE, TextError};
use map::Map;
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
    let fits = |what: &Solid| !matches!(what, Solid::Flag(_) | Solid::Values(_));
    options.expect_only(
        "a Tiled map",
        "layer:NAME, property:NAME, name:NAME, tiles:A,B, any",
        &fits,
    )?;
    let map = Map::read(root, options, files)?;
    let rule = Rule::choose(&map, options.solid.as_ref())?;
    let mut canvas = Canvas::new(extent(&map, rule, options.region), options.region, options)?;
    let solid = rule.describe(&list(draw::map(&mut canvas, &map, rule)?));
    map.missing.iter().for_each(|file| canvas.notes.leave_out(file.clone()));
    let keys: Vec<_> = properties::properties(root).iter().map(|it| (it.name, it.value)).collect();
    let imported = canvas.finish(&solid, &keys)?;
    let Canvas { window, fates, .. } = canvas;
    Ok((imported, Layout { window, cell: map.cell, listed: root, file: None, fates }))
}

/// Refuses what is not a map of square cells.
fn check_kind(root: &Node) -> Result<()> {
    let kind = match &*root.tag {
        // Older world files have no `type`.
        "" if root.either("maps", "patterns").next().is_some() => "world",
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
                format!("the map is {}: only orthogonal maps can be played", named(other));
            Err(TextError::new(message, "in Tiled, see Map > Map Properties > Orientation"))
        }
    }
}

/// The cells of the whole map. A finite one grows only to hold a layer that is offset from it.
fn extent(map: &Map, rule: Rule, region: Option<Region>) -> Region {
    let (mut drawn, mut used) = (None, map.area);
    let grow =
        |all: &mut Option<Region>, part| *all = Some(all.map_or(part, |all| all.union(part)));
    for layer in &map.layers {
        let is_used: Vec<_> =
            layer.items.iter().map(|item| rule.kind(layer, item).is_some()).collect();
        for (cell, index) in layer.tiles() {
            grow(&mut drawn, Region::of(cell));
            if is_used[index] {
                grow(&mut used, Region::of(cell));
            }
        }
        for (item, _) in
            layer.items.iter().zip(is_used).filter(|(it, is_used)| *is_used && it.object.is_some())
        {
            grow(&mut drawn, item.outline.bounds().union(Region::of(item.outline.feet())));
        }
    }
    if let Some(used) = map.area.and(used) {
        return used;
    }
    let drawn = drawn.unwrap_or(Region::new(0, 0, 1, 1));
    let whole = Region { top: drawn.top - (MAX_SIDE - drawn.height()).clamp(0, HEADROOM), ..drawn };
    // An infinite map has no edge for a region to cross, as long as it holds some of the map.
    region.filter(|region| region.overlap(whole).is_some()).unwrap_or(whole)
}
