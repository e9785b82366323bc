//! The table of tiles. Rules ask a tile for its [`Attributes`], not which tile it is.
//!
//! A *thing* is a tile to which a level gives settings of its own, as in `1: walker, speed 1.5`.

use std::ops::Range;

use glam::IVec2;

use super::entity::EntityKind::{self, *};
use super::entity::Role;
use super::{Ticks, Tuning};
use crate::collide::Block;

/// What a tile does. A row of the table gives only those that differ from [`AIR`].
#[derive(Clone, Copy)]
pub(crate) struct Attributes {
    /// How it stops a box.
    pub block: Block,
    /// When it is there. At other times its cell is air.
    pub presence: Presence,
    /// What happens when the player meets its hitbox.
    pub touch: Touch,
    /// That hitbox within the cell: x, y, width and height in pixels. Hazards are smaller than
    /// they look and pickups larger, so that close calls feel fair.
    pub hitbox: [i32; 4],
    /// Whether the hitbox is the circle that fits in that box.
    pub is_round: bool,
    /// The direction in which it points, or in which its entity starts to move.
    pub facing: IVec2,
    /// The entity that starts in its cell.
    pub spawns: Option<EntityKind>,
    /// The length of its cycle, if it changes with time. Its rule reads the time, `State::clock`.
    pub period: Option<fn(&Tuning) -> Ticks>,
    /// The header key that a thing's own `speed` replaces. Its rule reads `Level::tuning_at`.
    pub speed: Option<&'static str>,
    /// The same for a thing's own `ticks`.
    pub ticks: Option<&'static str>,
    /// Whether a level can give it words, as a sign has.
    pub has_text: bool,
    /// Whether it is on a *channel*, the number that links switches and plates to their blocks.
    pub has_channel: bool,
    pub is_slippery: bool,
    pub is_ladder: bool,
    pub is_water: bool,
    /// Whether a key opens it.
    pub is_locked: bool,
    /// Whether standing on it starts its timer.
    pub crumbles: bool,
    /// Whether the player's head or a dash removes it.
    pub is_breakable: bool,
    /// Whether it carries what stands on it towards `facing`.
    pub conveys: bool,
    /// Whether platforms and enemies turn round at it.
    pub turns_patrols: bool,
}

const AIR: Attributes = Attributes {
    block: Block::Air,
    presence: Presence::Always,
    touch: Touch::Nothing,
    hitbox: [0, 0, 8, 8],
    is_round: false,
    facing: IVec2::ZERO,
    spawns: None,
    period: None,
    speed: None,
    ticks: None,
    has_text: false,
    has_channel: false,
    is_slippery: false,
    is_ladder: false,
    is_water: false,
    is_locked: false,
    crumbles: false,
    is_breakable: false,
    conveys: false,
    turns_patrols: false,
};

const LEFT: IVec2 = IVec2::NEG_X;
const RIGHT: IVec2 = IVec2::X;
const UP: IVec2 = IVec2::NEG_Y;
const DOWN: IVec2 = IVec2::Y;

/// When a tile is there. `Terrain::tile` in `sim/tiles/mod.rs` works it out from what the level
/// remembers.
#[derive(Clone, Copy)]
pub(crate) enum Presence {
    Always,
    /// Until a rule calls `remove_tile`. A checkpoint keeps that.
    UntilRemoved,
    /// Except for this range of ticks after a rule calls `start_timer`. It comes back only into an
    /// empty cell.
    Regrows(fn(&Tuning) -> Range<Ticks>),
    /// While its channel is flipped (`true`), or while it is not (`false`).
    WhenFlipped(bool),
}

/// What touching a tile does. `sim/tiles/touch.rs` has the rule for each.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Touch {
    Nothing,
    Kill,
    Win,
    Coin,
    Key,
    Spring,
    Checkpoint,
    Switch,
    Plate,
    Upgrade,
    Portal,
}

impl Touch {
    /// The role of the tile's hitbox, if it has one to touch.
    #[inline]
    pub fn role(self) -> Option<Role> {
        use Touch::*;
        match self {
            Nothing => None,
            Kill => Some(Role::Hazard),
            Coin | Key | Upgrade => Some(Role::Pickup),
            Win | Spring | Checkpoint | Switch | Plate | Portal => Some(Role::Trigger),
        }
    }
}

/// Declares [`Tile`] from rows of: a description, the variant, its glyph in level text, its name,
/// and its attributes.
macro_rules! tiles {
    ($(#[doc = $about:literal] $tile:ident $glyph:literal $name:literal
        { $($attribute:ident: $value:expr),* })*) => {
        table! {
            /// What one cell of a level holds: terrain, or the place where something starts.
            Tile { $(#[doc = $about] $tile $name;)* }
        }
        const GLYPHS: &[char] = &[$($glyph,)*];
        const ATTRIBUTES: &[Attributes] = &[$(Attributes { $($attribute: $value,)* ..AIR },)*];
    };
}

tiles! {
    /// Nothing.
    Air '.' "air" {}
    /// Ground, wall and ceiling.
    Solid '#' "solid" { block: Block::Solid }
    /// Solid from above only. Down drops through it.
    OneWay '=' "one-way platform" { block: Block::OneWay }
    /// Where the player starts.
    Start 'P' "start" {}
    /// Touch it to finish the level.
    Goal 'G' "goal" { touch: Touch::Win }
    /// An optional prize.
    Coin 'o' "coin" { touch: Touch::Coin, is_round: true }
    /// Deadly points that face up.
    SpikesUp '^' "floor spikes" { touch: Touch::Kill, hitbox: [1, 5, 6, 3], facing: UP }
    /// Deadly points that face down.
    SpikesDown 'v' "ceiling spikes" { touch: Touch::Kill, hitbox: [1, 0, 6, 3], facing: DOWN }
    /// Deadly points that face left.
    SpikesLeft '<' "left spikes" { touch: Touch::Kill, hitbox: [5, 1, 3, 6], facing: LEFT }
    /// Deadly points that face right.
    SpikesRight '>' "right spikes" { touch: Touch::Kill, hitbox: [0, 1, 3, 6], facing: RIGHT }
    /// Throws the player upward.
    Spring 'S' "spring" { touch: Touch::Spring, hitbox: [0, 4, 8, 4], speed: Some("spring-speed") }
    /// Gives way soon after it is stood on, then grows back.
    Crumble '%' "crumbling block" { block: Block::Solid, crumbles: true,
        presence: Presence::Regrows(|it| it.crumble_ticks..it.crumble_ticks + it.regrow_ticks) }
    /// Solid and slippery.
    Ice '~' "ice" { block: Block::Solid, is_slippery: true }
    /// Opens one door.
    Key 'K' "key" { touch: Touch::Key, presence: Presence::UntilRemoved }
    /// Opens for a key. A column of them is one door.
    Door 'D' "door" { block: Block::Solid, is_locked: true, presence: Presence::UntilRemoved }
    /// A flag: the player comes back here after dying.
    Checkpoint 'F' "checkpoint" { touch: Touch::Checkpoint }
    /// Goes right and back. A row of them is one platform.
    Platform '-' "moving platform"
        { spawns: Some(Platform), facing: RIGHT, speed: Some("platform-speed") }
    /// Goes up and back. A row of them is one lift.
    Lift '|' "lift" { spawns: Some(Platform), facing: UP, speed: Some("platform-speed") }
    /// Turns platforms, lifts, saws, walkers and balls round.
    Turn '+' "turn marker" { turns_patrols: true }
    /// Falls. Push it, or stand on it.
    Crate 'C' "crate" { spawns: Some(Crate) }
    /// Paces its ledge. Stomp it from above.
    Walker 'W' "walker" { spawns: Some(Walker), facing: LEFT, speed: Some("walker-speed") }
    /// Deadly. Patrols if a turn marker is in line with it.
    Saw '*' "saw" { spawns: Some(Saw), speed: Some("saw-speed") }
    /// Fires bullets to the left.
    TurretLeft '{' "left turret" { block: Block::Solid, spawns: Some(Turret), facing: LEFT,
        speed: Some("bullet-speed"), ticks: Some("turret-ticks") }
    /// Fires bullets to the right.
    TurretRight '}' "right turret" { block: Block::Solid, spawns: Some(Turret), facing: RIGHT,
        speed: Some("bullet-speed"), ticks: Some("turret-ticks") }
    /// Deadly. Bounces off the tiles.
    Ball 'B' "ball" { spawns: Some(Ball), facing: IVec2::ONE, speed: Some("ball-speed") }
    /// A deadly bar that turns about this cell.
    Beam '/' "beam" { spawns: Some(Beam), facing: RIGHT, ticks: Some("beam-ticks") }
    /// Solid. Carries what stands on it to the left.
    ConveyorLeft '[' "left conveyor" { block: Block::Solid, conveys: true, facing: LEFT,
        speed: Some("conveyor-speed") }
    /// Solid. Carries what stands on it to the right.
    ConveyorRight ']' "right conveyor" { block: Block::Solid, conveys: true, facing: RIGHT,
        speed: Some("conveyor-speed") }
    /// Shows its text when the player is near.
    Sign '!' "sign" { has_text: true }
    /// Up and Down climb it. Its top can be stood on.
    Ladder 'H' "ladder" { is_ladder: true }
    /// Slows a fall. Swim up it, and jump out.
    Water ',' "water" { is_water: true }
    /// Rises to the right. A row of up to 8 is one ramp, a tile high.
    RampRight '(' "right ramp" { block: Block::RampRight }
    /// Rises to the left. A row of up to 8 is one ramp, a tile high.
    RampLeft ')' "left ramp" { block: Block::RampLeft }
    /// Each touch flips its channel, and with it the red and blue blocks.
    Switch 'T' "switch"
        { touch: Touch::Switch, hitbox: [1, 1, 6, 7], has_channel: true, ticks: Some("switch-ticks") }
    /// Flips its channel while the player or a crate is on it.
    PressurePlate '_' "pressure plate"
        { touch: Touch::Plate, hitbox: [1, 6, 6, 2], has_channel: true }
    /// Solid until its channel is flipped.
    RedBlock 'R' "red block"
        { block: Block::Solid, has_channel: true, presence: Presence::WhenFlipped(false) }
    /// Solid only while its channel is flipped.
    BlueBlock 'U' "blue block"
        { block: Block::Solid, has_channel: true, presence: Presence::WhenFlipped(true) }
    /// Gives an air jump, the dash or the wall jump.
    AbilityPickup 'J' "ability pickup" { touch: Touch::Upgrade, presence: Presence::UntilRemoved }
    /// Solid until it is hit from below or dashed into.
    BreakableBrick 'X' "breakable brick"
        { block: Block::Solid, is_breakable: true, presence: Presence::UntilRemoved }
    /// Flies at a player that it sees. Stomp it from above.
    Bat 'Y' "bat" { spawns: Some(Bat), speed: Some("bat-speed") }
    /// Down leads to the other portal of its pair.
    Portal 'A' "portal" { touch: Touch::Portal, hitbox: [1, 0, 6, 8] }
}

/// The tile of each ASCII character.
const BY_GLYPH: [Option<Tile>; 128] = {
    let mut table = [None; 128];
    let mut index = 0;
    while index < Tile::ALL.len() {
        let tile = Tile::ALL[index];
        table[tile.glyph().to_ascii_lowercase() as usize] = Some(tile);
        table[tile.glyph().to_ascii_uppercase() as usize] = Some(tile);
        index += 1;
    }
    table[b' ' as usize] = Some(Tile::Air);
    table
};

impl Tile {
    /// The tile that a character stands for. Letters mean the same in either case.
    pub fn from_glyph(glyph: char) -> Option<Tile> {
        BY_GLYPH.get(glyph as usize).copied().flatten()
    }

    /// The character that stands for it in level text.
    pub const fn glyph(self) -> char {
        GLYPHS[self as usize]
    }

    #[inline]
    pub(crate) const fn attributes(self) -> &'static Attributes {
        &ATTRIBUTES[self as usize]
    }

    /// How it stops a box while it is there.
    #[inline]
    pub const fn block(self) -> Block {
        self.attributes().block
    }

    /// Whether it marks where an entity starts. Each of those costs time on every tick.
    #[doc(hidden)]
    pub const fn spawns_entity(self) -> bool {
        self.attributes().spawns.is_some()
    }

    /// Whether there are times when it is not there.
    pub(crate) fn comes_and_goes(self) -> bool {
        !matches!(self.attributes().presence, Presence::Always)
    }

    /// Whether it moves or vanishes in play, so that a still picture of it would be wrong.
    #[doc(hidden)]
    pub fn moves_or_vanishes(self) -> bool {
        let Attributes { touch, has_channel, period, .. } = *self.attributes();
        let is_taken = touch == Touch::Coin;
        let changes = self.comes_and_goes() || has_channel || period.is_some();
        self == Tile::Start || self.spawns_entity() || is_taken || changes
    }

    /// Its mirror image, left to right. The glyphs of such a pair are a pair of brackets.
    #[doc(hidden)]
    #[must_use]
    pub fn mirrored(self) -> Tile {
        const BRACKETS: [char; 8] = ['<', '{', '[', '(', ')', ']', '}', '>'];
        let mut pairs = BRACKETS.into_iter().zip(BRACKETS.into_iter().rev());
        let pair = pairs.find(|pair| pair.0 == self.glyph());
        pair.and_then(|pair| Tile::from_glyph(pair.1)).unwrap_or(self)
    }

    /// Whether its cell is no place to start in, because it is solid or may become so.
    pub(crate) fn fills_cell(self) -> bool {
        self.block() == Block::Solid || self.attributes().spawns.is_some_and(EntityKind::is_solid)
    }
}
