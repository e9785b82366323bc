//! Objects and their templates: what each is, and where.

use std::collections::BTreeMap;
use std::f64::consts::TAU;
use std::rc::Rc;

use glam::DVec2;

use super::data::{GID_BITS, Gid};
use super::tileset::{Shelf, Tilesets};
use super::traits::{Traits, class};
use crate::import::Result;
use crate::import::files::beside;
use crate::import::node::Node;
use crate::import::outline::Outline;
use crate::import::wording::{damaged, named, over_limit, short, within};
use crate::level::TextError;

/// Tiled itself never puts a template in a template.
const MAX_TEMPLATE_DEPTH: usize = 8;
/// The most corners of all of a map's objects. A template can repeat a large polygon cheaply.
const MAX_CORNERS: usize = 2_000_000;
const ELLIPSE_CORNERS: u8 = 24;

pub(super) struct Object {
    /// Its name, or failing that its class. It may be empty.
    pub label: Rc<str>,
    pub traits: Traits,
    /// `None` for text and open lines, which have no inside.
    pub outline: Option<Outline>,
}

#[derive(Clone, Default)]
enum Shape {
    #[default]
    Rectangle,
    /// A tile, which is placed by this point of its rectangle.
    Tile(DVec2),
    Ellipse,
    Polygon(Rc<[DVec2]>),
    Hollow,
}

/// All of an object but its position. Lengths are in pixels.
#[derive(Clone, Default)]
struct Design {
    label: Rc<str>,
    traits: Traits,
    shape: Shape,
    size: DVec2,
    degrees: f64,
}

/// Reads the objects of one map, and each of their templates once.
pub(super) struct Objects<'a, 'f> {
    pub shelf: Shelf<'a, 'f>,
    /// The size of a cell, in pixels.
    pub cell: DVec2,
    templates: BTreeMap<String, Design>,
    corners: usize,
}

impl<'a, 'f> Objects<'a, 'f> {
    pub fn new(shelf: Shelf<'a, 'f>, cell: DVec2) -> Objects<'a, 'f> {
        Objects { shelf, cell, templates: BTreeMap::new(), corners: 0 }
    }

    /// The object in `node`, moved by `offset` pixels.
    pub fn read(&mut self, node: &Node, offset: DVec2, tilesets: &Tilesets) -> Result<Object> {
        let design = self.design(node, &[], tilesets)?;
        let position = offset + node.pair(["x", "y"], DVec2::ZERO)?;
        let turn = DVec2::from_angle(design.degrees.to_radians());
        let mut outline = design.outline(self.cell);
        for corner in outline.iter_mut().flat_map(|outline| &mut outline.0) {
            *corner = (position + turn.rotate(*corner)) / self.cell;
            self.corners += 1;
        }
        if self.corners > MAX_CORNERS {
            return Err(over_limit(format!("the objects have more than {MAX_CORNERS} corners")));
        }
        Ok(Object { label: design.label, traits: design.traits, outline })
    }

    /// `chain` is the template files that led here, and ends with the one that holds `node`.
    fn design(&mut self, node: &Node, chain: &[&str], tilesets: &Tilesets) -> Result<Design> {
        let base = match node.field("template") {
            Some(path) => self.template(&beside(chain.last().unwrap_or(&""), path)?, chain)?,
            None => Design::default(),
        };
        let tile = node.number::<Gid>("gid")?.map(|gid| tilesets.tile(gid & GID_BITS));
        let label = [node.text("name"), class(node)].into_iter().find(|label| !label.is_empty());
        Ok(Design {
            label: label.map_or(base.label, |label| short(label).into()),
            traits: self.shelf.traits(node).or(base.traits).or(tile.unwrap_or_default().0),
            shape: shape(node)?
                .or(tile.map(|(_, anchor)| Shape::Tile(anchor)))
                .unwrap_or(base.shape),
            size: node.pair(["width", "height"], base.size)?,
            degrees: node.number("rotation")?.unwrap_or(base.degrees),
        })
    }

    fn template(&mut self, path: &str, chain: &[&str]) -> Result<Design> {
        if let Some(design) = self.templates.get(path) {
            return Ok(design.clone());
        }
        if chain.contains(&path) || chain.len() == MAX_TEMPLATE_DEPTH {
            let message = format!("templates refer to each other, through {}", named(path));
            return Err(TextError::new(
                message,
                "take the `template` out of the template's object",
            ));
        }
        let design = match self.shelf.file("template", path)? {
            Some(root) => {
                let no_object = || damaged(format!("{} is not a template", named(path)));
                let object = root.child("object").ok_or_else(no_object)?;
                let tilesets = self.shelf.tilesets(&root, path)?;
                let design = self.design(object, &[chain, &[path]].concat(), &tilesets);
                design.map_err(|error| within(&named(path), &error))?
            }
            None => Design::default(),
        };
        self.templates.insert(path.into(), design.clone());
        Ok(design)
    }
}

impl Design {
    /// Its corners in pixels from its position, before it is turned.
    fn outline(&self, cell: DVec2) -> Option<Outline> {
        Some(match &self.shape {
            Shape::Rectangle => Outline::rectangle(DVec2::ZERO, self.size),
            Shape::Tile(anchor) => {
                let size = if self.size == DVec2::ZERO { cell } else { self.size };
                Outline::rectangle(-*anchor * size, size)
            }
            Shape::Ellipse => {
                let angle = |corner| TAU * f64::from(corner) / f64::from(ELLIPSE_CORNERS);
                let point = |corner| (DVec2::from_angle(angle(corner)) + 1.0) * self.size / 2.0;
                Outline((0..ELLIPSE_CORNERS).map(point).collect())
            }
            Shape::Polygon(corners) => Outline(corners.to_vec()),
            Shape::Hollow => return None,
        })
    }
}

/// The shape that `node` names, if it names one.
fn shape(node: &Node) -> Result<Option<Shape>> {
    let has = |name| node.child(name).is_some() || node.text(name) == "true";
    Ok(match node.child("polygon") {
        Some(polygon) if polygon.field("points").is_some() => {
            let numbers = polygon.numbers("points").take(2 * MAX_CORNERS + 2);
            let numbers: Vec<f64> = numbers.collect::<Result<_, _>>()?;
            Some(Shape::Polygon(numbers.as_chunks().0.iter().copied().map(DVec2::from).collect()))
        }
        Some(_) => {
            let corners = node.all("polygon").map(|corner| corner.pair(["x", "y"], DVec2::ZERO));
            Some(Shape::Polygon(corners.collect::<Result<_, _>>()?))
        }
        None if has("polyline") || has("text") => Some(Shape::Hollow),
        None => has("ellipse").then_some(Shape::Ellipse),
    })
}
