//! Drawing: a canvas with its sprites and fonts, the display that shows it in
//! the window, and a pen for thin lines on a clear sheet over that. The monitor shows both layers.

mod canvas;
mod display;
mod font;
mod glyphs;
mod pen;
mod presenter;
mod scene;
mod sheet;
mod sprites;

use std::hash::BuildHasher;

pub use canvas::{Canvas, Rect, Style};
pub use display::{Display, Viewport};
pub use font::{CHAR, Font, LETTER, text_width, wrap};
pub use pen::{Pen, window_pen};
pub use presenter::{Presenter, desktop_scale};
pub use scene::Scene;
pub use sheet::{Frame, begin_frame, text_scale, window_size, with_frame, with_picture};
pub use sprites::{art, use_art};

pub use crate::content::sprites::Strip;
pub use snap8::image::Image;
pub use snap8::image::{Color, Rgba};

use glam::IVec2;
use snap8::collide::{PX, TILE};

/// The game's screen.
pub const SCREEN: IVec2 = IVec2::splat(128);

/// The side of a tile, in pixels.
pub const CELL: i32 = TILE / PX;

/// The pixel nearest to a point of the simulation.
pub fn to_pixels(point: IVec2) -> IVec2 {
    (point + PX / 2).div_euclid(IVec2::splat(PX))
}

/// A hash of a place, for variety that is the same in every frame.
pub fn noise(x: i32, y: i32) -> u32 {
    let mixed = (x as u32).wrapping_mul(0x9E37_79B1) ^ (y as u32).wrapping_mul(0x85EB_CA77);
    (mixed ^ (mixed >> 15)).wrapping_mul(0x2C1B_3C6D) >> 12
}

/// Tells whether pixels have changed, far more cheaply than keeping a copy of them does.
pub fn fingerprint(pixels: &[Rgba]) -> u64 {
    foldhash::fast::FixedState::default().hash_one(pixels.as_flattened())
}
