//! Tiled has no notion of solid. These are the ways to tell, and the choice among them.

use super::data::Gid;
use super::map::{Layer, Map};
use super::object::Object;
use super::traits::Traits;
use crate::collide::Cell;
use crate::import::outline::Outline;
use crate::import::wording::{counted, list, tally};
use crate::import::{Result, Solid};
use crate::level::{TextError, Tile};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Rule<'a> {
    Asked(&'a Solid),
    CollisionLayers,
    TileProperties,
    TerrainLayers,
    VisibleTiles,
}

/// In the order in which they are tried.
const GUESSES: [Rule; 4] =
    [Rule::CollisionLayers, Rule::TileProperties, Rule::TerrainLayers, Rule::VisibleTiles];

impl<'a> Rule<'a> {
    /// The user's rule, or the first guess that makes something solid.
    pub fn choose(map: &Map, asked: Option<&'a Solid>) -> Result<Rule<'a>> {
        let (rules, fault) = match asked {
            Some(solid @ (Solid::Flag(_) | Solid::Values(_))) => {
                let kinds = "layer:NAME, property:NAME, tiles:A,B, any";
                return Err(solid.misplaced("a Tiled map", kinds));
            }
            Some(solid) => (&[Rule::Asked(solid)][..], format!("{solid} makes nothing solid")),
            None => (&GUESSES[..], "nothing in this map looks solid".into()),
        };
        let finding = |tile| rules.iter().copied().find(|rule| rule.finds(map, tile));
        // A map that has only one-way platforms can still be played.
        let fallback = || asked.is_none().then(|| finding(Tile::OneWay)).flatten();
        finding(Tile::Solid).or_else(fallback).ok_or_else(|| choices(map, &fault))
    }

    fn finds(self, map: &Map, wanted: Tile) -> bool {
        map.layers.iter().any(|layer| {
            // One object marked as solid is no evidence about whole layers.
            let decides = |object: &&Object| match self {
                Rule::Asked(_) | Rule::VisibleTiles => true,
                _ => object.traits.solid.is_none() || self.is_solid(layer, Traits::default()),
            };
            self.tiles(map, layer).any(|(_, tile)| tile == wanted)
                || layer.objects.iter().filter(decides).any(|one| self.object(layer, one) == wanted)
        })
    }

    /// What each tile of `layer` becomes, where that is not air.
    pub fn tiles(self, map: &Map, layer: &Layer) -> impl Iterator<Item = (Cell, Tile)> {
        let tiles = layer.tiles().map(move |(cell, gid)| (cell, self.tile(map, layer, gid)));
        tiles.filter(|&(_, tile)| tile != Tile::Air)
    }

    fn tile(self, map: &Map, layer: &Layer, gid: Gid) -> Tile {
        let own = map.tilesets.tile(gid).0;
        match (self, own.tile.or(layer.traits.tile)) {
            (Rule::Asked(Solid::Any), _) => Tile::Solid,
            (Rule::Asked(Solid::Tiles(gids)), _) if gids.contains(&gid) => Tile::Solid,
            (_, Some(tile)) => tile,
            (Rule::VisibleTiles, _) if layer.is_hidden || layer.is_full => Tile::Air,
            (Rule::VisibleTiles, _) if own.solid == Some(false) => Tile::Air,
            (Rule::VisibleTiles, _) if layer.traits.solid != Some(false) => Tile::Solid,
            _ if self.is_solid(layer, own) => Tile::Solid,
            _ => Tile::Air,
        }
    }

    /// What `object` becomes.
    pub fn object(self, layer: &Layer, object: &Object) -> Tile {
        let own = object.traits;
        let is_solid = match (self, own.solid) {
            (Rule::Asked(_), _) | (_, None) => self.is_solid(layer, own),
            (_, Some(says)) => says,
        };
        match (own.tile, layer.traits.tile) {
            _ if object.outline.is_none() => Tile::Air,
            (Some(tile), _) => tile,
            // A layer of spawns may hold the enemies' too, under their own names.
            (_, Some(Tile::Start)) if !object.label.is_empty() && layer.objects.len() > 1 => {
                Tile::Air
            }
            (_, Some(tile)) => tile,
            _ if is_solid && object.outline.as_ref().is_some_and(Outline::has_area) => Tile::Solid,
            _ => Tile::Air,
        }
    }

    /// Whether something in `layer` that is no special tile is solid.
    fn is_solid(self, layer: &Layer, own: Traits) -> bool {
        match self {
            Rule::Asked(_) => own.is_asked || layer.traits.is_asked,
            Rule::CollisionLayers => layer.traits.solid == Some(true),
            Rule::TileProperties => own.solid == Some(true),
            Rule::TerrainLayers => {
                layer.traits.is_terrain && ![own.solid, layer.traits.solid].contains(&Some(false))
            }
            Rule::VisibleTiles => false,
        }
    }

    /// What was taken as solid, given the list of the layers in which it was found.
    pub fn describe(self, layers: &str) -> String {
        match self {
            Rule::Asked(Solid::Layer(_)) | Rule::CollisionLayers | Rule::TerrainLayers => {
                layers.into()
            }
            Rule::Asked(solid) => format!("{solid} in {layers}"),
            Rule::TileProperties => format!("tiles with a collision property or shape in {layers}"),
            Rule::VisibleTiles => format!("every tile in {layers}"),
        }
    }
}

/// The error that lists what `--solid` could name.
fn choices(map: &Map, fault: &str) -> TextError {
    let layers = map.layers.iter().filter_map(|layer| {
        let size = match (layer.tiles().count(), layer.objects.len()) {
            (0, 0) => return None,
            (0, objects) => counted(objects, "object"),
            (tiles, _) => counted(tiles, "tile"),
        };
        let full = if layer.is_full { ", which fill the map and leave no room" } else { "" };
        Some(format!("'layer:{}' ({size}{full})", layer.name))
    });
    let properties = map.shelf.marks.iter().map(|mark| format!("'property:{mark}'"));
    let gids = || map.layers.iter().flat_map(Layer::tiles).map(|(_, gid)| gid);
    let mut choices: Vec<String> = layers.collect();
    if choices.is_empty() {
        return TextError::new("the map has no tiles or objects", "draw some ground in Tiled");
    }
    choices.extend(properties);
    let mut help = format!("give `--solid` one of: {}", list(choices));
    if gids().next().is_some() {
        help += &format!(", any, or tiles:A,B from {}", tally(gids()));
    }
    match &map.shelf.missing[..] {
        [] => TextError::new(fault, help),
        missing => TextError::new(format!("{fault}; could not read {}", list(missing)), help),
    }
}
