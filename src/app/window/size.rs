//! The size at which the window opens: one that suits the desktop's scale and fits the monitor.

use glam::{IVec2, ivec2};
use macroquad::miniquad::window::{set_window_position, set_window_size};

use crate::app::gfx::{Rect, desktop_scale};

/// At a scale of 100%: five times the game's picture, with room beside it for the overlay's panels.
pub const DEFAULT: IVec2 = ivec2(960, 640);

/// Resizes and centres the window that has just opened. Its scale is not known before then.
pub fn fit_to_monitor() {
    let Some(free) = work_area() else { return };
    // On a very large monitor that is not scaled, the default size would be a postage stamp.
    let scale = desktop_scale().max((free.size / (DEFAULT * 3 / 2)).min_element());
    let size = (DEFAULT * scale).min(free.size);
    if size != DEFAULT {
        let pos = (free.pos + (free.size - size) / 2).max(IVec2::ZERO);
        set_window_size(size.x as u32, size.y as u32);
        set_window_position(pos.x as u32, pos.y as u32);
    }
}

/// The part of the main monitor that a window's contents may fill, in real pixels.
#[cfg(windows)]
fn work_area() -> Option<Rect> {
    use winsafe::{GetSystemMetrics, co::SM};
    Some(Rect::new(0, 0, GetSystemMetrics(SM::CXFULLSCREEN), GetSystemMetrics(SM::CYFULLSCREEN)))
}

/// The part of the main monitor that a window's contents may fill, in real pixels.
#[cfg(target_os = "linux")]
fn work_area() -> Option<Rect> {
    use macroquad::miniquad::window::dpi_scale;
    use x11rb::connection::Connection;
    use x11rb::protocol::randr::ConnectionExt;
    /// Left free at the top and at the bottom for a taskbar and the title bar, at a scale of 100%.
    const BARS: f32 = 48.0;

    let (x11, screen) = x11rb::connect(None).ok()?;
    let root = x11.setup().roots[screen].root;
    let monitors = x11.randr_get_monitors(root, true).ok()?.reply().ok()?.monitors;
    let main = monitors.iter().min_by_key(|monitor| !monitor.primary)?;
    let height = i32::from(main.height);
    // A monitor that only just holds the default size gives all of its height.
    let bars = ((BARS * dpi_scale()) as i32).min((height - DEFAULT.y).max(0) / 2);
    Some(Rect::new(main.x.into(), i32::from(main.y) + bars, main.width.into(), height - 2 * bars))
}

/// macOS and browsers scale the window themselves, as Wayland does.
#[cfg(not(any(windows, target_os = "linux")))]
fn work_area() -> Option<Rect> {
    None
}
