//! One tick of the simulation: the order of its work, and the data that lasts only that long.
//!
//! Every rule of the game is a method of [`Tick`], written in `player/`, `tiles/` or `entity/`.
//! A tick can read the level and the [`State`], but not the rest of the world. The solver compares
//! worlds by their `State`, so this keeps a rule from depending on what the solver ignores.

use glam::IVec2;
use smallvec::SmallVec;

use super::entity::crush::Pin;
use super::log::Log;
use super::memory::Channels;
use super::tiles::Terrain;
use super::world::State;
use super::{Buttons, Edition, Entity, EventKind, Fact, Method, Rule, Status};
use crate::collide::{Aabb, Axis, Grid, Obstacle, Probe, Ramp, SpatialHash, Sub, TILE, Watch};
use crate::level::{Level, Tuning};

/// The side of a bucket in the broad phase: a few times the size of most entities.
const BUCKET: Sub = 4 * TILE;

/// An entity's index in the world's list. It is valid for one tick.
pub(super) type EntityId = usize;

/// A list that is nearly always short enough to need no allocation.
pub(super) type SmallList<T> = SmallVec<[T; 8]>;

pub(super) struct Tick<'a, W> {
    pub level: &'a Level,
    pub state: &'a mut State,
    pub method: Method,
    pub edition: Edition,
    /// Whether this tick is a look-ahead on a copy of the state: see `controller/lookahead.rs`.
    pub is_lookahead: bool,
    /// Takes the tick's events, and the *facts* from which the overlay explains it in sentences.
    pub log: Log<'a>,
    status: Status,
    /// The sides on which the player's own move was stopped, once it has been made.
    pub contact: Option<IVec2>,
    pub path: PlayerPath<'a, W>,
    /// What has happened to each entity so far in this tick.
    pub entity_flags: SmallList<EntityFlags>,
    /// Whether a platform or a conveyor has carried the player in this tick.
    pub player_carried: bool,
    /// Set when a moving solid has pushed the player against something: see `entity/crush.rs`.
    pub pin: Option<Pin>,
    /// The channels that a switch has toggled in this tick.
    pub toggled_channels: Channels,
    /// Entities that join the world when the tick ends.
    pub spawned: Vec<Entity>,
    /// The broad phase, built from the entities as they were when the tick began. Solid entities
    /// have a hash of their own, so that a crowd of walkers does not slow a search for them.
    solids: SpatialHash,
    others: SpatialHash,
    /// Entities are sorted with the solids first. This is the first that is not solid.
    first_other: EntityId,
    /// The furthest that any entity has moved in this tick. Broad-phase queries grow by this much.
    max_displacement: Sub,
}

/// What is known about one entity for the length of a tick.
#[derive(Clone, Copy)]
pub(super) struct EntityFlags {
    /// Where its body was when the tick began.
    pub from: IVec2,
    /// Whether it has been carried. A rider on two solids must not move twice.
    pub carried: bool,
    /// Whether it leaves the world when the tick ends.
    pub is_removed: bool,
    /// Whether it is too far away to move by itself.
    pub is_asleep: bool,
}

/// The player's path in this tick, recorded from the mover's reports. Hazards and pickups are
/// tested along all of it, so that no speed skips one.
pub(super) struct PlayerPath<'a, W> {
    /// The straight segments, each as the hitbox at its start and the motion from there.
    pub segments: SmallList<(Aabb, IVec2)>,
    /// The caller's watcher, to which every report is passed on.
    watch: &'a mut W,
}

impl<W: Watch> Watch for PlayerPath<'_, W> {
    #[inline]
    fn probe(&mut self, probe: Probe) {
        self.watch.probe(probe);
    }

    #[inline]
    fn snap(&mut self, axis: Axis, obstacle: Obstacle) {
        self.watch.snap(axis, obstacle);
    }

    #[inline]
    fn corner(&mut self, gap: IVec2, wanted: IVec2, stopped: Axis) {
        self.watch.corner(gap, wanted, stopped);
    }

    #[inline]
    fn ramp(&mut self, ramp: Ramp, dy: Sub) {
        self.watch.ramp(ramp, dy);
    }

    #[inline]
    fn step(&mut self, from: Aabb, motion: IVec2) {
        self.segments.push((from, motion));
        self.watch.step(from, motion);
    }
}

impl<'a, W: Watch> Tick<'a, W> {
    /// Begins a tick and does `work` in it. A `Tick` is large, so it is not returned by value.
    pub fn with<T>(
        level: &'a Level,
        state: &'a mut State,
        method: Method,
        edition: Edition,
        log: Log<'a>,
        watch: &'a mut W,
        work: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let mut tick = Tick {
            level,
            state,
            method,
            edition,
            is_lookahead: false,
            log,
            status: Status::Playing,
            contact: None,
            path: PlayerPath { segments: SmallList::new(), watch },
            entity_flags: SmallList::new(),
            player_carried: false,
            pin: None,
            toggled_channels: Channels::default(),
            spawned: Vec::new(),
            solids: SpatialHash::new(BUCKET),
            others: SpatialHash::new(BUCKET),
            first_other: 0,
            max_displacement: 0,
        };
        if !tick.state.entities.is_empty() {
            tick.list_entities();
        }
        work(&mut tick)
    }

    /// Fills the broad phase, and gives each entity its flags.
    fn list_entities(&mut self) {
        let entities = &self.state.entities;
        self.first_other =
            entities.iter().rposition(|entity| entity.kind.is_solid()).map_or(0, |id| id + 1);
        self.solids.rebuild(entities[..self.first_other].iter().map(Entity::broad_phase_bounds));
        self.others.rebuild(entities[self.first_other..].iter().map(Entity::broad_phase_bounds));
        self.entity_flags.extend(entities.iter().map(|entity| EntityFlags {
            from: entity.body.pos,
            carried: false,
            is_removed: false,
            is_asleep: false,
        }));
    }

    /// Plays the whole tick, and returns the status and the sides on which the player was stopped.
    /// Solids move before the player, so a rider moves on from where they were carried to.
    pub fn play(&mut self, buttons: Buttons) -> (Status, Option<IVec2>) {
        self.cap_entity_counts();
        self.use_portal(buttons);
        self.update_tiles();
        self.move_entities();
        self.free_or_crush_player();
        if buttons.has(Buttons::GIVE_UP) {
            self.log.note(Fact::GaveUp);
            self.end(Status::Dead);
        }
        if self.status == Status::Playing {
            self.move_player(buttons);
            self.resolve_touches();
        }
        if !self.entity_flags.is_empty() {
            let mut flags = self.entity_flags.iter();
            self.state.entities.retain(|_| flags.next().is_some_and(|entity| !entity.is_removed));
            self.state.entities.append(&mut self.spawned);
        }
        (self.status, self.contact)
    }

    /// Applies the effects of everything that the player touched on their way.
    pub fn resolve_touches(&mut self) -> Status {
        self.open_doors();
        self.crack_floor();
        self.touch_along_path();
        self.status
    }

    /// Does `work` in a tick of a copied `state`. Its events and facts are thrown away.
    pub fn look_ahead(
        &self,
        state: &mut State,
        work: impl FnOnce(&mut Tick<()>) -> Status,
    ) -> Status {
        let (mut events, mut coins, mut checkpoint, mut watch) = Default::default();
        let log = Log::new(&mut events, None, &mut coins, &mut checkpoint);
        Tick::with(self.level, state, self.method, self.edition, log, &mut watch, |tick| {
            tick.is_lookahead = true;
            work(tick)
        })
    }

    /// Whether `rule` is in force. It is, except in a replay that was made before it was added.
    #[inline]
    pub fn edition_has(&self, rule: Rule) -> bool {
        self.edition.has(rule)
    }

    pub fn tuning(&self) -> &'a Tuning {
        self.level.tuning()
    }

    pub fn terrain(&self) -> Terrain<'_> {
        self.state.terrain(self.level)
    }

    pub fn entity(&mut self, id: EntityId) -> &mut Entity {
        &mut self.state.entities[id]
    }

    /// Puts an entity's body somewhere new, where the broad phase will still find it.
    pub fn move_entity_to(&mut self, id: EntityId, body: Aabb) {
        self.entity(id).body = body;
        self.max_displacement =
            self.max_displacement.max((body.pos - self.entity_flags[id].from).abs().max_element());
    }

    /// The entities that may overlap `area`, in order.
    pub fn near(&self, area: Aabb) -> SmallList<EntityId> {
        if self.entity_flags.is_empty() {
            return SmallList::new();
        }
        let mut found = SmallList::new();
        self.solids.query(area.grown(self.max_displacement), |id| found.push(id));
        self.others
            .query(area.grown(self.max_displacement), |id| found.push(self.first_other + id));
        found
    }

    /// The bodies of the solid entities near `area` that `filter` accepts.
    #[inline]
    pub fn solids_near(&self, area: Aabb, filter: impl Fn(EntityId) -> bool) -> SmallList<Aabb> {
        if self.first_other == 0 {
            return SmallList::new();
        }
        let entities = &self.state.entities;
        let mut solids = SmallList::new();
        // A ramp can take a box as far up or down as it goes across.
        let slope = if self.level.has_ramps() { area.size.x } else { 0 };
        self.solids.query(area.grown(self.max_displacement + 1 + slope), |id| {
            if entities[id].kind.is_solid() && !self.entity_flags[id].is_removed && filter(id) {
                solids.push(entities[id].body);
            }
        });
        solids
    }

    /// Ends play with a death or a win. The first ending in a tick is the one that counts.
    pub fn end(&mut self, status: Status) {
        if self.status == Status::Playing {
            self.status = status;
            let kind = if status == Status::Won { EventKind::Won } else { EventKind::Died };
            self.log.report(kind, self.state.player.body.centre());
        }
    }
}
