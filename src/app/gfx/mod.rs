//! Drawing, for the screens (play, the menus and so on), their views of a level and the user
//! interface. The *tools* are the hitbox overlay, the lab and the editor, and *notices* are short
//! messages such as the solver's verdict.
//!
//! Everything is drawn in software, and OpenGL only shows the result. That costs less than many small
//! shapes do under software OpenGL, gives screenshots and GIFs exactly what the window shows, and
//! lets tests draw with no display. A frame has two layers:
//!
//! - The **picture** is the game's small view. A screen draws it on the [`Display`]'s [`Canvas`], and
//!   the graphics card enlarges it by a whole number.
//! - The **framebuffer** lies over it, transparent, for tools and notices. It has one pixel to a
//!   *point*, and is enlarged to cover the window. A [`Pen`] draws lines and text in it.
//!
//! Tools are laid out in **points**. A point is a whole number of window pixels ([`text_scale`]).
//! It is never less than the *pixel ratio*, the monitor's pixels to one of the desktop or the web
//! page, so the tools' letters are at least 12 CSS pixels high.
//!
//! Read `canvas`, `display` and `pen` to draw something, then `frame` and `presenter` for how it
//! reaches the window. `font`, `glyphs` and `sprites` hold what there is to draw.

mod canvas;
mod display;
mod font;
mod frame;
mod glyphs;
mod pen;
mod presenter;
mod rect;
mod sprites;

use std::hash::{BuildHasher, Hasher};

pub use canvas::{Canvas, SpriteStyle};
pub use display::{Display, Viewport};
pub use font::{Font, PIXEL_CHAR, TOOL_CHAR, text_width, wrap};
pub use frame::{
    FrameLayer, begin_frame, screenshot, text_scale, window_size, with_frame, with_picture,
};
pub use glyphs::ACCENT_HEIGHT;
pub use pen::{Pen, whole_points, window_pen};
pub use presenter::{Presenter, desktop_scale};
pub use rect::Rect;
pub use sprites::{art, use_art};

pub use crate::content::sprites::Strip;
pub use snap8::image::{Color, Image};

use glam::IVec2;
use snap8::collide::{PX, TILE};

/// The size of the game's picture, in pixels.
pub const PICTURE: IVec2 = IVec2::splat(128);

/// The side of a cell, in pixels.
pub const CELL: i32 = TILE / PX;

/// The pixel nearest to a position in the simulation's sub-pixels.
pub fn to_pixels(point: IVec2) -> IVec2 {
    (point + PX / 2).div_euclid(IVec2::splat(PX))
}

/// A hash of a position, for decoration that looks random but is the same in every frame.
pub fn noise(x: i32, y: i32) -> u32 {
    let mixed = (x as u32).wrapping_mul(0x9E37_79B1) ^ (y as u32).wrapping_mul(0x85EB_CA77);
    (mixed ^ (mixed >> 15)).wrapping_mul(0x2C1B_3C6D) >> 12
}

/// A hash that tells whether pixels have changed, far more cheaply than keeping a copy of them does.
pub fn hash_pixels(pixels: &[Color]) -> u64 {
    let mut hasher = foldhash::fast::FixedState::default().build_hasher();
    // The hasher is quickest when it takes 128 bits at a time, which is four pixels.
    let bits = |color: Color| u128::from(u32::from_le_bytes(color.0));
    let (fours, rest) = pixels.as_chunks();
    for &[a, b, c, d] in fours {
        hasher.write_u128(bits(a) | bits(b) << 32 | bits(c) << 64 | bits(d) << 96);
    }
    rest.iter().for_each(|&color| hasher.write_u128(bits(color)));
    hasher.finish()
}
