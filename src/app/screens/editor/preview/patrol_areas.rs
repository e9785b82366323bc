//! The area that each platform, lift and saw goes back and forth in, found by watching it in a real
//! [`World`]. The editor shades these areas, since the tiles do not show them.

use glam::IVec2;
use snap8::collide::{Aabb, Cell};
use snap8::sim::{Buttons, Entity, EntityKind, Status, World};

/// The most ticks that are played, times the number of entities: a few milliseconds of work.
const BUDGET: usize = 30_000;

/// What has been seen of one entity so far.
struct Patrol {
    area: Aabb,
    velocity: IVec2,
    turns: u32,
}

impl Patrol {
    fn observe(&mut self, entity: &Entity) {
        let pos = self.area.pos.min(entity.body.pos);
        self.area = Aabb::new(pos, self.area.end().max(entity.body.end()) - pos);
        self.turns += u32::from(self.velocity != entity.velocity);
        self.velocity = entity.velocity;
    }

    /// After turning round twice, the entity has been to both ends.
    fn is_complete(&self) -> bool {
        self.turns >= 2
    }
}

fn patrollers(world: &World) -> impl Iterator<Item = &Entity> {
    let patrols = |kind| matches!(kind, EntityKind::Platform | EntityKind::Saw);
    let is_moving = |entity: &Entity| entity.velocity.x != 0 || entity.velocity.y != 0;
    world.entities().iter().filter(move |entity| patrols(entity.kind) && is_moving(entity))
}

/// An entity that is not seen to reach both ends is left out. So is one with a `path` setting,
/// which is drawn from that setting.
pub fn find(start: &World) -> Vec<Aabb> {
    let has_path = |entity: &Entity| {
        start.level().thing(Cell::at(entity.body.pos)).is_some_and(|thing| !thing.path.is_empty())
    };
    let watch = |entity: &Entity| {
        (!has_path(entity)).then_some(Patrol {
            area: entity.body,
            velocity: entity.velocity,
            turns: 0,
        })
    };
    let mut patrols: Vec<_> = patrollers(start).map(watch).collect();
    let mut world = start.clone();
    for _ in 0..BUDGET / (start.entities().len() + 1) {
        if world.status() != Status::Playing || patrols.iter().flatten().all(Patrol::is_complete) {
            break;
        }
        world.step(Buttons::NONE);
        for (patrol, entity) in patrols.iter_mut().zip(patrollers(&world)) {
            if let Some(patrol) = patrol {
                patrol.observe(entity);
            }
        }
    }
    patrols.into_iter().flatten().filter(Patrol::is_complete).map(|patrol| patrol.area).collect()
}

#[cfg(test)]
mod tests {
    use glam::ivec2;
    use snap8::collide::TILE;
    use snap8::level::Level;

    use super::*;

    #[test]
    fn a_patrol_area_runs_from_wall_to_turn_marker() {
        let world = World::new(Level::parse("1: saw, path right 1\nP#..--...+..\n#.1.").unwrap());
        assert_eq!(find(&world), [Aabb::new(ivec2(2, 0) * TILE, ivec2(7, 1) * TILE)]);
    }
}
