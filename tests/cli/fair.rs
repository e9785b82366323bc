//! `--fair`, which searches for the route with the widest timing margin.

#[path = "../solve/margin_oracle.rs"]
mod margin_oracle;

use snap8::level::{Level, Tile};
use snap8::sim::{Status, World};

use crate::harness::{Folder, NO_TIMEOUT};
use margin_oracle::plain_margins;

#[test]
fn fair_gives_the_margin_of_the_route_that_it_prints_and_marks_the_tightest_press() {
    // One jump in a corridor, so that the search soon runs out of things to try.
    let level = "#######\n#.....#\n#P.^.G#\n#######";
    let folder = Folder::with(&[("level.txt", level)]);
    let json = folder.run_ok(&["solve", "level.txt", "--fair", "--json", NO_TIMEOUT]);
    let json: serde_json::Value = serde_json::from_str(&json).unwrap();
    let route = json["input"].as_str().unwrap().parse().unwrap();
    let start = World::new(Level::parse(level).unwrap());
    let margin = plain_margins(&start, &route, 0).into_iter().min().unwrap();
    assert_eq!(json["margin"], margin);

    let [x, y] = [0, 1].map(|axis| json["tightest"]["cell"][axis].as_u64().unwrap() as usize);
    let text = folder.run_ok(&["solve", "level.txt", "--fair", NO_TIMEOUT]);
    assert_eq!(text.lines().nth(y).unwrap().find('?'), Some(x), "{text}");
    assert!(text.lines().last().unwrap().contains(&format!(" at {x},{y} ")), "{text}");
    assert_eq!(Tile::from_glyph('?'), None);
}

#[test]
fn fair_goes_with_after_coins_a_replay_and_check() {
    let folder = Folder::with(&[("level.txt", "o.P....G\n########")]);
    let args = [
        "solve",
        "level.txt",
        "--fair",
        "--coins",
        "--after",
        "3 L",
        "-o",
        "out.replay",
        NO_TIMEOUT,
    ];
    let text = folder.run_ok(&args);
    assert!(text.contains("the easiest route found is relaxed"), "{text}");
    let replay = std::fs::read(folder.path("out.replay")).unwrap();
    let end = snap8::replay::Replay::from_bytes(&replay).unwrap().verify().unwrap();
    assert_eq!((end.status(), end.coins()), (Status::Won, 1));

    let line = folder.run_ok(&["check", "--solve", "--fair", "level.txt", NO_TIMEOUT]);
    assert!(line.ends_with("relaxed: any press may be 8 ticks (133 ms) early or late\n"), "{line}");
}
