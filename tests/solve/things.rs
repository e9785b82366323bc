//! Things with settings of their own: routes wait for them, and no proof overlooks them.

use crate::{route, solve};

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
fn speeds_timings_signs_and_the_courses_of_hazards_leave_a_proof_standing() {
    for thing in [
        "sign, No way in",
        "spring, speed 9",
        "platform, speed 3, phase 20",
        "right turret, ticks 30",
        "walker, right",
        "saw, path up 1",
    ] {
        let text = format!("1: {thing}\n.#####\nP#G#1#\n######");
        assert_eq!(solve(&text).name(), "impossible", "{thing}");
    }
}
