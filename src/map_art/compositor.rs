//! Composites cached layer chunks for the renderer, skipping hidden pixels.
//!
//! Most of a view's cost is in waiting for memory. So the chunks come from the front to the back,
//! and what a nearer one hides is never read.

use glam::IVec2;

use crate::image::{Color, Image};

/// The side of a chunk, in pixels of the view. A row of it has one bit each in a [`Columns`].
pub(super) const CHUNK_SIDE: i32 = Columns::BITS as i32;
/// This many of a chunk's rows share a [`Coverage`], so that those are little to read.
const ROWS: i32 = 8;

/// A set of a chunk's columns, with the leftmost in the lowest bit.
type Columns = u64;

fn span(first: i32, last: i32) -> Columns {
    Columns::MAX << first & Columns::MAX >> (CHUNK_SIDE - 1 - last)
}

#[derive(Clone, Copy, Default)]
struct Coverage {
    /// Where any of the rows is not clear.
    shown: Columns,
    /// Where all of them are opaque.
    opaque: Columns,
}

/// A square of pixels.
#[derive(Default)]
pub(super) struct Chunk {
    pixels: Vec<Color>,
    coverage: [Coverage; (CHUNK_SIDE / ROWS) as usize],
}

impl Chunk {
    /// One that `draw` has drawn, from clear.
    pub fn new(draw: impl FnOnce(&mut Image)) -> Chunk {
        let mut image = Image::filled(IVec2::splat(CHUNK_SIDE), Color::CLEAR);
        draw(&mut image);
        let mut chunk = Chunk { pixels: image.pixels, ..Chunk::default() };
        let groups = chunk.pixels.chunks((ROWS * CHUNK_SIDE) as usize);
        for (coverage, pixels) in chunk.coverage.iter_mut().zip(groups) {
            for x in 0..CHUNK_SIDE as usize {
                let column =
                    pixels[x..].iter().step_by(CHUNK_SIDE as usize).map(|pixel| pixel.0[3]);
                let (any, all) = column.fold((0, u8::MAX), |(any, all), it| (any | it, all & it));
                coverage.shown |= Columns::from(any > 0) << x;
                coverage.opaque |= Columns::from(all == u8::MAX) << x;
            }
        }
        chunk
    }
}

/// A part of a chunk's row that is to be laid on a band.
struct Run<'a> {
    pixels: &'a [Color],
    /// Where in the band the first goes.
    index: u32,
    /// Whether it can be copied, since each pixel is opaque or will be hidden.
    is_opaque: bool,
}

/// Few enough rows of a view to stay in the processor's cache while they are painted.
pub(super) struct Compositor<'a> {
    size: IVec2,
    /// From the front to the back.
    runs: Vec<Run<'a>>,
    /// For each row, the columns that `runs` hide. They begin a chunk to the left of the band and end
    /// beyond it, for the chunks that stick out.
    hidden: Vec<Columns>,
}

impl<'a> Compositor<'a> {
    pub fn new(size: IVec2) -> Compositor<'a> {
        let words = ((size.x / CHUNK_SIDE + 3) * size.y) as usize;
        Compositor { size, runs: Vec::with_capacity(3 * words), hidden: vec![0; words] }
    }

    /// Adds a chunk behind all that came before. Its corner is at `at`, and some of it is inside.
    pub fn put_behind(&mut self, chunk: &'a Chunk, at: IVec2) {
        let (first, end) = ((-at).max(IVec2::ZERO), (self.size - at).min(IVec2::splat(CHUNK_SIDE)));
        let inside = span(first.x, end.x - 1);
        let (word, shift) = ((at.x + CHUNK_SIDE) / CHUNK_SIDE, (at.x + CHUNK_SIDE) % CHUNK_SIDE);
        let stride = self.hidden.len() as i32 / self.size.y;
        for y in first.y..end.y {
            let Coverage { shown, opaque } = chunk.coverage[(y / ROWS) as usize];
            if shown == 0 {
                continue;
            }
            let words = &mut self.hidden[((at.y + y) * stride + word) as usize..][..2];
            let hidden = u128::from(words[0]) | u128::from(words[1]) << CHUNK_SIDE;
            let open = !(hidden >> shift) as Columns;
            let seen = shown & open & inside;
            if seen == 0 {
                continue;
            }
            let hidden = hidden | u128::from(opaque) << shift;
            (words[0], words[1]) = (hidden as Columns, (hidden >> CHUNK_SIDE) as Columns);
            let (left, right) = (seen.trailing_zeros() as i32, seen.ilog2() as i32);
            let pixels =
                &chunk.pixels[(y * CHUNK_SIDE + left) as usize..=(y * CHUNK_SIDE + right) as usize];
            let index = ((at.y + y) * self.size.x + at.x + left) as u32;
            self.runs.push(Run {
                pixels,
                index,
                is_opaque: span(left, right) & open & !opaque == 0,
            });
        }
    }

    /// Lays the chunks on the band's `pixels`.
    pub fn draw(self, pixels: &mut [Color]) {
        for run in self.runs.iter().rev() {
            let under = &mut pixels[run.index as usize..][..run.pixels.len()];
            if run.is_opaque {
                under.copy_from_slice(run.pixels);
            } else {
                under
                    .iter_mut()
                    .zip(run.pixels)
                    .for_each(|(pixel, &top)| *pixel = top.premultiplied_over(*pixel));
            }
        }
    }
}

#[test]
fn leaving_out_what_is_hidden_changes_no_pixel() {
    use glam::ivec2;
    let mut random = fastrand::Rng::with_seed(8);
    for _ in 0..100 {
        let size = ivec2(random.i32(1..200), random.i32(1..=CHUNK_SIDE));
        let mut scatter = |_| {
            // Blocks that are clear, see-through or opaque, and need not line up with the groups of rows.
            let block = random.usize(1..40);
            let opacities: [u8; 7] = std::array::from_fn(|_| [0, 90, 255, 255][random.usize(..4)]);
            let chunk = Chunk::new(|image| {
                for (index, pixel) in image.pixels.iter_mut().enumerate() {
                    let opacity = opacities[(index % 64 / block + 3 * (index / 64 / block)) % 7];
                    *pixel = Color([random.u8(..=opacity), 0, 0, opacity]);
                }
            });
            (chunk, ivec2(random.i32(1 - CHUNK_SIDE..size.x), random.i32(1 - CHUNK_SIDE..size.y)))
        };
        let chunks: Vec<_> = (0..8).map(&mut scatter).collect();

        let mut pixels = vec![Color([0, 200, 0, 255]); size.element_product() as usize];
        let (mut plain, mut band) = (pixels.clone(), Compositor::new(size));
        chunks.iter().for_each(|(chunk, at)| band.put_behind(chunk, *at));
        band.draw(&mut pixels);
        for (chunk, at) in chunks.iter().rev() {
            for (&top, index) in chunk.pixels.iter().zip(0..) {
                let place = *at + ivec2(index % CHUNK_SIDE, index / CHUNK_SIDE);
                if place.min_element() >= 0 && place.cmplt(size).all() {
                    let pixel = &mut plain[(place.y * size.x + place.x) as usize];
                    *pixel = top.premultiplied_over(*pixel);
                }
            }
        }
        assert!(pixels == plain, "{size}");
    }
}
