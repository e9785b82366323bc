//! One tick in progress: its order of work, and the scratch data that lasts only that long.
//!
//! The player, each kind of entity and each kind of tile add their part to [`Scene`] in their
//! own file.

use glam::IVec2;
use smallvec::SmallVec;

use super::{Buttons, Entity, Event, EventKind, Status, World};
use crate::collide::{Aabb, Probe, SpatialHash, Sub, TILE, Watch};
use crate::level::Tuning;

/// The side of a bucket in the broad phase: a few times the size of most entities.
const BUCKET: Sub = 4 * TILE;

/// An entity's place in the world's list. It holds for one tick.
pub(super) type Id = usize;

/// A list that is nearly always short enough to need no allocation.
pub(super) type Few<T> = SmallVec<[T; 8]>;

pub(super) struct Scene<'a, W> {
    pub world: &'a mut World,
    pub path: Path<'a, W>,
    /// What has happened to each entity so far in this tick.
    pub notes: Few<Note>,
    /// Whether a solid has carried the player in this tick.
    pub player_carried: bool,
    /// Entities that join the world when the tick ends.
    pub spawned: Vec<Entity>,
    events: Vec<Event>,
    /// The broad phase, of the entities as they were when the tick began.
    index: SpatialHash,
    /// The furthest that any entity has moved since then.
    drift: Sub,
}

#[derive(Clone, Copy)]
pub(super) struct Note {
    /// Where its body was when the tick began.
    pub from: IVec2,
    /// Whether a solid has carried it. A rider on two solids must not move twice.
    pub carried: bool,
    /// Whether it leaves the world when the tick ends.
    pub gone: bool,
}

/// The straight legs that the player has moved along in this tick.
pub(super) struct Path<'a, W> {
    pub legs: Few<(Aabb, IVec2)>,
    onlooker: &'a mut W,
}

impl<W: Watch> Watch for Path<'_, W> {
    #[inline]
    fn probe(&mut self, probe: Probe) {
        self.onlooker.probe(probe);
    }

    #[inline]
    fn step(&mut self, from: Aabb, motion: IVec2) {
        self.legs.push((from, motion));
        self.onlooker.step(from, motion);
    }
}

impl<'a, W: Watch> Scene<'a, W> {
    pub fn new(world: &'a mut World, onlooker: &'a mut W) -> Self {
        let entities = &world.state.entities;
        let mut index = SpatialHash::new(BUCKET);
        index.rebuild(entities.iter().map(Entity::reach));
        let note = |entity: &Entity| Note { from: entity.body.pos, carried: false, gone: false };
        Scene {
            notes: entities.iter().map(note).collect(),
            world,
            path: Path { legs: Few::new(), onlooker },
            player_carried: false,
            spawned: Vec::new(),
            events: Vec::new(),
            index,
            drift: 0,
        }
    }

    /// The whole tick. Solids move before the player, so a rider steps from where they were
    /// carried to; what the player touched is settled last, along the whole path.
    pub fn play(mut self, buttons: Buttons) -> Vec<Event> {
        self.age_cracks();
        self.move_entities();
        if self.world.status == Status::Playing {
            self.move_player(buttons);
            self.open_doors();
            self.crack_floor();
            self.touch_along_path();
        }
        let mut notes = self.notes.iter();
        self.world.state.entities.retain(|_| notes.next().is_some_and(|note| !note.gone));
        self.world.state.entities.append(&mut self.spawned);
        self.events
    }

    #[inline]
    pub fn tuning(&self) -> &Tuning {
        self.world.level().tuning()
    }

    #[inline]
    pub fn entity(&mut self, id: Id) -> &mut Entity {
        &mut self.world.state.entities[id]
    }

    /// Puts an entity's body somewhere new, where the broad phase will still find it.
    pub fn place(&mut self, id: Id, body: Aabb) {
        self.entity(id).body = body;
        self.drift = self.drift.max((body.pos - self.notes[id].from).abs().max_element());
    }

    /// The entities that may overlap `area`, in order.
    #[inline]
    pub fn near(&self, area: Aabb) -> Few<Id> {
        let mut found = Few::new();
        self.index.query(area.grown(self.drift), |id| found.push(id));
        found
    }

    /// The bodies of the solid entities near `area` that `counts` accepts.
    #[inline]
    pub fn solids_near(&self, area: Aabb, counts: impl Fn(Id) -> bool) -> Few<Aabb> {
        let entities = &self.world.state.entities;
        let mut solids = Few::new();
        self.index.query(area.grown(self.drift + 1), |id| {
            if entities[id].is_solid() && !self.notes[id].gone && counts(id) {
                solids.push(entities[id].body);
            }
        });
        solids
    }

    pub fn report(&mut self, kind: EventKind, at: IVec2) {
        self.events.push(Event { kind, at });
    }

    /// Ends play with a death or a win. The first ending in a tick is the one that counts.
    pub fn end(&mut self, status: Status) {
        if self.world.status == Status::Playing {
            self.world.status = status;
            let kind = if status == Status::Won { EventKind::Won } else { EventKind::Died };
            self.report(kind, self.world.player().body.centre());
        }
    }
}
