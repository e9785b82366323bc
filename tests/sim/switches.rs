//! Switches, pressure plates, and red and blue blocks.

use snap8::collide::Cell;
use snap8::level::Tile;
use snap8::sim::{EventKind, Status};

use crate::room::{Room, pixels};

/// The ticks so far in which the cell was air.
fn ticks_open(room: &Room, x: i32, y: i32) -> usize {
    room.history.iter().filter(|world| world.tile(Cell::new(x, y)) == Tile::Air).count()
}

fn respawned(room: Room) -> Room {
    room.until("", |room| room.count(EventKind::Respawned) > 0)
}

#[test]
fn a_switch_opens_red_blocks_and_closes_blue_ones_and_leaves_no_unseen_wall() {
    for room in Room::both_ways("", "P.T.R.U. ########") {
        assert_eq!([room.tile(4, 0), room.tile(6, 0)], [Tile::RedBlock, Tile::Air]);
        assert_eq!(room.play("90 R").left(), 42.0);
    }
    assert_eq!(Room::new("P.U.R. ######").play("90 R").left(), 26.0);
}

#[test]
fn a_switch_works_only_its_own_channel() {
    let header = "1: switch, channel 32\n2: red block, channel 32";
    assert_eq!(Room::with(header, "P.1.2.R. ########").play("90 R").left(), 42.0);
}

#[test]
fn a_switch_flips_once_for_each_touch_however_long() {
    let room = Room::new("P.T...R #######").play("14 R, 100");
    assert_eq!((room.count(EventKind::Switched), room.tile(6, 0)), (1, Tile::Air));
    let room = room.play("30 L, 16 R, 9");
    assert_eq!((room.count(EventKind::Switched), room.tile(6, 0)), (2, Tile::RedBlock));
}

#[test]
fn two_switches_touched_at_once_flip_their_channel_once_and_two_channels_each() {
    let header = "1: switch, channel 2\n2: red block, channel 2";
    for (left, second) in [(5.0, Tile::RedBlock), (13.0, Tile::Air)] {
        for room in Room::both_ways(header, "P.R2 .... TT1. ####") {
            let room = room.placed(left, 16.0).play("30");
            assert_eq!([room.tile(2, 0), room.tile(3, 0)], [Tile::Air, second]);
        }
    }
}

#[test]
fn no_speed_skips_a_switch() {
    for speed in [3, 9, 17, 40, 64] {
        let header = format!("run-speed: {speed}\nrun-ticks: 1");
        for room in Room::both_ways(&header, "P....T....#R ############") {
            assert_eq!(room.play("40 R").tile(11, 0), Tile::Air, "{speed}");
        }
    }
}

#[test]
fn a_timed_switch_flips_back_after_its_ticks_and_a_new_touch_starts_it_again() {
    for ticks in [1, 2, 45, 200] {
        let room = Room::with(&format!("1: switch, ticks {ticks}"), "P.1#R #####").play("300 R");
        assert_eq!((ticks_open(&room, 4, 0), room.count(EventKind::SwitchExpired)), (ticks, 1));
    }
    let room = Room::with("switch-ticks: 100", "P.T#R #####").play("20 R, 20 L, 90 R");
    assert_eq!((room.count(EventKind::Switched), room.count(EventKind::SwitchExpired)), (2, 0));
    assert_eq!(room.tile(4, 0), Tile::Air);
}

#[test]
fn a_checkpoint_keeps_what_was_flipped_before_it_and_not_after() {
    let room =
        Room::with("1: switch, channel 2\n2: red block, channel 2", "P.T.F.1.^R2 ###########");
    let room = respawned(room.play("60 R"));
    assert_eq!([room.tile(9, 0), room.tile(10, 0)], [Tile::Air, Tile::RedBlock]);
    assert_eq!(respawned(Room::new("P.T.^R ######").play("30 R")).tile(5, 0), Tile::RedBlock);
}

#[test]
fn a_death_ends_a_timer_and_does_not_leave_its_channel_flipped() {
    let room = respawned(Room::with("switch-ticks: 600", "P.T.F.^R ########").play("45 R"));
    assert_eq!((room.left(), room.tile(7, 0)), (33.0, Tile::RedBlock));
    assert_eq!(room.play("700").tile(7, 0), Tile::RedBlock);
}

#[test]
fn a_plate_holds_its_channel_while_the_player_or_a_crate_is_on_it() {
    for room in Room::both_ways("", "P._#R #####") {
        let room = room.play("30 R");
        assert_eq!(room.tile(4, 0), Tile::Air);
        let room = room.play("30 L");
        assert_eq!((room.tile(4, 0), room.count(EventKind::PlateReleased)), (Tile::RedBlock, 1));
    }
    assert_eq!(Room::new("PC._#R ######").play("90 R, 60 L").tile(5, 0), Tile::Air);
    assert_eq!(ticks_open(&Room::new("P#_W#R ######").play("99"), 5, 0), 0);
}

#[test]
fn two_plates_of_a_channel_do_not_cancel_and_a_plate_undoes_a_switch() {
    assert_eq!(Room::new("C.P.R _._.# #####").play("30").tile(4, 0), Tile::Air);
    assert_eq!(Room::new("C.P.R _.T.# #####").play("30").tile(4, 0), Tile::RedBlock);
}

#[test]
fn a_block_waits_until_the_player_has_left_it() {
    for room in Room::both_ways("", "P.TU.. ######") {
        let room = room.placed(33.0, 8.0).until("L", |room| room.count(EventKind::Switched) > 0);
        let room = room.play("60");
        assert_eq!(room.tile(3, 0), Tile::Air);
        assert_eq!(room.play("30 L").tile(3, 0), Tile::BlueBlock);
    }
}

#[test]
fn a_block_waits_for_a_crate_that_is_on_its_own_plate_too() {
    let room =
        Room::new("PCU_.. ######").until("R", |room| room.count(EventKind::PlatePressed) > 0);
    let room = room.play("60");
    assert_eq!((room.tile(2, 0), room.count(EventKind::PlateReleased)), (Tile::Air, 0));
    let room = room.play("36 R");
    assert_eq!((room.tile(2, 0), room.count(EventKind::Smashed)), (Tile::BlueBlock, 0));
}

#[test]
fn a_block_waits_for_a_walker_a_platform_a_saw_and_a_ball() {
    for thing in ["walker", "platform, left", "saw, left", "ball, down left"] {
        let room = Room::with(&format!("1: {thing}"), "###### PT#.U1 ######");
        let room = room.play("8, 8 R");
        assert_eq!((room.count(EventKind::Switched), room.tile(4, 1)), (1, Tile::Air), "{thing}");
        assert_eq!(room.play("60").tile(4, 1), Tile::BlueBlock, "{thing}");
    }
}

#[test]
fn a_block_that_opens_drops_what_stood_on_it() {
    let room = Room::new("PT#C#W RR#R#R ..#.#. ######").play("5 R, 60");
    let feet = [0, 1].map(|id| pixels(room.entity(id).body.end().y));
    assert_eq!((room.feet(), feet, room.world.status()), (24.0, [24.0; 2], Status::Playing));
}

#[test]
fn the_checksum_tells_apart_worlds_that_differ_only_in_what_they_remember() {
    let checksum = |header: &str, glyph: char| {
        Room::with(header, &format!("P.{glyph} ###")).play("30 R").world.checksum()
    };
    let things =
        ["air", "switch", "switch, channel 2", "switch, ticks 99", "plate", "pickup, dash"];
    let all: std::collections::BTreeSet<_> =
        things.iter().map(|thing| checksum(&format!("1: {thing}"), '1')).collect();
    assert_eq!(all.len(), things.len());
}
