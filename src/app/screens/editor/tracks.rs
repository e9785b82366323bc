//! Where platforms, lifts and saws go, found by watching them in a real [`World`].

use snap8::collide::{Aabb, Cell};
use snap8::sim::{Buttons, Entity, EntityKind, Status, World};

/// The most ticks that are played, times the number of entities: a few milliseconds of work.
const BUDGET: usize = 30_000;
/// After turning round twice, a thing has been to both ends.
const TURNS: u32 = 2;

fn patrollers(world: &World) -> impl Iterator<Item = &Entity> {
    let patrols = |kind| matches!(kind, EntityKind::Platform | EntityKind::Saw);
    let is_moving = |entity: &Entity| entity.velocity.x != 0 || entity.velocity.y != 0;
    world.entities().iter().filter(move |entity| patrols(entity.kind) && is_moving(entity))
}

/// The area that each of them covers. One that is not seen to reach both ends is left out, and
/// so is one with a path, which is drawn as it is written.
pub fn tracks(start: &World) -> Vec<Aabb> {
    let mut world = start.clone();
    let has_path = |entity: &Entity| {
        start.level().thing(Cell::at(entity.body.pos)).is_some_and(|thing| !thing.path.is_empty())
    };
    let watch = |entity: &Entity| (!has_path(entity)).then_some((entity.body, entity.velocity, 0));
    let mut watched: Vec<_> = patrollers(start).map(watch).collect();
    for _ in 0..BUDGET / (start.entities().len() + 1) {
        if world.status() != Status::Playing || watched.iter().flatten().all(|seen| seen.2 >= TURNS)
        {
            break;
        }
        world.step(Buttons::NONE);
        for (seen, entity) in watched.iter_mut().zip(patrollers(&world)) {
            let Some((area, velocity, turns)) = seen else { continue };
            let pos = area.pos.min(entity.body.pos);
            *area = Aabb::new(pos, area.end().max(entity.body.end()) - pos);
            *turns += u32::from(std::mem::replace(velocity, entity.velocity) != entity.velocity);
        }
    }
    watched.into_iter().flatten().filter(|seen| seen.2 >= TURNS).map(|seen| seen.0).collect()
}

#[cfg(test)]
mod tests {
    use glam::ivec2;
    use snap8::collide::TILE;
    use snap8::level::Level;

    use super::*;

    #[test]
    fn a_track_runs_from_wall_to_turn_marker() {
        let world = World::new(Level::parse("1: saw, path right 1\nP#..--...+..\n#.1.").unwrap());
        assert_eq!(tracks(&world), [Aabb::new(ivec2(2, 0) * TILE, ivec2(7, 1) * TILE)]);
    }
}
