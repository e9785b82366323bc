//! An entity of an LDtk level as typed data. Lengths are in pixels.

use glam::{DVec2, IVec2, dvec2};

use super::definitions::{Definitions, EntityDef};
use crate::import::keywords::is_one_of;
use crate::import::labels::{Hints, Label, Labels, NAME, TAG};
use crate::import::messages::{backquoted, error_in, shortened};
use crate::import::parse::{Node, OptionalVector};
use crate::import::{Options, Result};

/// The most tags of one entity that count.
const MAX_TAGS: usize = 16;

pub(super) struct Entity<'a> {
    pub name: &'a str,
    /// The ID by which a field refers to it.
    iid: &'a str,
    /// With commas between them.
    tags: &'a str,
    fields: Vec<Field<'a>>,
    /// Where its pivot is in its layer.
    pub pos: DVec2,
    /// From 0 to 1, across and down its rectangle.
    pub pivot: DVec2,
    /// Early versions of LDtk gave none.
    pub size: OptionalVector,
    /// The points of its `path` field, in cells of its layer.
    pub path: Vec<OptionalVector>,
    /// Only the art needs it, so an error here leaves the level playable.
    pub tile: Result<Option<EntityTile<'a>>>,
}

struct Field<'a> {
    name: &'a str,
    /// Empty for a null.
    value: &'a str,
    is_integer: bool,
    /// The `iid` of the entity that it refers to, if it is a reference.
    target: Option<&'a str>,
}

/// The rectangle of a tileset's image that an entity shows.
#[derive(Clone, Copy)]
pub(super) struct EntityTile<'a> {
    pub image_path: &'a str,
    pub pos: IVec2,
    pub size: IVec2,
    pub def: EntityDef,
}

impl<'a> Entity<'a> {
    pub fn read(node: &'a Node, definitions: &'a Definitions) -> Result<Entity<'a>> {
        let name = node.text("__identifier");
        let read = || {
            let fields = node.children_named("fieldInstances");
            let paths = fields.clone().filter(|it| is_one_of(it.text("__identifier"), "path"));
            let points = paths.flat_map(|field| field.children_named("__value"));
            Ok(Entity {
                name,
                iid: node.text("iid"),
                tags: node.text("__tags"),
                fields: fields.map(Field::read).collect(),
                size: node.optional_vector(["width", "height"])?,
                pivot: node.field("__pivot").map_or(Ok(DVec2::ZERO), |_| node.point("__pivot"))?,
                pos: node.point("px")?,
                path: points.map(|it| it.optional_vector(["cx", "cy"])).collect::<Result<_>>()?,
                tile: EntityTile::read(node, definitions),
            })
        };
        read().map_err(|error| error_in(&title(name), &error))
    }

    /// The value of a label that refers to it.
    pub fn reference(&self) -> String {
        reference_to(self.iid)
    }

    /// Its fields, its name and its tags, as clues to which of snap8's tiles it means.
    pub fn labels(&self, options: &Options) -> Labels {
        let mut labels = Labels::NONE;
        for &Field { name, value, is_integer, target } in &self.fields {
            if let Some(iid) = target {
                labels.add(Label::new(name, reference_to(iid), Hints::default()));
                continue;
            }
            // A count of 1, or a null, is neither true nor false.
            labels.add(match is_integer || value.is_empty() {
                true => Label::new(name, shortened(value), Hints::default()),
                false => Label::property(name, value, false, options),
            });
        }
        labels.add(Label::name(NAME, self.name, false, options));
        for tag in self.tags.split(',').take(MAX_TAGS) {
            labels.add(Label::name(TAG, tag, false, options));
        }
        labels
    }
}

fn reference_to(iid: &str) -> String {
    format!("#{}", shortened(iid))
}

/// What messages call the entity with this `name`.
pub(super) fn title(name: &str) -> String {
    format!("entity {}", backquoted(name))
}

impl<'a> Field<'a> {
    fn read(node: &'a Node) -> Field<'a> {
        let is_integer = node.text("__type") == "Int";
        let target = node.child("__value").and_then(|value| value.field("entityIid"));
        Field { name: node.text("__identifier"), value: node.text("__value"), is_integer, target }
    }
}

impl<'a> EntityTile<'a> {
    /// `None` if the entity has no tile, or one of LDtk's built-in icons.
    fn read(entity: &Node, definitions: &'a Definitions) -> Result<Option<EntityTile<'a>>> {
        let Some(tile) = entity.child("__tile") else { return Ok(None) };
        // Before LDtk 1.0 the rectangle was a list.
        let [x, y, width, height] = tile.array("srcRect")?;
        let pos = tile.vector(["x", "y"], dvec2(x, y))?.as_ivec2();
        let size = tile.vector(["w", "h"], dvec2(width, height))?.as_ivec2();
        let Some(image_path) = &definitions.tileset(tile.text("tilesetUid")).image_path else {
            return Ok(None);
        };
        let def = definitions.entity(entity.text("defUid"))?;
        Ok(Some(EntityTile { image_path, pos, size, def }))
    }
}
