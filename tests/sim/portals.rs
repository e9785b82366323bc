use snap8::level::{Level, Tile};
use snap8::sim::EventKind;

use crate::room::Room;

#[test]
fn a_press_of_down_goes_through_and_touches_nothing_on_the_way() {
    for room in Room::both_ways("", "PA^o*K#A. #########") {
        let room = room.play("6 R, 20");
        assert_eq!(room.count(EventKind::Teleported), 0);
        let room = room.play("1 D");
        assert_eq!((room.left(), room.world.coins(), room.world.keys()), (57.0, 0, 0));
        assert_eq!(room.play("1, 1 D").left(), 9.0);
    }
}

#[test]
fn a_held_key_goes_through_once_and_does_not_drop_through_either_floor() {
    let room = Room::new("PA#A ==#= ....").play("6 R, 20, 200 D");
    assert_eq!((room.count(EventKind::Teleported), room.left(), room.feet()), (1, 25.0, 8.0));
    assert_eq!(Room::new("P.A#A #####").play("200 RD").count(EventKind::Teleported), 0);
}

#[test]
fn each_digit_is_a_pair_of_its_own() {
    let room = Room::with("1: portal\n2: portal", "P12A#2#A#1 ##########");
    assert_eq!(room.play("6 R, 20, 1 D").left(), 73.0);
}

#[test]
fn a_blocked_or_deadly_exit_refuses_the_player() {
    for (header, rows) in [
        ("", "...C PA#A ####"),
        ("hitbox: 6x12", "...# PA#A ####"),
        ("", "PA#A ###^ ####"),
        ("1: saw, left, speed 0.25", "PA#A1 #####"),
    ] {
        let room = Room::with(header, rows).play("6 R, 20, 1 D, 60");
        let counts = [EventKind::PortalRefused, EventKind::Teleported].map(|kind| room.count(kind));
        assert_eq!((counts, room.has_died()), ([1, 0], false), "{rows}");
    }
}

#[test]
fn the_nearer_of_two_portals_is_taken_and_neither_from_exactly_between() {
    for (left, exit) in [(12.0, 33.0), (13.0, 13.0), (14.0, 49.0)] {
        for room in Room::both_ways("1: portal", "PA1#A#1 #######") {
            assert_eq!(room.placed(left, 8.0).play("1 D").left(), exit);
        }
    }
}

#[test]
fn a_lone_or_third_portal_is_an_error_at_its_cell() {
    for (text, report) in [
        ("P.A", "a:1:3: a lone portal `A`"),
        ("PAA\n.A.", "a:2:2: a third portal `A`"),
        ("1: portal\nPA1A", "a:2:3: a lone portal `1`"),
    ] {
        let error = Level::parse(text).unwrap_err().in_file("a").replace("error: ", "");
        assert!(error.starts_with(report), "{error}");
    }
    let mut level = Level::parse("1: coin\nP1").unwrap();
    assert!(level.set("1", Tile::Portal.name()).is_err());
}
