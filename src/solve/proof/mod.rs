//! Shows that there is no way to the goal.
//!
//! Both proofs make assumptions about the rules, so they run only on levels made of the tiles and
//! abilities listed here. Before adding one, allow for it in `bound` and in `exhaustive::choices`.

mod bound;
mod exhaustive;

pub use {bound::Bound, exhaustive::Exhaustive};

use crate::level::{Abilities, Ability, Tile, Tile::*};

#[rustfmt::skip]
const TILES: &[Tile] = &[
    Air, Solid, OneWay, Start, Goal, Coin, SpikesUp, SpikesDown, SpikesLeft, SpikesRight, Spring,
    Crumble, Ice, Key, Door, Checkpoint, Platform, Lift, Turn, Crate, Walker, Saw, TurretLeft,
    TurretRight, Ball, Beam,
];
const ABILITIES: &[Ability] = &[Ability::WallJump, Ability::Dash, Ability::AirJump];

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
