//! Shows a canvas in the window: at a whole-number scale, centred, with no smoothing.
//!
//! Window lengths here are real pixels of the monitor, whatever scaling the desktop applies.

use glam::{IVec2, Vec2};
use macroquad::miniquad::window::{dpi_scale, screen_size};
use macroquad::prelude::{DrawTextureParams, FilterMode, Rect, Texture2D, WHITE, draw_texture_ex};

use super::{Area, Canvas, Pen, SCREEN};

pub fn window_size() -> IVec2 {
    Vec2::from(screen_size()).as_ivec2()
}

/// A pen that may draw anywhere in the window.
pub fn window_pen() -> Pen {
    Pen { clip: Area { pos: IVec2::ZERO, size: window_size() } }
}

/// Where a canvas is in the window.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Viewport {
    /// In window pixels.
    pub area: Area,
    /// Window pixels to one of the canvas.
    pub scale: i32,
}

impl Viewport {
    /// The largest whole-number scale at which `canvas` fits in `window`, centred.
    pub fn fitting(canvas: IVec2, window: IVec2) -> Viewport {
        let scale = (window / canvas).min_element().max(1);
        let size = canvas * scale;
        Viewport { area: Area { pos: (window - size) / 2, size }, scale }
    }

    /// The scale for text that is drawn beside or over the picture.
    pub fn text_scale(self) -> i32 {
        // Small enough for about 45 lines in the picture's height.
        (self.area.size.y / 320).max(1)
    }

    /// Where a point of the canvas is in the window.
    pub fn to_window(self, point: Vec2) -> Vec2 {
        self.area.pos.as_vec2() + point * self.scale as f32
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
    texture: Option<Texture2D>,
}

impl Display {
    pub fn new() -> Display {
        Display { canvas: Canvas::new(SCREEN), texture: None }
    }

    /// The canvas, at `size`. It may still hold the last frame.
    pub fn canvas_of(&mut self, size: IVec2) -> &mut Canvas {
        if self.canvas.size() != size {
            self.canvas = Canvas::new(size);
        }
        &mut self.canvas
    }

    pub fn viewport(&self) -> Viewport {
        Viewport::fitting(self.canvas.size(), window_size())
    }

    /// Draws the canvas in the window. Call it once a frame.
    pub fn show(&mut self) -> Viewport {
        let viewport = self.viewport();
        self.show_parts(viewport, &[self.canvas.area()]);
        viewport
    }

    /// Like [`Display::show`], for only some parts of the canvas, and with the canvas anywhere.
    pub fn show_parts(&mut self, viewport: Viewport, parts: &[Area]) {
        let rgba: Vec<_> = self.canvas.pixels().iter().map(|ink| ink.rgba()).collect();
        let (size, bytes) = (self.canvas.size(), rgba.as_flattened());
        let texture = match self.texture.take().filter(|old| old.size() == size.as_vec2()) {
            Some(texture) => {
                texture.update_from_bytes(size.x as u32, size.y as u32, bytes);
                texture
            }
            None => crisp_texture(size, bytes),
        };
        for part in parts {
            let (pos, size) = (part.pos.as_vec2(), part.size.as_vec2());
            let corner = viewport.to_window(pos) / dpi_scale();
            let params = DrawTextureParams {
                source: Some(Rect::new(pos.x, pos.y, size.x, size.y)),
                dest_size: Some(size * viewport.scale as f32 / dpi_scale()),
                ..Default::default()
            };
            draw_texture_ex(&texture, corner.x, corner.y, WHITE, params);
        }
        self.texture = Some(texture);
    }
}

/// A texture that keeps hard edges when it is enlarged.
pub fn crisp_texture(size: IVec2, rgba: &[u8]) -> Texture2D {
    let texture = Texture2D::from_rgba8(size.x as u16, size.y as u16, rgba);
    texture.set_filter(FilterMode::Nearest);
    texture
}

#[cfg(test)]
mod tests {
    use glam::ivec2;

    use super::*;

    #[test]
    fn the_screen_is_centred_at_the_largest_whole_scale() {
        let fitted = Viewport::fitting(SCREEN, ivec2(1000, 700));
        assert_eq!(fitted, Viewport { area: Area::new(180, 30, 640, 640), scale: 5 });
        assert_eq!(Viewport::fitting(SCREEN, ivec2(0, 90)).scale, 1);
    }
}
