//! The tool that remakes the replays of levels that have changed.

use std::fs;

use snap8::level::Tile;
use snap8::replay::Replay;
use snap8::sim::{Buttons, Status};
use snap8::solve::Target;

use crate::margin::{margins, played};
use crate::polish::{polish, until_won};
use crate::search;
use crate::stage::{Stage, stages};

/// Margins to search for, as ticks beyond the promised one, each with a budget of part routes.
const SEARCHES: [(usize, usize); 3] = [(2, 8_000), (1, 12_000), (0, 60_000)];
/// The solver's work for a route that takes every coin.
const COIN_WORK: u32 = 400_000_000;

#[test]
#[ignore = "a tool: it searches for minutes and rewrites tests/campaign/routes"]
fn remake() {
    let mut failed = Vec::new();
    for stage in stages() {
        for target in [Target::Goal, Target::AllCoins] {
            let path = stage.route_path(target);
            match route_that_still_works(&stage, target).or_else(|| new_route(&stage, target)) {
                Some(route) if stage.is_recorded(target, &route) => {}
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

fn route_that_still_works(stage: &Stage, target: Target) -> Option<Vec<Buttons>> {
    let route: Vec<Buttons> = stage.replay(target).ok()?.input().buttons().collect();
    let end = played(&stage.start, route.iter().copied());
    let is_good = match target {
        Target::AllCoins => end.coins() as usize == stage.level().cells_of(Tile::Coin).count(),
        _ => margins(&stage.start, &route).all(|margin| margin >= stage.promised_margin()),
    };
    (end.status() == Status::Won && is_good).then_some(route)
}

/// The stored route to the goal, if it nearly works and polishing is enough.
fn mended_route(stage: &Stage) -> Option<Vec<Buttons>> {
    let stored = stage.replay(Target::Goal).ok()?.input().buttons().collect();
    let route = polish(&stage.start, until_won(&stage.start, stored)?);
    let is_fair = margins(&stage.start, &route).all(|margin| margin >= stage.promised_margin());
    is_fair.then_some(route)
}

fn new_route(stage: &Stage, target: Target) -> Option<Vec<Buttons>> {
    println!("{}: searching ({target:?})", stage.stem);
    if target == Target::AllCoins {
        return stage.solve(target, COIN_WORK);
    }
    if let Some(route) = mended_route(stage) {
        return Some(route);
    }
    let search =
        |(extra, budget)| search::find(&stage.start, stage.promised_margin() + extra, budget);
    Some(polish(&stage.start, SEARCHES.into_iter().find_map(search)?))
}
