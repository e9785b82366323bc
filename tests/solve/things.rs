//! Things with settings of their own: routes wait for them, and no proof overlooks them.

use snap8::solve::{Solver, Verdict};

use crate::{route, settle, solve, world};

#[test]
fn a_route_rides_a_platform_round_its_corners() {
    route(
        "1: platform, speed 1, path right 9 up 7 right 8
......................G
.....................##
.......................
.......................
.......................
.......................
.......................
P......................
##11...................",
    );
}

#[test]
fn a_route_waits_for_a_late_or_a_very_slow_platform() {
    for (ferry, wait) in [("left, phase 400", 400), ("speed 0.0625, path left 4", 128)] {
        let crossing = format!("1: platform, {ferry}\nP..........G\n#........11#");
        assert!(route(&crossing).ticks() > wait, "{ferry}");
    }
}

#[test]
fn a_route_waits_for_the_second_pass_along_a_leg() {
    let lift = "1: lift, speed 1, path right 2 left 2 right 2 up 8";
    route(&format!("{lift}\n.....G\n.....#\n{}P.....\n#1....", "......\n".repeat(6)));
}

#[test]
fn a_strong_spring_is_used_and_never_refuted() {
    let tower = format!("..G\n..#\n{}P1.\n###", "...\n".repeat(9));
    assert_eq!(solve(&format!("1: spring\n{tower}")).name(), "impossible");
    route(&format!("1: spring, speed 8\n{tower}"));
}

#[test]
fn a_setting_gets_no_proof_until_it_is_taught_but_a_sign_does() {
    let verdict = |thing: &str| {
        let text = format!("1: {thing}\n.#####\nP#G#1#\n######");
        settle(&mut Solver::new(world(&text)), 150_000)
    };
    assert_eq!(verdict("sign, No way in").name(), "impossible");
    for (thing, setting) in [("spring, speed 9", "speed"), ("lift, path U1", "path")] {
        let Verdict::Unknown(attempt) = verdict(thing) else { panic!("{thing}") };
        assert_eq!(attempt.untaught, Some(setting));
    }
}
