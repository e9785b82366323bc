//! The one kit that the menus, the editor and the lab are made of.
//!
//! A [`Panel`] of widgets goes on the canvas. Notes, the [`Toast`] and a [`UiSpace`]'s text go over
//! that, at the window's resolution. A table of [`Keys`] both answers them and gives the help.

pub mod callout;
mod keys;
mod menu;
mod note;
mod panel;
mod ui_space;

pub use keys::{Keys, Row, ctrl, held, key, plain};
pub use menu::{Choice, Cursor, ROW, nav_sound, pointed_at};
pub use note::{Lines, Place, Toast, fitted, note_size, wrapped};
pub use panel::{Panel, TOOL_BUTTON, WidgetKind};
pub use ui_space::UiSpace;

/// Sizes of window, in points, that every tool's layout is tested at: laptops, the default
/// window, squares and a phone either way up.
#[cfg(test)]
pub const ROOMS: [glam::IVec2; 7] = {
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
