//! The search for the route with the widest timing margin.

use snap8::collide::Cell;
use snap8::level::{Level, Ticks};
use snap8::sim::{Buttons, Script, Status, World};
use snap8::solve::{FairSearch, Solver, Target, Timing, Verdict};

const SLICE: u32 = 10_000;

fn start(text: &str) -> World {
    World::new(Level::parse(text).unwrap())
}

fn search(start: &World, target: Target) -> FairSearch {
    let mut solver = Solver::new(start.clone()).with_target(target);
    while solver.advance(SLICE).is_none() {}
    let Verdict::Finishable(route) = solver.give_up() else { panic!("there is no route") };
    FairSearch::new(start.clone(), route).with_target(target)
}

/// The first route with at least `margin`, or else the best of all.
fn until(margin: Ticks, mut search: FairSearch, slice: u32) -> Timing {
    while !search.is_idle() && search.best().is_none_or(|best| best.margin() < margin) {
        search.advance(slice);
    }
    search.best().unwrap().clone()
}

/// The margins by their definition: every shifted run is played from the start to its end.
fn plain_margins(start: &World, route: &Script, coins: u32) -> Vec<Ticks> {
    use Buttons as B;
    let mut buttons: Vec<B> = route.buttons().collect();
    buttons.extend([buttons[buttons.len() - 1]; 30]);
    let wins = |ticks: std::ops::Range<usize>, key: B, like: B| {
        let mut world = start.clone();
        for (tick, &held) in buttons.iter().enumerate() {
            world.step(if ticks.contains(&tick) { held.without(key) | (like & key) } else { held });
        }
        (world.status(), world.deaths()) == (Status::Won, 0) && world.coins() >= coins
    };
    let mut margins = Vec::new();
    for (tick, &after) in buttons.iter().enumerate() {
        let before = if tick == 0 { B::NONE } else { buttons[tick - 1] };
        let keys = [B::LEFT, B::RIGHT, B::UP | B::JUMP, B::DOWN, B::DASH];
        for key in keys.into_iter().filter(|&key| before & key != after & key) {
            let works = |&by: &usize| {
                wins(tick.saturating_sub(by)..tick, key, after)
                    && wins(tick..tick + by, key, before)
            };
            margins.push((1..=8).take_while(works).count() as Ticks);
        }
    }
    margins
}

fn margins(timing: &Timing) -> Vec<Ticks> {
    timing.changes.iter().map(|change| change.margin).collect()
}

#[test]
fn the_margins_of_a_found_route_are_those_of_playing_every_shift_in_full() {
    for (text, target, coins) in [
        ("P...^^...^...G\n##############", Target::Goal, 0),
        ("......o....\n...........\nP...W....oG\n###########", Target::AllCoins, 2),
        ("..#####\nK....D.\n#.P..DG\n###%%##", Target::Goal, 0),
    ] {
        let start = start(text);
        let first = until(0, search(&start, target), SLICE);
        let eased = until(4, search(&start, target), SLICE);
        assert!(eased.margin() >= 4, "{text}\n{eased}");
        for timing in [first, eased] {
            assert_eq!(margins(&timing), plain_margins(&start, &timing.route, coins), "{text}");
        }
    }
}

#[test]
fn it_leaves_a_tight_short_cut_for_an_easy_way_round() {
    let start = start("...........\n..=======..\n...........\nP=.......=G\n###.....###");
    let short_cut = (1..60).map(|tick| format!("{tick} R, {} RUJ", 90 - tick).parse().unwrap());
    let measure = |route: Script| {
        let mut search = FairSearch::new(start.clone(), route).with_effort(0);
        search.advance(u32::MAX);
        search.best().cloned()
    };
    let tight = short_cut.filter_map(measure).min_by_key(Timing::margin).unwrap();
    assert_eq!(tight.margin(), 0);
    assert!(until(6, FairSearch::new(start.clone(), tight.route), SLICE).margin() >= 6);
}

#[test]
fn the_size_of_the_slices_changes_nothing() {
    let start = start("P...^^...^...G\n##############");
    let [small, large] = [7, 1000].map(|slice| until(4, search(&start, Target::Goal), slice));
    assert_eq!(small, large);
}

#[test]
fn the_tightest_press_is_named_with_its_cell() {
    let start = start("P.........G\n###.....###");
    let timings = (1..60).filter_map(|tick| {
        let route = format!("{tick} R, {} RUJ", 90 - tick).parse().unwrap();
        let mut search = FairSearch::new(start.clone(), route).with_effort(0);
        search.advance(u32::MAX);
        search.best().cloned()
    });
    let words: Vec<(Cell, String)> =
        timings.map(|timing| (timing.tightest().unwrap().cell, timing.to_string())).collect();
    for (index, end) in [
        (0, "frame-perfect: pressing Up at X,0 has no tick to spare"),
        (1, "very tight: pressing Up at X,0 may be 1 tick (17 ms) early or late"),
        (2, "tight: pressing Up at X,0 may be 2 ticks (33 ms) early or late"),
    ] {
        let (cell, sentence) = &words[index];
        assert!((2..=4).contains(&cell.x), "{cell:?}");
        let end = end.replace('X', &cell.x.to_string());
        assert_eq!(*sentence, format!("the easiest route found is {end}"));
    }
}

#[test]
fn a_key_that_is_down_already_is_no_press() {
    let search = search(&start("P....G\n######"), Target::Goal).with_held(Buttons::RIGHT);
    assert_eq!(until(8, search, SLICE).changes, []);
}

#[test]
fn a_route_that_loses_gives_nothing() {
    let mut search = FairSearch::new(start("P.^.G\n#####"), "60 R".parse().unwrap());
    search.advance(SLICE);
    assert!(search.is_idle() && search.best().is_none());
}

#[test]
fn giving_up_keeps_the_best_route_and_soon_ends() {
    let mut search = search(&start(include_str!("levels/room.txt")), Target::Goal);
    (0..100).for_each(|_| search.advance(SLICE));
    let best = search.best().cloned();
    assert!(best.is_some() && !search.is_idle());
    search.give_up();
    (0..10).for_each(|_| search.advance(SLICE));
    assert!(search.is_idle());
    assert_eq!(search.best(), best.as_ref());
}

#[cfg(feature = "app")]
mod command {
    use super::*;

    /// Standard output of a command that succeeds, run beside `level.txt`.
    fn snap8(folder: &tempfile::TempDir, args: &[&str]) -> String {
        let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_snap8"));
        let output = command.args(args).args(["--timeout", "600"]).current_dir(folder).output();
        let output = output.unwrap();
        assert!(output.status.success(), "{output:?}");
        String::from_utf8(output.stdout).unwrap()
    }

    fn folder(level: &str) -> tempfile::TempDir {
        let folder = tempfile::TempDir::new().unwrap();
        std::fs::write(folder.path().join("level.txt"), level).unwrap();
        folder
    }

    #[test]
    fn fair_gives_the_margin_of_the_route_that_it_prints_and_marks_the_tightest_press() {
        // One jump in a corridor, so that the search soon runs out of things to try.
        let level = "#######\n#.....#\n#P.^.G#\n#######";
        let folder = folder(level);
        let json = snap8(&folder, &["solve", "level.txt", "--fair", "--json"]);
        let json: serde_json::Value = serde_json::from_str(&json).unwrap();
        let route = json["input"].as_str().unwrap().parse().unwrap();
        let margin = plain_margins(&start(level), &route, 0).into_iter().min().unwrap();
        assert_eq!(json["margin"], margin);

        let [x, y] = [0, 1].map(|axis| json["tightest"]["cell"][axis].as_u64().unwrap() as usize);
        let text = snap8(&folder, &["solve", "level.txt", "--fair"]);
        assert_eq!(text.lines().nth(y).unwrap().find('X'), Some(x), "{text}");
        assert!(text.lines().last().unwrap().contains(&format!(" at {x},{y} ")), "{text}");
        assert_eq!(snap8::level::Tile::from_glyph('X'), None);
    }

    #[test]
    fn fair_goes_with_after_coins_a_replay_and_check() {
        let folder = folder("o.P....G\n########");
        let args =
            ["solve", "level.txt", "--fair", "--coins", "--after", "3 L", "-o", "out.replay"];
        let text = snap8(&folder, &args);
        assert!(text.contains("the easiest route found is relaxed"), "{text}");
        let replay = std::fs::read(folder.path().join("out.replay")).unwrap();
        let end = snap8::replay::Replay::from_bytes(&replay).unwrap().verify().unwrap();
        assert_eq!((end.status(), end.coins()), (Status::Won, 1));

        let line = snap8(&folder, &["check", "--solve", "--fair", "level.txt"]);
        assert!(
            line.ends_with("relaxed: any press may be 8 ticks (133 ms) early or late\n"),
            "{line}"
        );
    }
}
