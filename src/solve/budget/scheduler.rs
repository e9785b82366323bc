//! Shares work and memory among the route search and the two *proofs*, which try to show that there
//! is no route, until there is a verdict.
//!
//! The route search runs alone while it keeps getting nearer to the goal. After that the turn goes
//! to whichever search has had the least work for its weight (weighted fair queuing). A turn is one
//! *slice*: a run short enough to fit in a frame. A unit of *work* costs about one tick.

use crate::sim::Script;
use crate::solve::proof::{ExhaustiveSearch, OverApproximation};
use crate::solve::route::RouteSearch;
use crate::solve::{DropQueue, Problem, Proof, Stepper};

pub enum SearchResult {
    Route(Script),
    Proof(Proof),
    OutOfMemory,
    /// The route search has run out of states, and the proofs do not cover this level.
    Nothing,
}

#[derive(Clone, Copy, PartialEq)]
enum SearchKind {
    RouteSearch,
    ExhaustiveSearch,
    OverApproximation,
}

#[derive(Clone)]
struct Quota {
    kind: SearchKind,
    /// Its share of the work, relative to the other quotas.
    weight: u64,
    /// Its share of the memory, relative to the other quotas.
    memory_weight: usize,
    /// The work that it has had, not counting the route search's turns while it made progress. The
    /// proofs begin with some, so that the route search goes first.
    work_done: u64,
}

const QUOTAS: [Quota; 3] = [
    Quota { kind: SearchKind::RouteSearch, weight: 6, memory_weight: 10, work_done: 0 },
    Quota { kind: SearchKind::ExhaustiveSearch, weight: 1, memory_weight: 4, work_done: 4_000 },
    Quota { kind: SearchKind::OverApproximation, weight: 6, memory_weight: 2, work_done: 4_000 },
];

/// The most work for which the route search runs alone. Among many entities a tick is so costly
/// that it would otherwise not stall in time for any proof to run.
const HEAD_START: u64 = 1_000_000;

pub struct Scheduler {
    search: RouteSearch,
    exhaustive: ExhaustiveSearch,
    approximation: OverApproximation,
    /// The searches that have not ended.
    quotas: Vec<Quota>,
    /// How many states the route search expanded, once it has run out of them and been freed.
    route_states: Option<u64>,
}

impl Scheduler {
    pub fn new(problem: &Problem) -> Scheduler {
        // The first quota is the only one that is not a proof.
        let count = if problem.is_covered_by_proofs() { QUOTAS.len() } else { 1 };
        Scheduler {
            search: RouteSearch::new(problem),
            exhaustive: ExhaustiveSearch::new(problem),
            approximation: OverApproximation::new(problem),
            quotas: QUOTAS[..count].into(),
            route_states: None,
        }
    }

    pub fn states(&self) -> u64 {
        self.route_states.unwrap_or(self.search.states()) + self.exhaustive.states()
    }

    pub fn bytes(&self) -> usize {
        self.search.bytes() + self.exhaustive.bytes() + self.approximation.bytes()
    }

    pub fn is_search_over(&self) -> bool {
        self.route_states.is_some()
    }

    /// Whether a search is within its share of the memory. One that has ended leaves its share to
    /// the rest.
    fn has_room(&self, quota: &Quota, problem: &Problem) -> bool {
        let bytes = match quota.kind {
            SearchKind::RouteSearch => self.search.bytes(),
            SearchKind::ExhaustiveSearch => self.exhaustive.bytes(),
            SearchKind::OverApproximation => self.approximation.bytes(),
        };
        let shares: usize = self.quotas.iter().map(|quota| quota.memory_weight).sum();
        bytes <= problem.memory / shares * quota.memory_weight
    }

    /// Gives the current slice to the search that is furthest behind its share.
    pub fn take_turn(
        &mut self,
        problem: &Problem,
        stepper: &mut Stepper,
        drop_queue: &mut DropQueue,
    ) -> Option<SearchResult> {
        let is_making_progress =
            self.search.is_making_progress() && stepper.budget.spent() < HEAD_START;
        let has_priority =
            |quota: &Quota| quota.kind == SearchKind::RouteSearch && is_making_progress;
        let ready = self.quotas.iter().enumerate().filter(|(_, one)| self.has_room(one, problem));
        let turns =
            ready.map(|(index, one)| (!has_priority(one), one.work_done / one.weight, index));
        let Some((is_counted, _, index)) = turns.min() else {
            return Some(if self.quotas.is_empty() {
                SearchResult::Nothing
            } else {
                SearchResult::OutOfMemory
            });
        };
        let (quota, before) = (&mut self.quotas[index], stepper.budget.spent());
        let (result, is_done) = match quota.kind {
            SearchKind::RouteSearch => {
                let route = self.search.advance(problem, stepper);
                (route.map(SearchResult::Route), self.search.is_done())
            }
            SearchKind::ExhaustiveSearch => {
                let search = &mut self.exhaustive;
                let route = search.advance(problem, stepper).map(SearchResult::Route);
                (route.or(search.proof().map(SearchResult::Proof)), false)
            }
            SearchKind::OverApproximation => {
                let proof = self.approximation.advance(problem, &stepper.budget, drop_queue);
                (proof.map(SearchResult::Proof), self.approximation.is_done())
            }
        };
        quota.work_done += if is_counted { stepper.budget.spent() - before } else { 0 };
        if is_done && self.quotas.remove(index).kind == SearchKind::RouteSearch {
            self.route_states = Some(self.search.states());
            std::mem::take(&mut self.search).drop_later(drop_queue);
        }
        result
    }

    /// Queues the searches' memory to be freed a piece at a time.
    pub fn drop_later(self, drop_queue: &mut DropQueue) {
        self.search.drop_later(drop_queue);
        self.exhaustive.drop_later(drop_queue);
        self.approximation.drop_later(drop_queue);
    }
}
