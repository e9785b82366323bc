//! Signs that a cart or map has not come through as a level that can be played.

use snap8::level::{Level, Tile};
use snap8::sim::{Buttons, Status, World};

/// How long a player who has landed must stay alive.
const GRACE_TICKS: u32 = 120;
/// Longer than a fall through the tallest level.
const MOST_TICKS: u32 = 1500;

/// A sentence for each, with what to do about it.
pub fn warnings(level: &Level) -> impl Iterator<Item = &'static str> {
    let has = |tile| level.cells_of(tile).next().is_some();
    let signs = [
        (!has(Tile::Goal), "there is no goal: `--tile goal=WHAT` says what it is"),
        (
            has(Tile::Door) && !has(Tile::Key),
            "there is a door but no key: `--tile` can say that it is `air` or the `goal`",
        ),
        (
            kills_idle_player(level),
            "a player who does nothing dies at the start: `--start X,Y` moves it",
        ),
    ];
    signs.into_iter().filter(|sign| sign.0).map(|sign| sign.1)
}

fn kills_idle_player(level: &Level) -> bool {
    let mut world = World::new(level.clone());
    for tick in 0..MOST_TICKS {
        let has_settled = tick >= GRACE_TICKS && world.player().grounded;
        if has_settled || world.status() != Status::Playing {
            break;
        }
        world.step(Buttons::default());
    }
    world.status() == Status::Dead
}
