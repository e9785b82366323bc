//! Draws a [`Ghost`] that runs its script again and again, for the solver view.

use glam::IVec2;

use super::draw_ghost;
use crate::analysis::Ghost;
use crate::app::clock::Seconds;
use crate::app::gfx::{Canvas, Color, Rect, to_pixels};

/// The ghost where it is at `now`, the crates and platforms that it has moved, and its whole trail
/// in dots of `color`. The canvas's top-left corner is at the level's pixel `corner`.
pub fn draw_looping_ghost(
    canvas: &mut Canvas,
    corner: IVec2,
    ghost: &Ghost,
    now: Seconds,
    color: Color,
) {
    for player in ghost.states.iter().step_by(3) {
        canvas.dot(to_pixels(player.body.centre()) - corner, color);
    }
    let tick = ghost.playback_tick(now);
    let (player, solids) = ghost.at(tick);
    for body in solids {
        let rect = Rect { pos: to_pixels(body.pos) - corner, size: to_pixels(body.size) };
        canvas.outline(rect, Color::Silver);
    }
    draw_ghost(canvas, player, corner, tick as u32);
}
