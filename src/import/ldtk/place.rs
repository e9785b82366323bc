//! Hands the cells and entities of an LDtk level to the level builder.
//!
//! Throughout, `cell_size` is the side of a cell of snap8's level, in LDtk's pixels.

use std::collections::BTreeMap;

use glam::DVec2;

use super::entity::{self, Entity};
use super::level::LdtkLayer;
use super::solid_layers::{nothing_solid, tile_matches};
use crate::collide::Block;
use crate::import::builder::{Flips, LevelBuilder, PartInfo, PartKey, path_through};
use crate::import::keywords::TileMatch;
use crate::import::labels::Labels;
use crate::import::messages::{backquoted, error_in, list, shortened};
use crate::import::polygon::Polygon;
use crate::import::{Result, Selector};
use crate::level::Tile;

/// Places every layer, and returns the summary's words for what was taken as solid.
pub(super) fn place_layers(
    builder: &mut LevelBuilder,
    layers: &[LdtkLayer],
    solid_layers: &[&LdtkLayer],
    cell_size: f64,
) -> Result<String> {
    // The builder wants all the visible parts before any hidden one.
    let (hidden, visible): (Vec<_>, Vec<_>) = layers.iter().partition(|layer| layer.is_hidden);
    let mut solid_titles = Vec::new();
    for layer in visible.into_iter().chain(hidden) {
        let mut has_solid = solid_layers.iter().any(|solid| solid.index == layer.index);
        place_cells(builder, layer, has_solid, cell_size)?;
        for (index, entity) in layer.entities.iter().enumerate() {
            let tile = place_entity(builder, layer, index, cell_size)
                .map_err(|error| error_in(&entity::title(entity.name), &error))?;
            has_solid |= tile == Some(Tile::Solid);
        }
        if has_solid {
            solid_titles.push(format!("layer {}", backquoted(layer.name)));
        }
    }
    let has_ground =
        Tile::ALL.iter().any(|&it| builder.has_visible(it) && it.block() != Block::Air);
    match &builder.options.solid {
        Some(selector) if solid_titles.is_empty() => {
            Err(nothing_solid(layers, &format!("{selector} makes nothing solid")))
        }
        None if solid_titles.is_empty() && !has_ground => {
            Err(nothing_solid(layers, "nothing in it looks solid"))
        }
        None | Some(Selector::Layer(_)) => Ok(list(solid_titles)),
        Some(selector) => Ok(format!("{selector} in {}", list(solid_titles))),
    }
}

/// Places the IntGrid values or the tiles of `layer`, and notes what is left out.
fn place_cells(
    builder: &mut LevelBuilder,
    layer: &LdtkLayer,
    is_solid_layer: bool,
    cell_size: f64,
) -> Result<()> {
    let matches: Vec<_> =
        tile_matches(layer, is_solid_layer, builder.options.solid.as_ref()).collect();
    if matches.iter().all(|(_, tile_match)| tile_match.is_none()) && layer.entities.is_empty() {
        let title = format!("layer {}", backquoted(layer.name));
        let selector = Selector::Layer(shortened(layer.name));
        match matches.is_empty() {
            true => builder.notes.leave_out(title),
            false => builder.notes.leave_out_with_selector(title, selector),
        }
        return Ok(());
    }
    let (mut part_ids, no_labels) = (BTreeMap::new(), Labels::NONE);
    for (value, tile_match) in matches {
        let id = layer.id_of(value);
        let labels = layer.label_table().get(&id).unwrap_or(&no_labels);
        let (title, selector) = match labels.display_name() {
            _ if !layer.is_int_grid => {
                (format!("some tiles in {}", backquoted(layer.name)), Selector::Tiles(vec![id]))
            }
            "" => (format!("value {id}"), Selector::Values(vec![id])),
            name => (format!("value {id} {}", backquoted(name)), Selector::Name(name.into())),
        };
        let info = PartInfo {
            key: PartKey::Tiles { layer: layer.index, id },
            title,
            selector,
            labels,
            path: None,
            flips: layer.flips_of(value),
            is_hidden: layer.is_hidden && !is_solid_layer,
        };
        part_ids.insert(value, builder.add_part(tile_match, info)?);
    }
    let size = DVec2::splat(layer.grid_size / cell_size);
    for (corner, value) in layer.cells() {
        let square = Polygon::rectangle((corner + layer.offset) / cell_size, size);
        match part_ids[&value] {
            Some(id) if layer.grid_size > cell_size => builder.put_shape(&square, id)?,
            Some(id) => builder.fill(square.cell_bounds(), id)?,
            None => {}
        }
    }
    Ok(())
}

/// Places the entity at `index` in `layer`, and returns the tile that it became, if any.
fn place_entity(
    builder: &mut LevelBuilder,
    layer: &LdtkLayer,
    index: usize,
    cell_size: f64,
) -> Result<Option<Tile>> {
    let entity = &layer.entities[index];
    let size = entity.size.or(DVec2::splat(layer.grid_size));
    let corner = entity.pos - entity.pivot * size + layer.offset;
    let outline = Polygon::rectangle(corner / cell_size, size / cell_size);
    let (labels, path) = (entity.labels(builder.options), path_of(entity, layer, cell_size));
    let hints = labels.hints().moving_if(path.is_some() || labels.moves());
    let is_solid = match builder.options.solid {
        Some(_) => hints.is_selected_as_solid || layer.hints.is_selected_as_solid,
        None => hints.solid.or(layer.hints.solid).unwrap_or(hints.is_ground),
    };
    let tile_match = hints
        .match_object_in_layer(layer.hints, entity.name, layer.entities.len() == 1, &outline)
        .or(is_solid.then_some(TileMatch::guessed(Tile::Solid)))
        .filter(|tile_match| !layer.has_parallax() || tile_match.is_from_user());
    let info = PartInfo {
        key: PartKey::Object { layer: layer.index, index },
        title: entity::title(entity.name),
        selector: Selector::Name(shortened(entity.name)),
        labels: &labels,
        path: path.as_deref(),
        flips: Flips::default(),
        is_hidden: layer.is_hidden && !is_solid,
    };
    let Some(id) = builder.add_part(tile_match, info)? else { return Ok(None) };
    builder.put_shape(&outline, id)?;
    Ok(Some(builder.tile_match(id).tile))
}

/// The `path` setting that leads from the entity's own cell through the points of its `path` field.
fn path_of(entity: &Entity, layer: &LdtkLayer, cell_size: f64) -> Option<String> {
    // A pivot on the right or bottom edge lies on the next cell's border, so step back from it.
    let own_cell = (entity.pos / layer.grid_size - entity.pivot / 2.0).floor();
    let cells = [own_cell].into_iter().chain(entity.path.iter().map(|point| point.or(own_cell)));
    let points: Vec<_> = cells.map(|cell| cell * (layer.grid_size / cell_size)).collect();
    Some(path_through(&points)).filter(|path| !path.is_empty())
}
