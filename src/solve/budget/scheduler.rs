//! The time before a verdict: the two searches and the bound share the work and the memory.

use super::Garbage;
use crate::sim::Script;
use crate::solve::proof::{bound::Bound, exhaustive::Exhaustive};
use crate::solve::route::{heuristic::Heuristic, search::Search};
use crate::solve::{Proof, problem::Problem, stepper::Stepper};

pub enum Finding {
    Route(Script),
    Proof(Proof),
    OutOfMemory,
}

#[derive(Clone, Copy)]
enum Part {
    Search,
    Exhaustive,
    Bound,
}

/// A part's claim on the solver.
struct Claim {
    part: Part,
    /// Its share of the work.
    share: u64,
    /// Its share of the memory, in sixteenths.
    memory: usize,
    /// The work that it is counted as having had. Most levels have a route, so the parts that
    /// look for a proof begin in debt.
    served: u64,
}

const CLAIMS: [Claim; 3] = [
    Claim { part: Part::Search, share: 6, memory: 10, served: 0 },
    Claim { part: Part::Exhaustive, share: 1, memory: 4, served: 20_000 },
    Claim { part: Part::Bound, share: 3, memory: 2, served: 30_000 },
];

/// The heuristic's part of the search's memory, in sixteenths of the whole.
const HEURISTIC_MEMORY: usize = 3;

pub struct Scheduler {
    search: Search,
    exhaustive: Exhaustive,
    bound: Bound,
    /// The parts that can still do something.
    claims: Vec<Claim>,
}

impl Scheduler {
    pub fn new(problem: &Problem) -> Scheduler {
        let heuristic = Heuristic::new(problem, problem.memory / 16 * HEURISTIC_MEMORY);
        Scheduler {
            search: Search::new(Some(heuristic)),
            exhaustive: Exhaustive::new(problem),
            bound: Bound::new(problem),
            claims: CLAIMS.into(),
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
        let behind = |&index: &usize| self.claims[index].served / self.claims[index].share;
        let Some(index) = (0..self.claims.len()).min_by_key(behind) else {
            return Some(Finding::OutOfMemory);
        };
        let (claim, before) = (&mut self.claims[index], stepper.fuel.burnt());
        let (finding, is_done, bytes) = match claim.part {
            Part::Search => {
                let route = self.search.advance(problem, stepper);
                (route.map(Finding::Route), self.search.is_done(), self.search.bytes())
            }
            Part::Exhaustive => {
                let search = &mut self.exhaustive;
                let route = search.advance(problem, stepper).map(Finding::Route);
                let proof = search.is_done().then(|| Proof::Exhausted(search.states()));
                (route.or(proof.map(Finding::Proof)), false, search.bytes())
            }
            Part::Bound => {
                let proof = self.bound.advance(problem, &mut stepper.fuel, garbage);
                (proof.map(Finding::Proof), self.bound.is_done(), self.bound.bytes())
            }
        };
        claim.served += stepper.fuel.burnt() - before;
        if is_done || bytes > problem.memory / 16 * claim.memory {
            self.claims.remove(index);
        }
        finding
    }

    pub fn discard(self, garbage: &mut Garbage) {
        self.search.discard(garbage);
        self.exhaustive.discard(garbage);
        self.bound.discard(garbage);
    }
}
