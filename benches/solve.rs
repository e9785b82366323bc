//! Times the solver: `cargo bench --bench solve`. Name level files after `--` to time those
//! instead.

#[path = "../tests/solve/courses.rs"]
mod courses;
#[path = "../tests/solve/puzzles.rs"]
mod puzzles;
#[path = "../tests/solve/set_pieces.rs"]
mod set_pieces;

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use snap8::level::Level;
use snap8::sim::World;
use snap8::solve::{EasiestRouteSearch, Solver, Target, TrapFinder, Verdict};

/// The work in a slice, as the window might give it.
const SLICE: u32 = 10_000;
/// It gives up after this many slices: several seconds.
const MOST_SLICES: usize = 2000;
/// Every round does the same work in each slice, so each slice counts at its best time.
const ROUNDS: usize = 3;

fn main() {
    let files: Vec<String> = std::env::args().skip(1).filter(|arg| !arg.starts_with('-')).collect();
    println!("| Level | Verdict | ms | Ticks tried | MiB | Median slice, ms | Longest slice, ms |");
    println!("|---|---|--:|--:|--:|--:|--:|");
    for file in &files {
        let text = std::fs::read_to_string(file).expect("a level file");
        time(file, &text, Target::Goal);
        time(&format!("{file}, every coin"), &text, Target::AllCoins);
    }
    if !files.is_empty() {
        let read = |file| std::fs::read_to_string(file).expect("a level file");
        return time_fair(files.iter().map(|file| (&file[..], read(file))).collect());
    }
    let room = include_str!("../tests/solve/levels/room.txt");
    time("16x16 room", room, Target::Goal);
    time("The same, every coin", room, Target::AllCoins);
    for (name, text) in [
        ("200 columns", courses::long_run(200)),
        ("40-row tower", courses::tower(40)),
        ("Two crates to stack", include_str!("../tests/solve/levels/stack.txt").into()),
        ("Three channels, a crate and a plate", puzzles::switch_room(0)),
        ("Four rooms of portals and pickups", puzzles::four_rooms(0)),
        ("Goal in a box", courses::boxed_in('#')),
        ("4-tile ledge", courses::ledge(4)),
        ("7-tile pit", courses::pit(7)),
        ("5 tiles of spikes", courses::spike_bed(5)),
        ("1024x1024, goal in a box", courses::vast(0)),
        ("The same, 20,000 walkers", courses::vast(20_000)),
    ] {
        time(name, &text, Target::Goal);
    }
    count_verdicts("Set pieces", set_pieces::level);
    count_verdicts("Three channels, a crate and a plate", puzzles::switch_room);
    count_verdicts("Four rooms of portals and pickups", puzzles::four_rooms);
    time_fair(vec![("16x16 room", room.into()), ("200 columns", courses::long_run(200))]);
    time_traps(vec![
        ("16x16 room", room.into()),
        ("16x16, two keys", include_str!("../levels/06-the-cellar-key.txt").into()),
        ("16x16, walkers to stomp", include_str!("../levels/05-the-burrow.txt").into()),
        ("16x16, three crates", include_str!("../levels/11-heavy-lifting.txt").into()),
    ]);
}

/// The time of each slice, with making the solver as the first, and the most bytes in use.
fn round(start: World, target: Target) -> (Solver, Vec<Duration>, usize) {
    let began = Instant::now();
    let mut solver = Solver::new(start).with_target(target);
    let (mut slices, mut bytes) = (vec![began.elapsed()], 0);
    while solver.verdict().is_none() && slices.len() <= MOST_SLICES {
        let began = Instant::now();
        solver.advance(SLICE);
        slices.push(began.elapsed());
        bytes = bytes.max(solver.progress().bytes);
    }
    (solver, slices, bytes)
}

fn time(name: &str, text: &str, target: Target) {
    let start = World::new(Level::parse(text).expect("a valid level"));
    let (mut solver, mut slices, bytes) = round(start.clone(), target);
    for _ in 1..ROUNDS {
        let again = round(start.clone(), target).1;
        slices.iter_mut().zip(again).for_each(|(best, time)| *best = time.min(*best));
    }
    slices.sort_unstable();
    let times = [slices.iter().sum(), slices[slices.len() / 2], slices[slices.len() - 1]];
    let [total, median, longest] = times.map(|time: Duration| time.as_secs_f64() * 1000.0);
    let (verdict, ticks) = (solver.give_up().name(), solver.progress().ticks);
    let mib = bytes.div_ceil(1 << 20);
    println!("| {name} | {verdict} | {total:.0} | {ticks} | {mib} | {median:.1} | {longest:.1} |");
}

/// The table of verdicts on the levels of 100 seeds.
fn count_verdicts(name: &str, level: fn(u64) -> String) {
    let mut times = BTreeMap::<_, Vec<Duration>>::new();
    for seed in 0..100 {
        let start = World::new(Level::parse(&level(seed)).expect("a valid level"));
        let (mut solver, slices, _) = round(start, Target::Goal);
        times.entry(solver.give_up().name()).or_default().push(slices.iter().sum());
    }
    println!("\n| {name} | Levels | Median, ms | Slowest, ms |\n|---|--:|--:|--:|");
    for (verdict, mut times) in times {
        times.sort_unstable();
        let [median, slowest] = [times.len() / 2, times.len() - 1].map(|at| times[at].as_millis());
        println!("| {verdict} | {} | {median} | {slowest} |", times.len());
    }
}

/// The table of fair routes. Each time includes finding the first route.
fn time_fair(levels: Vec<(&str, String)>) {
    println!("\n| Fair route | First margin | Margin | ms | Longest slice, ms |");
    println!("|---|--:|--:|--:|--:|");
    for (name, text) in levels {
        let start = World::new(Level::parse(&text).expect("a valid level"));
        let (mut solver, solving, _) = round(start.clone(), Target::Goal);
        let Verdict::Finishable(route) = solver.give_up() else { continue };
        let (mut slices, mut margins) = (Vec::new(), Vec::new());
        for _ in 0..ROUNDS {
            let (mut search, mut index) =
                (EasiestRouteSearch::new(start.clone(), route.clone()), 0);
            while !search.is_idle() {
                let began = Instant::now();
                search.advance(SLICE);
                slices.resize(slices.len().max(index + 1), Duration::MAX);
                slices[index] = slices[index].min(began.elapsed());
                margins.extend(search.best().map(|timing| timing.margin()));
                index += 1;
            }
        }
        let longest = slices.iter().copied().max().unwrap_or_default();
        let [total, longest] =
            [slices.iter().chain(&solving).sum(), longest].map(|time| time.as_secs_f64() * 1000.0);
        let (first, last) = (margins[0], margins[margins.len() - 1]);
        println!("| {name} | {first} | {last} | {total:.0} | {longest:.1} |");
    }
}

/// The table of traps. Each time includes finding the first route.
fn time_traps(levels: Vec<(&str, String)>) {
    println!("\n| Traps | Found | ms | Longest slice, ms |");
    println!("|---|--:|--:|--:|");
    for (name, text) in levels {
        let start = World::new(Level::parse(&text).expect("a valid level"));
        let (mut slices, mut found) = (Vec::new(), 0);
        for _ in 0..ROUNDS {
            let (mut finder, mut index) = (TrapFinder::new(start.clone()), 0);
            while !finder.is_idle() {
                let began = Instant::now();
                finder.advance(SLICE);
                slices.resize(slices.len().max(index + 1), Duration::MAX);
                slices[index] = slices[index].min(began.elapsed());
                index += 1;
            }
            found = finder.traps().len();
        }
        let longest = slices.iter().copied().max().unwrap_or_default();
        let [total, longest] = [slices.iter().sum(), longest].map(|it| it.as_secs_f64() * 1000.0);
        println!("| {name} | {found} | {total:.0} | {longest:.1} |");
    }
}
