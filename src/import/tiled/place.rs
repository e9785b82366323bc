//! Hands the parts of a Tiled map to the level builder, as the tiles that the solid rule and their
//! labels make of them.
//!
//! A *part* is an object, or all the cells of a layer that hold one tile. Its *labels* are its
//! name, class and properties, and its *hints* are what those suggest, such as that it is solid.

use std::collections::{BTreeMap, BTreeSet};

use glam::{DVec2, dvec2};

use super::map::{Map, TiledLayer};
use super::part::Part;
use super::shape::ShapeKind;
use super::solid_rule::SolidRule;
use crate::collide::Cell;
use crate::import::builder::{
    Flips, Footprint, LevelBuilder, PartId, PartInfo, PartKey, path_through,
};
use crate::import::keywords::{Evidence, TileMatch};
use crate::import::messages::backquoted;
use crate::import::polygon::Polygon;
use crate::import::{Region, Result};
use crate::level::{Setting, Tile};

/// Places every layer, and returns the titles of those that have solids.
pub(super) fn place_layers(
    builder: &mut LevelBuilder,
    map: &Map,
    rule: SolidRule,
) -> Result<Vec<String>> {
    let parts = || map.parts().map(|(_, part)| part);
    let paths =
        parts().filter_map(|part| Some((&*part.object.as_ref()?.reference, path_of(part)?)));
    let mut placer = PartPlacer {
        builder,
        rule,
        paths: paths.collect(),
        followed_paths: parts().filter_map(|part| part.labels.value("path")).collect(),
        solid_layers: Vec::new(),
    };
    // The builder wants all the visible parts before any hidden one.
    for is_hidden_pass in [false, true] {
        for (index, layer) in map.layers.iter().enumerate() {
            placer.place_layer(index, layer, is_hidden_pass)?;
        }
    }
    Ok(placer.solid_layers)
}

/// The `path` setting that follows a polyline, or goes once round a polygon.
fn path_of(part: &Part) -> Option<String> {
    let corners = &part.outline.0;
    match part.shape_kind() {
        ShapeKind::Polyline(_) => Some(path_through(corners)),
        ShapeKind::Polygon(_) => Some(path_through(&[corners, corners.get(..1)?].concat())),
        _ => None,
    }
}

struct PartPlacer<'a, 'o> {
    builder: &'a mut LevelBuilder<'o>,
    rule: SolidRule<'a>,
    /// Each polyline and polygon as a `path` setting, by its object's reference, such as `#12`.
    paths: BTreeMap<&'a str, String>,
    /// The references in `path` properties. The summary does not list their lines.
    followed_paths: BTreeSet<&'a str>,
    solid_layers: Vec<String>,
}

impl PartPlacer<'_, '_> {
    /// Places the hidden parts of `layer` in the hidden pass, and its visible parts in the other.
    fn place_layer(
        &mut self,
        layer_index: usize,
        layer: &TiledLayer,
        is_hidden_pass: bool,
    ) -> Result<()> {
        let title = format!("layer {}", backquoted(&layer.name));
        let matches: Vec<_> = layer
            .parts
            .iter()
            .map(|part| self.rule.final_match(layer, part, self.builder.options))
            .collect();
        // Nothing becomes a tile, and no object has a name that the summary could list.
        let is_unused = matches.iter().all(Option::is_none)
            && layer.parts.iter().all(|part| part.object.is_none() || part.display_name.is_empty());
        // Hidden terrain beside visible terrain is most likely an old draft.
        let is_draft = is_hidden_pass
            && counts_as_hidden(layer)
            && layer.hints.is_terrain
            && !matches.iter().flatten().any(|it| it.is_from_user())
            && self.builder.has_visible(Tile::Solid);
        if is_unused || is_draft {
            self.note_unused_layer(layer, title);
            return Ok(());
        }
        // For each part that is placed: its ID, and whether it covers just the cell that holds it.
        let mut placed = Vec::new();
        for (index, (part, tile_match)) in layer.parts.iter().zip(matches).enumerate() {
            // Hiding a solid is a way to make an invisible wall.
            let is_wall = part.own_hints.is_selected_as_solid
                || (part.object.is_some() && part.own_hints.solid == Some(true));
            let is_hidden_object = part.object.as_ref().is_some_and(|object| object.is_hidden);
            let is_hidden = (is_hidden_object || counts_as_hidden(layer)) && !is_wall;
            let is_only_a_path = tile_match.is_none() && self.is_followed(part);
            let id = match is_hidden == is_hidden_pass && !is_only_a_path {
                true => {
                    self.add(part.key(layer_index, index), layer, part, tile_match, is_hidden)?
                }
                false => None,
            };
            if let Some(id) = id {
                let is_solid = self.builder.tile_match(id).tile == Tile::Solid;
                if is_solid && self.solid_layers.last() != Some(&title) {
                    self.solid_layers.push(title.clone());
                }
                if part.object.is_some() {
                    self.put_shapes(part, DVec2::ZERO, id)?;
                }
            }
            let is_one_cell = part.outline.cell_bounds() == Region::of_cell(Cell::default());
            placed.push(id.map(|id| (id, is_one_cell)));
        }
        for (cell, index) in layer.tiles() {
            match placed[index] {
                Some((id, true)) => self.builder.put(cell, id),
                Some((id, false)) => {
                    self.put_shapes(&layer.parts[index], dvec2(cell.x.into(), cell.y.into()), id)?
                }
                None => {}
            }
        }
        Ok(())
    }

    /// Notes that the whole layer is air, unless it is empty or holds only paths that things follow.
    fn note_unused_layer(&mut self, layer: &TiledLayer, title: String) {
        if !layer.parts.iter().all(|part| self.is_followed(part)) {
            let title = if layer.is_hidden { title + " (hidden)" } else { title };
            self.builder.notes.taken_for_air.insert(title);
        }
    }

    /// Whether `part` is an object that some `path` property refers to.
    fn is_followed(&self, part: &Part) -> bool {
        part.object.as_ref().is_some_and(|object| self.followed_paths.contains(&*object.reference))
    }

    /// Adds `part` to the builder, without putting it in any cell yet.
    fn add(
        &mut self,
        key: PartKey,
        layer: &TiledLayer,
        part: &Part,
        tile_match: Option<TileMatch>,
        is_hidden: bool,
    ) -> Result<Option<PartId>> {
        let title = match (&part.object, &*part.display_name) {
            (None, "") => format!("some tiles in {}", backquoted(&layer.name)),
            (None, name) => format!("tile {}", backquoted(name)),
            (_, "") => format!("some objects in {}", backquoted(&layer.name)),
            (_, name) => format!("object {}", backquoted(name)),
        };
        let own_path = path_of(part);
        let followed = part.labels.value("path").and_then(|reference| self.paths.get(reference));
        let path = own_path.as_ref().or(followed).map(String::as_str);
        // A ramp that comes from a collision shape has already been flipped with that shape.
        let is_from_shape = tile_match
            .is_some_and(|it| it.evidence == Evidence::Guess && it.tile.block().uphill().is_some());
        let flips = if is_from_shape { Flips::default() } else { part.flips };
        let reference = part.object.as_ref().map_or("", |object| &object.reference);
        let info = PartInfo { key, title, reference, labels: &part.labels, path, flips, is_hidden };
        self.builder.add_part(tile_match, info)
    }

    /// Puts an object or a large tile in the cells that it covers when moved by `offset` cells.
    fn put_shapes(&mut self, part: &Part, offset: DVec2, id: PartId) -> Result<()> {
        let (tile, corners) = (self.builder.tile_match(id).tile, &part.outline.0);
        let is_about_one_cell = part.outline.size().max_element() < 1.5;
        let is_area = Footprint::of(tile) == Footprint::Area;
        let shapes = match part.shape_kind() {
            // A thing that is drawn as its own path starts at the first point.
            ShapeKind::Polyline(_) | ShapeKind::Polygon(_) if tile.takes(Setting::Path) => {
                vec![Polygon(corners.iter().take(1).copied().collect())]
            }
            // Ground is the cells below the line.
            ShapeKind::Polyline(_) if is_area => {
                corners.windows(2).map(|ends| Polygon::below_line(ends[0], ends[1])).collect()
            }
            _ if is_area && !is_about_one_cell && !part.collision_shapes.is_empty() => {
                part.collision_shapes.clone()
            }
            _ => vec![part.outline.clone()],
        };
        for shape in shapes {
            self.builder.count_work(shape.0.len())?;
            self.builder.put_shape(&shape.map(&|corner| corner + offset), id)?;
        }
        Ok(())
    }
}

/// Whether `layer` is hidden, and that counts against it. It does not for a collision layer, since
/// those usually are hidden.
fn counts_as_hidden(layer: &TiledLayer) -> bool {
    layer.is_hidden && !layer.hints.is_selected_as_solid && layer.hints.solid != Some(true)
}
