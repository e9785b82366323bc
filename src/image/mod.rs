//! The one pixel buffer and the one colour type, for sprites, maps' art, canvases and screenshots.
//!
//! `color` has the palette and alpha blending, `png` reads and writes files, and `formats` reads
//! the other kinds that maps use. Drawing into an image is the job of the program's `Canvas`, and
//! of `map_art`.

mod color;
#[cfg(feature = "import")]
mod formats;
#[cfg(any(feature = "window", feature = "import"))]
mod png;

use glam::{IVec2, ivec2};

pub use color::Color;

/// An image from a file has straight alpha. Blending onto a transparent one leaves it premultiplied.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Image {
    pub size: IVec2,
    /// Row by row.
    pub pixels: Vec<Color>,
}

impl Image {
    pub fn filled(size: IVec2, color: Color) -> Image {
        Image { size, pixels: vec![color; size.element_product() as usize] }
    }

    /// An image with the colour that `color` gives for each position.
    pub fn from_fn(size: IVec2, color: impl Fn(IVec2) -> Color) -> Image {
        let positions = (0..size.y).flat_map(|y| (0..size.x).map(move |x| ivec2(x, y)));
        Image { size, pixels: positions.map(color).collect() }
    }

    /// The colour at `at`, or transparent if that is above or below the image. `at.x` is not
    /// checked, and must be inside.
    #[inline]
    pub fn pixel(&self, at: IVec2) -> Color {
        self.pixels.get((at.y * self.size.x + at.x) as usize).copied().unwrap_or(Color::CLEAR)
    }

    /// Moves the pixels up by `rows`. The rows at the bottom stay as they were.
    pub fn scroll_up(&mut self, rows: i32) {
        self.pixels.copy_within((rows * self.size.x) as usize.., 0);
    }

    /// Whether every pixel is fully transparent.
    pub fn is_blank(&self) -> bool {
        self.pixels.iter().all(|color| color.is_clear())
    }
}
