//! A ghost: the player's state on each tick of an input script, recorded so that it can be drawn
//! over the level. The solver view uses one for a route, or for a way into a trap.

use snap8::collide::{Aabb, TILE};
use snap8::level::Ticks;
use snap8::sim::{Buttons, Entity, EntityKind, Player, Script, TICK_RATE, World};

use super::job::WORK_PER_STEP;
use crate::platform::Seconds;

/// The ticks for which a looping ghost waits at the end before it starts again.
const PAUSE_AT_END: usize = 40;
/// The ticks that are left to play after [`Ghost::skip_to_ending`].
const ENDING: usize = 4 * TICK_RATE as usize;
/// How far from the player crates and platforms are recorded, and how many on each tick.
const SOLIDS_RANGE: i32 = 6 * TILE;
const MAX_SOLIDS: usize = 8;

pub struct Ghost {
    /// The player on each tick that has been recorded, from tick 0.
    pub states: Vec<Player>,
    /// On each tick, the nearby crates and platforms that have moved. The level on screen has them
    /// somewhere else, so without these the ghost would push and ride thin air.
    moved_solids: Vec<Vec<Aabb>>,
    solids_at_start: Vec<Aabb>,
    /// The world on the last tick that has been recorded.
    world: World,
    buttons: Vec<Buttons>,
    /// When the looping playback was at tick 0.
    pub(super) started_at: Seconds,
}

impl Ghost {
    /// Only tick 0 is recorded yet. [`Ghost::record_more`] does the rest without stalling a frame.
    pub fn new(start: &World, script: &Script, started_at: Seconds) -> Ghost {
        Ghost {
            states: vec![*start.player()],
            moved_solids: vec![Vec::new()],
            solids_at_start: solids_of(start).collect(),
            world: start.clone(),
            buttons: script.buttons().collect(),
            started_at,
        }
    }

    /// The length of the whole run, recorded or not.
    pub fn ticks(&self) -> Ticks {
        self.buttons.len() as Ticks
    }

    /// Records as many more ticks as take a fraction of a millisecond. Returns whether any were
    /// left.
    pub fn record_more(&mut self) -> bool {
        let recorded = self.states.len();
        // Work stands in for time: a tick costs about one unit, and one more for each entity.
        for _ in 0..=WORK_PER_STEP as usize / (1 + self.world.entities().len()) {
            let Some(player) = self.record_tick() else { break };
            let distance = |body: &Aabb| (body.pos - player.body.pos).abs().max_element();
            let near = solids_of(&self.world).filter(|body| distance(body) < SOLIDS_RANGE);
            let moved = near.filter(|body| !self.solids_at_start.contains(body));
            self.moved_solids.push(moved.take(MAX_SOLIDS).collect());
        }
        self.states.len() > recorded
    }

    /// `None` at the end of the script.
    fn record_tick(&mut self) -> Option<Player> {
        self.world.step(*self.buttons.get(self.states.len() - 1)?);
        self.states.push(*self.world.player());
        self.states.last().copied()
    }

    /// Has the first loop of the playback begin a few seconds before the end.
    pub(super) fn skip_to_ending(mut self) -> Ghost {
        let skipped = self.buttons.len().saturating_sub(ENDING);
        self.started_at -= skipped as Seconds / Seconds::from(TICK_RATE);
        self
    }

    /// The tick that the looping playback has reached at `now`. It counts on during the pause.
    pub fn playback_tick(&self, now: Seconds) -> usize {
        let elapsed = (now - self.started_at) * Seconds::from(TICK_RATE);
        elapsed as usize % (self.buttons.len() + PAUSE_AT_END)
    }

    /// The player and the moved solids on `tick`, or on the last recorded one if that is earlier.
    pub fn at(&self, tick: usize) -> (&Player, &[Aabb]) {
        let tick = tick.min(self.states.len() - 1);
        (&self.states[tick], self.moved_solids.get(tick).map_or(&[], Vec::as_slice))
    }
}

fn solids_of(world: &World) -> impl Iterator<Item = Aabb> {
    let is_solid =
        |entity: &&Entity| matches!(entity.kind, EntityKind::Crate | EntityKind::Platform);
    world.entities().iter().filter(is_solid).map(|entity| entity.body)
}
