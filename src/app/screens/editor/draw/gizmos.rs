//! Draws the editing aids over the tiles, at the window's resolution: grid lines, resize handles,
//! patrol areas, jump arcs, the selection and the cursor, and the paths and labels of things.
//! A *thing* is a tile with settings of its own, such as a platform with a path.

use glam::{IVec2, Vec2, ivec2};
use snap8::collide::{Cell, Shape};
use snap8::edit::CellRect;
use snap8::level::{Setting, Thing};
use snap8::sim::Status;

use super::super::preview::{Jump, Preview};
use super::super::state::State;
use super::super::tools::{DragKind, Tool, cells_of_thing};
use super::super::view::Camera;
use crate::app::gfx::{CELL, Color, Font, PICTURE, Pen, Rect, TOOL_CHAR};
use crate::app::view::tile_icons::thing_label;

/// The smallest cell that has grid lines round it, in *points*: pixels of the tools' font.
const MIN_GRID_CELL: i32 = 10;

pub fn draw(state: &State, pen: Pen) {
    let scale = state.view.layout.scale;
    let gizmos = Gizmos { pen, camera: state.view.camera, scale, thick: 2 * scale };
    gizmos.grid(state);
    gizmos.resize_handles(state);
    gizmos.moving_parts(&state.preview);
    state.jumps().iter().for_each(|jump| gizmos.jump(jump));
    gizmos.selection(state);
    gizmos.cursor(state);
    gizmos.things(state);
}

/// What every gizmo is drawn with.
#[derive(Clone, Copy)]
struct Gizmos {
    pen: Pen,
    camera: Camera,
    /// The pixels in a point, which is also the width of a thin line.
    scale: i32,
    /// The width of a thick line, in pixels.
    thick: i32,
}

impl Gizmos {
    /// Lines between the cells, brighter ones a screen apart, and the level's border.
    fn grid(self, state: &State) {
        let Gizmos { pen, camera, scale, thick } = self;
        let whole = state.view.level_rect(state.level());
        let visible = camera.cells_in(pen.clip).overlap(CellRect::of(state.level()));
        if let Some(visible) = visible.filter(|_| camera.zoom >= MIN_GRID_CELL * scale) {
            let color = |line: i32| {
                Color::White.faded(if line % (PICTURE.x / CELL) == 0 { 0.3 } else { 0.08 })
            };
            for x in visible.first().x..=visible.last().x {
                let left = whole.pos.x + x * camera.zoom;
                pen.fill(Rect::new(left, whole.pos.y, scale, whole.size.y), color(x));
            }
            for y in visible.first().y..=visible.last().y {
                let top = whole.pos.y + y * camera.zoom;
                pen.fill(Rect::new(whole.pos.x, top, whole.size.x, scale), color(y));
            }
        }
        pen.outline(whole.grown(thick), thick, Color::Lavender);
    }

    fn resize_handles(self, state: &State) {
        let active = match state.drag() {
            Some(DragKind::Resize(_, side, _)) => Some(side),
            Some(_) => None,
            None => state.hovered_handle(),
        };
        for (side, area) in state.view.resize_handles(state.level()) {
            let color = if active == Some(side) { Color::Yellow } else { Color::Lavender };
            // A handle is drawn thinner than its area, which is large enough for a finger.
            let (thickness, middle) = (side.abs() * 5 * self.scale, area.pos + area.size / 2);
            let size = IVec2::select(side.cmpeq(IVec2::ZERO), area.size, thickness);
            self.pen.fill(Rect { pos: middle - size / 2 - side * thickness, size }, color);
        }
    }

    /// Where moving things will go: patrol areas, and the circles that rotating beams sweep.
    fn moving_parts(self, preview: &Preview) {
        let Gizmos { pen, camera, scale, thick } = self;
        for area in preview.patrol_areas.iter().map(|&area| camera.rect_of_box(area)) {
            pen.fill(area, Color::Blue.faded(0.12));
            pen.outline(area, scale, Color::Blue.faded(0.6));
        }
        for entity in preview.start.entities() {
            if let Shape::Rotated(beam) = entity.shape() {
                let centre = camera.world_to_window(beam.centre);
                let radius = camera.world_to_window(beam.centre + beam.half_size).x - centre.x;
                if pen.clip.grown(radius as i32).contains(centre.as_ivec2()) {
                    pen.circle(centre, radius, thick, Color::Red.faded(0.6));
                }
            }
        }
    }

    /// A dot for the feet on every second tick, and the hitbox where the jump ends.
    fn jump(self, jump: &Jump) {
        let Gizmos { pen, camera, scale, .. } = self;
        let color = match jump.end.status() {
            Status::Playing => Color::White,
            Status::Dead => Color::Red,
            Status::Won => Color::Yellow,
        };
        let size = IVec2::splat(3 * scale);
        for &feet in jump.path.iter().step_by(2) {
            let pos = camera.world_to_window(feet).as_ivec2() - size / 2;
            pen.fill(Rect { pos, size }, color.faded(0.8));
        }
        pen.outline(camera.rect_of_box(jump.end.player().body), scale, color.faded(0.8));
    }

    /// The selected area, or the thing that the Adjust tool has selected and the end of its path.
    fn selection(self, state: &State) {
        let (tools, level) = (&state.tools, state.level());
        if let Some(area) = tools.selected_area() {
            self.pen.fill(self.camera.rect_of(area), Color::Yellow.faded(0.15));
            self.outline(area, Color::Yellow);
        }
        if let Some(end) = tools.path_end(level) {
            self.outline(end, Color::Blue);
        }
        if let Some(cell) = tools.adjusted_cell(level) {
            self.outline(cells_of_thing(level, cell), Color::Yellow);
        }
    }

    /// The cells that the mouse is editing, or that a click would edit.
    fn cursor(self, state: &State) {
        let Some(cell) = state.hovered_cell() else { return };
        match (state.drag(), state.tools.paste_at(cell)) {
            (Some(DragKind::Rectangle(from, _)), _) => {
                self.outline(CellRect::between(from, cell), Color::White);
            }
            (None, Some((tiles, corner))) => self.outline(tiles.area_at(corner), Color::Yellow),
            (None | Some(DragKind::Stroke(_)), _) if CellRect::of(state.level()).contains(cell) => {
                let is_erasing = state.tools.active_tool() == Tool::Eraser;
                let color = if is_erasing { Color::Red } else { Color::White };
                self.outline(CellRect::between(cell, cell), color);
            }
            _ => {}
        }
    }

    /// A line round some cells, edged with black so that it shows on any tile.
    fn outline(self, cells: CellRect, color: Color) {
        let area = self.camera.rect_of(cells).grown(self.thick);
        self.pen.outline(area.grown(1), self.thick + 2, Color::Black);
        self.pen.outline(area, self.thick, color);
    }

    /// The path of each thing, and its label if the cells are large enough.
    fn things(self, state: &State) {
        let (Gizmos { pen, camera, scale, .. }, level) = (self, state.level());
        for (cell, thing) in level.placed_things() {
            let area = camera.rect_of(CellRect::between(cell, cell));
            let is_visible = area.overlaps(pen.clip);
            // A platform of several cells is drawn once, for its leftmost cell.
            if (thing.path.is_empty() && !is_visible)
                || level.columns_of_thing(cell).start != cell.x
            {
                continue;
            }
            self.path(thing, cells_of_thing(level, cell));
            // A channel shows its own number, which the digit would be taken for.
            let has_label = !thing.is_plain() && !thing.tile.takes(Setting::Channel);
            if is_visible && has_label && camera.zoom >= TOOL_CHAR.y * scale {
                let text = thing_label(Some(level.glyph(cell)), thing);
                let size = ivec2(Font::Tool.width(&text) + 3, TOOL_CHAR.y) * scale;
                let pos = area.pos - ivec2(3, 8) * scale;
                pen.fill(Rect { pos, size }, Color::Black);
                pen.text(&text, pos + IVec2::X * scale, scale, Color::Yellow);
            }
        }
    }

    /// The line that the middle of a thing follows, with an arrowhead on each segment.
    fn path(self, thing: &Thing, cells: CellRect) {
        let Gizmos { pen, camera, thick, .. } = self;
        let half = (cells.size() * camera.zoom).as_vec2() / 2.0;
        let middle = |cell: &Cell| camera.world_to_window(cell.bounds().pos) + half;
        let corners: Vec<Vec2> = thing.corners(cells.first()).iter().map(middle).collect();
        for segment in corners.windows(2) {
            let (from, to) = (segment[0], segment[1]);
            pen.line(from, to, thick, Color::Blue);
            pen.arrow(from, from.lerp(to, 0.6), thick, Color::Blue);
            pen.disc(to, 1.5 * thick as f32, Color::Blue);
        }
    }
}
