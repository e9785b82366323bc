//! Routes through switches, plates, portals and the like, and no false verdict where there is one.

use snap8::solve::{Solver, TrapFinder, Verdict};

use crate::{SLICE, play, puzzles, route, settle, world};

/// Each needs its mechanism, and has no trap.
const LEVELS: &[&str] = &[
    "###########\nT....P..R.G\n###########",
    "1: switch, channel 2\n2: red block, channel 2\n#############\n1.R..P.T..2.G\n#############",
    "1: switch, ticks 70\n############\nP.1......R.G\n############",
    "T.P.............G\n####UUUUUUUUUUU##",
    "......#..\n......#..\n......#..\n......#..\n_C.P..R.G\n#########",
    "P.A#G.A\n#######",
    "1: portal\nA.P#A.1#1.G\n###########",
    "........G\n......###\n......###\n......###\n......###\nJ..P..###\n#########",
    "1: pickup, dash\n##########\n1..P...X.G\n##########",
    "1: pickup, wall-jump\n......G\n.....##\n.....##\n.....##\n.....##\n.....##\n1.P..##\n#######",
    "...G\n#X##\nP...\n####",
    ".....Y....\n..........\nP........G\n##########",
];

#[test]
fn the_route_search_finds_a_way_through_each() {
    for text in LEVELS {
        route(text);
    }
}

/// Checks that the level of each seed is finished within `work`.
fn assert_solved(level: fn(u64) -> String, seeds: std::ops::Range<u64>, work: u32) {
    for seed in seeds {
        let (text, start) = (level(seed), world(&level(seed)));
        let mut solver = Solver::new(start.clone());
        let verdict = settle(&mut solver, work);
        let Verdict::Finishable(route) = verdict else {
            panic!("seed {seed}: {verdict:?}\n{text}")
        };
        play(&start, &route);
        println!("seed {seed}: {} ticks", solver.progress().ticks);
    }
}

#[test]
fn rooms_with_three_channels_a_crate_and_a_plate_take_little_work() {
    assert_solved(puzzles::switch_room, 0..8, 3_000_000);
}

#[test]
fn four_rooms_of_portals_and_pickups_take_little_work() {
    assert_solved(puzzles::four_rooms, 0..8, 9_000_000);
}

#[test]
#[ignore = "slow"]
fn many_more_puzzles_take_little_work() {
    assert_solved(puzzles::switch_room, 8..60, 3_000_000);
    assert_solved(puzzles::four_rooms, 8..60, 9_000_000);
}

#[test]
fn no_trap_is_reported_where_there_is_none() {
    for text in LEVELS {
        let mut finder = TrapFinder::new(world(text));
        (0..40).for_each(|_| finder.advance(SLICE));
        assert!(finder.traps().is_empty(), "{text}\n{:?}", finder.traps());
    }
}
