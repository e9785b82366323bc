//! A layer of pieces, indexed by place so that a view costs the same on any size of map.

use std::collections::BTreeMap;

use glam::{DAffine2, DVec2, IVec2, Vec2};

use super::Stamp;
use super::stamp::bounds;
use crate::level::Tile;

/// The side of a bucket of the index, in cells.
const BUCKET: f64 = 8.0;
/// A piece that spans more buckets than this, either way, is listed once among the large ones.
const WIDEST: i32 = 4;

/// One use of a stamp.
#[derive(Clone, Copy)]
pub(super) struct Piece {
    pub at: Vec2,
    /// An index into the art's stamps.
    pub stamp: u32,
    /// The level's tile that this very piece was made into, if any.
    pub fate: Option<Tile>,
}

impl Piece {
    /// From the unit square to the map's pixels.
    pub fn shape(self, stamps: &[Stamp]) -> DAffine2 {
        let shape = stamps[self.stamp as usize].shape;
        DAffine2 { translation: shape.translation + self.at.as_dvec2(), ..shape }
    }
}

/// What a layer is, as far as its editor says.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    Ordinary,
    /// It is named as scenery, or it is a level's own background or a picture that repeats.
    Backdrop,
    /// It is one picture, which may be the whole level painted by hand.
    Painting,
    /// It is named as a foreground.
    Foreground,
}

pub(super) struct Layer {
    /// Red, green, blue and opacity are multiplied by these.
    pub tint: [f32; 4],
    /// Parallax: the layer is moved by this times the middle of the view.
    pub drift: DVec2,
    pub role: Role,
    /// Whether the player's start is marked in it.
    pub has_start: bool,
    /// From the back to the front.
    pub pieces: Vec<Piece>,
    /// The pieces that touch each bucket.
    buckets: BTreeMap<[i32; 2], Vec<u32>>,
    large: Vec<u32>,
}

impl Layer {
    pub fn new(tint: [f32; 4], drift: DVec2, role: Role) -> Layer {
        let (pieces, buckets, large) = Default::default();
        Layer { tint, drift, role, has_start: false, pieces, buckets, large }
    }

    /// Puts `piece` in front of the others.
    pub fn push(&mut self, piece: Piece, stamps: &[Stamp], cell: DVec2) {
        let index = self.pieces.len() as u32;
        self.pieces.push(piece);
        let (first, last) = buckets_of(bounds(piece.shape(stamps)), cell);
        if last.saturating_sub(first).max_element() >= WIDEST {
            return self.large.push(index);
        }
        for y in first.y..=last.y {
            (first.x..=last.x).for_each(|x| self.buckets.entry([y, x]).or_default().push(index));
        }
    }

    /// The pieces that may touch a rectangle, from the back to the front.
    pub fn near(&self, corners: (DVec2, DVec2), cell: DVec2) -> impl Iterator<Item = Piece> {
        let (first, last) = buckets_of(corners, cell);
        let mut found = self.large.clone();
        for y in first.y..=last.y {
            let row = self.buckets.range([y, first.x]..=[y, last.x.max(first.x)]);
            row.for_each(|(_, bucket)| found.extend(bucket));
        }
        found.sort_unstable();
        found.dedup();
        found.into_iter().map(|index| self.pieces[index as usize])
    }
}

fn buckets_of(corners: (DVec2, DVec2), cell: DVec2) -> (IVec2, IVec2) {
    squares_of(corners, cell * BUCKET)
}

/// The first and the last square of a grid that a rectangle reaches into.
pub(super) fn squares_of((min, max): (DVec2, DVec2), size: DVec2) -> (IVec2, IVec2) {
    ((min / size).floor().as_ivec2(), ((max / size).ceil() - 1.0).as_ivec2())
}
