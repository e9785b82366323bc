//! Which part of the level is in view, and how large. Lengths are window pixels.

use glam::{IVec2, Vec2, ivec2};
use snap8::collide::{Aabb, Cell, TILE};
use snap8::edit;

use super::Editor;
use super::layout::Layout;
use crate::app::gfx::{CELL, Rect};

/// The sizes that a cell can have. From 8 up they are whole multiples of the sprites.
const ZOOMS: [i32; 15] = [1, 2, 4, 8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 128, 160];
/// A small level is fitted with cells no larger than this many margins.
const FIT_MARGINS: i32 = 8;
/// The smallest cell that is easy to paint, in points.
const WORKABLE: i32 = 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Camera {
    /// Where the top-left corner of the grid is.
    pub origin: IVec2,
    /// The side of a cell.
    pub zoom: i32,
}

impl Camera {
    /// The closest view of a whole grid of `size` cells, with `margin` round it.
    pub fn fitting(size: IVec2, view: Rect, margin: i32) -> Camera {
        let room = view.grown(-margin).size;
        let fits = |&zoom: &i32| (size * zoom).cmple(room).all() && zoom <= FIT_MARGINS * margin;
        let zoom = ZOOMS.into_iter().rfind(fits).unwrap_or(1);
        Camera { origin: view.pos + (view.size - size * zoom) / 2, zoom }
    }

    /// A view at `zoom` that has `focus` as near its middle as the grid's edges allow.
    pub fn showing(focus: Cell, size: IVec2, view: Rect, margin: i32, zoom: i32) -> Camera {
        let room = view.grown(-margin);
        let spare = room.size - size * zoom;
        let wanted = room.size / 2 - ivec2(focus.x, focus.y) * zoom;
        let offset = wanted.min(IVec2::ZERO).max(spare).min((spare / 2).max(IVec2::ZERO));
        Camera { origin: room.pos + offset, zoom }
    }

    pub fn cell_at(self, point: IVec2) -> Cell {
        let cell = (point - self.origin).div_euclid(IVec2::splat(self.zoom));
        Cell::new(cell.x, cell.y)
    }

    /// Where some cells are.
    pub fn place(self, cells: edit::CellRect) -> Rect {
        let first = ivec2(cells.first().x, cells.first().y);
        Rect { pos: self.origin + first * self.zoom, size: cells.size() * self.zoom }
    }

    /// Where a point of the simulation is.
    pub fn point(self, point: IVec2) -> Vec2 {
        self.origin.as_vec2() + point.as_vec2() * self.zoom as f32 / TILE as f32
    }

    pub fn place_box(self, body: Aabb) -> Rect {
        let [pos, end] = [body.pos, body.end()].map(|point| self.point(point).as_ivec2());
        Rect { pos, size: end - pos }
    }

    /// The cells that show in `view`.
    pub fn cells_in(self, view: Rect) -> edit::CellRect {
        edit::CellRect::between(self.cell_at(view.pos), self.cell_at(view.end() - 1))
    }

    /// One size larger or smaller, with what is at `pivot` staying there.
    pub fn zoomed(self, is_closer: bool, pivot: IVec2) -> Camera {
        let mut zooms = ZOOMS.into_iter();
        let next = match is_closer {
            true => zooms.find(|&zoom| zoom > self.zoom),
            false => zooms.rfind(|&zoom| zoom < self.zoom),
        };
        let zoom = next.unwrap_or(self.zoom);
        Camera { origin: pivot + (self.origin - pivot) * zoom / self.zoom, zoom }
    }

    /// Moved as little as will keep some of a grid of `size` cells well inside `view`.
    pub fn kept_in(self, size: IVec2, view: Rect) -> Camera {
        let inner = view.grown(-view.size.min_element() / 8);
        Camera { origin: self.origin.max(inner.pos - size * self.zoom).min(inner.end()), ..self }
    }
}

impl Editor {
    /// Lays the window out for the panels that are open, and keeps what was in the middle of the
    /// view there. A level that was all in view stays so, unless a panel would make it too small.
    pub(super) fn lay_out(&mut self) {
        let layout =
            Layout::new(self.window.0, self.window.1, self.has_form(), self.roster.is_some());
        if layout == self.layout {
            return;
        }
        let middle = |layout: Layout| layout.view().pos + layout.view().size / 2;
        let (was_fitted, was_in_view) = (self.camera == self.whole_view(), self.is_all_in_view());
        let old = std::mem::replace(&mut self.layout, layout);
        let is_resized = old.room != layout.room;
        // A panel that takes only spare room must not move the tiles from under the pointer.
        let framed = self.grid().grown(layout.margin());
        let is_clear = framed.within(layout.view()) == framed;
        if !is_resized && is_clear && self.camera.zoom == self.whole_view().zoom {
            return;
        }
        self.camera.origin += middle(layout) - middle(old);
        let is_workable = is_resized || self.whole_view().zoom >= WORKABLE * layout.scale;
        if is_workable && (was_fitted || (was_in_view && !self.is_all_in_view())) {
            self.camera = self.whole_view();
        } else if let Some(cell) = self.adjusted_cell() {
            let size = edit::CellRect::of(self.draft.level()).size();
            self.camera =
                Camera::showing(cell, size, layout.view(), layout.margin(), self.camera.zoom);
        }
    }

    /// Where the whole grid is.
    pub(super) fn grid(&self) -> Rect {
        self.camera.place(edit::CellRect::of(self.draft.level()))
    }

    fn is_all_in_view(&self) -> bool {
        self.grid().within(self.layout.view()) == self.grid()
    }

    pub(super) fn whole_view(&self) -> Camera {
        let (layout, size) = (self.layout, edit::CellRect::of(self.draft.level()).size());
        Camera::fitting(size, layout.view(), layout.margin())
    }

    pub(super) fn follow_window(&mut self, window: (IVec2, i32)) {
        self.window = window;
        self.lay_out();
        if let Some(focus) = self.focus.take() {
            self.camera = self.first_view(focus);
        }
    }

    /// The whole level, or what is round `focus` if its cells would be too small to paint.
    pub(super) fn first_view(&self, focus: Cell) -> Camera {
        let (layout, size) = (self.layout, edit::CellRect::of(self.draft.level()).size());
        let (whole, usual) = (self.whole_view(), 3 * CELL * layout.scale);
        let near = Camera::showing(focus, size, layout.view(), layout.margin(), usual);
        if whole.zoom >= WORKABLE * layout.scale { whole } else { near }
    }

    /// Keeps the tiles still on screen when the grid grows or shrinks at its left or top.
    pub(super) fn follow_corner(&mut self) {
        let shift = self.draft.corner() - self.corner;
        self.corner += shift;
        self.camera.origin += shift * self.camera.zoom;
        self.stroke_end = self.stroke_end.map(|cell| cell.offset(-shift.x, -shift.y));
        self.adjusted = self.adjusted.map(|cell| cell.offset(-shift.x, -shift.y));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn zooming_keeps_the_cell_under_the_pointer() {
        let mut camera = Camera::fitting(ivec2(100, 40), Rect::new(80, 40, 880, 550), 20);
        let pointer = ivec2(301, 333);
        let cell = camera.cell_at(pointer);
        for is_closer in [[true; 10], [false; 10]].concat().into_iter().take(18) {
            camera = camera.zoomed(is_closer, pointer);
            assert_eq!(camera.cell_at(pointer), cell);
        }
    }
}
