//! Everything that moves, besides the player. Each kind has a file that says how it starts,
//! what shape it has and what it does in a tick.

mod ball;
mod bat;
mod beam;
mod crates;
pub(super) mod crush;
mod limits;
mod path;
mod platform;
mod saw;
pub(super) mod shove;
mod touch;
mod turret;
mod walker;

use glam::{I16Vec2, IVec2};

use super::EntityKind;
use super::tick::{EntityId, Tick};
use crate::collide::{Aabb, Cell, Mover, Shape, Sub, Watch};
use crate::controller::is_in_water;
use crate::level::{Direction, Level, Thing, Ticks, Tile};
use path::PathProgress;

/// One moving object: a platform, a crate, an enemy or a bullet.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Entity {
    /// What it is.
    pub kind: EntityKind,
    /// The box that it moves as. [`Entity::shape`] is what the player can touch.
    pub body: Aabb,
    /// In sub-pixels a tick. For a turret, that of its bullets.
    pub velocity: IVec2,
    /// How far it is through its cycle, for a turret or a beam. For a bat, the time left to chase.
    pub clock: Ticks,
    /// The length of that cycle.
    pub period: Ticks,
    /// The ticks until it starts to move, if the level delays it with a `phase` and it has no
    /// cycle.
    pub(crate) wait: u16,
    /// Where it is on its path, if it has one.
    pub(crate) progress: Option<PathProgress>,
    /// The cell that a bat flies back to.
    pub(crate) roost: I16Vec2,
}

impl Entity {
    fn new(kind: EntityKind, body: Aabb, velocity: IVec2) -> Entity {
        Entity {
            kind,
            body,
            velocity,
            clock: 0,
            period: 1,
            wait: 0,
            progress: None,
            roost: I16Vec2::ZERO,
        }
    }

    /// The same entity, with the `phase` and `path` of `thing`: a tile with settings of its own,
    /// which the level's header defines and its grid writes as `digit`.
    fn with_settings(self, digit: char, thing: &Thing) -> Entity {
        let clock = (self.period - thing.phase % self.period) % self.period;
        let wait = if self.period == 1 { thing.phase as u16 } else { 0 };
        Entity { clock, wait, progress: PathProgress::start(digit, &thing.path), ..self }
    }

    /// What the player can touch.
    #[inline]
    pub fn shape(&self) -> Shape {
        match self.kind {
            EntityKind::Saw => saw::shape(self).into(),
            EntityKind::Ball => ball::shape(self).into(),
            EntityKind::Beam => beam::shape(self).into(),
            EntityKind::Bullet => Shape::Point(self.body.pos),
            _ => self.body.into(),
        }
    }

    /// A box round all that it may touch in this tick, for the broad phase.
    #[inline]
    pub(super) fn broad_phase_bounds(&self) -> Aabb {
        match self.kind {
            EntityKind::Beam => self.body.grown(beam::HALF_SIZE.x),
            EntityKind::Bullet => self.body.stretched(self.velocity).grown(1),
            _ => self.body,
        }
    }

    /// Advances the clock, and says whether a cycle has just ended.
    fn advance_clock(&mut self) -> bool {
        self.clock = (self.clock + 1) % self.period;
        self.clock == 0
    }
}

/// The entities of a level at its start, in the order in which they move.
pub(super) fn spawn_all(level: &Level) -> Vec<Entity> {
    let spawn = |(cell, tile): (Cell, Tile)| {
        let kind = tile.attributes().spawns?;
        let (thing, tuning) = (level.thing(cell), &level.tuning_at(cell));
        let facing =
            thing.and_then(Thing::facing).map_or(tile.attributes().facing, Direction::vector);
        let entity = match kind {
            EntityKind::Platform => platform::spawn(level, cell, facing, tuning),
            EntityKind::Crate => Some(Entity::new(EntityKind::Crate, cell.bounds(), IVec2::ZERO)),
            EntityKind::Walker => Some(walker::spawn(cell, facing, tuning)),
            EntityKind::Saw => Some(saw::spawn(level, cell, facing, tuning)),
            EntityKind::Ball => Some(ball::spawn(cell, facing, tuning)),
            EntityKind::Beam => Some(beam::spawn(cell, facing, tuning)),
            EntityKind::Bat => Some(bat::spawn(cell)),
            EntityKind::Turret => Some(turret::spawn(cell, facing, tuning)),
            EntityKind::Bullet => None,
        }?;
        Some(thing.map_or(entity, |thing| entity.with_settings(level.glyph(cell), thing)))
    };
    let mut entities: Vec<Entity> = level.cells().filter_map(spawn).collect();
    entities.sort_by_key(|entity| entity.kind);
    entities
}

impl<W: Watch> Tick<'_, W> {
    pub(super) fn move_entities(&mut self) {
        // `entity_flags` has one entry for each entity, which says what this tick has done to it.
        for id in 0..self.entity_flags.len() {
            let Entity { kind, wait, .. } = self.state.entities[id];
            match kind {
                // An entity is asleep if it is too far from the player to be worth moving.
                _ if self.entity_flags[id].is_removed || self.entity_flags[id].is_asleep => {}
                _ if wait > 0 && !kind.is_movable() => {}
                EntityKind::Platform => self.move_platform(id),
                EntityKind::Crate => self.drop_crate(id),
                EntityKind::Walker => self.move_walker(id),
                EntityKind::Saw => self.move_saw(id),
                EntityKind::Ball => self.move_ball(id),
                EntityKind::Beam => _ = self.entity(id).advance_clock(),
                EntityKind::Bat => self.move_bat(id),
                EntityKind::Turret => self.update_turret(id),
                EntityKind::Bullet => self.move_bullet(id),
            }
            self.entity(id).wait = wait.saturating_sub(1);
            if self.entity(id).body.pos.y >= self.level.bounds().end().y {
                self.entity_flags[id].is_removed = true;
            }
        }
    }

    /// How far a patrolling entity goes in this tick. It turns round if it is stopped.
    fn patrol(&mut self, id: EntityId) -> IVec2 {
        let Entity { body, velocity, progress, .. } = *self.entity(id);
        if let Some(progress) = progress {
            return self.follow_path(id, progress);
        }
        // In this grid, turn markers and the level's top and bottom are solid too.
        let moved = Mover::new(&self.terrain().for_patrols()).sweep(body, velocity);
        if moved.contact != IVec2::ZERO {
            self.entity(id).velocity = -velocity;
        }
        moved.body.pos - body.pos
    }

    /// An entity's downward speed after this tick's gravity.
    fn fall_speed(&self, id: EntityId) -> Sub {
        let Entity { body, velocity, .. } = self.state.entities[id];
        let cap = if is_in_water(self, body) { self.tuning().sink_speed } else { super::MAX_FALL };
        (velocity.y + self.tuning().gravity).min(cap)
    }
}
