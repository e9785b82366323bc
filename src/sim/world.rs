//! [`World`]: everything about a level being played, as plain data.

use std::sync::Arc;

use glam::IVec2;

use super::scene::Scene;
use super::terrain::{CellSet, Changes, Terrain};
use super::{Buttons, Entity, Event, EventKind, Method, Player, entity};
use crate::collide::{Aabb, Cell, LIMIT, Watch};
use crate::level::{Level, Ticks, Tile};

/// Time from a death until the level begins again.
const RESPAWN_TICKS: Ticks = 24;

/// A level being played. Copying one is cheap, because copies share the level.
///
/// ```
/// use snap8::level::Level;
/// use snap8::sim::{Buttons, Status, World};
///
/// let mut world = World::new(Level::parse("P..G\n####")?);
/// while world.status() == Status::Playing {
///     world.step(Buttons::RIGHT);
/// }
/// assert_eq!(world.status(), Status::Won);
/// # Ok::<(), snap8::level::TextError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct World {
    stage: Arc<Stage>,
    pub(super) method: Method,
    pub(crate) state: State,
    pub(crate) coins: CellSet,
    pub(super) checkpoint: Option<Arc<Checkpoint>>,
    pub(super) status: Status,
    /// The sides on which the player was stopped in the last tick.
    pub(super) contact: IVec2,
    tick: Ticks,
    died_at: Ticks,
    deaths: u32,
}

/// What never changes during play.
#[derive(Debug, PartialEq, Eq)]
struct Stage {
    level: Level,
    /// The entities as the level places them.
    entities: Vec<Entity>,
}

/// All that decides what can happen from here until the next death. Two worlds of one level
/// with equal states have the same future, whatever their ticks, coins and checkpoints.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct State {
    pub player: Player,
    pub entities: Vec<Entity>,
    pub changes: Changes,
    /// Keys in hand.
    pub keys: u32,
}

/// Where the player comes back after dying, and what they had when they were last there.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Checkpoint {
    pub cell: Cell,
    pub coins: CellSet,
    pub used: CellSet,
    pub keys: u32,
}

/// Whether the level is still being played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Status {
    /// It is.
    Playing,
    /// The player has died. The level begins again 24 ticks later.
    Dead,
    /// The player has reached a goal. Nothing changes any more.
    Won,
}

impl World {
    /// The level at tick 0.
    pub fn new(level: Level) -> World {
        let stage = Stage { entities: entity::spawn_all(&level), level };
        World::on(Arc::new(stage), Method::Exact)
    }

    fn on(stage: Arc<Stage>, method: Method) -> World {
        let player = Player::new(stage.level.hitbox_at(stage.level.start()));
        let entities = stage.entities.clone();
        let mut world = World {
            stage,
            method,
            state: State { player, entities, changes: Changes::default(), keys: 0 },
            coins: CellSet::default(),
            checkpoint: None,
            status: Status::Playing,
            contact: IVec2::ZERO,
            tick: 0,
            died_at: 0,
            deaths: 0,
        };
        world.put_player(player.body);
        world
    }

    /// The same world, with the player moved by `method`.
    #[must_use]
    pub fn with_method(self, method: Method) -> World {
        World { method, ..self }
    }

    /// The same level and method at tick 0.
    #[must_use]
    fn restarted(&self) -> World {
        World::on(Arc::clone(&self.stage), self.method)
    }

    /// The same level and method at tick 0, with the top-left corner of the player's hitbox
    /// at `pos`. `None` if the player does not fit there, or would be in the pit.
    pub fn restarted_at(&self, pos: IVec2) -> Option<World> {
        let level = self.level();
        let body = Aabb::new(pos, level.tuning().hitbox);
        let in_range =
            (0..LIMIT).contains(&pos.x) && (-LIMIT..level.bounds().end().y).contains(&pos.y);
        (in_range && level.has_room_for(body)).then(|| {
            let mut world = self.restarted();
            world.put_player(body);
            world
        })
    }

    /// Advances one tick, with `buttons` held.
    pub fn step(&mut self, buttons: Buttons) -> Vec<Event> {
        self.step_watched(buttons, &mut ())
    }

    /// Like [`World::step`], and tells `watch` of every probe and step that moves the player.
    pub fn step_watched(&mut self, buttons: Buttons, watch: &mut impl Watch) -> Vec<Event> {
        self.tick = self.tick.saturating_add(1);
        match self.status {
            Status::Playing => {
                let events = Scene::new(self, watch).play(buttons);
                if self.status == Status::Dead {
                    self.deaths += 1;
                    self.died_at = self.tick;
                }
                events
            }
            Status::Dead if self.tick - self.died_at >= RESPAWN_TICKS => {
                self.respawn();
                vec![Event { kind: EventKind::Respawned, at: self.player().body.centre() }]
            }
            Status::Dead | Status::Won => Vec::new(),
        }
    }

    fn respawn(&mut self) {
        let World { tick, deaths, .. } = *self;
        let checkpoint = self.checkpoint.take();
        *self = World { tick, deaths, ..self.restarted() };
        if let Some(saved) = &checkpoint {
            self.coins = saved.coins.clone();
            self.state.changes.used = saved.used.clone();
            self.state.keys = saved.keys;
            self.put_player(self.level().hitbox_at(saved.cell));
        }
        self.checkpoint = checkpoint;
    }

    fn put_player(&mut self, body: Aabb) {
        self.state.player = Player::new(body);
        Scene::new(self, &mut ()).find_footing();
    }

    #[inline]
    pub(super) fn terrain(&self) -> Terrain<'_> {
        Terrain { level: self.level(), changes: &self.state.changes }
    }

    /// The level, as it was written.
    #[inline]
    pub fn level(&self) -> &Level {
        &self.stage.level
    }

    /// How the player is moved.
    pub fn method(&self) -> Method {
        self.method
    }

    /// How many ticks have been played.
    pub fn tick(&self) -> Ticks {
        self.tick
    }

    /// Whether the level is still being played.
    pub fn status(&self) -> Status {
        self.status
    }

    /// The player.
    pub fn player(&self) -> &Player {
        &self.state.player
    }

    /// The side on which the player was stopped in the last tick: -1, 0 or 1 on each axis.
    pub fn contact(&self) -> IVec2 {
        self.contact
    }

    /// Everything else that moves.
    pub fn entities(&self) -> &[Entity] {
        &self.state.entities
    }

    /// What is in `cell` now: air once a coin or key is taken, a door open or a block gone.
    /// The cell where an entity started keeps its tile.
    pub fn tile(&self, cell: Cell) -> Tile {
        match self.terrain().tile(cell) {
            Tile::Coin if self.coins.contains(cell) => Tile::Air,
            tile => tile,
        }
    }

    /// The time since the crumbling block in `cell` was stood on, until it grows back.
    pub fn crack_age(&self, cell: Cell) -> Option<Ticks> {
        self.state.changes.crack_age(cell)
    }

    /// Coins taken.
    pub fn coins(&self) -> u32 {
        self.coins.len() as u32
    }

    /// Keys in hand.
    pub fn keys(&self) -> u32 {
        self.state.keys
    }

    /// Deaths since tick 0.
    pub fn deaths(&self) -> u32 {
        self.deaths
    }

    /// The checkpoint that was reached last.
    pub fn checkpoint(&self) -> Option<Cell> {
        self.checkpoint.as_ref().map(|checkpoint| checkpoint.cell)
    }
}
