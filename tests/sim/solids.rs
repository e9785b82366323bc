//! Platforms, lifts and crates.

use snap8::sim::{EntityKind, EventKind, World};

use crate::room::{Room, pixels};

/// Where the player's feet are, from the corner of the first entity.
fn footing(world: &World) -> snap8::IVec2 {
    world.player().body.end() - world.entities()[0].body.pos
}

#[test]
fn a_rider_keeps_their_place_through_every_turn() {
    for rows in [".P.... .--... ......", "+ . P | . ."] {
        for speed in ["0.5", "0.37", "7"] {
            let room =
                Room::with(&format!("platform-speed: {speed}"), &format!(". {rows}")).play("400");
            assert!(room.history.iter().all(|world| world.player().grounded), "{rows} {speed}");
            assert!(room.history.iter().all(|world| footing(world) == footing(&room.history[0])));
            assert_ne!(room.history[3].player().body, room.history[0].player().body);
        }
    }
}

#[test]
fn a_rider_can_walk_on_a_rising_lift_and_jump_at_any_moment() {
    let shaft = "... +++ P.. ||| ... ###";
    assert_eq!(Room::new(shaft).play("10 R").left(), 11.0);
    for wait in 0..100 {
        assert_eq!(
            Room::new(shaft).play(&format!("{wait}, 1 J")).count(EventKind::Jumped),
            1,
            "{wait}"
        );
    }
}

#[test]
fn a_platform_pushes_and_then_crushes() {
    let room = Room::new("-.P.. #####").play("30");
    assert_eq!((room.left(), room.has_died()), (23.0, false));
    assert!(room.play("30").has_died());
    assert!(Room::new("# . P | .").play("30").has_died());
    assert!(Room::new("# | P #").play("30").has_died());
}

#[test]
fn a_wall_wipes_a_rider_off_without_harm() {
    let room = Room::new("P.#.. -.... ..... #####").play("60");
    assert_eq!((room.left(), room.feet(), room.has_died()), (10.0, 24.0, false));
}

#[test]
fn a_rider_on_two_crates_on_a_platform_is_carried_once() {
    let room = Room::with("hitbox: 12x7", ".P...... CCC..... ---.....").play("40");
    assert_eq!(room.left(), 6.0 + 20.0);
    assert_eq!([1, 2, 3].map(|index| pixels(room.entity(index).body.pos.x)), [20.0, 28.0, 36.0]);
}

#[test]
fn a_lift_raises_a_stack_and_a_ceiling_breaks_a_crate() {
    let room = Room::new(". . . P C C | #").play("20");
    assert_eq!((room.feet(), room.is_grounded()), (22.0, true));
    let room = Room::new("#. C. |P ##").play("9");
    assert_eq!((room.count(EventKind::Smashed), room.world.entities().len()), (1, 1));
}

#[test]
fn a_crate_is_pushed_to_a_wall_and_stood_on() {
    let room = Room::new("....# PC..# #####").play("80 R");
    assert_eq!((pixels(room.entity(0).body.pos.x), room.left()), (24.0, 18.0));
    assert_eq!(room.play("5 RJ, 30 R").feet(), 8.0);
}

#[test]
fn a_crate_drops_into_a_hole_of_its_own_width_and_bridges_it() {
    let room = Room::new("PC....G ###.### #######").play("120 R");
    assert_eq!(room.entity(0).body.pos / 256, snap8::ivec2(24, 8));
    assert!(room.has_won());
}

#[test]
fn a_crate_rests_on_the_players_head_and_flattens_a_walker() {
    let room = Room::new("C#C .#. P#W ###").play("60");
    assert_eq!((pixels(room.entity(0).body.end().y), room.has_died()), (17.0, false));
    assert!(room.world.entities().iter().all(|entity| entity.kind == EntityKind::Crate));
}
