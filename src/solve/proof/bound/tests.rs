//! The bound against real play, to the pixel.

#[path = "../../../../tests/solve/rooms.rs"]
mod rooms;

use std::collections::BTreeSet;

use fastrand::Rng;
use glam::{IVec2, ivec2};

use super::lattice::VISITED;
use super::*;
use crate::collide::PX;
use crate::level::Level;
use crate::sim::{Buttons, Status, World};

const LEVELS: u64 = 150;

/// Places that the player gets to by random play, which goes on from wherever is new.
fn places_played(start: &World, rng: &mut Rng) -> Vec<IVec2> {
    let mut worlds = vec![start.clone()];
    let mut known = BTreeSet::new();
    for _ in 0..1200 {
        let newest = if rng.bool() { worlds.len().saturating_sub(30) } else { 0 };
        let mut world = worlds[rng.usize(newest..worlds.len())].clone();
        let pressed = Buttons::LETTERS.into_iter().filter(|_| rng.u8(..5) < 2);
        let buttons = pressed.fold(Buttons::NONE, |all, (_, button)| all | button);
        for _ in 0..rng.u8(1..40) {
            world.step(buttons);
            let player = world.player();
            if world.status() != Status::Playing {
                break;
            } else if known.insert(((player.body.pos / PX).to_array(), player.coyote)) {
                worlds.push(world.clone());
            }
        }
    }
    worlds.iter().map(|world| world.player().body.pos).collect()
}

/// The tightest flood of a level that has no goal, run to its end.
fn flooded(problem: &Problem) -> Bound {
    let (mut bound, mut fuel) = (Bound::new(problem), Fuel::default());
    fuel.allow(u64::MAX);
    bound.tighten(problem);
    if bound.is_done() {
        bound = Bound::new(problem);
    } else {
        bound.tighten(problem);
    }
    while bound.advance(problem, &mut fuel, &mut Garbage::default()).is_none() {}
    bound
}

#[test]
fn the_flood_covers_every_place_that_real_play_gets_to() {
    let mut fuel = Fuel::default();
    fuel.allow(u64::MAX);
    let mut levels_with_places_ruled_out = 0;
    for seed in 0..LEVELS {
        let mut rng = Rng::with_seed(seed);
        let (width, height) = (rng.usize(8..28), rng.usize(6..16));
        let header = rooms::random_header(&mut rng);
        let text = rooms::text(&header, &rooms::random_grid(&mut rng, width, height));
        let Ok(level) = Level::parse(&text) else { continue };
        let mut problem = Problem::new(World::new(level.clone()));
        problem.contents.advance(&level, &mut fuel);
        let Bound { zones, has_key, mut flood, .. } = flooded(&problem);
        let speeds = Speeds::new(level.tuning(), &problem.contents);
        let ground = Ground { level: &level, zones: &zones, speeds, has_key };
        let mut traits = |place: IVec2| {
            let place = place.max(ivec2(0, flood.lattice.top));
            flood.lattice.patch(place, ground, &mut fuel).map_or(0, |(patch, n)| patch.traits[n])
        };
        // A start among spikes is the one place where the player is never after a tick.
        for pos in places_played(&problem.start, &mut rng).into_iter().skip(1) {
            let [left, right] = [0, PX - 1].map(|up| traits((pos + ivec2(up, 0)) >> PX.ilog2()));
            assert!((left | right) & VISITED != 0, "seed {seed}: missed {}\n{text}", pos / PX);
        }
        levels_with_places_ruled_out += u32::from(traits(IVec2::ZERO) == lattice::OPEN);
    }
    assert!(levels_with_places_ruled_out > 20, "{levels_with_places_ruled_out}");
}
