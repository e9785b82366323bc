//! How the window is divided up. Lengths are points, the unit of the tools' font.
//!
//! The toolbar is at the top and the status bar at the bottom. The palette and the panel are
//! beside the level in a wide window, and below it in an upright one.

use glam::IVec2;
use snap8::level::Tile;

use super::toolbar;
use crate::app::gfx::{CELL, LETTER, Rect, Viewport};
use crate::app::ui::UiSpace;

/// The room inside the edge of a bar.
pub const PADDING: i32 = 3;
const PANEL_WIDTH: i32 = 252;
/// A window narrower than this has less on its bars.
const ROOMY: i32 = 740;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Layout {
    /// Window pixels to a point.
    pub scale: i32,
    pub room: Rect,
    pub toolbar: Rect,
    /// Empty while the panel needs its room.
    pub palette: Rect,
    /// Empty while it is closed.
    pub panel: Rect,
    pub status: Rect,
    pub level: Rect,
    /// The side of a tile's button.
    pub swatch: i32,
}

impl Layout {
    pub fn new(window: IVec2, scale: i32, has_panel: bool, has_game: bool) -> Layout {
        /// The palette takes at most this fraction of the window, and then it has pages.
        const PALETTE_SHARE: i32 = 5;
        /// The places that it keeps for a level's own things.
        const SPARE: usize = 4;
        let room = Rect { pos: IVec2::ZERO, size: window / scale };
        let (mut level, is_cramped) = (room, room.size.x < ROOMY);
        let toolbar = level.cut_top(toolbar::height(room.size.x, is_cramped, has_game));
        let status = level.cut_bottom(if is_cramped { 3 } else { 2 } * LETTER.y + 2 * PADDING);

        let swatch = if room.size.min_element() < 600 { 3 } else { 4 } * CELL + 4;
        let is_upright = room.size.x < room.size.y;
        let (along, across) = if is_upright { (0, 1) } else { (1, 0) };
        let in_line = ((level.size[along] - 2 * PADDING) / swatch).max(1);
        let most = (room.size[across] / PALETTE_SHARE / swatch).max(1);
        let lines = ((Tile::ALL.len() + SPARE).div_ceil(in_line as usize) as i32).min(most);
        let depth = if has_panel && is_cramped { 0 } else { lines * swatch + 2 * PADDING };
        let (palette, panel) = if is_upright {
            let height = if has_panel { level.size.y / 2 } else { 0 };
            (level.cut_bottom(depth), level.cut_bottom(height))
        } else {
            (level.cut_left(depth), level.cut_right(if has_panel { PANEL_WIDTH } else { 0 }))
        };
        // A window can be made too small for anything, and the level must still have a place.
        level.size = level.size.max(IVec2::ONE);
        Layout { scale, room, toolbar, palette, panel, status, level, swatch }
    }

    pub fn is_cramped(self) -> bool {
        self.room.size.x < ROOMY
    }

    pub fn ui_space(self) -> UiSpace {
        let area = Rect { pos: IVec2::ZERO, size: self.room.size * self.scale };
        UiSpace(Viewport { area, scale: self.scale })
    }

    /// The part of the window that shows the level, in window pixels.
    pub fn view(self) -> Rect {
        self.ui_space().to_window(self.level)
    }

    /// The room to leave round a level for its handles, in window pixels.
    pub fn margin(self) -> i32 {
        12 * self.scale
    }
}
