//! Walkers, saws, balls, beams and bullets.

use snap8::collide::{Cell, Shape};
use snap8::level::Tile;
use snap8::sim::{EntityKind, EventKind};

use crate::room::{Room, pixels};

/// The least and the most that the first entity's corner reaches on each axis.
fn range(room: &Room) -> [f64; 4] {
    let places = || room.history.iter().map(|world| world.entities()[0].body.pos);
    let (least, most) =
        (places().reduce(|a, b| a.min(b)).unwrap(), places().reduce(|a, b| a.max(b)).unwrap());
    [least.x, most.x, least.y, most.y].map(|length| pixels(length).round())
}

#[test]
fn a_walker_turns_at_ledges_walls_markers_and_crates() {
    for rows in ["P..W... #.###..", "P#.W.#. #######", "P+.W.+. #######"] {
        assert_eq!(range(&Room::new(rows).play("400")), [16.0, 34.0, 2.0, 2.0], "{rows}");
    }
    assert!(!Room::new("PC.W. #####").play("400").has_died());
}

#[test]
fn a_walker_kills_from_the_side_and_is_stomped_from_any_height() {
    assert!(Room::new("P.W ###").play("60").has_died());
    for drop in 0..24 {
        let room = Room::with("walker-speed: 0", &format!("P{} W #", " .".repeat(drop))).play("60");
        assert_eq!((room.count(EventKind::Stomped), room.has_died()), (1, false), "{drop}");
        assert!(room.world.entities().is_empty());
    }
}

#[test]
fn a_saw_stands_still_unless_it_sees_a_marker() {
    assert_eq!(range(&Room::new("P#.*.#+ #######").play("200")), [24.0, 24.0, 0.0, 0.0]);
    assert_eq!(range(&Room::new("P#.*..+ #######").play("200")), [16.0, 40.0, 0.0, 0.0]);
    assert_eq!(range(&Room::new(".+ .. P* ##").play("200")), [8.0, 8.0, 8.0, 16.0]);
}

#[test]
fn a_saw_is_round() {
    assert!(Room::new("P* ##").play("20 R").has_died());
    // The speck passes under the circle, through the corners of its cell.
    assert!(Room::with("hitbox: 1x1", "P*G ###").play("20 R").has_won());
}

#[test]
fn a_ball_keeps_its_speed_and_never_ends_in_a_wall() {
    for speed in ["0.5", "0.71", "2"] {
        let room = Room::with(
            &format!("ball-speed: {speed}"),
            "P#....... ##.B..#.. ##...#... ##.#..... ##....#.#",
        )
        .play("3000");
        for world in &room.history {
            let ball = world.entities()[0];
            assert_eq!(ball.velocity.abs(), room.entity(0).velocity.abs());
            let mut walls = Cell::under(ball.body).filter(|&cell| world.tile(cell) == Tile::Solid);
            assert!(
                !walls.any(|cell| ball.shape().overlaps(cell.bounds().into())),
                "{speed} {}",
                world.tick()
            );
        }
        assert!(range(&room)[1] - range(&room)[0] > 8.0);
    }
    assert!(Room::new("B. .P ##").play("20").has_died());
}

#[test]
fn a_ball_is_not_turned_back_by_the_seam_between_two_tiles() {
    let room = Room::with("ball-speed: 0.9", &format!("P#B{} ##", ".".repeat(60))).play("400");
    assert!(room.history.iter().all(|world| world.entities()[0].velocity.x > 0));
}

#[test]
fn a_beam_kills_only_where_it_points() {
    let room = Room::new("./. ... .P. ###").until("", Room::has_died);
    assert!(matches!(room.entity(0).shape(), Shape::Rotated(_)));
    assert!((55..75).contains(&room.world.tick()), "{}", room.world.tick());
    // Inside the beam's bounding box as it passes 45 degrees, but out of its reach.
    assert!(!Room::with("hitbox: 2x2", "/.. ... ..P ###").play("300").has_died());
}

#[test]
fn a_bullet_hits_a_speck_at_any_speed_and_stops_at_solids() {
    for speed in 1..=64 {
        let header = format!("bullet-speed: {speed}\nhitbox: 1x5");
        assert!(
            Room::with(&header, "}......P...... ##############").play("160").has_died(),
            "{speed}"
        );
        for shield in ['#', 'C'] {
            let room = Room::with(&header, &format!("P{shield}....{{ #######")).play("160");
            assert_eq!(
                (room.has_died(), room.count(EventKind::BulletStopped)),
                (false, 1),
                "{speed}"
            );
            assert!(room.world.entities().iter().all(|entity| entity.kind != EntityKind::Bullet));
        }
    }
}

#[test]
fn a_fast_player_and_a_fast_bullet_cannot_cross_unseen() {
    for wait in 10..20 {
        let header = "bullet-speed: 64\nturret-ticks: 10\nrun-speed: 64\nrun-ticks: 1\nhitbox: 1x5";
        let room = Room::with(header, &format!("P{}G{{ {}", ".".repeat(200), "#".repeat(203)));
        assert!(room.play(&format!("{wait}, 40 R")).has_died(), "{wait}");
    }
}

#[test]
fn exactly_the_tiles_that_are_marked_as_moving_start_an_entity() {
    for &tile in snap8::level::Tile::ALL.iter().filter(|tile| tile.glyph() != 'P') {
        let pair = if tile.glyph() == 'A' { 'A' } else { '.' };
        let room = Room::new(&format!("P{pair}{} ###", tile.glyph()));
        assert_eq!(room.world.entities().len(), usize::from(tile.spawns_entity()), "{tile:?}");
    }
}
