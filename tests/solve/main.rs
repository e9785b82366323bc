//! The solver: its routes win, its proofs hold, and it keeps to its slices and its memory.
//!
//! The long searches are `#[ignore]`d, for a release build. Each random one has a quick sample.

mod courses;
mod fair;
mod feel;
mod fit;
mod margin_oracle;
mod mechanisms;
mod oracle;
mod proofs;
mod puzzles;
mod reach;
mod rooms;
mod routes;
mod set_pieces;
mod slices;
mod terrain;
mod things;
mod trap_kinds;
mod trap_oracle;
mod traps;
mod untaught;

use snap8::collide::PX;
use snap8::level::{Ability, Key, Level, Preset, Tile};
use snap8::sim::{Buttons, Script, Status, World};
use snap8::solve::{Solver, Verdict};

/// The work in one call of `advance`.
const SLICE: u32 = 10_000;
/// Enough work for any level here that has an answer.
const AMPLE_WORK: u32 = 30_000_000;

fn world(text: &str) -> World {
    World::new(Level::parse(text).unwrap_or_else(|error| panic!("{error}\n{text}")))
}

/// The verdict after at most `work`.
fn settle(solver: &mut Solver, work: u32) -> Verdict {
    for _ in 0..work / SLICE {
        if solver.advance(SLICE).is_some() {
            break;
        }
    }
    solver.give_up()
}

fn solve(text: &str) -> Verdict {
    settle(&mut Solver::new(world(text)), AMPLE_WORK)
}

/// The world at the end of a route, which must win on its last tick and no sooner.
#[track_caller]
fn play(start: &World, route: &Script) -> World {
    let mut world = start.clone();
    for buttons in route.buttons() {
        assert_eq!(world.status(), Status::Playing, "{route}");
        world.step(buttons);
    }
    assert_eq!(world.status(), Status::Won, "{route}");
    world
}

/// Solves a level that can be finished, and gives the route.
#[track_caller]
fn route(text: &str) -> Script {
    let verdict = solve(text);
    let Verdict::Finishable(route) = verdict else { panic!("{verdict:?}\n{text}") };
    play(&world(text), &route);
    route
}
