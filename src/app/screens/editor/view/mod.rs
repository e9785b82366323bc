//! [`View`]: how the level and the panels are placed in the window, and where the mouse is.
//!
//! [`layout`] divides the window among the panels and the level, with the help of
//! [`toolbar_layout`], and [`Camera`] maps cells to pixels. This file moves the camera when the
//! layout or the level's size changes.
//!
//! The camera and the mouse are in window *pixels*. Panels are in *points*, the unit of the tools'
//! font, and a point is a whole number of pixels.

mod layout;
pub mod toolbar_layout;

use glam::{IVec2, ivec2};
use snap8::collide::Cell;
use snap8::edit::CellRect;
use snap8::level::Level;

use crate::app::gfx::{CELL, Rect};
pub use crate::app::view::grid_camera::Camera;
pub use layout::Layout;
pub use toolbar_layout::PADDING;

/// The smallest cell that is easy to paint, in points.
const MIN_PAINTABLE_CELL: i32 = 10;

pub struct View {
    pub camera: Camera,
    pub layout: Layout,
    pub mouse: IVec2,
    pub window_size: IVec2,
    /// The pixels in a point.
    pub window_scale: i32,
    /// How far resizing had moved the level's top-left corner, in cells, at the last call of
    /// [`View::follow_corner`].
    pub draft_corner: IVec2,
}

impl Default for View {
    fn default() -> View {
        View {
            camera: Camera { origin: IVec2::ZERO, zoom: CELL, scale: 1 },
            layout: Layout::new(IVec2::ZERO, 1, false, false),
            mouse: IVec2::NEG_ONE,
            window_size: IVec2::ZERO,
            window_scale: 1,
            draft_corner: IVec2::ZERO,
        }
    }
}

impl View {
    pub fn mouse_in_points(&self) -> IVec2 {
        self.mouse / self.layout.scale
    }

    /// The pixels that the whole level would cover, in view or not.
    pub fn level_rect(&self, level: &Level) -> Rect {
        self.camera.rect_of(CellRect::of(level))
    }

    /// Each side of the level as a unit vector, with the area of the handle that resizes it. A
    /// handle is just outside its side, at the middle of the part that is in view.
    pub fn resize_handles(&self, level: &Level) -> [(IVec2, Rect); 4] {
        const HALF_SIZE: IVec2 = ivec2(11, 20);
        let (scale, whole) = (self.layout.scale, self.level_rect(level));
        let visible = whole.intersection(self.layout.level_pixels());
        [IVec2::NEG_X, IVec2::X, IVec2::NEG_Y, IVec2::Y].map(|side| {
            let half =
                scale * if side.x != 0 { HALF_SIZE } else { ivec2(HALF_SIZE.y, HALF_SIZE.x) };
            let outside = middle(whole) + side * (whole.size / 2 + half + scale);
            let centre = IVec2::select(side.cmpeq(IVec2::ZERO), middle(visible), outside);
            (side, Rect { pos: centre - half, size: 2 * half })
        })
    }

    /// The camera that shows the whole level.
    pub fn fitted_camera(&self, level: &Level) -> Camera {
        let (view, margin) = (self.layout.level_pixels(), self.layout.handle_margin());
        Camera::fitting(level_size(level), view, margin, self.layout.scale)
    }

    /// Shows the whole level, or the part round `focus` if the cells would be too small to paint.
    pub fn reset_camera(&mut self, level: &Level, focus: Cell) {
        self.camera = self.fitted_camera(level);
        if !self.is_paintable(self.camera) {
            self.centre_on(level, focus, 3 * CELL * self.layout.scale);
        }
    }

    pub fn scroll_into_view(&mut self, level: &Level, cell: Cell) {
        let inner = self.layout.level_pixels().grown(-self.layout.handle_margin());
        if !self.camera.cells_in(inner).contains(cell) {
            self.centre_on(level, cell, self.camera.zoom);
        }
    }

    /// Stops the level from being panned out of sight.
    pub fn clamp_camera(&mut self, level: &Level) {
        self.camera = self.camera.clamped(level_size(level), self.layout.level_pixels());
    }

    /// Keeps the tiles still on screen when the level grows or shrinks at its left or top. Returns
    /// how far the draft's corner has moved since the last call, in cells.
    pub fn follow_corner(&mut self, draft_corner: IVec2) -> IVec2 {
        let shift = draft_corner - std::mem::replace(&mut self.draft_corner, draft_corner);
        self.camera.origin += shift * self.camera.zoom;
        shift
    }

    /// Changes the layout, and keeps in the middle of the view what was there. A level that was
    /// all in view stays so, unless a panel would make it too small to paint. Failing that, the
    /// view centres on `focus`.
    pub fn set_layout(&mut self, layout: Layout, level: &Level, focus: Option<Cell>) {
        if layout == self.layout {
            return;
        }
        let was_fitted = self.camera == self.fitted_camera(level);
        let was_in_view = self.shows_all_of(self.level_rect(level));
        let old = std::mem::replace(&mut self.layout, layout);
        let (fitted, is_window_resized) = (self.fitted_camera(level), old.window != layout.window);
        // A panel that takes only spare room must not move the tiles from under the mouse.
        let is_uncovered = self.shows_all_of(self.level_rect(level).grown(layout.handle_margin()));
        if !is_window_resized && is_uncovered && self.camera.zoom == fitted.zoom {
            return;
        }
        self.camera.origin += middle(layout.level_pixels()) - middle(old.level_pixels());
        self.camera = self.camera.rescaled(layout.scale, middle(layout.level_pixels()));
        let is_newly_cut_off = was_in_view && !self.shows_all_of(self.level_rect(level));
        if (was_fitted || is_newly_cut_off) && (is_window_resized || self.is_paintable(fitted)) {
            self.camera = fitted;
        } else if let Some(cell) = focus {
            self.centre_on(level, cell, self.camera.zoom);
        }
    }

    fn centre_on(&mut self, level: &Level, cell: Cell, zoom: i32) {
        let (view, margin) = (self.layout.level_pixels(), self.layout.handle_margin());
        self.camera =
            Camera { zoom, ..self.camera }.centred_on(cell, level_size(level), view, margin);
    }

    fn shows_all_of(&self, area: Rect) -> bool {
        area.intersection(self.layout.level_pixels()) == area
    }

    fn is_paintable(&self, camera: Camera) -> bool {
        camera.zoom >= MIN_PAINTABLE_CELL * self.layout.scale
    }
}

/// In cells.
fn level_size(level: &Level) -> IVec2 {
    ivec2(level.width(), level.height())
}

fn middle(area: Rect) -> IVec2 {
    area.pos + area.size / 2
}
