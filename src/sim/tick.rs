//! One tick in progress: its order of work, and the scratch data that lasts only that long.
//!
//! Every rule is a method of [`Tick`], in `player/`, `tiles/` or `entity/`. A tick holds the level
//! and the [`State`] but not the world, so a rule cannot read what the solver does not compare.

use glam::IVec2;
use smallvec::SmallVec;

use super::entity::crush::Pin;
use super::log::Log;
use super::tiles::Terrain;
use super::world::State;
use super::{Buttons, Entity, EventKind, Fact, Method, Rule, Rules, Status};
use crate::collide::{Aabb, Axis, Grid, Probe, Ramp, SpatialHash, Sub, TILE, Watch};
use crate::level::{Level, Tuning};

/// The side of a bucket in the broad phase: a few times the size of most entities.
const BUCKET: Sub = 4 * TILE;

/// An entity's place in the world's list. It holds for one tick.
pub(super) type Id = usize;

/// A list that is nearly always short enough to need no allocation.
pub(super) type Few<T> = SmallVec<[T; 8]>;

pub(super) struct Tick<'a, W> {
    pub level: &'a Level,
    pub state: &'a mut State,
    pub method: Method,
    rules: Rules,
    /// Whether this only tries out some help, on a copy of the state.
    pub is_trial: bool,
    pub log: Log<'a>,
    status: Status,
    /// The sides on which the player's own move was stopped, once it has been made.
    pub contact: Option<IVec2>,
    pub path: Path<'a, W>,
    /// What has happened to each entity so far in this tick.
    pub scratch: Few<Scratch>,
    /// Whether the player has been carried in this tick.
    pub player_carried: bool,
    /// The motion of the solid that they stood on.
    pub ride: IVec2,
    /// The push that they could not follow, if there was one.
    pub pin: Option<Pin>,
    /// Entities that join the world when the tick ends.
    pub spawned: Vec<Entity>,
    /// The broad phase, of the entities as they were when the tick began. Solids, which come
    /// first, have their own, so that a search for them is not slowed by a heap of walkers.
    solids: SpatialHash,
    others: SpatialHash,
    first_other: Id,
    /// The furthest that any entity has moved since then.
    drift: Sub,
}

#[derive(Clone, Copy)]
pub(super) struct Scratch {
    /// Where its body was when the tick began.
    pub from: IVec2,
    /// Whether it has been carried. A rider on two solids must not move twice.
    pub carried: bool,
    /// Whether it leaves the world when the tick ends.
    pub gone: bool,
    /// Whether it is too far away to move by itself.
    pub is_asleep: bool,
}

/// The straight legs that the player has moved along in this tick.
pub(super) struct Path<'a, W> {
    pub legs: Few<(Aabb, IVec2)>,
    watch: &'a mut W,
}

impl<W: Watch> Watch for Path<'_, W> {
    #[inline]
    fn probe(&mut self, probe: Probe) {
        self.watch.probe(probe);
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
        self.legs.push((from, motion));
        self.watch.step(from, motion);
    }
}

impl<'a, W: Watch> Tick<'a, W> {
    /// Begins a tick and does `work` in it. A tick is large, so it is lent, not returned.
    pub fn with<T>(
        level: &'a Level,
        state: &'a mut State,
        method: Method,
        rules: Rules,
        log: Log<'a>,
        watch: &'a mut W,
        work: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let mut tick = Tick {
            level,
            state,
            method,
            rules,
            is_trial: false,
            log,
            status: Status::Playing,
            contact: None,
            path: Path { legs: Few::new(), watch },
            scratch: Few::new(),
            player_carried: false,
            ride: IVec2::ZERO,
            pin: None,
            spawned: Vec::new(),
            solids: SpatialHash::new(BUCKET),
            others: SpatialHash::new(BUCKET),
            first_other: 0,
            drift: 0,
        };
        if !tick.state.entities.is_empty() {
            tick.list_entities();
        }
        work(&mut tick)
    }

    /// Fills the broad phase, and gives each entity its scratch.
    fn list_entities(&mut self) {
        let entities = &self.state.entities;
        self.first_other =
            entities.iter().rposition(|one| one.kind.is_solid()).map_or(0, |id| id + 1);
        self.solids.rebuild(entities[..self.first_other].iter().map(Entity::reach));
        self.others.rebuild(entities[self.first_other..].iter().map(Entity::reach));
        self.scratch.extend(entities.iter().map(|one| Scratch {
            from: one.body.pos,
            carried: false,
            gone: false,
            is_asleep: false,
        }));
    }

    /// The whole tick. Solids move before the player, so a rider steps from where they were
    /// carried to; what the player touched is settled last, along the whole path.
    pub fn play(&mut self, buttons: Buttons) -> (Status, Option<IVec2>) {
        self.limit_crowds();
        self.update_floors();
        self.move_entities();
        self.free_or_crush_player();
        if buttons.has(Buttons::GIVE_UP) {
            self.log.note(Fact::GaveUp);
            self.end(Status::Dead);
        }
        if self.status == Status::Playing {
            self.move_player(buttons);
            self.settle();
        }
        if !self.scratch.is_empty() {
            let mut scratch = self.scratch.iter();
            self.state.entities.retain(|_| scratch.next().is_some_and(|entity| !entity.gone));
            self.state.entities.append(&mut self.spawned);
        }
        (self.status, self.contact)
    }

    /// What follows from where the player has been.
    pub fn settle(&mut self) -> Status {
        self.open_doors();
        self.crack_floor();
        self.touch_along_path();
        self.status
    }

    /// Does `work` in a tick of another state, which nothing hears of.
    pub fn trial(&self, state: &mut State, work: impl FnOnce(&mut Tick<()>) -> Status) -> Status {
        let (mut events, mut coins, mut checkpoint, mut watch) = Default::default();
        let log = Log::new(&mut events, None, &mut coins, &mut checkpoint);
        Tick::with(self.level, state, self.method, self.rules, log, &mut watch, |tick| {
            tick.is_trial = true;
            work(tick)
        })
    }

    /// Whether `rule` is in force. It is, unless this is a stored run from before it.
    #[inline]
    pub fn follows(&self, rule: Rule) -> bool {
        self.rules.have(rule)
    }

    pub fn tuning(&self) -> &'a Tuning {
        self.level.tuning()
    }

    pub fn terrain(&self) -> Terrain<'_> {
        self.state.terrain(self.level)
    }

    pub fn entity(&mut self, id: Id) -> &mut Entity {
        &mut self.state.entities[id]
    }

    /// Puts an entity's body somewhere new, where the broad phase will still find it.
    pub fn place(&mut self, id: Id, body: Aabb) {
        self.entity(id).body = body;
        self.drift = self.drift.max((body.pos - self.scratch[id].from).abs().max_element());
    }

    /// The entities that may overlap `area`, in order.
    pub fn near(&self, area: Aabb) -> Few<Id> {
        if self.scratch.is_empty() {
            return Few::new();
        }
        let mut found = Few::new();
        self.solids.query(area.grown(self.drift), |id| found.push(id));
        self.others.query(area.grown(self.drift), |id| found.push(self.first_other + id));
        found
    }

    /// The bodies of the solid entities near `area` that `counts` accepts.
    #[inline]
    pub fn solids_near(&self, area: Aabb, counts: impl Fn(Id) -> bool) -> Few<Aabb> {
        if self.first_other == 0 {
            return Few::new();
        }
        let entities = &self.state.entities;
        let mut solids = Few::new();
        // A ramp can take a box as far up or down as it goes across.
        let slope = if self.level.has_ramps() { area.size.x } else { 0 };
        self.solids.query(area.grown(self.drift + 1 + slope), |id| {
            if entities[id].kind.is_solid() && !self.scratch[id].gone && counts(id) {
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
