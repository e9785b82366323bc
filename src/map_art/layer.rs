//! A layer of sprite instances. It keeps them in a grid of buckets, so that the renderer finds
//! those in view just as quickly on any size of map.

use std::collections::BTreeMap;

use glam::{DAffine2, DVec2, IVec2, Vec2};

use super::SpriteId;
use super::sprite::{Sprite, bounds};
use crate::level::Tile;

/// The side of a bucket, in cells.
const BUCKET_CELLS: f64 = 8.0;
/// An instance that spans more buckets than this, across or down, is listed as oversized instead.
const MAX_BUCKET_SPAN: i32 = 4;

/// A sprite at a position: one of the map's tiles, objects or images.
#[derive(Clone, Copy)]
pub(super) struct Instance {
    pub pos: Vec2,
    pub sprite: SpriteId,
    /// The level's tile that this tile or object of the map was imported as, if any.
    pub imported_as: Option<Tile>,
}

impl Instance {
    /// From the unit square to map pixels.
    pub fn transform(self, sprites: &[Sprite]) -> DAffine2 {
        let transform = sprites[self.sprite as usize].transform;
        DAffine2 { translation: transform.translation + self.pos.as_dvec2(), ..transform }
    }
}

/// What a layer is for, as far as its name and kind tell.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum LayerRole {
    Ordinary,
    /// A layer with a name such as "background" or "sky", a level's background image, or an image
    /// that repeats.
    Backdrop,
    /// One image that does not repeat, which may be the whole level painted by hand.
    Painting,
    /// A layer with a name such as "foreground" or "front".
    Foreground,
}

pub(super) struct Layer {
    /// Premultiplied red, green, blue and alpha are multiplied by these.
    pub tint: [f32; 4],
    /// As in [`LayerStyle`](super::LayerStyle).
    pub parallax: DVec2,
    pub role: LayerRole,
    /// Whether the player's start is marked in this layer.
    pub has_start: bool,
    /// From the back to the front.
    pub instances: Vec<Instance>,
    /// For each bucket, by `[row, column]`, the indices of the instances that touch it.
    buckets: BTreeMap<[i32; 2], Vec<u32>>,
    /// The indices of the instances that are in no bucket, which every query returns.
    oversized: Vec<u32>,
}

impl Layer {
    pub fn new(tint: [f32; 4], parallax: DVec2, role: LayerRole) -> Layer {
        let (instances, buckets, oversized) = Default::default();
        Layer { tint, parallax, role, has_start: false, instances, buckets, oversized }
    }

    /// Puts `instance` in front of the others.
    pub fn push(&mut self, instance: Instance, sprites: &[Sprite], cell_size: DVec2) {
        let index = self.instances.len() as u32;
        self.instances.push(instance);
        let (first, last) =
            grid_range(bounds(instance.transform(sprites)), cell_size * BUCKET_CELLS);
        if last.saturating_sub(first).max_element() >= MAX_BUCKET_SPAN {
            return self.oversized.push(index);
        }
        for y in first.y..=last.y {
            (first.x..=last.x).for_each(|x| self.buckets.entry([y, x]).or_default().push(index));
        }
    }

    /// The instances that may touch the box between two `corners`, from the back to the front.
    pub fn near(
        &self,
        corners: (DVec2, DVec2),
        cell_size: DVec2,
    ) -> impl Iterator<Item = Instance> {
        let (first, last) = grid_range(corners, cell_size * BUCKET_CELLS);
        let mut found = self.oversized.clone();
        for y in first.y..=last.y {
            let row = self.buckets.range([y, first.x]..=[y, last.x.max(first.x)]);
            row.for_each(|(_, bucket)| found.extend(bucket));
        }
        found.sort_unstable();
        found.dedup();
        found.into_iter().map(|index| self.instances[index as usize])
    }
}

/// The first and the last square that a box reaches into, in a grid of squares of `square_size`.
pub(super) fn grid_range((min, max): (DVec2, DVec2), square_size: DVec2) -> (IVec2, IVec2) {
    ((min / square_size).floor().as_ivec2(), ((max / square_size).ceil() - 1.0).as_ivec2())
}
