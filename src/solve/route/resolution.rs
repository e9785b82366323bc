//! State abstraction: how coarsely the route search compares worlds, and which buttons it tries.
//!
//! A resolution rounds a world to a *key*, and worlds with the same key are merged. That can lose
//! routes, so the search uses several resolutions at once. The trap finder borrows the coarse ones.

use glam::IVec2;

use crate::collide::{Aabb, Cell, PX, Sub, TILE, px};
use crate::level::{Ticks, Tile};
use crate::sim::{Buttons, Entity, EntityKind, Player, World};
use crate::solve::budget::{HashIndex, hash_of};
use crate::solve::{Problem, stepper::all_button_sets};

/// Moving entities within this range of the player are part of the key.
const NEARBY: Sub = 4 * TILE;

/// All heights above this have the same key.
const SKY: Sub = -8 * TILE;

type Choices = smallvec::SmallVec<[Buttons; 16]>;

pub struct Resolution {
    /// How long a *primitive action*, which is one set of buttons, is held.
    pub hold_ticks: Ticks,
    /// Positions are merged within squares of this side, a power of two.
    position_step: Sub,
    /// Speeds are merged within this much, a power of two.
    speed_step: Sub,
    /// Whether the key includes timers and the positions of entities that move by themselves.
    pub tracks_time: bool,
    /// The priority penalty for regions in which many worlds have been queued. It makes a dead end
    /// fill up and spill over.
    pub crowding_penalty: i32,
    /// Its share of the work, relative to the other resolutions.
    pub weight: u64,
}

/// From the coarsest to the finest.
pub const RESOLUTIONS: [Resolution; 5] = [
    Resolution {
        hold_ticks: 4,
        position_step: px(4),
        speed_step: PX,
        tracks_time: false,
        crowding_penalty: 4,
        weight: 8,
    },
    Resolution {
        hold_ticks: 4,
        position_step: px(4),
        speed_step: PX,
        tracks_time: true,
        crowding_penalty: 4,
        weight: 8,
    },
    Resolution {
        hold_ticks: 2,
        position_step: px(2),
        speed_step: PX / 2,
        tracks_time: false,
        crowding_penalty: 4,
        weight: 3,
    },
    Resolution {
        hold_ticks: 2,
        position_step: px(2),
        speed_step: PX / 2,
        tracks_time: true,
        crowding_penalty: 1,
        weight: 2,
    },
    Resolution {
        hold_ticks: 1,
        position_step: px(1),
        speed_step: 1,
        tracks_time: true,
        crowding_penalty: 1,
        weight: 1,
    },
];

/// For the states between *macro-actions*: whole moves, such as a jump or a drop. Its weight
/// gives way to a smaller one when they stop reaching new regions.
pub const MACRO_RESOLUTION: Resolution = Resolution {
    hold_ticks: 8,
    position_step: px(4),
    speed_step: 2 * PX,
    tracks_time: true,
    crowding_penalty: 200,
    weight: 48,
};

pub fn crates(world: &World) -> impl Iterator<Item = Aabb> {
    world.entities().iter().filter(|e| e.kind == EntityKind::Crate).map(|e| e.body)
}

/// Whether `player` stays put with no button held.
pub fn is_standing_or_climbing(player: &Player) -> bool {
    player.grounded || player.climbing
}

/// Whether a press of jump in mid-air would do anything.
pub fn has_air_jump(world: &World) -> bool {
    world.abilities().air_jump || world.player().air_jumps_used < world.air_jumps()
}

pub fn is_near_ladder(world: &World) -> bool {
    let around = world.player().body.grown(TILE / 2);
    Cell::under(around).any(|cell| world.level().tile(cell) == Tile::Ladder)
}

impl Resolution {
    /// A hash of `world`, rounded. `situation` stands for its coins and its level's memory.
    pub fn key(&self, world: &World, situation: u64) -> u64 {
        let key = self.key_without_crates(world, situation);
        crates(world).fold(key, |key, body| hash_of((key, self.round(body.pos))))
    }

    /// Adds `world` to `closed_set`, and says whether it is new there.
    ///
    /// Layouts of crates multiply, so the coarsest resolution pairs the player with each crate in
    /// turn, and takes a world as new if any pair is (a novelty test).
    pub fn is_new(&self, world: &World, situation: u64, closed_set: &mut HashIndex) -> bool {
        const MAX_CRATES: usize = 8;
        let is_coarsest = self.hold_ticks == RESOLUTIONS[0].hold_ticks && !self.tracks_time;
        if !is_coarsest || !(2..=MAX_CRATES).contains(&crates(world).count()) {
            return closed_set.insert(self.key(world, situation));
        }
        let key = self.key_without_crates(world, situation);
        let crates = crates(world).map(|body| self.round(body.pos)).enumerate();
        crates.filter(|&one| closed_set.insert(hash_of((key, one)))).count() > 0
    }

    fn key_without_crates(&self, world: &World, situation: u64) -> u64 {
        let player = world.player();
        let position = self.round(player.body.pos.max(IVec2::new(0, SKY)));
        // Rounded away from zero, so that standing is never merged with moving.
        let velocity = player.velocity + player.momentum * IVec2::X;
        let speed = (velocity.abs() + self.speed_step - 1) >> self.speed_step.ilog2();
        let timers =
            [player.dash, player.coyote, player.wall_lock].map(|t| t.div_ceil(self.hold_ticks));
        // A tuple hashes faster than an array.
        let timers: (_, _, _) = timers.into();
        let can_press = !player.held.has(Buttons::JUMP);
        let spent = (player.dash_spent, player.air_jumps_used);
        let flags = (player.grounded, player.climbing, player.jumping, spent, can_press);
        let entities = self.key_of_entities(world);
        hash_of((position, speed * velocity.signum(), timers, flags, situation, entities))
    }

    fn round(&self, position: IVec2) -> IVec2 {
        position >> self.position_step.ilog2()
    }

    fn key_of_entities(&self, world: &World) -> u64 {
        let player = world.player();
        // A player who stands still is waiting, perhaps for something far away.
        let is_waiting = is_standing_or_climbing(player) && player.velocity == IVec2::ZERO;
        let around = player.body.grown(NEARBY);
        let counts = |body| self.tracks_time && (is_waiting || around.overlaps(body));
        let mut key = u64::from(if self.tracks_time { world.clock() / self.hold_ticks } else { 0 });
        for Entity { kind, body, velocity, clock, wait, progress, .. } in world.entities() {
            if *kind != EntityKind::Crate && counts(*body) {
                let phase = (clock + Ticks::from(*wait)) / (2 * self.hold_ticks);
                key = hash_of((key, self.round(body.pos), velocity.signum(), phase));
                // A path may cross itself, or run along itself.
                key = progress.map_or(key, |progress| hash_of((key, progress.stage())));
            } else if kind.can_be_stomped() {
                // For a distant enemy, only whether it is alive counts, as it can be bounced off.
                key += 1;
            }
        }
        for &(cell, age) in &world.state.memory.timers {
            let acts_from_afar = world.level().tile(cell).attributes().has_channel;
            if counts(cell.bounds()) || (self.tracks_time && acts_from_afar) {
                key = hash_of((key, cell, age / (4 * self.hold_ticks)));
            }
        }
        key
    }

    /// The region whose visits are counted, for the crowding penalty: the player's cell, and
    /// whether they stand there. `stage` stands for what they have taken, opened and flipped.
    pub fn region(&self, world: &World, stage: u64) -> u64 {
        let player = world.player();
        // Layouts of crates are many, so the resolutions that track time ignore them here.
        let crates = crates(world).filter(|_| !self.tracks_time);
        let layout = crates.fold(0, |layout, body| hash_of((layout, Cell::at(body.centre()))));
        hash_of((Cell::at(player.body.centre()), player.grounded, stage, layout))
    }

    /// The buttons that are worth trying. Those already held come first, so that routes
    /// change buttons less often.
    pub fn choices(&self, world: &World, held: Buttons, problem: &Problem) -> Choices {
        const ARROWS: [Buttons; 3] = [Buttons::NONE, Buttons::RIGHT, Buttons::LEFT];
        let (player, abilities) = (world.player(), world.abilities());
        let may_jump = is_standing_or_climbing(player)
            || player.swimming
            || player.jumping
            || player.coyote > 0;
        let mut choices = Choices::from_slice(&ARROWS);
        if self.hold_ticks == 1 || may_jump || abilities.wall_jump || has_air_jump(world) {
            choices.extend(ARROWS.map(|arrow| arrow | Buttons::JUMP));
        }
        let may_climb = problem.has(Tile::Ladder) && is_near_ladder(world);
        if may_climb {
            choices.extend(ARROWS.map(|arrow| arrow | Buttons::UP));
        }
        if may_climb || player.swimming {
            choices.extend(ARROWS.map(|arrow| arrow | Buttons::DOWN));
        } else if (player.grounded && problem.has(Tile::OneWay)) || world.portal().is_some() {
            choices.push(Buttons::DOWN);
        }
        if abilities.dash && !player.dash_spent {
            let aims = [Buttons::NONE, Buttons::UP, Buttons::DOWN];
            let aims = aims.into_iter().flat_map(|aim| ARROWS.map(|arrow| arrow | aim));
            choices.extend(aims.skip(1).map(|aim| aim | Buttons::DASH));
        }
        if self.tracks_time && problem.has_unknown_rule {
            // A tile or an ability that the solver has not been taught may read any button.
            choices = all_button_sets().into();
        }
        choices.sort_by_key(|&choice| (choice.direction().x != held.direction().x, choice != held));
        choices
    }
}
