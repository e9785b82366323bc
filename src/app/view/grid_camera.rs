//! [`Camera`]: which part of a level a tool shows, and how large. It converts between cells and
//! window pixels. `view` is always the part of the window that shows the level, in pixels.

use glam::{IVec2, Vec2, ivec2};
use snap8::collide::{Aabb, Cell, TILE};
use snap8::edit::CellRect;

use crate::app::gfx::Rect;

/// The sizes that a cell can have, in points. From 8 up they are whole multiples of the sprites.
const ZOOMS: [i32; 15] = [1, 2, 4, 8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 128, 160];
/// When a small level is fitted to the view, a cell is at most this many times the margin.
const MAX_FITTED_CELL: i32 = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Camera {
    /// Where the level's top-left corner is in the window.
    pub origin: IVec2,
    /// The size of a cell, in pixels. It is a whole number of points.
    pub zoom: i32,
    /// The pixels in a point.
    pub scale: i32,
}

impl Camera {
    /// The closest view of a whole grid of `size` cells, with `margin` round it.
    pub fn fitting(size: IVec2, view: Rect, margin: i32, scale: i32) -> Camera {
        let room = view.grown(-margin).size;
        let fits =
            |&zoom: &i32| (size * zoom).cmple(room).all() && zoom <= MAX_FITTED_CELL * margin;
        let zoom = ZOOMS.into_iter().map(|zoom| zoom * scale).rfind(fits).unwrap_or(scale);
        Camera { origin: view.pos + (view.size - size * zoom) / 2, zoom, scale }
    }

    /// The view that has `focus` as near its middle as the grid's edges allow.
    pub fn centred_on(self, focus: Cell, size: IVec2, view: Rect, margin: i32) -> Camera {
        let (room, zoom) = (view.grown(-margin), self.zoom);
        let spare = room.size - size * zoom;
        let wanted = room.size / 2 - ivec2(focus.x, focus.y) * zoom;
        // Along an axis on which the whole level fits, it is centred instead.
        let offset = wanted.min(IVec2::ZERO).max(spare).min((spare / 2).max(IVec2::ZERO));
        Camera { origin: room.pos + offset, ..self }
    }

    pub fn cell_at(self, point: IVec2) -> Cell {
        let cell = (point - self.origin).div_euclid(IVec2::splat(self.zoom));
        Cell::new(cell.x, cell.y)
    }

    /// Where some cells are in the window.
    pub fn rect_of(self, cells: CellRect) -> Rect {
        let first = ivec2(cells.first().x, cells.first().y);
        Rect { pos: self.origin + first * self.zoom, size: cells.size() * self.zoom }
    }

    /// Where a position in the simulation's units is in the window.
    pub fn world_to_window(self, point: IVec2) -> Vec2 {
        self.origin.as_vec2() + point.as_vec2() * self.zoom as f32 / TILE as f32
    }

    /// Where a hitbox is in the window.
    pub fn rect_of_box(self, body: Aabb) -> Rect {
        let [pos, end] = [body.pos, body.end()].map(|point| self.world_to_window(point).as_ivec2());
        Rect { pos, size: end - pos }
    }

    /// The cells that show in `view`.
    pub fn cells_in(self, view: Rect) -> CellRect {
        CellRect::between(self.cell_at(view.pos), self.cell_at(view.end() - 1))
    }

    /// One zoom step in or out, with what is at `pivot` staying there.
    pub fn zoomed(self, zooms_in: bool, pivot: IVec2) -> Camera {
        let mut zooms = ZOOMS.into_iter().map(|zoom| zoom * self.scale);
        let next = match zooms_in {
            true => zooms.find(|&zoom| zoom > self.zoom),
            false => zooms.rfind(|&zoom| zoom < self.zoom),
        };
        let zoom = next.unwrap_or(self.zoom);
        self.with_zoom(zoom, pivot)
    }

    /// The same view in a window whose points are `scale` pixels, with `pivot` staying put.
    pub fn rescaled(self, scale: i32, pivot: IVec2) -> Camera {
        Camera { scale, ..self.with_zoom(self.zoom / self.scale * scale, pivot) }
    }

    fn with_zoom(self, zoom: i32, pivot: IVec2) -> Camera {
        Camera { origin: pivot + (self.origin - pivot) * zoom / self.zoom, zoom, ..self }
    }

    /// Moved as little as will keep some of a grid of `size` cells well inside `view`.
    pub fn clamped(self, size: IVec2, view: Rect) -> Camera {
        let inner = view.grown(-view.size.min_element() / 8);
        Camera { origin: self.origin.max(inner.pos - size * self.zoom).min(inner.end()), ..self }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn zooming_keeps_the_cell_under_the_pointer() {
        let mut camera = Camera::fitting(ivec2(100, 40), Rect::new(80, 40, 880, 550), 20, 1);
        let pointer = ivec2(301, 333);
        let cell = camera.cell_at(pointer);
        for zooms_in in [[true; 10], [false; 10]].concat().into_iter().take(18) {
            camera = camera.zoomed(zooms_in, pointer);
            assert_eq!(camera.cell_at(pointer), cell);
        }
    }
}
