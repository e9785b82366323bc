//! Deaths are fair, help never kills, and no press or speed is lost. Each rule is tried in mirror
//! image, and at several speeds and offsets.

use fastrand::Rng;
use snap8::collide::{Aabb, Mover, PX};
use snap8::ivec2;
use snap8::level::Tile;
use snap8::replay::Replay;
use snap8::sim::{
    Account, Buttons, Edition, EntityKind, EventKind, MAX_FALL, Script, Status, World,
};

use crate::properties::{all_tiles, random_script, random_world};
use crate::room::{Room, pixels};

const SPEEDS: [&str; 5] = ["0.125", "0.5", "0.73", "3", "7"];

/// The room both ways round, for each of the `SPEEDS` as the value of `key`.
fn at_each_speed(key: &str, rows: &str) -> impl Iterator<Item = Room> {
    SPEEDS.into_iter().flat_map(move |speed| Room::both_ways(&format!("{key}: {speed}"), rows))
}

fn has_landed(room: &Room) -> bool {
    room.is_grounded() || room.has_died()
}

#[test]
fn a_graze_of_up_to_a_corner_nudge_slides_the_rider_aside() {
    for eighths in 1..=32 {
        let overlap = f64::from(eighths) / 8.0;
        for room in at_each_speed("platform-speed", ". ...##. ...... ..P... .|||.. ######") {
            let room = room.placed(18.0 + overlap, 32.0);
            let room = room.until("", |room| room.has_died() || room.feet() < 22.0);
            assert_eq!(room.has_died(), overlap > 3.0, "{overlap}");
            assert!(room.has_died() || room.left() == 18.0);
        }
    }
}

#[test]
fn a_lift_that_comes_down_on_a_shoulder_slides_the_player_out() {
    for room in at_each_speed("platform-speed", "##.. ||.. ...P ####") {
        let room = room.placed(14.0, 24.0).play("200");
        assert_eq!((room.left(), room.has_died()), (16.0, false));
    }
}

#[test]
fn a_platform_that_pins_a_toe_or_a_scalp_slides_the_player_over_or_under() {
    for (feet, slid) in [(10.0, 8.0), (21.0, 23.0)] {
        let room = Room::with("gravity: 0", "..P# -..# ...# ####").placed(18.0, feet).play("40");
        assert_eq!((room.feet(), room.has_died()), (slid, false));
    }
}

#[test]
fn crates_on_the_head_ride_up_until_they_meet_a_ceiling() {
    for crates in ["... .C.", ".C. .C."] {
        let rows = format!("### {}{crates} .P. .|| ###", "... ".repeat(4));
        for room in at_each_speed("platform-speed", &rows) {
            let room = room.until("", Room::has_died);
            let tops = room.world.entities().iter().map(|entity| pixels(entity.body.pos.y));
            assert_eq!(tops.fold(f64::MAX, f64::min), 8.0);
            assert_eq!(room.count(EventKind::Smashed), 0);
        }
    }
}

#[test]
fn a_platform_pushes_a_row_of_crates_through_the_player() {
    for speed in SPEEDS {
        let room = Room::with(&format!("platform-speed: {speed}"), "-PCC....# #########");
        let room = room.until("", Room::has_died);
        assert_eq!((room.left(), pixels(room.entity(2).body.end().x)), (42.0, 64.0), "{speed}");
    }
}

/// Of the crushes in random rooms, how many there are and how many had room within 3 px.
fn crushes(edition: Edition, rooms: u64) -> (u32, u32) {
    let (mut all, mut near) = (0, 0);
    for seed in 0..rooms {
        let mut random = Rng::with_seed(seed);
        let mut world = random_world(&mut random, "######=--||C+").with_edition(edition);
        let mut account = Account::default();
        for buttons in random_script(&mut random, 200).buttons() {
            account.step(&mut world, buttons);
            if world.status() != Status::Playing {
                break;
            }
        }
        if account.sentences().any(|sentence| sentence.starts_with("Crushed")) {
            let is_solid = |kind| matches!(kind, EntityKind::Platform | EntityKind::Crate);
            let solids = world.entities().iter().filter(|entity| is_solid(entity.kind));
            let solids: Vec<Aabb> = solids.map(|entity| entity.body).collect();
            let mover = Mover::new(world.level()).with_solids(&solids);
            let steps = || (-24..=24).map(|eighths| eighths * PX / 8);
            let mut places = steps().flat_map(|x| steps().map(move |y| ivec2(x, y)));
            all += 1;
            near += u32::from(places.any(|by| mover.is_free(world.player().body.moved(by))));
        }
    }
    (all, near)
}

#[test]
#[ignore = "slow"]
fn hardly_any_crush_has_room_within_three_pixels() {
    let [first, latest] = [Edition::FIRST, Edition::LATEST].map(|edition| crushes(edition, 20_000));
    println!(
        "crushes, and those with room: {first:?} by the first rules, {latest:?} by the latest"
    );
    assert!(first.1 * 5 > first.0 && latest.0 > 50 && latest.1 * 50 < latest.0);
}

#[test]
fn a_nudge_that_would_kill_is_a_bump_on_the_head() {
    let rooms = [
        "...... ...... ..#>.. ...... ..P... ######",
        "...... ..#>.. ..#... ...... ..P... ######",
        "...... ...v.. ..#... ...... ..P... ######",
        "...... ..#*.. ..#... ...... ..P... ######",
        "...... ...... ..#... ...... ..P... ###...",
    ];
    for (rows, left) in rooms.into_iter().flat_map(|rows| [21.0, 22.5, 23.875].map(|x| (rows, x))) {
        for room in Room::both_ways("", rows) {
            let room = room.placed(left, 40.0).play("60 J");
            assert_eq!((room.has_died(), room.rise(), room.left()), (false, 9.0, left), "{rows}");
        }
    }
    for room in Room::both_ways("", "...... ..#.^. ..#.#. ...... ..P... ######") {
        assert_eq!(room.placed(22.0, 40.0).play("60 J").left(), 24.0);
    }
}

#[test]
fn a_player_who_presses_on_a_wall_enters_its_opening_with_any_jump_or_fall() {
    for hitbox in ["6x7", "8x8", "3x5"] {
        let header = format!("hitbox: {hitbox}");
        for hold in 3..25 {
            for room in Room::both_ways(&header, "...### ...### ...### .....G ..P### ######") {
                let room = room.play(&format!("9 R, {hold} RJ, 70 R"));
                assert!(room.has_won(), "{hitbox} {hold}");
            }
        }
        for drop in 1..16 {
            let rows = format!("P## {}..G .## ###", ".## ".repeat(drop));
            for room in Room::both_ways(&header, &rows) {
                assert!(room.play("90 R").has_won(), "{hitbox} {drop}");
            }
        }
    }
}

#[test]
fn a_dash_along_a_wall_enters_its_opening() {
    for speed in ["3.5", "4.7", "7"] {
        let header = format!("abilities: dash\ndash-speed: {speed}");
        for room in Room::both_ways(&header, ".## .## .## .## ..G .## P## ###") {
            assert!(room.play("5 R, 1 RUX, 25 R").has_won(), "{speed}");
        }
    }
}

#[test]
fn nobody_is_helped_into_an_opening_that_kills() {
    let shaft = |inside| format!("P## {}.{inside}# .## G## ###", ".## ".repeat(13));
    for room in Room::both_ways("", &shaft('^')) {
        assert!(room.play("90 R").has_won());
    }
    assert!(!Room::new(&shaft('.')).play("90 R").has_won());
}

#[test]
fn a_crate_drops_into_a_hole_at_any_speed() {
    let pushed = at_each_speed("push-speed", "PC......G ###.##### #########");
    for room in pushed.map(|room| room.play("400 R")) {
        assert_eq!((pixels(room.entity(0).body.pos.y), room.has_won()), (8.0, true));
    }
    for room in at_each_speed("conveyor-speed", "PC..... #]].]]# #######") {
        assert_eq!(pixels(room.play("200").entity(0).body.pos.y), 8.0);
    }
}

#[test]
fn a_jump_clears_a_rising_lift_as_it_would_a_floor() {
    for hold in [1, 6, 40] {
        let jump = format!("{hold} J, 40");
        let from_floor = Room::new("P #").play(&jump);
        for room in at_each_speed("platform-speed", &format!("{}P | #", ". ".repeat(90))) {
            let room = room.play("5").play(&jump);
            let gap = |world: &World| world.entities()[0].body.pos.y - world.player().body.end().y;
            let clearance = pixels(room.history.iter().map(gap).max().unwrap());
            assert_eq!(clearance, from_floor.rise(), "{hold}");
            assert!(room.is_grounded() && room.count(EventKind::Landed) == 1);
        }
    }
}

#[test]
fn a_jump_straight_up_from_a_platform_lands_where_it_began() {
    for (speed, hold) in SPEEDS.into_iter().flat_map(|speed| [1, 9, 60].map(|hold| (speed, hold))) {
        // The wall turns the platform round, so that it is tried in each direction.
        let air = ".".repeat(60);
        for rows in [format!(".P.{air} ---{air}"), format!("{air}.P. {air}---")] {
            let room = Room::with(&format!("platform-speed: {speed}"), &rows).play("5");
            let room = room.play(&format!("{}, {} J", 1, hold.min(20))).until("", has_landed);
            assert_eq!(room.left() - pixels(room.entity(0).body.pos.x), 9.0, "{speed} {hold}");
        }
    }
}

#[test]
fn a_platform_never_shortens_a_jump_against_it() {
    let reach = |rows: &str| {
        let room = Room::new(rows).play("2, 1 LJ");
        room.left() - room.play("25 LJ").left()
    };
    assert_eq!(reach("........P.... ........-...."), reach("........P.... ........#...."));
}

#[test]
fn no_jump_takes_anything_from_a_spring() {
    for ability in ["air-jump", "wall-jump"] {
        for (wait, hold) in (0..22).flat_map(|wait| [(wait, 1), (wait, 30)]) {
            for room in Room::both_ways(
                &format!("abilities: {ability}"),
                &format!("{}.P.S# #####", "....# ".repeat(12)),
            ) {
                let room = room.until("R", |room| room.count(EventKind::Sprang) == 1);
                let room = room.play(&format!("{wait} R, {hold} RJ, 30"));
                assert!(room.rise() >= 47.5, "{ability} {wait} {hold}: {}", room.rise());
            }
        }
    }
}

#[test]
fn a_jump_that_is_pressed_in_a_dash_comes_as_it_ends() {
    for ticks in [2, 8, 20] {
        for early in 0..ticks {
            let header = format!("abilities: dash\ndash-ticks: {ticks}");
            for room in Room::both_ways(&header, &format!("P {}", "#".repeat(20))) {
                let dash = if early == 0 {
                    "1 RXJ".into()
                } else {
                    format!("1 RX, {} R, 1 RUJ", early - 1)
                };
                let room = room.play(&dash).until("RJ", |room| room.count(EventKind::Jumped) == 1);
                assert_eq!(room.world.tick(), ticks + 1, "{ticks} {early}");
            }
        }
    }
}

#[test]
fn the_up_that_aims_a_dash_is_no_jump() {
    let room = Room::with("abilities: dash, air-jump", "P #").play("1 UJX, 40 UJ");
    assert_eq!(room.count(EventKind::Jumped), 0);
}

#[test]
fn no_tick_takes_the_player_down_by_more_than_the_fall_cap() {
    let room = Room::with("abilities: dash\ndash-speed: 7", "P = . . #").play("1 DX");
    assert_eq!(room.feet(), 15.0);
    for seed in 0..300 {
        let mut random = Rng::with_seed(seed);
        let mut world = random_world(&mut random, "###====|||+%H");
        for buttons in random_script(&mut random, 200).buttons() {
            let (top, was_playing) = (world.player().body.pos.y, world.status() == Status::Playing);
            world.step(buttons);
            assert!(!was_playing || world.player().body.pos.y - top <= MAX_FALL, "seed {seed}");
        }
    }
}

/// The room just after the player has reached its checkpoint, given up and come back.
fn respawned(room: Room) -> Room {
    let room = room.until("R", |room| room.world.checkpoint().is_some()).play("1 Q");
    room.until("", |room| room.count(EventKind::Respawned) == 1)
}

#[test]
fn a_respawn_waits_for_a_time_at_which_the_checkpoint_is_safe() {
    for (header, rows) in [
        ("", "........ P....F/. ########"),
        ("beam-ticks: 600", "........ P....F/. ########"),
        ("", "P....F.W....... ###############"),
        ("saw-speed: 0.5", "P....F.*+ #########"),
    ] {
        let deaths = |mut room: Room, edition| {
            let at_flag = room.world.level().cells_of(Tile::Checkpoint).next().unwrap();
            let start = room.world.restarted_at(room.world.level().hitbox_at(at_flag).pos).unwrap();
            room.world = start.with_edition(edition);
            let room = room.play("1, 1 Q, 24, 60");
            assert!(room.world.checkpoint().is_some(), "{rows}");
            room.world.deaths()
        };
        assert!(deaths(Room::with(header, rows), Edition::FIRST) > 1, "{rows}");
        for room in Room::both_ways(header, rows) {
            assert_eq!(deaths(room, Edition::LATEST), 1, "{rows}");
        }
    }
}

#[test]
fn a_checkpoint_over_a_pit_is_kept_only_if_it_can_be_steered_away_from() {
    let near = format!("P.F.. ##... {}...##", "..... ".repeat(7));
    for room in Room::both_ways("", &near) {
        assert!(respawned(room).world.checkpoint().is_some());
    }
    for room in Room::both_ways("", "PoF.. ##... ##^^^ #####") {
        let world = respawned(room).world;
        assert_eq!((world.checkpoint(), world.coins(), world.player().grounded), (None, 0, true));
    }
}

#[test]
fn in_any_room_a_respawn_at_a_checkpoint_leaves_time_to_react() {
    let mut respawns = 0;
    for seed in 0..400 {
        let mut random = Rng::with_seed(seed);
        let mut world = random_world(&mut random, &(all_tiles() + "FFFFFFFFFF"));
        for buttons in random_script(&mut random, 200).buttons() {
            let is_back =
                world.step(buttons).iter().any(|event| event.kind == EventKind::Respawned);
            if is_back && world.checkpoint().is_some() {
                let mut idle = world.clone();
                (0..12).for_each(|_| drop(idle.step(Buttons::NONE)));
                assert_eq!(idle.deaths(), world.deaths(), "seed {seed}");
                respawns += 1;
            }
        }
    }
    assert!(respawns > 30, "{respawns}");
}

#[test]
fn giving_up_is_a_death_that_a_replay_records() {
    let start = Room::new("PF.o..G #######").world;
    let script: Script = "20 R, 1 Q, 24, 40 R".parse().unwrap();
    let text = Replay::record(&start, script.buttons()).to_string();
    let end = Replay::from_bytes(text.as_bytes()).unwrap().verify().unwrap();
    assert!(text.contains("20 R, 1 Q, 24"));
    assert_eq!((end.status(), end.deaths(), end.coins()), (Status::Won, 1, 1));
}

#[test]
fn a_replay_is_played_by_its_own_rules() {
    let ferry = Room::new("..P............. .---............ .").world;
    let script: Script = "10, 60 J".parse().unwrap();
    let [first, latest] = [Edition::FIRST, Edition::LATEST].map(|edition| {
        Replay::record(&ferry.clone().with_edition(edition), script.buttons()).to_string()
    });
    let read = |text: &str| Replay::from_bytes(text.as_bytes());
    let deaths = |text: &str| read(text).unwrap().verify().unwrap().deaths();
    assert_eq!(
        [&first, &first.replace("rules: 1\n", ""), &latest].map(|text| deaths(text)),
        [1, 1, 0]
    );
    let newer = read(&latest.replace("rules: 3", "rules: 99")).unwrap_err().in_file("r");
    assert!(newer.starts_with("r:4:1:") && newer.contains("newer snap8"), "{newer}");
}
