//! Draws filled shapes at the window's resolution, for the shapes and bullet pages.

use snap8::collide::{PX, Shape};

use crate::app::gfx::{Color, Rect};
use crate::app::view::overlay::Overlay;

/// Fills the intersection of `shapes`, one scanline at a time. They are convex, so each scanline
/// has one span.
pub fn fill(overlay: Overlay, shapes: &[Shape], color: Color) {
    let bounds = shapes.iter().map(|shape| overlay.area(shape.bounds()));
    let area = bounds.fold(overlay.viewport.area, Rect::intersection);
    for y in area.pos.y..area.end().y {
        let spans = shapes.iter().map(|&shape| span_in_row(overlay, shape, y));
        overlay.pen().fill(spans.fold(area, Rect::intersection), color);
    }
}

/// The part of the window's row `y` that is inside `shape`.
fn span_in_row(overlay: Overlay, shape: Shape, y: i32) -> Rect {
    let middle = y as f32 + 0.5;
    let (left, right) = match shape {
        Shape::Circle(circle) => {
            let centre = overlay.to_window(circle.centre);
            let radius = (circle.radius * overlay.viewport.scale) as f32 / PX as f32;
            let half = (radius.powi(2) - (middle - centre.y).powi(2)).max(0.0).sqrt();
            (centre.x - half, centre.x + half)
        }
        Shape::Rotated(obb) => {
            let [a, b, c, d] = obb.corners().map(|corner| overlay.to_window(corner));
            let sides = [(a, b), (b, c), (c, d), (d, a)].into_iter();
            let crossed = sides.filter(|(from, to)| (from.y < middle) != (to.y < middle));
            let xs = crossed.map(|(from, to)| from.lerp(to, (middle - from.y) / (to.y - from.y)).x);
            let ends = xs.map(|x| (x, x)).reduce(|(p, _), (q, _)| (p.min(q), p.max(q)));
            ends.unwrap_or_default()
        }
        // An upright box or a point. `fill` has already clipped the row to its bounds.
        _ => return Rect::new(0, y, overlay.area(shape.bounds()).end().x, 1),
    };
    Rect::new(left.round() as i32, y, (right.round() - left.round()) as i32, 1)
}
