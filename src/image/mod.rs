//! Images and colours, for everything that is drawn in software.

mod color;
#[cfg(any(feature = "app", feature = "import"))]
mod png;

use glam::{IVec2, ivec2};

pub use color::{Color, Rgba};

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

    /// A picture of the colours that `color` gives for each place.
    pub fn from_fn(size: IVec2, color: impl Fn(IVec2) -> Color) -> Image {
        let places = (0..size.y).flat_map(|y| (0..size.x).map(move |x| ivec2(x, y)));
        Image { size, pixels: places.map(color).collect() }
    }

    #[inline]
    pub fn pixel(&self, at: IVec2) -> Color {
        self.pixels.get((at.y * self.size.x + at.x) as usize).copied().unwrap_or(Color::CLEAR)
    }

    pub fn is_blank(&self) -> bool {
        self.pixels.iter().all(|color| color.is_clear())
    }
}
