//! A part of a picture, sized, flipped and turned, and how it is drawn.

use std::ops::Range;
use std::sync::Arc;

use glam::{DAffine2, DVec2, I64Vec2, IVec2, dvec2};

use super::Rgba;

/// Places in a picture are stepped through in whole numbers, with this many bits of fraction.
const FRACTION: u32 = 24;
/// Where a pixel is sampled. It is just off the middle, so that no sample falls on the edge
/// between two tiles, where rounding could give it to neither.
const SAMPLE: DVec2 = DVec2::splat(0.499);

/// A picture that a map refers to, ready to be drawn.
pub struct Bitmap {
    size: IVec2,
    /// Row by row, each colour already multiplied by its opacity.
    pixels: Vec<Rgba>,
}

impl Bitmap {
    /// A picture from its pixels, row by row, as red, green, blue and opacity.
    pub fn new(size: IVec2, mut pixels: Vec<[u8; 4]>) -> Result<Bitmap, String> {
        if size.min_element() < 1 || size.as_i64vec2().element_product() != pixels.len() as i64 {
            return Err("a picture's pixels do not match its size".into());
        }
        pixels.iter_mut().for_each(|pixel| *pixel = premultiplied(*pixel));
        Ok(Bitmap { size, pixels })
    }

    /// Pixels across and down.
    pub fn size(&self) -> IVec2 {
        self.size
    }
}

/// A rectangle of a picture. It is not empty, and lies wholly inside.
#[derive(Clone)]
pub(super) struct Cut {
    pub bitmap: Arc<Bitmap>,
    /// The colour key: pixels of this colour, premultiplied, are not drawn.
    pub clear: Rgba,
    pub pos: IVec2,
    pub size: IVec2,
}

impl Cut {
    /// The part of this that is in a rectangle measured from its corner, if there is any.
    pub fn part(&self, pos: IVec2, size: IVec2) -> Option<Cut> {
        let [pos, end] = [pos, pos.saturating_add(size)].map(|at| at.clamp(IVec2::ZERO, self.size));
        let cut = Cut { pos: self.pos + pos, size: end - pos, ..self.clone() };
        (cut.size.min_element() > 0).then_some(cut)
    }

    /// The pixel at a place in fixed point. The cut repeats to the right and downwards.
    #[inline]
    fn pixel(&self, at: I64Vec2) -> Rgba {
        let wrapped = |at: i64, side: i32| match (at >> FRACTION) as i32 {
            at if at < side => at,
            at => at % side,
        };
        let at = self.pos + IVec2::new(wrapped(at.x, self.size.x), wrapped(at.y, self.size.y));
        let pixel = self.bitmap.pixels[(at.y * self.bitmap.size.x + at.x) as usize];
        if pixel == self.clear { [0; 4] } else { pixel }
    }
}

/// A step of an animation.
#[derive(Clone)]
pub(super) struct Frame {
    pub cut: Cut,
    /// When it gives way to the next, in milliseconds from the start of the first.
    pub until: u64,
}

#[derive(Clone)]
pub(super) struct Stamp {
    /// At least one, and only one if it is still.
    pub frames: Arc<[Frame]>,
    /// From the unit square, which the picture fills, to pixels from the place of a piece.
    pub shape: DAffine2,
    /// How many times the picture goes into that square, across and down.
    pub repeats: DVec2,
    pub opacity: f32,
}

/// A square of pixels to draw on.
pub(super) struct Target<'a> {
    pub pixels: &'a mut [Rgba],
    pub side: i32,
    /// Whether to average four samples, as is needed when the map is drawn smaller than it is.
    pub is_smoothed: bool,
}

impl Stamp {
    /// A still picture that fills a rectangle.
    pub fn still(cut: Cut, pos: DVec2, size: DVec2) -> Stamp {
        Stamp::new([Frame { cut, until: 0 }].into(), rectangle(pos, size))
    }

    /// A still picture at its own size, repeated to fill a rectangle.
    pub fn tiled(cut: Cut, pos: DVec2, size: DVec2) -> Stamp {
        Stamp { repeats: size / cut.size.as_dvec2(), ..Stamp::still(cut, pos, size) }
    }

    pub fn new(frames: Arc<[Frame]>, shape: DAffine2) -> Stamp {
        Stamp { frames, shape, repeats: DVec2::ONE, opacity: 1.0 }
    }

    /// Which frame it shows at a time in milliseconds, and for which times that is so.
    pub fn frame_at(&self, time: u64) -> (usize, Range<u64>) {
        let period = self.frames[self.frames.len() - 1].until;
        let Some(phase) = time.checked_rem(period) else {
            return (0, 0..u64::MAX);
        };
        let index = self.frames.partition_point(|frame| frame.until <= phase);
        let since = index.checked_sub(1).map_or(0, |last| self.frames[last].until);
        let (frame, start) = (&self.frames[index], time - phase);
        (index, start + since..start.saturating_add(frame.until))
    }

    /// Draws a frame times `tint`. `place` takes the unit square to the target's pixels.
    pub fn draw(&self, frame: usize, place: DAffine2, tint: [f32; 4], target: &mut Target) {
        let cut = &self.frames[frame].cut;
        let extent = cut.size.as_dvec2() * self.repeats;
        let source = DAffine2::from_scale(extent) * place.inverse();
        // A stamp that is squeezed flat, or too thin to see, would overflow the steps.
        if !source.is_finite() || source.matrix2.to_cols_array().iter().any(|n| n.abs() > 1e6) {
            return;
        }
        let fixed = |at: DVec2| (at * f64::from(1 << FRACTION)).as_i64vec2();
        let [across, down, extent] = [source.x_axis, source.y_axis, extent].map(fixed);
        let taps = [across + down, across - down, down - across, -across - down].map(|tap| tap / 4);
        let tint = tint.map(|part| (part * self.opacity * 255.0).round() as u8);
        let (min, max) = bounds(place);
        let within = |at: DVec2| at.as_ivec2().clamp(IVec2::ZERO, IVec2::splat(target.side));
        let (first, end) = (within(min), within(max.ceil()));
        for y in first.y..end.y {
            let mut next = fixed(source.transform_point2(dvec2(first.x.into(), y.into()) + SAMPLE));
            let row = &mut target.pixels[(y * target.side) as usize..];
            for pixel in &mut row[first.x as usize..end.x as usize] {
                let at = next;
                next = at.saturating_add(across);
                if at.x < 0 || at.y < 0 || at.x >= extent.x || at.y >= extent.y {
                    continue;
                }
                let mut colour = match target.is_smoothed {
                    true => mean(
                        taps.map(|tap| cut.pixel((at + tap).min(extent - 1).max(I64Vec2::ZERO))),
                    ),
                    false => cut.pixel(at),
                };
                if tint != [u8::MAX; 4] {
                    colour = [0, 1, 2, 3].map(|part| product(colour[part], tint[part]));
                }
                *pixel = over(colour, *pixel);
            }
        }
    }
}

/// Takes the unit square to a rectangle.
pub(super) fn rectangle(pos: DVec2, size: DVec2) -> DAffine2 {
    DAffine2::from_translation(pos) * DAffine2::from_scale(size)
}

/// Mirrors the unit square onto itself, left to right and top to bottom.
pub(super) fn mirror(flips: [bool; 2]) -> DAffine2 {
    let flips = DVec2::from(flips.map(f64::from));
    rectangle(flips, 1.0 - 2.0 * flips)
}

/// The least and the greatest corner of the box round what `shape` makes of the unit square.
pub(super) fn bounds(shape: DAffine2) -> (DVec2, DVec2) {
    let (across, down, zero) = (shape.x_axis, shape.y_axis, DVec2::ZERO);
    let corner = shape.translation;
    (corner + across.min(zero) + down.min(zero), corner + across.max(zero) + down.max(zero))
}

/// The product of two fractions of 255.
#[inline]
pub(super) fn product(a: u8, b: u8) -> u8 {
    let product = u16::from(a) * u16::from(b) + 128;
    ((product + (product >> 8)) >> 8) as u8
}

pub(super) fn premultiplied([red, green, blue, opacity]: Rgba) -> Rgba {
    [product(red, opacity), product(green, opacity), product(blue, opacity), opacity]
}

/// `top` laid on `ground`. Both are multiplied by their opacity.
#[inline]
pub(super) fn over(top: Rgba, ground: Rgba) -> Rgba {
    // Two channels at a time, with 16 bits for each. What is left of the ground is in 256ths, so
    // that the answer is simply the high byte.
    const EVEN: u32 = 0x00FF_00FF;
    let (top, ground) = (u32::from_le_bytes(top), u32::from_le_bytes(ground));
    let dimmed = |pair: u32| ((pair & EVEN) * (256 - (top >> 24))) & !EVEN;
    top.wrapping_add(dimmed(ground) >> 8 | dimmed(ground >> 8)).to_le_bytes()
}

fn mean(colours: [Rgba; 4]) -> Rgba {
    let sum = |part: usize| colours.iter().map(|colour| u16::from(colour[part])).sum::<u16>();
    [0, 1, 2, 3].map(|part| (sum(part) / 4) as u8)
}
