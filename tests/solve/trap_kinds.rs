//! Traps in which the player never stands, and traps that are entered by waiting.

use snap8::collide::Cell;
use snap8::sim::Script;
use snap8::solve::{Solver, StuckDetector, Verdict};

use crate::traps::{after, searched, traps};
use crate::{AMPLE_WORK, settle, world};

/// A hole in the way to the goal, with `depth` empty rows and then the rows of `bottom`.
fn pit(depth: usize, bottom: &str) -> String {
    let rows = std::iter::repeat_n('.', depth).chain(bottom.chars()).chain(['#']);
    rows.fold("P.....G\n".into(), |text, glyph| format!("{text}###{glyph}###\n"))
}

/// Checks that the level has one trap, whose sentence has all of `words`.
#[track_caller]
fn assert_one_trap(text: &str, words: &[&str]) {
    let found = traps(text);
    let has_words = |trap: &String| words.iter().all(|word| trap.contains(word));
    assert!(matches!(&found[..], [one] if has_words(one)), "{found:?}\n{text}");
}

/// Whether the stuck detector speaks up at any time during `script`.
fn is_noticed(text: &str, script: &str) -> bool {
    let (mut world, mut detector) = (world(text), StuckDetector::default());
    script.parse::<Script>().unwrap().buttons().any(|buttons| {
        world.step(buttons);
        detector.watch(&world);
        detector.is_stuck()
    })
}

#[test]
fn a_pit_of_springs_is_a_proved_trap_and_the_stuck_detector_notices_it() {
    let text = pit(6, "S");
    assert_one_trap(&text, &["proved trap at 3,", "the player is caught there"]);
    assert!(is_noticed(&text, "20 R, 280"));
    let finder = searched(&world(&text));
    let ground = &finder.traps()[0].ground;
    assert!(ground.contains(&Cell::new(3, 5)) && ground.iter().all(|cell| cell.x == 3));
}

#[test]
fn a_pit_of_springs_is_a_trap_from_the_first_depth_that_cannot_be_left() {
    let is_trap = |depth: usize| {
        let text = pit(depth, "S");
        let bouncing = after(&world(&text), &"20 R, 100".parse().unwrap());
        let verdict = settle(&mut Solver::new(bouncing), AMPLE_WORK / 30);
        let is_trap = !matches!(verdict, Verdict::Finishable(_));
        assert_eq!(traps(&text).len(), usize::from(is_trap), "{text}");
        assert_eq!(is_noticed(&text, "20 R, 400"), is_trap, "{text}");
        is_trap
    };
    let depths = [3, 4, 5, 6, 7, 8].map(is_trap);
    assert!(depths.is_sorted() && !depths[0] && depths[5], "{depths:?}");
}

#[test]
fn water_over_spikes_is_a_trap_and_the_stuck_detector_notices_it() {
    let text = pit(7, ",,,^");
    assert_one_trap(&text, &["proved trap at 3,", "caught"]);
    assert!(is_noticed(&text, "20 R, 30, 400 J"));
}

#[test]
fn a_ladder_with_no_top_to_stand_on_is_a_trap_and_the_stuck_detector_notices_it() {
    let (shaft, ladder) = ("###.###\n".repeat(7), "###.H##\n".repeat(6));
    let text = format!("P.....G\n{shaft}{ladder}###^^##\n#######");
    assert_one_trap(&text, &["proved trap", "caught"]);
    assert!(is_noticed(&text, "20 R, 10, 40 RU, 300"));
}

#[test]
fn endless_wall_jumps_below_a_lining_of_spikes_are_a_trap() {
    let (lining, walls) = ("##>.<##\n".repeat(9), "##...##\n".repeat(4));
    let text = format!("abilities: wall-jump\nP.....G\n###.###\n{lining}{walls}##^^^##\n#######");
    assert_one_trap(&text, &["caught"]);
}

#[test]
fn endless_air_jumps_after_a_wasted_key_are_a_trap_and_the_stuck_detector_notices_it() {
    let text =
        "abilities: air-jump\n#########\n#.D.P.D.#\n#.D.K.DG#\n#.D...D.#\n#^#^^^#^#\n#########";
    assert_one_trap(text, &["proved", "door at 2,"]);
    assert!(is_noticed(text, &format!("8{}", ", 1 LJ, 5 L".repeat(80))));
}

#[test]
fn a_ride_over_spikes_is_a_trap_only_if_it_can_be_survived() {
    let shaft = "###.######\n".repeat(6);
    let ferry =
        format!("P........G\n{shaft}#........#\n#........#\n#.--.+...#\n#^^^^^^^^#\n##########");
    assert_one_trap(&ferry, &["proved"]);
    assert_eq!(traps(&format!("crumble-ticks: 200\n{}", pit(7, "%^"))), [""; 0]);
}

#[test]
fn a_long_fall_to_death_is_no_trap() {
    assert_eq!(traps(&pit(150, "^")), [""; 0]);
}

#[test]
fn a_floor_that_crumbles_only_after_a_long_wait_leads_to_a_trap() {
    for (ticks, bottom) in [(24, "S"), (300, ""), (6000, "S")] {
        let pit = pit(7, bottom).replacen("###.###", "#%%%%%#", 1);
        assert_one_trap(&format!("crumble-ticks: {ticks}\n{pit}"), &["trap at 3,"]);
    }
}

#[test]
fn a_block_that_grows_back_over_the_player_is_a_trap_and_the_stuck_detector_notices_it() {
    for ticks in [120, 2000] {
        let text = format!("regrow-ticks: {ticks}\nP.....G\n###%###\n###.###\n#######");
        assert_one_trap(&text, &["trap at 3,2: a block grows back"]);
        assert!(is_noticed(&text, &format!("20 R, {ticks}, 400")));
        assert!(!is_noticed(&text, &format!("20 R, {ticks}")));
    }
}

#[test]
#[ignore = "slow"]
fn a_crate_that_is_carried_onto_the_goal_while_the_player_waits_is_a_trap() {
    let text = "conveyor-speed: 0.03125\n#####\nC...#\n]]].#\n###.#\n###.#\n###.#\n###.#\n##P.#\n###G#\n#####";
    let found = traps(text);
    assert!(!found.is_empty() && found.iter().all(|trap| trap.contains("a crate")), "{found:?}");
}
