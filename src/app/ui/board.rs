//! Small text over a canvas. Places are given in canvas pixels, so that a screen has one layout
//! at every size of window.

use glam::{IVec2, Vec2};

use super::{Panel, Place};
use crate::app::gfx::{Area, CHAR, Ink, Viewport, columns_in, window_pen, wrap};
use crate::app::input::Input;

/// The canvas, where it is in the window.
#[derive(Clone, Copy)]
pub struct Board(pub Viewport);

impl Board {
    pub fn to_window(self, area: Area) -> Area {
        Area { pos: self.0.area.pos + area.pos * self.0.scale, size: area.size * self.0.scale }
    }

    /// The width of a line that is meant to be seen first.
    pub fn bold(self) -> i32 {
        self.0.text_scale()
    }

    /// Paragraphs of small text, wrapped to the width of `area`.
    pub fn write(self, paragraphs: &[(impl AsRef<str>, Ink)], area: Area) {
        let (Area { mut pos, size }, scale) = (self.to_window(area), self.0.text_scale());
        for (text, ink) in paragraphs {
            // The added line break gives an empty paragraph its line.
            let text = format!("{}\n", text.as_ref());
            for line in wrap(&text, columns_in(size.x / scale)) {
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
        Place::at(at.as_ivec2(), self.0.text_scale()).draw(&vec![(text.into(), ink)]);
    }

    /// Where in the window the left button went down in this frame, if that was in `area`.
    pub fn click_in(self, area: Area, input: &Input) -> Option<Vec2> {
        input.click().filter(|at| self.to_window(area).contains(at.as_ivec2()))
    }

    /// The action of the widget that was clicked in this frame.
    pub fn clicked<A: Copy>(self, panel: &Panel<A>, input: &Input) -> Option<A> {
        Some(panel.hit(self.0.to_canvas(input.click()?).floor().as_ivec2())?.0)
    }
}
