//! The resolutions at which the route search looks at worlds. Two worlds that look alike at a resolution
//! are merged there, which loses routes: so there are several, and none of them proves anything.

use glam::IVec2;
use smallvec::SmallVec;

use crate::collide::{Cell, PX, Sub, TILE, px};
use crate::level::{Ticks, Tile};
use crate::sim::{Buttons, Entity, EntityKind, World};
use crate::solve::budget::storage::{Table, hash_of};
use crate::solve::contents::Contents;

/// How far from the player a moving thing is told apart from itself at another time.
const NEARBY: Sub = 4 * TILE;

/// Above this the sky is all one place.
const SKY: Sub = -8 * TILE;

pub struct Resolution {
    /// How long buttons are held.
    pub hold: Ticks,
    /// Positions are merged within squares of this side, a power of two.
    place: Sub,
    /// Speeds are merged within this much, a power of two.
    speed: Sub,
    /// Whether the places of things that move by themselves count.
    pub is_timed: bool,
    /// How hard it turns from the most promising place to others, once it has tried that often.
    pub crowding_weight: i32,
    /// Its share of the work.
    pub share: u64,
}

/// From the coarsest to the finest.
pub const RESOLUTIONS: [Resolution; 5] = [
    Resolution { hold: 4, place: px(4), speed: PX, is_timed: false, crowding_weight: 4, share: 8 },
    Resolution { hold: 4, place: px(4), speed: PX, is_timed: true, crowding_weight: 4, share: 8 },
    Resolution {
        hold: 2,
        place: px(2),
        speed: PX / 2,
        is_timed: false,
        crowding_weight: 4,
        share: 3,
    },
    Resolution {
        hold: 2,
        place: px(2),
        speed: PX / 2,
        is_timed: true,
        crowding_weight: 1,
        share: 2,
    },
    Resolution { hold: 1, place: px(1), speed: 1, is_timed: true, crowding_weight: 1, share: 1 },
];

impl Resolution {
    /// What `world` looks like at this resolution. `progress` stands for its keys, doors and coins.
    pub fn look(&self, world: &World, progress: u64) -> u64 {
        self.crates(world)
            .fold(self.look_past_crates(world, progress), |look, at| hash_of((look, at)))
    }

    /// Adds `world` to `seen`, and says whether it is new there.
    ///
    /// Layouts of crates multiply, so the coarsest resolution takes them one at a time: a world is new
    /// if the player is, beside the place of any one crate.
    pub fn is_new(&self, world: &World, progress: u64, seen: &mut Table) -> bool {
        const MOST_CRATES: usize = 8;
        let is_coarsest = self.hold == RESOLUTIONS[0].hold && !self.is_timed;
        if !is_coarsest || !(2..=MOST_CRATES).contains(&self.crates(world).count()) {
            return seen.insert(self.look(world, progress));
        }
        let look = self.look_past_crates(world, progress);
        let crates = self.crates(world).enumerate();
        crates.filter(|&one| seen.insert(hash_of((look, one)))).count() > 0
    }

    fn crates(&self, world: &World) -> impl Iterator<Item = IVec2> {
        let crates = world.entities().iter().filter(|entity| entity.kind == EntityKind::Crate);
        crates.map(|entity| self.round(entity.body.pos))
    }

    fn look_past_crates(&self, world: &World, progress: u64) -> u64 {
        let player = world.player();
        let place = self.round(player.body.pos.max(IVec2::new(0, SKY)));
        // Rounded away from zero, so that standing is never merged with moving.
        let speed = (player.velocity.abs() + self.speed - 1) >> self.speed.ilog2();
        let timers = [player.dash, player.coyote, player.wall_lock].map(|t| t.div_ceil(self.hold));
        let can_press = !player.held.has(Buttons::JUMP);
        let flags = [player.grounded, player.jumping, player.dash_spent, can_press];
        let things = self.look_at_things(world);
        hash_of((place, speed * player.velocity.signum(), timers, flags, progress, things))
    }

    fn round(&self, position: IVec2) -> IVec2 {
        position >> self.place.ilog2()
    }

    fn look_at_things(&self, world: &World) -> u64 {
        let player = world.player();
        // A player who stands still is waiting, perhaps for something far away.
        let is_waiting = player.grounded && player.velocity.x == 0;
        let around = player.body.grown(NEARBY);
        let counts = |body| self.is_timed && (is_waiting || around.overlaps(body));
        let mut look = 0;
        for Entity { kind, body, velocity, clock, .. } in world.entities() {
            if *kind != EntityKind::Crate && counts(*body) {
                let phase = clock / (2 * self.hold);
                look = hash_of((look, self.round(body.pos), velocity.signum(), phase));
            } else if *kind == EntityKind::Walker {
                // One that is still there can still be bounced off.
                look += 1;
            }
        }
        for &(cell, age) in &world.state.changes.cracked {
            if counts(cell.bounds()) {
                look = hash_of((look, cell, age / (4 * self.hold)));
            }
        }
        look
    }

    /// The place whose visits are counted: the player's cell, and whether they stand there.
    pub fn region(&self, world: &World, progress: u64) -> u64 {
        let player = world.player();
        // Each layout of crates is a fresh start for some resolutions only, as there can be very many.
        let crates = world.entities().iter().filter(|entity| entity.kind == EntityKind::Crate);
        let layout = crates
            .filter(|_| !self.is_timed)
            .fold(0, |layout, entity| hash_of((layout, Cell::at(entity.body.centre()))));
        hash_of((Cell::at(player.body.centre()), player.grounded, progress, layout))
    }

    /// The buttons that are worth trying. Those that are held already come first, so that of two
    /// ways to the same place the steadier is kept.
    pub fn choices(
        &self,
        world: &World,
        held: Buttons,
        contents: &Contents,
    ) -> SmallVec<[Buttons; 16]> {
        const ARROWS: [Buttons; 3] = [Buttons::NONE, Buttons::RIGHT, Buttons::LEFT];
        let (player, abilities) = (world.player(), world.level().tuning().abilities);
        let tries_all = self.hold == 1;
        let may_jump = player.grounded || player.jumping || player.coyote > 0;
        let mut choices = SmallVec::<[Buttons; 16]>::from_slice(&ARROWS);
        if tries_all || may_jump || abilities.wall_jump || abilities.air_jump {
            choices.extend(ARROWS.map(|arrow| arrow | Buttons::JUMP));
        }
        if player.grounded && (contents.has(Tile::OneWay) || !contents.is_understood()) {
            choices.push(Buttons::DOWN);
        }
        if abilities.dash && !player.dash_spent {
            let aims = [Buttons::NONE, Buttons::UP, Buttons::DOWN];
            let aims = aims.into_iter().flat_map(|aim| ARROWS.map(|arrow| arrow | aim));
            choices.extend(aims.skip(1).map(|aim| aim | Buttons::DASH));
        }
        choices.sort_by_key(|&choice| (choice.direction().x != held.direction().x, choice != held));
        choices
    }
}
