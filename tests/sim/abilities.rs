use snap8::collide::px;
use snap8::ivec2;
use snap8::sim::{EventKind, MAX_FALL};

use crate::room::{Room, pixels};

const HALL: &str = "#.........# #.........# #.........# #.........# #P........# ###########";

#[test]
fn without_abilities_dash_and_walls_do_nothing() {
    let room = Room::new(HALL).play("10 LJ, 1 L, 10 LJX, 5 RX, 30");
    assert_eq!(room.history, Room::new(HALL).play("10 LJ, 1 L, 10 LJ, 5 R, 30").history);
    assert_eq!(room.count(EventKind::WallJumped) + room.count(EventKind::Dashed), 0);
}

#[test]
fn an_ability_changes_nothing_until_it_is_used() {
    let checksums = |header| {
        let room = Room::with(header, HALL).play("10 R, 20 RJ, 30, 5 L");
        room.history.iter().map(|world| world.checksum()).collect::<Vec<_>>()
    };
    assert_eq!(checksums("abilities: dash, wall-jump"), checksums(""));
}

#[test]
fn pressing_on_a_wall_slows_the_fall_and_jumping_kicks_off_it() {
    let room = Room::with("abilities: wall-jump", HALL).play("30 LJ, 1 L");
    assert_eq!(pixels(room.world.player().velocity.y), 0.75);
    let room = room.play("1 LJ");
    assert_eq!(room.world.player().velocity, ivec2(px(3), px(-7)) / 2);
    assert_eq!(room.play("7 LJ").left(), 8.0 + 12.0);
}

#[test]
fn the_unseen_walls_above_the_level_cannot_be_climbed() {
    let room = Room::with("abilities: wall-jump", "P #").play(&"15 LJ, 1 L, ".repeat(20));
    assert!(room.rise() < 40.0);
}

#[test]
fn a_dash_goes_straight_and_comes_back_only_on_landing() {
    let room = Room::with("abilities: dash", HALL).play("15 J");
    let (left, feet) = (room.left(), room.feet());
    let room = room.play("8 RX");
    assert_eq!((room.left() - left, room.feet()), (28.0, feet));
    let room = room.play("1, 1 RX");
    assert_eq!(room.count(EventKind::Dashed), 1);
    assert_eq!(room.play("40, 1 LX").count(EventKind::Dashed), 2);
}

#[test]
fn a_dash_with_no_arrow_goes_the_way_last_faced() {
    assert!(Room::with("abilities: dash", "G...P... ########").play("1 L, 9 X").has_won());
}

#[test]
fn no_dash_falls_faster_than_the_cap() {
    let room = Room::with("abilities: dash\ndash-speed: 64", &format!("P{} #", " .".repeat(20)))
        .play("9 DX");
    assert!(room.history.iter().all(|world| world.player().velocity.y <= MAX_FALL));
    assert_eq!(room.history[1].player().velocity.y, MAX_FALL);
}

#[test]
fn the_air_jump_works_again_and_again() {
    assert_eq!(
        Room::with("abilities: air-jump", "P #")
            .play(&"5 J, 5, ".repeat(6))
            .count(EventKind::Jumped),
        6
    );
}
