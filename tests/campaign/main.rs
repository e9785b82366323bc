//! The campaign is finishable, fair, and harder as it goes.
//!
//! Each level has two stored replays that must win without a death by the latest rules: the fair
//! route, and one that takes every coin. They are in `routes/`, or else in `replays/`, whose files
//! are of the first edition of the rules and never change. `remake_routes.rs` rewrites `routes/`.
//! The long searches are `#[ignore]`d, for a release build, and each has a quick sample.

mod fairness;
mod ideas;
mod stage;
mod traps;

use std::iter::repeat_n;

use snap8::level::{Theme, Tile};
use snap8::replay::Replay;
use snap8::sim::{Buttons, Edition, Status, TICK_RATE, World};
use snap8::solve::Target;

use stage::{Stage, played, stages};

const SECOND: usize = TICK_RATE as usize;

#[test]
fn five_chapters_of_at_least_eight_levels_follow_one_another() {
    let themes: Vec<Theme> = stages().iter().map(|stage| stage.level().theme()).collect();
    let chapters: Vec<&[Theme]> = themes.chunk_by(PartialEq::eq).collect();
    let order: Vec<Theme> = chapters.iter().map(|chapter| chapter[0]).collect();
    assert_eq!(order, [Theme::Meadow, Theme::Works, Theme::Summit, Theme::Shore, Theme::Castle]);
    assert!(chapters.iter().all(|chapter| chapter.len() >= 8));
}

#[test]
fn only_the_summit_needs_more_than_the_arrow_keys() {
    for stage in stages() {
        let has_abilities = stage.level().tuning().abilities != Default::default();
        assert_eq!(has_abilities, stage.level().theme() == Theme::Summit, "{}", stage.stem);
    }
}

#[test]
fn names_and_hints_fit_the_screen() {
    for stage in stages() {
        assert!(stage.level().name().is_some_and(|name| name.len() <= 20), "{}", stage.stem);
        assert!(stage.level().hint().is_none_or(|hint| hint.len() <= 60), "{}", stage.stem);
    }
}

#[test]
fn every_tile_that_the_campaign_teaches_has_a_place() {
    const TAUGHT: &str = "#=Go^v<>S%~KDF-|+CW*{}B/()H,[]!T_RUJXYA";
    let stages = stages();
    for tile in TAUGHT.chars().map(|glyph| Tile::from_glyph(glyph).unwrap()) {
        let is_used = stages.iter().any(|stage| stage.level().cells_of(tile).next().is_some());
        assert!(is_used, "no level has a {}", tile.name());
    }
}

#[test]
fn the_replays_of_the_first_rules_still_verify() {
    let folder = std::fs::read_dir(stage::in_repository("tests/campaign/replays")).unwrap();
    let paths: Vec<_> = folder.map(|entry| entry.unwrap().path()).collect();
    assert_eq!(paths.len(), 48);
    for path in paths {
        let replay = Replay::from_bytes(&std::fs::read(&path).unwrap()).unwrap();
        let end = replay.verify().map(|end| (end.edition(), end.status()));
        assert_eq!(end, Ok((Edition::FIRST, Status::Won)), "{}", path.display());
    }
}

#[test]
fn each_level_has_a_replay_that_wins_without_dying() {
    for stage in stages() {
        let end = played(&stage.start, stage.route(Target::Goal));
        assert_eq!(end.status(), Status::Won, "{}", stage.stem);
    }
}

#[test]
fn each_level_has_a_replay_that_takes_every_coin() {
    for stage in stages() {
        let end = played(&stage.start, stage.route(Target::AllCoins));
        let coins = stage.level().cells_of(Tile::Coin).count();
        assert!(coins > 0, "{} has no coin", stage.stem);
        assert_eq!((end.status(), end.coins() as usize), (Status::Won, coins), "{}", stage.stem);
    }
}

fn assert_solved(stages: &[Stage]) {
    // Work stands in for time, so that a busy machine cannot fail the test.
    const WORK: u32 = 60_000_000;
    for stage in stages {
        let end = stage.solve(Target::Goal, WORK).map(|route| played(&stage.start, route).status());
        assert_eq!(end, Some(Status::Won), "{}", stage.stem);
    }
}

#[test]
fn the_solver_finishes_the_first_levels() {
    assert_solved(&stages()[..4]);
}

#[test]
#[ignore = "slow"]
fn the_solver_finishes_each_level() {
    assert_solved(&stages());
}

#[test]
fn a_player_who_waits_at_the_start_or_at_a_flag_is_safe() {
    for stage in stages() {
        let level = stage.level();
        for cell in level.cells_of(Tile::Checkpoint).chain([level.start()]) {
            let start = stage.start.restarted_at(level.hitbox_at(cell).pos).expect("room to stand");
            let end = played(&start, repeat_n(Buttons::NONE, 20 * SECOND));
            assert_eq!(end.status(), Status::Playing, "{} at {cell:?}", stage.stem);
        }
    }
}

/// Whether holding Right wins within 20 s, deaths allowed, with any of many rhythms of Up.
fn falls_to_mashing(start: &World) -> bool {
    let mut random = fastrand::Rng::with_seed(8);
    let mut rhythms: Vec<Vec<usize>> = Vec::new();
    // Each is a cycle of ticks up, ticks down, ticks up and so on.
    for up in [1, 3, 6, 10, 15, 22, 30, 45] {
        rhythms.extend([1, 3, 6, 10, 15, 22, 30].map(|down| vec![up, down]));
    }
    rhythms.extend((0..44).map(|_| (0..60).map(|_| random.usize(1..30)).collect()));
    rhythms.iter().any(|rhythm| {
        let keys = [Buttons::RIGHT, Buttons::RIGHT | Buttons::UP | Buttons::JUMP];
        let holds = rhythm.iter().cycle().zip(keys.into_iter().cycle());
        let mut world = start.clone();
        for buttons in holds.flat_map(|(&ticks, held)| repeat_n(held, ticks)).take(20 * SECOND) {
            world.step(buttons);
        }
        world.status() == Status::Won
    })
}

#[test]
fn the_first_chapters_last_level_does_not_fall_to_mashing() {
    assert!(!falls_to_mashing(&stages()[7].start));
}

#[test]
#[ignore = "slow"]
fn at_most_three_levels_fall_to_holding_right_and_mashing_jump() {
    let fallen = stages().into_iter().filter(|stage| falls_to_mashing(&stage.start));
    let fallen: Vec<&str> = fallen.map(|stage| stage.stem).collect();
    println!("fall to mashing: {fallen:?}");
    assert!(fallen.len() <= 3, "{fallen:?}");
}

#[test]
fn mashing_does_win_a_level_that_asks_nothing_more() {
    let level = snap8::level::Level::parse("P...^...#..G\n############").unwrap();
    assert!(falls_to_mashing(&World::new(level)));
}
