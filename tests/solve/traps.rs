//! Traps, lost coins and deadly checkpoints in levels made to have them, and the stuck detector in
//! play.

use snap8::collide::{Cell, px};
use snap8::sim::{Buttons, Script, Status, World};
use snap8::solve::{Coverage, Solver, StuckDetector, TrapFinder, Verdict};

use crate::{AMPLE_WORK, SLICE, courses, settle, world};

/// One key, two doors, a coin behind the wrong one, and a pit.
pub const CELLAR: &str = "\
###############
#.............#
#.............#
###.........###
#.D.........D.#
#oD..P.K....DG#
#########..####
#########..####
#########..####
#########..####
###############";

/// The crate is the only step up to the goal.
const STEP: &str = "\
............G
............#
............#
............#
...C..P.....#
#############";

pub fn searched(start: &World) -> TrapFinder {
    let mut finder = TrapFinder::new(start.clone());
    while !finder.is_idle() {
        finder.advance(SLICE);
    }
    finder
}

pub fn after(start: &World, script: &Script) -> World {
    let mut world = start.clone();
    script.buttons().for_each(|buttons| drop(world.step(buttons)));
    world
}

/// The sentence of each trap, checked against what a trap is.
pub fn traps(text: &str) -> Vec<String> {
    let start = world(text);
    let finder = searched(&start);
    for trap in finder.traps() {
        let end = after(&start, &trap.input);
        assert_eq!((end.status(), end.deaths()), (Status::Playing, 0), "{trap}");
        assert_eq!(Cell::at(end.player().body.centre()), trap.cell, "{trap}");
        let verdict = settle(&mut Solver::new(end), AMPLE_WORK / 30);
        assert_eq!(matches!(verdict, Verdict::Impossible(_)), trap.is_proved, "{trap}");
    }
    finder.traps().iter().map(ToString::to_string).collect()
}

#[test]
fn a_pit_and_a_wasted_key_are_one_trap_each_whatever_else_was_done_first() {
    let found = traps(CELLAR);
    let count = |words| found.iter().filter(|trap| trap.contains(words)).count();
    let kinds = [count("proved trap"), count(",9: the player lands"), count("door at 2,4")];
    assert_eq!((found.len(), kinds), (2, [2, 1, 1]), "{found:?}");
}

#[test]
fn the_floor_of_a_pit_is_told_from_safe_ground() {
    let finder = searched(&world(CELLAR));
    let pit = [Cell::new(9, 9), Cell::new(10, 9)];
    assert!(finder.traps().iter().any(|trap| trap.ground == pit));
    assert!(!finder.is_safe(pit[0]) && finder.is_safe(Cell::new(8, 5)));
}

#[test]
fn a_pit_with_a_ledge_half_way_down_is_one_trap() {
    let shaft = |row: &str| format!("{row}\n{}", "##...##\n".repeat(4));
    let text = format!("P.....G\n{}{}#######", shaft("##...##"), shaft("###..##"));
    assert_eq!(traps(&text).len(), 1);
}

#[test]
#[ignore = "slow"]
fn a_crate_in_a_corner_is_a_proved_trap() {
    let found = traps(STEP);
    assert!(matches!(&found[..], [one] if one.starts_with("proved") && one.contains("far left")));
}

#[test]
fn a_drop_that_leaves_the_key_behind_is_a_trap_though_its_floor_is_on_the_route() {
    let text = "K.P...#.\n####..#.\n......#.\n......#.\n......##\n......DG\n########";
    let found = traps(&format!("########\n{text}"));
    assert!(matches!(&found[..], [one] if one.starts_with("proved")), "{found:?}");
}

#[test]
fn a_pit_that_can_be_left_or_that_kills_is_no_trap() {
    for floor in ["##..##\n######", "##..##\n##..##\n##..##\n##SS##\n######", "##^^##\n######"] {
        let finder = searched(&world(&format!("P....G\n##..##\n{floor}")));
        assert_eq!(finder.traps(), [], "{floor}");
        assert!(matches!(finder.coverage(), Coverage::Complete(1..)));
    }
}

#[test]
fn only_a_coin_that_no_winning_run_takes_is_lost() {
    let text = CELLAR.replacen("#.............#", "#......o......#", 2).replacen('o', ".", 1);
    let lost: Vec<Cell> = searched(&world(&text)).lost_coins().iter().map(|it| it.cell).collect();
    assert_eq!(lost, [Cell::new(1, 5)]);
}

#[test]
fn only_a_checkpoint_that_leads_to_no_win_is_warned_of() {
    let finder = searched(&world(".P...F.G\n##F#####\n##.#####\n##^#####\n########"));
    let warned: Vec<_> =
        finder.bad_checkpoints().iter().map(|it| (it.cell, it.is_proved)).collect();
    assert_eq!(warned, [(Cell::new(2, 1), true)]);
}

#[test]
fn a_search_that_was_not_made_or_not_ended_says_so() {
    assert_eq!(searched(&world(&courses::ledge(4))).coverage(), Coverage::NoRoute);
    let crowd = format!("P.G#{}\n{}", "W".repeat(300), "#".repeat(304));
    assert_eq!(searched(&world(&crowd)).coverage(), Coverage::Crowded);
    let mut finder = TrapFinder::new(world(CELLAR));
    finder.advance(SLICE);
    assert!(matches!(finder.coverage(), Coverage::Partial(_)));
}

#[test]
#[ignore = "slow"]
fn a_restarted_search_forgets_the_last_level() {
    let mut finder = searched(&world(CELLAR));
    finder.restart(world(STEP));
    assert_eq!((finder.traps(), finder.lost_coins()), (&[][..], &[][..]));
    while !finder.is_idle() {
        finder.advance(SLICE);
    }
    // Freeing the old search moves the ends of its turns, so a way in may differ.
    let cells = |finder: &TrapFinder| finder.traps().iter().map(|it| it.cell).collect::<Vec<_>>();
    assert_eq!(cells(&finder), cells(&searched(&world(STEP))));
}

/// Whether the stuck detector says that the player is stuck, three seconds after `script`.
pub fn ends_stuck(start: &World, script: &Script) -> bool {
    let (mut world, mut detector) = (start.clone(), StuckDetector::default());
    for buttons in script.buttons().chain([Buttons::NONE; 180]) {
        world.step(buttons);
        detector.watch(&world);
    }
    detector.is_stuck()
}

#[test]
fn the_stuck_detector_speaks_up_only_while_a_restart_is_the_way_out() {
    let cases = [
        (CELLAR, "60 R", true),
        (CELLAR, "16 R, 60 L", true),
        (CELLAR, "16 R", false),
        (CELLAR, "60 R, 180, 1 Q", false),
        (STEP, "200 L", true),
        (STEP, "20 L", false),
        (&STEP.replace('G', "."), "200 L", false),
        (&courses::ledge(4), "", false),
    ];
    for (text, script, is_stuck) in cases {
        assert_eq!(
            ends_stuck(&world(text), &script.parse().unwrap()),
            is_stuck,
            "{script}\n{text}"
        );
    }
}

#[test]
fn the_stuck_detector_speaks_up_for_a_player_who_never_keeps_still() {
    let (mut world, mut detector) = (world(CELLAR), StuckDetector::default());
    let script: Script = format!("60 R{}", ", 9 LJ, 9 R".repeat(20)).parse().unwrap();
    for buttons in script.buttons() {
        world.step(buttons);
        detector.watch(&world);
    }
    assert!(detector.is_stuck());
}

#[test]
fn a_crate_is_given_up_exactly_when_the_player_no_longer_fits_behind_it() {
    let start = world(STEP);
    let mut gaps = Vec::new();
    for ticks in 44..58 {
        let script = format!("{ticks} L").parse().unwrap();
        let gap = after(&start, &script).entities()[0].body.pos.x;
        assert_eq!(ends_stuck(&start, &script), gap < px(6), "{ticks}");
        gaps.push(gap);
    }
    assert!(gaps.contains(&px(6)) && gaps.iter().any(|&gap| gap < px(6)), "{gaps:?}");
}

#[test]
fn a_crate_at_the_mouth_of_a_nook_is_lost_only_to_a_player_outside() {
    let start = world(&STEP.replace("............#\n...C..P", "###.........#\n....C.P"));
    assert!(ends_stuck(&start, &"40 L".parse().unwrap()));
    let inside = world(&start.level().to_text().replace("....C.P", "P..C..."));
    assert!(matches!(settle(&mut Solver::new(inside.clone()), AMPLE_WORK), Verdict::Finishable(_)));
    assert!(!ends_stuck(&inside, &"20 R".parse().unwrap()));
}

#[test]
fn a_pond_is_searched_once_and_not_again_from_each_floor() {
    let water = "#,,,,,,,,,,,,,,#\n#,=,,=,,=,,=,,,#\n".repeat(2);
    let roof = "#".repeat(16);
    let text = format!("{roof}\nP..............G\n{water}#,,,,,,,,,,,,,,#\n{roof}");
    let mut finder = TrapFinder::new(world(&text));
    // Searching it from each of its ten floors takes three times this work.
    (0..60).for_each(|_| finder.advance(SLICE));
    assert_eq!(finder.coverage(), Coverage::Complete(10));
}
