//! Air jumps, the fall's keys and the presets: the routes that they open, and the proofs of their limits.

use snap8::level::Preset;
use snap8::solve::{Objective, Proof, Solver, Verdict};

use crate::proofs::assert_refuted;
use crate::{route, settle, world};

/// A room whose goal is at the back of a ledge that is `tiles` high.
pub fn ledge(header: &str, tiles: usize) -> String {
    format!("{header}\n.........G\n{}P.....####\n##########", "......####\n".repeat(tiles - 1))
}

pub fn pit(header: &str, tiles: usize) -> String {
    let gap = ".".repeat(tiles);
    format!("{header}\nP...{gap}...G\n####{gap}####")
}

#[test]
fn each_air_jump_climbs_one_jump_higher_and_no_more() {
    for (header, climbed, too_high) in
        [("abilities: double-jump", 6, 7), ("air-jumps: 3", 13, 14), ("air-jumps: 9", 31, 34)]
    {
        route(&ledge(header, climbed));
        assert_refuted(&ledge(header, too_high), Proof::TooHigh(Objective::Goal));
    }
}

#[test]
fn a_height_is_climbed_and_the_next_tile_is_not() {
    for header in ["jump-height: 40", "jump-height: 40\njump-ticks: 8\nfall-gravity: 0.125"] {
        route(&ledge(header, 5));
        assert_refuted(&ledge(header, 6), Proof::TooHigh(Objective::Goal));
    }
    for preset in Preset::ALL {
        let header = format!("feel: {}", preset.name());
        route(&ledge(&header, 3));
        assert_refuted(&ledge(&header, 4), Proof::TooHigh(Objective::Goal));
    }
}

#[test]
fn an_air_jump_or_a_slower_fall_crosses_a_wider_pit() {
    for (header, crossed, too_wide) in [
        ("air-jumps: 1", 11, 13),
        ("fall-gravity: 0.0625", 8, 11),
        ("max-fall: 0.5", 11, 14),
        ("fall-gravity: 2", 4, 6),
    ] {
        route(&pit(header, crossed));
        assert_refuted(&pit(header, too_wide), Proof::TooFar(Objective::Goal));
    }
}

#[test]
fn a_long_course_of_double_jumps_takes_little_work() {
    let rows = ["..........#...........", "###############......."];
    let [wall, floor] = rows.map(|row| row.repeat(10));
    let walls = format!("{wall}\n").repeat(4);
    let text = format!("air-jumps: 1\n{walls}P{}G\n{floor}#", &wall[1..]);
    let verdict = settle(&mut Solver::new(world(&text)), 300_000);
    assert!(matches!(verdict, Verdict::Finishable(_)), "{verdict:?}");
}
