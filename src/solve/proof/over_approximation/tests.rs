//! Checks the over-approximation against random real play, to the pixel.
//!
//! Each check takes a `stride`: a plain `cargo test` runs one seed in [`SAMPLE`], and an ignored
//! twin runs them all.

#[path = "../../../../tests/solve/rooms.rs"]
pub(super) mod rooms;
#[path = "../../../../tests/solve/set_pieces.rs"]
mod set_pieces;

use fastrand::Rng;
use glam::{IVec2, ivec2};

use super::zones::Zone;
use super::*;
use crate::collide::{Cell, Mover, PX, TILE};
use crate::level::{Ability, Key, Level, Preset, Tile};
use crate::sim::{Buttons, EntityKind, Status, World};
use crate::solve::{Solver, Verdict};

/// It is prime, so that the sample meets every variation that a seed's remainders choose.
const SAMPLE: usize = 53;
const LEVELS: u64 = 600;
/// More levels, which start on a platform or a lift, whose speed a jump keeps.
const RIDES: u64 = 100;
const PLAIN_LEVELS: u64 = 180;
const BUSY_LEVELS: u64 = 120;
const COURSES: u64 = 20;

fn is_untaught(glyph: char) -> bool {
    super::super::untaught(Tile::from_glyph(glyph).as_slice(), Default::default()).is_some()
}

fn start_on(floor: char, grid: &mut [Vec<char>]) {
    let y = grid.iter().position(|row| row.contains(&'P')).unwrap();
    let x = grid[y].iter().position(|&glyph| glyph == 'P').unwrap();
    grid[y + 1][x] = floor;
}

/// One flood fill of a level that has no goal, run to its end. A fine tuning has too many arcs for
/// that, and a pickup ends them.
pub(super) fn flooded(problem: &Problem, pass: Pass) -> Option<OverApproximation> {
    let budget = Budget::default();
    budget.start_slice(if pass == Pass::Arcs { 1_000_000 } else { u64::MAX });
    let mut approximation = OverApproximation::new(problem);
    approximation.enclosure = None;
    approximation.next_pass(problem);
    approximation.pass = Some(pass);
    approximation.unlocked = unlocked_at_first(pass, problem);
    while approximation.advance(problem, &budget, &mut DropQueue::default()).is_none() {
        (budget.has_work_left() && !approximation.is_done()).then_some(())?;
    }
    Some(approximation)
}

fn terrain_in_use(world: &World) -> [bool; 4] {
    let (player, level) = (world.player(), world.level());
    let on_ramp = Mover::new(level).ramp_under(player.body).is_some();
    let on_belt = player.grounded && level.tile(Cell::at(player.feet())).attributes().conveys;
    [player.climbing, player.swimming, on_ramp, on_belt]
}

/// Counts the rooms whose fill left a position out, those with arcs, and the uses of each terrain.
fn check_flood_fills(stride: usize) -> (u32, u32, [u32; 4]) {
    let budget = Budget::default();
    budget.start_slice(u64::MAX);
    let (mut tight_floods, mut arc_floods) = (0, 0);
    // Rooms with a tight flood fill in which play climbed, swam, stood on a ramp and rode a belt.
    let mut uses = [0; 4];
    for seed in (0..LEVELS + RIDES).step_by(stride) {
        let mut rng = Rng::with_seed(seed);
        let (width, height) = (rng.usize(8..28), rng.usize(6..16));
        let mut header = rooms::random_header(&mut rng);
        let mut grid = rooms::random_grid(&mut rng, width, height);
        if seed % 2 == 1 {
            rooms::add_terrain(&mut rng, &mut grid);
            // Room overhead, so that a flood fill that is too low is not hidden by the sky.
            grid.splice(..0, vec![vec!['.'; width]; 12]);
        }
        if seed % 5 < 2 {
            header += rooms::add_mechanisms(&mut rng, &mut grid);
        }
        header += &rooms::random_thing(&mut rng, &mut grid);
        grid.iter_mut()
            .flatten()
            .filter(|glyph| is_untaught(**glyph))
            .for_each(|glyph| *glyph = '.');
        if seed >= LEVELS {
            start_on(['-', '|'][seed as usize % 2], &mut grid);
        }
        header += &rooms::random_track(&mut rng, &mut grid);
        let text = rooms::text(&header, &grid);
        let Ok(level) = Level::parse(&text) else { continue };
        let mut start = World::new(level);
        if seed % 3 == 0 {
            let moments = rooms::random_play(&start, &mut rng);
            start = moments[rng.usize(..moments.len())].clone();
        }
        let mut problem = Problem::new(start);
        problem.scan(&budget);
        if !problem.is_covered_by_proofs() {
            continue;
        }
        // With arcs, each choice of doors has a flood fill of its own.
        let has_arcs = seed % 4 < 3
            && !problem.has(Tile::Door)
            && Arcs::apply_to(problem.tuning(), &Speeds::new(&problem))
            && Launch::ALL
                .iter()
                .all(|&launch| Flight::new(launch, &problem, &Speeds::new(&problem)).is_some());
        let with_arcs = has_arcs.then(|| flooded(&problem, Pass::Arcs)).flatten();
        arc_floods += u32::from(with_arcs.is_some());
        let approximation = with_arcs.or_else(|| flooded(&problem, Pass::Distance));
        let OverApproximation { speeds, zones, unlocked, mechanisms, mut fill, .. } =
            approximation.unwrap();
        let geometry = Geometry::new(&problem.start, &speeds, &zones, &unlocked, &mechanisms);
        let mut flags = |position: IVec2| {
            let position = position.max(ivec2(0, fill.pixel_grid.top));
            fill.pixel_grid
                .chunk(position, geometry, &budget)
                .map_or(Flags::empty(), |(chunk, n)| chunk.flags[n])
        };
        // A start among spikes is the one position where the player is never after a tick.
        let worlds = rooms::random_play(&problem.start, &mut rng);
        for world in &worlds[1..] {
            let pos = world.player().body.pos;
            let [left, right] = [0, PX - 1].map(|up| flags((pos + ivec2(up, 0)) >> PX.ilog2()));
            assert!(
                (left | right).intersects(Flags::REACHED),
                "seed {seed}: missed {}\n{text}",
                pos / PX
            );
        }
        if flags(IVec2::ZERO) == Flags::PASSABLE {
            tight_floods += 1;
            for (kind, count) in uses.iter_mut().enumerate() {
                *count += u32::from(worlds.iter().any(|world| terrain_in_use(world)[kind]));
            }
        }
    }
    (tight_floods, arc_floods, uses)
}

#[test]
fn the_flood_fill_covers_every_position_of_real_play() {
    assert!(check_flood_fills(SAMPLE).0 > 0);
}

#[test]
#[ignore = "slow"]
fn the_flood_fill_covers_every_position_of_real_play_in_many_rooms() {
    let (tight_floods, arc_floods, uses) = check_flood_fills(1);
    assert!(uses.iter().all(|&rooms| rooms >= 5), "terrain was seldom used: {uses:?}");
    assert!(tight_floods > 20, "only {tight_floods} floods left a place out");
    assert!(arc_floods > 20, "only {arc_floods} floods had arcs");
}

/// In open air nothing launches the player again, so there is no slack to hide a flight too low.
#[test]
fn no_flight_in_open_air_goes_above_its_limit() {
    let budget = Budget::default();
    budget.start_slice(u64::MAX);
    let mut flights = 0;
    for seed in 0..120 {
        let mut rng = Rng::with_seed(seed);
        let header = rooms::random_feel(&mut rng);
        let text = format!("{header}P{}\n#\n{}.", ".".repeat(400), ".\n".repeat(40));
        let mut problem = Problem::new(World::new(Level::parse(&text).unwrap()));
        problem.scan(&budget);
        let Some(flight) = Flight::new(Launch::Ledge, &problem, &Speeds::new(&problem)) else {
            continue;
        };
        flights += 1;
        let floor = problem.start.player().body.pos.y;
        for _ in 0..10 {
            // Runs off the ledge, and lets go of jump for a tick now and then.
            let (mut world, first, period) = (problem.start.clone(), rng.u32(..16), rng.u32(2..50));
            for tick in 0..300 {
                let is_held = tick >= first && (tick - first + 1) % period != 0;
                world.step(if is_held { Buttons::RIGHT | Buttons::JUMP } else { Buttons::RIGHT });
                let pos = world.player().body.pos;
                if world.status() != Status::Playing {
                    break;
                }
                assert!(floor - pos.y <= flight.rise((pos.x - TILE) / PX) * PX, "{header}{pos}");
            }
        }
    }
    assert!(flights > 60, "only {flights} feels had a limit");
}

/// Counts the rooms that had arcs.
fn check_arcs(stride: usize) -> u64 {
    let budget = Budget::default();
    budget.start_slice(u64::MAX);
    let mut rooms = 0;
    for seed in (0..PLAIN_LEVELS).step_by(stride) {
        let mut rng = Rng::with_seed(seed);
        let header = if seed % 3 == 0 { String::new() } else { rooms::random_header(&mut rng) };
        let mut glyph = || char::from(rng.choice(*b"..............#####=%^v<>~SWTRUX_").unwrap());
        let mut grid = [(); 7].map(|()| [(); 7].map(|()| glyph()).to_vec());
        (grid[2][3], grid[3][3], grid[4][3]) = ('.', 'P', '#');
        let text = rooms::text(&header, &grid);
        let Ok(level) = Level::parse(&text) else { continue };
        let mut problem = Problem::new(World::new(level));
        problem.scan(&budget);
        if !Arcs::apply_to(problem.tuning(), &Speeds::new(&problem))
            || Flight::new(Launch::Jump, &problem, &Speeds::new(&problem)).is_none()
        {
            continue;
        }
        let Some(OverApproximation { fill: FloodFill { arcs, .. }, .. }) =
            flooded(&problem, Pass::Arcs)
        else {
            continue;
        };
        rooms += 1;
        for world in &rooms::random_play(&problem.start, &mut rng)[1..] {
            assert!(arcs.covers(world.player()), "seed {seed}: {:?}\n{text}", world.player());
        }
    }
    rooms
}

#[test]
fn among_plain_tiles_the_arcs_hold_every_state_of_real_play_to_the_sub_pixel() {
    assert!(check_arcs(SAMPLE) > 0);
}

#[test]
#[ignore = "slow"]
fn the_arcs_hold_every_state_of_real_play_in_many_rooms() {
    let rooms = check_arcs(1);
    assert!(rooms > 40, "only {rooms} rooms had arcs");
}

/// A corridor with plates and red blocks at every distance, and things that may hold a block open.
fn plate_room(rng: &mut Rng) -> String {
    let mut grid = vec![vec!['.'; 14]; 5];
    grid[0].fill('#');
    grid[4].fill('#');
    let gate = rng.usize(4..11);
    (grid[1][gate], grid[2][gate], grid[3][gate]) = ('#', 'R', 'R');
    for glyph in [char::from(rng.choice(*b"..WY-*_").unwrap()), '_', 'C', 'P'] {
        let end = if "_CP".contains(glyph) { gate } else { 14 };
        grid[3][rng.usize(..end)] = glyph;
    }
    let header = if rng.bool() { String::new() } else { rooms::random_header(rng) };
    rooms::text(&header, &grid)
}

#[test]
#[ignore = "slow"]
fn no_block_that_real_play_enters_is_taken_to_stay_shut() {
    let budget = Budget::default();
    budget.start_slice(u64::MAX);
    // Rooms in which play took a crate into a red block, and those in which it took the player.
    let mut entries = [0; 2];
    for seed in 0..LEVELS {
        let mut rng = Rng::with_seed(seed);
        let text = plate_room(&mut rng);
        let Ok(level) = Level::parse(&text) else { continue };
        let mut problem = Problem::new(World::new(level));
        problem.scan(&budget);
        let OverApproximation { zones, mechanisms, .. } = flooded(&problem, Pass::Height).unwrap();
        let level = problem.start.level();
        let blocks = |body| Cell::under(body).filter(|&cell| level.tile(cell) == Tile::RedBlock);
        let mut entered = [false; 2];
        for world in (0..4).flat_map(|_| rooms::random_play(&problem.start, &mut rng)) {
            let crates = world.entities().iter().filter(|one| one.kind == EntityKind::Crate);
            for block in crates.flat_map(|one| blocks(one.body)) {
                entered[0] = true;
                assert!(zones.has(block, Zone::RESTING_CRATE), "seed {seed}\n{text}");
            }
            for block in blocks(world.player().body) {
                entered[1] = true;
                assert!(mechanisms.may_flip(block, level, &zones), "seed {seed}\n{text}");
            }
        }
        entries = [0, 1].map(|kind| entries[kind] + u32::from(entered[kind]));
    }
    assert!(entries.iter().all(|&rooms| rooms > 20), "{entries:?}");
}

fn check_zones(stride: usize) {
    let budget = Budget::default();
    budget.start_slice(u64::MAX);
    // The last has a fast push over a gap, which is rare.
    for seed in (0..BUSY_LEVELS).step_by(stride).chain([3105]) {
        let mut rng = Rng::with_seed(seed);
        let header = if seed % 2 == 0 { String::new() } else { rooms::random_header(&mut rng) };
        let mut grid = vec![vec!['.'; 16]; 10];
        for row in [3, 6, 9] {
            grid[row].fill_with(|| char::from(rng.choice(*b"#######=%..").unwrap()));
        }
        let mut put = |glyph, rows: &[usize]| {
            grid[rows[rng.usize(..rows.len())]][rng.usize(2..10)] = glyph;
        };
        put(['-', '|', ']', '[', '#', '#'][seed as usize / 2 % 6], &[2, 3, 5, 6]);
        put(['(', ')', '.', '.', '.'][seed as usize % 5], &[2, 5]);
        "WWCP".chars().for_each(|glyph| put(glyph, &[2, 2, 5]));
        if seed % 4 == 3 {
            "Y+TRUX".chars().for_each(|glyph| put(glyph, &[1, 3, 4, 6]));
        }
        let text = rooms::text(&(header + &rooms::random_track(&mut rng, &mut grid)), &grid);
        let Ok(level) = Level::parse(&text) else { continue };
        let mut problem = Problem::new(World::new(level));
        problem.scan(&budget);
        let mut zones = Zones::new(problem.start.level());
        while !zones.advance(&problem, &budget) || zones.wake(&problem, |_, _| true) {}
        let worlds = rooms::random_play(&problem.start, &mut rng);
        for entity in worlds.iter().flat_map(World::entities) {
            let zone = match entity.kind {
                EntityKind::Walker => Zone::WALKER,
                EntityKind::Bat => Zone::BAT,
                EntityKind::Crate => Zone::RESTING_CRATE,
                _ => Zone::PLATFORM,
            };
            let is_inside = Cell::under(entity.body).all(|cell| zones.has(cell, zone));
            assert!(is_inside, "seed {seed}: {entity:?}\n{text}");
        }
    }
}

#[test]
fn crates_and_enemies_never_leave_their_zones() {
    check_zones(SAMPLE);
}

#[test]
#[ignore = "slow"]
fn crates_and_enemies_never_leave_their_zones_in_many_rooms() {
    check_zones(1);
}

/// Runs the passes alone, because in the solver a route is found first, which would hide a false
/// proof. Counts the courses that had a route.
fn check_courses(stride: usize) -> u64 {
    let budget = Budget::default();
    budget.start_slice(u64::MAX);
    let mut courses = 0;
    let doors = format!("{}PKDK.DG\n#######", "..#..#.\n".repeat(6));
    for text in (0..COURSES).step_by(stride).map(set_pieces::level).chain([doors]) {
        let start = World::new(Level::parse(&text).unwrap());
        if !matches!(Solver::new(start.clone()).advance(100_000), Some(Verdict::Finishable(_))) {
            continue;
        }
        courses += 1;
        let mut problem = Problem::new(start);
        problem.scan(&budget);
        let mut approximation = OverApproximation::new(&problem);
        while !approximation.is_done() {
            assert_eq!(
                approximation.advance(&problem, &budget, &mut DropQueue::default()),
                None,
                "{text}"
            );
        }
    }
    courses
}

#[test]
fn no_pass_refutes_a_course_that_has_a_route() {
    assert!(check_courses(SAMPLE) > 0);
}

#[test]
#[ignore = "slow"]
fn no_pass_refutes_any_of_many_courses_that_have_a_route() {
    let courses = check_courses(1);
    assert!(courses > COURSES / 3, "only {courses} courses had a route");
}
