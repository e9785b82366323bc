//! Drawing in software: a canvas of palette indices, sprites and a font.
//!
//! Nothing here needs a window. Lengths are whole canvas pixels.

mod canvas;
pub mod display;
mod font;
mod palette;
pub mod pen;
mod sprites;

pub use canvas::{Area, Canvas, Style};
pub use font::{CHAR, GLYPHS, glyph_index, text_width, wrap};
pub use palette::Ink;
pub use sprites::{ART, Sprite, Strip};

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

/// A fixed scramble of a place, for variety that does not flicker.
pub fn noise(x: i32, y: i32) -> u32 {
    let mixed = (x as u32).wrapping_mul(0x9E37_79B1) ^ (y as u32).wrapping_mul(0x85EB_CA77);
    (mixed ^ (mixed >> 15)).wrapping_mul(0x2C1B_3C6D) >> 12
}
