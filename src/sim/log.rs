//! The write-only output of a tick: events, facts for the *account* (the sentences that explain the
//! tick), coins and the checkpoint.
//!
//! The solver treats two worlds that differ only in these as having the same future. That is true
//! as long as no rule reads them, so the fields are private and no method returns anything.

use std::sync::Arc;

use glam::IVec2;

use super::memory::CellSet;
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

    /// Emits an event, for sound and particles.
    pub fn report(&mut self, kind: EventKind, at: IVec2) {
        self.events.push(Event { kind, at });
        self.note(Fact::Event(kind));
    }

    /// Records a fact for the account. It is inlined, so the fact is not built unless one is
    /// listening.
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
        let (coins, lasting) = (self.coins.clone(), state.memory.lasting.clone());
        let saved = Arc::new(Checkpoint { cell, coins, lasting });
        if self.checkpoint.replace(saved).is_none_or(|last| last.cell != cell) {
            self.report(EventKind::Checkpoint, cell.bounds().centre());
        }
    }
}
