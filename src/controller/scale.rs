//! [`Scale`]: the edge between your game's `f32` pixels and the integers inside.

use glam::{IVec2, Vec2, ivec2, vec2};

use super::TICK_RATE;
use crate::collide::{Aabb, Cell, PX, Sub, TILE};

/// Converts between the pixels of a game with square tiles of any size, and sub-pixels, of which a
/// tile always has [`TILE`]. One cell of the grid is one of your tiles.
///
/// ```
/// use snap8::controller::Scale;
///
/// const SCALE: Scale = Scale::new(16.0);
/// let body = SCALE.aabb(32.0, 18.0, 12.0, 14.0);
/// assert_eq!(SCALE.rect(body), [32.0, 18.0, 12.0, 14.0]);
/// assert_eq!(SCALE.pixels(SCALE.speed(120.0)), 2.0); // in one tick
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Scale {
    tile_size: f32,
}

impl Scale {
    /// The scale of tiles that are `tile_size` pixels wide. It panics unless that is above zero.
    pub const fn new(tile_size: f32) -> Scale {
        assert!(tile_size > 0.0 && tile_size.is_finite(), "a tile's size must be above zero");
        Scale { tile_size }
    }

    /// A length, or a speed in a tick, from pixels.
    pub fn length(self, pixels: f32) -> Sub {
        self.rounded(pixels.into())
    }

    /// A speed, from pixels a second.
    pub fn speed(self, pixels_a_second: f32) -> Sub {
        self.rounded(f64::from(pixels_a_second) / f64::from(TICK_RATE))
    }

    /// A gain of speed in a tick, such as gravity, from pixels a second squared.
    pub fn acceleration(self, pixels_a_second_squared: f32) -> Sub {
        self.rounded(f64::from(pixels_a_second_squared) / f64::from(TICK_RATE * TICK_RATE))
    }

    /// A position or a motion, from pixels.
    pub fn vector(self, x: f32, y: f32) -> IVec2 {
        ivec2(self.length(x), self.length(y))
    }

    /// A box, from its top-left corner and its size in pixels. Its edges are rounded, and not its
    /// size, so a box that is flush with a tile stays flush.
    pub fn aabb(self, x: f32, y: f32, width: f32, height: f32) -> Aabb {
        let edge = |start: f32, size: f32| self.rounded(f64::from(start) + f64::from(size));
        let (pos, end) = (self.vector(x, y), ivec2(edge(x, width), edge(y, height)));
        Aabb::new(pos, (end - pos).max(IVec2::ONE))
    }

    /// The cell that holds a point in pixels.
    pub fn cell(self, x: f32, y: f32) -> Cell {
        let [x, y] = [x, y].map(|pixels| (pixels / self.tile_size).floor() as i32);
        Cell::new(x, y)
    }

    /// A length in pixels.
    pub fn pixels(self, length: Sub) -> f32 {
        self.exact_pixels(length) as f32
    }

    /// A position or a motion in pixels.
    pub fn point(self, vector: IVec2) -> Vec2 {
        vec2(self.pixels(vector.x), self.pixels(vector.y))
    }

    /// A box in pixels: its left, top, width and height.
    pub fn rect(self, aabb: Aabb) -> [f32; 4] {
        [aabb.pos.x, aabb.pos.y, aabb.size.x, aabb.size.y].map(|length| self.pixels(length))
    }

    /// A length in pixels, for a sentence. It is exact with tiles of 8 px. With larger ones, two
    /// decimal places are about as fine as a sub-pixel.
    pub(crate) fn shown(self, length: Sub) -> f64 {
        let parts = if self.tile_size > 8.0 { 100.0 } else { f64::from(PX) };
        (self.exact_pixels(length) * parts).round() / parts
    }

    fn exact_pixels(self, length: Sub) -> f64 {
        f64::from(length) * f64::from(self.tile_size) / f64::from(TILE)
    }

    fn rounded(self, pixels: f64) -> Sub {
        (pixels * f64::from(TILE) / f64::from(self.tile_size)).round() as Sub
    }
}

/// Tiles of 8 px, at which a pixel is [`PX`].
impl Default for Scale {
    fn default() -> Scale {
        Scale::new(8.0)
    }
}
