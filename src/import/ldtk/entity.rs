//! An LDtk level's entities, which go by their names, tags, fields and layers.

use glam::DVec2;

use super::layer::{Layer, point};
use crate::import::brush::{Flips, Part, path_through};
use crate::import::canvas::Canvas;
use crate::import::labels::{Label, Labels, NAME, TAG, Traits};
use crate::import::meaning::{Kind, is_just};
use crate::import::node::Node;
use crate::import::outline::Outline;
use crate::import::wording::{named, short, within};
use crate::import::{Options, Result, Solid};
use crate::level::Tile;

/// The most tags of one entity that count.
const MOST_TAGS: usize = 16;

/// The names and values of the fields of an entity or a level. One that is null is empty.
pub(super) fn fields(node: &Node) -> impl Iterator<Item = (&str, &str)> {
    node.all("fieldInstances").map(|field| (field.text("__identifier"), field.text("__value")))
}

/// Draws the entities of `layer` on cells of `cell` pixels. Says whether any is solid.
pub(super) fn draw_all(layer: &Layer, canvas: &mut Canvas, cell: f64) -> Result<bool> {
    let (is_alone, mut has_solid) = (layer.node.all("entityInstances").nth(1).is_none(), false);
    for entity in layer.node.all("entityInstances") {
        let title = format!("entity {}", named(entity.text("__identifier")));
        has_solid |=
            draw(entity, is_alone, layer, canvas, cell).map_err(|error| within(&title, &error))?;
    }
    Ok(has_solid)
}

fn draw(
    entity: &Node,
    is_alone: bool,
    layer: &Layer,
    canvas: &mut Canvas,
    cell: f64,
) -> Result<bool> {
    let (name, labels) = (entity.text("__identifier"), labels(entity, canvas.options));
    let size = entity.pair(["width", "height"], DVec2::splat(layer.grid))?;
    // An entity's `px` is its pivot.
    let pivot = entity.field("__pivot").map(|_| point(entity, "__pivot")).transpose()?;
    let (at, own) = (point(entity, "px")?, labels.traits());
    let outline = Outline::rectangle(
        (at - pivot.unwrap_or_default() * size + layer.offset) / cell,
        size / cell,
    );
    let is_solid = match canvas.options.solid {
        Some(_) => own.is_asked || layer.traits.is_asked,
        None => own.solid.or(layer.traits.solid).unwrap_or(own.is_ground),
    };
    let path = path(
        entity,
        (at / layer.grid - pivot.unwrap_or_default() / 2.0).floor(),
        layer.grid / cell,
    )?;
    let own = own.moving_if(path.is_some() || labels.moves());
    let kind = own.object_in(layer.traits, name, is_alone, &outline);
    let kind = kind.or(is_solid.then_some(Kind::guessed(Tile::Solid)));
    let part = Part {
        title: format!("entity {}", named(name)),
        choice: Solid::Name(short(name)),
        id: (entity, 0),
        labels: &labels,
        path: path.as_deref(),
        flips: Flips::default(),
        is_object: true,
        is_hidden: layer.is_hidden && !is_solid,
    };
    let kind = kind.filter(|kind| !layer.is_distant || kind.is_told());
    let Some(brush) = canvas.brush(kind, part)? else { return Ok(false) };
    canvas.draw(&outline, brush)?;
    Ok(canvas.kind(brush).tile == Tile::Solid)
}

fn labels(entity: &Node, options: &Options) -> Labels {
    let mut labels = Labels::default();
    for field in entity.all("fieldInstances") {
        let (name, value) = (field.text("__identifier"), field.text("__value"));
        labels.add(match field.text("__type") {
            // A count of 1, or a null, is neither true nor false.
            kind if kind == "Int" || value.is_empty() => {
                Label::saying(name, short(value), Traits::default())
            }
            _ => Label::property(name, value, false, options),
        });
    }
    labels.add(Label::word(NAME, entity.text("__identifier"), false, options));
    for tag in entity.text("__tags").split(',').take(MOST_TAGS) {
        labels.add(Label::word(TAG, tag, false, options));
    }
    labels
}

/// The path through the points of its `path` field, from its own cell of its layer's grid.
fn path(entity: &Node, from: DVec2, scale: f64) -> Result<Option<String>> {
    let mut points = vec![from * scale];
    for field in entity.all("fieldInstances").filter(|it| is_just(it.text("__identifier"), "path"))
    {
        for point in field.all("__value") {
            points.push(point.pair(["cx", "cy"], from)? * scale);
        }
    }
    Ok(Some(path_through(&points)).filter(|path| !path.is_empty()))
}
