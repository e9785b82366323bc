//! Respawning after a death.
//!
//! A respawn puts every entity back at its start, which may be on top of the checkpoint. So the
//! respawn is simulated first, and the level is fast-forwarded until the player can survive it.

use std::iter::successors;

use glam::ivec2;

use super::world::Checkpoint;
use super::{Buttons, Rule, Status, TICK_RATE, World};
use crate::collide::{Aabb, TILE};
use crate::controller::REACTION_TICKS;
use crate::level::Ticks;

/// How long a player must live for a respawn to count as survived.
const SAFE_TICKS: Ticks = TICK_RATE;
/// A player who is still in the air after this long is not falling out of the level.
const LONGEST_FALL: Ticks = 10 * TICK_RATE;
/// The level is fast-forwarded by this much at a time.
const SKIP_TICKS: Ticks = 15;
/// The most times that it is fast-forwarded.
const MAX_SKIPS: usize = 40;
/// A limit on the simulated respawns, multiplied by the entities in each, so that a crowded level
/// does not stall.
const MAX_WORK: usize = 8000;

impl World {
    pub(super) fn respawn(&mut self) {
        let World { tick, deaths, .. } = *self;
        let back = self.checkpoint.as_ref().and_then(|saved| self.return_to(saved));
        let checkpoint = self.checkpoint.take().filter(|_| back.is_some());
        *self = back.unwrap_or_else(|| self.restarted());
        (self.tick, self.deaths, self.checkpoint) = (tick, deaths, checkpoint);
    }

    /// The world with the player at a checkpoint. It is fast-forwarded until standing still is
    /// safe. Failing that, it is not fast-forwarded at all, provided that some simple move escapes.
    /// `None` if the player would always die.
    fn return_to(&self, saved: &Checkpoint) -> Option<World> {
        let mut fresh = self.restarted();
        fresh.coins = saved.coins.clone();
        fresh.state.memory.lasting = saved.lasting.clone();
        let body = self.level().hitbox_at(saved.cell);
        let at_once = fresh.with_player(body);
        // Only an old replay is played without this rule.
        if !self.edition().has(Rule::SafeRespawn) {
            return at_once;
        }
        let trials = (MAX_WORK / fresh.entities().len().max(1)).max(1);
        let times = successors(Some(fresh), |world| Some(world.fast_forwarded()));
        let mut waited = times.take(trials.min(MAX_SKIPS)).filter_map(|at| at.with_player(body));
        let safe = waited.find(|world| world.is_survived(Buttons::NONE, 0));
        safe.or(at_once.filter(|world| {
            escapes().take(trials).any(|(buttons, ticks)| world.is_survived(buttons, ticks))
        }))
    }

    /// The same world with the player at `body`, if there is room.
    fn with_player(&self, body: Aabb) -> Option<World> {
        let is_taken =
            self.entities().iter().any(|it| it.kind.is_solid() && it.body.overlaps(body));
        let mut world = self.clone();
        world.put_player(body);
        (!is_taken).then_some(world)
    }

    /// The world a little later, with the player out of the way in the sky.
    fn fast_forwarded(&self) -> World {
        let mut world = self.clone();
        world.put_player(Aabb::new(ivec2(0, -2048 * TILE), ivec2(1, 1)));
        (0..SKIP_TICKS).for_each(|_| drop(world.step(Buttons::NONE)));
        world
    }

    /// Whether the player survives by holding `buttons` for `ticks`, after a human's reaction time.
    fn is_survived(&self, buttons: Buttons, ticks: Ticks) -> bool {
        let mut world = self.clone();
        for tick in 0..LONGEST_FALL {
            let has_footing = world.player().grounded || world.player().climbing;
            if world.status() != Status::Playing || (has_footing && tick >= SAFE_TICKS) {
                break;
            }
            let is_held = (REACTION_TICKS..REACTION_TICKS + ticks).contains(&tick);
            world.step(if is_held { buttons } else { Buttons::NONE });
        }
        world.status() != Status::Dead
    }
}

/// The simple ways out of danger: buttons, and how long to hold them.
fn escapes() -> impl Iterator<Item = (Buttons, Ticks)> {
    let up = Buttons::UP | Buttons::JUMP;
    let moves = [up, up | Buttons::DASH, Buttons::NONE];
    let moves = moves.into_iter().flat_map(|all| [all, all | Buttons::LEFT, all | Buttons::RIGHT]);
    moves.flat_map(|buttons| [10, 20, 45].map(|ticks| (buttons, ticks)))
}
