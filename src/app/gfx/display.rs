//! Shows a canvas in the window: at a whole-number scale, centred, with no smoothing.
//!
//! Window lengths here are real pixels of the monitor, whatever scaling the desktop applies.

use glam::{IVec2, Vec2};

use super::{Canvas, Color, Rect, SCREEN, Scene, sheet, text_scale, window_size};

/// Where a canvas is in the window.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Viewport {
    /// In window pixels.
    pub area: Rect,
    /// Window pixels to one of the canvas.
    pub scale: i32,
}

impl Viewport {
    /// The largest whole-number scale at which `canvas` fits in `window`, centred.
    pub fn fitting(canvas: IVec2, window: IVec2) -> Viewport {
        let scale = (window / canvas).min_element().max(1);
        let size = canvas * scale;
        Viewport { area: Rect { pos: (window - size) / 2, size }, scale }
    }

    /// The scale for text that is drawn beside or over the picture.
    pub fn text_scale(self) -> i32 {
        text_scale()
    }

    /// Where a point of the canvas is in the window.
    pub fn to_window(self, point: Vec2) -> Vec2 {
        self.area.pos.as_vec2() + point * self.scale as f32
    }

    /// Where a part of the canvas is in the window.
    pub fn area_of(self, part: Rect) -> Rect {
        Rect { pos: self.area.pos + part.pos * self.scale, size: part.size * self.scale }
    }

    /// Where a point of the window is on the canvas.
    pub fn to_canvas(self, point: Vec2) -> Vec2 {
        (point - self.area.pos.as_vec2()) / self.scale as f32
    }
}

/// The picture that is in the window.
pub struct Display {
    /// What the next [`Display::show`] puts there. A screen draws on it.
    pub canvas: Canvas,
    /// What shows through the canvas in the next frame only, if anything.
    pub scene: Option<Scene>,
    /// Where it was last shown, if that was not in the middle.
    place: Option<Viewport>,
}

impl Display {
    pub fn new() -> Display {
        Display { canvas: Canvas::new(SCREEN), scene: None, place: None }
    }

    /// The canvas, at `size`. It may still hold the last frame.
    pub fn canvas_of(&mut self, size: IVec2) -> &mut Canvas {
        if self.canvas.size() != size {
            self.canvas = Canvas::new(size);
        }
        &mut self.canvas
    }

    /// Where the canvas is in the window.
    pub fn viewport(&self) -> Viewport {
        self.place.unwrap_or(Viewport::fitting(self.canvas.size(), window_size()))
    }

    /// Draws the canvas in the window. Call it once a frame.
    pub fn show(&mut self) -> Viewport {
        self.place = None;
        sheet::show(self.picture(), self.viewport());
        self.viewport()
    }

    /// Like [`Display::show`], with the canvas anywhere, as one part of a tool, under a see-through
    /// `veil`. That is laid on before the picture is enlarged, which is far less work.
    pub fn show_under(&mut self, veil: Color, viewport: Viewport) {
        self.place = Some(viewport);
        let mut picture = self.picture();
        picture.pixels.iter_mut().for_each(|pixel| *pixel = veil.over(Color(*pixel)).0);
        sheet::draw(|sheet| sheet.paste_scene(&picture, viewport));
    }

    fn picture(&mut self) -> Scene {
        let Some(mut scene) = self.scene.take() else { return Scene::from(&self.canvas) };
        scene.cover(&self.canvas);
        scene
    }
}

#[cfg(test)]
mod tests {
    use glam::ivec2;

    use super::*;

    #[test]
    fn the_screen_is_centred_at_the_largest_whole_scale() {
        let fitted = Viewport::fitting(SCREEN, ivec2(1000, 700));
        assert_eq!(fitted, Viewport { area: Rect::new(180, 30, 640, 640), scale: 5 });
        assert_eq!(Viewport::fitting(SCREEN, ivec2(0, 90)).scale, 1);
    }
}
