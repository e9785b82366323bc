//! The campaign's levels and their stored replays. Any other file in `levels/` is left alone.

use std::fs;
use std::path::{Path, PathBuf};

use snap8::level::{Level, Theme, Ticks};
use snap8::replay::Replay;
use snap8::sim::{Buttons, Status, World};
use snap8::solve::{EasiestRouteSearch, Solver, Target, Timing, Verdict};

/// The levels of the campaign, in order.
const STEMS: &[&str] = &[
    "01-first-steps",
    "02-bramble-hollow",
    "03-the-watchtower",
    "04-toadstools",
    "05-the-burrow",
    "06-the-cellar-key",
    "07-rotten-bridge",
    "08-over-the-hills",
    "09-the-ferry",
    "10-goods-lift",
    "11-heavy-lifting",
    "12-sawmill",
    "13-crossfire",
    "14-the-boiler",
    "15-clockwork",
    "16-the-smokestack",
    "17-the-crevasse",
    "18-black-ice",
    "19-needles-eye",
    "20-tailwind",
    "21-updraft",
    "22-skipping-stones",
    "23-the-ice-vault",
    "24-the-summit",
    "25-dunes",
    "26-the-rigging",
    "27-the-lagoon",
    "28-the-cannery",
    "29-the-shrouds",
    "30-the-wreck",
    "31-round-the-rock",
    "32-the-lighthouse",
    "33-red-and-blue",
    "34-dead-weight",
    "35-borrowed-time",
    "36-undermined",
    "37-the-back-door",
    "38-the-belfry",
    "39-second-wind",
    "40-the-keep",
];

/// The solver's work between looks at its verdict.
const SLICE: u32 = 100_000;

/// One level of the campaign.
pub struct Stage {
    /// Its file's name, without `.txt`.
    pub stem: &'static str,
    pub start: World,
}

/// Every level of the campaign, as its file is now.
pub fn stages() -> Vec<Stage> {
    let load = |&stem| {
        let text = read(&format!("levels/{stem}.txt"));
        let level = Level::parse(&text).unwrap_or_else(|error| panic!("{stem}: {error}"));
        Stage { stem, start: World::new(level) }
    };
    STEMS.iter().map(load).collect()
}

/// The text of a file in the repository.
pub fn read(path: &str) -> String {
    fs::read_to_string(in_repository(path)).unwrap_or_else(|error| panic!("{path}: {error}"))
}

pub fn in_repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// The world after `buttons`, or as it was when the player died or won.
pub fn played(start: &World, buttons: impl IntoIterator<Item = Buttons>) -> World {
    let mut world = start.clone();
    for held in buttons {
        if world.status() != Status::Playing {
            break;
        }
        world.step(held);
    }
    world
}

/// The easiest route that a search from `route` finds with `effort`, if `route` wins.
pub fn eased(start: &World, route: &[Buttons], effort: u32) -> Option<Timing> {
    let route = route.iter().copied().collect();
    let mut search = EasiestRouteSearch::new(start.clone(), route).with_effort(effort);
    while !search.is_idle() {
        search.advance(SLICE);
    }
    search.best().cloned()
}

/// The margins of `route` as it is, if it wins.
pub fn measured(start: &World, route: &[Buttons]) -> Option<Timing> {
    eased(start, route, 0)
}

/// Compares values, not text: a replay does not spell out the keys that are newer than it.
pub fn is_same_game(one: &World, other: &World) -> bool {
    (one.method(), one.player(), one.level().tuning())
        == (other.method(), other.player(), other.level().tuning())
        && one.level().cells().eq(other.level().cells())
}

impl Stage {
    pub fn level(&self) -> &Level {
        self.start.level()
    }

    /// The ticks by which every press may be early or late.
    pub fn promised_margin(&self) -> Ticks {
        if self.level().theme() == Theme::Meadow { 3 } else { 2 }
    }

    /// Where a new route is written.
    pub fn route_path(&self, target: Target) -> PathBuf {
        self.path_in("routes", target)
    }

    /// The route's replay: one from the first edition of the rules, unless it has been remade.
    fn replay_path(&self, target: Target) -> PathBuf {
        let first = self.path_in("replays", target);
        let remade = self.route_path(target);
        if first.exists() && !remade.exists() { first } else { remade }
    }

    fn path_in(&self, folder: &str, target: Target) -> PathBuf {
        let kind = if target == Target::AllCoins { ".coins" } else { "" };
        in_repository(&format!("tests/campaign/{folder}/{}{kind}.replay", self.stem))
    }

    /// The stored replay, if there is one that can be read.
    pub fn replay(&self, target: Target) -> Result<Replay, String> {
        let bytes = fs::read(self.replay_path(target)).map_err(|error| error.to_string())?;
        Replay::from_bytes(&bytes).map_err(|error| error.to_string())
    }

    /// The buttons of the stored replay, which must be of the level as it is now. The tests play
    /// them from `start`, and so by the latest rules.
    pub fn route(&self, target: Target) -> Vec<Buttons> {
        let route = self.replay(target).and_then(|replay| {
            let end = replay.verify().map_err(|mismatch| mismatch.to_string())?;
            if !is_same_game(replay.start(), &self.start) {
                return Err("the level has changed".into());
            }
            if end.status() != Status::Won || end.deaths() > 0 {
                return Err("it does not win without a death".into());
            }
            Ok(replay.input().buttons().collect())
        });
        route.unwrap_or_else(|cause| {
            let path = self.replay_path(target);
            panic!("{}: {cause}. See tests/campaign/remake_routes.rs.", path.display())
        })
    }

    /// The solver's route, if it finds one within `work`.
    pub fn solve(&self, target: Target, work: u32) -> Option<Vec<Buttons>> {
        let mut solver = Solver::new(self.start.clone()).with_target(target);
        match (0..work / SLICE).find_map(|_| solver.advance(SLICE).cloned())? {
            Verdict::Finishable(script) => Some(script.buttons().collect()),
            _ => None,
        }
    }
}
