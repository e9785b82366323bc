//! A [`Panel`] is a list of widgets: a menu, a toolbar or a dialog. The same panel is used to draw
//! and to hit-test clicks, so what is seen and what responds cannot differ.
//!
//! The game's menus use the pixel font, and are measured in *canvas pixels*: those of the game's
//! low-resolution picture. The *tools* (the overlay, the lab and the editor) have a font of their
//! own, and a *point* is one pixel of that.

use glam::{IVec2, ivec2};

use crate::app::gfx::{Canvas, Color, Font, Rect, art, text_width, wrap};

/// The height of a text button in the pixel font, in canvas pixels.
const BUTTON_HEIGHT: i32 = 9;
/// The height of a button in the tools' font, in points.
pub const TOOL_BUTTON_HEIGHT: i32 = 24;
/// The side of a target for a finger, in points.
pub const FINGER_SIZE: i32 = 44;

/// Widgets whose clicks ask for actions of type `A`. Lengths are canvas pixels, or points on a
/// [`UiSpace`](super::UiSpace).
pub struct Panel<A> {
    pub area: Rect,
    /// With a border it is an opaque box. Without, only its widgets are drawn.
    pub(super) border: Option<Color>,
    pub font: Font,
    /// The height of the buttons that it lays out in the tools' font.
    pub button_height: i32,
    pub widgets: Vec<Widget<A>>,
}

pub struct Widget<A> {
    pub area: Rect,
    pub kind: WidgetKind,
    /// What a click does. With none, it is greyed out or only there to be read.
    pub action: Option<A>,
    /// Whether it is drawn as selected or switched on.
    pub is_highlighted: bool,
}

pub enum WidgetKind {
    Label(String, Color),
    Button(String),
    /// A button with its own colours: the background's, then the text's.
    ColoredButton(String, Color, Color),
    /// A row of a menu, with arrows round it when it is selected.
    Item(String),
    /// A background colour, a name at the left and a value at the right.
    NameValue(Color, [(String, Color); 2]),
    /// An icon, by its frame in the `tools` sprite strip.
    Icon(u32),
    Image(Canvas),
    /// Lines of text in a box.
    TextBox(Vec<String>),
}

/// The width of a button for `text` in the pixel font.
fn button_width(text: &str) -> i32 {
    text_width(text) + 4
}

impl<A> Default for Panel<A> {
    fn default() -> Self {
        Panel {
            area: Rect::new(0, 0, 0, 0),
            border: None,
            font: Font::Pixel,
            button_height: TOOL_BUTTON_HEIGHT,
            widgets: Vec::new(),
        }
    }
}

impl<A: Copy> Panel<A> {
    /// A panel in the tools' font.
    pub fn tools(area: Rect, border: Option<Color>) -> Self {
        Panel { area, border, font: Font::Tool, ..Panel::default() }
    }

    /// Adds a widget. `area` is measured from the panel's corner.
    pub fn add(
        &mut self,
        area: Rect,
        kind: WidgetKind,
        action: impl Into<Option<A>>,
    ) -> &mut Widget<A> {
        let area = Rect { pos: self.area.pos + area.pos, ..area };
        self.widgets.push_mut(Widget { area, kind, action: action.into(), is_highlighted: false })
    }

    pub fn label(&mut self, text: &str, x: i32, y: i32, color: Color) {
        let area = Rect::new(x, y, self.font.width(text), self.font.height());
        self.add(area, WidgetKind::Label(text.into(), color), None::<A>);
    }

    /// Adds text at `at`, wrapped to `width`, and moves `at` below it.
    pub fn paragraph(&mut self, text: &str, color: Color, at: &mut IVec2, width: i32) {
        for line in wrap(text, self.font.columns_in(width)) {
            self.label(&line, at.x, at.y, color);
            at.y += self.font.cell().y;
        }
    }

    /// The size of a button with `text` on it, and the gap to the next.
    pub fn button_size(&self, text: &str) -> (IVec2, i32) {
        match self.font {
            Font::Pixel => (ivec2(button_width(text), BUTTON_HEIGHT), 1),
            Font::Tool => {
                (ivec2((self.font.width(text) + 12).max(self.button_height), self.button_height), 3)
            }
        }
    }

    /// Adds a button at `at`, and moves `at` past it.
    pub fn button(&mut self, text: &str, at: &mut IVec2, action: A) -> &mut Widget<A> {
        let (pos, (size, gap)) = (*at, self.button_size(text));
        at.x += size.x + gap;
        self.add(Rect { pos, size }, WidgetKind::Button(text.into()), action)
    }

    /// Like [`Panel::button`], but starts a new row if the button would pass `right_edge`. The new
    /// row's left margin equals the right margin, which is the panel's width less `right_edge`.
    pub fn flow(
        &mut self,
        text: &str,
        at: &mut IVec2,
        right_edge: i32,
        action: A,
    ) -> &mut Widget<A> {
        let ((size, gap), left) = (self.button_size(text), self.area.size.x - right_edge);
        if at.x > left && at.x + size.x > right_edge {
            *at = ivec2(left, at.y + size.y + gap);
        }
        self.button(text, at, action)
    }

    /// What a click at `point` would do, and the area of the widget that does it.
    pub fn hit(&self, point: IVec2) -> Option<(A, Rect)> {
        let mut under = self.widgets.iter().filter(|widget| widget.area.contains(point));
        under.find_map(|widget| Some((widget.action?, widget.area)))
    }

    pub fn draw(&self, canvas: &mut Canvas, pointer: Option<IVec2>) {
        if let Some(border) = self.border {
            canvas.fill(self.area, Color::Black);
            canvas.outline(self.area, border);
        }
        for widget in &self.widgets {
            widget.draw(widget.area, canvas, self.font, pointer);
        }
    }
}

impl<A> Widget<A> {
    /// Draws the widget in `area` of a canvas. `pointer` is in the coordinates of `self.area`.
    pub(super) fn draw(&self, area: Rect, canvas: &mut Canvas, font: Font, pointer: Option<IVec2>) {
        let is_hovered = self.action.is_some() && pointer.is_some_and(|at| self.area.contains(at));
        let centred = |size: IVec2| area.pos + (area.size - size) / 2;
        let middle = |text: &str| centred(ivec2(font.width(text), font.height()));
        let (background, color) = match (self.is_highlighted, is_hovered) {
            (true, _) => (Color::Yellow, Color::Black),
            (false, true) => (Color::Lavender, Color::White),
            (false, false) if self.action.is_none() => (Color::Navy, Color::Slate),
            (false, false) if font == Font::Tool => (Color::Navy, Color::White),
            (false, false) => (Color::Navy, Color::Silver),
        };
        let mut draw_button = |text, background, color| {
            canvas.fill(area, background);
            canvas.write(font, text, middle(text), color);
        };
        match &self.kind {
            WidgetKind::Label(text, color) => canvas.write(font, text, area.pos, *color),
            WidgetKind::Button(text) => draw_button(text, background, color),
            WidgetKind::ColoredButton(text, background, color) => {
                draw_button(text, *background, *color)
            }
            WidgetKind::Item(text) if font == Font::Tool => draw_button(text, background, color),
            WidgetKind::Item(text) if self.is_highlighted => {
                canvas.label(text, middle(text), Color::White);
                canvas.label("→", middle(text) - ivec2(7, 0), Color::Yellow);
                canvas.label("←", middle(text) + ivec2(text_width(text) + 4, 0), Color::Yellow);
            }
            WidgetKind::Item(text) => canvas.label(text, middle(text), Color::Silver),
            WidgetKind::NameValue(background, [name, value]) => {
                let top = (area.size.y - font.height()) / 2;
                canvas.fill(area, *background);
                canvas.write(font, &name.0, area.pos + ivec2(4, top), name.1);
                let right = area.size.x - 4 - font.width(&value.0);
                canvas.write(font, &value.0, area.pos + ivec2(right, top), value.1);
            }
            WidgetKind::Icon(index) => {
                let art = art();
                let icon = art.tools.frame(*index);
                let scale = ((area.size.y - 8) / icon.size.y).max(1);
                let (pos, size) = (centred(icon.size * scale), icon.size * scale);
                canvas.fill(area, background);
                let is_clear = |pixel| icon.pixel((pixel - pos) / scale).is_clear();
                canvas.paint(Rect { pos, size }, |at, old| if is_clear(at) { old } else { color });
            }
            WidgetKind::Image(image) => {
                canvas.fill(area.grown(-1), Color::Navy);
                if self.is_highlighted || is_hovered {
                    canvas.outline(area, background);
                }
                canvas.paste(image, centred(image.size()));
            }
            WidgetKind::TextBox(lines) => {
                canvas.fill(area, Color::Navy);
                canvas.outline(area, background);
                for (line, row) in lines.iter().zip(0..) {
                    canvas.write(
                        font,
                        line,
                        area.pos + ivec2(2, 2 + row * font.cell().y),
                        Color::White,
                    );
                }
            }
        }
    }
}
