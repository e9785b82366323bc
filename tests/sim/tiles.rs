use snap8::collide::Cell;
use snap8::level::Tile;
use snap8::sim::{EventKind, Status};

use crate::room::Room;

#[test]
fn a_one_way_platform_is_passed_from_below_and_the_side() {
    assert_eq!(Room::new("= P #").play("60 J").feet(), 0.0);
    assert_eq!(Room::new("P=. ###").play("40 R").left(), 18.0);
}

#[test]
fn a_jump_that_falls_short_of_a_one_way_platform_is_not_lifted_onto_it() {
    assert_eq!(Room::new("= . . P #").play("60 J").feet(), 32.0);
}

#[test]
fn down_drops_through_one_platform_and_not_the_next() {
    let room = Room::new("P = = . #").play("60 D");
    assert_eq!(room.feet(), 16.0);
    assert_eq!(room.play("1, 1 D, 30").feet(), 32.0);
    assert_eq!(Room::with("hitbox: 12x7", ".P. .=# ...").play("9 D").feet(), 8.0);
}

#[test]
fn spikes_kill_whichever_way_they_face() {
    for (rows, script) in
        [("P^ ##", "20 R"), ("v P #", "9 J"), ("P< ##", "20 R"), (">P ##", "20 L")]
    {
        assert!(Room::new(rows).play(script).has_died(), "{rows}");
    }
}

#[test]
fn the_empty_part_of_a_spikes_cell_is_safe() {
    let room = Room::new("P< ##").play("5 R, 9");
    assert!(room.left() + 6.0 > 8.0 && !room.has_died());
}

#[test]
fn no_speed_skips_a_hazard_a_coin_or_the_goal() {
    for speed in 1..=64 {
        let header = format!("hitbox: 1x2\nrun-speed: {speed}\nrun-ticks: 1");
        let run = |row: &str| {
            Room::with(&header, &format!("{row} {}", "#".repeat(row.len()))).play("150 R")
        };
        assert!(run("P..........<.........").has_died(), "{speed}");
        let room = run("P...o..o...G^........");
        assert!(room.has_won() && room.world.coins() == 2, "{speed}");
        assert!(run("P..........^G........").has_died(), "{speed}");
    }
    for drop in 20..34 {
        assert!(
            Room::with("hitbox: 1x1", &format!("P{} v . #", " .".repeat(drop)))
                .play("70")
                .has_died()
        );
    }
}

#[test]
fn a_coin_is_round_and_is_taken_once() {
    let corner_only = Room::with("hitbox: 1x1", "P.o ###").until("R", |room| room.left() >= 15.5);
    assert_eq!(corner_only.world.coins(), 0);
    let room = corner_only.play("20 R, 20 L");
    assert_eq!((room.world.coins(), room.world.tile(Cell::new(2, 0))), (1, Tile::Air));
}

#[test]
fn a_spring_throws_six_tiles_whatever_is_held() {
    let rises = ["", "J"].map(|held| {
        Room::new("PS ##").until("R", |room| !room.is_grounded()).play(&format!("40 {held}")).rise()
    });
    assert_eq!(rises, [47.5, 47.5]);
}

#[test]
fn a_crumbling_block_gives_way_and_grows_back() {
    let room = Room::new("P % . #").play("24");
    assert_eq!(room.feet(), 8.0);
    let room = room.play("30");
    assert_eq!((room.feet(), room.world.tile(Cell::new(0, 1))), (24.0, Tile::Air));
    assert_eq!(room.play("100").world.tile(Cell::new(0, 1)), Tile::Crumble);
}

#[test]
fn a_block_does_not_grow_back_into_the_player_or_a_crate() {
    let room = Room::new("P. %. ##").play("400");
    assert_eq!(room.world.tile(Cell::new(0, 1)), Tile::Air);
    assert_eq!(room.play("20 R").world.tile(Cell::new(0, 1)), Tile::Crumble);

    let room = Room::with("hitbox: 10x7", "..C.. ..... .P... .%%.. #####").play("60, 40 L, 300");
    assert_eq!(room.world.tile(Cell::new(2, 3)), Tile::Air);
}

#[test]
fn ice_is_slow_to_stop_on() {
    let slide = |floor: &str| {
        let room = Room::new(&format!("P......... {}", floor.repeat(10))).play("25 R");
        -room.left() + room.play("60").left()
    };
    assert_eq!([slide("#"), slide("~")], [1.0, 11.875]);
}

#[test]
fn a_key_opens_one_whole_door() {
    let room = Room::new("...D.D. PK.D.DG #######").play("90 R");
    assert_eq!((room.left(), room.world.keys(), room.count(EventKind::DoorOpened)), (34.0, 0, 2));
    assert!(Room::new("PKK.D.DG ########").play("90 R").has_won());
}

#[test]
fn of_two_doors_underfoot_a_key_opens_the_nearer() {
    let opened = |rows: &str| {
        let room = Room::with("hitbox: 12x7", rows).play("3");
        [0, 1, 2].map(|x| room.world.tile(Cell::new(x, 1)) == Tile::Air)
    };
    assert_eq!(opened("KP. DD#"), [false, true, false]);
    assert_eq!(opened(".PK #DD"), [false, true, false]);
    assert_eq!(opened("KP. D#D"), [false; 3]);
}

#[test]
fn a_checkpoint_keeps_what_was_taken_before_it() {
    let room = Room::new("PoKF.oK^ ########").until("R", Room::has_died);
    let room = room.until("", |room| room.world.status() == Status::Playing);
    assert_eq!((room.left(), room.world.coins(), room.world.keys()), (25.0, 1, 1));
    assert_eq!(
        [2, 5, 6].map(|x| room.world.tile(Cell::new(x, 0))),
        [Tile::Air, Tile::Coin, Tile::Key]
    );
}
