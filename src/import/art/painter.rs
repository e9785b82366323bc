//! Views of a map's art, as pixels.
//!
//! Neighbouring layers that scroll together are one plane. A plane is drawn in square chunks, each
//! of which is kept until it has scrolled away or a tile in it changes its frame. So a view is
//! mostly rows copied from chunks, however many layers there are and however large the map is.

use std::ops::Range;
use std::sync::Arc;

use glam::{DAffine2, DVec2, IVec2, ivec2};

use super::stamp::{Target, bounds, over, rectangle};
use super::{Layer, MapArt, Rgba};

/// The side of a chunk, in pixels of the view.
const CHUNK: i32 = 64;
/// Where pieces lie more than this many deep over a whole chunk, those underneath are left out.
const DEEPEST: f64 = 128.0;

/// Some of a map's layers, by where they are from the player.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Depth {
    /// The background, which covers the whole view, and the layers behind the player.
    Behind,
    /// The other layers.
    InFront,
}

/// A view of a level. Lengths are the view's own pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shot {
    /// Where its top-left corner is from the level's.
    pub corner: IVec2,
    /// Its width and height.
    pub size: IVec2,
    /// The side of one of the level's cells.
    pub cell: i32,
    /// The time that animations have run, in milliseconds.
    pub time: u64,
}

/// Draws views of a [`MapArt`], each the quicker for those before it.
pub struct Painter {
    art: Arc<MapArt>,
    planes: Vec<Plane>,
    /// The size and the cell of the shot that the chunks were drawn for.
    format: (IVec2, i32),
}

struct Plane {
    layers: Range<usize>,
    /// A grid that wraps round, and is just large enough for a view.
    chunks: Vec<Chunk>,
}

#[derive(Default)]
struct Chunk {
    /// Which of its plane's chunks it is.
    place: IVec2,
    /// The times for which it is right.
    lasts: Range<u64>,
    pixels: Vec<Rgba>,
    /// For each row, the columns from the first that is not clear to the last, and whether all of
    /// those are opaque. They are bytes, since reading them from memory is much of a view's cost.
    rows: Vec<(Range<u8>, bool)>,
}

/// The layers of each plane. The first, which has the background, may have none.
pub(super) fn planes(layers: &[Layer], behind: usize) -> Vec<Range<usize>> {
    let parts = |&at: &usize| at == behind || at > 0 && layers[at].drift != layers[at - 1].drift;
    let mut starts = vec![0];
    starts.extend((0..layers.len()).filter(parts).chain([layers.len()]));
    starts.windows(2).map(|pair| pair[0]..pair[1]).collect()
}

impl Painter {
    /// A painter that has drawn nothing yet.
    pub fn new(art: Arc<MapArt>) -> Painter {
        let plane = |layers| Plane { layers, chunks: Vec::new() };
        let planes = planes(&art.layers, art.behind).into_iter().map(plane).collect();
        Painter { art, planes, format: Default::default() }
    }

    /// Lays the layers at `depth` on `pixels`, which are red, green, blue and opacity, row by row.
    ///
    /// # Panics
    /// If there are fewer pixels than `shot` has.
    pub fn paint(&mut self, shot: Shot, depth: Depth, pixels: &mut [[u8; 4]]) {
        if shot.size.min_element().min(shot.cell) < 1 {
            return;
        }
        if std::mem::replace(&mut self.format, (shot.size, shot.cell)) != (shot.size, shot.cell) {
            self.planes.iter_mut().for_each(|plane| plane.chunks.clear());
        }
        // A band at a time, so that it stays in the processor's cache while the planes are laid on it.
        let pixels = &mut pixels[..shot.size.element_product() as usize];
        let bands = pixels.chunks_mut((CHUNK * shot.size.x) as usize);
        for (band, top) in bands.zip((0..).step_by(CHUNK as usize)) {
            for (index, plane) in self.planes.iter_mut().enumerate() {
                if (plane.layers.end <= self.art.behind) == (depth == Depth::Behind) {
                    let ground = if index == 0 { self.art.background } else { [0; 4] };
                    plane.paint(&self.art, ground, shot, top, band);
                }
            }
        }
    }
}

impl Plane {
    /// Lays it on `pixels`, which are the rows of `shot` from `top`.
    fn paint(&mut self, art: &MapArt, ground: Rgba, shot: Shot, top: i32, pixels: &mut [Rgba]) {
        let layers = &art.layers[self.layers.clone()];
        let drift = layers.first().map_or(DVec2::ZERO, |layer| layer.drift);
        let middle = shot.corner.as_dvec2() + shot.size.as_dvec2() / 2.0;
        let corner = shot.corner - (drift * middle).round().as_ivec2() + ivec2(0, top);
        let size = ivec2(shot.size.x, pixels.len() as i32 / shot.size.x);
        let grid = shot.size / CHUNK + 2;
        self.chunks.resize_with(grid.element_product() as usize, Chunk::default);
        let [first, last] =
            [corner, corner + size - 1].map(|pixel| pixel.div_euclid(IVec2::splat(CHUNK)));
        for place in (first.y..=last.y).flat_map(|y| (first.x..=last.x).map(move |x| ivec2(x, y))) {
            let slot = place.rem_euclid(grid);
            let chunk = &mut self.chunks[(slot.y * grid.x + slot.x) as usize];
            if chunk.place != place || !chunk.lasts.contains(&shot.time) {
                chunk.place = place;
                chunk.draw(art, layers, ground, shot);
            }
            chunk.lay(place * CHUNK - corner, size, pixels);
        }
    }
}

impl Chunk {
    fn draw(&mut self, art: &MapArt, layers: &[Layer], ground: Rgba, shot: Shot) {
        let (zoom, side) = (f64::from(shot.cell) / art.cell, DVec2::splat(CHUNK.into()));
        let to_chunk: DAffine2 = rectangle(-(self.place * CHUNK).as_dvec2(), zoom);
        let corners = bounds(to_chunk.inverse() * DAffine2::from_scale(side));
        let mut pieces = Vec::new();
        for layer in layers {
            for piece in layer.near(corners, art.cell) {
                let place = to_chunk * piece.shape(&art.stamps);
                let (min, max) = bounds(place);
                let seen = max.min(side) - min.max(DVec2::ZERO);
                if seen.min_element() > 0.0 {
                    let share = (seen.ceil() / side).element_product();
                    pieces.push((&art.stamps[piece.stamp as usize], place, layer.tint, share));
                }
            }
        }
        let mut depth = 0.0;
        let buried = pieces.iter().rposition(|piece| {
            depth += piece.3;
            depth > DEEPEST
        });

        self.lasts = 0..u64::MAX;
        self.pixels.clear();
        self.pixels.resize((CHUNK * CHUNK) as usize, ground);
        let is_smoothed = zoom.min_element() < 1.0;
        let mut target = Target { pixels: &mut self.pixels, side: CHUNK, is_smoothed };
        for &(stamp, place, tint, _) in &pieces[buried.map_or(0, |last| last + 1)..] {
            let (cut, lasts) = stamp.frame_at(shot.time);
            self.lasts = self.lasts.start.max(lasts.start)..self.lasts.end.min(lasts.end);
            stamp.draw(cut, place, tint, &mut target);
        }
        self.rows = self.pixels.chunks(CHUNK as usize).map(survey).collect();
    }

    /// Lays it on a picture of `size`, with its corner at `at`.
    fn lay(&self, at: IVec2, size: IVec2, pixels: &mut [Rgba]) {
        let (first, end) = ((-at).max(IVec2::ZERO), (size - at).min(IVec2::splat(CHUNK)));
        for y in first.y..end.y {
            let (columns, is_opaque) = &self.rows[y as usize];
            let left = usize::from(columns.start).max(first.x as usize);
            let right = usize::from(columns.end).min(end.x as usize);
            if left >= right {
                continue;
            }
            let from = &self.pixels[(y * CHUNK) as usize..][left..right];
            let to =
                &mut pixels[((at.y + y) * size.x + at.x + left as i32) as usize..][..from.len()];
            if *is_opaque {
                to.copy_from_slice(from);
            } else {
                to.iter_mut().zip(from).for_each(|(ground, &top)| *ground = over(top, *ground));
            }
        }
    }
}

fn survey(row: &[Rgba]) -> (Range<u8>, bool) {
    let shows = |pixel: &Rgba| pixel[3] > 0;
    let first = row.iter().position(shows).unwrap_or(0);
    let columns = first..row.iter().rposition(shows).map_or(0, |last| last + 1);
    (columns.start as u8..columns.end as u8, row[columns].iter().all(|pixel| pixel[3] == u8::MAX))
}
