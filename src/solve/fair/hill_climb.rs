//! Widens a route's margins by hill climbing: it makes small edits, and keeps those that help.
//!
//! A *change* is one press or release of a key, and its *margin* is how many ticks early or late it
//! may be. The functions are `async` only so that they can pause when their work budget runs out.

use super::context::SearchContext;
use super::keyboard::with_key_of;
use super::measure::{MAX_MARGIN, MarginMeter};
use super::{KeyChange, Timing};
use crate::level::Ticks;
use crate::sim::{Buttons, World};

/// A *variant*, or edited route, is measured first within this many ticks of where it differs.
const NEARBY: Ticks = 24;

/// What hill climbing minimises. Each tick less of margin doubles a change's cost, so the tightest
/// count most, and every change costs a little.
pub fn timing_cost<'a>(changes: impl IntoIterator<Item = &'a KeyChange>) -> u32 {
    changes.into_iter().map(|change| 1 << (Timing::MAX_MARGIN - change.margin)).sum()
}

/// Tries variants at each change of `best`, the tightest first, until none helps or the work spent
/// reaches `deadline`.
pub async fn hill_climb(context: &SearchContext, mut best: Timing, deadline: u64) -> Timing {
    let mut tried: Vec<(Ticks, Buttons)> = Vec::new();
    while context.is_before(deadline) {
        context.budget.spend(best.changes.len() * (1 + tried.len() / 64));
        let untried = best.changes.iter().filter(|one| !tried.contains(&(one.tick, one.key)));
        let Some(&change) = untried.min_by_key(|change| change.margin) else { break };
        tried.push((change.tick, change.key));
        if let Some(better) = better_at(context, &best, change, deadline).await {
            // The changes near the edit are worth trying again.
            tried.retain(|(tick, _)| tick + NEARBY < change.tick || *tick > change.tick + NEARBY);
            best = better;
        }
    }
    best
}

async fn better_at(
    context: &SearchContext,
    best: &Timing,
    change: KeyChange,
    deadline: u64,
) -> Option<Timing> {
    let route: Vec<Buttons> = best.route.buttons().collect();
    let shared_ticks = (change.tick.saturating_sub(NEARBY) as usize).saturating_sub(MAX_MARGIN);
    let mut shared_world = context.copy(&context.start);
    context.play(&mut shared_world, &route[..shared_ticks]).await;
    for variant in variants(&route, change, context.held) {
        let better = if_better(context, variant, &shared_world, change.tick, best).await;
        if better.is_some() || !context.is_before(deadline) {
            return better;
        }
    }
    None
}

/// The timing of `variant`, if it is easier than `best` both near `tick` and as a whole.
/// `shared_world` is a world from before the two routes differ.
async fn if_better(
    context: &SearchContext,
    variant: Vec<Buttons>,
    shared_world: &World,
    tick: Ticks,
    best: &Timing,
) -> Option<Timing> {
    let is_near = |change: &&KeyChange| change.tick.abs_diff(tick) <= NEARBY;
    let mut meter = MarginMeter::new(context, variant, shared_world).await?;
    let mut changes = meter.changes();
    // Measure the changes near `tick` first, so that a poor variant is rejected early.
    let earlier = changes.partition_point(|change| change.tick + NEARBY < tick);
    changes.rotate_left(earlier);
    let near = changes.iter().filter(is_near).count();
    let to_beat = [timing_cost(best.changes.iter().filter(is_near)), timing_cost(&best.changes)];
    let (narrowest, mut so_far) = (best.margin(), 0);
    for (index, change) in changes.iter_mut().enumerate() {
        meter.measure(change).await;
        so_far += timing_cost([&*change]);
        if change.margin < narrowest || so_far >= to_beat[usize::from(index >= near)] {
            return None;
        }
    }
    changes.rotate_right(earlier);
    Some(meter.timing(changes))
}

/// Routes with `change` undone, moved alone, or moved with all that follows. `held` is the keys
/// that are down before the first tick.
fn variants(route: &[Buttons], change: KeyChange, held: Buttons) -> Vec<Vec<Buttons>> {
    let (tick, key) = (change.tick as usize, change.key);
    let before = tick.checked_sub(1).map_or(held, |last| route[last]);
    let with_key = |from: usize, to: usize, like: Buttons| {
        let mut variant = route.to_vec();
        let ticks = &mut variant[from..to.min(route.len())];
        ticks.iter_mut().for_each(|held| *held = with_key_of(*held, like, key));
        variant
    };
    let lasts = route[tick..].iter().take_while(|&&held| held & key == route[tick] & key).count();
    let mut variants = vec![with_key(tick, tick + lasts, before)];
    // A change with the widest margin can only be improved by leaving it out.
    for shift in [3, 1].into_iter().filter(|_| change.margin < Timing::MAX_MARGIN) {
        let earlier = tick.saturating_sub(shift);
        variants.push(with_key(earlier, tick, route[tick]));
        variants.push(with_key(tick, tick + shift, before));
        variants.push([&route[..earlier], &route[tick..]].concat());
        variants.push([&route[..tick], &vec![before; shift], &route[tick..]].concat());
    }
    variants
}
