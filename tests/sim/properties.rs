//! What holds in any room, with any tuning and any buttons.

use fastrand::Rng;
use snap8::collide::{Aabb, Block, Cell, Ramp};
use snap8::ivec2;
use snap8::level::{Level, Tile};
use snap8::sim::{Buttons, EntityKind, MAX_FALL, Script, Status, World};

/// The glyphs of the table's tiles that `is_wanted`, with extra ground.
fn glyphs_of(is_wanted: impl Fn(Tile) -> bool) -> String {
    let tiles = Tile::ALL.iter().filter(|&&tile| ![Tile::Start, Tile::Goal].contains(&tile));
    tiles
        .filter(|&&tile| is_wanted(tile))
        .map(|tile| tile.glyph())
        .chain("#####=".chars())
        .collect()
}

/// Every tile but the start and the goal, with extra things that push and are pushed.
pub fn all_tiles() -> String {
    glyphs_of(|_| true) + "-|CCCW"
}

/// The tiles that open and close, what works them, and all that they might close on.
pub const MECHANISMS: &str = "##TTT__RRRUUUUCCW-|YXXJ";

/// The header and rows of a room in which the player fits.
pub fn random_text(random: &mut Rng, glyphs: &str) -> (String, Vec<Vec<char>>) {
    let glyphs: Vec<char> = glyphs.chars().collect();
    loop {
        let mut header = String::from(["", "abilities: dash, wall-jump\n"][random.usize(..2)]);
        if random.bool() {
            header += &format!("hitbox: {}x{}\n", random.u8(1..14), random.u8(1..14));
            for (key, most) in [
                ("run-speed", 40.0),
                ("jump-speed", 20.0),
                ("gravity", 2.0),
                ("platform-speed", 7.0),
                ("push-speed", 7.0),
            ] {
                header += &format!("{key}: {:.2}\n", random.f64().powi(2) * most);
            }
        }
        let mut cell = || if random.u8(..4) == 0 { *random.choice(&glyphs).unwrap() } else { '.' };
        let mut rows: Vec<Vec<char>> = (0..9).map(|_| (0..10).map(|_| cell()).collect()).collect();
        rows.push(vec!['#'; 10]);
        if glyphs.contains(&'A') {
            // Portals come in pairs: one is where the player is likely to pass.
            rows.iter_mut().flatten().filter(|glyph| **glyph == 'A').for_each(|it| *it = '.');
            rows[8][random.usize(..10)] = 'A';
            rows[random.usize(..8)][random.usize(..10)] = 'A';
        }
        rows[random.usize(..9)][random.usize(..10)] = 'P';
        if level_of(&header, &rows).is_some() {
            return (header, rows);
        }
    }
}

pub fn level_of(header: &str, rows: &[Vec<char>]) -> Option<Level> {
    let grid: String = rows.iter().flat_map(|row| row.iter().chain(&['\n'])).collect();
    Level::parse(&format!("{header}{grid}")).ok()
}

pub fn random_world(random: &mut Rng, glyphs: &str) -> World {
    let (header, rows) = random_text(random, glyphs);
    World::new(level_of(&header, &rows).unwrap())
}

pub fn random_script(random: &mut Rng, ticks: u32) -> Script {
    let mut script = Script::default();
    while script.ticks() < ticks {
        let held = Buttons::LETTERS
            .iter()
            .filter(|_| random.u8(..3) == 0)
            .fold(Buttons::NONE, |all, row| all | row.1);
        script.push(random.u32(1..20), held);
    }
    script
}

fn is_in_a_tile(world: &World, body: Aabb) -> bool {
    Cell::under(body).any(|cell| {
        world.tile(cell).block() == Block::Solid
            || Ramp::at(world.level(), cell).is_some_and(|ramp| ramp.overlaps(body))
    })
}

#[test]
fn nothing_alive_is_ever_inside_a_solid() {
    for seed in 0..1500 {
        let mut random = Rng::with_seed(seed);
        let glyphs = if seed % 3 == 0 { MECHANISMS.into() } else { all_tiles() };
        let mut world = random_world(&mut random, &glyphs);
        for buttons in random_script(&mut random, 300).buttons() {
            world.step(buttons);
            let at = || format!("seed {seed}, tick {}\n{}", world.tick(), world.level().to_text());
            let player = world.player();
            assert!(
                !is_in_a_tile(&world, player.body) && player.velocity.y <= MAX_FALL,
                "{}",
                at()
            );
            if world.status() == Status::Dead {
                continue;
            }
            let of_kind = |kinds: &'static [EntityKind]| {
                world
                    .entities()
                    .iter()
                    .enumerate()
                    .filter(move |(_, entity)| kinds.contains(&entity.kind))
            };
            let solids = || of_kind(&[EntityKind::Platform, EntityKind::Crate]);
            assert!(solids().all(|(_, solid)| !solid.body.overlaps(player.body)), "{}", at());
            let mut fliers = of_kind(&[EntityKind::Bat, EntityKind::Platform]);
            assert!(fliers.all(|(_, flier)| !is_in_a_tile(&world, flier.body)), "{}", at());
            for (index, loose) in of_kind(&[EntityKind::Crate, EntityKind::Walker]) {
                assert!(!is_in_a_tile(&world, loose.body), "{}", at());
                assert!(
                    solids()
                        .all(|(other, solid)| other == index || !solid.body.overlaps(loose.body)),
                    "{}",
                    at()
                );
            }
        }
    }
}

#[test]
fn a_mirrored_room_plays_as_a_mirror_image() {
    let swapped = |buttons: Buttons| match buttons.direction().x {
        0 => buttons,
        side => {
            buttons.without(Buttons::LEFT | Buttons::RIGHT)
                | if side < 0 { Buttons::RIGHT } else { Buttons::LEFT }
        }
    };
    for seed in 0..1500 {
        let mut random = Rng::with_seed(seed);
        let (header, rows) = random_text(&mut random, &glyphs_of(|tile| !tile.spawns_entity()));
        let flip = |&glyph: &char| Tile::from_glyph(glyph).unwrap().mirrored().glyph();
        let flipped: Vec<Vec<char>> =
            rows.iter().map(|row| row.iter().rev().map(flip).collect()).collect();
        let [mut world, mut mirror] =
            [rows, flipped].map(|rows| World::new(level_of(&header, &rows).unwrap()));
        // The first press gives the player a way to face, for a dash with no arrow.
        for buttons in [Buttons::RIGHT].into_iter().chain(random_script(&mut random, 300).buttons())
        {
            world.step(buttons);
            mirror.step(swapped(buttons));
            let (one, other) = (world.player(), mirror.player());
            let reflected =
                ivec2(world.level().bounds().size.x - other.body.end().x, other.body.pos.y);
            assert_eq!(
                (one.body.pos, one.velocity, one.grounded, world.coins(), world.status()),
                (
                    reflected,
                    other.velocity * ivec2(-1, 1),
                    other.grounded,
                    mirror.coins(),
                    mirror.status()
                ),
                "seed {seed}, tick {}\n{}",
                world.tick(),
                world.level().to_text()
            );
            if world.status() != Status::Playing {
                break;
            }
        }
    }
}
