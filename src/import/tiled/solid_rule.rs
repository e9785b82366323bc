//! Decides what is solid in a Tiled map, which has no such notion itself. Map makers mark their
//! ground in many ways, so there is a rule for each, and the first that fits the map is used.
//!
//! A *part* is an object, or all the cells of a layer that hold one tile. It *has a body* if it has
//! a collision shape, or a `bodyType` of `static` as in maps made for Box2D.

use std::collections::BTreeSet;

use super::map::{Map, TiledLayer};
use super::part::Part;
use crate::collide::Block;
use crate::import::keywords::TileMatch;
use crate::import::messages::{list, no_ground};
use crate::import::{Options, Result, Selector};
use crate::level::{TextError, Tile};

/// Which parts of a map are solid. Under any rule, a part whose name stands for one of snap8's
/// tiles, as `ladder` does, is that tile.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum SolidRule<'a> {
    /// What `--solid` selects.
    FromOption(&'a Selector),
    /// Everything in the layers that are named for collision.
    CollisionLayers,
    /// Tiles with a true collision property, except in scenery layers. It is used only where a
    /// terrain layer has such tiles.
    TilePropertiesOutsideScenery,
    /// Tiles with a true collision property, in any layer.
    TileProperties,
    /// Whatever has a collision shape or a static body.
    CollisionShapes,
    /// Everything in the visible layers that are named for terrain.
    TerrainLayers,
    /// Every visible tile, except in scenery and in layers that fill the map.
    VisibleTiles,
    /// Everything in the layers that are named for terrain, even hidden ones.
    HiddenTerrain,
    /// Only what is named for one of snap8's tiles, or is mapped to one by `--tile`.
    Names,
    /// As a last resort, visible tiles even in scenery.
    Scenery,
}

/// In the order in which they are tried.
const GUESSES: [SolidRule; 9] = {
    use SolidRule::*;
    [
        CollisionLayers,
        TilePropertiesOutsideScenery,
        TileProperties,
        CollisionShapes,
        TerrainLayers,
        VisibleTiles,
        HiddenTerrain,
        Names,
        Scenery,
    ]
};

impl<'a> SolidRule<'a> {
    /// The user's rule, or the first guess that makes something solid.
    pub fn choose(map: &Map, option: Option<&'a Selector>) -> Result<SolidRule<'a>> {
        let (rules, message) = match option {
            Some(solid) => {
                (&[SolidRule::FromOption(solid)][..], format!("{solid} makes nothing solid"))
            }
            None => (&GUESSES[..], "nothing in this map looks solid".into()),
        };
        rules
            .iter()
            .copied()
            .find(|rule| rule.fits(map))
            .ok_or_else(|| nothing_solid(map, &message))
    }

    /// Whether the map has evidence that its maker went by this rule.
    fn fits(self, map: &Map) -> bool {
        let has = |test: &dyn Fn(&TiledLayer, &Part, TileMatch) -> bool| {
            map.parts().any(|(layer, part)| {
                self.tile_match(layer, part).is_some_and(|it| test(layer, part, it))
            })
        };
        match self {
            SolidRule::FromOption(_) => has(&|_, _, tile_match| tile_match.tile == Tile::Solid),
            SolidRule::Names => has(&|_, _, tile_match| tile_match.tile.block() != Block::Air),
            SolidRule::CollisionShapes => are_shapes_the_ground(map),
            // One object marked as solid is no evidence about whole layers.
            _ => has(&|layer, part, tile_match| {
                let is_evidence = match self {
                    SolidRule::TilePropertiesOutsideScenery => {
                        part.object.is_none() && part.layer_hints.is_terrain && !layer.is_hidden
                    }
                    SolidRule::TileProperties => part.object.is_none(),
                    _ => true,
                };
                is_evidence && tile_match.tile == Tile::Solid && self.is_solid(layer, part)
            }),
        }
    }

    /// The tile that `part` becomes, if any.
    pub fn final_match(
        self,
        layer: &TiledLayer,
        part: &Part,
        options: &Options,
    ) -> Option<TileMatch> {
        options.overrule(self.tile_match(layer, part), &part.selector(&layer.name))
    }

    /// The same, before the mappings that name a kind.
    fn tile_match(self, layer: &TiledLayer, part: &Part) -> Option<TileMatch> {
        let own = part.own_hints;
        let is_selected = own.is_selected_as_solid || part.layer_hints.is_selected_as_solid;
        let named = match &part.object {
            Some(_) => own.match_object_in_layer(
                part.layer_hints,
                &part.display_name,
                layer.parts.len() == 1,
                &part.outline,
            ),
            None => own.match_in_layer(part.layer_hints),
        };
        // A layer with parallax is scenery, unless it is named for collision or the user says so.
        let is_scenery = layer.has_parallax
            && self != SolidRule::Scenery
            && part.layer_hints.solid != Some(true);
        if is_scenery && !is_selected && !named.is_some_and(TileMatch::is_from_user) {
            return None;
        } else if named.is_some() {
            return named;
        }
        let is_shown = !layer.is_hidden && part.layer_hints.solid != Some(false);
        let is_solid = match (self, &part.object, own.solid) {
            (SolidRule::FromOption(_), ..) => is_selected,
            (_, Some(_), Some(is_solid)) => is_solid,
            (_, Some(_), None) if own.has_body || own.is_ground => {
                is_shown || self.is_solid(layer, part)
            }
            (SolidRule::CollisionLayers, ..) => self.is_solid(layer, part),
            _ => self.is_solid(layer, part) || (own.has_body && is_shown && own.solid.is_none()),
        };
        // Beside a collision layer, a layer called `Platforms` holds those that are one-way.
        let is_ledge = self == SolidRule::CollisionLayers
            && part.layer_hints.is_platform
            && own.solid.is_none()
            && part.outline.size().y < 1.5;
        if !is_solid && is_ledge && is_shown && part.has_area() {
            return Some(TileMatch::guessed(Tile::OneWay));
        }
        // A line is too often a ceiling or a path to be ground, unless it says so itself or
        // the layer that `--solid` selects has nothing else.
        let is_ground_line = part.is_polyline()
            && (own.solid.is_some()
                || own.is_ground
                || own.is_selected_as_solid
                || is_selected && layer.has_only_polylines);
        if !is_solid || !(part.has_area() || is_ground_line) {
            return None;
        }
        // A solid tile whose collision shape slopes is a ramp.
        let is_one_cell = part.outline.size().max_element() < 1.5;
        let ramp =
            part.collision_shapes.iter().filter(|_| is_one_cell).find_map(|shape| shape.ramp());
        Some(TileMatch { auto_orients: false, ..TileMatch::guessed(ramp.unwrap_or(Tile::Solid)) })
    }

    /// Whether this rule itself makes `part` solid.
    fn is_solid(self, layer: &TiledLayer, part: &Part) -> bool {
        let (own_says, layer_says) = (part.own_hints.solid, part.layer_hints.solid);
        let is_denied = own_says == Some(false) || layer_says == Some(false);
        let is_candidate_tile = part.object.is_none() && !layer.is_hidden && !layer.fills_map;
        match self {
            SolidRule::CollisionLayers => layer_says == Some(true),
            SolidRule::TilePropertiesOutsideScenery => {
                own_says == Some(true) && layer_says != Some(false)
            }
            SolidRule::TileProperties => own_says == Some(true),
            SolidRule::TerrainLayers | SolidRule::HiddenTerrain => {
                let counts = self == SolidRule::HiddenTerrain || !layer.is_hidden;
                counts && part.layer_hints.is_terrain && !is_denied
            }
            SolidRule::VisibleTiles => is_candidate_tile && !is_denied,
            SolidRule::Scenery => is_candidate_tile && own_says != Some(false),
            SolidRule::FromOption(_) | SolidRule::CollisionShapes | SolidRule::Names => false,
        }
    }

    /// The summary's words for what was taken as solid, given the `layers` in which it was found.
    pub fn describe(self, layers: &str) -> String {
        match self {
            SolidRule::FromOption(solid) if !matches!(solid, Selector::Layer(_)) => {
                format!("{solid} in {layers}")
            }
            SolidRule::TilePropertiesOutsideScenery
            | SolidRule::TileProperties
            | SolidRule::CollisionShapes => {
                format!("tiles with a collision property or shape in {layers}")
            }
            SolidRule::VisibleTiles | SolidRule::Scenery => format!("every tile in {layers}"),
            _ => layers.into(),
        }
    }
}

/// Makes scenery of each *back wall*, such as the inside of a castle, which is named as terrain is.
/// It is known by having the whole goal painted on it, and a larger terrain layer in front of it.
pub(super) fn mark_back_walls(map: &mut Map) {
    let is_goal = |part: &Part| {
        let named = part.own_hints.match_in_layer(part.layer_hints);
        named.is_some_and(|it| it.tile == Tile::Goal && !it.is_from_user())
    };
    // Both are about the layers in front of the one in hand.
    let (mut goal, mut largest_terrain) = (BTreeSet::new(), 0);
    for layer in map.layers.iter_mut().rev().filter(|layer| !layer.is_hidden) {
        if layer.hints.is_terrain && layer.hints.solid.is_none() {
            let size = layer.tiles().count();
            let covered = layer.tiles().filter(|(cell, _)| goal.contains(&(cell.x, cell.y)));
            if size < largest_terrain && !goal.is_empty() && covered.count() == goal.len() {
                layer.parts.iter_mut().for_each(|part| part.layer_hints.solid = Some(false));
            }
            largest_terrain = largest_terrain.max(size);
        }
        let goal_tiles = layer.tiles().filter(|&(_, index)| is_goal(&layer.parts[index]));
        goal.extend(goal_tiles.map(|(cell, _)| (cell.x, cell.y)));
    }
}

/// Whether what has a shape or a body is all of the ground. Many tilesets give one only to their
/// slopes and odd blocks, so the cells that have one are weighed against those that might be
/// ground.
fn are_shapes_the_ground(map: &Map) -> bool {
    // Areas in cells: `tiles` and `objects` have a shape or a body. Of what has neither, `terrain`
    // is in the layers that are named for terrain, and `other` is every other visible tile.
    let (mut tiles, mut objects, mut terrain, mut other) = (0.0, 0.0, 0.0, 0.0);
    for (layer, part) in map.parts() {
        let is = |rule: SolidRule| {
            rule.tile_match(layer, part).is_some_and(|tile_match| tile_match.tile == Tile::Solid)
        };
        let total = match &part.object {
            None if part.own_hints.has_body && is(SolidRule::CollisionShapes) => &mut tiles,
            Some(_) if part.own_hints.has_body && is(SolidRule::CollisionShapes) => &mut objects,
            _ if layer.fills_map || is(SolidRule::CollisionShapes) => continue,
            _ if is(SolidRule::TerrainLayers) => &mut terrain,
            _ if is(SolidRule::VisibleTiles) => &mut other,
            _ => continue,
        };
        *total += part.count as f64 * part.outline.size().x * part.outline.size().y;
    }
    // A few objects are no evidence about a layer of tiles.
    let is_evidence = tiles > 0.0 || objects > terrain + other;
    // What has a shape must cover more than half as much as what has none. `other` is less likely
    // to be ground than `terrain` is, so only a third of it counts.
    is_evidence && 2.0 * (tiles + objects) > terrain + other / 3.0
}

/// The error for a map with nothing solid.
fn nothing_solid(map: &Map, message: &str) -> TextError {
    match &map.missing_files[..] {
        _ if map.parts().next().is_none() => {
            TextError::new("the map has no tiles or objects", "draw some ground in Tiled")
        }
        [] => no_ground(message),
        missing => no_ground(format!("{message}; could not read {}", list(missing))),
    }
}
