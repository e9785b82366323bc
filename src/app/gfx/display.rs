//! The canvas on which a screen (play, a menu and so on) draws the game's picture, and where that
//! goes in the window: centred, at a whole-number scale, with no smoothing.
//!
//! Window lengths here are real pixels of the monitor, whatever scaling the desktop applies.

use glam::{IVec2, Vec2};

use super::{Canvas, Color, Image, PICTURE, Rect, frame, text_scale, window_size};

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

    /// The scale for text that is drawn beside or over the picture. Every viewport has the same.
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

/// Holds the game's picture while a screen draws it.
pub struct Display {
    /// What the next [`Display::show`] puts in the window.
    pub canvas: Canvas,
    /// A level in its map's own art, which shows through the transparent parts of the canvas. Its
    /// size is a whole multiple of the canvas's. Showing the picture uses it up.
    pub map_image: Option<Image>,
    /// Where the picture was last shown, if that was not in the centre.
    off_centre: Option<Viewport>,
}

impl Display {
    pub fn new() -> Display {
        Display { canvas: Canvas::new(PICTURE), map_image: None, off_centre: None }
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
        self.off_centre.unwrap_or(Viewport::fitting(self.canvas.size(), window_size()))
    }

    /// Draws the canvas in the window. Call it once a frame.
    pub fn show(&mut self) -> Viewport {
        self.off_centre = None;
        frame::show_picture(self.take_picture(), self.viewport());
        self.viewport()
    }

    /// Like [`Display::show`], but for the hitbox overlay: anywhere in the window, and under a
    /// translucent `tint`.
    pub fn show_under(&mut self, tint: Color, viewport: Viewport) {
        self.off_centre = Some(viewport);
        let mut picture = self.take_picture();
        picture.pixels.iter_mut().for_each(|pixel| *pixel = tint.over(*pixel));
        frame::show_picture(picture, viewport);
    }

    fn take_picture(&mut self) -> Image {
        let Some(mut image) = self.map_image.take() else { return self.canvas.image().clone() };
        self.canvas.composite_onto(&mut image);
        image
    }
}

#[cfg(test)]
mod tests {
    use glam::ivec2;

    use super::*;

    #[test]
    fn the_screen_is_centred_at_the_largest_whole_scale() {
        let fitted = Viewport::fitting(PICTURE, ivec2(1000, 700));
        assert_eq!(fitted, Viewport { area: Rect::new(180, 30, 640, 640), scale: 5 });
        assert_eq!(Viewport::fitting(PICTURE, ivec2(0, 90)).scale, 1);
    }
}
