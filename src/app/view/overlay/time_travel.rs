//! The keys that stop, step, slow and rewind time while the overlay is on.

use macroquad::input::KeyCode;
use snap8::level::Ticks;
use snap8::sim::TICK_RATE;

use crate::app::gfx::Ink;
use crate::app::input::Input;
use crate::app::input::pad::{Holder, Pad};
use crate::app::view::overlay::panels::{Lines, lines};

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

#[derive(Default)]
pub struct TimeTravel {
    pub is_frozen: bool,
    is_slow: bool,
    pub shows_trail: bool,
    /// Steps that were asked for and not yet taken. Below zero is backward.
    steps: i32,
    /// How long the rewind key has been held.
    rewinding: Ticks,
}

impl TimeTravel {
    pub fn take_keys(&mut self, input: &Input) {
        for press in input.shortcuts() {
            match press.key {
                KeyCode::Comma => (self.is_frozen, self.steps) = (true, self.steps - 1),
                KeyCode::Period => (self.is_frozen, self.steps) = (true, self.steps + 1),
                _ if press.repeat => {}
                KeyCode::P => self.is_frozen = !self.is_frozen,
                KeyCode::S => self.is_slow = !self.is_slow,
                KeyCode::T => self.shows_trail = !self.shows_trail,
                _ => {}
            }
        }
    }

    pub fn next_motion(&mut self, pad: &Pad) -> Motion {
        if pad.is_held(Holder(KeyCode::Backspace as u32)) {
            self.rewinding += 1;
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

    pub fn pace(&self) -> f64 {
        if self.is_slow && !self.is_frozen { SLOW_PACE } else { 1.0 }
    }

    /// The keys, with those that are on lit up.
    pub fn help(&self) -> Lines {
        let lit = |is_on| if is_on { Ink::Yellow } else { Ink::Silver };
        lines(&[
            ("", Ink::White),
            ("time", Ink::White),
            ("P     pause", lit(self.is_frozen)),
            (", .   step a tick", Ink::Silver),
            ("S     slow motion", lit(self.is_slow)),
            ("bksp  rewind", lit(self.rewinding > 0)),
            ("T     trail", lit(self.shows_trail)),
            ("click inspect", Ink::Silver),
            ("H     hide", Ink::Silver),
        ])
    }
}
