//! Draws the shapes page: the two shapes, their closest point, the separation that would part them,
//! and their *shadows* (projections) on the deciding axis.

use glam::{IVec2, Vec2};
use snap8::collide::Shape;

use super::{COLORS, EditableShape, NAMES, words};
use crate::app::gfx::{Color, text_scale};
use crate::app::screens::lab::fill::fill;
use crate::app::screens::lab::page::{dot, draw_label};
use crate::app::view::overlay::Overlay;

pub const AXIS_COLOR: Color = Color::Blue;
pub const CLOSEST_COLOR: Color = Color::Yellow;
pub const SEPARATION_COLOR: Color = Color::White;

/// The axis that decides the test: a separating axis if there is one, or else the one on which the
/// shapes overlap least.
pub fn deciding_axis([a, b]: [Shape; 2]) -> IVec2 {
    a.separating_axis(b).or(a.separation(b)).unwrap_or(IVec2::X)
}

/// The closest-point test. Returns the index of the shape whose centre it starts from, that centre,
/// and the other shape's point closest to it. It starts from a point or a circle if there is one,
/// since that is how those are tested.
pub fn closest(shapes: [Shape; 2]) -> (usize, IVec2, IVec2) {
    let rank = |&index: &usize| match shapes[index] {
        Shape::Point(_) => 0,
        Shape::Circle(_) => 1,
        _ => 2,
    };
    let from_index = (0..2).min_by_key(rank).unwrap_or(0);
    let centre = shapes[from_index].bounds().centre();
    (from_index, centre, shapes[1 - from_index].closest_point(centre))
}

/// The two points of a shape at the ends of its shadow on `axis`: the lowest, then the highest.
pub fn extremes(shape: Shape, axis: IVec2) -> [IVec2; 2] {
    [-axis, axis].map(|direction| shape.furthest_point(direction))
}

pub fn draw(overlay: Overlay, editables: [EditableShape; 2]) {
    let (pen, point_size) = (overlay.pen(), text_scale());
    let shapes @ [a, b] = editables.map(EditableShape::shape);
    pen.fill(pen.clip, Color::Navy);
    for index in [1, 0] {
        let (_, fill_color) = COLORS[index];
        fill(overlay, &[shapes[index]], fill_color);
    }
    fill(overlay, &shapes, Color::Red);
    draw_shadows(overlay, shapes);
    for (editable, (color, _)) in editables.into_iter().zip(COLORS) {
        overlay.shape(editable.shape(), color);
        // A rotated box has a knob on an arm, by which it is turned.
        if let Some(handle) = editable.handle() {
            let rim = overlay.to_window(editable.shape().closest_point(handle));
            pen.line(rim, overlay.to_window(handle), point_size, color);
            pen.circle(overlay.to_window(handle), 5.0 * point_size as f32, point_size, color);
        }
    }

    let (_, centre, point) = closest(shapes);
    pen.line(overlay.to_window(centre), overlay.to_window(point), point_size, CLOSEST_COLOR);
    dot(overlay, point, CLOSEST_COLOR);
    if let Some(separation) = a.separation(b) {
        overlay.shape(a.moved(separation), SEPARATION_COLOR);
        let [from, to] =
            [IVec2::ZERO, separation].map(|by| overlay.to_window(editables[0].centre + by));
        pen.arrow(from, to, point_size, SEPARATION_COLOR);
    }
    for ((editable, (color, _)), name) in editables.into_iter().zip(COLORS).zip(NAMES) {
        dot(overlay, editable.centre, color);
        pen.text(
            name,
            overlay.to_window(editable.centre).as_ivec2() + 2 * point_size,
            point_size,
            Color::White,
        );
    }
    let (verdict, color) = words::verdict(shapes);
    draw_label(verdict, pen.clip.pos.as_vec2(), color);
}

/// Draws the deciding axis beside the shapes, with their shadows on it.
fn draw_shadows(overlay: Overlay, shapes: [Shape; 2]) {
    let (pen, point_size, axis) = (overlay.pen(), text_scale(), deciding_axis(shapes));
    let along = axis.as_vec2().normalize();
    let origin = axis_origin(overlay, shapes, axis);
    let onto_axis = |point: IVec2| origin + (overlay.to_window(point) - origin).project_onto(along);
    let far = overlay.viewport.area.size.element_sum() as f32;
    pen.line(origin - along * far, origin + along * far, point_size, AXIS_COLOR);

    for (index, shape) in shapes.into_iter().enumerate() {
        let (color, ends) = (COLORS[index].0, extremes(shape, axis));
        for end in ends {
            pen.line(overlay.to_window(end), onto_axis(end), point_size, color.faded(0.5));
        }
        // One shadow lies on each side of the axis, so that neither hides the other.
        let aside = along.perp() * (6 * index as i32 - 3) as f32 * point_size as f32;
        let [from, to] = ends.map(|end| onto_axis(end) + aside);
        pen.line(from, to, 5 * point_size, color);
        if from == to {
            pen.disc(from, 3.0 * point_size as f32, color);
        }
    }
    let [[a_near, a_far], [b_near, b_far]] =
        shapes.map(|shape| extremes(shape, axis).map(onto_axis));
    if shapes[0].overlaps(shapes[1]) {
        let from = if (a_near - b_near).dot(along) > 0.0 { a_near } else { b_near };
        let to = if (a_far - b_far).dot(along) < 0.0 { a_far } else { b_far };
        pen.line(from, to, 5 * point_size, Color::Red);
    } else {
        let (gap, across) = (a_near.midpoint(b_far), along.perp() * far);
        pen.line(gap - across, gap + across, point_size, AXIS_COLOR.faded(0.6));
    }
}

/// A position in the window to draw the axis through: clear of the shapes if there is room, on
/// whichever side has more.
fn axis_origin(overlay: Overlay, shapes: [Shape; 2], axis: IVec2) -> Vec2 {
    let (area, margin) = (overlay.viewport.area, 8 * overlay.viewport.scale);
    let [a, b] = shapes.map(|shape| overlay.to_window(shape.bounds().centre()));
    let between = a.midpoint(b);
    let middle = (area.pos + area.size / 2).as_vec2();
    let side =
        axis.perp() * if (middle - between).dot(axis.perp().as_vec2()) < 0.0 { -1 } else { 1 };
    let away = side.as_vec2().normalize();
    let [a, b] =
        shapes.map(|shape| (overlay.to_window(shape.furthest_point(side)) - between).dot(away));
    let inner = area.grown(-margin);
    (between + away * (a.max(b) + margin as f32)).clamp(inner.pos.as_vec2(), inner.end().as_vec2())
}
