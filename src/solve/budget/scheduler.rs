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

#[derive(Clone, Copy)]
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
    /// Its share of the memory, in sixteenths.
    memory: usize,
    /// The work it has had. Most levels have a route, so the proofs start above 0.
    served: u64,
}

const QUOTAS: [Quota; 3] = [
    Quota { part: Part::Search, share: 6, memory: 10, served: 0 },
    Quota { part: Part::Exhaustive, share: 1, memory: 4, served: 20_000 },
    Quota { part: Part::Bound, share: 3, memory: 2, served: 30_000 },
];

pub struct Scheduler {
    search: Search,
    exhaustive: Exhaustive,
    bound: Bound,
    /// The parts that can still do something.
    quotas: Vec<Quota>,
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
        }
    }

    pub fn states(&self) -> u64 {
        self.search.states() + self.exhaustive.states()
    }

    pub fn bytes(&self) -> usize {
        self.search.bytes() + self.exhaustive.bytes() + self.bound.bytes()
    }

    /// Gives the fuel to the part that is furthest behind with its share.
    pub fn take_turn(
        &mut self,
        problem: &Problem,
        stepper: &mut Stepper,
        garbage: &mut Garbage,
    ) -> Option<Finding> {
        let behind = |&index: &usize| self.quotas[index].served / self.quotas[index].share;
        let Some(index) = (0..self.quotas.len()).min_by_key(behind) else {
            let has_ended = !problem.is_taught() && self.search.is_done();
            return Some(if has_ended { Finding::Nothing } else { Finding::OutOfMemory });
        };
        let (quota, before) = (&mut self.quotas[index], stepper.fuel.burnt);
        let (finding, is_done, bytes) = match quota.part {
            Part::Search => {
                let route = self.search.advance(problem, stepper);
                (route.map(Finding::Route), self.search.is_done(), self.search.bytes())
            }
            Part::Exhaustive => {
                let search = &mut self.exhaustive;
                let route = search.advance(problem, stepper).map(Finding::Route);
                (route.or(search.proof().map(Finding::Proof)), false, search.bytes())
            }
            Part::Bound => {
                let proof = self.bound.advance(problem, &mut stepper.fuel, garbage);
                (proof.map(Finding::Proof), self.bound.is_done(), self.bound.bytes())
            }
        };
        quota.served += stepper.fuel.burnt - before;
        if is_done || bytes > problem.memory / 16 * quota.memory {
            self.quotas.remove(index);
        }
        finding
    }

    pub fn discard(self, garbage: &mut Garbage) {
        self.search.discard(garbage);
        self.exhaustive.discard(garbage);
        self.bound.discard(garbage);
    }
}
