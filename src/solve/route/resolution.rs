//! How coarsely the route search compares worlds. Those with the same key at a resolution are
//! merged there, which can lose routes, so it uses several.

use glam::IVec2;

use crate::collide::{Aabb, Cell, PX, Sub, TILE, px};
use crate::level::{Ticks, Tile};
use crate::sim::{Buttons, Entity, EntityKind, Player, World};
use crate::solve::budget::{Table, hash_of};
use crate::solve::{Problem, stepper::button_sets};

/// Moving things within this range of the player are part of the key.
const NEARBY: Sub = 4 * TILE;

/// Above this the sky is all one place.
const SKY: Sub = -8 * TILE;

type Choices = smallvec::SmallVec<[Buttons; 16]>;

pub struct Resolution {
    /// How long buttons are held.
    pub hold: Ticks,
    /// Positions are merged within squares of this side, a power of two.
    place: Sub,
    /// Speeds are merged within this much, a power of two.
    speed: Sub,
    /// Whether the places of things that move by themselves count.
    pub is_timed: bool,
    /// How strongly it avoids regions where many worlds were queued.
    pub spread: i32,
    /// Its share of the work.
    pub share: u64,
}

/// From the coarsest to the finest.
pub const RESOLUTIONS: [Resolution; 5] = [
    Resolution { hold: 4, place: px(4), speed: PX, is_timed: false, spread: 4, share: 8 },
    Resolution { hold: 4, place: px(4), speed: PX, is_timed: true, spread: 4, share: 8 },
    Resolution { hold: 2, place: px(2), speed: PX / 2, is_timed: false, spread: 4, share: 3 },
    Resolution { hold: 2, place: px(2), speed: PX / 2, is_timed: true, spread: 1, share: 2 },
    Resolution { hold: 1, place: px(1), speed: 1, is_timed: true, spread: 1, share: 1 },
];

/// For the footings between hops. Its share is for while they reach new regions.
pub const FOOTINGS: Resolution =
    Resolution { hold: 8, place: px(4), speed: 2 * PX, is_timed: true, spread: 200, share: 48 };

pub fn crates(world: &World) -> impl Iterator<Item = Aabb> {
    world.entities().iter().filter(|e| e.kind == EntityKind::Crate).map(|e| e.body)
}

/// Whether `player` stays put with no button held.
pub fn can_wait(player: &Player) -> bool {
    player.grounded || player.climbing
}

pub fn is_near_ladder(world: &World) -> bool {
    let around = world.player().body.grown(TILE / 2);
    Cell::under(around).any(|cell| world.level().tile(cell) == Tile::Ladder)
}

impl Resolution {
    /// A hash of `world`, rounded. `pickups` stands for its keys, doors and coins.
    pub fn key(&self, world: &World, pickups: u64) -> u64 {
        let key = self.key_without_crates(world, pickups);
        crates(world).fold(key, |key, body| hash_of((key, self.round(body.pos))))
    }

    /// Adds `world` to `seen`, and says whether it is new there.
    ///
    /// Crate layouts multiply, so the coarsest resolution pairs the player with each crate in
    /// turn, and takes a world as new if any pair is.
    pub fn is_new(&self, world: &World, pickups: u64, seen: &mut Table) -> bool {
        const MOST_CRATES: usize = 8;
        let is_coarsest = self.hold == RESOLUTIONS[0].hold && !self.is_timed;
        if !is_coarsest || !(2..=MOST_CRATES).contains(&crates(world).count()) {
            return seen.insert(self.key(world, pickups));
        }
        let key = self.key_without_crates(world, pickups);
        let crates = crates(world).map(|body| self.round(body.pos)).enumerate();
        crates.filter(|&one| seen.insert(hash_of((key, one)))).count() > 0
    }

    fn key_without_crates(&self, world: &World, pickups: u64) -> u64 {
        let player = world.player();
        let place = self.round(player.body.pos.max(IVec2::new(0, SKY)));
        // Rounded away from zero, so that standing is never merged with moving.
        let velocity = player.velocity + player.momentum * IVec2::X;
        let speed = (velocity.abs() + self.speed - 1) >> self.speed.ilog2();
        let timers = [player.dash, player.coyote, player.wall_lock].map(|t| t.div_ceil(self.hold));
        // A tuple hashes faster than an array.
        let timers: (_, _, _) = timers.into();
        let can_press = !player.held.has(Buttons::JUMP);
        let flags =
            (player.grounded, player.climbing, player.jumping, player.dash_spent, can_press);
        let things = self.key_of_moving_things(world);
        hash_of((place, speed * velocity.signum(), timers, flags, pickups, things))
    }

    fn round(&self, position: IVec2) -> IVec2 {
        position >> self.place.ilog2()
    }

    fn key_of_moving_things(&self, world: &World) -> u64 {
        let player = world.player();
        // A player who stands still is waiting, perhaps for something far away.
        let is_waiting = can_wait(player) && player.velocity == IVec2::ZERO;
        let around = player.body.grown(NEARBY);
        let counts = |body| self.is_timed && (is_waiting || around.overlaps(body));
        let mut key = u64::from(if self.is_timed { world.clock() / self.hold } else { 0 });
        for Entity { kind, body, velocity, clock, wait, progress, .. } in world.entities() {
            if *kind != EntityKind::Crate && counts(*body) {
                let phase = (clock + Ticks::from(*wait)) / (2 * self.hold);
                key = hash_of((key, self.round(body.pos), velocity.signum(), phase));
                // A path may cross itself, or run along itself.
                key = progress.map_or(key, |progress| hash_of((key, progress.stage())));
            } else if *kind == EntityKind::Walker {
                // Only whether it is alive counts, as it can be bounced off.
                key += 1;
            }
        }
        for &(cell, age) in &world.state.changes.cracked {
            if counts(cell.bounds()) {
                key = hash_of((key, cell, age / (4 * self.hold)));
            }
        }
        key
    }

    /// The place whose visits are counted: the player's cell, and whether they stand there.
    pub fn region(&self, world: &World, pickups: u64) -> u64 {
        let player = world.player();
        // Crate layouts are many, so only untimed resolutions tell them apart.
        let crates = crates(world).filter(|_| !self.is_timed);
        let layout = crates.fold(0, |layout, body| hash_of((layout, Cell::at(body.centre()))));
        hash_of((Cell::at(player.body.centre()), player.grounded, pickups, layout))
    }

    /// The buttons that are worth trying. Those already held come first, so that routes
    /// change buttons less often.
    pub fn choices(&self, world: &World, held: Buttons, problem: &Problem) -> Choices {
        const ARROWS: [Buttons; 3] = [Buttons::NONE, Buttons::RIGHT, Buttons::LEFT];
        let (player, abilities) = (world.player(), world.level().tuning().abilities);
        let may_jump = can_wait(player) || player.swimming || player.jumping || player.coyote > 0;
        let mut choices = Choices::from_slice(&ARROWS);
        if self.hold == 1 || may_jump || abilities.wall_jump || abilities.air_jump {
            choices.extend(ARROWS.map(|arrow| arrow | Buttons::JUMP));
        }
        let may_climb = problem.has(Tile::Ladder) && is_near_ladder(world);
        if may_climb {
            choices.extend(ARROWS.map(|arrow| arrow | Buttons::UP));
        }
        if may_climb || player.swimming {
            choices.extend(ARROWS.map(|arrow| arrow | Buttons::DOWN));
        } else if player.grounded && problem.has(Tile::OneWay) {
            choices.push(Buttons::DOWN);
        }
        if abilities.dash && !player.dash_spent {
            let aims = [Buttons::NONE, Buttons::UP, Buttons::DOWN];
            let aims = aims.into_iter().flat_map(|aim| ARROWS.map(|arrow| arrow | aim));
            choices.extend(aims.skip(1).map(|aim| aim | Buttons::DASH));
        }
        if self.is_timed && problem.has_unknown_rule {
            // An unknown rule may read any button.
            choices = button_sets().into();
        }
        choices.sort_by_key(|&choice| (choice.direction().x != held.direction().x, choice != held));
        choices
    }
}
