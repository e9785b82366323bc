//! From a part of a map to the [`Thing`] that is drawn for it, with its settings and its flips.

use std::fmt::Write;

use glam::{DVec2, IVec2, Vec2Swizzles, ivec2};

use super::Solid;
use super::labels::Labels;
use super::node::Node;
use crate::level::{Setting, TextError, Thing, Tile, Touch};

/// An object, or all the tiles of one number in a layer.
pub(super) struct Part<'a> {
    /// What the summary calls it.
    pub title: String,
    /// How an option would pick it.
    pub choice: Solid,
    /// The key to its fate.
    pub id: (&'a Node, u32),
    /// Its own, and then its layer's.
    pub labels: &'a Labels,
    /// A path that is drawn and not written.
    pub path: Option<&'a str>,
    pub flips: Flips,
    pub is_object: bool,
    /// If so, it counts only when nothing visible is the same tile.
    pub is_hidden: bool,
}

/// How a tile is turned over. The axes are swapped first.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Flips {
    pub swaps_axes: bool,
    pub x: bool,
    pub y: bool,
}

impl Flips {
    /// Those in the top bits of a tile's number, as Tiled keeps them.
    pub fn of(number: u32) -> Flips {
        let [x, y, swaps_axes] = [31, 30, 29].map(|bit| number >> bit & 1 == 1);
        Flips { swaps_axes, x, y }
    }

    /// These, and then so many quarter turns clockwise.
    pub fn turned(self, quarters: u8) -> Flips {
        (0..quarters).fold(self, |it, _| Flips { swaps_axes: !it.swaps_axes, x: !it.y, y: it.x })
    }

    pub fn vector(self, vector: DVec2) -> DVec2 {
        let sign = |is_flipped| if is_flipped { -1.0 } else { 1.0 };
        (if self.swaps_axes { vector.yx() } else { vector })
            * DVec2::new(sign(self.x), sign(self.y))
    }

    /// `thing` as its flipped picture shows it.
    pub fn thing(self, thing: Thing) -> Thing {
        let flipped = |vector: IVec2| self.vector(vector.as_dvec2()).as_ivec2();
        if let Some(uphill) = thing.tile.block().uphill() {
            // The corner that is solid. There is no ramp for a ceiling.
            return match flipped(ivec2(uphill, 1)) {
                IVec2 { y: -1, .. } => Tile::Solid.into(),
                corner if corner.x == uphill => thing,
                _ => thing.mirrored(),
            };
        }
        let facing = thing.facing().map(|way| flipped(way.vector()));
        match thing.tile.directions().into_iter().find(|way| Some(way.vector()) == facing) {
            Some(way) if self != Flips::default() && thing.path.is_empty() => thing.turned(way),
            _ => thing,
        }
    }
}

/// The settings of `part` that `tile` takes, and their values.
pub(super) fn settings(part: &Part, tile: Tile) -> Vec<(Setting, String)> {
    let value = |setting: Setting| {
        let drawn = part.path.filter(|_| setting == Setting::Path);
        let value = drawn.or(part.labels.value(setting.name()))?;
        tile.takes(setting).then(|| (setting, value.into()))
    };
    Setting::ALL.iter().copied().filter_map(value).collect()
}

/// `thing` with a setting read from `value`, just as a level's header would read it.
pub(super) fn with_setting(
    thing: &Thing,
    setting: Setting,
    value: &str,
) -> Result<Thing, TextError> {
    match setting {
        Setting::Text => format!("{thing}, {value}").parse(),
        // A path sets off along its first leg.
        Setting::Path => {
            format!("{}, path {value}", Thing { direction: None, ..thing.clone() }).parse()
        }
        _ => format!("{thing}, {} {value}", setting.name()).parse(),
    }
}

/// The text of a path through `points`, which are in cells. A slanting leg goes across, then down.
pub(super) fn path_through(points: &[DVec2]) -> String {
    let (mut text, mut at) = (String::new(), IVec2::ZERO);
    for point in points.iter().take(2 * Thing::MAX_LEGS) {
        let to = (*point - points[0]).round().as_i16vec2().as_ivec2();
        for (cells, [back, on]) in [(to.x - at.x, ["left", "right"]), (to.y - at.y, ["up", "down"])]
        {
            if cells != 0 {
                _ = write!(text, "{} {} ", if cells < 0 { back } else { on }, cells.abs());
            }
        }
        at = to;
    }
    text
}

/// Which of an object's cells it takes.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Footprint {
    Area,
    TopRow,
    BottomRow,
    /// One column, unless it is wider than it is tall. Each column of a door would need a key.
    Column,
    /// The one at its feet.
    Standing,
    /// The one at its middle.
    Floating,
}

impl Footprint {
    pub fn of(tile: Tile) -> Footprint {
        let about = tile.attributes();
        match (about.spawns, about.touch) {
            (Some(kind), _) if kind.joins_in_rows() => Footprint::TopRow,
            (Some(kind), _) if kind.is_movable() => Footprint::Standing,
            (Some(_), _) | (_, Touch::Coin | Touch::Key) => Footprint::Floating,
            (_, Touch::Checkpoint) => Footprint::Standing,
            (_, Touch::Spring) => Footprint::BottomRow,
            _ if about.has_text || tile == Tile::Start => Footprint::Standing,
            _ if about.is_locked => Footprint::Column,
            _ => Footprint::Area,
        }
    }
}

/// Where two tiles share a cell, the stronger stays. So the order of a map's layers does not matter.
pub(super) fn strength(tile: Tile) -> u8 {
    let about = tile.attributes();
    match tile {
        Tile::Air => 0,
        _ if about.is_water => 1,
        Tile::Coin => 2,
        _ if about.touch == Touch::Kill => 3,
        Tile::OneWay => 4,
        _ if about.is_ladder => 5,
        Tile::Goal => 7,
        _ if about.is_locked => 8,
        _ if tile.block().uphill().is_some() => 9,
        Tile::Solid => 10,
        // Ice or a conveyor says more about the ground than that it is solid.
        _ if tile.block() == Tile::Solid.block() => 11,
        _ => 6,
    }
}
