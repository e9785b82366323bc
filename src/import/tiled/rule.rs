//! Tiled has no notion of solid. These are the ways to tell, and the choice among them.

use super::data::GID_BITS;
use super::map::{Layer, Map};
use super::object::Item;
use super::shape::Form;
use crate::collide::Block;
use crate::import::meaning::{By, Kind};
use crate::import::wording::{counted, list, tally};
use crate::import::{Result, Solid};
use crate::level::{TextError, Tile};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Rule<'a> {
    Asked(&'a Solid),
    CollisionLayers,
    /// The next one, but not in scenery. It fits where a layer of terrain has such tiles.
    TilePropertiesOutsideScenery,
    TileProperties,
    Shapes,
    TerrainLayers,
    VisibleTiles,
    HiddenTerrain,
    /// Only what has the name of a tile, or is mapped to one.
    Names,
    Scenery,
}

/// In the order in which they are tried.
const GUESSES: [Rule; 9] = {
    use Rule::*;
    [
        CollisionLayers,
        TilePropertiesOutsideScenery,
        TileProperties,
        Shapes,
        TerrainLayers,
        VisibleTiles,
        HiddenTerrain,
        Names,
        Scenery,
    ]
};

impl<'a> Rule<'a> {
    /// The user's rule, or the first guess that makes something solid.
    pub fn choose(map: &Map, asked: Option<&'a Solid>) -> Result<Rule<'a>> {
        let (rules, fault) = match asked {
            Some(solid) => (&[Rule::Asked(solid)][..], format!("{solid} makes nothing solid")),
            None => (&GUESSES[..], "nothing in this map looks solid".into()),
        };
        rules.iter().copied().find(|rule| rule.fits(map)).ok_or_else(|| choices(map, &fault))
    }

    fn fits(self, map: &Map) -> bool {
        let has = |test: &dyn Fn(&Layer, &Item, Kind) -> bool| {
            map.items()
                .any(|(layer, item)| self.kind(layer, item).is_some_and(|it| test(layer, item, it)))
        };
        match self {
            Rule::Asked(_) => has(&|_, _, kind| kind.tile == Tile::Solid),
            Rule::Names => has(&|_, _, kind| kind.tile.block() != Block::Air),
            Rule::Shapes => are_shapes_the_ground(map),
            // One object marked as solid is no evidence about whole layers.
            _ => has(&|layer, item, kind| {
                let is_evidence = match self {
                    Rule::TilePropertiesOutsideScenery => {
                        item.object.is_none() && item.layer.is_terrain && !layer.is_hidden
                    }
                    Rule::TileProperties => item.object.is_none(),
                    _ => true,
                };
                is_evidence && kind.tile == Tile::Solid && self.is_solid(layer, item)
            }),
        }
    }

    /// What `item` becomes.
    pub fn kind(self, layer: &Layer, item: &Item) -> Option<Kind> {
        let (own, is_asked) = (item.own, item.own.is_asked || item.layer.is_asked);
        let named = match item.object {
            Some(_) => {
                own.object_in(item.layer, &item.title, layer.items.len() == 1, &item.outline)
            }
            None => own.kind_in(item.layer),
        };
        let is_scenery =
            layer.is_distant && self != Rule::Scenery && item.layer.solid != Some(true);
        if is_scenery && !is_asked && !named.is_some_and(Kind::is_told) {
            return None;
        } else if named.is_some() {
            return named;
        }
        let is_shown = !layer.is_hidden && item.layer.solid != Some(false);
        let is_solid = match (self, item.object, own.solid) {
            (Rule::Asked(_), ..) => is_asked,
            (_, Some(_), Some(says)) => says,
            (_, Some(_), None) if own.has_body || own.is_ground => {
                is_shown || self.is_solid(layer, item)
            }
            (Rule::CollisionLayers, ..) => self.is_solid(layer, item),
            _ => self.is_solid(layer, item) || (own.has_body && is_shown && own.solid.is_none()),
        };
        // A line is too often a ceiling or a route to be ground, unless it says so itself or
        // the layer that was asked for has nothing else.
        let is_line = matches!(item.form, Form::Line(_))
            && (own.solid.is_some() || own.is_ground || own.is_asked || is_asked && layer.is_lines);
        if !is_solid || !(item.has_area() || is_line) {
            return None;
        }
        let is_one_cell = item.outline.size().max_element() < 1.5;
        let ramp = item.shapes.iter().filter(|_| is_one_cell).find_map(|shape| shape.ramp());
        Some(Kind { tile: ramp.unwrap_or(Tile::Solid), is_loose: false, by: By::Guess })
    }

    /// Whether this rule itself makes `item` solid.
    fn is_solid(self, layer: &Layer, item: &Item) -> bool {
        let says = [item.own.solid, item.layer.solid];
        let is_loose_tile = item.object.is_none() && !layer.is_hidden && !layer.is_full;
        match self {
            Rule::CollisionLayers => item.layer.solid == Some(true),
            Rule::TilePropertiesOutsideScenery => says[0] == Some(true) && says[1] != Some(false),
            Rule::TileProperties => item.own.solid == Some(true),
            Rule::TerrainLayers | Rule::HiddenTerrain => {
                let is_seen = self == Rule::HiddenTerrain || !layer.is_hidden;
                is_seen && item.layer.is_terrain && !says.contains(&Some(false))
            }
            Rule::VisibleTiles => is_loose_tile && !says.contains(&Some(false)),
            Rule::Scenery => is_loose_tile && item.own.solid != Some(false),
            Rule::Asked(_) | Rule::Shapes | Rule::Names => false,
        }
    }

    /// What was taken as solid, given the list of the layers in which it was found.
    pub fn describe(self, layers: &str) -> String {
        match self {
            Rule::Asked(solid) if !matches!(solid, Solid::Layer(_)) => {
                format!("{solid} in {layers}")
            }
            Rule::TilePropertiesOutsideScenery | Rule::TileProperties | Rule::Shapes => {
                format!("tiles with a collision property or shape in {layers}")
            }
            Rule::VisibleTiles | Rule::Scenery => format!("every tile in {layers}"),
            _ => layers.into(),
        }
    }
}

/// Whether what has a shape or a body is all of the ground. Many tilesets give one only to their
/// slopes and odd blocks, so the cells that have one are weighed against those that might be ground.
fn are_shapes_the_ground(map: &Map) -> bool {
    let (mut tiles, mut objects, mut terrain, mut other) = (0.0, 0.0, 0.0, 0.0);
    for (layer, item) in map.items() {
        let is = |rule: Rule| rule.kind(layer, item).is_some_and(|kind| kind.tile == Tile::Solid);
        let total = match item.object {
            None if item.own.has_body && is(Rule::Shapes) => &mut tiles,
            Some(_) if item.own.has_body && is(Rule::Shapes) => &mut objects,
            _ if layer.is_full || is(Rule::Shapes) => continue,
            _ if is(Rule::TerrainLayers) => &mut terrain,
            _ if is(Rule::VisibleTiles) => &mut other,
            _ => continue,
        };
        *total += item.count as f64 * item.outline.size().x * item.outline.size().y;
    }
    // A few objects are no evidence about a layer of tiles.
    let is_evidence = tiles > 0.0 || objects > terrain + other;
    is_evidence && 2.0 * (tiles + objects) > terrain + other / 3.0
}

/// The error that lists what `--solid` could name.
fn choices(map: &Map, fault: &str) -> TextError {
    let layers = map.layers.iter().filter_map(|layer| {
        let noun = if layer.items.first()?.object.is_some() { "object" } else { "tile" };
        let size = counted(layer.items.iter().map(|item| item.count).sum(), noun);
        let full = if layer.is_full { ", which fill the map and leave no room" } else { "" };
        Some(format!("'layer:{}' ({size}{full})", layer.name))
    });
    let mut choices: Vec<String> = layers.collect();
    if choices.is_empty() {
        return TextError::new("the map has no tiles or objects", "draw some ground in Tiled");
    }
    choices.extend(map.marks.iter().map(|mark| format!("'property:{mark}'")));
    let mut help = format!("give `--solid` one of: {}", list(choices));
    let tiles = || map.items().map(|(_, item)| item).filter(|item| item.object.is_none());
    if tiles().next().is_some() {
        let gids = tiles().flat_map(|item| std::iter::repeat_n(item.gid & GID_BITS, item.count));
        help += &format!(", any, or tiles:A,B from {}", tally(gids));
    }
    match &map.missing[..] {
        [] => TextError::new(fault, help),
        missing => TextError::new(format!("{fault}; could not read {}", list(missing)), help),
    }
}
