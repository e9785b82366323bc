//! An edge of the route search's graph: the buttons that lead from one node to the next state.

use crate::sim::Buttons;
use crate::solve::budget::Id;

/// An input that is played from the node `from`. Open lists store edges, as worlds are large.
#[derive(Clone, Copy)]
pub struct Edge {
    pub from: Id,
    pub input: Input,
    /// How many ticks of it have been played.
    pub ticks: u16,
    /// The tick from which jump is let go. It is `u16::MAX` until the jump has ended.
    pub release_tick: u16,
}

/// The buttons `first` until `switch_tick`, and the buttons `then` from there on.
#[derive(Clone, Copy)]
pub struct Input {
    pub first: Buttons,
    pub switch_tick: u8,
    pub then: Buttons,
    /// Jump is let go for one tick in this many, to press it again for an air jump. 0 is never.
    pub jump_period: u8,
}

impl Input {
    pub const fn constant(buttons: Buttons) -> Input {
        Input { first: buttons, switch_tick: 0, then: buttons, jump_period: 0 }
    }
}

impl Edge {
    /// An edge that has not been played yet.
    pub const fn new(from: Id, input: Input) -> Edge {
        Edge { from, input, ticks: 0, release_tick: u16::MAX }
    }

    pub fn buttons_at(&self, tick: u16) -> Buttons {
        let Input { first, switch_tick, then, jump_period } = self.input;
        let buttons = if tick < switch_tick.into() { first } else { then };
        let is_between_jumps = (tick + 1).is_multiple_of(jump_period.into());
        if tick < self.release_tick && !is_between_jumps {
            buttons
        } else {
            buttons.without(Buttons::JUMP)
        }
    }

    pub fn last_buttons(&self) -> Buttons {
        self.buttons_at(self.ticks.saturating_sub(1))
    }
}
