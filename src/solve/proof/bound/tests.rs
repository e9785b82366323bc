//! The bound against real play, to the pixel.

#[path = "../../../../tests/solve/rooms.rs"]
mod rooms;

use std::collections::BTreeSet;

use fastrand::Rng;
use glam::{IVec2, ivec2};

use super::*;
use crate::collide::PX;
use crate::level::{Ability, Key, Level, Tile};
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
    for seed in 0..LEVELS {
        let mut rng = Rng::with_seed(seed);
        let (width, height) = (rng.usize(8..28), rng.usize(6..16));
        let header = rooms::random_header(&mut rng);
        let text = rooms::text(&header, &rooms::random_grid(&mut rng, width, height));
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
        for pos in places_played(&problem.start, &mut rng).into_iter().skip(1) {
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
