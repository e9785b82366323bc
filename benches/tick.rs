//! What loading a level and playing a tick cost, with no window: `cargo bench --bench tick`.

use std::hint::black_box;
use std::time::Instant;

use snap8::level::Level;
use snap8::sim::{Buttons, Script, Status, World};

const ROUNDS: usize = 9;
const ROOM: &str = "\
................
................
.........o......
........===.....
....o...........
...###.......o..
............###.
.......##.......
.P..o..##...o...
################";
/// One of each kind of entity, in a pen of its own.
const PENS: &str = "\
#...B....#..+...../.....#
#}.......#..............#
#...C....#..............#
#.W....W.#*...+.--..|..C#
#########################";

/// The fewest seconds that `work` takes in several rounds.
fn best_of(mut work: impl FnMut()) -> f64 {
    let time = |_| {
        let began = Instant::now();
        work();
        began.elapsed().as_secs_f64()
    };
    (0..ROUNDS).map(time).fold(f64::MAX, f64::min)
}

/// Seconds for a tick of running and jumping to and fro.
fn tick_cost(text: &str, ticks: usize) -> f64 {
    let start = World::new(Level::parse(text).unwrap());
    let script: Script = "30 R, 20 RJ, 25 R, 12 RJ, 10, 35 L, 20 LJ, 40 L".parse().unwrap();
    let buttons: Vec<Buttons> = script.buttons().collect();
    let play = || {
        let mut world = start.clone();
        buttons.iter().cycle().take(ticks).for_each(|&held| drop(black_box(world.step(held))));
        assert_eq!((world.status(), world.deaths()), (Status::Playing, 0));
    };
    best_of(play) / ticks as f64
}

/// Seconds for a tick with no key down: the mean, and that of the slowest ten in a row.
fn idle_cost(mut world: World, ticks: usize) -> (f64, f64) {
    let time = |_| {
        let began = Instant::now();
        (0..10).for_each(|_| drop(black_box(world.step(Buttons::NONE))));
        began.elapsed().as_secs_f64() / 10.0
    };
    let times: Vec<f64> = (0..ticks / 10).map(time).collect();
    assert_eq!(world.deaths(), 0);
    (times.iter().sum::<f64>() / times.len() as f64, times.into_iter().fold(0.0, f64::max))
}

/// `pattern` repeated across and down, with only its first start kept.
fn tiled(pattern: &str, across: usize, rows: usize) -> String {
    let text: String =
        pattern.lines().cycle().take(rows).map(|row| row.repeat(across) + "\n").collect();
    text.replace('P', ".").replacen("\n....o..##", "\n.P..o..##", 1)
}

fn main() {
    let largest = tiled(ROOM, 64, 1024);
    let load =
        best_of(|| drop(black_box(World::new(Level::from_bytes(largest.as_bytes()).unwrap()))));
    println!("load a 1024x1024 level: {:.1} ms", load * 1e3);
    println!("tick, player alone, one room: {:.0} ns", tick_cost(ROOM, 500_000) * 1e9);
    println!("tick, player alone, 1024x1024: {:.0} ns", tick_cost(&largest, 500_000) * 1e9);

    let crowded = format!("{ROOM}\n{}", tiled(PENS, 10, 5 * 20));
    let entities = World::new(Level::parse(&crowded).unwrap()).entities().len();
    println!("tick, {entities} entities: {:.3} ms", tick_cost(&crowded, 600) * 1e3);

    // The worst that the limits allow, each on a floor 1024 cells wide.
    let floor = "#".repeat(1024);
    let block = |row: &str, rows| (row.to_owned() + "\n").repeat(rows);
    let worst = [
        ("1,000 turrets", "", block("}", 1000), 1800),
        (
            "1,000 turrets, slowest bullets",
            "turret-ticks: 10\nbullet-speed: 1",
            block("}", 1000),
            600,
        ),
        (
            "20,000 turrets, fastest bullets",
            "turret-ticks: 10\nbullet-speed: 64",
            block(&format!("{:.<51}", "}").repeat(20), 1000),
            60,
        ),
        ("20,000 stacked crates", "", block(&"C".repeat(1000), 20), 60),
        (
            "20,000 crates, falling in towers",
            "",
            block(&"C".repeat(20), 1000) + &block(".", 16),
            60,
        ),
        (
            "20,000 crates on fast conveyors",
            "conveyor-speed: 7",
            block(&"C".repeat(500), 40) + &block(&"]".repeat(1024), 1),
            60,
        ),
        ("20,000 walkers, falling into heaps", "gravity: 7", block(&"W#".repeat(200), 100), 150),
        (
            "20,000 fast platforms on paths",
            "1: platform, speed 7, path R9 D9 L9 U9",
            block(&"1.".repeat(200), 100) + &block(".", 9),
            60,
        ),
    ];
    for (name, header, grid, ticks) in worst {
        let level = Level::parse(&format!("{header}\nP\n#\n{grid}{floor}")).unwrap();
        let (mean, longest) = idle_cost(World::new(level), ticks);
        println!("tick, {name}: {:.2} ms, at most {:.2} ms", mean * 1e3, longest * 1e3);
    }
}
