//! What the pages write on. Places are given in canvas pixels, so that a page has one layout
//! at every size of window.

use glam::{IVec2, Vec2, ivec2};
use macroquad::input::{MouseButton, is_mouse_button_down};
use snap8::collide::PX;

use crate::app::gfx::display::{Viewport, window_pen, window_size};
use crate::app::gfx::{Area, CHAR, Ink, wrap};
use crate::app::input::Input;
use crate::app::view::overlay::Overlay;

/// The lab's canvas: the default window's shape, at a quarter of its size.
pub const SIZE: IVec2 = ivec2(240, 160);

/// Where a page says what it shows: five lines.
pub const LESSON: Area = Area::new(4, 134, SIZE.x - 8, 19);

/// The canvas, where it is in the window.
#[derive(Clone, Copy)]
pub struct Board(pub Viewport);

impl Board {
    pub fn in_window() -> Board {
        Board(Viewport::fitting(SIZE, window_size()))
    }

    fn to_window(self, area: Area) -> Area {
        Area { pos: self.0.area.pos + area.pos * self.0.scale, size: area.size * self.0.scale }
    }

    /// Draws shapes in `area`, which shows a world from its pixel `corner` on.
    pub fn overlay(self, area: Area, corner: IVec2) -> Overlay {
        Overlay { viewport: Viewport { area: self.to_window(area), ..self.0 }, corner }
    }

    /// The width of a line that is meant to be seen first.
    pub fn bold(self) -> i32 {
        self.0.text_scale()
    }

    /// Marks a point of the world that `overlay` shows.
    pub fn dot(self, overlay: Overlay, point: IVec2, ink: Ink) {
        let area = Area { pos: overlay.to_window(point).as_ivec2(), size: IVec2::ZERO };
        overlay.pen().fill(area.grown(2 * self.bold()), ink);
    }

    /// Paragraphs of small text, wrapped to the width of `area`.
    pub fn write(self, paragraphs: &[(impl AsRef<str>, Ink)], area: Area) {
        let (Area { mut pos, size }, scale) = (self.to_window(area), self.0.text_scale());
        for (text, ink) in paragraphs {
            // The added line break gives an empty paragraph its line.
            let text = format!("{}\n", text.as_ref());
            for line in wrap(&text, (size.x / scale / CHAR.x) as usize) {
                window_pen().text(&line, pos, scale, *ink);
                pos.y += CHAR.y * scale;
            }
        }
    }

    /// One line of small text in several colours.
    pub fn row<'a>(self, parts: impl IntoIterator<Item = (&'a str, Ink)>, at: IVec2) {
        let (mut pos, scale) = (self.0.to_window(at.as_vec2()).as_ivec2(), self.0.text_scale());
        for (text, ink) in parts {
            window_pen().text(text, pos, scale, ink);
            pos.x += (text.chars().count() as i32 + 1) * CHAR.x * scale;
        }
    }

    /// A row of keys, each with what it does.
    pub fn keys(self, keys: &[(&str, &str)], at: IVec2) {
        let parts = keys.iter().flat_map(|&(key, action)| {
            [(key, Ink::Yellow), (action, Ink::Silver), ("", Ink::Silver)]
        });
        self.row(parts, at);
    }

    /// A word on a dark ground, with its corner at a point of the window.
    pub fn tag(self, text: &str, at: Vec2, ink: Ink) {
        window_pen().panel(&[(text.into(), ink)], at.as_ivec2(), self.0.text_scale());
    }

    /// Whether the left button went down in `area` in this frame.
    pub fn is_clicked(self, input: &Input, area: Area) -> bool {
        click(input).is_some_and(|at| self.to_window(area).contains(at.as_ivec2()))
    }
}

/// Where in the window the left button went down in this frame.
pub fn click(input: &Input) -> Option<Vec2> {
    input.clicks.iter().find(|click| click.0 == MouseButton::Left).map(|click| click.1)
}

pub fn is_dragging() -> bool {
    is_mouse_button_down(MouseButton::Left)
}

/// A length in sub-pixels, as pixels for reading.
pub fn rounded(length: f32) -> String {
    format!("{:.1}", length / PX as f32)
}
