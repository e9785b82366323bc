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
use crate::import::messages::{backquoted, error_in, short_list};
use crate::import::polygon::Polygon;
use crate::import::{Result, Selector};
use crate::level::Tile;

/// Places every layer, and returns the titles of those that have solids.
pub(super) fn place_layers(
    builder: &mut LevelBuilder,
    layers: &[LdtkLayer],
    solid_layers: &[&LdtkLayer],
    cell_size: f64,
) -> Result<Vec<String>> {
    // The builder wants all the visible parts before any hidden one.
    let (hidden, visible): (Vec<_>, Vec<_>) = layers.iter().partition(|layer| layer.is_hidden);
    let mut solid_titles = Vec::new();
    for layer in visible.into_iter().chain(hidden) {
        let mut has_solid = solid_layers.iter().any(|solid| solid.index == layer.index);
        has_solid |= place_cells(builder, layer, has_solid, cell_size)?;
        for (index, entity) in layer.entities.iter().enumerate() {
            let tile = place_entity(builder, layer, index, cell_size)
                .map_err(|error| error_in(&entity::title(entity.name), &error))?;
            has_solid |= tile == Some(Tile::Solid);
        }
        if has_solid {
            solid_titles.push(format!("layer {}", backquoted(layer.name)));
        }
    }
    Ok(solid_titles)
}

/// The summary's words for what was taken as solid, or the reason why nothing was.
pub(super) fn describe_solid(
    builder: &LevelBuilder,
    layers: &[LdtkLayer],
    solid_titles: &[String],
) -> Result<String> {
    let titles = short_list(solid_titles, 5);
    let has_ground =
        Tile::ALL.iter().any(|&it| builder.has_visible(it) && it.block() != Block::Air);
    match &builder.options.solid {
        Some(selector) if solid_titles.is_empty() => {
            Err(nothing_solid(layers, &format!("{selector} makes nothing solid")))
        }
        None if solid_titles.is_empty() && !has_ground => {
            Err(nothing_solid(layers, "nothing in it looks solid"))
        }
        None | Some(Selector::Layer(_)) => Ok(titles),
        Some(selector) => Ok(format!("{selector} in {titles}")),
    }
}

/// Places the IntGrid values or the tiles of `layer`, and returns whether the user made any solid.
fn place_cells(
    builder: &mut LevelBuilder,
    layer: &LdtkLayer,
    is_solid_layer: bool,
    cell_size: f64,
) -> Result<bool> {
    let options = builder.options;
    let matches: Vec<_> = tile_matches(layer, is_solid_layer, options.solid.as_ref())
        .map(|(value, guess)| (value, options.overrule(guess, &layer.selector_of(value))))
        .collect();
    let tiles = || matches.iter().filter_map(|(_, tile_match)| *tile_match);
    if !matches.is_empty() && tiles().next().is_none() {
        builder.notes.taken_for_air.insert(format!("layer {}", backquoted(layer.name)));
        return Ok(false);
    }
    let has_mapped_solid = tiles().any(|it| it.is_from_user() && it.tile == Tile::Solid);
    let (mut part_ids, no_labels) = (BTreeMap::new(), Labels::NONE);
    for (value, tile_match) in matches {
        let id = layer.id_of(value);
        let labels = layer.label_table().get(&id).unwrap_or(&no_labels);
        let title = match labels.display_name() {
            _ if !layer.is_int_grid => format!("some tiles in {}", backquoted(layer.name)),
            "" => format!("value {id}"),
            name => format!("value {id} {}", backquoted(name)),
        };
        let info = PartInfo {
            key: PartKey::Tiles { layer: layer.index, id: value },
            title,
            labels,
            reference: "",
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
    Ok(has_mapped_solid)
}

/// Places the entity at `index` in `layer`, and returns the tile that it became, if any.
fn place_entity(
    builder: &mut LevelBuilder,
    layer: &LdtkLayer,
    index: usize,
    cell_size: f64,
) -> Result<Option<Tile>> {
    let entity = &layer.entities[index];
    let outline = layer.outline_of(entity, cell_size);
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
    let tile_match = builder.options.overrule(tile_match, &layer.entity_selector(entity));
    let info = PartInfo {
        key: PartKey::Object { layer: layer.index, index },
        title: entity::title(entity.name),
        reference: &entity.reference(),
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
