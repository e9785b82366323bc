//! Shares fuel and memory between the route search and the two proofs, until there is a verdict.

use crate::sim::Script;
use crate::solve::proof::{Bound, Exhaustive};
use crate::solve::route::Search;
use crate::solve::{Garbage, Problem, Proof, Stepper};

pub enum Finding {
    Route(Script),
    Proof(Proof),
    OutOfMemory,
    /// The route search has run out of worlds, and no proof is allowed.
    Nothing,
}

#[derive(Clone, Copy, PartialEq)]
enum Part {
    Search,
    Exhaustive,
    Bound,
}

#[derive(Clone)]
struct Quota {
    part: Part,
    /// Its share of the work.
    share: u64,
    /// Its share of the memory.
    memory: usize,
    /// The work it has had, but for that in which the route search was gaining.
    served: u64,
}

const QUOTAS: [Quota; 3] = [
    Quota { part: Part::Search, share: 6, memory: 10, served: 0 },
    Quota { part: Part::Exhaustive, share: 1, memory: 4, served: 4_000 },
    Quota { part: Part::Bound, share: 6, memory: 2, served: 4_000 },
];

/// The most work for which the route search runs alone. In a crowd its ticks are so dear that it
/// would not stall in time for any proof.
const HEAD_START: u64 = 1_000_000;

pub struct Scheduler {
    search: Search,
    exhaustive: Exhaustive,
    bound: Bound,
    /// The parts that can still do something.
    quotas: Vec<Quota>,
    /// The states of the route search, once it has run out of them and been freed.
    searched: Option<u64>,
}

impl Scheduler {
    pub fn new(problem: &Problem) -> Scheduler {
        // The first quota is the only one that is not a proof.
        let parts = if problem.is_taught() { QUOTAS.len() } else { 1 };
        Scheduler {
            search: Search::new(problem),
            exhaustive: Exhaustive::new(problem),
            bound: Bound::new(problem),
            quotas: QUOTAS[..parts].into(),
            searched: None,
        }
    }

    pub fn states(&self) -> u64 {
        self.searched.unwrap_or(self.search.states()) + self.exhaustive.states()
    }

    pub fn bytes(&self) -> usize {
        self.search.bytes() + self.exhaustive.bytes() + self.bound.bytes()
    }

    pub fn is_search_over(&self) -> bool {
        self.searched.is_some()
    }

    /// Whether a part is within its share of the memory. One that has ended leaves its share to
    /// the rest.
    fn has_room(&self, quota: &Quota, problem: &Problem) -> bool {
        let bytes = match quota.part {
            Part::Search => self.search.bytes(),
            Part::Exhaustive => self.exhaustive.bytes(),
            Part::Bound => self.bound.bytes(),
        };
        let shares: usize = self.quotas.iter().map(|quota| quota.memory).sum();
        bytes <= problem.memory / shares * quota.memory
    }

    /// Gives the fuel to the part that is furthest behind with its share.
    pub fn take_turn(
        &mut self,
        problem: &Problem,
        stepper: &mut Stepper,
        garbage: &mut Garbage,
    ) -> Option<Finding> {
        let is_gaining = self.search.is_gaining() && stepper.fuel.burnt < HEAD_START;
        let is_free = |quota: &Quota| quota.part == Part::Search && is_gaining;
        let ready = self.quotas.iter().enumerate().filter(|(_, one)| self.has_room(one, problem));
        let turns = ready.map(|(index, one)| (!is_free(one), one.served / one.share, index));
        let Some((is_counted, _, index)) = turns.min() else {
            return Some(if self.quotas.is_empty() {
                Finding::Nothing
            } else {
                Finding::OutOfMemory
            });
        };
        let (quota, before) = (&mut self.quotas[index], stepper.fuel.burnt);
        let (finding, is_done) = match quota.part {
            Part::Search => {
                let route = self.search.advance(problem, stepper);
                (route.map(Finding::Route), self.search.is_done())
            }
            Part::Exhaustive => {
                let search = &mut self.exhaustive;
                let route = search.advance(problem, stepper).map(Finding::Route);
                (route.or(search.proof().map(Finding::Proof)), false)
            }
            Part::Bound => {
                let proof = self.bound.advance(problem, &mut stepper.fuel, garbage);
                (proof.map(Finding::Proof), self.bound.is_done())
            }
        };
        quota.served += if is_counted { stepper.fuel.burnt - before } else { 0 };
        if is_done && self.quotas.remove(index).part == Part::Search {
            self.searched = Some(self.search.states());
            std::mem::take(&mut self.search).discard(garbage);
        }
        finding
    }

    pub fn discard(self, garbage: &mut Garbage) {
        self.search.discard(garbage);
        self.exhaustive.discard(garbage);
        self.bound.discard(garbage);
    }
}
