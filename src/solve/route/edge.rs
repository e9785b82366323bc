//! The buttons that lead from one world of the route search to the next.

use crate::sim::Buttons;
use crate::solve::budget::Id;

/// Buttons that are held from a node. Queues store these, as worlds are large.
#[derive(Clone, Copy)]
pub struct Edge {
    pub from: Id,
    pub hold: Hold,
    pub ticks: u16,
    /// The tick from which jump is let go.
    pub release: u16,
}

/// `first` for `turn` ticks, and `then` from there on.
#[derive(Clone, Copy)]
pub struct Hold {
    pub first: Buttons,
    pub turn: u8,
    pub then: Buttons,
}

impl Hold {
    pub const fn steady(buttons: Buttons) -> Hold {
        Hold { first: buttons, turn: 0, then: buttons }
    }
}

impl Edge {
    /// One that has not been played yet.
    pub const fn new(from: Id, hold: Hold) -> Edge {
        Edge { from, hold, ticks: 0, release: u16::MAX }
    }

    pub fn buttons_at(&self, tick: u16) -> Buttons {
        let Hold { first, turn, then } = self.hold;
        let buttons = if tick < turn.into() { first } else { then };
        if tick < self.release { buttons } else { buttons.without(Buttons::JUMP) }
    }

    pub fn last_buttons(&self) -> Buttons {
        self.buttons_at(self.ticks.saturating_sub(1))
    }
}
