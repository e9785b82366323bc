//! Counted air jumps, and the keys that shape a fall.

use snap8::collide::px;
use snap8::sim::EventKind::{Climbed, Jumped, Landed, Splashed, Sprang, Stomped, WallJumped};

use crate::room::Room;

const SKY: &str = ".... .... .... .... .... .... ....";

fn used(room: &Room) -> u32 {
    room.world.player().air_jumps_used
}

#[test]
fn there_are_as_many_air_jumps_as_the_key_says_after_each_landing() {
    for count in 0..4 {
        let mashing = format!("10 J, {}200", "1, 1 J, ".repeat(4));
        let room = Room::with(&format!("air-jumps: {count}"), &format!("{SKY} P #"));
        assert_eq!(room.play(&mashing).play(&mashing).count(Jumped), 2 * (1 + count));
    }
}

#[test]
fn a_coyote_jump_and_a_wall_jump_spend_none() {
    let room = Room::with("air-jumps: 1", &format!("P... #... {SKY}"));
    let room = room.until("R", |room| !room.is_grounded()).play("3, 1 J");
    assert_eq!((room.count(Jumped), used(&room)), (1, 0));
    let room =
        Room::with("air-jumps: 1\nabilities: wall-jump", &format!("P {SKY}")).play("9, 1 LJ");
    assert_eq!((room.count(WallJumped), used(&room)), (1, 0));
}

#[test]
fn a_press_just_before_a_landing_is_the_buffers_unless_the_landing_kills() {
    let fall = |floor: &str| Room::with("air-jumps: 1", &format!("P {SKY} {floor} #"));
    let ticks = fall(".").until("", Room::is_grounded).history.len() - 1;
    for early in 1..12 {
        let room = fall(".").play(&format!("{}, 12 J", ticks - early));
        let is_buffered = early <= 6;
        assert_eq!(room.count(Jumped), 1, "{early}");
        assert_eq!([room.count(Landed) == 1, used(&room) == 0], [is_buffered; 2], "{early}");
    }
    let room = fall("^").play(&format!("{}, 12 J", ticks - 4));
    assert!(used(&room) == 1 && !room.has_died());
}

#[test]
fn a_spring_a_stomp_a_ladder_and_water_give_them_back() {
    let ways = [
        ("S #", "", Sprang),
        ("W #", "", Stomped),
        (".H .H .H .H ##", "RU", Climbed),
        (", , #", "", Splashed),
    ];
    for (below, held, event) in ways {
        let rows =
            if event == Climbed { format!("PH {below}") } else { format!("P {SKY} {below}") };
        let room = Room::with("air-jumps: 1\nwalker-speed: 0\nmax-fall: 2", &rows).play("1 J");
        assert_eq!(used(&room), 1);
        let room = room.until(held, |room| room.count(event) > 0).play("1");
        assert_eq!((used(&room), room.count(Landed)), (0, 0), "{event:?}");
    }
}

#[test]
fn fall_gravity_and_max_fall_change_only_the_way_down() {
    let jump = |header| {
        let room =
            Room::with(header, &format!("{SKY} P #")).play("1 J").until("J", Room::is_grounded);
        let fastest = room.history.iter().map(|world| world.player().velocity.y).max().unwrap();
        (room.rise(), room.history.len(), fastest)
    };
    let [plain, heavy, slow] = ["", "fall-gravity: 0.75", "max-fall: 1"].map(jump);
    assert_eq!([heavy.0, slow.0], [plain.0; 2]);
    assert!(heavy.1 < plain.1 && plain.1 < slow.1 && slow.2 == px(1));
    assert_eq!(jump("gravity: 0.5"), jump("gravity: 0.5\nfall-gravity: 0.5"));
    assert_eq!(jump("gravity: 0.5"), jump("gravity: 0.5\nfall-gravity: auto"));
}
