use snap8::level::Tile;
use snap8::sim::EventKind;

use crate::room::{Room, pixels};

#[test]
fn a_head_breaks_every_brick_that_it_touches_and_no_nudge_steals_the_hit() {
    for left in (0..=104).map(|quarters| f64::from(quarters) / 4.0) {
        for room in Room::both_ways("", ".... .XX. .... P... ####") {
            let room = room.placed(left, 32.0).play("12 J");
            let is_under = |x: i32| left < f64::from(8 * x + 8) && left + 6.0 > f64::from(8 * x);
            assert_eq!(
                [1, 2].map(|x| room.tile(x, 1) == Tile::Air),
                [1, 2].map(is_under),
                "{left}"
            );
        }
    }
}

#[test]
fn a_jump_breaks_one_row_and_stops_there() {
    let room = Room::new("X X . P #").play("60 J");
    assert_eq!((room.count(EventKind::BrickBroken), room.rise()), (1, 9.0));
}

#[test]
fn running_into_a_brick_or_landing_on_it_leaves_it() {
    let room = Room::new("P..X ...X XXXX").play("30, 60 R, 30 RJ, 30");
    assert_eq!(room.count(EventKind::BrickBroken), 0);
}

#[test]
fn a_dash_goes_on_through_bricks_in_every_direction() {
    for (rows, script) in [
        ("PXX. ####", "1 RX"),
        (". X X P #", "1 UX"),
        ("P X X . #", "1 DX"),
        ("P. XX .. ##", "1 RDX"),
    ] {
        for room in Room::both_ways("abilities: dash", rows) {
            let room = room.play(script).play("30");
            let bricks = room.world.level().cells_of(Tile::BreakableBrick);
            let left = bricks.filter(|&cell| room.world.tile(cell) != Tile::Air).count();
            assert_eq!(left, 0, "{rows}");
        }
    }
    assert_eq!(Room::with("abilities: dash", "P... XXXX").play("1 RX, 30").feet(), 8.0);
}

#[test]
fn a_walker_or_a_crate_on_a_broken_brick_falls() {
    for glyph in ['W', 'C'] {
        let room = Room::new(&format!("#{glyph}# #X# ... .P. ###")).play("4 J, 11 R");
        assert!(pixels(room.entity(0).body.end().y) > 16.0, "{glyph}");
    }
}

#[test]
fn a_checkpoint_keeps_the_bricks_that_were_broken_before_it() {
    let room = Room::new("X..X.. ...... PF...^ ######").play("9 J, 20, 19 R, 9, 9 J, 20, 20 R, 40");
    assert_eq!((room.count(EventKind::BrickBroken), room.world.deaths()), (2, 1));
    assert_eq!([room.tile(0, 0), room.tile(3, 0)], [Tile::Air, Tile::BreakableBrick]);
}
