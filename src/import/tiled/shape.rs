//! The shape of an object, in a map or among a tile's collision shapes.

use std::f64::consts::TAU;
use std::rc::Rc;

use glam::DVec2;

use crate::import::Result;
use crate::import::node::Node;
use crate::import::outline::Outline;

/// The most corners of all of a map's shapes. A template can repeat a large polygon cheaply.
pub(super) const MAX_CORNERS: usize = 2_000_000;
const ELLIPSE_CORNERS: u8 = 24;

#[derive(Clone, Default)]
pub(super) enum Form {
    #[default]
    Rectangle,
    Ellipse,
    Polygon(Rc<[DVec2]>),
    /// A polyline that does not end where it began.
    Line(Rc<[DVec2]>),
    Text,
}

/// Lengths are in pixels.
#[derive(Clone, Default)]
pub(super) struct Shape {
    pub form: Form,
    pub size: DVec2,
    degrees: f64,
}

impl Shape {
    /// That of `node`, which is as `base` where it does not say.
    pub fn read(node: &Node, base: Shape) -> Result<Shape> {
        let has = |name| node.child(name).is_some() || node.text(name) == "true";
        let form = match (corners(node, "polygon")?, corners(node, "polyline")?) {
            (Some(corners), _) => Form::Polygon(corners),
            (_, Some(line)) if line.len() > 3 && line.first() == line.last() => Form::Polygon(line),
            (_, Some(line)) => Form::Line(line),
            _ if has("text") => Form::Text,
            _ if has("ellipse") => Form::Ellipse,
            _ => base.form,
        };
        let degrees = node.number("rotation")?.unwrap_or(base.degrees);
        Ok(Shape { form, size: node.pair(["width", "height"], base.size)?, degrees })
    }

    /// Its corners, from its position and before it is turned.
    pub fn outline(&self) -> Outline {
        match &self.form {
            Form::Rectangle | Form::Text => Outline::rectangle(DVec2::ZERO, self.size),
            Form::Ellipse => {
                let angle = |corner| TAU * f64::from(corner) / f64::from(ELLIPSE_CORNERS);
                let point = |corner| (DVec2::from_angle(angle(corner)) + 1.0) * self.size / 2.0;
                Outline((0..ELLIPSE_CORNERS).map(point).collect())
            }
            Form::Polygon(corners) | Form::Line(corners) => Outline(corners.to_vec()),
        }
    }

    /// How far it is turned clockwise, to the nearest quarter: 0 to 3.
    pub fn quarter_turns(&self) -> u8 {
        (self.degrees / 90.0).round().rem_euclid(4.0) as u8
    }

    /// `outline` turned as this is, moved to `position`, and measured in `unit`s.
    pub fn place(&self, outline: &Outline, position: DVec2, unit: DVec2) -> Outline {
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
        for corner in node.all(tag) {
            corners.push(corner.pair(["x", "y"], DVec2::ZERO)?);
        }
    }
    Ok(Some(corners.into()))
}
