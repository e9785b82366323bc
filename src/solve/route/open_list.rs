//! The open list and the closed set of one resolution of the route search, or of its macro-actions
//! (whole moves, such as a jump). A *resolution* is how coarsely states are rounded to keys.

use std::collections::{BTreeMap, VecDeque};

use super::edge::Edge;
use crate::solve::DropQueue;
use crate::solve::budget::{ChunkedVec, HashIndex};

#[derive(Default)]
pub struct OpenList {
    /// The keys of the states that have been queued.
    pub closed_set: HashIndex,
    /// Gives each region its index in `visits`. A *region* is a hash of the player's cell and a
    /// little more, such as what they have picked up.
    regions: HashIndex,
    /// How many worlds have been queued in each region.
    visits: ChunkedVec<u32>,
    /// A bucket queue, by priority. The lowest goes first.
    edges: BTreeMap<i32, VecDeque<Edge>>,
    len: usize,
    /// Its work so far, divided by the share that it is due. The list with the least goes next.
    pub work_done: u64,
}

impl OpenList {
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    pub fn bytes(&self) -> usize {
        let edges = 2 * self.len * size_of::<Edge>();
        self.closed_set.bytes() + self.regions.bytes() + self.visits.bytes() + edges
    }

    /// Counts a visit to `region`, and gives the number before it.
    pub fn visit(&mut self, region: u64) -> u32 {
        let region = self.regions.find_or_add(region, |_| true);
        let region = region.unwrap_or_else(|_| self.visits.push(0));
        self.visits[region] += 1;
        self.visits[region] - 1
    }

    /// Queues `edge` after the others of its priority.
    pub fn push_back(&mut self, priority: i32, edge: Edge) {
        self.edges.entry(priority).or_default().push_back(edge);
        self.len += 1;
    }

    /// Queues `edge` before the others of its priority.
    pub fn push_front(&mut self, priority: i32, edge: Edge) {
        self.edges.entry(priority).or_default().push_front(edge);
        self.len += 1;
    }

    pub fn pop(&mut self) -> Option<Edge> {
        let mut best = self.edges.first_entry()?;
        let edge = best.get_mut().pop_front();
        if best.get().is_empty() {
            best.remove();
        }
        self.len -= 1;
        edge
    }

    /// Hands its memory to `drop_queue`, which frees it a piece at a time.
    pub fn drop_later(self, drop_queue: &mut DropQueue) {
        self.closed_set.drop_later(drop_queue);
        self.regions.drop_later(drop_queue);
        self.visits.drop_later(drop_queue);
        drop_queue.add(self.edges.into_values(), |edges| edges.len() * size_of::<Edge>());
    }
}
