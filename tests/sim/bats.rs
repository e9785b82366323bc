use snap8::collide::Cell;
use snap8::sim::{EventKind, Status};

use crate::room::Room;

fn has_moved(room: &Room) -> bool {
    room.history.iter().any(|world| world.entities() != room.history[0].entities())
}

#[test]
fn a_bat_sleeps_until_the_player_is_near_and_then_flies_at_them() {
    for room in Room::both_ways("", "........Y ......... P........ #########") {
        let room = room.play("120");
        assert!(!has_moved(&room));
        let room = room.play("30 R").until("", Room::has_died);
        assert_eq!(room.count(EventKind::BatWoke), 1);
    }
}

#[test]
fn a_bat_does_not_wake_through_a_wall_of_any_kind_but_does_through_a_one_way_platform() {
    for rows in ["P#Y ###", "PRY ###", "PXY ###", "Y # P #", "#Y P# ##", "P().Y #####"] {
        for room in Room::both_ways("", rows) {
            assert!(!has_moved(&room.play("120")), "{rows}");
        }
    }
    assert!(Room::new("Y = P #").play("120").has_died());
    assert!(Room::new("PTRY ####").play("6 R, 120").has_died());
}

#[test]
fn a_bat_that_sees_the_player_gets_round_any_corner_at_any_speed() {
    let rows = "....... ...#... .....Y. ..#.... P...#.. #######";
    let mut chases = 0;
    for speed in ["0.25", "0.625", "2", "7"] {
        for (left, feet) in (0..50).flat_map(|left| [8, 15, 24, 32, 40].map(|feet| (left, feet))) {
            let header = format!("gravity: 0\nbat-range: 99\nbat-speed: {speed}");
            let rooms = Room::both_ways(&header, rows);
            if rooms[0].world.restarted_at(snap8::ivec2(left, feet - 7) * 256).is_none() {
                continue;
            }
            for room in rooms {
                let room = room.placed(left.into(), feet.into()).play("1");
                if room.count(EventKind::BatWoke) > 0 {
                    chases += 1;
                    room.until("", |room| room.has_died() || room.count(EventKind::Stomped) > 0);
                }
            }
        }
    }
    assert!(chases > 500, "{chases}");
}

#[test]
fn bats_never_stack() {
    let room = Room::with("bat-range: 99", "YYYYYYY YY...YY ....... ....... ...P... #######");
    for world in room.play(&"20 L, 20 RJ, 30, ".repeat(8)).history {
        let bats = world.entities();
        for (index, bat) in bats.iter().enumerate() {
            assert!(bats[..index].iter().all(|other| !other.body.overlaps(bat.body)));
        }
    }
}

#[test]
fn a_bat_goes_home_and_leaves_a_player_at_a_checkpoint_alone() {
    let room = Room::new("....Y ..... P.F.. #####").play("13 R, 300");
    assert!(room.count(EventKind::BatWoke) > 0 && !room.has_died());
    assert_eq!(room.entity(0), room.history[0].entities()[0]);
    let room = room.until("R", Room::has_died).play("600");
    assert_eq!((room.world.deaths(), room.world.status()), (1, Status::Playing));
    assert_eq!(room.world.checkpoint(), Some(Cell::new(2, 2)));
}

#[test]
fn a_bat_is_stomped_from_above() {
    let room = Room::new("P . . Y . #").play("120");
    assert_eq!((room.count(EventKind::Stomped), room.world.entities().len()), (1, 0));
    assert!(!room.has_died());
}
