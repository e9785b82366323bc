//! One question to the solver: is there a way to the goal from this world?

use snap8::sim::{Script, World};
use snap8::solve::{Solver, Verdict};

use super::run::Run;
use super::{WORK, timed};
use crate::app::clock::Seconds;

/// A search is given up when its turns add up to this.
pub const TIME_LIMIT: Seconds = 10.0;
/// Two queries and a review must fit in 1 GiB together.
const MEMORY: usize = 192 << 20;

pub struct Query {
    pub start: World,
    pub solver: Solver,
    pub route: Option<Run>,
    /// Whether its answer is no longer wanted.
    pub is_outdated: bool,
    spent: Seconds,
}

impl Query {
    /// It takes over the solver of `last`, whose memory is then freed a little at a time.
    pub fn after(last: Option<Query>, start: &World) -> Query {
        let solver = match last {
            Some(Query { mut solver, .. }) => {
                solver.restart(start.clone());
                solver
            }
            None => Solver::new(start.clone()).with_memory(MEMORY),
        };
        Query { start: start.clone(), solver, route: None, is_outdated: false, spent: 0.0 }
    }

    pub fn outdate(&mut self) {
        self.is_outdated = true;
    }

    pub fn script(&self) -> Option<&Script> {
        match self.solver.verdict()? {
            Verdict::Finishable(script) => Some(script),
            _ => None,
        }
    }

    /// Works towards the verdict, and then on its ghost. Says whether there was anything to do.
    pub fn take_turn(&mut self) -> bool {
        if self.solver.verdict().is_some() {
            if self.route.is_none() {
                self.route = self.script().map(|script| Run::new(&self.start, script));
            }
            return self.route.as_mut().is_some_and(Run::take_turn);
        }
        timed(&mut self.spent, || _ = self.solver.advance(WORK));
        if self.spent > TIME_LIMIT {
            self.solver.give_up();
        }
        true
    }
}
