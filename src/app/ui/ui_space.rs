//! Converts between a layout's coordinates and window pixels, and draws panels and text in those
//! coordinates. The tools (the editor, the lab and the overlay) use *points*, the pixels of their
//! font, so that a layout holds at any DPI; menus use canvas pixels.

use glam::{IVec2, Vec2, ivec2};

use super::{Panel, WidgetKind, fitted};
use crate::app::gfx::{Canvas, Color, Font, Rect, TOOL_CHAR, Viewport, text_scale, window_pen};
use crate::app::input::Input;

/// A coordinate system for widgets: its area of the window, and the window pixels to one unit.
#[derive(Clone, Copy)]
pub struct UiSpace(pub Viewport);

impl UiSpace {
    /// The whole window, measured in points.
    pub fn tools() -> UiSpace {
        UiSpace(Viewport { area: window_pen().clip, scale: text_scale() })
    }

    /// The whole space, in its own units.
    pub fn bounds(self) -> Rect {
        Rect { pos: IVec2::ZERO, size: self.0.area.size / self.0.scale }
    }

    pub fn to_window(self, area: Rect) -> Rect {
        self.0.area_of(area)
    }

    /// Converts a position in window pixels to this space's units.
    pub fn to_local(self, point: Vec2) -> IVec2 {
        self.0.to_canvas(point).floor().as_ivec2()
    }

    /// Draws a panel, and highlights the widget under `mouse`, which is in window pixels.
    pub fn show<A: Copy>(self, panel: &Panel<A>, mouse: impl Into<Option<Vec2>>) {
        let pointer = mouse.into().map(|mouse| self.to_local(mouse));
        let pen = window_pen();
        if let Some(border) = panel.border {
            pen.fill(self.to_window(panel.area), Color::Black);
            pen.outline(self.to_window(panel.area), self.0.scale, border);
        }
        for widget in &panel.widgets {
            let area = self.to_window(widget.area);
            if let (WidgetKind::Label(text, color), Font::Tool) = (&widget.kind, panel.font) {
                pen.text(text, area.pos, self.0.scale, *color);
            } else {
                let mut canvas = Canvas::new(widget.area.size);
                widget.draw(canvas.area(), &mut canvas, panel.font, pointer);
                pen.picture(&canvas, Viewport { area, ..self.0 });
            }
        }
    }

    /// Draws paragraphs, wrapped to the width of `area`. Those that do not fit whole are left out.
    pub fn write(self, paragraphs: &[(String, Color)], area: Rect) {
        let (pos, scale) = (self.to_window(area).pos, self.0.scale);
        for ((line, color), row) in fitted(paragraphs, area.size).0.iter().zip(0..) {
            window_pen().text(line, pos + ivec2(0, row * TOOL_CHAR.y * scale), scale, *color);
        }
    }

    /// Draws pieces of text in their own colours along one line, until one does not fit in `area`.
    pub fn row(self, parts: &[(&str, Color)], mut area: Rect) {
        for &(text, color) in parts {
            let width = Font::Tool.width(text);
            if width > area.size.x {
                return;
            }
            let pos = self.to_window(area.cut_left(width + 2 * TOOL_CHAR.x)).pos;
            window_pen().text(text, pos, self.0.scale, color);
        }
    }

    /// Where in the window the left button went down in this frame, if that was in `area`.
    pub fn click_in(self, area: Rect, input: &Input) -> Option<Vec2> {
        input.click().filter(|&at| area.contains(self.to_local(at)))
    }

    /// The action of the widget that was clicked in this frame.
    pub fn clicked<A: Copy>(self, panel: &Panel<A>, input: &Input) -> Option<A> {
        Some(panel.hit(self.to_local(input.click()?))?.0)
    }
}
