//! [`Layout`]: how the window is divided among the panels and the level. Lengths are in *points*,
//! which are pixels of the editor's font.
//!
//! The toolbar is at the top and the status bar at the bottom. The palette and the side panel are
//! beside the level in a landscape window, and below it in a portrait one.

use glam::IVec2;
use snap8::level::Tile;

use super::toolbar_layout::{self, PADDING};
use crate::app::gfx::{CELL, Rect, TOOL_CHAR, Viewport};
use crate::app::ui::UiSpace;

const SIDE_PANEL_WIDTH: i32 = 252;
/// In a narrower window, some buttons and the file's name are left off the bars.
const MIN_WIDE_WINDOW: i32 = 740;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Layout {
    /// The pixels in a point.
    pub scale: i32,
    pub window: Rect,
    pub toolbar: Rect,
    /// Empty in a narrow window while the side panel is open.
    pub palette: Rect,
    /// Empty while it is closed.
    pub side_panel: Rect,
    pub status_bar: Rect,
    pub level: Rect,
    /// The size of a brush's button in the palette.
    pub palette_button: i32,
}

impl Layout {
    /// `has_game` says that the level is one of a game's, so the toolbar has a Levels button.
    pub fn new(window_size: IVec2, scale: i32, has_side_panel: bool, has_game: bool) -> Layout {
        /// The palette takes at most the window divided by this, and beyond that it has pages.
        const PALETTE_SHARE: i32 = 5;
        /// The palette's extra slots, for the things that a level defines.
        const SPARE_SLOTS: usize = 4;
        let window = Rect { pos: IVec2::ZERO, size: window_size / scale };
        let (mut level, is_narrow) = (window, window.size.x < MIN_WIDE_WINDOW);
        let toolbar = level.cut_top(toolbar_layout::height(window.size.x, is_narrow, has_game));
        // A narrow window has the verdict under the tip, on two lines if it is tall.
        let status_lines = if is_narrow { 3 + i32::from(window.size.y >= 500) } else { 2 };
        let status_bar = level.cut_bottom(status_lines * TOOL_CHAR.y + 2 * PADDING);

        let palette_button = if window.size.min_element() < 600 { 3 } else { 4 } * CELL + 4;
        let is_portrait = window.size.x < window.size.y;
        // The axes along the palette's length and across it. A line is a row or a column.
        let (along, across) = if is_portrait { (0, 1) } else { (1, 0) };
        let per_line = ((level.size[along] - 2 * PADDING) / palette_button).max(1);
        let max_lines = (window.size[across] / PALETTE_SHARE / palette_button).max(1);
        let lines =
            ((Tile::ALL.len() + SPARE_SLOTS).div_ceil(per_line as usize) as i32).min(max_lines);
        let thickness =
            if has_side_panel && is_narrow { 0 } else { lines * palette_button + 2 * PADDING };
        let (palette, side_panel) = if is_portrait {
            let height = if has_side_panel { level.size.y / 2 } else { 0 };
            (level.cut_bottom(thickness), level.cut_bottom(height))
        } else {
            (
                level.cut_left(thickness),
                level.cut_right(if has_side_panel { SIDE_PANEL_WIDTH } else { 0 }),
            )
        };
        // A window can be made too small for anything, and the level must still have a place.
        level.size = level.size.max(IVec2::ONE);
        Layout { scale, window, toolbar, palette, side_panel, status_bar, level, palette_button }
    }

    pub fn is_narrow(self) -> bool {
        self.window.size.x < MIN_WIDE_WINDOW
    }

    pub fn ui_space(self) -> UiSpace {
        let area = Rect { pos: IVec2::ZERO, size: self.window.size * self.scale };
        UiSpace(Viewport { area, scale: self.scale })
    }

    /// The part of the window that shows the level, in window pixels.
    pub fn level_pixels(self) -> Rect {
        self.ui_space().to_window(self.level)
    }

    /// The space to leave round a level for its resize handles, in window pixels.
    pub fn handle_margin(self) -> i32 {
        12 * self.scale
    }
}
