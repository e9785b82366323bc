//! Random play, and level text drawn from the tables of tiles, abilities and keys, so that a new
//! row in one of those is tested at once.

use std::collections::BTreeSet;

use fastrand::Rng;

use super::{Ability, Buttons, Key, PX, Preset, Status, Tile, World};

/// Values that probe the over-approximation. Any other key gets the ends of its range.
const VALUES: &[(&str, &[&str])] = &[
    ("hitbox", &["1x1", "3x2", "5x8", "8x8", "7x12", "13x5", "17x17"]),
    ("run-speed", &["0", "0.3", "0.75", "2", "3.3", "7", "13", "64"]),
    ("run-ticks", &["1", "2", "40"]),
    ("gravity", &["0", "0.07", "0.5", "0.9", "2", "9", "64"]),
    ("jump-speed", &["0", "1", "2", "2.7", "5", "9", "64"]),
    ("jump-height", &["8", "13", "20", "41"]),
    ("jump-ticks", &["5", "9", "22", "60"]),
    ("fall-gravity", &["0", "0.03", "0.125", "0.5", "2", "9", "64"]),
    ("max-fall", &["0", "0.2", "1", "2.5", "4"]),
    ("air-jumps", &["1", "1", "2", "9"]),
    ("jump-cut", &["0", "64"]),
    ("hang-speed", &["0", "1.3", "7"]),
    ("coyote-ticks", &["0", "1", "2", "20", "60"]),
    ("buffer-ticks", &["0", "60"]),
    ("corner-nudge", &["0", "7"]),
    ("wall-slide-speed", &["0", "7"]),
    ("wall-jump-speed", &["0", "4", "20"]),
    ("wall-jump-ticks", &["0", "60"]),
    ("dash-speed", &["0", "1", "9", "30"]),
    ("dash-ticks", &["1", "3", "20"]),
    ("spring-speed", &["0", "2", "9"]),
    ("crumble-ticks", &["1", "5"]),
    ("regrow-ticks", &["1", "10"]),
    ("push-speed", &["2", "7"]),
    ("platform-speed", &["0", "2.2", "7"]),
    ("walker-speed", &["0", "7"]),
    ("conveyor-speed", &["0", "1.7", "4", "7"]),
    ("climb-speed", &["0", "0.3", "2.3", "6"]),
    ("swim-speed", &["0", "0.4", "1.7", "3"]),
    ("sink-speed", &["0", "2", "7"]),
    ("water-drag", &["0", "0.6", "7"]),
];

/// A header that sets about a quarter of the keys, or else is a designer's feel.
pub fn random_header(rng: &mut Rng) -> String {
    let abilities = random_abilities(rng);
    let keys = if rng.u8(..5) == 0 { random_feel(rng) } else { random_keys(Key::tuning(), 4, rng) };
    // Unlimited air jumps take the place of counted ones.
    let is_kept = |line: &&str| !(line.starts_with("air-jumps") && abilities.contains("air-jump"));
    keys.split_inclusive('\n').filter(is_kept).collect::<String>() + &abilities
}

/// A header with a preset, and about half of the keys that shape a jump in a designer's terms.
pub fn random_feel(rng: &mut Rng) -> String {
    let names = ["jump-height", "jump-ticks", "fall-gravity", "max-fall", "air-ticks", "air-jumps"];
    let keys = random_keys(Key::all().filter(|key| names.contains(&key.name())), 2, rng);
    format!("feel: {}\n{keys}", Preset::ALL[rng.usize(..Preset::ALL.len())].name())
}

/// Header lines that set one in `odds` of the `keys`.
fn random_keys(keys: impl Iterator<Item = Key>, odds: u8, rng: &mut Rng) -> String {
    let line = |key: Key| {
        let listed = VALUES.iter().find(|(name, _)| *name == key.name());
        let value = match (listed, key.range()) {
            (Some((_, values)), _) => values[rng.usize(..values.len())].to_string(),
            (None, Some(range)) => [range.start(), range.end()][rng.usize(..2)].to_string(),
            (None, None) => return None,
        };
        (rng.u8(..odds) == 0).then(|| format!("{}: {value}\n", key.name()))
    };
    keys.filter_map(line).collect()
}

/// Makes the first tile in `grid` that can have a speed a digit with its own, one time in three.
/// Gives the header line for it.
pub fn random_thing(rng: &mut Rng, grid: &mut [Vec<char>]) -> String {
    let with_range = |glyph: &char| {
        let tile = Tile::from_glyph(*glyph)?;
        Some((tile, tile.speed_key()?.range()?))
    };
    let found = grid.iter().flatten().find_map(with_range).filter(|_| rng.u8(..3) == 0);
    let Some((tile, range)) = found else { return String::new() };
    grid.iter_mut().flatten().filter(|glyph| **glyph == tile.glyph()).for_each(|one| *one = '1');
    format!("1: {}, speed {}\n", tile.name(), range.end())
}

/// Gives the platforms and lifts in `grid` a direction, a path or a loop, three times in four.
/// Gives the header line for it.
pub fn random_track(rng: &mut Rng, grid: &mut [Vec<char>]) -> String {
    const WAYS: [&str; 4] = ["left", "up", "right", "down"];
    let is_platform = |glyph: &char| matches!(glyph, '-' | '|');
    if !grid.iter().flatten().any(is_platform) {
        return String::new();
    }
    let (first, sides) = (rng.usize(..4), [rng.u8(1..6), rng.u8(1..6)]);
    let track = match rng.u8(..4) {
        0 => return String::new(),
        1 => WAYS[first].into(),
        2 => (0..rng.u8(1..5)).fold("path".into(), |path, _| {
            format!("{path} {} {}", WAYS[rng.usize(..4)], rng.u8(1..6))
        }),
        _ => (0..4).fold("path".into(), |path, leg| {
            format!("{path} {} {}", WAYS[(first + leg) % 4], sides[leg % 2])
        }),
    };
    grid.iter_mut().flatten().filter(|glyph| is_platform(glyph)).for_each(|one| *one = '2');
    format!("2: {}, {track}\n", ["platform", "lift"][rng.usize(..2)])
}

/// The tiles that the proofs have been taught. Add to it along with src/solve/proof/mod.rs.
pub const TAUGHT_TILES: &str = ".#=PGo^v<>S%~KDF-|+CW*{}B/![]H,()T_RUJXYA";

/// A header line that gives each ability one time in six.
pub fn random_abilities(rng: &mut Rng) -> String {
    let names: Vec<_> =
        Ability::ALL.iter().filter(|_| rng.u8(..6) == 0).map(|a| a.name()).collect();
    if names.is_empty() { String::new() } else { format!("abilities: {}\n", names.join(", ")) }
}

/// A grid of short ledges and scattered tiles of a few kinds, with a start on a block and no goal.
pub fn random_grid(rng: &mut Rng, width: usize, height: usize) -> Vec<Vec<char>> {
    // The tiles that matter most to the over-approximation come up twice as often.
    let mut pool = vec![Tile::Solid, Tile::OneWay, Tile::SpikesUp, Tile::Spring];
    let taught = Tile::ALL.iter().filter(|tile| TAUGHT_TILES.contains(tile.glyph()));
    pool.extend(taught.filter(|t| !matches!(t, Tile::Air | Tile::Start | Tile::Goal)));
    let mut grid = vec![vec!['.'; width]; height];
    let kinds = [(); 4].map(|()| pool[rng.usize(..pool.len())].glyph());
    for _ in 0..rng.usize(1..=width * height / 8 + 1) {
        let (x, y) = (rng.usize(..width), rng.usize(..height));
        let (glyph, most) = if rng.bool() { ('#', 3) } else { (kinds[rng.usize(..4)], 2) };
        grid[y][x..width.min(x + rng.usize(1..=most))].fill(glyph);
    }
    let (x, y) = (rng.usize(..width), rng.usize((height - 1) / 2..height - 1));
    grid[y][x] = 'P';
    if rng.u8(..8) > 0 {
        grid[y + 1][x] = '#';
    }
    pair_portals(rng, &mut grid);
    grid
}

/// Leaves `grid` with two portals, if it has any.
pub fn pair_portals(rng: &mut Rng, grid: &mut [Vec<char>]) {
    if grid.iter().flatten().filter(|&&glyph| glyph == 'A').count() == 1 {
        let air = grid.iter_mut().flatten().filter(|glyph| **glyph == '.').collect::<Vec<_>>();
        rng.choice(air).into_iter().for_each(|glyph| *glyph = 'A');
    }
    grid.iter_mut().flatten().filter(|glyph| **glyph == 'A').skip(2).for_each(|one| *one = '.');
}

/// Adds a few switches, plates, pickups, portals or bats near the start, and walls of the blocks and
/// bricks that they open. Gives the header lines for them.
pub fn add_mechanisms(rng: &mut Rng, grid: &mut [Vec<char>]) -> &'static str {
    let (width, height) = (grid[0].len(), grid.len());
    let start = grid.concat().iter().position(|&glyph| glyph == 'P').unwrap();
    let sets = ["TR", "TU", "_R", "_U", "_RC", "34", "54C", "6X", "7X", "J", "X", "A#", "Y"];
    for _ in 0..rng.usize(1..3) {
        for glyph in sets[rng.usize(..sets.len())].chars() {
            let x = (start % width + rng.usize(..9)).saturating_sub(4).min(width - 1);
            let y = (start / width).saturating_sub(rng.usize(..8).saturating_sub(4));
            let rows = match "RUX4#".contains(glyph) {
                true => y.saturating_sub(rng.usize(..8))..height.min(y + 2),
                false => y..y + 1,
            };
            grid[rows].iter_mut().filter(|row| row[x] != 'P').for_each(|row| row[x] = glyph);
        }
    }
    pair_portals(rng, grid);
    "3: switch, channel 2, ticks 8\n4: red block, channel 2\n5: pressure plate, channel 2\n\
     6: pickup, dash\n7: pickup, wall-jump\n"
}

/// Adds ramps, ladders, pools and belts within reach of the start. Scattered singly, they would
/// seldom be used.
pub fn add_terrain(rng: &mut Rng, grid: &mut [Vec<char>]) {
    let width = grid[0].len();
    let start = grid.concat().iter().position(|&glyph| glyph == 'P').unwrap();
    for _ in 0..rng.usize(1..4) {
        let left = (start % width + rng.usize(..6)).saturating_sub(3);
        let bottom = start / width + rng.usize(..2);
        let (glyph, columns, rows) =
            [('(', 3, 1), (')', 3, 1), ('H', 1, 4), (',', 3, 3), ('[', 3, 1), (']', 3, 1)]
                [rng.usize(..6)];
        let columns = rng.usize(1..=columns);
        for row in grid[..=bottom].iter_mut().rev().take(rng.usize(1..=rows)) {
            let cells = row.iter_mut().skip(left).take(columns);
            cells.filter(|cell| **cell != 'P').for_each(|cell| *cell = glyph);
        }
    }
}

pub fn text(header: &str, grid: &[Vec<char>]) -> String {
    let rows = grid.iter().flat_map(|row| row.iter().chain(&['\n']));
    header.chars().chain(rows.copied()).collect()
}

pub fn random_buttons(rng: &mut Rng) -> Buttons {
    let pressed = Buttons::LETTERS.into_iter().filter(|_| rng.u8(..5) < 2);
    pressed.fold(Buttons::NONE, |all, (_, button)| all | button)
}

/// The start, and worlds that random play gets to alive, going on from wherever is new.
pub fn random_play(start: &World, rng: &mut Rng) -> Vec<World> {
    let mut worlds = vec![start.clone()];
    let mut known = BTreeSet::new();
    for _ in 0..1200 {
        let newest = if rng.bool() { worlds.len().saturating_sub(30) } else { 0 };
        let mut world = worlds[rng.usize(newest..worlds.len())].clone();
        let buttons = random_buttons(rng);
        for _ in 0..rng.u8(1..40) {
            world.step(buttons);
            let player = world.player();
            if world.status() == Status::Dead {
                break;
            } else if known.insert(((player.body.pos / PX).to_array(), player.coyote)) {
                worlds.push(world.clone());
            }
        }
    }
    worlds
}
