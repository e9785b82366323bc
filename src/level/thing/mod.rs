//! [`Thing`]: a tile with settings of its own, such as a walker that is faster than the others.
//!
//! A level defines one in its header, as in `1: walker, speed 1.5`, and then uses the digit in its
//! grid. Which settings a tile takes follows from its row in the table of tiles.

mod placed;
mod portals;
mod text;

use glam::{IVec2, ivec2};

use super::entity::EntityKind;
use super::{Direction, Key, Leg, Ticks, Tile, Touch, Tuning};
use crate::collide::{Cell, Sub};
pub(super) use placed::digit_named;
#[cfg(feature = "import")]
pub(crate) use placed::digits;

table! {
    /// The settings that a thing can have.
    Setting {
        /// Pixels a tick.
        Speed "speed";
        /// The length of its cycle.
        Ticks "ticks";
        /// The way that it faces, sets off or turns.
        Direction "direction";
        /// How many ticks it lags behind the same thing with no phase.
        Phase "phase";
        /// The route that it follows from its cell.
        Path "path";
        /// What it says.
        Text "text";
        /// The number that links switches and plates to their blocks.
        Channel "channel";
        /// What it gives: double-jump, dash or wall-jump.
        Ability "ability";
    }
}

table! {
    /// What an ability pickup gives for the rest of the level.
    #[derive(Default)]
    Upgrade {
        /// One more jump between landings.
        DoubleJump "double-jump" #[default];
        /// The dash.
        Dash "dash";
        /// The wall jump.
        WallJump "wall-jump";
    }
}

/// A tile, and how it differs from others of its kind. Its text is what follows a digit's colon.
///
/// ```
/// use snap8::level::{Direction, Thing, Tile};
///
/// let thing: Thing = "Walker right speed=1.5".parse()?;
/// assert_eq!((thing.tile, thing.facing()), (Tile::Walker, Some(Direction::Right)));
/// assert_eq!(thing.to_string(), "walker, speed 1.5, right");
/// # Ok::<(), snap8::level::TextError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Thing {
    /// What it is.
    pub tile: Tile,
    /// Its own speed, in place of the one that the level's header sets with [`Tile::speed_key`].
    pub speed: Option<Sub>,
    /// Its own cycle length, in place of the one that the header sets with [`Tile::ticks_key`].
    pub ticks: Option<Ticks>,
    /// The direction in which it starts, if that is not its tile's. [`Thing::turned`] sets it.
    pub direction: Option<Direction>,
    /// The ticks by which it lags behind the same thing with no phase.
    pub phase: Ticks,
    /// The path that it follows from its cell, in straight *legs*. One that ends there is a loop.
    pub path: Vec<Leg>,
    /// What it says.
    pub text: String,
    /// The number that links switches and plates to their blocks, from 1.
    pub channel: u8,
    /// What it gives, if it is an ability pickup.
    pub upgrade: Upgrade,
}

impl From<Tile> for Thing {
    fn from(tile: Tile) -> Thing {
        let (speed, ticks, direction, phase, path, text, upgrade) = Default::default();
        Thing { tile, speed, ticks, direction, phase, path, text, channel: 1, upgrade }
    }
}

impl Thing {
    /// The longest phase.
    pub const MAX_PHASE: Ticks = 6000;
    /// The most legs in a path.
    pub const MAX_LEGS: usize = 64;
    /// The most characters on a sign.
    pub const MAX_TEXT: usize = 200;
    /// The highest channel.
    pub const MAX_CHANNEL: u8 = 32;

    /// Whether it has been given `setting`.
    pub fn has(&self, setting: Setting) -> bool {
        match setting {
            Setting::Speed => self.speed.is_some(),
            Setting::Ticks => self.ticks.is_some(),
            Setting::Direction => self.direction.is_some(),
            Setting::Phase => self.phase != 0,
            Setting::Path => !self.path.is_empty(),
            Setting::Text => !self.text.is_empty(),
            Setting::Channel => self.channel != 1,
            Setting::Ability => self.upgrade != Upgrade::default(),
        }
    }

    /// Whether it is just its tile.
    pub fn is_plain(&self) -> bool {
        !Setting::ALL.iter().any(|&setting| self.has(setting))
    }

    /// The way that it faces or sets off, if it has one.
    pub fn facing(&self) -> Option<Direction> {
        let first_leg = self.path.first().map(|leg| leg.direction);
        first_leg.or(self.direction).or(self.tile.facing())
    }

    /// The same thing facing another way, with no path. A left turret becomes a right one.
    #[must_use]
    pub fn turned(&self, direction: Direction) -> Thing {
        let tile = self.tile.rotations().find(|rotation| rotation.facing() == Some(direction));
        let direction = tile.is_none().then_some(direction);
        Thing { tile: tile.unwrap_or(self.tile), direction, path: Vec::new(), ..self.clone() }
    }

    /// Its mirror image, left to right.
    #[must_use]
    pub fn mirrored(&self) -> Thing {
        let choices = self.tile.directions();
        let flipped = |way: Direction| Direction::along(way.vector() * ivec2(-1, 1), &choices);
        let mut image = Thing { tile: self.tile.mirrored(), ..self.clone() };
        for leg in &mut image.path {
            leg.direction = flipped(leg.direction).unwrap_or(leg.direction);
        }
        match self.facing().and_then(flipped) {
            Some(direction) if self.path.is_empty() => image.turned(direction),
            _ => image,
        }
    }

    /// The cells at which its path begins, turns and ends, if it begins in `start`.
    pub fn corners(&self, start: Cell) -> Vec<Cell> {
        let ends = self.path.iter().scan(start, |cell, leg| {
            *cell = cell.offset(leg.vector().x, leg.vector().y);
            Some(*cell)
        });
        [start].into_iter().chain(ends).collect()
    }

    /// Moves the end of its path by a number of cells: across, then down. Going back along the
    /// last leg shortens it, so a path can be drawn by following a pointer.
    pub fn extend_path(&mut self, by: IVec2) {
        self.direction = None;
        for mut step in [ivec2(by.x, 0), ivec2(0, by.y)] {
            let is_in_line = |last: &mut Leg| last.direction.vector().dot(step.signum()) != 0;
            step += self.path.pop_if(is_in_line).map_or(IVec2::ZERO, Leg::vector);
            let (direction, cells) =
                (Direction::along(step, Direction::STRAIGHT), step.abs().max_element());
            self.path.extend(direction.map(|direction| Leg { direction, cells }));
        }
    }

    /// A level's tuning, overridden by this thing's own `speed` and `ticks`.
    pub(crate) fn tuned(&self, mut tuning: Tuning) -> Tuning {
        if let Some((speed, key)) = self.speed.and_then(|n| Some((n, self.tile.speed_key()?))) {
            key.store(speed, &mut tuning);
        }
        if let Some((ticks, key)) = self.ticks.and_then(|n| Some((n, self.tile.ticks_key()?))) {
            key.store(ticks.cast_signed(), &mut tuning);
        }
        tuning
    }
}

#[doc(hidden)]
impl Tile {
    /// The header key that a thing's own `speed` stands in for.
    pub fn speed_key(self) -> Option<Key> {
        Key::exactly(self.attributes().speed?)
    }

    /// The header key that a thing's own `ticks` stands in for.
    pub fn ticks_key(self) -> Option<Key> {
        Key::exactly(self.attributes().ticks?)
    }

    /// The ways that a thing made of it can be turned.
    pub fn directions(self) -> Vec<Direction> {
        match self.headings() {
            [] if self.rotations().count() > 1 => {
                self.rotations().filter_map(Tile::facing).collect()
            }
            headings => headings.into(),
        }
    }

    /// Whether a thing made of it can have `setting`.
    pub fn takes(self, setting: Setting) -> bool {
        let spawns = self.attributes().spawns;
        match setting {
            Setting::Speed => self.attributes().speed.is_some(),
            Setting::Ticks => self.attributes().ticks.is_some(),
            Setting::Direction => !self.directions().is_empty(),
            Setting::Phase => spawns.is_some() && self.takes(Setting::Direction),
            Setting::Path => spawns.is_some_and(EntityKind::follows_paths),
            Setting::Text => self.attributes().has_text,
            Setting::Channel => self.attributes().has_channel,
            Setting::Ability => self.attributes().touch == Touch::Upgrade,
        }
    }

    /// The directions in which its entity can set off. None if it starts no entity that moves.
    fn headings(self) -> &'static [Direction] {
        self.attributes().spawns.map_or(&[], EntityKind::headings)
    }

    fn facing(self) -> Option<Direction> {
        let facing = self.attributes().facing;
        Direction::along(facing, self.headings()).or(Direction::along(facing, Direction::STRAIGHT))
    }

    /// Itself, and the tiles that differ from it only in the way that they face.
    fn rotations(self) -> impl Iterator<Item = Tile> {
        Tile::ALL.iter().copied().filter(move |other| other.noun().eq(self.noun()))
    }

    /// The words of its name that do not say where it faces.
    pub(crate) fn noun(self) -> impl Iterator<Item = &'static str> {
        self.name().split(' ').filter(|word| !["left", "right", "floor", "ceiling"].contains(word))
    }
}
