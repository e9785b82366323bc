//! How many ticks early or late each press and release of a route may be.
//!
//! One change of one key is moved, the rest of the route is played blind and unchanged, and the
//! level must still be won without a death.

use super::keys::{changed_keys, with_key_of};
use super::rig::Rig;
use super::{KeyChange, Timing};
use crate::collide::Cell;
use crate::level::Ticks;
use crate::sim::{Buttons, World};
use crate::solve::budget::{Table, hash_of};

pub const AMPLE: usize = Timing::AMPLE as usize;
/// Ticks for which the last keys stay down after a route ends, for a player who lags behind it.
pub const GRACE: usize = 30;
/// A run is looked up among the earlier ones once in this many ticks.
const STRIDE: usize = 6;

/// Measures the changes of one route, in order.
pub struct Gauge<'a> {
    rig: &'a Rig,
    /// The route and its grace.
    buttons: Vec<Buttons>,
    /// The route's world, at most `AMPLE` ticks before the change being measured.
    cursor: World,
    /// Each tick and state that a run has been through. Most runs soon fall in with an earlier
    /// one, so the cost grows with the route's length and not with its square.
    states: Table,
    /// Whether that run won.
    outcomes: Vec<bool>,
}

impl<'a> Gauge<'a> {
    /// For `buttons`, cut or drawn out to the tick on which they win, if they do. `cursor` is a
    /// world on their way.
    pub async fn new(rig: &'a Rig, mut buttons: Vec<Buttons>, cursor: &World) -> Option<Gauge<'a>> {
        let pad = |buttons: &mut Vec<Buttons>| {
            buttons.extend([buttons.last().copied().unwrap_or_default(); GRACE]);
        };
        pad(&mut buttons);
        let mut end = rig.copy(cursor);
        rig.play(&mut end, &buttons[elapsed(rig, cursor)..]).await;
        buttons.truncate(elapsed(rig, &end));
        pad(&mut buttons);
        let (states, outcomes, cursor) = (Table::default(), Vec::new(), rig.copy(cursor));
        rig.has_finished(&end).then_some(Gauge { rig, buttons, cursor, states, outcomes })
    }

    pub fn route(&self) -> &[Buttons] {
        &self.buttons[..self.buttons.len() - GRACE]
    }

    /// Every press and release, yet to be measured.
    pub fn changes(&self) -> Vec<KeyChange> {
        let mut changes = Vec::new();
        for (tick, &after) in self.route().iter().enumerate() {
            changes.extend(changed_keys(self.before(tick), after).map(|key| {
                let is_press = after & key != Buttons::NONE;
                KeyChange { tick: tick as Ticks, cell: Cell::default(), margin: 0, key, is_press }
            }));
        }
        changes
    }

    fn before(&self, tick: usize) -> Buttons {
        tick.checked_sub(1).map_or(self.rig.held, |last| self.buttons[last])
    }

    /// Gives `change` its cell and its margin. Going back to an earlier change costs a replay.
    pub async fn measure(&mut self, change: &mut KeyChange) {
        let (rig, tick, key) = (self.rig, change.tick as usize, change.key);
        let from = tick.saturating_sub(AMPLE);
        if elapsed(rig, &self.cursor) > from {
            self.cursor = rig.copy(&rig.start);
        }
        let lead_in = &self.buttons[elapsed(rig, &self.cursor)..from];
        rig.play(&mut self.cursor, lead_in).await;
        let mut worlds = vec![rig.copy(&self.cursor)];
        for &held in &self.buttons[from..tick] {
            worlds.push(rig.copy(&worlds[worlds.len() - 1]));
            let last = worlds.len() - 1;
            rig.hold(&mut worlds[last], held, 1).await;
        }
        change.cell = Cell::at(worlds[tick - from].player().body.centre());
        for shift in 1..=AMPLE {
            let early = (tick.saturating_sub(shift)..tick, self.buttons[tick]);
            for (ticks, like) in [early, (tick..tick + shift, self.before(tick))] {
                let mut world = rig.copy(&worlds[ticks.start - from]);
                for &held in &self.buttons[ticks.clone()] {
                    rig.hold(&mut world, with_key_of(held, like, key), 1).await;
                }
                if !self.wins(world, ticks.end).await {
                    return;
                }
            }
            change.margin += 1;
        }
    }

    /// Whether the route wins from `world`, on `tick`.
    async fn wins(&mut self, mut world: World, mut tick: usize) -> bool {
        let (rig, mut new_states) = (self.rig, 0);
        let outcome = loop {
            let next = (tick + 1).next_multiple_of(STRIDE).min(self.buttons.len());
            rig.play(&mut world, &self.buttons[tick..next]).await;
            tick = next;
            if !rig.is_playing(&world) || tick == self.buttons.len() {
                break rig.has_finished(&world);
            }
            rig.count(1 + world.entities().len() / 2);
            let hash = hash_of((tick, &world.state, rig.hash_of_pickups(&world)));
            match self.states.find_or_add(hash, |_| true) {
                Ok(known) => break self.outcomes[known as usize],
                Err(_) => new_states += 1,
            }
        };
        self.outcomes.resize(self.outcomes.len() + new_states, outcome);
        outcome
    }

    pub fn timing(&self, changes: Vec<KeyChange>) -> Timing {
        Timing { route: self.route().iter().copied().collect(), changes }
    }
}

/// The ticks from the start to `world`.
pub fn elapsed(rig: &Rig, world: &World) -> usize {
    (world.tick() - rig.start.tick()) as usize
}

/// The margins of `route`, if it wins.
pub async fn measure(rig: &Rig, route: Vec<Buttons>) -> Option<Timing> {
    let mut gauge = Gauge::new(rig, route, &rig.start).await?;
    let mut changes = gauge.changes();
    for change in &mut changes {
        gauge.measure(change).await;
    }
    Some(gauge.timing(changes))
}
