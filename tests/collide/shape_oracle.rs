//! Shapes in floating point, by other means than separating axes. On coordinates of a few dozen,
//! rounding errors are far below [`TINY`] and true differences far above it.

use glam::DVec2;
use snap8::collide::{Aabb, Circle, Shape};

pub const TINY: f64 = 1e-9;

fn outline(shape: Shape) -> Option<[DVec2; 4]> {
    let corners = match shape {
        Shape::Box(aabb) => aabb.corners(),
        Shape::Rotated(obb) => obb.corners(),
        _ => return None,
    };
    Some(corners.map(|corner| corner.as_dvec2()))
}

fn sides(corners: &[DVec2]) -> impl Iterator<Item = (DVec2, DVec2)> {
    corners.iter().copied().zip(corners.iter().copied().cycle().skip(1))
}

/// How far `point` is inside `shape`. Negative outside.
pub fn depth(shape: Shape, point: DVec2) -> f64 {
    match shape {
        Shape::Point(own) => -point.distance(own.as_dvec2()),
        Shape::Circle(circle) => {
            f64::from(circle.radius) - point.distance(circle.centre.as_dvec2())
        }
        _ => {
            let corners = outline(shape).unwrap();
            let to_side = |(a, b): (DVec2, DVec2)| {
                let share = (point - a).dot(b - a) / a.distance_squared(b);
                point.distance(a.lerp(b, share.clamp(0.0, 1.0)))
            };
            let distance = sides(&corners).map(to_side).fold(f64::MAX, f64::min);
            let inside = sides(&corners).all(|(a, b)| (b - a).perp_dot(point - a) >= 0.0);
            if inside { distance } else { -distance }
        }
    }
}

/// Whether the shapes overlap: by distance if one is round, or else by the area that they share.
pub fn overlap(a: Shape, b: Shape) -> bool {
    match (a, b) {
        (Shape::Point(point), other) | (other, Shape::Point(point)) => {
            depth(other, point.as_dvec2()) > TINY
        }
        (Shape::Circle(circle), other) | (other, Shape::Circle(circle)) => {
            depth(other, circle.centre.as_dvec2()) + f64::from(circle.radius) > TINY
        }
        _ => {
            let shared = sides(&outline(b).unwrap()).fold(outline(a).unwrap().to_vec(), clipped);
            sides(&shared).map(|(from, to)| from.perp_dot(to)).sum::<f64>() > TINY
        }
    }
}

/// The part of `polygon` that is on the inner side of a line.
fn clipped(polygon: Vec<DVec2>, (from, to): (DVec2, DVec2)) -> Vec<DVec2> {
    let mut kept = Vec::new();
    for (a, b) in sides(&polygon) {
        let [in_a, in_b] = [a, b].map(|corner| (to - from).perp_dot(corner - from));
        if in_a >= 0.0 {
            kept.push(a);
        }
        if in_a * in_b < 0.0 {
            kept.push(a.lerp(b, in_a / (in_a - in_b)));
        }
    }
    kept
}

/// The shape, `times` as large about the origin. `None` for a rotated box, whose corners would
/// round differently.
pub fn magnified(shape: Shape, times: i32) -> Option<Shape> {
    match shape {
        Shape::Point(point) => Some((point * times).into()),
        Shape::Box(aabb) => Some(Aabb::new(aabb.pos * times, aabb.size * times).into()),
        Shape::Circle(circle) => {
            Some(Circle::new(circle.centre * times, circle.radius * times).into())
        }
        Shape::Rotated(_) => None,
    }
}
