//! The editor's bars, panels and questions, as data. One list of [`Sheet`]s is both drawn and
//! clicked on, so that what is seen and what answers cannot drift apart.

use glam::{IVec2, ivec2};
use snap8::level::{Theme, Tile};

use super::action::Action;
use super::picture::draw_swatch;
use crate::app::gfx::{ART, Area, CHAR, Canvas, Ink, text_width};

/// The height of a line of text without the gap below it.
const TEXT_HEIGHT: i32 = 5;
/// The height of a button with text on it.
pub const BUTTON: i32 = 9;
/// The room inside the border of a question.
pub const MARGIN: i32 = 6;

/// An opaque box of controls, in canvas pixels.
pub struct Sheet {
    pub area: Area,
    pub border: Ink,
    pub controls: Vec<Control>,
}

pub struct Control {
    pub area: Area,
    pub face: Face,
    /// What a click does. With none, it is greyed out or only there to be read.
    pub action: Option<Action>,
    /// Whether it is chosen or switched on.
    pub is_lit: bool,
}

pub enum Face {
    Label(String, Ink),
    Button(String),
    /// A frame of the `tools` strip.
    Icon(u32),
    Tile(Tile, Theme),
    /// Lines of text in a box.
    Field(Vec<String>),
    /// How far along the knob is, from 0 to 1.
    Slider(f32),
}

/// The room that a button needs for `text`.
pub fn button_width(text: &str) -> i32 {
    text_width(text) + 4
}

impl Sheet {
    pub fn new(area: Area, border: Ink) -> Sheet {
        Sheet { area, border, controls: Vec::new() }
    }

    /// A sheet of `size` in the middle of a canvas.
    pub fn centred(size: IVec2, canvas: IVec2) -> Sheet {
        Sheet::new(Area { pos: (canvas - size) / 2, size }, Ink::White)
    }

    /// Adds a control. `area` is measured from the sheet's corner.
    pub fn add(
        &mut self,
        area: Area,
        face: Face,
        action: impl Into<Option<Action>>,
    ) -> &mut Control {
        let area = Area { pos: self.area.pos + area.pos, ..area };
        self.controls.push_mut(Control { area, face, action: action.into(), is_lit: false })
    }

    pub fn label(&mut self, text: &str, x: i32, y: i32, ink: Ink) {
        let area = Area::new(x, y, text_width(text), TEXT_HEIGHT);
        self.add(area, Face::Label(text.into(), ink), None);
    }

    /// Adds a button at `at`, and moves `at` past it.
    pub fn button(&mut self, text: &str, at: &mut IVec2, action: Action) -> &mut Control {
        let area = Area { pos: *at, size: ivec2(button_width(text), BUTTON) };
        at.x += area.size.x + 1;
        self.add(area, Face::Button(text.into()), action)
    }

    pub fn control_at(&self, point: IVec2) -> Option<&Control> {
        self.controls
            .iter()
            .find(|control| control.area.contains(point) && control.action.is_some())
    }

    pub fn draw(&self, canvas: &mut Canvas, pointer: Option<IVec2>) {
        canvas.fill(self.area, Ink::Black);
        canvas.outline(self.area, self.border);
        for control in &self.controls {
            let is_under = pointer.is_some_and(|pointer| control.area.contains(pointer));
            control.draw(canvas, is_under && control.action.is_some());
        }
    }
}

impl Control {
    fn draw(&self, canvas: &mut Canvas, is_hovered: bool) {
        let area = self.area;
        let centred = |size: IVec2| area.pos + (area.size - size) / 2;
        let (ground, ink) = match (self.is_lit, is_hovered) {
            (true, _) => (Ink::Yellow, Ink::Black),
            (false, true) => (Ink::Lavender, Ink::White),
            (false, false) if self.action.is_none() => (Ink::Navy, Ink::Slate),
            (false, false) => (Ink::Navy, Ink::Silver),
        };
        match &self.face {
            Face::Label(text, ink) => canvas.text(text, area.pos, *ink),
            Face::Button(text) => {
                canvas.fill(area, ground);
                canvas.text(text, centred(ivec2(text_width(text), TEXT_HEIGHT)), ink);
            }
            Face::Icon(index) => {
                let icon = ART.tools.frame(*index);
                let pos = centred(icon.size);
                canvas.fill(area, ground);
                let inked = |pixel, old| icon.pixel(pixel - pos).map_or(old, |_| ink);
                canvas.paint(Area { pos, size: icon.size }, inked);
            }
            &Face::Tile(tile, theme) => {
                canvas.fill(area.grown(-1), Ink::Navy);
                if self.is_lit || is_hovered {
                    canvas.outline(area, ground);
                }
                draw_swatch(canvas, tile, theme, area.pos + 2);
            }
            Face::Field(lines) => {
                canvas.fill(area, Ink::Navy);
                canvas.outline(area, ground);
                for (line, row) in lines.iter().zip(0..) {
                    canvas.text(line, area.pos + ivec2(2, 2 + row * CHAR.y), Ink::White);
                }
            }
            Face::Slider(along) => {
                let knob = ((area.size.x - 1) as f32 * along).round() as i32;
                let middle = area.pos.y + area.size.y / 2;
                canvas.fill(Area::new(area.pos.x, middle - 1, area.size.x, 3), Ink::Navy);
                canvas.fill(Area::new(area.pos.x, middle - 1, knob, 3), Ink::Blue);
                let ink = if is_hovered { Ink::Yellow } else { Ink::White };
                canvas.fill(Area::new(area.pos.x + knob - 1, middle - 3, 3, 7), ink);
            }
        }
    }
}
