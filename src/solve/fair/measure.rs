//! Measures the *margin* of each *change* (a press or release) in a route: how many ticks early or
//! late it may be.
//!
//! One change of one key is moved, every other change stays on its own tick, and the
//! level must still be won without a death.

use super::context::SearchContext;
use super::keyboard::{changed_keys, with_key_of};
use super::{KeyChange, Timing};
use crate::collide::Cell;
use crate::level::Ticks;
use crate::sim::{Buttons, World};
use crate::solve::budget::{HashIndex, hash_of};

pub const MAX_MARGIN: usize = Timing::MAX_MARGIN as usize;
/// Ticks for which the last keys stay down after a route ends, for a player who lags behind it.
pub const EXTRA_TICKS: usize = 30;
/// A run is compared with the earlier ones once in this many ticks.
const STRIDE: usize = 6;

/// Measures the changes of one route, in order.
pub struct MarginMeter<'a> {
    context: &'a SearchContext,
    /// The route, followed by [`EXTRA_TICKS`] of its last buttons.
    buttons: Vec<Buttons>,
    /// The route's world, at most `MAX_MARGIN` ticks before the change being measured.
    cursor: World,
    /// Each tick and state that a shifted run has been through. Most runs soon rejoin an earlier
    /// one, so the cost grows with the route's length and not with its square.
    states: HashIndex,
    /// For each of `states`, whether the run through it won.
    outcomes: Vec<bool>,
}

impl<'a> MarginMeter<'a> {
    /// A meter for `buttons`, cut or lengthened to the tick on which they win. `None` if they do
    /// not win. `cursor` is any world on their way.
    pub async fn new(
        context: &'a SearchContext,
        mut buttons: Vec<Buttons>,
        cursor: &World,
    ) -> Option<MarginMeter<'a>> {
        let pad = |buttons: &mut Vec<Buttons>| {
            buttons.extend([buttons.last().copied().unwrap_or_default(); EXTRA_TICKS]);
        };
        pad(&mut buttons);
        let mut end = context.copy(cursor);
        context.play(&mut end, &buttons[elapsed(context, cursor)..]).await;
        buttons.truncate(elapsed(context, &end));
        pad(&mut buttons);
        let (states, outcomes, cursor) = (HashIndex::default(), Vec::new(), context.copy(cursor));
        context.has_finished(&end).then_some(MarginMeter {
            context,
            buttons,
            cursor,
            states,
            outcomes,
        })
    }

    pub fn route(&self) -> &[Buttons] {
        &self.buttons[..self.buttons.len() - EXTRA_TICKS]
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

    /// The buttons that are down just before `tick`.
    fn before(&self, tick: usize) -> Buttons {
        tick.checked_sub(1).map_or(self.context.held, |last| self.buttons[last])
    }

    /// Gives `change` its cell and its margin. Measuring out of order is slow, as the route is then
    /// played again from its start.
    pub async fn measure(&mut self, change: &mut KeyChange) {
        let (context, tick, key) = (self.context, change.tick as usize, change.key);
        let from = tick.saturating_sub(MAX_MARGIN);
        if elapsed(context, &self.cursor) > from {
            self.cursor = context.copy(&context.start);
        }
        let lead_in = &self.buttons[elapsed(context, &self.cursor)..from];
        context.play(&mut self.cursor, lead_in).await;
        let mut worlds = vec![context.copy(&self.cursor)];
        for &held in &self.buttons[from..tick] {
            worlds.push(context.copy(&worlds[worlds.len() - 1]));
            let last = worlds.len() - 1;
            context.hold(&mut worlds[last], held, 1).await;
        }
        change.cell = Cell::at(worlds[tick - from].player().body.centre());
        for shift in 1..=MAX_MARGIN {
            let early = (tick.saturating_sub(shift)..tick, self.buttons[tick]);
            for (ticks, key_source) in [early, (tick..tick + shift, self.before(tick))] {
                let mut world = context.copy(&worlds[ticks.start - from]);
                for &held in &self.buttons[ticks.clone()] {
                    context.hold(&mut world, with_key_of(held, key_source, key), 1).await;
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
        let (context, mut new_states) = (self.context, 0);
        let outcome = loop {
            let next = (tick + 1).next_multiple_of(STRIDE).min(self.buttons.len());
            context.play(&mut world, &self.buttons[tick..next]).await;
            tick = next;
            if !context.is_playing(&world) || tick == self.buttons.len() {
                break context.has_finished(&world);
            }
            context.budget.spend(1 + world.entities().len() / 2);
            let hash = hash_of((tick, &world.state, context.situation(&world)));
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
pub fn elapsed(context: &SearchContext, world: &World) -> usize {
    (world.tick() - context.start.tick()) as usize
}

/// The margins of `route`, if it wins.
pub async fn measure(context: &SearchContext, route: Vec<Buttons>) -> Option<Timing> {
    let mut meter = MarginMeter::new(context, route, &context.start).await?;
    let mut changes = meter.changes();
    for change in &mut changes {
        meter.measure(change).await;
    }
    Some(meter.timing(changes))
}
