//! The bound against real play, to the pixel.

#[path = "../../../../tests/solve/rooms.rs"]
pub(super) mod rooms;
#[path = "../../../../tests/solve/set_pieces.rs"]
mod set_pieces;

use fastrand::Rng;
use glam::{IVec2, ivec2};

use super::zones::Motion;
use super::*;
use crate::collide::{Cell, Mover, PX};
use crate::level::{Ability, Key, Level, Tile};
use crate::sim::{Buttons, EntityKind, Status, World};
use crate::solve::{Solver, Verdict};

const LEVELS: u64 = 360;
/// More levels, which start on a platform or a lift, whose speed a jump keeps.
const RIDES: u64 = 100;
const PLAIN_LEVELS: u64 = 120;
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

/// One flood of a level that has no goal, run to its end. A fine tuning has too many arcs for that.
pub(super) fn flooded(problem: &Problem, pass: Pass) -> Option<Bound> {
    let mut fuel = Fuel::default();
    fuel.allow(if pass == Pass::Arcs { 1_000_000 } else { u64::MAX });
    let mut bound = Bound::new(problem);
    bound.enclosure = None;
    bound.tighten(problem);
    bound.pass = Some(pass);
    bound.unlocked = unlocked_at_first(pass, problem);
    while bound.advance(problem, &mut fuel, &mut Garbage::default()).is_none() {
        fuel.is_left().then_some(())?;
    }
    Some(bound)
}

fn terrain_in_use(world: &World) -> [bool; 4] {
    let (player, level) = (world.player(), world.level());
    let on_ramp = Mover::new(level).ramp_under(player.body).is_some();
    let on_belt = player.grounded && level.tile(Cell::at(player.feet())).attributes().conveys;
    [player.climbing, player.swimming, on_ramp, on_belt]
}

#[test]
fn the_flood_covers_every_place_that_real_play_gets_to() {
    let mut fuel = Fuel::default();
    fuel.allow(u64::MAX);
    let (mut tight_floods, mut arc_floods) = (0, 0);
    // Rooms with a tight flood in which play climbed, swam, stood on a ramp and rode a belt.
    let mut uses = [0; 4];
    for seed in 0..LEVELS + RIDES {
        let mut rng = Rng::with_seed(seed);
        let (width, height) = (rng.usize(8..28), rng.usize(6..16));
        let mut header = rooms::random_header(&mut rng);
        let mut grid = rooms::random_grid(&mut rng, width, height);
        if seed % 2 == 1 {
            rooms::add_terrain(&mut rng, &mut grid);
            // Room overhead, so that a flood that is too low is not hidden by the sky.
            grid.splice(..0, vec![vec!['.'; width]; 12]);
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
        problem.scan(&mut fuel);
        if !problem.is_taught() {
            continue;
        }
        // With arcs, each choice of doors has a flood of its own.
        let has_arcs = seed % 4 < 2
            && !problem.has(Tile::Door)
            && Arcs::apply_to(problem.tuning(), &Speeds::new(&problem))
            && Launch::ALL.iter().all(|&launch| Flight::new(launch, &problem).is_some());
        let with_arcs = has_arcs.then(|| flooded(&problem, Pass::Arcs)).flatten();
        arc_floods += u32::from(with_arcs.is_some());
        let bound = with_arcs.or_else(|| flooded(&problem, Pass::Distance));
        let Bound { speeds, zones, unlocked, mut flood, .. } = bound.unwrap();
        let geometry = Geometry::new(&problem.start, &speeds, &zones, &unlocked);
        let mut flags = |place: IVec2| {
            let place = place.max(ivec2(0, flood.lattice.top));
            flood
                .lattice
                .patch(place, geometry, &mut fuel)
                .map_or(Flags::empty(), |(patch, n)| patch.flags[n])
        };
        // A start among spikes is the one place where the player is never after a tick.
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
        if flags(IVec2::ZERO) == Flags::OPEN {
            tight_floods += 1;
            for (kind, count) in uses.iter_mut().enumerate() {
                *count += u32::from(worlds.iter().any(|world| terrain_in_use(world)[kind]));
            }
        }
    }
    assert!(uses.iter().all(|&rooms| rooms >= 5), "terrain was seldom used: {uses:?}");
    assert!(tight_floods > 20, "only {tight_floods} floods left a place out");
    assert!(arc_floods > 20, "only {arc_floods} floods had arcs");
}

#[test]
fn among_plain_tiles_the_arcs_hold_every_state_of_real_play_to_the_sub_pixel() {
    let mut fuel = Fuel::default();
    fuel.allow(u64::MAX);
    let mut rooms = 0;
    for seed in 0..PLAIN_LEVELS {
        let mut rng = Rng::with_seed(seed);
        let header = if seed % 3 == 0 { String::new() } else { rooms::random_header(&mut rng) };
        let mut glyph = || char::from(rng.choice(*b"..............#####=%^v<>~SW").unwrap());
        let mut grid = [(); 7].map(|()| [(); 7].map(|()| glyph()).to_vec());
        (grid[2][3], grid[3][3], grid[4][3]) = ('.', 'P', '#');
        let text = rooms::text(&header, &grid);
        let Ok(level) = Level::parse(&text) else { continue };
        let mut problem = Problem::new(World::new(level));
        problem.scan(&mut fuel);
        if !Arcs::apply_to(problem.tuning(), &Speeds::new(&problem))
            || Flight::new(Launch::Jump, &problem).is_none()
        {
            continue;
        }
        let Some(Bound { flood: Flood { arcs, .. }, .. }) = flooded(&problem, Pass::Arcs) else {
            continue;
        };
        rooms += 1;
        for world in &rooms::random_play(&problem.start, &mut rng)[1..] {
            assert!(arcs.covers(world.player()), "seed {seed}: {:?}\n{text}", world.player());
        }
    }
    assert!(rooms > PLAIN_LEVELS / 3, "only {rooms} rooms had arcs");
}

#[test]
fn crates_and_walkers_never_leave_their_zones() {
    let mut fuel = Fuel::default();
    fuel.allow(u64::MAX);
    // The last has a fast push over a gap, which is rare.
    for seed in (0..BUSY_LEVELS).chain([3105]) {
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
        let text = rooms::text(&(header + &rooms::random_track(&mut rng, &mut grid)), &grid);
        let Ok(level) = Level::parse(&text) else { continue };
        let mut problem = Problem::new(World::new(level));
        problem.scan(&mut fuel);
        let mut zones = Zones::new(problem.start.level());
        while !zones.advance(&problem, &mut fuel) || zones.wake(&problem, |_, _| true) {}
        let worlds = rooms::random_play(&problem.start, &mut rng);
        for entity in worlds.iter().flat_map(World::entities) {
            let motion = match entity.kind {
                EntityKind::Walker => Motion::PACING,
                EntityKind::Crate => Motion::STILL,
                _ => Motion::RAILS,
            };
            let is_inside = Cell::under(entity.body).all(|cell| zones.has(cell, motion));
            assert!(is_inside, "seed {seed}: {entity:?}\n{text}");
        }
    }
}

/// In the solver a route is found first, which would hide a false proof.
#[test]
fn no_flood_refutes_a_course_that_has_a_route() {
    let mut fuel = Fuel::default();
    fuel.allow(u64::MAX);
    let mut courses = 0;
    let doors = format!("{}PKDK.DG\n#######", "..#..#.\n".repeat(6));
    for text in (0..COURSES).map(set_pieces::level).chain([doors]) {
        let start = World::new(Level::parse(&text).unwrap());
        if !matches!(Solver::new(start.clone()).advance(100_000), Some(Verdict::Finishable(_))) {
            continue;
        }
        courses += 1;
        let mut problem = Problem::new(start);
        problem.scan(&mut fuel);
        let mut bound = Bound::new(&problem);
        while !bound.is_done() {
            assert_eq!(bound.advance(&problem, &mut fuel, &mut Garbage::default()), None, "{text}");
        }
    }
    assert!(courses > COURSES / 3, "only {courses} courses had a route");
}
