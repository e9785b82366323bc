//! What a tick writes down and no rule may read: events, facts, coins and the checkpoint.
//!
//! The solver takes worlds that differ only in these to have the same future. So the fields are
//! private, and no method gives anything back.

use std::sync::Arc;

use glam::IVec2;

use super::tiles::CellSet;
use super::world::{Checkpoint, State};
use super::{Event, EventKind, Fact};
use crate::collide::Cell;

pub(super) struct Log<'a> {
    events: &'a mut Vec<Event>,
    /// `None` unless an [`Account`](super::Account) is listening.
    facts: Option<&'a mut Vec<Fact>>,
    coins: &'a mut CellSet,
    checkpoint: &'a mut Option<Arc<Checkpoint>>,
}

impl<'a> Log<'a> {
    pub fn new(
        events: &'a mut Vec<Event>,
        facts: Option<&'a mut Vec<Fact>>,
        coins: &'a mut CellSet,
        checkpoint: &'a mut Option<Arc<Checkpoint>>,
    ) -> Self {
        Log { events, facts, coins, checkpoint }
    }

    pub fn report(&mut self, kind: EventKind, at: IVec2) {
        self.events.push(Event { kind, at });
        self.note(Fact::Event(kind));
    }

    /// Says why something happened. Inlined, the fact is not even built unless it is wanted.
    #[inline(always)]
    pub fn note(&mut self, fact: Fact) {
        if let Some(facts) = &mut self.facts {
            facts.push(fact);
        }
    }

    pub fn take_coin(&mut self, cell: Cell) {
        if self.coins.insert(cell) {
            self.report(EventKind::TookCoin, cell.bounds().centre());
        }
    }

    pub fn save_checkpoint(&mut self, cell: Cell, state: &State) {
        let (coins, used) = (self.coins.clone(), state.changes.used.clone());
        let saved = Arc::new(Checkpoint { cell, coins, used, keys: state.keys });
        if self.checkpoint.replace(saved).is_none_or(|last| last.cell != cell) {
            self.report(EventKind::Checkpoint, cell.bounds().centre());
        }
    }
}
