//! How many ticks early or late each press and release of a route may be.
//!
//! One change of one key is moved, the rest of the route is played blind and unchanged, and the
//! level must still be won without a death.

use std::ops::Range;

use snap8::sim::{Buttons, Status, World};

/// Margins are measured up to this many ticks. More than that counts as no demand at all.
pub const AMPLE: usize = 8;

/// Ticks for which the last keys stay down after a route ends, for a player who lags behind it.
pub const GRACE: usize = 30;

/// The keys that routes use: the four arrows and X. The Up key both jumps and aims.
pub fn keys() -> [Buttons; 5] {
    [Buttons::LEFT, Buttons::RIGHT, Buttons::UP | Buttons::JUMP, Buttons::DOWN, Buttons::DASH]
}

/// The keys that are pressed or released between `before` and `after`.
pub fn changed_keys(before: Buttons, after: Buttons) -> impl Iterator<Item = Buttons> {
    keys().into_iter().filter(move |&key| before & key != after & key)
}

/// `buttons`, with `key` as it is in `other`.
pub fn with_key_of(buttons: Buttons, other: Buttons, key: Buttons) -> Buttons {
    buttons.without(key) | (other & key)
}

/// The world after `buttons`, or as it was when the player died or won.
pub fn played(start: &World, buttons: impl IntoIterator<Item = Buttons>) -> World {
    let mut world = start.clone();
    for held in buttons {
        if world.status() != Status::Playing {
            break;
        }
        world.step(held);
    }
    world
}

/// A press or a release.
pub struct Change {
    /// The first tick on which `key` is in its new state.
    pub tick: usize,
    pub key: Buttons,
    /// All that was held on the tick before.
    pub before: Buttons,
}

/// Every press and release in `route`, in order.
pub fn changes(route: &[Buttons]) -> Vec<Change> {
    let previous = [Buttons::NONE].into_iter().chain(route.iter().copied());
    let at_tick = |(tick, (before, &after))| {
        changed_keys(before, after).map(move |key| Change { tick, key, before })
    };
    previous.zip(route).enumerate().flat_map(at_tick).collect()
}

/// For each change in `route`, the most ticks by which it can be moved either way. Every smaller
/// shift works too.
pub fn margins(start: &World, route: &[Buttons]) -> impl Iterator<Item = usize> {
    let last = route.last().copied().unwrap_or_default();
    let padded = [route, &[last; GRACE]].concat();
    // The world before each tick of the route as it is stored.
    let mut stored = vec![start.clone()];
    for (tick, &held) in padded.iter().enumerate() {
        stored.push(played(&stored[tick], [held]));
    }
    let wins = move |ticks: Range<usize>, like: Buttons, key: Buttons| {
        let moved = padded[ticks.clone()].iter().map(|&held| with_key_of(held, like, key));
        let mut world = played(&stored[ticks.start], moved);
        for tick in ticks.end..padded.len() {
            if world == stored[tick] {
                // Back in step, by way of a wall perhaps, so it ends as the stored run does.
                world = stored[padded.len()].clone();
            }
            if world.status() != Status::Playing {
                break;
            }
            world.step(padded[tick]);
        }
        world.status() == Status::Won
    };
    changes(route).into_iter().map(move |Change { tick, key, before }| {
        let survives = |&shift: &usize| {
            wins(tick.saturating_sub(shift)..tick, route[tick], key)
                && wins(tick..tick + shift, before, key)
        };
        (1..=AMPLE).take_while(survives).count()
    })
}

/// The narrowest of a route's margins.
pub fn narrowest(margins: &[usize]) -> usize {
    margins.iter().copied().min().unwrap_or(AMPLE)
}

/// The ticks by which a route's margins fall short of [`AMPLE`], added up.
pub fn difficulty(margins: &[usize]) -> usize {
    margins.iter().map(|margin| AMPLE - margin).sum()
}
