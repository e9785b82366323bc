//! Routes through switches, plates, portals and the like, proofs where none of them can help, and the
//! traps that they set.

use snap8::solve::{Objective, Proof, Solver, TrapFinder, Verdict};

use crate::proofs::assert_refuted;
use crate::traps::traps;
use crate::{SLICE, play, puzzles, route, set_pieces, settle, world};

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
        let verdict = settle(&mut Solver::new(start.clone()), work);
        let Verdict::Finishable(route) = verdict else {
            panic!("seed {seed}: {verdict:?}\n{text}")
        };
        play(&start, &route);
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

/// A corridor with `things` in it, `above` over its start, and a `gate` before the goal.
fn gated(above: &str, things: &str, gate: char) -> String {
    let rows = above.chars().map(|glyph| format!("{glyph}.........#..\n"));
    format!("#############\n{}{things:.<10}{gate}.G\n#############", rows.collect::<String>())
}

#[test]
fn a_block_stays_shut_unless_a_switch_of_its_channel_is_in_reach() {
    let walled_off = Proof::WalledOff(Objective::Goal);
    assert_refuted(&gated("..", "P", 'R'), walled_off);
    assert_refuted(&format!("1: switch, channel 2\n{}", gated("..", "P.1", 'R')), walled_off);
    assert_refuted(&gated("T....", "P", 'R'), Proof::NoSwitch(Objective::Goal));
    route(&gated("T...", "P", 'R'));
}

#[test]
fn a_plate_opens_a_distant_block_only_with_a_crate() {
    assert_refuted(&gated("..", "P._", 'R'), Proof::WalledOff(Objective::Goal));
    assert_refuted(&gated("..", "C.P._", 'R'), Proof::WalledOff(Objective::Goal));
    route(&gated("..", "P.C._", 'R'));
    route(&gated("..", "P........_", 'R'));
}

#[test]
fn only_what_can_get_to_a_block_may_keep_it_open() {
    for caged in ["Y#P._", "W#P._", "-.#.P._"] {
        assert_refuted(&gated("", caged, 'R'), Proof::WalledOff(Objective::Goal));
    }
}

#[test]
fn a_lone_crate_cannot_pass_a_distant_block_that_it_holds_open() {
    let room = |things: &str| {
        let wall = "#########.....##\n".repeat(3);
        format!("#########......G\n{wall}{things}R.....##\n################")
    };
    assert_refuted(&room("P.C_...."), Proof::TooHigh(Objective::Goal));
    route(&room("P.C...._"));
}

#[test]
fn half_of_a_door_is_no_ledge() {
    let text = "...#..G\n...#.##\n...#.##\n...D.##\nP.KD.##\n#######";
    assert_refuted(&format!("#######\n{text}"), Proof::TooHigh(Objective::Goal));
}

#[test]
fn a_crate_beyond_a_jump_that_is_too_far_does_not_help() {
    let text = format!("{}P..^^^^^^....C..G\n#################", ".\n".repeat(5));
    assert_refuted(&text, Proof::TooFar(Objective::Goal));
}

#[test]
fn a_pickup_helps_only_if_it_is_in_reach_and_enough() {
    let ledge = |tiles: usize, pickup: usize| {
        let row = |y| format!("{}.....##\n", if y == pickup { 'J' } else { '.' });
        format!(".......G\n{}.P....##\n########", (1..tiles).rev().map(row).collect::<String>())
    };
    route(&ledge(6, 4));
    assert_refuted(&ledge(6, 5), Proof::TooHigh(Objective::Goal));
    assert_refuted(&ledge(8, 4), Proof::TooHigh(Objective::Goal));
}

#[test]
fn a_brick_holds_unless_it_can_be_hit() {
    assert_refuted(&gated("..", "P", 'X'), Proof::WalledOff(Objective::Goal));
    assert_refuted("P....\n##X##\n....G\n#####", Proof::WalledOff(Objective::Goal));
    route("abilities: dash\nP....\n##X##\n....G\n#####");
}

#[test]
fn a_portal_helps_only_if_it_is_in_reach_and_leads_somewhere() {
    assert_refuted(&gated("..", "P.A#A", '#'), Proof::WalledOff(Objective::Goal));
    let high = format!("#######\nA..#...\n{}P..#A.G\n#######", "...#...\n".repeat(4));
    assert_refuted(&high, Proof::TooHigh(Objective::Goal));
    // The portal leads behind the crate, which can then be pushed out of its alcove.
    let alcove = "############\n..#.....####\nG.R.PA_.C.A#\n############";
    route(alcove);
}

#[test]
fn a_bat_is_a_step_only_where_it_can_go() {
    let caged = format!("........G\n{}###....##\nY.#..P.##\n#########", ".......##\n".repeat(6));
    assert_refuted(&caged, Proof::TooHigh(Objective::Goal));
    route("bat-speed: 0\n.......G\n......##\n......##\n....Y.##\n......##\nP.....##\n########");
}

#[test]
fn a_wrong_switch_and_a_spent_crate_are_proved_traps() {
    // Whoever drops past the switch cannot get back to it.
    let shafts = "#.###.#\n".repeat(5);
    let chute = format!("#######\n...P...\n{shafts}#T###.#\n{shafts}#.....#\n###U###\n###G###");
    for (text, cause) in [
        (chute, "a switch flips channel 1"),
        (gated("..", "..C.P._#", 'R'), "a crate goes too far left"),
    ] {
        let found = traps(&text);
        let is_it = |trap: &String| trap.starts_with("proved") && trap.contains(cause);
        assert!(found.iter().any(is_it), "{found:?}\n{text}");
    }
}

#[test]
#[ignore = "slow"]
fn few_levels_of_set_pieces_are_unknown() {
    let is_unknown = |&seed: &u64| {
        let verdict = settle(&mut Solver::new(world(&set_pieces::level(seed))), 3_000_000);
        matches!(verdict, Verdict::Unknown(_))
    };
    let unknown: Vec<u64> = (1000..1100).filter(is_unknown).collect();
    assert!(unknown.len() <= 4, "{unknown:?}");
}

#[test]
#[ignore = "slow"]
fn no_trap_is_reported_where_there_is_none() {
    for text in LEVELS {
        let mut finder = TrapFinder::new(world(text));
        (0..40).for_each(|_| finder.advance(SLICE));
        assert!(finder.traps().is_empty(), "{text}\n{:?}", finder.traps());
    }
}
