//! Checks a level that was imported from a cart or map for signs that it cannot be played, which
//! usually mean that the importer guessed wrongly. `source` prints the warnings.

use snap8::level::{Level, Tile};
use snap8::sim::{Buttons, Status, World};

/// A player who is on the ground after this many ticks counts as safe.
const GRACE_TICKS: u32 = 120;
/// Longer than a fall through the tallest level.
const MAX_TICKS: u32 = 1500;

#[derive(Clone, Copy)]
pub struct Warning {
    /// What is wrong, for the window and the page as well as the terminal.
    pub fact: &'static str,
    /// How to put it right on the command line.
    pub advice: &'static str,
}

pub fn warnings(level: &Level) -> Vec<Warning> {
    let has = |tile| level.cells_of(tile).next().is_some();
    let checks = [
        (
            !has(Tile::Goal),
            "there is no goal",
            "give `--tile goal=cell:X,Y`, or a WHAT from `snap8 convert FILE --kinds`",
        ),
        (
            has(Tile::Door) && !has(Tile::Key),
            "there is a door but no key",
            "`--tile` can say that it is `air` or the `goal`",
        ),
        (
            kills_idle_player(level),
            "a player who does nothing dies at the start",
            "`--start X,Y` moves it",
        ),
    ];
    checks
        .into_iter()
        .filter_map(|(applies, fact, advice)| applies.then_some(Warning { fact, advice }))
        .collect()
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
