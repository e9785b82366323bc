//! Things with a speed, direction, phase, path or text of their own.

use fastrand::Rng;
use snap8::collide::{Aabb, Block, Cell, PX, TILE};
use snap8::ivec2;
use snap8::level::{Level, Setting, Tile};
use snap8::replay::Replay;
use snap8::sim::{EntityKind, EventKind, Status, World};

use crate::properties::random_script;
use crate::room::{Room, pixels};

/// How far the first entity is from where it began, in pixels, after each tick.
fn trail(room: &Room) -> Vec<(f64, f64)> {
    let at = |world: &World| world.entities()[0].body.pos - room.history[0].entities()[0].body.pos;
    room.history.iter().map(|world| (pixels(at(world).x), pixels(at(world).y))).collect()
}

#[test]
fn an_own_speed_or_cycle_plays_as_that_key_would() {
    for &tile in Tile::ALL {
        let keys = [("speed", tile.speed_key(), "1.75"), ("ticks", tile.ticks_key(), "61")];
        for (word, key, value) in keys {
            let Some(key) = key else { continue };
            let rows = "#....P.....# #..........# #....1.....# #+...1....+# ############";
            let checksums = |header: &str, rows: &str| {
                let room = Room::with(header, rows).play("200");
                room.history.iter().map(World::checksum).collect::<Vec<_>>()
            };
            let plain = rows.replace('1', &tile.glyph().to_string());
            let own = checksums(&format!("1: {}, {word} {value}", tile.name()), rows);
            assert_eq!(own, checksums(&format!("{}: {value}", key.name()), &plain), "{tile:?}");
            assert_ne!(own, checksums("", &plain), "{tile:?} ignores its {word}");
        }
    }
}

#[test]
fn each_walker_keeps_its_own_speed_and_direction() {
    let room = Room::with("1: walker, speed 1.5, right", "P#...W..1....... ################");
    let room = room.play("8");
    let moved = |id: usize| room.entity(id).body.pos.x - room.history[0].entities()[id].body.pos.x;
    assert_eq!([pixels(moved(0)), pixels(moved(1))], [-3.0, 12.0]);
}

#[test]
fn an_entity_sets_off_in_each_direction_that_it_takes() {
    for tile in [Tile::Platform, Tile::Lift, Tile::Saw, Tile::Ball, Tile::Walker] {
        for way in tile.directions() {
            let floor = if tile == Tile::Walker { "#####" } else { "#...." };
            let header = format!("1: {}, {}", tile.name(), way.name());
            let (x, y) = trail(&Room::with(&header, &format!("..... P..1. {floor}")).play("8"))[8];
            assert_eq!(ivec2(x as i32, y as i32).signum(), way.vector(), "{header}");
        }
    }
}

#[test]
fn an_anticlockwise_beam_is_the_mirror_image_of_a_clockwise_one() {
    let room = Room::with("1: beam, anticlockwise", "P...../.....1 #").play("40");
    let corner = |id: usize| {
        let centre = room.entity(id).body.centre();
        [1, -1].map(|side| {
            let probe = Aabb::new(centre + ivec2(side * 10, 11) * PX - PX, ivec2(2, 2) * PX);
            probe.overlaps_along(ivec2(0, 0), room.entity(id).shape())
        })
    };
    assert_eq!([corner(0), corner(1)], [[true, false], [false, true]]);
}

#[test]
fn a_phase_puts_a_thing_that_many_ticks_behind() {
    let rows = "P#..1..+ ########";
    for name in ["platform", "saw", "walker", "ball"] {
        let [prompt, late] = ["", ", phase 30"]
            .map(|phase| trail(&Room::with(&format!("1: {name}{phase}"), rows).play("200")));
        assert_eq!((&late[30..], late[29]), (&prompt[..171], (0.0, 0.0)), "{name}");
    }
    let turret = Room::with("1: right turret, phase 30", rows);
    let shots = |room: &Room| room.count(EventKind::Fired);
    let first = turret.until("", |room| shots(room) == 1);
    assert_eq!(first.world.tick(), 30);
    assert_eq!(first.until("", |room| shots(room) == 2).world.tick(), 120);
}

#[test]
fn an_open_path_is_gone_along_and_back_and_a_closed_one_round() {
    let rows = "P#... ##... ..1..";
    let every_cell = |path: &str| {
        let room = Room::with(&format!("1: saw, speed 1, path {path}"), rows).play("48");
        trail(&room)
            .into_iter()
            .step_by(8)
            .map(|(x, y)| (x as i32 / 8, y as i32 / 8))
            .collect::<Vec<_>>()
    };
    assert_eq!(every_cell("R1 U1"), [(0, 0), (1, 0), (1, -1), (1, 0), (0, 0), (1, 0), (1, -1)]);
    assert_eq!(
        every_cell("R1 U1 L1 D1"),
        [(0, 0), (1, 0), (1, -1), (0, -1), (0, 0), (1, 0), (1, -1)]
    );
    // The wall is two cells on.
    assert_eq!(every_cell("U1 R9"), [(0, 0), (0, -1), (1, -1), (2, -1), (1, -1), (0, -1), (0, 0)]);
}

#[test]
fn riders_keep_their_places_round_every_corner_at_any_speed() {
    let rows = "......... ......... ......... ......... C........ C.P...... 111...... .........";
    for speed in ["0.125", "0.7", "1", "3.3", "7"] {
        for path in ["R3 U2 L3 D2", "U2 R3 D2 L3", "R2 D1 R2 U3"] {
            let room = Room::with(&format!("1: platform, speed {speed}, path {path}"), rows);
            let room = room.play("700");
            let places = |world: &World| {
                let bodies =
                    world.entities().iter().map(|one| one.body).chain([world.player().body]);
                bodies.map(|body| body.pos - world.entities()[0].body.pos).collect::<Vec<_>>()
            };
            for world in &room.history {
                assert_eq!(places(world), places(&room.history[0]), "{speed}, {path}");
                assert!(world.player().grounded, "{speed}, {path}, tick {}", world.tick());
            }
        }
    }
}

#[test]
fn a_row_of_one_digit_is_one_platform() {
    let room = Room::with("1: platform\n2: platform", "P.1122-1 #");
    let widths: Vec<_> = room.world.entities().iter().map(|one| one.body.size.x / TILE).collect();
    assert_eq!(widths, [2, 2, 1, 1]);
}

#[test]
fn the_nearest_sign_is_read_only_from_close_by() {
    let room = Room::with("1: sign, One\n2: sign, Two", "P..12...!.... #############").play("90 R");
    let mut read: Vec<_> = room.history.iter().map(World::sign).collect();
    read.dedup();
    assert_eq!(read, [None, Some("One"), Some("Two"), None]);
}

/// A room full of things with random settings.
fn random_room(random: &mut Rng) -> Option<Level> {
    let mut text = String::new();
    for digit in 1..=4 {
        let tile = *random.choice(
            Tile::ALL.iter().filter(|tile| tile.speed_key().is_some()).collect::<Vec<_>>(),
        )?;
        let tile = if digit < 3 { Tile::Platform } else { tile };
        let most = f64::from(*tile.speed_key()?.range()?.end().min(&7));
        text +=
            &format!("{digit}: {}, speed {:.2}", tile.name(), 1.0 + random.f64() * (most - 1.0));
        if tile.takes(Setting::Path) {
            text += &format!(", phase {}, path", random.u8(..20));
            for _ in 0..random.u8(1..6) {
                text += &format!(" {}{}", random.choice(['L', 'R', 'U', 'D'])?, random.u8(1..5));
            }
        }
        text.push('\n');
    }
    let glyphs: Vec<char> = format!("112234##%=CW+{:.<40}", "").chars().collect();
    let mut cells: Vec<char> = (0..90).map(|_| glyphs[random.usize(..glyphs.len())]).collect();
    cells[random.usize(..90)] = 'P';
    text.extend(cells.chunks(10).flat_map(|row| row.iter().chain(&['\n'])));
    Some(Level::parse(&(text + "##########")).unwrap())
}

#[test]
fn in_any_room_of_things_nothing_enters_a_solid_and_a_replay_holds() {
    let mut random = Rng::with_seed(13);
    for _ in 0..60 {
        let start = World::new(random_room(&mut random).unwrap());
        let (mut world, script) = (start.clone(), random_script(&mut random, 200));
        for buttons in script.buttons() {
            world.step(buttons);
            let is_solid = |kind| [EntityKind::Platform, EntityKind::Crate].contains(&kind);
            let solids = world.entities().iter().filter(|one| is_solid(one.kind));
            let is_in_a_tile =
                |body| Cell::under(body).any(|at| world.tile(at).block() == Block::Solid);
            let player = Some(world.player().body).filter(|_| world.status() == Status::Playing);
            for solid in solids {
                let is_clear = !is_in_a_tile(solid.body)
                    && player.is_none_or(|body| !body.overlaps(solid.body));
                assert!(is_clear, "tick {}\n{script}\n{}", world.tick(), start.level().to_text());
            }
        }
        let text = Replay::record(&start, script.buttons()).to_string();
        let replayed = Replay::from_bytes(text.as_bytes()).unwrap().verify().unwrap();
        assert_eq!(replayed.checksum(), world.checksum());
    }
}
