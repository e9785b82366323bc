//! Decides what is solid in an LDtk level: which layers hold its ground, and which tile each value
//! of a layer becomes. In a solid layer, a value whose name means nothing else is solid.
//!
//! The *hints* of a layer or a value are what its name, its tags and the user's options suggest.

use super::level::{CellValue, LdtkLayer};
use crate::collide::Block;
use crate::import::keywords::TileMatch;
use crate::import::labels::Hints;
use crate::import::messages::no_ground;
use crate::import::{Result, Selector};
use crate::level::{TextError, Tile};

/// Some of a level's layers.
type Layers<'a> = Vec<&'a LdtkLayer<'a>>;

/// The layers that hold the level's solids. `option` is the value of `--solid`.
pub(super) fn choose<'a>(
    layers: &'a [LdtkLayer<'a>],
    option: Option<&Selector>,
) -> Result<Layers<'a>> {
    let usable: Layers = layers.iter().filter(|layer| could_be_ground(layer, option)).collect();
    Ok(match option {
        Some(Selector::Layer(_)) => filter(&usable, &|layer| layer.hints.is_selected_as_solid),
        Some(Selector::Any) => prefer_int_grids(&usable),
        Some(_) => {
            let selected = filter(&usable, &|layer| {
                layer.value_hints.values().any(|it| it.is_selected_as_solid)
            });
            guess(&selected).unwrap_or(selected)
        }
        None => {
            // A layer that is named for a tile, such as `Spikes`, is not the ground.
            let plain = filter(&usable, &|layer| layer.hints.tile_match.is_none());
            let not_scenery =
                filter(&plain, &|layer| layer.hints.solid != Some(false) && !layer.has_parallax());
            // Scenery is the ground only where there is nothing else.
            let is_all_scenery = not_scenery.is_empty() && usable.len() == 1;
            guess(&prefer_int_grids(if is_all_scenery { &plain } else { &not_scenery }))
                .ok_or_else(|| nothing_solid(layers, "several layers could be the solid one"))?
        }
    })
}

/// The side in pixels of a cell of snap8's level. Layers may have grids of different sizes, and
/// the finest of the `solid` ones loses no detail.
pub(super) fn cell_size(layers: &[LdtkLayer], solid: &[&LdtkLayer]) -> Result<f64> {
    let finest_solid = solid.iter().map(|layer| layer.grid_size).reduce(f64::min);
    let finest = layers.iter().map(|layer| layer.grid_size).reduce(f64::min);
    finest_solid.or(finest).ok_or_else(|| nothing_solid(layers, ""))
}

fn filter<'a>(layers: &[&'a LdtkLayer<'a>], test: &dyn Fn(&LdtkLayer) -> bool) -> Layers<'a> {
    layers.iter().copied().filter(|layer| test(layer)).collect()
}

/// The IntGrid layers, or if there are none, the layers of tiles.
fn prefer_int_grids<'a>(layers: &[&'a LdtkLayer<'a>]) -> Layers<'a> {
    let int_grids = filter(layers, &|layer| layer.is_int_grid);
    if int_grids.is_empty() { layers.to_vec() } else { int_grids }
}

/// The solid layers among `candidates`, unless there are several and no name decides.
fn guess<'a>(candidates: &[&'a LdtkLayer<'a>]) -> Option<Layers<'a>> {
    let name_tests: [fn(&LdtkLayer) -> bool; 5] = [
        |layer| layer.hints.solid == Some(true),
        |layer| !layer.is_hidden && layer.hints.is_terrain,
        |layer| !layer.is_hidden && has_value_named_solid(layer),
        |layer| layer.hints.is_terrain,
        has_value_named_solid,
    ];
    let by_name = name_tests.iter().map(|test| filter(candidates, test)).find(|it| !it.is_empty());
    let only_visible = Some(filter(candidates, &|it| !it.is_hidden)).filter(|it| it.len() == 1);
    by_name.or(only_visible).or_else(|| (candidates.len() < 2).then(|| candidates.to_vec()))
}

/// Whether one of the layer's values or tiles has a name like `wall`.
fn has_value_named_solid(layer: &LdtkLayer) -> bool {
    layer.value_hints.values().any(|hints| hints.solid == Some(true) || hints.is_terrain)
}

/// Whether anything in `layer` could be stood on, if it were a solid layer.
fn could_be_ground(layer: &LdtkLayer, option: Option<&Selector>) -> bool {
    tile_matches(layer, true, option)
        .any(|(_, it)| it.is_some_and(|it| it.tile.block() != Block::Air))
}

/// The tile that each different value in `layer` becomes, if any.
pub(super) fn tile_matches(
    layer: &LdtkLayer,
    is_solid_layer: bool,
    option: Option<&Selector>,
) -> impl Iterator<Item = (CellValue, Option<TileMatch>)> {
    // Once some tiles are tagged as solid, the others are not.
    let has_solid_tags = !layer.is_int_grid
        && option.is_none()
        && layer.value_hints.values().any(|hints| hints.solid == Some(true));
    // A layer that `--solid` selects loses the meaning of its name.
    let layer_hints = match layer.hints.tile_match {
        Some(it) if is_solid_layer && !it.is_from_user() && layer.hints.is_selected_as_solid => {
            Hints::default()
        }
        _ => layer.hints,
    };
    let solid = Some(TileMatch::guessed(Tile::Solid));
    // `own` is the value's hints, and `named` is the tile that its name or its layer's stands for.
    // The user's options come first, then names, and last whether the layer is a solid one.
    let tile_match = move |own: Hints| match (own.match_in_layer(layer_hints), option) {
        (Some(named), _) if named.is_from_user() => Some(named),
        (_, Some(_)) if own.is_selected_as_solid && is_solid_layer => solid,
        _ if layer.has_parallax() && !is_solid_layer => None,
        (Some(named), _) => Some(named),
        _ if own.solid == Some(false) => None,
        (_, None) if own.solid == Some(true) && layer_hints.solid != Some(false) => solid,
        (_, None | Some(Selector::Layer(_))) if is_solid_layer && !has_solid_tags => solid,
        // Beside the solid layers, one called `Platforms` holds those that are one-way.
        (_, None) if layer_hints.is_platform && !is_solid_layer && !layer.is_hidden => {
            Some(TileMatch::guessed(Tile::OneWay))
        }
        _ => None,
    };
    layer.value_hints.iter().map(move |(&value, &own)| (value, tile_match(own)))
}

/// The error for a level whose ground cannot be found.
pub(super) fn nothing_solid(layers: &[LdtkLayer], message: &str) -> TextError {
    match layers.iter().all(|layer| layer.value_hints.is_empty()) {
        true => TextError::new("it has no IntGrid values or tiles", "draw some ground in LDtk"),
        false => no_ground(message),
    }
}
