//! A tool, not a test: it rewrites the replays in `routes/` that no longer do their job. Run it
//! after changing a level that `stage.rs` lists, listing a new one, or changing a rule:
//!
//! ```sh
//! cargo test --release --no-default-features --test remake_routes
//! ```
//!
//! Each search takes seconds to minutes. An empty file in `routes/` forces one. A route recorded
//! with `snap8 play FILE --record OUT` can stand in for a found one, if it passes the same checks.

#[allow(dead_code, reason = "the campaign's tests use the rest")]
mod stage;

use std::fs;

use snap8::level::Tile;
use snap8::replay::Replay;
use snap8::sim::{Buttons, Status};
use snap8::solve::Target;

use crate::stage::{Stage, eased, is_same_game, measured, played, stages};

/// The fair search's efforts, to be tried in turn until a route has the promised margin.
const EFFORTS: [u32; 2] = [4, 40];
/// The solver's work for a route.
const WORK: u32 = 400_000_000;

fn main() {
    let mut failed = Vec::new();
    for stage in stages() {
        for target in [Target::Goal, Target::AllCoins] {
            let path = stage.route_path(target);
            match route_that_still_works(&stage, target).or_else(|| new_route(&stage, target)) {
                Some(route) if is_recorded(&stage, target, &route) => {}
                Some(route) => {
                    let replay = Replay::record(&stage.start, route);
                    fs::write(path, replay.to_string()).expect("the replay is written");
                }
                None => failed.push(path),
            }
        }
    }
    assert!(failed.is_empty(), "found no route for {failed:#?}");
}

/// Whether the stored replay is `route` through the level as it is, and so can be left alone.
fn is_recorded(stage: &Stage, target: Target, route: &[Buttons]) -> bool {
    stage.replay(target).is_ok_and(|replay| {
        is_same_game(replay.start(), &stage.start)
            && replay.verify().is_ok()
            && replay.input().buttons().eq(route.iter().copied())
    })
}

fn route_that_still_works(stage: &Stage, target: Target) -> Option<Vec<Buttons>> {
    let route: Vec<Buttons> = stage.replay(target).ok()?.input().buttons().collect();
    let end = played(&stage.start, route.iter().copied());
    let is_good = match target {
        Target::AllCoins => end.coins() as usize == stage.level().cells_of(Tile::Coin).count(),
        _ => measured(&stage.start, &route)?.margin() >= stage.promised_margin(),
    };
    (end.status() == Status::Won && is_good).then_some(route)
}

fn new_route(stage: &Stage, target: Target) -> Option<Vec<Buttons>> {
    println!("{}: searching ({target:?})", stage.stem);
    if target == Target::AllCoins {
        return stage.solve(target, WORK);
    }
    // The stored route is the better start, if it still wins.
    let stored = stage.replay(target).ok().map(|replay| replay.input().buttons().collect());
    let stored = stored.filter(|route: &Vec<Buttons>| measured(&stage.start, route).is_some());
    let route = stored.or_else(|| stage.solve(target, WORK))?;
    let mut found = EFFORTS.into_iter().filter_map(|effort| eased(&stage.start, &route, effort));
    let fair = found.find(|timing| timing.margin() >= stage.promised_margin())?;
    Some(fair.route.buttons().collect())
}
