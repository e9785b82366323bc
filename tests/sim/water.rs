//! Water.

use snap8::sim::EventKind;

use crate::room::{Room, pixels};

fn fall_speed(room: &Room) -> f64 {
    pixels(room.world.player().velocity.y)
}

fn is_swimming(room: &Room) -> bool {
    room.world.player().swimming
}

#[test]
fn water_slows_the_fastest_fall_at_once_and_then_to_sink_speed() {
    let shaft = format!("P {}{}#", ". ".repeat(16), ", ".repeat(8));
    let room = Room::new(&shaft).until("", is_swimming);
    assert_eq!((fall_speed(&room), room.count(EventKind::Splashed)), (7.0, 1));
    let room = room.play("1");
    assert_eq!(fall_speed(&room), 1.875);
    let room = room.play("12");
    assert_eq!(fall_speed(&room), 0.375);
    assert_eq!(fall_speed(&room.play("6 D")), 1.0);
}

#[test]
fn one_held_key_swims_up_and_out_onto_a_bank_two_tiles_high() {
    for keys in ["RUJ", "RJ"] {
        for wait in [0, 3, 40] {
            for room in Room::both_ways("", "...G ..## ..## ,,## ,,## P,## ,,## ####") {
                assert!(room.play(&format!("{wait}, 100 {keys}")).has_won(), "{keys} {wait}");
            }
        }
    }
}

#[test]
fn a_puddle_is_jumped_out_of_as_a_floor_is() {
    let [wet, dry] = [",P,", ".P."].map(|row| Room::new(&format!("{row} ###")).play("25 UJ"));
    assert_eq!(wet.rise(), dry.rise());
}

#[test]
fn an_up_that_does_not_jump_floats_at_the_surface_until_jump_is_pressed() {
    let room = Room::new(". . . . , , P #").play("90 U");
    assert_eq!((is_swimming(&room), fall_speed(&room)), (true, 0.0));
    assert!(room.feet() < 37.0 && room.count(EventKind::Splashed) == 0);
    assert!(room.play("15 UJ").feet() < 16.0);
}

#[test]
fn there_is_no_jump_under_a_roof_or_from_the_depths() {
    let room = Room::new("### ,,, ,P, ###").play("5 J, 5, 60 J");
    assert_eq!((room.count(EventKind::Jumped), room.feet()), (0, 15.0));
}

#[test]
fn things_in_water_leave_no_pockets_of_air() {
    for room in Room::both_ways("", "######### P,ooKHF,, #########") {
        let room = room.play("80 R");
        assert!(room.history.iter().all(|world| world.player().swimming));
        assert_eq!(room.world.coins(), 2);
    }
    assert!(!is_swimming(&Room::new(".P. ,=, ###")));
}

#[test]
fn a_ladder_leads_out_of_a_pool() {
    let room = Room::new(".. .H .H .H .H ,H PH ##").play("20 R, 90 UJ");
    assert_eq!((room.feet(), room.is_grounded()), (8.0, true));
}

#[test]
fn crates_and_walkers_sink_slowly() {
    let room = Room::new("P.C.W #,,,, #,,,, #,,,, #,,,, #####").play("30");
    assert_eq!([0, 1].map(|index| pixels(room.entity(index).velocity.y)), [0.375; 2]);
    assert_eq!([pixels(room.play("90").entity(0).body.end().y)], [40.0]);
}

#[test]
fn a_held_jump_floats_unless_it_is_held_towards_a_bank() {
    // The walls reach the roof, so they are no banks.
    let pool = "####### #vvvvv# #.....# #.....# #,,,,,# #,,,,,# #,,,,,# #,P,,,# #######";
    for header in ["", "swim-speed: 3\nwater-drag: 1", "swim-speed: 0.5", "hitbox: 4x4"] {
        for (keys, feet) in [("UJ", 56.0), ("UJ", 42.5), ("J", 64.0), ("RUJ", 48.0), ("LUJ", 45.25)]
        {
            for room in Room::both_ways(header, pool) {
                let room = room.placed(20.0, feet).play(&format!("200 {keys}"));
                assert_eq!(room.count(EventKind::Jumped), 0, "{header} {keys} {feet}");
                assert!(is_swimming(&room) && room.feet() < 39.0, "{header} {keys} {feet}");
                assert_eq!(room.play("1, 1 UJ").count(EventKind::Jumped), 1);
            }
        }
    }
}
