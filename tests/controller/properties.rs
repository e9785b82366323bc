//! What holds for any room, feel and buttons.

use fastrand::Rng;
use snap8::collide::{Aabb, Mover, TILE};
use snap8::controller::{Account, Buttons, Controller};
use snap8::ivec2;
use snap8::level::{Key, Level};
use snap8::sim::{self, World};

use crate::map::Map;

const SIDE: usize = 10;

pub fn allocations<T>(run: impl FnOnce() -> T) -> (T, u64) {
    let mut result = None;
    let count = allocation_counter::measure(|| result = Some(run())).count_total;
    (result.unwrap(), count)
}

/// Calls `check` with closed rooms of these glyphs, each as a level and as a map, and with buttons.
fn in_random_rooms(glyphs: &str, check: impl Fn(Level, Map, Vec<Buttons>)) {
    let mut rooms = 0;
    for seed in 0..120 {
        let mut random = Rng::with_seed(seed);
        let abilities = ["none", "dash", "wall-jump", "dash, wall-jump", "air-jump"];
        let mut text = format!("abilities: {}\n", random.choice(abilities).unwrap());
        let keys =
            ["run-speed", "jump-speed", "fall-gravity", "max-fall", "air-jumps", "air-ticks"];
        for key in Key::tuning().filter(|key| keys.contains(&key.name())) {
            if random.u8(..3) == 0 {
                text += &format!("{}: {}\n", key.name(), random.u8(1..8));
            }
        }
        let mut glyph = |y| match y {
            0 | SIDE => '#',
            _ if random.u8(..4) == 0 => random.choice(glyphs.chars().collect::<Vec<_>>()).unwrap(),
            _ => '.',
        };
        let mut rows: Vec<Vec<_>> =
            (0..=SIDE).map(|y| (0..SIDE).map(|_| glyph(y)).collect()).collect();
        rows[5][5] = 'P';
        text.extend(rows.iter().flat_map(|row| row.iter().chain(&['\n'])));
        let spells = (0..30).flat_map(|_| {
            let held = Buttons::LETTERS.map(|(_, button)| button.when(random.u8(..3) == 0));
            vec![held.into_iter().fold(Buttons::NONE, |all, one| all | one); random.usize(1..12)]
        });
        // Some rows of ramps are not allowed in a level.
        if let Ok(level) = Level::parse(&text) {
            rooms += 1;
            check(level, Map { rows, solids: Vec::new() }, spells.collect());
        }
    }
    assert!(rooms > 60, "{rooms}");
}

#[test]
fn on_solid_one_way_and_ramp_tiles_it_goes_where_the_games_player_does() {
    in_random_rooms("###=()", |level, map, script| {
        let (feel, mut world) = (level.tuning().feel(), World::new(level));
        let mut hero = Controller::new(world.player().body);
        for buttons in script {
            world.step(buttons);
            hero.step(&Mover::new(&map), buttons, &feel);
            assert_eq!(&hero, world.player(), "tick {} of {map:?}", world.tick());
        }
    });
}

#[test]
fn its_account_is_the_games() {
    in_random_rooms("###=()", |level, map, script| {
        let (feel, mut world) = (level.tuning().feel(), World::new(level));
        let mut hero = Controller::new(world.player().body);
        let (mut ours, mut games) = (Account::default(), sim::Account::default());
        for buttons in script {
            games.step(&mut world, buttons);
            ours.step(&mut hero, &map, buttons, &feel);
            assert_eq!(ours.told().collect::<Vec<_>>(), games.told().collect::<Vec<_>>());
        }
    });
}

#[test]
fn it_is_never_inside_a_wall_and_never_allocates() {
    in_random_rooms("###=()~H,,^", |level, mut map, script| {
        let (feel, mut hero) = (level.tuning().feel(), Controller::new(map.start()));
        map.solids.push(Aabb::new(ivec2(2 * TILE + 300, 6 * TILE + 700), ivec2(3000, 900)));
        for buttons in script {
            assert_eq!(allocations(|| hero.step(&map, buttons, &feel)).1, 0);
            assert!(Mover::new(&map).with_solids(&map.solids).is_free(hero.body), "{map:?}");
        }
    });
}

#[test]
fn a_mirrored_room_plays_as_a_mirror_image() {
    in_random_rooms("###=()~H,,^", |level, map, mut script| {
        let flip = |glyph| match glyph {
            '(' => ')',
            ')' => '(',
            _ => glyph,
        };
        let rows = map.rows.iter().map(|row| row.iter().rev().copied().map(flip).collect());
        let mirror = Map { rows: rows.collect(), solids: Vec::new() };
        let (feel, [mut hero, mut image]) =
            (level.tuning().feel(), [&map, &mirror].map(|map| Controller::new(map.start())));
        // Until a side has been pressed, a dash goes right.
        script.insert(0, Buttons::RIGHT);
        for buttons in script {
            let swapped = buttons.without(Buttons::LEFT | Buttons::RIGHT)
                | Buttons::LEFT.when(buttons.has(Buttons::RIGHT))
                | Buttons::RIGHT.when(buttons.has(Buttons::LEFT));
            hero.step(&map, buttons, &feel);
            image.step(&mirror, swapped, &feel);
            let reflected = ivec2(SIDE as i32 * TILE - image.body.end().x, image.body.pos.y);
            assert_eq!(hero.body.pos, reflected, "{map:?}");
        }
    });
}
