//! The open list of the search for a *fair* route, the one that asks least of a player's timing.
//! It is bucketed by the cell in which each action ends.
//!
//! Each action is also played by copies of the player who pressed or released a key early or late.
//! It becomes a node of the search if they all survive it and stay near the player. Otherwise it
//! is rejected.
//!
//! The next action comes from the bucket that has had the least *effort*, which counts the actions
//! tried from it. Effort counts for more in mid-air, and for more the further a bucket is behind
//! the best one reached. That distance is measured in ticks along a route that is known to win.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::context::SearchContext;
use crate::collide::Cell;
use crate::level::Ticks;
use crate::sim::{Buttons, EntityKind, Script, World};
use crate::solve::budget::{ChunkedVec, HashIndex, Id, hash_of};

/// Time is cut into *phases* of [`PHASE_TICKS`], which repeat after this many: enough to cover the
/// slowest entity's round trip. Each bucket has a heap of actions for each phase.
const PHASES: usize = 12;
const PHASE_TICKS: usize = 24;
/// The effort of an action that becomes a node. That of a rejected action is 1.
const NODE_EFFORT: u32 = 8;
/// Effort counts once more for every this many ticks that a bucket is behind the best.
const LAG_TICKS: Ticks = 16;

/// Keys that are held for `ticks`, from the node `parent`.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Action {
    /// The cost of the route up to the end of this action: its ticks, and a penalty for each
    /// press or release of a key.
    pub cost: u32,
    pub parent: Id,
    pub buttons: Buttons,
    pub ticks: u8,
    /// The state in which it ends, with position, speed and time rounded. Of the actions that share
    /// one, only one is expanded.
    pub state_id: Id,
}

/// The actions that end in one cell, with the same gains, switches and cells for crates.
/// *Gains* are the tiles removed, such as keys and doors, and the required coins taken.
#[derive(Default)]
struct Bucket {
    /// By the phase in which they end, cheapest first.
    actions: [BinaryHeap<Reverse<Action>>; PHASES],
    /// How many ticks of the known route are left from here, as far as can be told.
    ticks_left: Ticks,
    /// What its effort is multiplied by.
    weight: u32,
    effort: u32,
    /// How many of its actions have become nodes. `take` alternates by this.
    turn: usize,
}

impl Bucket {
    fn is_empty(&self) -> bool {
        self.actions.iter().all(BinaryHeap::is_empty)
    }

    /// Pops an action. It alternates between the cheapest of all and the cheapest of the next
    /// phase, so that routes which wait are tried too.
    fn take(&mut self) -> Option<Action> {
        let phases = (0..PHASES).map(|phase| (phase + self.turn / 2) % PHASES);
        let mut filled = phases.filter(|&phase| !self.actions[phase].is_empty());
        let phase = match self.turn % 2 {
            0 => filled.max_by_key(|&phase| self.actions[phase].peek()),
            _ => filled.next(),
        };
        Some(self.actions[phase?].pop()?.0)
    }
}

pub struct OpenList<'a> {
    context: &'a SearchContext,
    /// The `weight` of a bucket in mid-air.
    air_weight: u32,
    /// Gives each bucket its index in `buckets`.
    ids: HashIndex,
    buckets: ChunkedVec<Bucket>,
    /// The ticks that the known route has left when it has made each number of gains.
    ticks_left_by_gains: Vec<Ticks>,
    /// The least `ticks_left` of any bucket that the search has got to.
    best_ticks_left: Ticks,
    /// The buckets that have actions left, most promising first.
    ranking: BinaryHeap<Reverse<(u32, Id)>>,
}

impl<'a> OpenList<'a> {
    /// An open list with an empty bucket for each cell that the route `known` goes through.
    pub async fn along(
        known: &Script,
        context: &'a SearchContext,
        air_weight: u32,
    ) -> OpenList<'a> {
        let (ids, buckets, ticks_left_by_gains, ranking) = Default::default();
        let best_ticks_left = known.ticks();
        let mut all = OpenList {
            context,
            air_weight,
            ids,
            buckets,
            ticks_left_by_gains,
            best_ticks_left,
            ranking,
        };
        let mut world = context.copy(&context.start);
        for (buttons, ticks_left) in known.buttons().zip((0..known.ticks()).rev()) {
            context.hold(&mut world, buttons, 1).await;
            let id = all.bucket_of(&world, ticks_left);
            all.buckets[id].ticks_left = ticks_left;
            all.ticks_left_by_gains.resize(context.gains(&world) + 1, ticks_left);
        }
        all
    }

    pub fn bytes(&self) -> usize {
        self.buckets.bytes() + self.ids.bytes()
    }

    /// The bucket for `world`. If it is new, its `ticks_left` is at most the one given.
    pub fn bucket_of(&mut self, world: &World, ticks_left: Ticks) -> Id {
        let player = world.player();
        let spent = (player.dash_spent, player.air_jumps_used);
        let stance = (Cell::at(player.body.centre()), player.grounded, spent);
        let hash = hash_of((stance, world.status(), self.context.situation(world)));
        let crates = world.entities().iter().filter(|entity| entity.kind == EntityKind::Crate);
        let hash = crates.fold(hash, |hash, one| hash_of((hash, Cell::at(one.body.centre()))));
        // Only the hash is compared, so a collision merges two buckets.
        self.ids.find_or_add(hash, |_| true).unwrap_or_else(|_| {
            let by_gains = self.ticks_left_by_gains.get(self.context.gains(world));
            let ticks_left = by_gains.map_or(ticks_left, |&most| ticks_left.min(most));
            let is_airborne = !(player.grounded || player.climbing || player.swimming);
            let weight =
                if is_airborne && self.context.is_playing(world) { self.air_weight } else { 1 };
            self.buckets.push(Bucket { ticks_left, weight, ..Bucket::default() })
        })
    }

    /// Queues an action that ends at the tick `time`.
    pub fn add(&mut self, id: Id, action: Action, time: usize) {
        if self.buckets[id].is_empty() {
            self.enqueue_bucket(id);
        }
        self.buckets[id].actions[time / PHASE_TICKS % PHASES].push(Reverse(action));
    }

    /// Pops the next action that `is_wanted` accepts, with its bucket. [`OpenList::charge`] must
    /// follow.
    pub fn take(&mut self, is_wanted: impl Fn(&Action) -> bool) -> Option<(Id, Action)> {
        loop {
            let Reverse((_, id)) = self.ranking.pop()?;
            while let Some(action) = self.buckets[id].take() {
                self.context.budget.spend(1);
                if is_wanted(&action) {
                    return Some((id, action));
                }
            }
        }
    }

    /// Counts the effort of trying an action, and gives the ticks left from its bucket.
    pub fn charge(&mut self, id: Id, was_survived: bool) -> Ticks {
        let bucket = &mut self.buckets[id];
        if was_survived {
            (self.best_ticks_left, bucket.turn) =
                (self.best_ticks_left.min(bucket.ticks_left), bucket.turn + 1);
        }
        let lag = bucket.ticks_left.saturating_sub(self.best_ticks_left) / LAG_TICKS;
        bucket.effort += (1 + lag) * if was_survived { NODE_EFFORT } else { 1 };
        if !bucket.is_empty() {
            self.enqueue_bucket(id);
        }
        self.buckets[id].ticks_left
    }

    fn enqueue_bucket(&mut self, id: Id) {
        let Bucket { effort, weight, ticks_left, .. } = self.buckets[id];
        let rank = (effort + NODE_EFFORT).saturating_mul(weight).saturating_add(ticks_left);
        self.ranking.push(Reverse((rank, id)));
    }

    /// Drops the buckets over several slices, so that no frame stalls.
    pub async fn free(self) {
        for _bucket in self.buckets.into_items() {
            self.context.budget.spend(1);
            self.context.budget.yield_if_spent().await;
        }
    }
}
