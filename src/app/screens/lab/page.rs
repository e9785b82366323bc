//! The [`Page`] trait, which the lab drives each of its pages through, and the drawing helpers that
//! the pages share.

use glam::{IVec2, Vec2};
use snap8::collide::PX;
use snap8::sim::Buttons;

use crate::app::gfx::{Color, Rect, Viewport, text_scale};
use crate::app::input::Input;
use crate::app::input::button_queue::ButtonQueue;
use crate::app::ui::{KeyTable, Lines, TextPlacement, UiSpace};
use crate::app::view::overlay::Overlay;
use crate::app::view::overlay::time_controls::TimeCommand;

/// What a key or a button asks of a page.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    /// One of the game's four directions.
    Arrow(IVec2),
    /// A number key, counted from 0. Each page gives these its own meaning, such as a demo to play.
    Number(usize),
    /// Rotates by this many degrees.
    Turn(i32),
    Time(TimeCommand),
    /// Enter: the page's main action, such as firing the bullet.
    Activate,
    Restart,
}

/// One experiment. It draws on its *stage*, an area of the window in points. The lab shows its
/// *lesson*, the explanatory text, and its buttons beside that.
///
/// A *point* is the unit in which the lab is laid out: [`text_scale`] window pixels.
pub trait Page {
    /// Its shortcuts. Each row that has a description also becomes a button.
    fn keys(&self) -> &'static KeyTable<Command>;

    /// The aspect ratio that suits its stage, as a width and a height.
    fn aspect_ratio(&self) -> IVec2;

    /// Its paragraphs, the most important first: a small window shows only the first three.
    fn lesson(&self, has_keyboard: bool) -> Lines;

    fn perform(&mut self, command: Command);

    /// Handles the mouse or a finger, once a frame.
    fn handle_pointer(&mut self, input: &Input, stage: Rect);

    fn draw(&self, stage: Rect);

    fn tick(&mut self, _button_queue: &ButtonQueue, _buttons: Buttons) {}

    /// Whether the button for `command` is highlighted.
    fn is_on(&self, _command: Command) -> bool {
        false
    }

    /// See [`Screen::time_scale`](crate::app::context::Screen::time_scale).
    fn time_scale(&self) -> f64 {
        1.0
    }
}

/// Shows a world of `size` pixels in the middle of `area`, at the largest whole scale.
pub fn fit(size: IVec2, area: Rect) -> Overlay {
    let area = UiSpace::tools().to_window(area);
    let mut viewport = Viewport::fitting(size, area.size);
    viewport.area.pos += area.pos;
    Overlay { viewport, corner: IVec2::ZERO }
}

/// The area that an overlay draws in, in points.
pub fn area_in_points(overlay: Overlay) -> Rect {
    let Rect { pos, size } = overlay.viewport.area;
    Rect { pos: pos / text_scale(), size: size / text_scale() }
}

/// Draws a dot at a position in sub-pixels.
pub fn dot(overlay: Overlay, point: IVec2, color: Color) {
    overlay.pen().disc(overlay.to_window(point), 3.0 * text_scale() as f32, color);
}

/// Draws a label on a black background, with its top left at `at` in window pixels.
pub fn draw_label(text: &str, at: Vec2, color: Color) {
    TextPlacement::at(at.as_ivec2(), text_scale()).draw(&vec![(text.into(), color)]);
}

/// Formats a length in sub-pixels as pixels, to one decimal place.
pub fn format_pixels(length: f32) -> String {
    format!("{:.1}", length / PX as f32)
}
