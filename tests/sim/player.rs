use snap8::collide::px;
use snap8::sim::{EventKind, Status};

use crate::room::{Room, pixels};

#[test]
fn running_gains_speed_evenly_and_ends_flush_with_the_wall() {
    let room = Room::new("P....# ######").play("60 R");
    let speeds: Vec<f64> =
        room.history[..7].iter().map(|world| pixels(world.player().velocity.x)).collect();
    assert_eq!(speeds, [0.0, 0.25, 0.5, 0.75, 1.0, 1.25, 1.25]);
    assert_eq!(room.left(), 34.0);
    assert!(room.history.iter().all(|world| world.player().grounded));
}

#[test]
fn a_full_jump_clears_three_tiles_but_not_four() {
    assert_eq!(Room::new("P #").play("60 J").rise(), 26.75);
}

#[test]
fn a_longer_press_jumps_higher() {
    let rises = [1, 4, 8, 20].map(|ticks| Room::new("P #").play(&format!("{ticks} J, 40")).rise());
    assert!(rises.is_sorted_by(|a, b| a < b) && rises[0] < 8.0, "{rises:?}");
}

#[test]
fn holding_jump_jumps_once_and_up_alone_not_at_all() {
    assert_eq!(Room::new("P #").play("200 J").count(EventKind::Jumped), 1);
    assert_eq!(Room::new("P #").play("20 U").rise(), 0.0);
}

#[test]
fn a_running_jump_clears_a_four_tile_gap_with_time_to_spare() {
    let wins =
        |run: &u32| Room::new("P.......G ###....##").play(&format!("{run} R, 60 RJ")).has_won();
    assert!((0..40).filter(wins).count() >= 15);
}

#[test]
fn falling_is_capped_at_exactly_seven_pixels() {
    for header in ["", "gravity: 64", "gravity: 0.3"] {
        let room = Room::with(header, &format!("P{} #", " .".repeat(60))).play("200");
        assert_eq!(room.history.iter().map(|world| world.player().velocity.y).max(), Some(px(7)));
        assert_eq!(room.feet(), 61.0 * 8.0);
    }
}

#[test]
fn a_jump_works_for_six_ticks_after_a_ledge() {
    let jumps_after = |ticks: u32| {
        let off_the_ledge = Room::new("P... #... . . .").until("R", |room| !room.is_grounded());
        off_the_ledge.play(&format!("{ticks}, 1 J")).count(EventKind::Jumped)
    };
    assert_eq!([0, 5, 6].map(jumps_after), [1, 1, 0]);
}

#[test]
fn a_press_up_to_six_ticks_before_landing_jumps() {
    let fall = Room::new("P . . #").until("", Room::is_grounded).world.tick();
    let jumps = |early: u32| {
        Room::new("P . . #").play(&format!("{}, 20 J", fall - early)).count(EventKind::Jumped)
    };
    assert_eq!([1, 6, 7].map(jumps), [1, 1, 0]);
}

#[test]
fn a_head_that_clips_a_corner_is_slid_round_it() {
    let jump_from = |left: i32| {
        let mut room = Room::new(".#.. .... P... ####");
        room.world = room.world.restarted_at(snap8::ivec2(px(left), px(17))).unwrap();
        let room = room.play("20 J");
        (room.left(), room.rise() > 24.0)
    };
    assert_eq!(
        [5, 6, 12, 13].map(jump_from),
        [(2.0, true), (6.0, false), (12.0, false), (16.0, true)]
    );
}

#[test]
fn death_restarts_the_level_within_half_a_second() {
    let room = Room::new("Po^ ###").until("R", Room::has_died);
    let died_at = room.world.tick();
    let room = room.until("", |room| room.world.status() == Status::Playing);
    assert!(room.world.tick() - died_at < 30);
    assert_eq!((room.left(), room.world.coins()), (1.0, 0));
}

#[test]
fn the_pit_kills_and_the_side_walls_go_up_for_ever() {
    assert!(Room::new("P. #.").play("40 R").has_died());
    let flown = Room::with("jump-speed: 64\ngravity: 0", "P. ##").play("2000 RJ");
    assert_eq!((flown.left(), flown.has_died()), (10.0, false));
}

#[test]
fn a_watcher_hears_what_stopped_the_player() {
    use snap8::collide::{Cell, Obstacle, StoppedBy};
    let mut world = snap8::sim::World::new(snap8::level::Level::parse("P#\n##").unwrap());
    let mut stopped = StoppedBy::default();
    (0..9).for_each(|_| drop(world.step_watched(snap8::sim::Buttons::RIGHT, &mut stopped)));
    assert_eq!(stopped.x, Some(Obstacle::Cell(Cell::new(1, 0))));
}
