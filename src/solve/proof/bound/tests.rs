//! The bound against real play, to the pixel.

#[path = "../../../../tests/solve/rooms.rs"]
mod rooms;

use fastrand::Rng;
use glam::{IVec2, ivec2};

use super::*;
use crate::collide::PX;
use crate::level::{Ability, Key, Level, Tile};
use crate::sim::{Buttons, Status, World};

const LEVELS: u64 = 150;
/// More levels, which start on a platform or a lift, whose speed a jump keeps.
const RIDES: u64 = 100;

fn is_untaught(glyph: char) -> bool {
    super::super::untaught(Tile::from_glyph(glyph).as_slice(), Default::default()).is_some()
}

fn start_on(floor: char, grid: &mut [Vec<char>]) {
    let y = grid.iter().position(|row| row.contains(&'P')).unwrap();
    let x = grid[y].iter().position(|&glyph| glyph == 'P').unwrap();
    grid[y + 1][x] = floor;
}

/// The tightest flood of a level that has no goal, run to its end.
fn flooded(problem: &Problem, fuel: &mut Fuel) -> Bound {
    let mut bound = Bound::new(problem);
    bound.tighten(problem);
    if bound.is_done() {
        bound = Bound::new(problem);
    } else {
        bound.tighten(problem);
    }
    while bound.advance(problem, fuel, &mut Garbage::default()).is_none() {}
    bound
}

#[test]
fn the_flood_covers_every_place_that_real_play_gets_to() {
    let mut fuel = Fuel::default();
    fuel.allow(u64::MAX);
    let mut tight_floods = 0;
    for seed in 0..LEVELS + RIDES {
        let mut rng = Rng::with_seed(seed);
        let (width, height) = (rng.usize(8..28), rng.usize(6..16));
        let header = rooms::random_header(&mut rng);
        let mut grid = rooms::random_grid(&mut rng, width, height);
        grid.iter_mut()
            .flatten()
            .filter(|glyph| is_untaught(**glyph))
            .for_each(|glyph| *glyph = '.');
        if seed >= LEVELS {
            start_on(['-', '|'][seed as usize % 2], &mut grid);
        }
        let text = rooms::text(&header, &grid);
        let Ok(level) = Level::parse(&text) else { continue };
        let mut problem = Problem::new(World::new(level.clone()));
        problem.scan(&mut fuel);
        if !problem.is_taught() {
            continue;
        }
        let Bound { zones, has_key, mut flood, .. } = flooded(&problem, &mut fuel);
        let speeds = Speeds::new(&problem);
        let geometry = Geometry { level: &level, zones: &zones, speeds, has_key };
        let mut flags = |place: IVec2| {
            let place = place.max(ivec2(0, flood.lattice.top));
            flood
                .lattice
                .patch(place, geometry, &mut fuel)
                .map_or(Flags::empty(), |(patch, n)| patch.flags[n])
        };
        // A start among spikes is the one place where the player is never after a tick.
        for world in &rooms::random_play(&problem.start, &mut rng)[1..] {
            let pos = world.player().body.pos;
            let [left, right] = [0, PX - 1].map(|up| flags((pos + ivec2(up, 0)) >> PX.ilog2()));
            assert!(
                (left | right).contains(Flags::VISITED),
                "seed {seed}: missed {}\n{text}",
                pos / PX
            );
        }
        tight_floods += u32::from(flags(IVec2::ZERO) == Flags::OPEN);
    }
    assert!(tight_floods > 20, "only {tight_floods} floods left a place out");
}
