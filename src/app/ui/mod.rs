//! The widgets and text that the menus and the *tools* (the hitbox overlay, the editor and the lab)
//! are built from. Widgets keep no state: a screen builds a [`Panel`] whenever it needs to draw it
//! or to test a click against it.
//!
//! The game's menus are drawn on the canvas, in its pixels. The tools are drawn over it,
//! and are laid out in *points*. A point is one pixel of the tools' font,
//! which is a whole number of window pixels (more on a high-DPI monitor).
//!
//! Read `panel` and `ui_space` first. `menu` moves a cursor through a list, `keys` declares
//! keyboard shortcuts, `text_block` draws wrapped text and toasts, `bubble` draws text inside the
//! picture, and `callout` finds a place for text beside it. `form` lays out a side panel.

pub mod bubble;
pub mod callout;
pub mod ellipsis;
pub mod form;
mod keys;
mod menu;
mod panel;
mod text_block;
mod ui_space;

pub use keys::{KeyRow, KeyTable, ctrl, key, plain, repeating};
pub use menu::{MenuClick, MenuCursor, ROW_HEIGHT, hovered_action, nav_sound, row_height};
pub use panel::{FINGER_SIZE, Panel, TOOL_BUTTON_HEIGHT, WidgetKind};
pub use text_block::{Lines, TextPlacement, Toast, fitted, text_block_size, wrapped};
pub use ui_space::UiSpace;

/// The window sizes, in points, at which every tool's layout is tested: laptops, the default
/// window, squares and a phone either way up.
#[cfg(test)]
pub const TEST_WINDOW_SIZES: [glam::IVec2; 7] = {
    use glam::ivec2;
    [
        ivec2(1366, 657),
        ivec2(1024, 768),
        ivec2(960, 640),
        ivec2(640, 640),
        ivec2(512, 512),
        ivec2(375, 553),
        ivec2(750, 342),
    ]
};
