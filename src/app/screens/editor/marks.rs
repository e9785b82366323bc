//! What is drawn over the tiles at the window's resolution: the grid, tracks, jumps and the cursor.

use glam::{IVec2, Vec2, ivec2};
use snap8::collide::{Cell, Shape};
use snap8::edit;
use snap8::level::Thing;
use snap8::sim::Status;

use super::Editor;
use super::adjust::extent;
use super::arc::Flight;
use super::palette::tag;
use super::pointer::{DragKind, Tool};
use crate::app::gfx::{CELL, Color, Font, LETTER, Pen, Rect, SCREEN};

/// The smallest cell that has grid lines round it, in points.
const GRID_ZOOM: i32 = 10;

impl Editor {
    pub(super) fn draw_marks(&self, pen: Pen) {
        self.draw_grid(pen);
        self.draw_motion(pen);
        self.flights().iter().for_each(|flight| self.draw_flight(pen, flight));
        self.draw_cursor(pen);
        self.draw_things(pen);
    }

    /// The width of a line that should be seen, in window pixels.
    fn line_width(&self) -> i32 {
        2 * self.layout.scale
    }

    /// Each path, and each digit that there is room for.
    fn draw_things(&self, pen: Pen) {
        let (level, scale) = (self.draft.level(), self.layout.scale);
        for (cell, thing) in level.placed_things() {
            let area = self.camera.place(edit::CellRect::between(cell, cell));
            let is_seen = area.overlaps(pen.clip);
            if (thing.path.is_empty() && !is_seen) || level.row_of(cell).start != cell.x {
                continue;
            }
            self.draw_path_of(pen, thing, extent(level, cell));
            if is_seen && !thing.is_plain() && self.camera.zoom >= LETTER.y * scale {
                let text = tag(Some(level.glyph(cell)), thing);
                let size = ivec2(Font::Tool.width(&text) + 3, LETTER.y) * scale;
                let pos = area.pos - ivec2(3, 8) * scale;
                pen.fill(Rect { pos, size }, Color::Black);
                pen.text(&text, pos + IVec2::X * scale, scale, Color::Yellow);
            }
        }
    }

    /// A line through the middle of the thing at each corner, with a head on each leg.
    fn draw_path_of(&self, pen: Pen, thing: &Thing, body: edit::CellRect) {
        let half = (body.size() * self.camera.zoom).as_vec2() / 2.0;
        let middle = |cell: &Cell| self.camera.point(cell.bounds().pos) + half;
        let corners: Vec<Vec2> = thing.corners(body.first()).iter().map(middle).collect();
        for leg in corners.windows(2) {
            pen.line(leg[0], leg[1], self.line_width(), Color::Blue);
            pen.arrow(leg[0], leg[0].lerp(leg[1], 0.6), self.line_width(), Color::Blue);
            pen.disc(leg[1], 1.5 * self.line_width() as f32, Color::Blue);
        }
    }

    /// Where things will go, which their tiles do not show: tracks, and the circles of beams.
    fn draw_motion(&self, pen: Pen) {
        for area in self.tracks.iter().map(|&track| self.camera.place_box(track)) {
            pen.fill(area, Color::Blue.faded(0.12));
            pen.outline(area, self.layout.scale, Color::Blue.faded(0.6));
        }
        for entity in self.start.entities() {
            if let Shape::Rotated(beam) = entity.shape() {
                let centre = self.camera.point(beam.centre);
                let radius = self.camera.point(beam.centre + beam.half_size).x - centre.x;
                if pen.clip.grown(radius as i32).contains(centre.as_ivec2()) {
                    pen.circle(centre, radius, self.line_width(), Color::Red.faded(0.6));
                }
            }
        }
    }

    /// Lines between the cells, stronger ones a screen apart, and the level's edge and handles.
    fn draw_grid(&self, pen: Pen) {
        let whole = edit::CellRect::of(self.draft.level());
        let grid = self.grid();
        let seen = self.camera.cells_in(pen.clip).overlap(whole);
        if let Some(seen) = seen.filter(|_| self.camera.zoom >= GRID_ZOOM * self.layout.scale) {
            let tint = |line: i32| {
                Color::White.faded(if line % (SCREEN.x / CELL) == 0 { 0.3 } else { 0.08 })
            };
            for x in seen.first().x..=seen.last().x {
                let left = grid.pos.x + x * self.camera.zoom;
                pen.fill(Rect::new(left, grid.pos.y, self.layout.scale, grid.size.y), tint(x));
            }
            for y in seen.first().y..=seen.last().y {
                let top = grid.pos.y + y * self.camera.zoom;
                pen.fill(Rect::new(grid.pos.x, top, grid.size.x, self.layout.scale), tint(y));
            }
        }
        pen.outline(grid.grown(self.line_width()), self.line_width(), Color::Lavender);
        let held = match self.drag_kind() {
            Some(DragKind::Resize(_, side, _)) => Some(side),
            Some(_) => None,
            None => self.grip(),
        };
        for (side, grip) in self.grips() {
            let color = if held == Some(side) { Color::Yellow } else { Color::Lavender };
            // It is drawn thinner than the room that it has for a finger.
            let (thickness, middle) =
                (side.abs() * 5 * self.layout.scale, grip.pos + grip.size / 2);
            let size = IVec2::select(side.cmpeq(IVec2::ZERO), grip.size, thickness);
            pen.fill(Rect { pos: middle - size / 2 - side * thickness, size }, color);
        }
    }

    /// A dot for the feet on every second tick, and the hitbox where the jump ends.
    fn draw_flight(&self, pen: Pen, flight: &Flight) {
        let color = match flight.end.status() {
            Status::Playing => Color::White,
            Status::Dead => Color::Red,
            Status::Won => Color::Yellow,
        };
        let size = IVec2::splat(3 * self.layout.scale);
        for &feet in flight.path.iter().step_by(2) {
            let pos = self.camera.point(feet).as_ivec2() - size / 2;
            pen.fill(Rect { pos, size }, color.faded(0.8));
        }
        pen.outline(
            self.camera.place_box(flight.end.player().body),
            self.layout.scale,
            color.faded(0.8),
        );
    }

    fn draw_cursor(&self, pen: Pen) {
        let frame = |cells, color: Color| {
            let area = self.camera.place(cells).grown(self.line_width());
            pen.outline(area.grown(1), self.line_width() + 2, Color::Black);
            pen.outline(area, self.line_width(), color);
        };
        if let Some(area) = self.selection() {
            pen.fill(self.camera.place(area), Color::Yellow.faded(0.15));
            frame(area, Color::Yellow);
        }
        if let Some(end) = self.path_end() {
            frame(end, Color::Blue);
        }
        if let Some(cell) = self.adjusted_cell() {
            frame(extent(self.draft.level(), cell), Color::Yellow);
        }
        let whole = edit::CellRect::of(self.draft.level());
        let Some(cell) = self.cursor() else { return };
        match (self.drag_kind(), &self.clipboard) {
            (Some(DragKind::Rectangle(from, _)), _) => {
                frame(edit::CellRect::between(from, cell), Color::White)
            }
            (None, Some(clip)) if self.is_pasting() => {
                frame(clip.area_at(self.paste_corner(cell)), Color::Yellow)
            }
            (None | Some(DragKind::Stroke(_)), _) if whole.contains(cell) => {
                let color =
                    if self.tool_in_hand() == Tool::Eraser { Color::Red } else { Color::White };
                frame(edit::CellRect::between(cell, cell), color);
            }
            _ => {}
        }
    }
}
