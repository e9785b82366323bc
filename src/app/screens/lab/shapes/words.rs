//! What the shapes page says about two shapes.

use glam::IVec2;
use snap8::collide::Shape;

use super::diagram::{AXIS, CLOSEST, WAY_OUT, closest, deciding_axis, extremes};
use super::{Form, NAMES};
use crate::app::gfx::Color;
use crate::app::screens::lab::page::rounded;
use crate::app::ui::Lines;

/// The gap between the shadows on the deciding axis, in sub-pixels. Below zero they overlap.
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
    (if touches { "only touching" } else { "apart" }, AXIS)
}

pub fn numbers(shapes @ [a, b]: [Shape; 2]) -> Lines {
    let (seeker, centre, point) = closest(shapes);
    let distance = (point - centre).as_vec2().length();
    let remark = match shapes[seeker] {
        _ if shapes[1 - seeker].overlaps(centre.into()) => ", which is inside".into(),
        Shape::Circle(circle) => format!("; the radius is {}", rounded(circle.radius as f32)),
        _ => String::new(),
    };
    let (own, other, distance) = (NAMES[seeker], NAMES[1 - seeker], rounded(distance));
    let nearest = (format!("• {other} is {distance} px from {own}'s centre{remark}."), CLOSEST);
    let gap = rounded(gap(shapes).abs());
    let Some(way_out) = a.separation(b) else {
        let axis = format!("– On this separating axis the shadows are {gap} px apart.");
        return vec![nearest, (axis, AXIS)];
    };
    let axis = format!("– No axis parts the shadows. They overlap least on this one: {gap} px.");
    let [x, y] = way_out.as_vec2().to_array().map(rounded);
    vec![nearest, (axis, AXIS), (format!("→ A's shortest way out is x {x}, y {y}."), WAY_OUT)]
}

/// How a pair of forms is tested.
pub fn lesson(mut forms: [Form; 2]) -> [&'static str; 3] {
    forms.sort_by_key(|&form| form as usize);
    let (title, text) = match forms {
        [Form::Point, Form::Point] => (
            "Point and point",
            "A point has no inside, so two points never overlap, even in the same place.",
        ),
        [Form::Point, Form::Box] => (
            "Point and box: four comparisons",
            "The point is inside if its x is between the box's left and right, and its y between \
             the top and bottom. A point on an edge only touches.",
        ),
        [Form::Point, Form::Circle] => (
            "Point and circle: one distance",
            "The point is inside if it is nearer to the centre than the radius. Squaring both \
             sides saves a square root.",
        ),
        [Form::Box, Form::Box] => (
            "Box and box: two shadows",
            "Upright boxes overlap only if their shadows overlap on x and also on y. The way out \
             lies along whichever of the two overlaps is smaller.",
        ),
        [Form::Circle, Form::Circle] => (
            "Circle and circle: one distance",
            "They overlap if their centres are nearer than the two radii added up. The way out \
             lies along the line through both centres.",
        ),
        [Form::Box, Form::Circle] | [Form::Circle, _] => (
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
