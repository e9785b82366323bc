//! Levels that can be finished.

use snap8::sim::{Buttons, Method};
use snap8::solve::{Solver, Target, Verdict};

use crate::{AMPLE_WORK, courses, play, route, settle, solve, world};

const ROOM: &str = include_str!("levels/room.txt");
const KEYS: &str = include_str!("levels/keys.txt");

#[test]
fn it_crosses_a_room_a_long_level_and_a_tower() {
    for text in [ROOM, &courses::long_run(200), &courses::tower(40)] {
        route(text);
    }
}

#[test]
fn it_makes_the_highest_and_the_longest_jump() {
    for text in [courses::ledge(3), courses::pit(6), courses::spike_bed(4)] {
        route(&text);
    }
}

#[test]
fn it_fetches_keys() {
    route(KEYS);
}

#[test]
fn it_pushes_crates_to_stand_on() {
    route(include_str!("levels/crates.txt"));
}

#[test]
#[ignore = "slow"]
fn it_waits_for_a_platform_and_a_lift() {
    route(include_str!("levels/ferry.txt"));
}

#[test]
#[ignore = "slow"]
fn it_times_its_way_past_saws_beams_balls_and_bullets() {
    route(include_str!("levels/gauntlet.txt"));
}

#[test]
#[ignore = "slow"]
fn it_uses_springs_and_crumbling_blocks() {
    route(include_str!("levels/springs.txt"));
    route(include_str!("levels/crumble.txt"));
}

#[test]
fn it_jumps_off_walls_and_dashes() {
    let route = route(include_str!("levels/chimney.txt"));
    assert!(route.buttons().any(|buttons| buttons.has(Buttons::DASH)));
}

#[test]
fn it_goes_over_the_top_of_the_level() {
    route("..#..\nP.#.G\n#####");
}

#[test]
fn it_takes_every_coin_when_asked() {
    // The last has a goal on the way to the coin, which must be jumped over.
    for (text, coins) in [(ROOM, 3), (KEYS, 1), (".......\n.......\nP..G..o\n#######", 1)] {
        let start = world(text);
        let mut solver = Solver::new(start.clone()).with_target(Target::AllCoins);
        let Verdict::Finishable(route) = settle(&mut solver, AMPLE_WORK) else { panic!("{text}") };
        assert_eq!(play(&start, &route).coins(), coins);
    }
}

#[test]
fn it_solves_with_the_method_and_from_the_moment_that_it_is_given() {
    for method in Method::ALL {
        let mut start = world(ROOM).with_method(method);
        for _ in 0..5 {
            start.step(Buttons::JUMP);
        }
        let verdict = settle(&mut Solver::new(start.clone()), AMPLE_WORK);
        let Verdict::Finishable(route) = verdict else { panic!("{method:?}: {verdict:?}") };
        play(&start, &route);
    }
}

#[test]
fn a_route_holds_its_buttons() {
    let straight = route("P..............G\n################");
    assert!(straight.buttons().all(|buttons| buttons == Buttons::RIGHT), "{straight}");
    let winding = route(ROOM);
    let runs = winding.to_string().split(',').count() as u32;
    assert!(winding.ticks() > 8 * runs, "{winding}");
}

#[test]
fn the_same_level_gets_the_same_route() {
    assert_eq!(solve(ROOM), solve(ROOM));
}
