//! The shape of a Tiled object, whether in a layer or among a tile's collision shapes.

use std::f64::consts::TAU;
use std::rc::Rc;

use glam::DVec2;

use crate::import::Result;
use crate::import::parse::Node;
use crate::import::polygon::Polygon;

/// The most corners of all of a map's shapes. A template can repeat a large polygon cheaply.
pub(super) const MAX_CORNERS: usize = 2_000_000;
const ELLIPSE_CORNERS: u8 = 24;

#[derive(Clone, Default)]
pub(super) enum ShapeKind {
    #[default]
    Rectangle,
    Ellipse,
    Polygon(Rc<[DVec2]>),
    /// One that ends where it began is read as a polygon instead.
    Polyline(Rc<[DVec2]>),
    Text,
}

/// Lengths are in pixels.
#[derive(Clone, Default)]
pub(super) struct Shape {
    pub kind: ShapeKind,
    pub size: DVec2,
    /// Its rotation about its position, clockwise.
    pub degrees: f64,
}

impl Shape {
    /// The shape of the object `node`. What it leaves out comes from `base`, its template's shape.
    pub fn read(node: &Node, base: Shape) -> Result<Shape> {
        let has = |name| node.child(name).is_some() || node.text(name) == "true";
        let kind = match (corners(node, "polygon")?, corners(node, "polyline")?) {
            (Some(corners), _) => ShapeKind::Polygon(corners),
            (_, Some(line)) if line.len() > 3 && line.first() == line.last() => {
                ShapeKind::Polygon(line)
            }
            (_, Some(line)) => ShapeKind::Polyline(line),
            _ if has("text") => ShapeKind::Text,
            _ if has("ellipse") => ShapeKind::Ellipse,
            _ => base.kind,
        };
        let degrees = node.number("rotation")?.unwrap_or(base.degrees);
        Ok(Shape { kind, size: node.vector(["width", "height"], base.size)?, degrees })
    }

    /// Its corners, relative to its position and before it is rotated.
    pub fn outline(&self) -> Polygon {
        match &self.kind {
            ShapeKind::Rectangle | ShapeKind::Text => Polygon::rectangle(DVec2::ZERO, self.size),
            ShapeKind::Ellipse => {
                let angle = |corner| TAU * f64::from(corner) / f64::from(ELLIPSE_CORNERS);
                let point = |corner| (DVec2::from_angle(angle(corner)) + 1.0) * self.size / 2.0;
                Polygon((0..ELLIPSE_CORNERS).map(point).collect())
            }
            ShapeKind::Polygon(corners) | ShapeKind::Polyline(corners) => Polygon(corners.to_vec()),
        }
    }

    /// How far it is turned clockwise, to the nearest quarter: 0 to 3.
    pub fn quarter_turns(&self) -> u8 {
        (self.degrees / 90.0).round().rem_euclid(4.0) as u8
    }

    /// Rotates `outline` by this shape's angle, moves it to `position`, and divides it by `unit`,
    /// which is the size in pixels of a cell or of a tile.
    pub fn place(&self, outline: &Polygon, position: DVec2, unit: DVec2) -> Polygon {
        let turn = DVec2::from_angle(self.degrees.to_radians());
        outline.map(&|corner| (position + turn.rotate(corner)) / unit)
    }
}

/// The points of a polygon or polyline: one field in XML, a child each in JSON.
fn corners(node: &Node, tag: &str) -> Result<Option<Rc<[DVec2]>>> {
    let Some(first) = node.child(tag) else { return Ok(None) };
    let mut corners = Vec::new();
    if first.field("points").is_some() {
        let numbers = first.numbers("points").take(2 * MAX_CORNERS + 2);
        let numbers: Vec<f64> = numbers.collect::<Result<_, _>>()?;
        corners.extend(numbers.as_chunks().0.iter().copied().map(DVec2::from));
    } else {
        for corner in node.children_named(tag) {
            corners.push(corner.vector(["x", "y"], DVec2::ZERO)?);
        }
    }
    Ok(Some(corners.into()))
}
