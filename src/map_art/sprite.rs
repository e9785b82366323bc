//! A sprite is a region of an image that may be animated, scaled, flipped and rotated. The map
//! readers in `import` make sprites, and the renderer blits them.
//!
//! A sprite's placement is an affine transform of the *unit square*, from (0, 0) to (1, 1), which
//! its image fills.

use std::ops::Range;
use std::sync::Arc;

use glam::{DAffine2, DVec2, I64Vec2, IVec2, dvec2};

use crate::image::{Color, Image};

/// A blit steps through its source in fixed point, with this many bits of fraction.
const FRACTION_BITS: u32 = 24;
/// Where in a target pixel the source is sampled. It is just off the centre, so that no sample
/// falls on the edge between two tiles, where rounding could give it to neither.
const SAMPLE_OFFSET: DVec2 = DVec2::splat(0.499);

/// A rectangle of an image. It is not empty, and lies wholly inside the image.
#[derive(Clone, Debug)]
pub struct ImageRegion {
    pub(super) image: Arc<Image>,
    /// Pixels of this colour are not drawn. It is premultiplied.
    pub(super) color_key: Color,
    pub(super) pos: IVec2,
    pub size: IVec2,
}

impl ImageRegion {
    /// All of an `image` that is not empty.
    pub fn whole(image: Arc<Image>) -> ImageRegion {
        ImageRegion { pos: IVec2::ZERO, size: image.size, image, color_key: Color::CLEAR }
    }

    /// A copy of it at another `size`, with straight alpha, by the nearest pixels.
    pub fn to_image(&self, size: IVec2) -> Image {
        Image::from_fn(size, |at| {
            let color = self.image.pixel(self.pos + (2 * at + 1) * self.size / (2 * size));
            if color.premultiplied() == self.color_key { Color::CLEAR } else { color }
        })
    }

    /// The part of this region in a rectangle that is measured from its corner, if there is any.
    pub fn part(&self, pos: IVec2, size: IVec2) -> Option<ImageRegion> {
        let [pos, end] = [pos, pos.saturating_add(size)].map(|at| at.clamp(IVec2::ZERO, self.size));
        let part = ImageRegion { pos: self.pos + pos, size: end - pos, ..self.clone() };
        (part.size.min_element() > 0).then_some(part)
    }

    /// The premultiplied colour at a fixed-point position. The region repeats right and down.
    #[inline]
    fn sample(&self, at: I64Vec2) -> Color {
        let wrapped = |at: i64, side: i32| match (at >> FRACTION_BITS) as i32 {
            at if at < side => at,
            at => at % side,
        };
        let at = self.pos + IVec2::new(wrapped(at.x, self.size.x), wrapped(at.y, self.size.y));
        let color = self.image.pixel(at).premultiplied();
        if color == self.color_key { Color::CLEAR } else { color }
    }
}

#[derive(Clone)]
pub struct AnimationFrame {
    pub region: ImageRegion,
    /// When the next frame takes over, in milliseconds from the start of the animation.
    pub end_ms: u64,
}

#[derive(Clone)]
pub struct Sprite {
    /// At least one. A sprite that is not animated has just one, which ends at 0.
    pub frames: Arc<[AnimationFrame]>,
    /// From the unit square to map pixels, relative to wherever the sprite is placed.
    pub transform: DAffine2,
    /// How many times the image repeats within the unit square, across and down.
    pub repeats: DVec2,
    pub opacity: f32,
}

impl Sprite {
    pub fn new(frames: Arc<[AnimationFrame]>, transform: DAffine2) -> Sprite {
        Sprite { frames, transform, repeats: DVec2::ONE, opacity: 1.0 }
    }

    /// A sprite with no animation, stretched to fill a rectangle.
    pub fn still(region: ImageRegion, pos: DVec2, size: DVec2) -> Sprite {
        Sprite::new([AnimationFrame { region, end_ms: 0 }].into(), rectangle(pos, size))
    }

    /// A sprite with no animation, repeated at its own size to fill a rectangle.
    pub fn tiled(region: ImageRegion, pos: DVec2, size: DVec2) -> Sprite {
        Sprite { repeats: size / region.size.as_dvec2(), ..Sprite::still(region, pos, size) }
    }

    /// The same sprite in the same bounding box, turned as [`turn`] does it.
    pub fn turned(self, facings: [IVec2; 2]) -> Sprite {
        let (min, max) = bounds(self.transform);
        let to_box = rectangle(min, max - min);
        Sprite { transform: to_box * turn(facings) * to_box.inverse() * self.transform, ..self }
    }

    /// The index of the frame that shows at `time_ms`, and the span of time for which it stays.
    pub(super) fn frame_at(&self, time_ms: u64) -> (usize, Range<u64>) {
        let period = self.frames[self.frames.len() - 1].end_ms;
        let Some(phase) = time_ms.checked_rem(period) else {
            return (0, 0..u64::MAX);
        };
        let index = self.frames.partition_point(|frame| frame.end_ms <= phase);
        let start_ms = index.checked_sub(1).map_or(0, |previous| self.frames[previous].end_ms);
        let loop_start = time_ms - phase;
        (index, loop_start + start_ms..loop_start.saturating_add(self.frames[index].end_ms))
    }

    /// Blends one frame, multiplied by `tint`, onto a premultiplied `target`. `to_target` takes the
    /// unit square to the target's pixels. With `supersample` each pixel is the mean of four
    /// samples, which a map needs when it is drawn smaller than it is.
    pub(super) fn blit(
        &self,
        frame: usize,
        to_target: DAffine2,
        tint: [f32; 4],
        supersample: bool,
        target: &mut Image,
    ) {
        let region = &self.frames[frame].region;
        let extent = region.size.as_dvec2() * self.repeats;
        let to_source = DAffine2::from_scale(extent) * to_target.inverse();
        // A sprite that is squeezed flat, or too thin to see, would overflow the fixed-point steps.
        let is_too_thin = to_source.matrix2.to_cols_array().iter().any(|step| step.abs() > 1e6);
        if !to_source.is_finite() || is_too_thin {
            return;
        }
        let fixed = |at: DVec2| (at * f64::from(1 << FRACTION_BITS)).as_i64vec2();
        // `across` and `down` are the steps in the source for one pixel of the target.
        let [across, down, extent] = [to_source.x_axis, to_source.y_axis, extent].map(fixed);
        let taps = [across + down, across - down, down - across, -across - down].map(|tap| tap / 4);
        let tint = Color(tint.map(|channel| (channel * self.opacity * 255.0).round() as u8));
        let (min, max) = bounds(to_target);
        let [first, end] =
            [min, max.ceil()].map(|at| at.as_ivec2().clamp(IVec2::ZERO, target.size));
        for y in first.y..end.y {
            let row_start = dvec2(first.x.into(), y.into()) + SAMPLE_OFFSET;
            let mut next = fixed(to_source.transform_point2(row_start));
            let row = &mut target.pixels[(y * target.size.x) as usize..];
            for pixel in &mut row[first.x as usize..end.x as usize] {
                let at = next;
                next = at.saturating_add(across);
                if at.x < 0 || at.y < 0 || at.x >= extent.x || at.y >= extent.y {
                    continue;
                }
                let mut color =
                    if supersample {
                        mean(taps.map(|tap| {
                            region.sample((at + tap).min(extent - 1).max(I64Vec2::ZERO))
                        }))
                    } else {
                        region.sample(at)
                    };
                if tint != Color([u8::MAX; 4]) {
                    color = color.tinted(tint);
                }
                *pixel = color.premultiplied_over(*pixel);
            }
        }
    }
}

/// The transform that takes the unit square to a rectangle.
pub fn rectangle(pos: DVec2, size: DVec2) -> DAffine2 {
    DAffine2::from_translation(pos) * DAffine2::from_scale(size)
}

/// The transform that flips the unit square in place: horizontally, vertically, both or neither.
pub fn mirror(flips: [bool; 2]) -> DAffine2 {
    let flips = DVec2::from(flips.map(f64::from));
    rectangle(flips, 1.0 - 2.0 * flips)
}

/// The transform that makes a picture in the unit square, which faces `from`, face `to`. Each is
/// along an axis. For the opposite way it is mirrored, so that a conveyor stays upright.
pub fn turn([from, to]: [IVec2; 2]) -> DAffine2 {
    match f64::from(from.perp_dot(to)) {
        0.0 => mirror((from * to).cmplt(IVec2::ZERO).into()),
        sine => DAffine2::from_cols(
            dvec2(0.0, sine),
            dvec2(-sine, 0.0),
            dvec2(1.0 + sine, 1.0 - sine) / 2.0,
        ),
    }
}

/// The minimum and maximum corners of the bounding box of the transformed unit square.
pub(super) fn bounds(transform: DAffine2) -> (DVec2, DVec2) {
    let (across, down, zero) = (transform.x_axis, transform.y_axis, DVec2::ZERO);
    let corner = transform.translation;
    (corner + across.min(zero) + down.min(zero), corner + across.max(zero) + down.max(zero))
}

fn mean(colors: [Color; 4]) -> Color {
    let sum = |channel: usize| colors.iter().map(|color| u16::from(color.0[channel])).sum::<u16>();
    Color([0, 1, 2, 3].map(|channel| (sum(channel) / 4) as u8))
}
