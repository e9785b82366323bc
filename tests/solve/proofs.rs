//! Levels that cannot be finished, and their near misses that can.

use snap8::collide::Cell;
use snap8::sim::{Method, Script};
use snap8::solve::{Objective, Proof, Solver, Target, Verdict};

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
    let walled_off = Proof::WalledOff(Objective::Goal);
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
    assert_refuted(&distant_step, Proof::TooFar(Objective::Goal));
    assert_refuted(&courses::ledge(4), Proof::TooHigh(Objective::Goal));
}

#[test]
fn a_pit_or_a_bed_of_spikes_one_tile_longer_than_a_jump_is_too_far() {
    assert_refuted(&courses::pit(7), Proof::TooFar(Objective::Goal));
    assert_refuted(&courses::spike_bed(5), Proof::TooFar(Objective::Goal));
}

#[test]
fn a_spring_reaches_six_tiles_and_not_seven() {
    let ledge = |tiles: usize| format!(".....G\n{}P..S##\n######", "....##\n".repeat(tiles - 1));
    route(&ledge(6));
    assert_refuted(&ledge(7), Proof::TooHigh(Objective::Goal));
}

#[test]
fn things_that_move_elsewhere_do_not_spoil_a_proof() {
    let ledge =
        format!("+.--.+..B...G\n{}P.W#.....*.##\n#############", "...........##\n".repeat(8));
    assert_refuted(&ledge, Proof::TooHigh(Objective::Goal));
}

#[test]
fn a_dash_has_its_limits_too() {
    assert_refuted(
        &format!("abilities: dash\n{}", courses::ledge(9)),
        Proof::TooHigh(Objective::Goal),
    );
    let pit = format!("abilities: dash\nP{}G\n#{0}#", ".".repeat(16));
    assert_refuted(&pit, Proof::TooFar(Objective::Goal));
}

#[test]
#[ignore = "slow"]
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
    assert_refuted(&floaty, Proof::TooHigh(Objective::Goal));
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
#[ignore = "slow"]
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
    let proof = Proof::TooHigh(Objective::Coin(Cell::new(0, 0)));
    assert_eq!(settle(&mut solver, BRIEF), Verdict::Impossible(proof));
    assert_eq!(proof.to_string(), "the coin at 0,0 is too high to get to");
}

#[test]
fn a_small_place_is_searched_to_the_end() {
    // The over-approximation takes no notice of saws.
    let verdict = settle(&mut Solver::new(world("#####\nP*..G\n#####")), BRIEF);
    assert!(matches!(verdict, Verdict::Impossible(Proof::Exhausted(100..))), "{verdict:?}");
}

#[test]
#[ignore = "slow"]
fn the_over_approximation_keeps_out_of_teaching_methods() {
    for method in [Method::Naive, Method::Snap] {
        let start = world(&courses::boxed_in('#')).with_method(method);
        let verdict = settle(&mut Solver::new(start), 500_000);
        assert!(!matches!(verdict, Verdict::Impossible(_)), "{verdict:?}");
    }
}

/// The verdict from where `script` leaves the player.
fn verdict_after(text: &str, script: &str) -> Verdict {
    let mut start = world(text);
    script.parse::<Script>().unwrap().buttons().for_each(|buttons| drop(start.step(buttons)));
    settle(&mut Solver::new(start), BRIEF)
}

#[test]
fn a_player_in_a_pit_is_stuck_and_one_who_is_jumping_over_it_is_not() {
    let pit = format!("........\nP......G\n{}########", "##...###\n".repeat(4));
    assert_eq!(
        verdict_after(&pit, "20 R, 60"),
        Verdict::Impossible(Proof::TooHigh(Objective::Goal))
    );
    assert_eq!(verdict_after(&pit, "10 R, 3 RJ").name(), "finishable");
}

#[test]
fn a_key_that_was_spent_on_the_wrong_door_is_gone() {
    let cellar = "###########\n#.D.....D.#\n#.D.KP..DG#\n###########";
    assert_eq!(verdict_after(cellar, "8 L, 10").name(), "finishable");
    assert_eq!(
        verdict_after(cellar, "60 L, 10"),
        Verdict::Impossible(Proof::WalledOff(Objective::Goal))
    );
}

#[test]
fn a_crate_that_was_pushed_into_a_far_corner_is_of_no_more_use() {
    let room = format!(
        "..............G\n{}.C.P.........##\n{}",
        ".............##\n".repeat(3),
        "#".repeat(15)
    );
    assert_eq!(verdict_after(&room, "1").name(), "finishable");
    assert_eq!(
        verdict_after(&room, "60 L, 10"),
        Verdict::Impossible(Proof::TooFar(Objective::Goal))
    );
}

#[test]
fn keys_are_counted_against_doors() {
    let hall = |floor: &str| {
        let upper = floor.replace(['P', 'K', 'G'], ".");
        format!("{0}\n{upper}\n{upper}\n{floor}\n{0}", "#".repeat(floor.len()))
    };
    for floor in ["P.K.D.DG", "P.K.DDG", "KDPKD.D.DG", "P.KDKD.DKG"] {
        assert_refuted(&hall(floor), Proof::TooFewKeys);
    }
    for floor in ["PKK.D.DG", "P.KDKDG", "KKDPKD.DG"] {
        route(&hall(floor));
    }
}

#[test]
fn a_verdict_says_when_a_death_and_a_checkpoint_could_change_it() {
    // A jump touches the flag, and the respawn stands on the ledge under it.
    let text = "...G....\n...F....\n...=....\n........\n........\n.P....^.\n########";
    assert_refuted(text, Proof::NotWithoutDying(Cell::new(3, 1)));
    // A respawn on the floor leads nowhere new.
    assert_refuted(&courses::ledge(4).replace(".P..", ".P.F"), Proof::TooHigh(Objective::Goal));
}

#[test]
#[ignore = "slow"]
fn a_boxed_in_goal_is_refuted_in_the_largest_level() {
    for walkers in [0, 20_000] {
        assert_refuted(&courses::vast(walkers), Proof::WalledOff(Objective::Goal));
    }
}

#[test]
fn a_walker_beyond_a_pit_or_a_ferry_elsewhere_does_not_shorten_the_pit() {
    let too_far = Proof::TooFar(Objective::Goal);
    assert_refuted("P...........W..G\n####.......#####\n####.......#####", too_far);
    assert_refuted("P........................G\n#--..############.......##", too_far);
}

#[test]
fn a_marker_over_one_column_turns_the_whole_lift() {
    let shaft = format!("......G\n{}....+##\n.....##\n.P...##\n###||##", ".....##\n".repeat(5));
    assert_refuted(&shaft, Proof::TooHigh(Objective::Goal));
}

#[test]
fn a_low_ceiling_ends_a_jump_over_spikes() {
    let tunnel = |spikes: usize, more: &str| {
        let (roof, bed) = ("#".repeat(spikes + 2), "^".repeat(spikes));
        format!("{}.\nP...{bed}{more}..G\n{}", format!("...{roof}\n").repeat(5), "#".repeat(18))
    };
    route(&tunnel(1, ""));
    assert_refuted(&tunnel(2, ""), Proof::NoJumpFits(Objective::Goal));
    assert_refuted(&tunnel(2, "..S"), Proof::NoJumpFits(Objective::Goal));
    route(&format!("run-speed: 2\n{}", tunnel(2, "")));
}

#[test]
fn a_stomp_at_the_edge_does_not_clear_a_pit_that_a_jump_cannot() {
    let level = "P..W..........G\n#####.......###\n#####.......###";
    assert_refuted(level, Proof::TooFar(Objective::Goal));
}

#[test]
fn a_key_that_is_out_of_reach_is_named_as_the_cause() {
    let level = format!("#######\n..K.#..\n{}P...D.G\n#######", "....#..\n".repeat(4));
    assert_refuted(&level, Proof::NoKey(Objective::Goal));
}

#[test]
#[ignore = "slow"]
fn a_crate_is_a_wall_to_jump_off() {
    let level = "abilities: wall-jump
>...............G......<
>......................<
>.......C..............<
========================
>......................<
>......................<
>...............P......<
>......==========......<";
    play(&world(level), &"28 L, 18 LJ, 2 L, 22 RJ, 22 R, 3 RJ".parse().unwrap());
    assert_ne!(settle(&mut Solver::new(world(level)), BRIEF).name(), "impossible");
    assert_refuted(&level.replace('C', "."), Proof::TooFar(Objective::Goal));
}
