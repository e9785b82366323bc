//! The state in a node of the search for a forgiving route: the player's world, with a *mistimed
//! run* for each way in which one press or release so far could have been early or late.
//!
//! A mistimed run that lies between two others is dropped, which leaves a handful in place of
//! hundreds. That can miss a danger between the two, so a route's margins always come from
//! `measure`.

use super::context::SearchContext;
use super::keyboard::{changed_keys, with_key_of};
use super::measure::EXTRA_TICKS;
use crate::collide::{Sub, px};
use crate::sim::{Buttons, Status, World};
use crate::solve::budget::heap_bytes;

/// The mistakes of timing that a route must survive.
#[derive(Clone, Copy)]
pub struct Tolerance {
    /// The ticks by which a press or a release may be early or late.
    pub margin: usize,
    /// Whether every shift smaller than the margin is played too. That is slower, and seldom
    /// matters.
    pub is_thorough: bool,
}

pub struct RunSet {
    pub world: World,
    /// The keys that are down.
    pub held: Buttons,
    /// The world as it was `margin` ticks ago, where the runs that are early branch off. There is
    /// none at the start.
    earlier: Option<World>,
    mistimed: Vec<World>,
}

impl RunSet {
    pub fn at_start(context: &SearchContext) -> RunSet {
        RunSet {
            world: context.copy(&context.start),
            held: context.held,
            earlier: None,
            mistimed: Vec::new(),
        }
    }

    pub fn bytes(&self) -> usize {
        (2 + self.mistimed.capacity()) * (size_of::<World>() + heap_bytes(&self.world))
    }

    /// The runs after holding `held` for `ticks`, which is at least the margin. `None` if a
    /// mistimed run dies or falls out of step. It is `async` so that it can pause when the solver's
    /// budget of work is spent.
    pub async fn after(
        &self,
        context: &SearchContext,
        held: Buttons,
        ticks: usize,
        tolerance: Tolerance,
    ) -> Option<RunSet> {
        let margin = tolerance.margin;
        let mut earlier = context.copy(&self.world);
        context.hold(&mut earlier, held, ticks - margin).await;
        let mut world = context.copy(&earlier);
        context.hold(&mut world, held, margin).await;
        // A run that lags behind a win gets some more time to reach the goal.
        let ticks = ticks + if world.status() == Status::Won { EXTRA_TICKS } else { 0 };
        let mut next = RunSet { world, held, earlier: Some(earlier), mistimed: Vec::new() };

        // For each mistimed run: its world, its keys while one is wrong, and its ticks with the old
        // keys, the wrong keys and the new keys.
        let mut runs = Vec::new();
        for by in (if tolerance.is_thorough { 1 } else { margin }..=margin).rev() {
            for key in changed_keys(self.held, held) {
                runs.push((&self.world, with_key_of(held, self.held, key), [0, by, ticks - by]));
                let (early, lengths) =
                    (with_key_of(self.held, held, key), [margin - by, by, ticks]);
                runs.extend(self.earlier.iter().map(|earlier| (earlier, early, lengths)));
            }
        }
        runs.extend(self.mistimed.iter().map(|run| (run, held, [0, 0, ticks])));
        for (from, mistake, lengths) in runs {
            let mut run = context.copy(from);
            for (buttons, ticks) in [self.held, mistake, held].into_iter().zip(lengths) {
                context.hold(&mut run, buttons, ticks).await;
            }
            if !next.is_followed_by(&run, context, margin as i32) {
                return None;
            }
            next.add(run);
        }
        Some(next)
    }

    /// Whether `run` is still doing what the player does. One that is not would fail later.
    fn is_followed_by(&self, run: &World, context: &SearchContext, margin: i32) -> bool {
        if self.world.status() == Status::Won {
            return context.has_finished(run);
        }
        let (player, earlier) = (self.world.player(), self.earlier.as_ref().unwrap_or(&self.world));
        let apart = (run.player().body.pos - player.body.pos).abs();
        let is_settled = player.grounded && earlier.player().grounded;
        // About what running and falling cover in the margin, and a little more.
        (context.is_playing(run) || context.has_finished(run))
            && apart.x <= px(5 + 2 * margin)
            && apart.y <= px(if is_settled { 2 + margin } else { 5 + 5 * margin })
            && context.gains(run) >= context.gains(earlier)
    }

    /// Adds a mistimed run. Of those that differ only in the player's x, it keeps the outer two.
    fn add(&mut self, run: World) {
        let x = |world: &World| -> Sub { world.player().body.pos.x };
        let alike = self.mistimed.iter().chain([&self.world]).filter(|one| is_alike(one, &run));
        let span = |(low, high): (Sub, Sub), x: Sub| (low.min(x), high.max(x));
        let (low, high) = alike.map(x).fold((Sub::MAX, Sub::MIN), span);
        if !(low..=high).contains(&x(&run)) {
            let (low, high) = span((low, high), x(&run));
            self.mistimed.retain(|one| [low, high].contains(&x(one)) || !is_alike(one, &run));
            self.mistimed.push(run);
        }
    }
}

/// Whether two worlds are the same, but for the player's x.
fn is_alike(one: &World, other: &World) -> bool {
    let mut player = *one.player();
    player.body.pos.x = other.player().body.pos.x;
    player == *other.player() && one.entities() == other.entities()
}
