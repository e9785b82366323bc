//! Draws views of a [`MapArt`] in software, for the game's view of a level.
//!
//! Neighbouring layers that scroll together make one *plane*. A plane's sprites are blitted into
//! square *chunks*, and each chunk is cached until it scrolls out of view or an animation in it
//! changes frame. So a frame is mostly rows copied from chunks, however many layers there are and
//! however large the map is.

use std::ops::Range;
use std::sync::Arc;

use glam::{DAffine2, DVec2, IVec2, ivec2};

use super::chunk::{CHUNK_SIDE, Chunk};
use super::sprite::{bounds, rectangle};
use super::{Layer, MapArt};
use crate::image::{Color, Image};

/// Where sprites cover a chunk more than this many times over, those underneath are left out.
const MAX_OVERDRAW: f64 = 128.0;

/// Which layers to draw. The game draws its own sprites between the two passes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pass {
    /// The background colour, which covers the whole target, and the layers behind the player.
    BehindPlayer,
    InFrontOfPlayer,
}

/// What part of a level to draw, and at what moment. Lengths are pixels of the target image.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MapView {
    /// The target's top-left corner, measured from the level's.
    pub corner: IVec2,
    /// The side of one of the level's cells.
    pub cell_size: i32,
    /// How long animations have run.
    pub time_ms: u64,
}

/// Draws a [`MapArt`]. Keep it from frame to frame, since it holds the cache of chunks.
pub struct MapRenderer {
    art: Arc<MapArt>,
    planes: Vec<Plane>,
    /// The target's size and the view's cell size for which the cached chunks were drawn.
    cached_for: (IVec2, i32),
}

struct Plane {
    /// Indices into the art's layers.
    layers: Range<usize>,
    /// A grid that is just large enough for a view. Chunk coordinates wrap round it.
    cache: Vec<CacheSlot>,
}

#[derive(Default)]
struct CacheSlot {
    /// Which of the plane's chunks this is, counted in chunks from the level's corner.
    coords: IVec2,
    /// The span of time in which no animation in the chunk changes frame. Empty in an unused slot.
    valid_ms: Range<u64>,
    chunk: Chunk,
}

/// One sprite to be drawn in a chunk.
struct Blit {
    sprite: usize,
    frame: usize,
    /// From the unit square to the chunk's pixels.
    transform: DAffine2,
    tint: [f32; 4],
}

/// The layers of each plane. A plane ends where the parallax changes, and at the player.
pub(super) fn planes(layers: &[Layer], layers_behind_player: usize) -> Vec<Range<usize>> {
    let starts_plane = |&at: &usize| {
        at == 0 || at == layers_behind_player || layers[at].parallax != layers[at - 1].parallax
    };
    let starts: Vec<_> = (0..layers.len()).filter(starts_plane).chain([layers.len()]).collect();
    starts.windows(2).map(|pair| pair[0]..pair[1]).collect()
}

impl MapRenderer {
    pub fn new(art: Arc<MapArt>) -> MapRenderer {
        let plane = |layers| Plane { layers, cache: Vec::new() };
        let planes = planes(&art.layers, art.layers_behind_player).into_iter().map(plane).collect();
        MapRenderer { art, planes, cached_for: Default::default() }
    }

    /// Blends the layers of one pass onto `target`, which is opaque or premultiplied.
    pub fn render(&mut self, view: MapView, pass: Pass, target: &mut Image) {
        let (art, size) = (&*self.art, target.size);
        if size.min_element().min(view.cell_size) < 1 {
            return;
        }
        if self.cached_for != (size, view.cell_size) {
            self.cached_for = (size, view.cell_size);
            self.planes.iter_mut().for_each(|plane| plane.cache.clear());
        }
        if pass == Pass::BehindPlayer {
            target.pixels.fill(art.background);
        }
        for plane in &mut self.planes {
            if (plane.layers.end <= art.layers_behind_player) == (pass == Pass::BehindPlayer) {
                plane.render(art, view, target);
            }
        }
    }
}

impl Plane {
    /// Composites each chunk that is in view, first drawing it if it is not in the cache.
    fn render(&mut self, art: &MapArt, view: MapView, target: &mut Image) {
        let parallax = art.layers[self.layers.start].parallax;
        let centre = view.corner.as_dvec2() + target.size.as_dvec2() / 2.0;
        let corner = view.corner - (parallax * centre).round().as_ivec2();
        let [first, last] = [corner, corner + target.size - 1]
            .map(|pixel| pixel.div_euclid(IVec2::splat(CHUNK_SIDE)));
        let cache_size = target.size / CHUNK_SIDE + 2;
        self.cache.resize_with(cache_size.element_product() as usize, CacheSlot::default);
        for coords in (first.y..=last.y).flat_map(|y| (first.x..=last.x).map(move |x| ivec2(x, y)))
        {
            let wrapped = coords.rem_euclid(cache_size);
            let index = (wrapped.y * cache_size.x + wrapped.x) as usize;
            let slot = &self.cache[index];
            if slot.coords != coords || !slot.valid_ms.contains(&view.time_ms) {
                self.cache[index] = self.draw_chunk(coords, art, view);
            }
            self.cache[index].chunk.composite_onto(target, coords * CHUNK_SIDE - corner);
        }
    }

    fn draw_chunk(&self, coords: IVec2, art: &MapArt, view: MapView) -> CacheSlot {
        let zoom = f64::from(view.cell_size) / art.cell_size;
        let map_to_chunk = rectangle(-(coords * CHUNK_SIDE).as_dvec2(), zoom);
        let (blits, valid_ms) = self.blits(art, map_to_chunk, view.time_ms);
        let is_shrunk = zoom.min_element() < 1.0;
        let mut image = Image::filled(IVec2::splat(CHUNK_SIDE), Color::CLEAR);
        for Blit { sprite, frame, transform, tint } in blits {
            art.sprites[sprite].blit(frame, transform, tint, is_shrunk, &mut image);
        }
        CacheSlot { coords, valid_ms, chunk: Chunk::new(image) }
    }

    /// What is in a chunk at `time_ms`, from the back to the front, and for how long that is so.
    fn blits(&self, art: &MapArt, map_to_chunk: DAffine2, time_ms: u64) -> (Vec<Blit>, Range<u64>) {
        let side = DVec2::splat(CHUNK_SIDE.into());
        let chunk_in_map = bounds(map_to_chunk.inverse() * DAffine2::from_scale(side));
        // The fraction of the chunk that a sprite's bounding box covers.
        let coverage = |transform: DAffine2| {
            let (min, max) = bounds(transform);
            let inside = (max.min(side) - min.max(DVec2::ZERO)).max(DVec2::ZERO);
            (inside.ceil() / side).element_product()
        };
        let (mut blits, mut valid_ms) = (Vec::new(), 0..u64::MAX);
        for layer in &art.layers[self.layers.clone()] {
            for instance in layer.near(chunk_in_map, art.cell_size) {
                let transform = map_to_chunk * instance.transform(&art.sprites);
                if coverage(transform) > 0.0 {
                    let sprite = instance.sprite as usize;
                    let (frame, shown_ms) = art.sprites[sprite].frame_at(time_ms);
                    valid_ms = valid_ms.start.max(shown_ms.start)..valid_ms.end.min(shown_ms.end);
                    blits.push(Blit { sprite, frame, transform, tint: layer.tint });
                }
            }
        }
        let mut overdraw = 0.0;
        let last_buried = blits.iter().rposition(|blit| {
            overdraw += coverage(blit.transform);
            overdraw > MAX_OVERDRAW
        });
        (blits.split_off(last_buried.map_or(0, |last| last + 1)), valid_ms)
    }
}
