//! The text of the shapes page: the verdict, the measurements and the lesson for each pair of
//! shapes. A shape's *shadow* is its projection onto an axis.

use glam::IVec2;
use snap8::collide::Shape;

use super::diagram::{
    AXIS_COLOR, CLOSEST_COLOR, SEPARATION_COLOR, closest, deciding_axis, extremes,
};
use super::{NAMES, ShapeKind};
use crate::app::gfx::Color;
use crate::app::screens::lab::page::format_pixels;
use crate::app::ui::Lines;

/// The gap between the shapes' shadows on the deciding axis, in sub-pixels. Negative if they
/// overlap. That axis is one that separates them, or else the one on which they overlap least.
fn gap(shapes: [Shape; 2]) -> f32 {
    let axis = deciding_axis(shapes);
    let [[a_near, _], [_, b_far]] = shapes.map(|shape| extremes(shape, axis));
    (a_near - b_far).as_vec2().dot(axis.as_vec2().normalize())
}

pub fn verdict(shapes @ [a, b]: [Shape; 2]) -> (&'static str, Color) {
    if a.overlaps(b) {
        return ("overlapping", Color::Red);
    }
    let touches = [IVec2::X, IVec2::NEG_X, IVec2::Y, IVec2::NEG_Y]
        .into_iter()
        .any(|nudge| gap(shapes) < 1.0 && a.moved(nudge).overlaps(b));
    (if touches { "only touching" } else { "apart" }, AXIS_COLOR)
}

pub fn numbers(shapes @ [a, b]: [Shape; 2]) -> Lines {
    let (from_index, centre, point) = closest(shapes);
    let distance = (point - centre).as_vec2().length();
    let remark = match shapes[from_index] {
        _ if shapes[1 - from_index].overlaps(centre.into()) => ", which is inside".into(),
        Shape::Circle(circle) => format!("; the radius is {}", format_pixels(circle.radius as f32)),
        _ => String::new(),
    };
    let (own, other, distance) =
        (NAMES[from_index], NAMES[1 - from_index], format_pixels(distance));
    let nearest =
        (format!("• {other} is {distance} px from {own}'s centre{remark}."), CLOSEST_COLOR);
    let gap = format_pixels(gap(shapes).abs());
    let Some(separation) = a.separation(b) else {
        let axis = format!("– On this separating axis the shadows are {gap} px apart.");
        return vec![nearest, (axis, AXIS_COLOR)];
    };
    let axis = format!("– No axis parts the shadows. They overlap least on this one: {gap} px.");
    let [x, y] = separation.as_vec2().to_array().map(format_pixels);
    vec![
        nearest,
        (axis, AXIS_COLOR),
        (format!("→ A's shortest way out is x {x}, y {y}."), SEPARATION_COLOR),
    ]
}

/// A title, an explanation of how this pair of shapes is tested, and a remark on the shadows.
pub fn lesson(mut kinds: [ShapeKind; 2]) -> [&'static str; 3] {
    kinds.sort_by_key(|&kind| kind as usize);
    let (title, text) = match kinds {
        [ShapeKind::Point, ShapeKind::Point] => (
            "Point and point",
            "A point has no inside, so two points never overlap, even in the same place.",
        ),
        [ShapeKind::Point, ShapeKind::Box] => (
            "Point and box: four comparisons",
            "The point is inside if its x is between the box's left and right, and its y between \
             the top and bottom. A point on an edge only touches.",
        ),
        [ShapeKind::Point, ShapeKind::Circle] => (
            "Point and circle: one distance",
            "The point is inside if it is nearer to the centre than the radius. Squaring both \
             sides saves a square root.",
        ),
        [ShapeKind::Box, ShapeKind::Box] => (
            "Box and box: two shadows",
            "Upright boxes overlap only if their shadows overlap on x and also on y. The way out \
             lies along whichever of the two overlaps is smaller.",
        ),
        [ShapeKind::Circle, ShapeKind::Circle] => (
            "Circle and circle: one distance",
            "They overlap if their centres are nearer than the two radii added up. The way out \
             lies along the line through both centres.",
        ),
        [ShapeKind::Box, ShapeKind::Circle] | [ShapeKind::Circle, _] => (
            "Circle and box: the closest point",
            "Find the point of the box that is closest to the circle's centre. They overlap if \
             that point is inside the circle. Try it at a corner, then at a side.",
        ),
        _ => (
            "A rotated box: separating axes",
            "Try one axis at right angles to each side. A gap between the shadows on any of them \
             proves the shapes apart; with no gap on any, they overlap.",
        ),
    };
    let shadows =
        "The thick bars are the shapes' shadows: how far each one reaches along the blue axis.";
    [title, text, shadows]
}

#[cfg(test)]
mod tests {
    use glam::ivec2;
    use snap8::collide::{Aabb, px};

    use super::*;

    #[test]
    fn boxes_that_share_an_edge_only_touch() {
        let at = |x| Shape::from(Aabb::new(ivec2(px(x), 0), ivec2(px(10), px(10))));
        let verdicts = [9, 10, 11].map(|x| verdict([at(x), at(0)]).0);
        assert_eq!(verdicts, ["overlapping", "only touching", "apart"]);
        assert_eq!([gap([at(7), at(0)]), gap([at(12), at(0)])], [px(-3) as f32, px(2) as f32]);
    }
}
