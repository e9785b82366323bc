//! A square of pre-drawn map art, which the renderer caches and composites into each frame.

use glam::IVec2;

use crate::image::{Color, Image};

/// The side of a chunk, in pixels of the target image.
pub(super) const CHUNK_SIDE: i32 = 64;

/// Most rows are wholly transparent or wholly opaque, and need no blending.
#[derive(Clone, Copy)]
enum RowOpacity {
    Transparent,
    Opaque,
    Mixed,
}

#[derive(Default)]
pub(super) struct Chunk {
    /// Premultiplied, and [`CHUNK_SIDE`] pixels square.
    image: Image,
    rows: Vec<RowOpacity>,
}

impl Chunk {
    pub fn new(image: Image) -> Chunk {
        let opacity = |row: &[Color]| {
            if row.iter().all(|pixel| pixel.is_clear()) {
                RowOpacity::Transparent
            } else if row.iter().all(|pixel| pixel.is_opaque()) {
                RowOpacity::Opaque
            } else {
                RowOpacity::Mixed
            }
        };
        Chunk { rows: image.pixels.chunks(CHUNK_SIDE as usize).map(opacity).collect(), image }
    }

    /// Blends the chunk over `target`, with its top-left corner at `at`. The two must overlap.
    pub fn composite_onto(&self, target: &mut Image, at: IVec2) {
        // The part of the chunk that is inside the target.
        let (first, end) = ((-at).max(IVec2::ZERO), (target.size - at).min(self.image.size));
        let width = (end.x - first.x) as usize;
        for y in first.y..end.y {
            let row = &self.image.pixels[(y * CHUNK_SIDE + first.x) as usize..][..width];
            let start = (at.y + y) * target.size.x + at.x + first.x;
            let below = &mut target.pixels[start as usize..][..width];
            match self.rows[y as usize] {
                RowOpacity::Transparent => {}
                RowOpacity::Opaque => below.copy_from_slice(row),
                RowOpacity::Mixed => {
                    for (below, top) in below.iter_mut().zip(row) {
                        *below = top.premultiplied_over(*below);
                    }
                }
            }
        }
    }
}

#[test]
fn skipping_and_copying_rows_gives_what_blending_every_pixel_does() {
    use glam::ivec2;
    let mut random = fastrand::Rng::with_seed(8);
    for _ in 0..100 {
        // Blocks that are transparent, translucent or opaque. Some are as wide as the chunk.
        let block = random.i32(1..100);
        let alphas: [u8; 7] = std::array::from_fn(|_| [0, 90, 255, 255][random.usize(..4)]);
        let image = Image::from_fn(IVec2::splat(CHUNK_SIDE), |at| {
            let alpha = alphas[(at / block).dot(ivec2(1, 3)) as usize % 7];
            Color([(at.x * at.y) as u8, 0, 0, alpha]).premultiplied()
        });
        let (size, green) = (ivec2(random.i32(1..200), random.i32(1..200)), Color::Green);
        let at = ivec2(random.i32(1 - CHUNK_SIDE..size.x), random.i32(1 - CHUNK_SIDE..size.y));
        let expected =
            Image::from_fn(size, |pixel| match (0..CHUNK_SIDE).contains(&(pixel - at).x) {
                true => image.pixel(pixel - at).premultiplied_over(green),
                false => green,
            });
        let mut target = Image::filled(size, green);
        Chunk::new(image).composite_onto(&mut target, at);
        assert!(target == expected, "{size} {at}");
    }
}
