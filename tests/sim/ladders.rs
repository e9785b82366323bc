//! Ladders, with the Up key as it is by default (`UJ`) and with an Up that does not jump (`U`).

use snap8::sim::EventKind;

use crate::room::Room;

const UPS: [&str; 2] = ["UJ", "U"];
/// The top is at 16 px, and the floor at 48.
const TOWER: &str = "....... ....... ...H... ...H... ...H... ...P... #######";
const FREE: &str = "....... ....... ...H... ...H... ...H... P..H... #######";

fn is_climbing(room: &Room) -> bool {
    room.world.player().climbing
}

/// Holding on to the ladder of `FREE`, in its middle, with nothing held.
fn halfway(room: Room) -> Room {
    room.until("R", |room| room.left() >= 22.0).play("20 U, 10")
}

#[test]
fn up_climbs_to_the_top_and_stands_there_without_a_jump() {
    for (up, speed) in UPS.into_iter().flat_map(|up| ["0.875", "0.37", "6"].map(|s| (up, s))) {
        for room in Room::both_ways(&format!("climb-speed: {speed}"), FREE) {
            let room = room.until("R", |room| room.left() >= 22.0).play(&format!("120 {up}"));
            assert_eq!((room.left(), room.feet(), room.is_grounded()), (25.0, 16.0, true));
            assert_eq!((room.rise(), room.count(EventKind::Jumped)), (32.0, 0), "{up} {speed}");
        }
    }
}

#[test]
fn taps_of_up_climb_and_the_last_one_is_not_kept_as_a_jump() {
    for tap in 1..6 {
        let mut room = halfway(Room::new(FREE));
        while room.feet() > 16.0 {
            room = room.play(&format!("{tap} UJ, 2"));
        }
        assert_eq!(room.play("20").count(EventKind::Jumped), 0, "{tap}");
    }
}

#[test]
fn a_climber_who_holds_nothing_stays_and_goes_at_climb_speed() {
    let room = halfway(Room::new(FREE));
    assert_eq!(room.feet(), 48.0 - 20.0 * 0.875);
    let room = room.play("100, 8 D");
    assert_eq!((room.feet(), is_climbing(&room)), (48.0 - 12.0 * 0.875, true));
}

#[test]
fn down_climbs_from_the_top_to_the_floor_from_any_place_over_the_ladder() {
    for ticks in 3..10 {
        for room in Room::both_ways("", "P.... #H### #H### .H... =====") {
            let room = room.play(&format!("{ticks} R, 5"));
            let is_over = (12.0 - (room.left() + 3.0)).abs() < 5.0;
            let room = room.play("60 D");
            assert_eq!(room.feet(), if is_over { 32.0 } else { 8.0 }, "{ticks}");
            assert!(room.is_grounded() && !is_climbing(&room));
        }
    }
}

#[test]
fn a_ladder_is_walked_past_and_fallen_past_unless_it_is_asked_for() {
    assert_eq!(Room::new(FREE).play("60 R").left(), 50.0);
    let room = Room::new("P.. ##H ..H ..H ###").play("30 R");
    assert_eq!((room.left(), room.feet()), (18.0, 8.0));
    assert_eq!(Room::new(TOWER).play("20 J, 40").feet(), 16.0 + 32.0);
}

#[test]
fn a_jump_with_the_arrows_catches_a_ladder_and_climbs_it() {
    for room in Room::both_ways("", "....... ....H#G ....H.. ....H.. P...H.. ##.....") {
        let room =
            room.play("8 R").until("RUJ", is_climbing).until("RUJ", |room| room.feet() <= 8.0);
        assert!(room.play("60 R").has_won());
    }
}

#[test]
fn a_side_and_up_leap_off_whichever_is_pressed_first() {
    for leap in ["20 RUJ", "2 R, 20 RUJ", "3 UJ, 20 RUJ", "9 R, 20 RUJ", "20 RJ"] {
        for room in Room::both_ways("", FREE) {
            let room = halfway(room).play(leap);
            assert_eq!((room.count(EventKind::Jumped), is_climbing(&room)), (1, false), "{leap}");
            assert!(room.left() > 45.0 && room.feet() < 20.0, "{leap}");
        }
    }
}

#[test]
fn a_jump_key_of_its_own_leaps_straight_up() {
    for leap in ["1 J", "5 U, 1 UJ"] {
        let room = halfway(Room::new(FREE)).play(leap);
        assert_eq!((room.count(EventKind::Jumped), is_climbing(&room)), (1, false), "{leap}");
    }
}

#[test]
fn a_side_alone_steps_off_and_falls() {
    for room in Room::both_ways("", FREE) {
        let room = halfway(room).play("30 R");
        assert_eq!(
            (room.feet(), is_climbing(&room), room.count(EventKind::Jumped)),
            (48.0, false, 0)
        );
    }
}

#[test]
fn a_climber_who_leans_towards_an_opening_steps_into_it() {
    for (rows, keys) in
        [("#H## #H## #H.G #H## #H## #P##", "RUJ"), ("#P## #H## #H## #H.G #H## #H##", "RD")]
    {
        for speed in ["0.875", "3", "6"] {
            for room in Room::both_ways(&format!("climb-speed: {speed}"), &format!("{rows} ####")) {
                assert!(room.play(&format!("90 {keys}")).has_won(), "{keys} {speed}");
            }
        }
    }
}

#[test]
fn taking_hold_pulls_nobody_into_a_wall_or_onto_spikes() {
    for room in Room::both_ways("hitbox: 12x7", "...H# ...H# .P.H# #####") {
        let room = room.play("30 R, 10 U");
        assert_eq!((room.left(), is_climbing(&room)), (20.0, true));
    }
    for room in Room::both_ways("hitbox: 12x7", "...H> ...H> .P.H> #####") {
        let room = room.until("R", |room| room.left() >= 17.0).play("5, 20 U");
        assert!(room.rise() > 10.0 && !room.has_died());
    }
}

#[test]
fn a_ladder_gives_the_dash_back_and_a_dash_leaves_it() {
    let room = halfway(Room::with("abilities: dash", FREE)).play("1 DX");
    assert!(!is_climbing(&room) && room.world.player().dash_spent);
    let room = Room::with("abilities: dash", "H H H H H H P #").play("1 UX, 10 U");
    assert!(is_climbing(&room) && !room.world.player().dash_spent);
}

#[test]
fn crates_and_walkers_cross_a_ladders_top() {
    let room = Room::new("PC....W ##H##H# ..H..H. #######").play("40 R");
    let rests_on_top = |world: &snap8::sim::World| {
        world.entities().iter().all(|entity| entity.body.end().y == snap8::collide::TILE)
    };
    assert!(room.history.iter().all(rests_on_top));
    assert!(room.entity(0).body.pos.x > snap8::collide::px(24));
}
