//! Checks a level that was imported from a cart or map for signs that it cannot be played, which
//! usually mean that the importer guessed wrongly. `source` prints the warnings.

use snap8::level::{Level, Tile};
use snap8::sim::{Buttons, Status, World};

/// A player who is on the ground after this many ticks counts as safe.
const GRACE_TICKS: u32 = 120;
/// Longer than a fall through the tallest level.
const MAX_TICKS: u32 = 1500;

/// A sentence for each problem, with what fixes it: an option, or in a browser a side file's line.
pub fn warnings(level: &Level) -> impl Iterator<Item = &'static str> {
    let has = |tile| level.cells_of(tile).next().is_some();
    let checks = [
        (
            !has(Tile::Goal),
            "there is no goal: `--tile goal=WHAT` says what it is",
            "there is no goal: say what it is in the side file",
        ),
        (
            has(Tile::Door) && !has(Tile::Key),
            "there is a door but no key: `--tile` can say that it is `air` or the `goal`",
            "there is a door but no key: the side file can say that it is `air` or the `goal`",
        ),
        (
            kills_idle_player(level),
            "a player who does nothing dies at the start: `--start X,Y` moves it",
            "a player who does nothing dies at the start: move it in the side file",
        ),
    ];
    checks.into_iter().filter_map(|(applies, on_desktop, in_browser)| {
        applies.then_some(if cfg!(target_arch = "wasm32") { in_browser } else { on_desktop })
    })
}

fn kills_idle_player(level: &Level) -> bool {
    let mut world = World::new(level.clone());
    for tick in 0..MAX_TICKS {
        let has_settled = tick >= GRACE_TICKS && world.player().grounded;
        if has_settled || world.status() != Status::Playing {
            break;
        }
        world.step(Buttons::default());
    }
    world.status() == Status::Dead
}
