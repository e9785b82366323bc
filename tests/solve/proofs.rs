//! Levels that cannot be finished, and their near misses that can.

use snap8::collide::Cell;
use snap8::sim::{Buttons, Method};
use snap8::solve::{Prize, Proof, Solver, Target, Verdict};

use crate::{courses, play, route, settle, world};

/// The work in which a room must be refuted: a fraction of a second's.
const BRIEF: u32 = 1_500_000;

#[track_caller]
pub fn assert_refuted(text: &str, proof: Proof) {
    let verdict = settle(&mut Solver::new(world(text)), BRIEF);
    assert_eq!(verdict, Verdict::Impossible(proof), "\n{text}");
}

#[test]
fn a_level_with_no_goal_is_impossible() {
    assert_refuted("P..\n###", Proof::NoGoal);
}

#[test]
fn walls_doors_and_spikes_shut_a_goal_off() {
    let walled_off = Proof::WalledOff(Prize::Goal);
    assert_refuted(&courses::boxed_in('#'), walled_off);
    assert_refuted(&courses::boxed_in('D'), walled_off);
    assert_refuted(&format!("abilities: air-jump, dash\n{}", courses::boxed_in('#')), walled_off);
    assert_refuted("..........\n.......#..\nP.....#G#.\n##########", walled_off);
    assert_refuted("##########\n#.....####\n#P....DKG#\n##########", walled_off);
    assert_refuted("############\n#.....######\n#P.....^..G#\n############", walled_off);
}

#[test]
fn a_ledge_of_four_tiles_is_too_high() {
    let distant_step = courses::ledge(4).replace(".P..........#", "#P..........#");
    assert_refuted(&distant_step, Proof::TooFar(Prize::Goal));
    assert_refuted(&courses::ledge(4), Proof::TooHigh(Prize::Goal));
}

#[test]
fn a_pit_or_a_bed_of_spikes_one_tile_longer_than_a_jump_is_too_far() {
    assert_refuted(&courses::pit(7), Proof::TooFar(Prize::Goal));
    assert_refuted(&courses::spike_bed(5), Proof::TooFar(Prize::Goal));
}

#[test]
fn a_spring_reaches_six_tiles_and_not_seven() {
    let ledge = |tiles: usize| format!(".....G\n{}P..S##\n######", "....##\n".repeat(tiles - 1));
    route(&ledge(6));
    assert_refuted(&ledge(7), Proof::TooHigh(Prize::Goal));
}

#[test]
fn things_that_move_elsewhere_do_not_spoil_a_proof() {
    let ledge =
        format!("+.--.+..B...G\n{}P.W#.....*.##\n#############", "...........##\n".repeat(8));
    assert_refuted(&ledge, Proof::TooHigh(Prize::Goal));
}

#[test]
fn a_dash_has_its_limits_too() {
    assert_refuted(&format!("abilities: dash\n{}", courses::ledge(9)), Proof::TooHigh(Prize::Goal));
    let pit = format!("abilities: dash\nP{}G\n#{0}#", ".".repeat(16));
    assert_refuted(&pit, Proof::TooFar(Prize::Goal));
}

#[test]
fn whatever_helps_the_player_up_a_ledge_is_allowed_for() {
    let ledge = courses::ledge(4);
    for header in [
        "abilities: wall-jump",
        "abilities: dash",
        "abilities: air-jump",
        "gravity: 0.125",
        "jump-speed: 4",
    ] {
        route(&format!("{header}\n{ledge}"));
    }
    for help in ["S.", "C.", "||", "%.", "~.", "=."] {
        route(&ledge.replace(".P..........#", &format!(".P.......{help}.#")));
    }
    // A stomp, and a lift that carries a player who cannot jump at all.
    let floaty = format!("gravity: 0.0625\njump-speed: 1.875\nhang-speed: 0\n{ledge}");
    assert_refuted(&floaty, Proof::TooHigh(Prize::Goal));
    route(&floaty.replace(".P..........#", ".P.........W#"));
    route("jump-speed: 0\n...G\n..##\n..##\n..##\nP.##\n||##\n####");
}

#[test]
fn whatever_helps_the_player_over_a_pit_is_allowed_for() {
    for header in
        ["jump-speed: 4.5", "run-speed: 64", "hitbox: 16x7", "hang-speed: 2", "abilities: dash"]
    {
        route(&format!("{header}\n{}", courses::pit(7)));
    }
    route("P..........G\n#--........#");
}

#[test]
fn keys_open_boxes_and_crumbling_lids_give_way() {
    route(&courses::boxed_in('D').replace(".P..", ".P.K"));
    route(&courses::boxed_in('%'));
}

#[test]
fn a_goal_that_is_touched_in_the_same_step_as_spikes_counts() {
    route("run-speed: 7\nrun-ticks: 1\nhitbox: 6x8\n#####\nP.<G#\n#####");
}

#[test]
fn a_spring_may_fire_from_the_end_of_a_dash_that_a_stomp_has_stopped() {
    let header = "abilities: dash\njump-speed: 0\ndash-speed: 64\ndash-ticks: 1\nwalker-speed: 0";
    let start =
        world(&format!("{header}\n....G\n{}..S..\nP....\n.W...\n#####", ".....\n".repeat(16)));
    play(&start, &"2, 3 R, 1 RUX, 19, 1 UX".parse().unwrap());
    assert_ne!(settle(&mut Solver::new(start), BRIEF).name(), "impossible");
}

#[test]
fn a_coin_out_of_reach_is_named() {
    let text = "o....\n.....\n.....\n.....\n.....\n.....\nP.o.G\n#####";
    let mut solver = Solver::new(world(text)).with_target(Target::AllCoins);
    let proof = Proof::TooHigh(Prize::Coin(Cell::new(0, 0)));
    assert_eq!(settle(&mut solver, BRIEF), Verdict::Impossible(proof));
    assert_eq!(proof.to_string(), "the coin in row 1, column 1 is too high to get to");
}

#[test]
fn a_small_place_is_searched_to_the_end() {
    // The bound takes no notice of saws.
    let verdict = settle(&mut Solver::new(world("#####\nP*..G\n#####")), BRIEF);
    assert!(matches!(verdict, Verdict::Impossible(Proof::Exhausted(100..))), "{verdict:?}");
}

#[test]
fn the_bound_keeps_out_of_teaching_methods_and_of_play_in_progress() {
    let start = world(&courses::boxed_in('#'));
    let mut jumping = start.clone();
    jumping.step(Buttons::JUMP);
    for start in
        [start.clone().with_method(Method::Naive), start.with_method(Method::Snap), jumping]
    {
        let verdict = settle(&mut Solver::new(start), 500_000);
        assert!(!matches!(verdict, Verdict::Impossible(_)), "{verdict:?}");
    }
}
