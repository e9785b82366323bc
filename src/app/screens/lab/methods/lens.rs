//! The magnifier, under which a gap of one pixel is plain to see.

use glam::{IVec2, Vec2};
use snap8::collide::{Aabb, PX, px};

use crate::app::gfx::{Area, Ink, Pen, Viewport, to_pixels};
use crate::app::screens::lab::demo::Run;
use crate::app::screens::lab::fault::{Fault, Kind, solids};
use crate::app::ui::Board;
use crate::app::view::overlay::Overlay;

/// The fewest of the level's pixels that fit across the magnifier.
const LEAST_SPAN: i32 = 14;

/// What must be in sight to understand a fault.
pub fn frame(fault: Fault) -> Aabb {
    match fault.kind {
        Kind::Tunnel => fault.from.stretched(fault.to.pos - fault.from.pos),
        _ => fault.area.grown(px(3)),
    }
}

/// Fills a fault's area with red.
pub fn mark(overlay: Overlay, fault: Fault) {
    overlay.pen().fill(overlay.area(fault.area), Ink::Red);
}

/// Draws what is around `focus` in an area of the window: `fault` as it was when it happened,
/// or with none the player as they are.
pub fn draw(board: Board, glass: Area, run: &Run, fault: Option<Fault>, focus: Aabb) {
    let span = LEAST_SPAN.max(to_pixels(focus.size).max_element() + 2);
    let scale = (glass.size.x / span).max(1);
    let corner = to_pixels(focus.centre()) - glass.size / scale / 2;
    let overlay = Overlay { viewport: Viewport { area: glass, scale }, corner };
    let pen = overlay.pen();

    pen.fill(glass, Ink::Navy);
    for tile in solids(run.world.level(), Aabb::new(corner * PX, IVec2::splat(px(span + 8)))) {
        pen.fill(overlay.area(tile), Ink::Slate);
        overlay.shape(tile.into(), Ink::Silver);
    }
    let body = fault.map_or(run.world.player().body, |fault| fault.to);
    pen.fill(overlay.area(body), Ink::Forest);
    overlay.shape(body.into(), Ink::Green);
    if let Some(fault) = fault {
        mark(overlay, fault);
    }
    draw_pixel_grid(pen, scale);
    if let Some(Fault { from, to, .. }) = fault.filter(|fault| fault.from != fault.to) {
        overlay.shape(from.into(), Ink::Green.faded(0.6));
        let [from, to] = [from, to].map(|body| overlay.to_window(body.centre()));
        pen.arrow(from, to, board.bold(), Ink::White);
    }
    pen.outline(glass, board.bold(), if fault.is_some() { Ink::Red } else { Ink::Slate });
    let caption = if body == run.world.player().body { "zoom" } else { "zoom, earlier" };
    board.tag(caption, glass.pos.as_vec2() + Vec2::splat(board.bold() as f32), Ink::Silver);
}

/// A line between every two of the level's pixels, so that they can be counted.
fn draw_pixel_grid(pen: Pen, scale: i32) {
    let Area { pos, size } = pen.clip;
    for offset in (0..size.x).step_by(scale as usize) {
        pen.fill(Area::new(pos.x + offset, pos.y, 1, size.y), Ink::Black.faded(0.3));
        pen.fill(Area::new(pos.x, pos.y + offset, size.x, 1), Ink::Black.faded(0.3));
    }
}
