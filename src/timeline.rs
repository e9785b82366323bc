//! A world's history: step forward, go back to any tick, and play on from there.
//!
//! The simulation is deterministic, so the past is not stored. It is played again, from the
//! nearest of the snapshots that are kept at intervals. The buttons cost one byte a tick.

use crate::collide::Watch;
use crate::level::Ticks;
use crate::replay::Replay;
use crate::sim::{Buttons, Event, World};

/// Ticks between snapshots of the world, until there are too many.
const FIRST_SPACING: usize = 30;
/// Past this many snapshots, every second one is dropped. Memory stays bounded, and the whole
/// history stays within reach.
const MAX_SNAPSHOTS: usize = 1200;
/// The most entities in all the snapshots together, which lowers that number for crowded levels.
const MAX_SNAPSHOT_ENTITIES: usize = 2_000_000;

/// A world, and every tick that led to it.
///
/// ```
/// use snap8::level::Level;
/// use snap8::sim::{Buttons, World};
/// use snap8::timeline::Timeline;
///
/// let start = World::new(Level::parse("P...\n####")?);
/// let mut timeline = Timeline::new(start.clone());
/// timeline.step(Buttons::RIGHT, &mut ());
/// timeline.seek(0, &mut ());
/// assert_eq!(timeline.world(), &start);
/// # Ok::<(), snap8::level::TextError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Timeline {
    now: World,
    /// How many of `buttons` have been played to reach `now`.
    played: usize,
    buttons: Vec<Buttons>,
    /// Snapshot `n` is the world after `n * spacing` ticks.
    snapshots: Vec<World>,
    spacing: usize,
}

impl Timeline {
    /// A history that begins with `world`.
    pub fn new(world: World) -> Timeline {
        let snapshots = vec![world.clone()];
        Timeline { now: world, played: 0, buttons: Vec::new(), snapshots, spacing: FIRST_SPACING }
    }

    /// The world at the present tick.
    pub fn world(&self) -> &World {
        &self.now
    }

    /// The present tick, counted from the start of the history.
    pub fn position(&self) -> Ticks {
        self.played as Ticks
    }

    /// The last tick that has been played. It is after the present if that has been rewound to.
    pub fn end(&self) -> Ticks {
        self.buttons.len() as Ticks
    }

    /// The world at `tick`, or at the last tick played if it is past that.
    pub fn world_at(&self, tick: Ticks) -> World {
        let tick = tick.min(self.end()) as usize;
        self.play_through(tick, tick, |_| {})
    }

    /// The buttons of every tick that led to the present.
    pub fn buttons(&self) -> &[Buttons] {
        &self.buttons[..self.played]
    }

    /// The buttons that were held next, if the present has been rewound to.
    pub fn next_buttons(&self) -> Option<Buttons> {
        self.buttons.get(self.played).copied()
    }

    /// Plays one tick. Buttons that differ from those held here before replace the old future.
    pub fn step(&mut self, buttons: Buttons, watch: &mut impl Watch) -> Vec<Event> {
        if self.next_buttons() != Some(buttons) {
            self.buttons.truncate(self.played);
            self.buttons.push(buttons);
            self.snapshots.truncate(self.played / self.spacing + 1);
        }
        let events = self.now.step_watched(buttons, watch);
        self.played += 1;
        if self.played == self.snapshots.len() * self.spacing {
            self.keep_snapshot();
        }
        events
    }

    fn keep_snapshot(&mut self) {
        self.snapshots.push(self.now.clone());
        let room = MAX_SNAPSHOTS.min(MAX_SNAPSHOT_ENTITIES / self.now.entities().len().max(1));
        if self.snapshots.len() > room.max(2) {
            self.snapshots = std::mem::take(&mut self.snapshots).into_iter().step_by(2).collect();
            self.spacing *= 2;
        }
    }

    /// Makes `tick` the present, or the last tick played if it is past that.
    /// `watch` gets the mover's reports for the one tick that leads to it.
    pub fn seek(&mut self, tick: Ticks, watch: &mut impl Watch) {
        self.played = self.buttons.len().min(tick as usize);
        let before = self.played.saturating_sub(1);
        self.now = self.play_through(before, before, |_| {});
        if self.played > 0 {
            self.now.step_watched(self.buttons[before], watch);
        }
    }

    /// Calls `visit` with the worlds of up to `ticks` ticks before the present, oldest first.
    pub fn recent(&self, ticks: Ticks, visit: impl FnMut(&World)) {
        self.play_through(self.played.saturating_sub(ticks as usize), self.played, visit);
    }

    /// The world at tick `end`, calling `visit` with each world from tick `first` until just before
    /// it.
    fn play_through(&self, first: usize, end: usize, mut visit: impl FnMut(&World)) -> World {
        let snapshot = first / self.spacing;
        let mut world = self.snapshots[snapshot].clone();
        for tick in snapshot * self.spacing..end {
            if tick >= first {
                visit(&world);
            }
            world.step(self.buttons[tick]);
        }
        world
    }

    /// Everything up to the present, as a replay. The history must begin at tick 0.
    pub fn replay(&self) -> Replay {
        Replay::record(&self.snapshots[0], self.buttons().iter().copied())
    }
}
