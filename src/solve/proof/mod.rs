//! Shows that there is no way to the goal.
//!
//! Both proofs make assumptions about the rules, so they run only on levels made of the tiles,
//! abilities, keys and settings listed here. Before adding one, allow for it in `bound` and in
//! `exhaustive::choices`.

mod bound;
mod exhaustive;

pub use {bound::Bound, exhaustive::Exhaustive};

use crate::collide::Cell;
use crate::level::{Abilities, Ability, Level, Setting, Thing, Tile, Tile::*};

#[rustfmt::skip]
const TILES: &[Tile] = &[
    Air, Solid, OneWay, Start, Goal, Coin, SpikesUp, SpikesDown, SpikesLeft, SpikesRight, Spring,
    Crumble, Ice, Key, Door, Checkpoint, Platform, Lift, Turn, Crate, Walker, Saw, TurretLeft,
    TurretRight, Ball, Beam, Sign,
];
const ABILITIES: &[Ability] = &[Ability::WallJump, Ability::Dash, Ability::AirJump];
/// The keys that may have any value. Any other must have its default.
#[rustfmt::skip]
const KEYS: &[&str] = &[
    "hitbox", "abilities", "run-speed", "run-ticks", "ice-ticks", "gravity", "jump-speed",
    "jump-cut", "hang-speed", "coyote-ticks", "buffer-ticks", "corner-nudge", "wall-slide-speed",
    "wall-jump-speed", "wall-jump-ticks", "dash-speed", "dash-ticks", "spring-speed",
    "crumble-ticks", "regrow-ticks", "push-speed", "platform-speed", "walker-speed", "saw-speed",
    "ball-speed", "bullet-speed", "turret-ticks", "beam-ticks", "conveyor-speed",
    "climb-speed", "ladder-ticks", "swim-speed", "sink-speed", "water-drag",
];
/// What a thing may have of its own.
const SETTINGS: &[Setting] = &[Setting::Text];

/// The name of the first key or setting in `level` that the proofs have not been taught.
pub fn untaught_setting(level: &Level) -> Option<&'static str> {
    let in_thing = |(_, thing): (Cell, &Thing)| {
        Setting::ALL.iter().find(|&&one| thing.has(one) && !SETTINGS.contains(&one))
    };
    untaught_key(level, KEYS)
        .or(level.placed_things().find_map(in_thing).map(|setting| setting.name()))
}

fn untaught_key(level: &Level, taught: &[&str]) -> Option<&'static str> {
    level.changed_keys().map(|key| key.name()).find(|name| !taught.contains(name))
}

/// The name of the first of these that the proofs have not been taught.
pub fn untaught(tiles: &[Tile], abilities: Abilities) -> Option<&'static str> {
    let tile = tiles.iter().find(|tile| !TILES.contains(tile));
    tile.map(|tile| tile.name()).or(untaught_ability(abilities, ABILITIES))
}

fn untaught_ability(granted: Abilities, taught: &[Ability]) -> Option<&'static str> {
    Ability::ALL.iter().find(|&&a| granted.has(a) && !taught.contains(&a)).map(|a| a.name())
}

#[test]
fn an_ability_is_untaught_until_it_is_listed() {
    let dash = Abilities::default().toggled(Ability::Dash);
    assert_eq!(untaught_ability(dash, &[Ability::WallJump]), Some("dash"));
    assert_eq!(untaught_ability(dash, &[Ability::Dash]), None);
}

/// A new key's default may itself let the player go further, so someone must look at each one.
#[test]
fn every_key_is_taught_or_known_to_need_no_teaching_at_its_default() {
    const OF_UNTAUGHT_TILES: &[&str] =
        &["climb-speed", "ladder-ticks", "swim-speed", "sink-speed", "water-drag"];
    for key in crate::level::Key::tuning().map(|key| key.name()) {
        let is_known = KEYS.contains(&key) || OF_UNTAUGHT_TILES.contains(&key);
        assert!(is_known, "allow for `{key}` in the proofs, then add it to KEYS");
    }
}

#[test]
fn a_key_that_is_not_listed_is_untaught_once_it_leaves_its_default() {
    let level = Level::parse("gravity: 1\njump-speed: 3.5\nP").unwrap();
    assert_eq!(untaught_key(&level, &[]), Some("gravity"));
    assert_eq!(untaught_key(&level, &["gravity"]), None);
}
