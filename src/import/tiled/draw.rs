//! Draws a map's tiles and objects on the canvas.

use std::collections::{BTreeMap, BTreeSet};

use glam::{DVec2, dvec2};

use super::data::GID_BITS;
use super::map::{Layer, Map};
use super::object::Item;
use super::rule::Rule;
use super::shape::Form;
use crate::collide::Cell;
use crate::import::brush::{Flips, Footprint, Part, path_through};
use crate::import::canvas::{Brush, Canvas};
use crate::import::meaning::{By, Kind};
use crate::import::outline::Outline;
use crate::import::wording::named;
use crate::import::{Region, Result, Solid};
use crate::level::{Setting, Tile};

/// The text of each polyline and polygon as a path, by a reference to it.
type Paths = BTreeMap<String, String>;

/// Draws every layer, and lists those that have solids.
pub(super) fn map(canvas: &mut Canvas, map: &Map, rule: Rule) -> Result<Vec<String>> {
    let mut paths = Paths::new();
    for (_, item) in map.items() {
        if let Some((node, path)) = item.object.zip(path_of(item)) {
            paths.insert(format!("#{:.20}", node.text("id")), path);
        }
    }
    let mut routes = BTreeSet::new();
    for reference in map.items().filter_map(|(_, item)| item.labels.value("path")) {
        routes.insert(reference.into());
    }
    let mut painter = Painter { canvas, rule, paths, routes, solid: Vec::new() };
    for is_hidden in [false, true] {
        map.layers.iter().try_for_each(|layer| painter.layer(layer, is_hidden))?;
    }
    Ok(painter.solid)
}

fn path_of(item: &Item) -> Option<String> {
    let corners = &item.outline.0;
    match item.form {
        Form::Line(_) => Some(path_through(corners)),
        Form::Polygon(_) => Some(path_through(&[corners, corners.get(..1)?].concat())),
        _ => None,
    }
}

struct Painter<'a, 'o> {
    canvas: &'a mut Canvas<'o>,
    rule: Rule<'a>,
    paths: Paths,
    /// The references to lines that some thing follows. Those are not left out.
    routes: BTreeSet<String>,
    solid: Vec<String>,
}

impl Painter<'_, '_> {
    /// Draws the items of `layer` that are hidden, or those that are not.
    fn layer(&mut self, layer: &Layer, is_hidden: bool) -> Result<()> {
        let title = format!("layer {}", named(&layer.name));
        let kinds: Vec<_> = layer.items.iter().map(|item| self.rule.kind(layer, item)).collect();
        let is_told = kinds.iter().flatten().any(|kind| kind.is_told());
        let is_old_ground = hides(layer) && layer.traits.is_terrain && !is_told;
        if kinds.iter().all(Option::is_none)
            && layer.items.iter().all(|it| it.object.is_none() || it.title.is_empty())
            || (is_hidden && is_old_ground && self.canvas.shows(Tile::Solid))
        {
            let title = if layer.is_hidden { title + " (hidden)" } else { title };
            match layer.items.iter().all(|item| self.is_route(item)) {
                true if !layer.items.is_empty() => {}
                true => self.canvas.notes.leave_out(title),
                false => self.canvas.notes.offer(title, Solid::Layer(layer.name.clone())),
            }
            return Ok(());
        }
        let mut brushes = Vec::new();
        for (item, kind) in layer.items.iter().zip(kinds) {
            // Hiding a solid is a way to draw an unseen wall.
            let is_wall =
                item.own.is_asked || (item.object.is_some() && item.own.solid == Some(true));
            let is_its_turn = is_hidden == ((item.is_hidden || hides(layer)) && !is_wall);
            let is_wanted = is_its_turn && (kind.is_some() || !self.is_route(item));
            let brush = if is_wanted { self.brush(layer, item, kind, is_hidden)? } else { None };
            if let Some(brush) = brush {
                if self.canvas.kind(brush).tile == Tile::Solid && self.solid.last() != Some(&title)
                {
                    self.solid.push(title.clone());
                }
                if item.object.is_some() {
                    self.item(item, DVec2::ZERO, brush)?;
                }
            }
            let is_one_cell = item.outline.bounds() == Region::of(Cell::default());
            brushes.push(brush.map(|brush| (brush, is_one_cell)));
        }
        for (cell, index) in layer.tiles() {
            match brushes[index] {
                Some((brush, true)) => self.canvas.put(cell, brush),
                Some((brush, _)) => {
                    self.item(&layer.items[index], dvec2(cell.x.into(), cell.y.into()), brush)?
                }
                None => {}
            }
        }
        Ok(())
    }

    fn is_route(&self, item: &Item) -> bool {
        item.object.is_some_and(|node| self.routes.contains(&format!("#{:.20}", node.text("id"))))
    }

    fn brush(
        &mut self,
        layer: &Layer,
        item: &Item,
        kind: Option<Kind>,
        is_hidden: bool,
    ) -> Result<Option<Brush>> {
        let (number, place) = (item.gid & GID_BITS, named(&layer.name));
        let (title, choice) = match (item.object, &*item.title) {
            (None, "") => (format!("some tiles in {place}"), Solid::Tiles(vec![number])),
            (None, name) => (format!("tile {}", named(name)), Solid::Name(name.into())),
            (Some(node), "") if node.field("gid").is_some() => {
                (format!("some objects in {place}"), Solid::Tiles(vec![number]))
            }
            (_, "") => (format!("some objects in {place}"), Solid::Layer(layer.name.clone())),
            (_, name) => (format!("object {}", named(name)), Solid::Name(name.into())),
        };
        let own_path = path_of(item);
        let path = item.labels.value("path").and_then(|reference| self.paths.get(reference));
        // A ramp that comes from a shape has been flipped with it.
        let is_shaped =
            kind.is_some_and(|it| it.by == By::Guess && it.tile.block().uphill().is_some());
        let part = Part {
            title,
            choice,
            id: item.object.map_or((layer.node, number), |node| (node, 0)),
            labels: &item.labels,
            path: own_path.as_ref().or(path).map(String::as_str),
            flips: if is_shaped { Flips::default() } else { item.flips },
            is_object: item.object.is_some(),
            is_hidden,
        };
        self.canvas.brush(kind, part)
    }

    /// Draws an object or a large tile, moved by `shift` cells.
    fn item(&mut self, item: &Item, shift: DVec2, brush: Brush) -> Result<()> {
        let (tile, corners) = (self.canvas.kind(brush).tile, &item.outline.0);
        let is_small = item.outline.size().max_element() < 1.5;
        let is_area = Footprint::of(tile) == Footprint::Area;
        let outlines = match item.form {
            // It sets off from the line's first point.
            Form::Line(_) | Form::Polygon(_) if tile.takes(Setting::Path) => {
                vec![Outline(corners.iter().take(1).copied().collect())]
            }
            // Ground is the cells below the line.
            Form::Line(_) if is_area => {
                corners.windows(2).map(|ends| Outline::below(ends[0], ends[1])).collect()
            }
            _ if is_area && !is_small && !item.shapes.is_empty() => item.shapes.clone(),
            _ => vec![item.outline.clone()],
        };
        for outline in outlines {
            self.canvas.spend(outline.0.len())?;
            self.canvas.draw(&outline.map(&|corner| corner + shift), brush)?;
        }
        Ok(())
    }
}

/// Whether being hidden counts against `layer`. Collision layers usually are hidden.
fn hides(layer: &Layer) -> bool {
    layer.is_hidden && !layer.traits.is_asked && layer.traits.solid != Some(true)
}
