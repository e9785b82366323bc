//! Each level of the last two chapters needs the tile that it teaches, which is its *idea*.

use snap8::level::Level;
use snap8::sim::World;
use snap8::solve::Target;

use crate::stage::{Stage, read};

/// The solver's work for one level, with or without its idea.
const WORK: u32 = 6_000_000;

/// A level, the glyphs that carry its idea, and the plain tile that takes their place.
const IDEAS: &[(&str, &str, &str)] = &[
    ("25-dunes", "()", "#"),
    ("25-dunes", "()", "."),
    ("26-the-rigging", "H", "."),
    ("27-the-lagoon", ",", "."),
    ("28-the-cannery", "[]2", "#"),
    ("29-the-shrouds", "H", "."),
    ("30-the-wreck", ",", "."),
    ("31-round-the-rock", "1", "-"),
    ("32-the-lighthouse", "H", "."),
    ("32-the-lighthouse", ",", "."),
    ("33-red-and-blue", "T", "."),
    ("34-dead-weight", "C", "."),
    ("34-dead-weight", "_", "."),
    ("35-borrowed-time", "1", "."),
    ("35-borrowed-time", "1", "T"),
    ("36-undermined", "X", "#"),
    ("36-undermined", "=", "#"),
    ("37-the-back-door", "2", "."),
    ("37-the-back-door", "4", "#"),
    ("38-the-belfry", "Y", "."),
    ("39-second-wind", "J", "."),
    ("40-the-keep", "C", "."),
    ("40-the-keep", "J", "."),
];

fn is_solved(stem: &'static str, text: &str) -> bool {
    let start = World::new(Level::parse(text).unwrap());
    Stage { stem, start }.solve(Target::Goal, WORK).is_some()
}

fn assert_needed(ideas: &[(&'static str, &str, &str)]) {
    for &(stem, glyphs, plain) in ideas {
        let text = read(&format!("levels/{stem}.txt"));
        let without = |line: &str| match line.contains(':') {
            true => format!("{line}\n"),
            false => line.replace(|glyph| glyphs.contains(glyph), plain) + "\n",
        };
        let changed: String = text.lines().map(without).collect();
        assert!(is_solved(stem, &text), "{stem}");
        assert!(!is_solved(stem, &changed), "{stem} with `{plain}` for `{glyphs}`");
    }
}

#[test]
fn the_solver_finishes_the_rigging_with_its_ladders_and_not_without() {
    assert_needed(&IDEAS[2..3]);
}

#[test]
#[ignore = "slow"]
fn the_solver_finishes_each_level_with_its_idea_and_not_without() {
    assert_needed(IDEAS);
}
