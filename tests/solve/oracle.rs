//! Verdicts on random rooms, against a plain breadth-first search that shares no code with them.

use std::collections::{HashSet, VecDeque};
use std::ops::Range;

use fastrand::Rng;
use snap8::collide::Cell;
use snap8::level::{Level, Tile};
use snap8::sim::{Buttons, Method, Status, World};
use snap8::solve::{Proof, Solver, Target, Verdict};

use crate::{play, rooms, settle};

/// The plain search gives no answer for a room with more states than this.
const MOST_STATES: usize = 6000;

/// Whether each switch's channel will be flipped in the next tick. No tile shows that yet when the
/// switch has just been touched.
pub fn next_channels(world: &World) -> Vec<bool> {
    let will_be_flipped = |switch| {
        let mut next = world.clone();
        next.step(Buttons::NONE);
        next.is_flipped(switch)
    };
    world.level().cells_of(Tile::Switch).map(will_be_flipped).collect()
}

/// Whether some input wins with `coins` coins, trying all 64 sets of buttons on every tick.
fn can_be_finished(start: &World, coins: u32) -> Option<bool> {
    let all_buttons: Vec<Buttons> = (0..64)
        .map(|bits| {
            let held = Buttons::LETTERS.iter().enumerate().filter(|(bit, _)| bits >> bit & 1 == 1);
            held.fold(Buttons::NONE, |all, (_, letter)| all | letter.1)
        })
        .collect();
    let may_change = |tile| !matches!(tile, Tile::Air | Tile::Solid);
    let cells: Vec<Cell> = start.level().cells().filter(|c| may_change(c.1)).map(|c| c.0).collect();
    let (mut seen, mut queue) = (HashSet::new(), VecDeque::from([start.clone()]));
    while let Some(from) = queue.pop_front() {
        let mut last_player = None;
        for &buttons in &all_buttons {
            let mut world = from.clone();
            world.step(buttons);
            if world.status() == Status::Won && world.coins() >= coins {
                return Some(true);
            }
            let tiles: Vec<_> = cells.iter().map(|&c| (world.tile(c), world.timer(c))).collect();
            let counts = (world.keys(), world.clock(), next_channels(&world));
            let state = (*world.player(), world.entities().to_vec(), tiles, counts);
            if world.status() == Status::Playing && last_player.as_ref() != Some(&state) {
                last_player = Some(state.clone());
                queue.extend(seen.insert(state).then_some(world));
            }
        }
        if seen.len() > MOST_STATES {
            return None;
        }
    }
    Some(false)
}

/// A room with so few speeds that it can often be searched to the end.
fn coarse_room(rng: &mut Rng) -> String {
    let (width, height) = (rng.usize(5..11), rng.usize(5..9));
    let mut grid = rooms::random_grid(rng, width, height);
    if rng.u8(..3) == 0 {
        rooms::add_terrain(rng, &mut grid);
    }
    let mechanisms = if rng.bool() { rooms::add_mechanisms(rng, &mut grid) } else { "" };
    while !grid.concat().contains(&'G') {
        let cell = &mut grid[rng.usize(..height)][rng.usize(..width)];
        *cell = if *cell == 'P' { 'P' } else { 'G' };
    }
    let header = if rng.u8(..4) == 0 {
        rooms::random_header(rng)
    } else {
        let (run, jump) = (rng.u8(1..3) * 2, rng.u8(2..5) * 2);
        let mut abilities = rooms::random_abilities(rng);
        if !abilities.contains("air-jump") {
            let (air_jumps, fall) = (rng.u8(..4) / 2, rng.u8(1..4) * 2);
            abilities += &format!("air-jumps: {air_jumps}\nmax-fall: {fall}\n");
            abilities += ["", "fall-gravity: 4\n"][rng.usize(..2)];
        }
        format!(
            "run-speed: {run}\nrun-ticks: 1\nice-ticks: 1\ngravity: 2\njump-speed: {jump}\n\
             jump-cut: 2\nhang-speed: 0\nbuffer-ticks: 0\ncoyote-ticks: 2\n{abilities}\
             dash-speed: 8\ndash-ticks: 1\nwall-jump-speed: {run}\nwall-jump-ticks: 0\n\
             wall-slide-speed: 2\nplatform-speed: 4\nwalker-speed: 2\npush-speed: 2\n\
             conveyor-speed: 2\nclimb-speed: 2\nladder-ticks: 0\nswim-speed: 2\nsink-speed: 2\n\
             water-drag: 4\nbat-speed: 2\n"
        )
    };
    let things = rooms::random_thing(rng, &mut grid) + &rooms::random_track(rng, &mut grid);
    rooms::text(&(header + mechanisms + &things), &grid)
}

/// Checks the verdict on the room of each seed. Counts the routes, and the proofs by the
/// over-approximation and by the exhaustive search that the plain search confirmed.
fn compare(seeds: Range<u64>) -> (u32, u32, u32) {
    let (mut routes, mut approximations, mut exhaustions) = (0, 0, 0);
    for seed in seeds {
        let mut rng = Rng::with_seed(seed);
        let text = coarse_room(&mut rng);
        let Ok(level) = Level::parse(&text) else { continue };
        let (target, coins) = match rng.bool() {
            true => (Target::AllCoins, level.cells_of(Tile::Coin).count() as u32),
            false => (Target::Goal, 0),
        };
        let method = Method::ALL[rng.usize(..8).min(2)];
        let start = World::new(level).with_method(method);
        match settle(&mut Solver::new(start.clone()).with_target(target), 400_000) {
            // Playing the route is a better witness than the plain search.
            Verdict::Finishable(route) => {
                assert!(play(&start, &route).coins() >= coins, "seed {seed}\n{text}");
                routes += 1;
            }
            Verdict::Impossible(proof) => {
                let truth = can_be_finished(&start, coins);
                assert_ne!(truth, Some(true), "seed {seed}: {proof}\n{text}");
                // Random play gets further than the plain search in a room with many states.
                let wins = |world: &World| world.status() == Status::Won && world.coins() >= coins;
                assert!(
                    !rooms::random_play(&start, &mut rng).iter().any(wins),
                    "seed {seed}\n{text}"
                );
                let is_approximation = !matches!(proof, Proof::Exhausted(_));
                *(if is_approximation { &mut approximations } else { &mut exhaustions }) +=
                    u32::from(truth.is_some());
            }
            Verdict::Unknown(_) => {}
        }
    }
    (routes, approximations, exhaustions)
}

#[test]
#[ignore = "slow"]
fn no_verdict_contradicts_plain_exhaustive_search() {
    let (routes, approximations, exhaustions) = compare(0..200);
    assert!(
        routes > 20 && approximations > 3 && exhaustions > 3,
        "{routes} {approximations} {exhaustions}"
    );
}
