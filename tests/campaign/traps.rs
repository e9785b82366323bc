//! No level has a trap but those whose point it is, and there the game offers a restart.

use snap8::sim::{Buttons, Script};
use snap8::solve::{Coverage, StuckDetector, Target, TrapFinder};

use crate::stage::stages;

/// The levels that are about using a crate, a walker or a bat well, and so can be spoilt.
const PUZZLES: [&str; 7] = [
    "05-the-burrow",
    "11-heavy-lifting",
    "25-dunes",
    "28-the-cannery",
    "34-dead-weight",
    "37-the-back-door",
    "38-the-belfry",
];
/// The one other trap: a player who drops through these blocks is shut in once they grow back.
const CELLAR: (&str, &str) =
    ("07-rotten-bridge", "proved trap at 3,13: a block grows back, and there is no way on");
/// Slices of 10,000 for each level: enough for a first search from every floor.
const SLICES: usize = 500;

/// Searches the levels that `is_chosen` accepts, which must include the one with the cellar.
fn assert_cellar_is_the_only_trap(is_chosen: impl Fn(&str) -> bool) {
    let mut found = Vec::new();
    for stage in stages().iter().filter(|stage| is_chosen(stage.stem)) {
        let mut finder = TrapFinder::new(stage.start.clone());
        (0..SLICES).for_each(|_| finder.advance(10_000));
        let has_searched =
            matches!(finder.coverage(), Coverage::Complete(_) | Coverage::Partial(3..));
        assert!(has_searched, "{}: {}", stage.stem, finder.coverage());
        found.extend(finder.traps().iter().map(|trap| (stage.stem, trap.to_string())));
        assert_eq!([finder.lost_coins(), finder.bad_checkpoints()], [[], []], "{}", stage.stem);
    }
    assert_eq!(found, [(CELLAR.0, CELLAR.1.to_string())]);
}

#[test]
#[ignore = "slow"]
fn the_cellar_is_the_only_trap_in_its_level() {
    assert_cellar_is_the_only_trap(|stem| stem == CELLAR.0);
}

#[test]
#[ignore = "slow"]
fn no_trap_lost_coin_or_bad_checkpoint_is_found_outside_the_puzzles() {
    assert_cellar_is_the_only_trap(|stem| !PUZZLES.contains(&stem));
}

#[test]
#[ignore = "slow"]
fn the_search_of_the_room_with_three_crates_finishes_and_blames_only_crates() {
    let stage = stages().into_iter().find(|stage| stage.stem == "11-heavy-lifting").unwrap();
    let mut finder = TrapFinder::new(stage.start.clone());
    (0..2000).for_each(|_| finder.advance(10_000));
    assert!(matches!(finder.coverage(), Coverage::Complete(6000..)), "{}", finder.coverage());
    let traps: Vec<String> = finder.traps().iter().map(ToString::to_string).collect();
    assert!(traps.len() == 5 && traps.iter().all(|trap| trap.contains("a crate")), "{traps:?}");
}

/// Whether a restart is offered at any time during `buttons`.
fn is_offered(stem: &str, buttons: impl Iterator<Item = Buttons>) -> bool {
    let mut world = stages().iter().find(|stage| stage.stem == stem).unwrap().start.clone();
    let mut detector = StuckDetector::default();
    buttons.into_iter().any(|buttons| {
        world.step(buttons);
        detector.watch(&world);
        detector.is_stuck()
    })
}

fn script(text: &str) -> impl Iterator<Item = Buttons> + use<> {
    text.parse::<Script>().unwrap().buttons()
}

#[test]
fn a_restart_is_offered_soon_after_a_crate_is_pushed_out_of_reach() {
    for push in [64, 120] {
        let buttons = script(&format!("10 R, 30 RJ, 10, {push} L, 180"));
        assert!(is_offered("11-heavy-lifting", buttons), "{push}");
    }
}

#[test]
fn a_restart_is_offered_soon_after_two_crates_are_pushed_together() {
    let climb = "153 R, 5 RJ, 12 R, 16 RJ, 6 R, 1, 2 L, 17 LJ, 30";
    for (push, is_stuck) in [(0, false), (60, true)] {
        let buttons = script(&format!("{climb}, {push} L, 180"));
        assert_eq!(is_offered("11-heavy-lifting", buttons), is_stuck);
    }
}

#[test]
fn a_restart_is_offered_once_the_blocks_over_the_cellar_grow_back() {
    assert!(is_offered(CELLAR.0, script("12 R, 3, 8 J, 8 R, 14 L, 114, 400")));
}

#[test]
#[ignore = "slow"]
fn no_restart_is_offered_on_a_way_to_the_goal() {
    for stage in stages() {
        let route = stage.route(Target::AllCoins);
        assert!(!is_offered(stage.stem, route.into_iter()), "{}", stage.stem);
    }
}
