//! Views of a map's art, as pixels.
//!
//! Neighbouring layers that scroll together are one plane. A plane is drawn in square chunks, each
//! of which is kept until it has scrolled away or a tile in it changes its frame. So a view is
//! mostly rows copied from chunks, however many layers there are and however large the map is.
//! Places that look the same, such as the inside of a wall, share one chunk.

use std::ops::Range;
use std::sync::Arc;

use glam::{DAffine2, DVec2, IVec2, ivec2};

use super::band::{Band, CHUNK, Chunk};
use super::stamp::{Target, bounds, rectangle};
use super::{Layer, MapArt, Rgba};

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
    slots: Vec<Slot>,
}

#[derive(Default)]
struct Slot {
    /// Which of its plane's chunks it holds.
    place: IVec2,
    /// The times for which it is right.
    lasts: Range<u64>,
    /// What `chunk` was drawn from, unless it has yet to be.
    prints: Option<Vec<Print>>,
    chunk: Arc<Chunk>,
}

/// One use of a stamp in a chunk.
#[derive(PartialEq)]
struct Print {
    stamp: usize,
    frame: usize,
    /// From the unit square to the chunk's pixels.
    place: DAffine2,
    tint: [f32; 4],
}

/// The layers of each plane.
pub(super) fn planes(layers: &[Layer], behind: usize) -> Vec<Range<usize>> {
    let parts = |&at: &usize| at == 0 || at == behind || layers[at].drift != layers[at - 1].drift;
    let starts: Vec<_> = (0..layers.len()).filter(parts).chain([layers.len()]).collect();
    starts.windows(2).map(|pair| pair[0]..pair[1]).collect()
}

impl Painter {
    /// A painter that has drawn nothing yet.
    pub fn new(art: Arc<MapArt>) -> Painter {
        let plane = |layers| Plane { layers, slots: Vec::new() };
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
            self.planes.iter_mut().for_each(|plane| plane.slots.clear());
        }
        let (art, pixels) = (&*self.art, &mut pixels[..shot.size.element_product() as usize]);
        let bands = pixels.chunks_mut((CHUNK * shot.size.x) as usize);
        for (pixels, top) in bands.zip((0..).step_by(CHUNK as usize)) {
            let height = pixels.len() as i32 / shot.size.x;
            let mut band = Band::new(ivec2(shot.size.x, height));
            for plane in self.planes.iter_mut().rev() {
                if (plane.layers.end <= art.behind) == (depth == Depth::Behind) {
                    for (chunk, at) in plane.chunks(art, shot, top..top + height) {
                        band.put_behind(chunk, at);
                    }
                }
            }
            if depth == Depth::Behind {
                pixels.fill(art.background);
            }
            band.lay(pixels);
        }
    }
}

impl Plane {
    /// Its chunks in some `rows` of `shot`, freshly drawn if need be, and where each is from the
    /// corner of those rows.
    fn chunks<'a>(
        &'a mut self,
        art: &MapArt,
        shot: Shot,
        rows: Range<i32>,
    ) -> impl Iterator<Item = (&'a Chunk, IVec2)> + use<'a> {
        let drift = art.layers[self.layers.start].drift;
        let middle = shot.corner.as_dvec2() + shot.size.as_dvec2() / 2.0;
        let corner = shot.corner - (drift * middle).round().as_ivec2() + ivec2(0, rows.start);
        let (size, grid) = (ivec2(shot.size.x, rows.len() as i32), shot.size / CHUNK + 2);
        self.slots.resize_with(grid.element_product() as usize, Slot::default);
        let [first, last] =
            [corner, corner + size - 1].map(|pixel| pixel.div_euclid(IVec2::splat(CHUNK)));
        let places =
            (first.y..=last.y).flat_map(move |y| (first.x..=last.x).map(move |x| ivec2(x, y)));
        let index = move |place: IVec2| place.rem_euclid(grid).dot(ivec2(1, grid.x)) as usize;
        for place in places.clone() {
            let slot = &self.slots[index(place)];
            if slot.place != place || !slot.lasts.contains(&shot.time) {
                self.slots[index(place)] = self.fill(place, art, shot);
            }
        }
        let slots = &self.slots;
        places.map(move |place| (&*slots[index(place)].chunk, place * CHUNK - corner))
    }

    fn fill(&self, place: IVec2, art: &MapArt, shot: Shot) -> Slot {
        let zoom = f64::from(shot.cell) / art.cell;
        let to_chunk = rectangle(-(place * CHUNK).as_dvec2(), zoom);
        let (prints, lasts) = self.prints(art, to_chunk, shot.time);
        let draw = |pixels: &mut [Rgba]| {
            let mut target = Target { pixels, side: CHUNK, is_smoothed: zoom.min_element() < 1.0 };
            for &Print { stamp, frame, place, tint } in &prints {
                art.stamps[stamp].draw(frame, place, tint, &mut target);
            }
        };
        let chunk = match self.slots.iter().find(|slot| slot.prints.as_ref() == Some(&prints)) {
            Some(twin) => twin.chunk.clone(),
            None => Arc::new(Chunk::new(draw)),
        };
        Slot { place, lasts, prints: Some(prints), chunk }
    }

    /// What is in a chunk at `time`, from the back to the front, and for which times that is so.
    fn prints(&self, art: &MapArt, to_chunk: DAffine2, time: u64) -> (Vec<Print>, Range<u64>) {
        let side = DVec2::splat(CHUNK.into());
        let corners = bounds(to_chunk.inverse() * DAffine2::from_scale(side));
        let share = |place: DAffine2| {
            let (min, max) = bounds(place);
            let seen = (max.min(side) - min.max(DVec2::ZERO)).max(DVec2::ZERO);
            (seen.ceil() / side).element_product()
        };
        let (mut prints, mut lasts) = (Vec::new(), 0..u64::MAX);
        for layer in &art.layers[self.layers.clone()] {
            for piece in layer.near(corners, art.cell) {
                let (stamp, place) = (piece.stamp as usize, to_chunk * piece.shape(&art.stamps));
                if share(place) > 0.0 {
                    let (frame, times) = art.stamps[stamp].frame_at(time);
                    lasts = lasts.start.max(times.start)..lasts.end.min(times.end);
                    prints.push(Print { stamp, frame, place, tint: layer.tint });
                }
            }
        }
        let mut depth = 0.0;
        let buried = prints.iter().rposition(|print| {
            depth += share(print.place);
            depth > DEEPEST
        });
        (prints.split_off(buried.map_or(0, |last| last + 1)), lasts)
    }
}
