//! What an importer tells the builder about a part of a map, and the rules that turn a part into
//! tiles: its flips, its settings, which cells it takes, and which tile wins a shared cell.

use std::fmt::Write;

use glam::{DVec2, IVec2, Vec2Swizzles, ivec2};

use crate::import::keywords::is_same_name;
use crate::import::labels::Labels;
use crate::level::{Setting, TextError, Thing, Tile, Touch, Upgrade};

/// Identifies a part of a map. `layer` is an index into the map's layers.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum PartKey {
    /// All the cells of a layer that hold one tile ID with the same flips, or one IntGrid value.
    Tiles { layer: usize, id: u32 },
    /// A Tiled object or an LDtk entity, by its index in its layer.
    Object { layer: usize, index: usize },
}

/// What the builder needs to know about a part of a map.
pub struct PartInfo<'a> {
    pub key: PartKey,
    /// What the import's summary for the user calls it.
    pub title: String,
    /// How a property refers to it, as in `#12`. Empty unless it is an object.
    pub reference: &'a str,
    /// Its own names and properties, and then its layer's. Settings such as `speed` come from them.
    pub labels: &'a Labels,
    /// The text of a path that the map gives as a line or as points. It beats a `path` label.
    pub path: Option<&'a str>,
    pub flips: Flips,
    /// A hidden part counts only when no visible part has become the same tile.
    pub is_hidden: bool,
}

/// How a tile is flipped. The axes are swapped first, which with one flip makes a quarter turn.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Flips {
    pub swaps_axes: bool,
    pub x: bool,
    pub y: bool,
}

impl Flips {
    /// The flips in the top three bits of a Tiled global tile ID.
    pub fn from_gid(gid: u32) -> Flips {
        let [x, y, swaps_axes] = [31, 30, 29].map(|bit| gid >> bit & 1 == 1);
        Flips { swaps_axes, x, y }
    }

    /// These flips, followed by `quarters` quarter turns clockwise.
    pub fn turned(self, quarters: u8) -> Flips {
        (0..quarters).fold(self, |it, _| Flips { swaps_axes: !it.swaps_axes, x: !it.y, y: it.x })
    }

    /// `vector`, flipped about the origin.
    pub fn apply(self, vector: DVec2) -> DVec2 {
        let sign = |is_flipped| if is_flipped { -1.0 } else { 1.0 };
        (if self.swaps_axes { vector.yx() } else { vector })
            * DVec2::new(sign(self.x), sign(self.y))
    }

    /// `thing`, facing the way that its flipped image shows it.
    pub fn apply_to_thing(self, thing: Thing) -> Thing {
        let flipped = |vector: IVec2| self.apply(vector.as_dvec2()).as_ivec2();
        if let Some(uphill) = thing.tile.block().uphill() {
            // The corner that is solid. There is no ramp for a ceiling.
            return match flipped(ivec2(uphill, 1)) {
                IVec2 { y: -1, .. } => Tile::Solid.into(),
                corner if corner.x == uphill => thing,
                _ => thing.mirrored(),
            };
        }
        let facing = thing.facing().map(|direction| flipped(direction.vector()));
        match thing.tile.directions().into_iter().find(|it| Some(it.vector()) == facing) {
            Some(direction) if self != Flips::default() && thing.path.is_empty() => {
                thing.turned(direction)
            }
            _ => thing,
        }
    }
}

/// The settings of `part` that `tile` takes, and their values.
pub(super) fn settings(part: &PartInfo, tile: Tile) -> Vec<(Setting, String)> {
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
        // An LDtk enum is written `Wall_jump` or `WallJump`.
        Setting::Ability
            if let Some(known) = Upgrade::ALL.iter().find(|it| is_same_name(it.name(), value)) =>
        {
            format!("{thing}, {}", known.name()).parse()
        }
        Setting::Text => format!("{thing}, {value}").parse(),
        // A thing with a path sets off along its first leg, so any direction is dropped.
        Setting::Path => {
            format!("{}, path {value}", Thing { direction: None, ..thing.clone() }).parse()
        }
        _ => format!("{thing}, {} {value}", setting.name()).parse(),
    }
}

/// The `path` setting for a route through `points`, which are in cells.
/// A slanting leg goes across, then down.
pub fn path_through(points: &[DVec2]) -> String {
    let (mut text, mut at) = (String::new(), IVec2::ZERO);
    for point in points.iter().take(2 * Thing::MAX_LEGS) {
        let to = (*point - points[0]).round().as_i16vec2().as_ivec2();
        for (cells, [negative, positive]) in
            [(to.x - at.x, ["left", "right"]), (to.y - at.y, ["up", "down"])]
        {
            if cells != 0 {
                _ = write!(
                    text,
                    "{} {} ",
                    if cells < 0 { negative } else { positive },
                    cells.abs()
                );
            }
        }
        at = to;
    }
    text
}

/// Which of the cells under an object its tile is put in.
#[derive(Clone, Copy, PartialEq)]
pub enum Footprint {
    /// All of them.
    Area,
    /// For a moving platform, whose row of cells becomes one wide entity.
    TopRow,
    BottomRow,
    /// The middle column, unless it is wider than it is tall. This is for doors, since a door two
    /// columns thick would take two keys.
    Column,
    /// The cell in the middle of its bottom edge, for what stands on the ground.
    FeetCell,
    /// The cell at its middle, for what floats.
    MiddleCell,
}

impl Footprint {
    pub fn of(tile: Tile) -> Footprint {
        let attributes = tile.attributes();
        match (attributes.spawns, attributes.touch) {
            (Some(kind), _) if kind.joins_in_rows() => Footprint::TopRow,
            (Some(kind), _) if kind.is_movable() => Footprint::FeetCell,
            (Some(_), _) | (_, Touch::Coin | Touch::Key | Touch::Upgrade) => Footprint::MiddleCell,
            (_, Touch::Checkpoint | Touch::Switch | Touch::Portal) => Footprint::FeetCell,
            (_, Touch::Spring | Touch::Plate) => Footprint::BottomRow,
            _ if attributes.has_text || tile == Tile::Start => Footprint::FeetCell,
            _ if attributes.is_locked => Footprint::Column,
            _ => Footprint::Area,
        }
    }
}

/// Where two tiles share a cell, the higher priority stays, whatever the order of the map's layers.
pub(super) fn priority(tile: Tile) -> u8 {
    let attributes = tile.attributes();
    match tile {
        Tile::Air => 0,
        _ if attributes.is_water => 1,
        Tile::Coin => 2,
        _ if attributes.touch == Touch::Kill => 3,
        Tile::OneWay => 4,
        _ if attributes.is_ladder => 5,
        Tile::Goal => 7,
        _ if attributes.is_locked => 8,
        _ if tile.block().uphill().is_some() => 9,
        Tile::Solid => 10,
        // Ice or a conveyor says more about the ground than that it is solid.
        _ if tile.block() == Tile::Solid.block() => 11,
        // The rest, such as enemies, springs and keys, come between a ladder and the goal.
        _ => 6,
    }
}
