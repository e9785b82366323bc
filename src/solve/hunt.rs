//! The time before a verdict: the two searches and the bound share the work and the memory.

use super::Task;
use super::bound::Bound;
use super::exhaustive::Exhaustive;
use super::guide::Guide;
use super::probe::Probe;
use super::search::Search;
use super::storage::Scrap;
use super::verdict::Proof;
use crate::sim::Script;

pub(super) enum Finding {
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

/// The guide's part of the search's memory, in sixteenths of the whole.
const GUIDE_MEMORY: usize = 3;

pub(super) struct Hunt {
    search: Search,
    exhaustive: Exhaustive,
    bound: Bound,
    /// The parts that can still do something.
    claims: Vec<Claim>,
}

impl Hunt {
    pub fn new(task: &Task) -> Hunt {
        let guide =
            Guide::new(&task.start, &task.survey, task.quest, task.memory / 16 * GUIDE_MEMORY);
        Hunt {
            search: Search::new(Some(guide)),
            exhaustive: Exhaustive::new(task),
            bound: Bound::new(task),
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
        task: &Task,
        probe: &mut Probe,
        scrap: &mut Scrap,
    ) -> Option<Finding> {
        let behind = |&index: &usize| self.claims[index].served / self.claims[index].share;
        let Some(index) = (0..self.claims.len()).min_by_key(behind) else {
            return Some(Finding::OutOfMemory);
        };
        let (claim, before) = (&mut self.claims[index], probe.fuel.burnt());
        let (finding, is_spent, bytes) = match claim.part {
            Part::Search => {
                let route = self.search.advance(task, probe);
                (route.map(Finding::Route), self.search.is_spent(), self.search.bytes())
            }
            Part::Exhaustive => {
                let search = &mut self.exhaustive;
                let route = search.advance(task, probe).map(Finding::Route);
                let proof = search.is_spent().then(|| Proof::Exhausted(search.states()));
                (route.or(proof.map(Finding::Proof)), false, search.bytes())
            }
            Part::Bound => {
                let proof = self.bound.advance(task, &mut probe.fuel, scrap);
                (proof.map(Finding::Proof), self.bound.is_spent(), self.bound.bytes())
            }
        };
        claim.served += probe.fuel.burnt() - before;
        if is_spent || bytes > task.memory / 16 * claim.memory {
            self.claims.remove(index);
        }
        finding
    }

    pub fn scrap(self, scrap: &mut Scrap) {
        self.search.scrap(scrap);
        self.exhaustive.scrap(scrap);
        self.bound.scrap(scrap);
    }
}
