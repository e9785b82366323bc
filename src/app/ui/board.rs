//! Small text over a canvas. Places are given in canvas pixels, so that a screen has one layout
//! at every size of window.

use glam::{IVec2, Vec2};

use super::{Face, Panel, Place};
use crate::app::gfx::{Area, Canvas, Font, Ink, LETTER, Viewport, text_scale, window_pen, wrap};
use crate::app::input::Input;

/// The canvas, where it is in the window.
#[derive(Clone, Copy)]
pub struct Board(pub Viewport);

impl Board {
    /// The whole window, measured in points.
    pub fn tools() -> Board {
        Board(Viewport { area: window_pen().clip, scale: text_scale() })
    }

    /// All of the board, in its own units.
    pub fn room(self) -> Area {
        Area { pos: IVec2::ZERO, size: self.0.area.size / self.0.scale }
    }

    pub fn to_window(self, area: Area) -> Area {
        self.0.area_of(area)
    }

    /// Where a point of the window is on the board.
    pub fn to_points(self, point: Vec2) -> IVec2 {
        self.0.to_canvas(point).floor().as_ivec2()
    }

    /// Draws a panel, and lights the widget under `mouse`. One with no border shows only its widgets.
    pub fn show<A: Copy>(self, panel: &Panel<A>, mouse: impl Into<Option<Vec2>>) {
        let pointer = mouse.into().map(|mouse| self.to_points(mouse));
        let pen = window_pen();
        if let Some(border) = panel.border {
            pen.fill(self.to_window(panel.area), Ink::Black);
            pen.outline(self.to_window(panel.area), self.0.scale, border);
        }
        for widget in &panel.widgets {
            let area = self.to_window(widget.area);
            if let (Face::Label(text, ink), Font::Tool) = (&widget.face, panel.font) {
                pen.text(text, area.pos, self.0.scale, *ink);
            } else {
                let mut canvas = Canvas::new(widget.area.size);
                widget.draw(canvas.area(), &mut canvas, panel.font, pointer);
                pen.picture(&canvas, Viewport { area, ..self.0 });
            }
        }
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
            for line in wrap(&text, Font::Tool.columns_in(size.x / scale)) {
                window_pen().text(&line, pos, scale, *ink);
                pos.y += LETTER.y * scale;
            }
        }
    }

    /// One line of small text in several colours.
    pub fn row<'a>(self, parts: impl IntoIterator<Item = (&'a str, Ink)>, at: IVec2) {
        let (mut pos, scale) = (self.0.to_window(at.as_vec2()).as_ivec2(), self.0.text_scale());
        for (text, ink) in parts {
            window_pen().text(text, pos, scale, ink);
            pos.x += (text.chars().count() as i32 + 1) * LETTER.x * scale;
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
        Some(panel.hit(self.to_points(input.click()?))?.0)
    }
}
