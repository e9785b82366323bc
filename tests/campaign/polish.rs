//! Widens a route's margins, by making small changes and keeping those that help.

use snap8::sim::{Buttons, Status, World};

use crate::margin::{AMPLE, GRACE, changes, margins, narrowest, played, with_key_of};

/// The most rounds of trying every small change.
const ROUNDS: usize = 4;
/// A variant is given up once its strain so far is this much above the route's at the same point.
const PATIENCE: usize = 24;

/// A route that wins like `route`, and whose narrowest margin is no narrower.
pub fn polish(start: &World, mut route: Vec<Buttons>) -> Vec<Buttons> {
    let mut best: Vec<usize> = margins(start, &route).collect();
    for _ in 0..ROUNDS {
        let before = strain(&best);
        let mut index = 0;
        while let Some(&margin) = best.get(index) {
            // A change with an ample margin can only be bettered by not being made.
            let worth_trying = if margin == AMPLE { 1 } else { usize::MAX };
            let better =
                variants(&route, index).into_iter().take(worth_trying).find_map(|variant| {
                    let variant = until_won(start, variant)?;
                    let found = if_better(margins(start, &variant), &best)?;
                    Some((variant, found))
                });
            match better {
                Some(better) => (route, best) = better,
                None => index += 1,
            }
        }
        if strain(&best) == before {
            break;
        }
    }
    route
}

/// All of `margins`, if they are better than `best`. Measuring is slow, so this stops early.
fn if_better(margins: impl Iterator<Item = usize>, best: &[usize]) -> Option<Vec<usize>> {
    let mut found = Vec::new();
    for margin in margins {
        found.push(margin);
        let to_beat = strain(&best[..found.len().min(best.len())]) + PATIENCE;
        if margin < narrowest(best) || strain(&found) >= to_beat.min(strain(best)) {
            return None;
        }
    }
    Some(found)
}

/// Squared, so that one narrow margin is worse than two middling ones. Every press costs a little.
fn strain(margins: &[usize]) -> usize {
    margins.iter().map(|margin| 2 + (AMPLE - margin).pow(2)).sum()
}

/// Routes with the change of key `index` undone, moved alone, or moved with all that follows.
fn variants(route: &[Buttons], index: usize) -> Vec<Vec<Buttons>> {
    let change = &changes(route)[index];
    let (tick, key) = (change.tick, change.key);
    let with_key = |from: usize, to: usize, like: Buttons| {
        let mut variant = route.to_vec();
        let ticks = &mut variant[from..to.min(route.len())];
        ticks.iter_mut().for_each(|held| *held = with_key_of(*held, like, key));
        variant
    };
    let lasts = route[tick..].iter().take_while(|&&held| held & key == route[tick] & key).count();
    let mut variants = vec![with_key(tick, tick + lasts, change.before)];
    for shift in [3, 1] {
        let earlier = tick.saturating_sub(shift);
        variants.push(with_key(earlier, tick, route[tick]));
        variants.push(with_key(tick, tick + shift, change.before));
        variants.push([&route[..earlier], &route[tick..]].concat());
        variants.push([&route[..tick], &vec![change.before; shift], &route[tick..]].concat());
    }
    variants
}

/// `route`, cut or drawn out to the tick on which it wins, if it does.
pub fn until_won(start: &World, mut route: Vec<Buttons>) -> Option<Vec<Buttons>> {
    route.extend([*route.last()?; GRACE]);
    let end = played(start, route.iter().copied());
    route.truncate(end.tick() as usize);
    (end.status() == Status::Won).then_some(route)
}
