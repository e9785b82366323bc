use crate::room::{Room, pixels};

fn left_of(room: &Room, entity: usize) -> f64 {
    pixels(room.entity(entity).body.pos.x)
}

#[test]
fn a_conveyor_carries_a_standing_player_at_its_speed() {
    assert_eq!(Room::new("..P.. ]]]]]").play("10").left(), 22.0);
    assert_eq!(Room::new("..P.. [[[[[").play("10").left(), 12.0);
    assert_eq!(Room::with("conveyor-speed: 2", "P.... ]]]]]").play("10").left(), 21.0);
}

#[test]
fn its_speed_adds_to_a_run_and_not_to_a_jump() {
    let on = |floor: &str, script| Room::new(&format!("P....... {}", floor.repeat(8))).play(script);
    assert_eq!(on("]", "20 R").left(), on("#", "20 R").left() + 10.0);
    assert_eq!(on("[", "20 R").left(), on("#", "20 R").left() - 10.0);
    assert_eq!(on("]", "20 J").left(), 1.5, "only the tick that leaves the ground");
}

#[test]
fn it_sets_the_player_down_beyond_its_end_or_over_the_edge() {
    assert_eq!(Room::new("P... ]]##").play("90").left(), 16.0);
    assert!(Room::new("P... ]]..").play("90").has_died());
}

#[test]
fn it_stops_the_player_flush_at_a_wall_unharmed() {
    let room = Room::with("conveyor-speed: 7", "P..# ]]]]").play("60");
    assert_eq!((room.left(), room.has_died()), (18.0, false));
}

#[test]
fn what_the_player_is_carried_through_is_touched() {
    let room = Room::with("conveyor-speed: 7\nhitbox: 1x7", "P.o.^... ]]]]]]]]").play("9");
    assert_eq!((room.world.coins(), room.has_died()), (1, true));
}

#[test]
fn opposite_conveyors_hold_the_player_where_they_meet() {
    let room = Room::new("P... ]][[").play("60");
    assert_eq!((room.left(), room.play("1").left()), (10.5, 10.5));
}

#[test]
fn a_row_of_crates_moves_as_one_and_takes_its_load_along() {
    let room = Room::new(".P...... .CC..... ]]]]]]]]").play("20");
    assert_eq!([left_of(&room, 0), left_of(&room, 1), room.left()], [18.0, 26.0, 19.0]);
}

#[test]
fn a_carried_crate_stops_at_the_player() {
    let room = Room::new("C..P# ]]]]]").play("90");
    assert_eq!((left_of(&room, 0), room.left(), room.has_died()), (18.0, 26.0, false));
}

#[test]
fn a_walker_is_carried_as_it_walks() {
    let on = |floor: &str| Room::new(&format!("P#...W... ##{}", floor.repeat(7))).play("16");
    assert_eq!(left_of(&on("]"), 0), left_of(&on("#"), 0) + 8.0);
    assert_eq!(left_of(&on("["), 0), left_of(&on("#"), 0) - 8.0);
}

#[test]
fn crates_that_are_carried_together_meet_alike_in_a_mirror() {
    let room = Room::with("conveyor-speed: 3", "P#C...C ##]]#[[").play("30");
    let mirror = Room::with("conveyor-speed: 3", "C...C#P ]]#[[##").play("30");
    let reflected = [1, 0].map(|entity| 48.0 - left_of(&mirror, entity));
    assert_eq!([0, 1].map(|entity| left_of(&room, entity)), reflected);
}
