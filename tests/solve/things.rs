//! Things, which are tiles with settings of their own: routes wait for them, and no proof
//! overlooks them.

use snap8::solve::{Objective, Proof};

use crate::proofs::assert_refuted;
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
fn every_setting_leaves_a_proof_standing() {
    for thing in [
        "sign, No way in",
        "spring, speed 9",
        "platform, speed 3, phase 20",
        "right turret, ticks 30",
        "walker, right",
        "saw, path up 1",
        "platform, up",
        "lift, path up 1",
    ] {
        let text = format!("1: {thing}\n.#####\nP#G#1#\n######");
        assert_eq!(solve(&text).name(), "impossible", "{thing}");
    }
}

#[test]
fn a_boxed_in_goal_is_refuted_beside_a_platform_with_a_path() {
    let level = "1: platform, path right 2\n.........###\nP..1.....#G#\n############";
    assert_refuted(level, Proof::WalledOff(Objective::Goal));
}

#[test]
fn a_platform_helps_only_as_far_as_its_track_goes() {
    let cliff = |thing: &str| {
        format!("1: {thing}\n........G\n{}P.1.....#\n#########", "........#\n".repeat(9))
    };
    for thing in ["platform, up", "platform, down", "lift, path right 3 up 7"] {
        route(&cliff(thing));
    }
    // The last runs into the floor, and never gets to its second leg.
    for thing in ["lift, left", "lift, path right 3 up 3", "lift, path down 1 up 9"] {
        assert_refuted(&cliff(thing), Proof::TooHigh(Objective::Goal));
    }
    // A loop that is stopped goes round the other way.
    route(&cliff("lift, path down 1 right 3 up 9 left 3 down 8"));
}
