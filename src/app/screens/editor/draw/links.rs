//! Draws the links over the tiles: a line from each switch or plate to its blocks and between the
//! portals of each pair, a question mark on each loose end, and the link that is being made.

use glam::ivec2;
use snap8::collide::Cell;
use snap8::edit::{CellRect, Links};

use super::super::state::State;
use super::super::tools::{DragKind, Tool};
use crate::app::gfx::{Color, Pen, Rect, TOOL_CHAR};

pub fn draw(state: &State, pen: Pen) {
    let (camera, scale) = (state.view.camera, state.view.layout.scale);
    let area = |cell: Cell| camera.rect_of(CellRect::between(cell, cell));
    let line = |ends: [Cell; 2], width: i32, color: Color| {
        let [from, to] = ends.map(|cell| camera.world_to_window(cell.bounds().centre()));
        for (width, color) in [(width + 2 * scale, Color::Black.faded(0.6)), (width, color)] {
            pen.line(from, to, width, color);
            [from, to].into_iter().for_each(|end| pen.disc(end, width as f32, color));
        }
    };
    let links = Links::of(state.level());
    let width = if state.tools.tool == Tool::Adjust { 2 * scale } else { scale };
    links.wires.into_iter().for_each(|ends| line(ends, width, Color::Orange));
    links.portals.into_iter().for_each(|ends| line(ends, width, Color::Pink));
    for area in links.loose_ends.into_iter().map(area) {
        let size = (TOOL_CHAR + ivec2(2, 0)) * scale;
        let tag = Rect { pos: area.end() - size / 2, size };
        pen.fill(tag, Color::Orange);
        pen.text("?", tag.pos + ivec2(scale, 0), scale, Color::Black);
    }
    let dragged = if let Some(DragKind::Link(from)) = state.drag() { Some(from) } else { None };
    if let Some(from) = dragged.or(state.tools.link_start) {
        pen.outline(area(from), 2 * scale, Color::Yellow);
        line([from, state.hovered_cell().unwrap_or(from)], 2 * scale, Color::Yellow);
    }
}
