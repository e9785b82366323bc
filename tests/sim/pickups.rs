//! Ability pickups.

use snap8::level::{Tile, Upgrade};
use snap8::sim::EventKind;

use crate::room::Room;

#[test]
fn each_pickup_gives_one_more_air_jump_between_landings() {
    for (rows, air_jumps) in [("P.. ###", 0), ("PJ. ###", 1), ("PJJ ###", 2)] {
        let flight = "5 J, 1, ".repeat(3) + "5 J, 150";
        let room = Room::with("buffer-ticks: 0", rows).play("30 R").play(&flight).play(&flight);
        assert_eq!(room.world.air_jumps(), air_jumps);
        assert_eq!(room.count(EventKind::Jumped), 2 * (1 + air_jumps as usize));
    }
}

#[test]
fn a_pickup_plays_as_the_header_s_ability_would() {
    let script = "20 R, 10 RJ, 2 R, 10 RJ, 1 LX, 60";
    for name in Upgrade::ALL.iter().map(|upgrade| upgrade.name()) {
        let path = |header: String| {
            let room = Room::with(&header, "..# ..# ..# ..# ..# P1# ###").play(script);
            room.history.iter().map(|world| world.player().body).collect::<Vec<_>>()
        };
        let given = path(format!("1: pickup, {name}"));
        assert_eq!(given, path(format!("1: air\nabilities: {name}")), "{name}");
        assert_ne!(given, path("1: air".into()), "{name}");
    }
}

#[test]
fn a_respawn_leaves_the_player_with_either_the_ability_or_the_pickup() {
    for upgrade in Upgrade::ALL {
        for (rows, is_kept) in
            [("P1.F.^", true), ("PF.1.^", false), ("P.1..^", false), ("P.F1.^", true)]
        {
            for room in Room::both_ways(
                &format!("1: pickup, {}", upgrade.name()),
                &format!("{rows} ######"),
            ) {
                let room = room.until("R", Room::has_died).play("30");
                let is_there = room.tile(rows.find('1').unwrap() as i32, 0) == Tile::AbilityPickup;
                assert_eq!(
                    (room.world.upgrades(*upgrade), is_there),
                    (is_kept.into(), !is_kept),
                    "{rows}"
                );
            }
        }
    }
}

#[test]
fn no_speed_skips_a_pickup() {
    for speed in [9, 17, 40, 64] {
        let room =
            Room::with(&format!("run-speed: {speed}\nrun-ticks: 1"), "P....J..... ###########");
        assert_eq!(room.play("20 R").count(EventKind::TookUpgrade), 1, "{speed}");
    }
}

#[test]
fn a_pickup_says_how_to_use_it_once_it_is_taken() {
    let room = Room::with("1: pickup, dash", "P1# ###").play("20 R");
    assert_eq!(room.history[0].sign(), None);
    assert!(room.world.sign().is_some_and(|text| text.contains("{dash}")));
}
