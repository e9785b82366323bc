//! The two proofs that a level cannot be finished: `exhaustive` and `over_approximation`.
//!
//! Both make assumptions about the rules, so they run only on levels made of the tiles, abilities,
//! header keys and settings that they have been *taught*, which are listed here. A new tile or
//! ability therefore needs no edit in the solver. On a level that has it, the route search tries
//! every set of buttons, the verdict is `finishable` or `unknown`, and `Attempt::untaught` names
//! it.
//!
//! # Teaching the proofs a new tile or ability
//!
//! 1. Allow for it in `over_approximation/`, unless it can only hinder the player. Note that the
//!    over-approximation takes every tile with a hazard's hitbox to be deadly at all times. What takes
//!    effect once the player has got to it, as a switch does, belongs in `mechanisms.rs`.
//! 2. If it reads a button, keep that button in `choices`, both in `exhaustive.rs` and in
//!    `route/resolution.rs`.
//! 3. Add it to `TILES` or `ABILITIES` here, and in `tests/solve/rooms.rs` or `untaught.rs`.
//!
//! `KEYS` and `SETTINGS` guard header keys and a thing's own settings in the same way. A key that
//! is not listed stops the proofs when a level changes it, and a new key fails a test until it is
//! listed. `feel`, `jump-height` and `jump-ticks` only set other keys, so they need no place there.
//!
//! # Changing how the player moves
//!
//! No list can notice a changed rule, so **it must be allowed for in `over_approximation/` by
//! hand**, both for tiles and for all that can act as one: crates, platforms, and tiles that
//! come and go. Three tests watch for that:
//!
//! - `over_approximation/rule_tests.rs`: whatever one tick of real play does, the
//!   over-approximation allows at that very position. A new rule needs a row there.
//! - `over_approximation/tests.rs`: the flood fill covers every position that random play reaches.
//! - `tests/solve/oracle.rs`: no verdict contradicts a plain breadth-first search.

mod exhaustive;
mod over_approximation;

pub use {exhaustive::ExhaustiveSearch, over_approximation::OverApproximation};

use crate::level::{Abilities, Ability, Level, Setting, Tile, Tile::*};

#[rustfmt::skip]
const TILES: &[Tile] = &[
    Air, Solid, OneWay, Start, Goal, Coin, SpikesUp, SpikesDown, SpikesLeft, SpikesRight, Spring,
    Crumble, Ice, Key, Door, Checkpoint, Platform, Lift, Turn, Crate, Walker, Saw, TurretLeft,
    TurretRight, Ball, Beam, Sign, ConveyorLeft, ConveyorRight, Ladder, Water, RampRight, RampLeft,
    Switch, PressurePlate, RedBlock, BlueBlock, AbilityPickup, BreakableBrick, Bat, Portal,
];
const ABILITIES: &[Ability] = &[Ability::WallJump, Ability::Dash, Ability::AirJump];
/// The header keys that may have any value. Any other must have its default.
#[rustfmt::skip]
const KEYS: &[&str] = &[
    "hitbox", "abilities", "run-speed", "run-ticks", "ice-ticks", "gravity", "jump-speed",
    "brake-ticks", "air-ticks", "fall-gravity", "max-fall", "air-jumps",
    "jump-cut", "hang-speed", "coyote-ticks", "buffer-ticks", "corner-nudge", "wall-slide-speed",
    "wall-jump-speed", "wall-jump-ticks", "dash-speed", "dash-ticks", "spring-speed",
    "crumble-ticks", "regrow-ticks", "push-speed", "platform-speed", "walker-speed", "saw-speed",
    "ball-speed", "bullet-speed", "turret-ticks", "beam-ticks", "conveyor-speed",
    "climb-speed", "ladder-ticks", "swim-speed", "sink-speed", "water-drag",
    "switch-ticks", "bat-speed", "bat-range",
];
/// The settings that a *thing*, such as one saw or one lift, may have of its own.
const SETTINGS: &[Setting] = {
    use Setting::{Channel, Direction, Path, Phase, Speed, Text, Ticks};
    &[Text, Speed, Ticks, Phase, Direction, Path, Channel, Setting::Ability]
};

/// The name of the first key or setting in `level` that the proofs have not been taught.
pub fn untaught_setting(level: &Level) -> Option<&'static str> {
    untaught_key(level, KEYS).or(untaught_in_things(level, SETTINGS))
}

fn untaught_in_things(level: &Level, taught: &[Setting]) -> Option<&'static str> {
    let is_used = |setting| level.placed_things().any(|(_, thing)| thing.has(setting));
    Setting::ALL.iter().find(|&&one| !taught.contains(&one) && is_used(one)).map(|one| one.name())
}

fn untaught_key(level: &Level, taught: &[&str]) -> Option<&'static str> {
    level.changed_keys().map(|key| key.name()).find(|name| !taught.contains(name))
}

/// The name of the first of these that the proofs have not been taught.
pub fn untaught(tiles: &[Tile], abilities: Abilities) -> Option<&'static str> {
    untaught_tile(tiles, TILES).or(untaught_ability(abilities, ABILITIES))
}

fn untaught_tile(tiles: &[Tile], taught: &[Tile]) -> Option<&'static str> {
    tiles.iter().find(|tile| !taught.contains(tile)).map(|tile| tile.name())
}

fn untaught_ability(granted: Abilities, taught: &[Ability]) -> Option<&'static str> {
    Ability::ALL.iter().find(|&&a| granted.has(a) && !taught.contains(&a)).map(|a| a.name())
}

#[test]
fn a_tile_is_untaught_until_it_is_listed() {
    assert_eq!(untaught_tile(&[Air, Ladder], &[Air]), Some("ladder"));
    assert_eq!(untaught_tile(&[Air, Ladder], &[Air, Ladder]), None);
}

#[test]
fn an_ability_is_untaught_until_it_is_listed() {
    let dash = Abilities::default().toggled(Ability::Dash);
    assert_eq!(untaught_ability(dash, &[Ability::WallJump]), Some("dash"));
    assert_eq!(untaught_ability(dash, &[Ability::Dash]), None);
}

#[test]
fn a_things_setting_is_untaught_until_it_is_listed() {
    let level = Level::parse("1: lift, path up 1\n..\nP1").unwrap();
    assert_eq!(untaught_in_things(&level, &[Setting::Speed]), Some("path"));
    assert_eq!(untaught_in_things(&level, &[Setting::Path]), None);
}

/// A new key's default may itself let the player go further, so someone must look at each one.
#[test]
fn every_key_is_taught() {
    for key in crate::level::Key::tuning().map(|key| key.name()) {
        assert!(KEYS.contains(&key), "allow for `{key}` in the proofs, then add it to KEYS");
    }
}

#[test]
fn a_key_that_is_not_listed_is_untaught_once_it_leaves_its_default() {
    let level = Level::parse("gravity: 1\njump-speed: 3.5\nP").unwrap();
    assert_eq!(untaught_key(&level, &[]), Some("gravity"));
    assert_eq!(untaught_key(&level, &["gravity"]), None);
}
