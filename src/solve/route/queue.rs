//! The edges that wait their turn at one resolution of the route search.

use std::collections::{BTreeMap, VecDeque};

use super::edge::Edge;
use crate::solve::Garbage;
use crate::solve::budget::{Chunked, Table};

#[derive(Default)]
pub struct Queue {
    /// The keys of the worlds that have been offered.
    pub seen: Table,
    regions: Table,
    /// How many worlds have been queued in each region.
    visits: Chunked<u32>,
    /// By priority, lowest first.
    edges: BTreeMap<i32, VecDeque<Edge>>,
    len: usize,
    /// Its work so far, divided by its share.
    pub served: u64,
}

impl Queue {
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    pub fn bytes(&self) -> usize {
        let edges = 2 * self.len * size_of::<Edge>();
        self.seen.bytes() + self.regions.bytes() + self.visits.bytes() + edges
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

    pub fn discard(self, garbage: &mut Garbage) {
        self.seen.discard(garbage);
        self.regions.discard(garbage);
        self.visits.discard(garbage);
        garbage.add(self.edges.into_values(), |edges| edges.len() * size_of::<Edge>());
    }
}
