//! [`World`]: everything about a level being played, as plain data.

use std::sync::Arc;

use glam::IVec2;

use super::log::Log;
use super::memory::{CellSet, Lasting, Memory};
use super::tick::Tick;
use super::tiles::Terrain;
use super::{Buttons, Edition, Entity, Event, EventKind, Fact, Method, Player, entity};
use crate::collide::{Aabb, Cell, LIMIT, Watch};
use crate::level::tile::Touch;
use crate::level::{Abilities, Level, Ticks, Tile, Upgrade};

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
    setup: Arc<Setup>,
    /// The collision method: the real mover, or one of the flawed ones that are for teaching.
    method: Method,
    edition: Edition,
    pub(crate) state: State,
    pub(crate) coins: CellSet,
    pub(super) checkpoint: Option<Arc<Checkpoint>>,
    status: Status,
    /// The sides on which the player was stopped in the last tick.
    contact: IVec2,
    pub(super) tick: Ticks,
    died_at: Ticks,
    pub(super) deaths: u32,
}

/// What never changes during play.
#[derive(Debug, PartialEq, Eq)]
struct Setup {
    level: Level,
    /// The entities as the level places them.
    entities: Vec<Entity>,
    /// See [`World::cycle`].
    cycle: Ticks,
}

/// The mutable state that rules can read. The solver compares worlds by this alone: until the next
/// death, equal states have the same future, whatever their ticks, coins and checkpoints.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct State {
    pub player: Player,
    pub entities: Vec<Entity>,
    pub memory: Memory,
    /// The time, for tiles that have a `period`. It wraps round at [`World::cycle`].
    pub clock: Ticks,
}

impl State {
    pub(super) fn terrain<'a>(&'a self, level: &'a Level) -> Terrain<'a> {
        Terrain { level, memory: &self.memory }
    }
}

/// Where the player comes back after dying, and what they had when they were last there.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Checkpoint {
    pub cell: Cell,
    pub coins: CellSet,
    pub lasting: Lasting,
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
        let setup = Setup { entities: entity::spawn_all(&level), cycle: level.cycle(), level };
        World::from_setup(Arc::new(setup), Method::Exact, Edition::LATEST)
    }

    fn from_setup(setup: Arc<Setup>, method: Method, edition: Edition) -> World {
        let player = Player::new(setup.level.hitbox_at(setup.level.start()));
        let entities = setup.entities.clone();
        let mut world = World {
            setup,
            method,
            edition,
            state: State { player, entities, memory: Memory::default(), clock: 0 },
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
    #[doc(hidden)]
    #[must_use]
    pub fn with_method(self, method: Method) -> World {
        World { method, ..self }
    }

    /// The same world, played by another edition of the rules, such as an old replay needs.
    #[doc(hidden)]
    #[must_use]
    pub fn with_edition(self, edition: Edition) -> World {
        World { edition, ..self }
    }

    /// The same level, method and rules at tick 0.
    #[must_use]
    pub(crate) fn restarted(&self) -> World {
        World::from_setup(Arc::clone(&self.setup), self.method, self.edition)
    }

    /// The same level, method and rules at tick 0, with the top-left corner of the player's
    /// hitbox at `pos`. `None` if the player does not fit there, or would be below the level.
    #[doc(hidden)]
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

    /// This moment of play as tick 0 of `other`'s level, which may differ only in how the player runs
    /// and jumps. `None` after a death or a win, or if more has changed. No replay can begin there.
    #[doc(hidden)]
    pub fn retuned_as(&self, other: &World) -> Option<World> {
        let (old, new) = (self.level(), other.level());
        let is_same_place = self.setup.entities == other.setup.entities
            && old.tuning().hitbox == new.tuning().hitbox
            && old.cells().eq(new.cells());
        let setup = Arc::clone(&other.setup);
        (is_same_place && self.status == Status::Playing).then(|| World {
            setup,
            tick: 0,
            died_at: 0,
            deaths: 0,
            ..self.clone()
        })
    }

    /// Advances one tick, with `buttons` held.
    pub fn step(&mut self, buttons: Buttons) -> Vec<Event> {
        self.step_watched(buttons, &mut ())
    }

    /// Like [`World::step`], and reports to `watch` every probe and step that moves the player.
    pub fn step_watched(&mut self, buttons: Buttons, watch: &mut impl Watch) -> Vec<Event> {
        self.step_with_facts(buttons, watch, None)
    }

    /// Like [`World::step_watched`], and collects in `facts` each thing that the tick did to the
    /// player, for an [`Account`](super::Account) to put into words.
    pub(super) fn step_with_facts(
        &mut self,
        buttons: Buttons,
        watch: &mut impl Watch,
        facts: Option<&mut Vec<Fact>>,
    ) -> Vec<Event> {
        self.tick = self.tick.saturating_add(1);
        match self.status {
            Status::Playing => {
                self.state.clock = (self.state.clock + 1) % self.cycle();
                let mut events = Vec::new();
                let (status, contact) =
                    self.run_tick(&mut events, facts, watch, |tick| tick.play(buttons));
                // `contact` is `None` if the tick ended before the player's own move.
                (self.status, self.contact) = (status, contact.unwrap_or(self.contact));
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

    pub(super) fn put_player(&mut self, body: Aabb) {
        self.state.player = Player::new(body);
        self.run_tick(&mut Vec::new(), None, &mut (), |tick| {
            tick.update_channels();
            tick.place_player();
        });
    }

    fn run_tick<'a, W: Watch, T>(
        &'a mut self,
        events: &'a mut Vec<Event>,
        facts: Option<&'a mut Vec<Fact>>,
        watch: &'a mut W,
        work: impl FnOnce(&mut Tick<'a, W>) -> T,
    ) -> T {
        let log = Log::new(events, facts, &mut self.coins, &mut self.checkpoint);
        Tick::with(&self.setup.level, &mut self.state, self.method, self.edition, log, watch, work)
    }

    /// The time after which every timed tile is as it began. It is 1 if the level has none.
    pub(crate) fn cycle(&self) -> Ticks {
        self.setup.cycle
    }

    /// The time that timed tiles go by. It starts again after a death, as the entities do.
    pub fn clock(&self) -> Ticks {
        self.state.clock
    }

    /// The level, as it was written.
    #[inline]
    pub fn level(&self) -> &Level {
        &self.setup.level
    }

    /// How the player is moved.
    #[doc(hidden)]
    pub fn method(&self) -> Method {
        self.method
    }

    /// The edition of the rules that it is played by.
    #[doc(hidden)]
    pub fn edition(&self) -> Edition {
        self.edition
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

    /// Everything that moves, besides the player.
    pub fn entities(&self) -> &[Entity] {
        &self.state.entities
    }

    /// What is in `cell` now: air once a coin or key is taken, a door or a block open, or
    /// a brick broken.
    /// The cell where an entity started keeps its tile.
    pub fn tile(&self, cell: Cell) -> Tile {
        let tile = self.state.terrain(self.level()).tile(cell);
        let is_taken = tile.attributes().touch == Touch::Coin && self.coins.contains(cell);
        if is_taken { Tile::Air } else { tile }
    }

    /// The time since the timer of the tile in `cell` started, while it runs: that of a crumbling
    /// block or a timed switch.
    #[doc(hidden)]
    pub fn timer(&self, cell: Cell) -> Option<Ticks> {
        self.state.memory.timer(cell)
    }

    /// The cells whose timers are running.
    #[doc(hidden)]
    pub fn timed_tiles(&self) -> impl Iterator<Item = Cell> {
        self.state.memory.timers.iter().map(|timer| timer.0)
    }

    /// Whether the switch, plate or block in `cell` is on a channel that is flipped. A *channel*
    /// is the number that links switches and plates to their blocks.
    #[doc(hidden)]
    pub fn is_flipped(&self, cell: Cell) -> bool {
        self.state.memory.flipped.contains(self.level().channel(cell))
    }

    /// Whether the player or a crate is on the plate in `cell`.
    #[doc(hidden)]
    pub fn is_pressed(&self, cell: Cell) -> bool {
        self.state.memory.pressed_plates.contains(cell)
    }

    /// How many times the player has been given `upgrade`. Only the double jump counts past 1.
    #[doc(hidden)]
    pub fn upgrades(&self, upgrade: Upgrade) -> u8 {
        let owned = self.state.memory.lasting.upgrades;
        match upgrade {
            Upgrade::DoubleJump => owned.air_jumps,
            Upgrade::Dash => owned.dash.into(),
            Upgrade::WallJump => owned.wall_jump.into(),
        }
    }

    /// What the player may do now: the level's abilities, and those that pickups have given.
    pub fn abilities(&self) -> Abilities {
        let (mut all, given) =
            (self.level().tuning().abilities, self.state.memory.lasting.upgrades);
        all.dash |= given.dash;
        all.wall_jump |= given.wall_jump;
        all
    }

    /// How many mid-air jumps the player has between landings: the level's, and one per pickup.
    pub fn air_jumps(&self) -> u32 {
        self.level().tuning().air_jumps + u32::from(self.upgrades(Upgrade::DoubleJump))
    }

    /// Coins taken.
    pub fn coins(&self) -> u32 {
        self.coins.len() as u32
    }

    /// Keys in hand.
    pub fn keys(&self) -> u32 {
        self.state.memory.lasting.keys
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
