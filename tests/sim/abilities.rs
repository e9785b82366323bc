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

#[test]
fn a_dash_that_clips_a_ledge_or_a_lintel_is_slid_round_it_by_at_most_the_nudge() {
    // Each has a face at x 24. The ledges' tops are at y 16, and the lintel's underside too.
    let ledge = "........ ........ ...##### ...##### P..##### ########";
    let stack = "........ ........ ...C.... ...C.... P..C.... ########";
    let lintel = "...##### ...##### ........ ........ P....... ########";
    for (rows, flush, way) in [(ledge, 16.0, 1.0), (stack, 16.0, 1.0), (lintel, 23.0, -1.0)] {
        for (speed, nudge) in [(1.5, 3.0), (3.5, 3.0), (3.5, 0.0), (6.0, 5.0), (20.0, 3.0)] {
            let header = format!("abilities: dash\ndash-speed: {speed}\ncorner-nudge: {nudge}");
            for (clip, left) in
                [(0.125, 12.0), (1.0, 18.0), (3.0, 14.25), (3.25, 13.0), (5.0, 17.5)]
            {
                for room in Room::both_ways(&header, rows) {
                    let feet = flush + way * clip;
                    let room = room.placed(left, feet).play("8 RX");
                    let end = if clip <= nudge {
                        ((left + 8.0 * speed).min(58.0), flush)
                    } else {
                        (18.0, feet)
                    };
                    assert_eq!((room.left(), room.feet()), end, "{rows} {header} {clip}");
                }
            }
        }
    }
}

#[test]
fn a_diagonal_dash_that_clips_a_ledge_keeps_its_speed() {
    for feet in [17.0, 18.5, 20.0, 21.5] {
        for room in Room::both_ways("abilities: dash", "...... ...... ...### ...### P..###") {
            assert_eq!(room.placed(17.0, feet).play("4 RUX").left(), 17.0 + 4.0 * 2.625, "{feet}");
        }
    }
}

#[test]
fn a_dash_is_not_slid_up_into_spikes() {
    for room in Room::both_ways("abilities: dash", "...... ...^^^ ...### ...### P..### ######") {
        assert!(!room.placed(12.0, 18.0).play("8 RX, 30").has_died());
    }
}

const BY_A_WALL: &str = "....# ....# ....# ....# ....# ...P# #####";

#[test]
fn a_press_just_before_landing_by_a_wall_is_the_buffered_jump() {
    for tuning in ["", "gravity: 0.125", "gravity: 0.5\nbuffer-ticks: 3", "buffer-ticks: 10"] {
        let header = format!("abilities: wall-jump\n{tuning}");
        for (left, feet) in [(26.0, 8.0), (24.5, 13.25), (25.0, 20.0)] {
            let rooms = || Room::both_ways(&header, BY_A_WALL).map(|room| room.placed(left, feet));
            let [fall, _] = rooms().map(|room| room.until("", Room::is_grounded).world);
            let buffer = fall.level().tuning().buffer_ticks;
            for early in 1..=buffer + 2 {
                for room in rooms() {
                    let room = room.play(&format!("{}, {} J", fall.tick() - early, early + 1));
                    let jumps = [EventKind::Jumped, EventKind::WallJumped].map(|of| room.count(of));
                    let expected = if early <= buffer { [1, 0] } else { [0, 1] };
                    assert_eq!(
                        (jumps, room.left() == left),
                        (expected, early <= buffer),
                        "{early}"
                    );
                }
            }
        }
    }
}

#[test]
fn a_wall_jump_near_the_floor_still_comes_with_an_arrow_or_over_spikes() {
    let spiked = "....# ....# ....# ....# ....# P..^# #####";
    for (rows, keys) in [(BY_A_WALL, "RJ"), (BY_A_WALL, "LJ"), (spiked, "J")] {
        for room in Room::both_ways("abilities: wall-jump", rows) {
            let room = room.placed(26.0, 41.0).play(&format!("3, 1 {keys}"));
            assert_eq!(room.count(EventKind::WallJumped), 1, "{keys}");
        }
    }
}
