//! What a page of the lab does, and what the pages share.

use glam::{IVec2, Vec2};
use snap8::collide::PX;
use snap8::sim::Buttons;

use crate::app::gfx::{Color, Rect, Viewport, text_scale};
use crate::app::input::Input;
use crate::app::input::button_queue::ButtonQueue;
use crate::app::ui::{Keys, Lines, Place, UiSpace};
use crate::app::view::overlay::Overlay;
use crate::app::view::overlay::time_travel::TimeKey;

/// What a key or a button asks of a page.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    /// One of the game's four directions.
    Arrow(IVec2),
    /// A numbered key: a scene, or the next form of a shape.
    Choose(usize),
    /// By this many degrees.
    Turn(i32),
    Time(TimeKey),
    /// Enter.
    Go,
    Restart,
}

/// One experiment. Its `stage` is the part of the window that is its own, in points.
pub trait Page {
    /// Its keys. Each row that has words is also a button.
    fn keys(&self) -> &'static Keys<Command>;

    /// The proportions that suit its stage.
    fn shape(&self) -> IVec2;

    /// What it says, the most needed first: a small window shows only the first three paragraphs.
    fn lesson(&self, has_keys: bool) -> Lines;

    fn perform(&mut self, command: Command);

    /// Takes the mouse or a finger, once for each drawn frame.
    fn point(&mut self, input: &Input, stage: Rect);

    fn draw(&self, stage: Rect);

    fn tick(&mut self, _pad: &ButtonQueue, _buttons: Buttons) {}

    /// Whether the button for `command` is lit.
    fn is_on(&self, _command: Command) -> bool {
        false
    }

    /// See [`Screen::time_scale`](crate::app::context::Screen::pace).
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

/// Where an overlay is, in points.
pub fn place_of(overlay: Overlay) -> Rect {
    let Rect { pos, size } = overlay.viewport.area;
    Rect { pos: pos / text_scale(), size: size / text_scale() }
}

/// Marks a point of the world that `overlay` shows.
pub fn dot(overlay: Overlay, point: IVec2, color: Color) {
    overlay.pen().disc(overlay.to_window(point), 3.0 * text_scale() as f32, color);
}

/// A word on a dark ground, with its corner at a point of the window.
pub fn tag(text: &str, at: Vec2, color: Color) {
    Place::at(at.as_ivec2(), text_scale()).draw(&vec![(text.into(), color)]);
}

/// A length in sub-pixels, as pixels for reading.
pub fn rounded(length: f32) -> String {
    format!("{:.1}", length / PX as f32)
}
