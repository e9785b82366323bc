//! Replays of an earlier edition of the rules verify for good.

use snap8::replay::Replay;
use snap8::sim::{Edition, Status, World};

/// The replay's last world by its own rules, which are the second edition, and by the latest.
fn ends(text: &str) -> [World; 2] {
    let replay = Replay::from_bytes(text.as_bytes()).unwrap();
    assert_eq!(replay.start().edition().number(), 2);
    let mut latest = replay.start().clone().with_edition(Edition::LATEST);
    replay.input().buttons().for_each(|buttons| drop(latest.step(buttons)));
    [replay.verify().unwrap(), latest]
}

#[test]
fn a_dash_stopped_at_a_ledge_that_it_is_now_slid_onto() {
    let ends = ends(include_str!("rules-2/dash-clips-ledge.replay"));
    assert_eq!(ends.map(|end| end.status() == Status::Won), [false, true]);
}

#[test]
fn a_wall_jump_and_a_leap_killed_a_player_who_now_lives() {
    for text in [
        include_str!("rules-2/early-jump-by-wall.replay"),
        include_str!("rules-2/up-key-leaps.replay"),
    ] {
        assert_eq!(ends(text).map(|end| end.deaths() > 0), [true, false]);
    }
}

#[test]
fn a_slow_start_was_quicker_than_its_key_said() {
    for text in [include_str!("rules-2/slow-run.replay"), include_str!("rules-2/slow-ice.replay")] {
        let [then, now] = ends(text).map(|end| end.player().body.pos.x);
        assert!(now < then);
    }
}
