//! Draws two shapes with what the library finds out about them.

use glam::{IVec2, Vec2};
use snap8::collide::Shape;

use super::{COLORS, NAMES, Piece, words};
use crate::app::gfx::{Color, text_scale};
use crate::app::screens::lab::fill::fill;
use crate::app::screens::lab::page::{dot, tag};
use crate::app::view::overlay::Overlay;

pub const AXIS: Color = Color::Blue;
pub const CLOSEST: Color = Color::Yellow;
pub const WAY_OUT: Color = Color::White;

/// The axis that decides: one that parts the shapes, or else the one on which they overlap least.
pub fn deciding_axis([a, b]: [Shape; 2]) -> IVec2 {
    a.separating_axis(b).or(a.separation(b)).unwrap_or(IVec2::X)
}

/// Which shape's centre the closest point is sought for: a round one's, if there is one, since
/// that is how it is tested. Then that centre, and the other shape's point closest to it.
pub fn closest(shapes: [Shape; 2]) -> (usize, IVec2, IVec2) {
    let rank = |&index: &usize| match shapes[index] {
        Shape::Point(_) => 0,
        Shape::Circle(_) => 1,
        _ => 2,
    };
    let seeker = (0..2).min_by_key(rank).unwrap_or(0);
    let centre = shapes[seeker].bounds().centre();
    (seeker, centre, shapes[1 - seeker].closest_point(centre))
}

/// The two points of a shape that end its shadow on `axis`: the near one, then the far.
pub fn extremes(shape: Shape, axis: IVec2) -> [IVec2; 2] {
    [-axis, axis].map(|way| shape.furthest_point(way))
}

pub fn draw(overlay: Overlay, pieces: [Piece; 2]) {
    let (pen, bold) = (overlay.pen(), text_scale());
    let shapes @ [a, b] = pieces.map(Piece::shape);
    pen.fill(pen.clip, Color::Navy);
    for index in [1, 0] {
        fill(overlay, &[shapes[index]], COLORS[index].1);
    }
    fill(overlay, &shapes, Color::Red);
    draw_shadows(overlay, shapes);
    for (piece, (color, _)) in pieces.into_iter().zip(COLORS) {
        overlay.shape(piece.shape(), color);
        if let Some(handle) = piece.handle() {
            let rim = overlay.to_window(piece.shape().closest_point(handle));
            pen.line(rim, overlay.to_window(handle), bold, color);
            pen.circle(overlay.to_window(handle), 5.0 * bold as f32, bold, color);
        }
    }

    let (_, centre, point) = closest(shapes);
    pen.line(overlay.to_window(centre), overlay.to_window(point), bold, CLOSEST);
    dot(overlay, point, CLOSEST);
    if let Some(way_out) = a.separation(b) {
        overlay.shape(a.moved(way_out), WAY_OUT);
        let [from, to] = [IVec2::ZERO, way_out].map(|by| overlay.to_window(pieces[0].centre + by));
        pen.arrow(from, to, bold, WAY_OUT);
    }
    for ((piece, (color, _)), name) in pieces.into_iter().zip(COLORS).zip(NAMES) {
        dot(overlay, piece.centre, color);
        pen.text(name, overlay.to_window(piece.centre).as_ivec2() + 2 * bold, bold, Color::White);
    }
    let (verdict, color) = words::verdict(shapes);
    tag(verdict, pen.clip.pos.as_vec2(), color);
}

/// Draws the deciding axis beside the shapes, with their shadows on it.
fn draw_shadows(overlay: Overlay, shapes: [Shape; 2]) {
    let (pen, bold, axis) = (overlay.pen(), text_scale(), deciding_axis(shapes));
    let along = axis.as_vec2().normalize();
    let origin = place_for_axis(overlay, shapes, axis);
    let onto_axis = |point: IVec2| origin + (overlay.to_window(point) - origin).project_onto(along);
    let far = overlay.viewport.area.size.element_sum() as f32;
    pen.line(origin - along * far, origin + along * far, bold, AXIS);

    for (index, shape) in shapes.into_iter().enumerate() {
        let (color, ends) = (COLORS[index].0, extremes(shape, axis));
        for end in ends {
            pen.line(overlay.to_window(end), onto_axis(end), bold, color.faded(0.5));
        }
        // One shadow lies on each side of the axis, so that neither hides the other.
        let aside = along.perp() * (6 * index as i32 - 3) as f32 * bold as f32;
        let [from, to] = ends.map(|end| onto_axis(end) + aside);
        pen.line(from, to, 5 * bold, color);
        if from == to {
            pen.disc(from, 3.0 * bold as f32, color);
        }
    }
    let [[a_near, a_far], [b_near, b_far]] =
        shapes.map(|shape| extremes(shape, axis).map(onto_axis));
    if shapes[0].overlaps(shapes[1]) {
        let from = if (a_near - b_near).dot(along) > 0.0 { a_near } else { b_near };
        let to = if (a_far - b_far).dot(along) < 0.0 { a_far } else { b_far };
        pen.line(from, to, 5 * bold, Color::Red);
    } else {
        let (gap, across) = (a_near.midpoint(b_far), along.perp() * far);
        pen.line(gap - across, gap + across, bold, AXIS.faded(0.6));
    }
}

/// A point of the window for the axis to go through: clear of the shapes if there is room, on
/// whichever side has more.
fn place_for_axis(overlay: Overlay, shapes: [Shape; 2], axis: IVec2) -> Vec2 {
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
