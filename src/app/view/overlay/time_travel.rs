//! Stopping, stepping, slowing and rewinding time while the overlay is on.

use macroquad::input::KeyCode;
use snap8::level::Ticks;
use snap8::sim::TICK_RATE;

use crate::app::input::button_queue::{ButtonQueue, SourceId};

const SLOW_PACE: f64 = 0.125;
/// A held rewind gains this much speed each second, so that minutes are within reach.
const REWIND_GAIN: Ticks = 3;

/// What time does on a tick of the clock.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Motion {
    Flow,
    Stand,
    /// One tick on from a standstill.
    Step,
    Back(Ticks),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TimeKey {
    Freeze,
    Step(i32),
    Slow,
    Rewind,
    Trail,
}

pub const REWIND: KeyCode = KeyCode::Backspace;

#[derive(Clone, Copy, Default)]
pub struct TimeTravel {
    pub is_frozen: bool,
    is_slow: bool,
    pub shows_trail: bool,
    /// Whether the mouse or a finger is holding the rewind button down.
    pub is_rewind_held: bool,
    /// Steps that were asked for and not yet taken. Below zero is backward.
    steps: i32,
    /// How long the rewind key has been held.
    rewinding: Ticks,
}

impl TimeTravel {
    pub fn perform(&mut self, key: TimeKey) {
        match key {
            TimeKey::Freeze => self.is_frozen ^= true,
            TimeKey::Step(by) => (self.is_frozen, self.steps) = (true, self.steps + by),
            TimeKey::Slow => self.is_slow ^= true,
            TimeKey::Trail => self.shows_trail ^= true,
            // One tick for a tap. It goes on for as long as it is held, in `next_motion`.
            TimeKey::Rewind => self.steps = -1,
        }
    }

    pub fn next_motion(&mut self, button_queue: &ButtonQueue) -> Motion {
        if self.is_rewind_held || button_queue.is_held(SourceId(REWIND as u32)) {
            (self.rewinding, self.steps) = (self.rewinding + 1, 0);
            return Motion::Back(1 + (self.rewinding / TICK_RATE).saturating_sub(1) * REWIND_GAIN);
        }
        self.rewinding = 0;
        let step = self.steps.signum();
        self.steps -= step;
        match step {
            -1 => Motion::Back(1),
            1 => Motion::Step,
            _ if self.is_frozen => Motion::Stand,
            _ => Motion::Flow,
        }
    }

    pub fn time_scale(&self) -> f64 {
        if self.is_slow && !self.is_frozen { SLOW_PACE } else { 1.0 }
    }

    pub fn is_on(&self, key: TimeKey) -> bool {
        match key {
            TimeKey::Freeze => self.is_frozen,
            TimeKey::Slow => self.is_slow,
            TimeKey::Rewind => self.rewinding > 0,
            TimeKey::Trail => self.shows_trail,
            TimeKey::Step(_) => false,
        }
    }
}
