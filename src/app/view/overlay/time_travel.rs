//! The keys that stop, step, slow and rewind time while the overlay is on.

use macroquad::input::KeyCode;
use snap8::level::Ticks;
use snap8::sim::TICK_RATE;

use crate::app::gfx::Ink;
use crate::app::input::Input;
use crate::app::input::pad::{Holder, Pad};
use crate::app::ui::{Keys, Lines, Row, held, key};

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

#[derive(Clone, Copy)]
pub enum TimeKey {
    Freeze,
    Step(i32),
    Slow,
    Rewind,
    Trail,
}

const REWIND: KeyCode = KeyCode::Backspace;

#[rustfmt::skip]
const KEYS: Keys<TimeKey> = Keys(&[
    Row("P", "pause", &[(key(KeyCode::P), TimeKey::Freeze)]),
    Row(", .", "step a tick",
        &[(held(KeyCode::Comma), TimeKey::Step(-1)), (held(KeyCode::Period), TimeKey::Step(1))]),
    Row("S", "slow motion", &[(key(KeyCode::S), TimeKey::Slow)]),
    Row("bksp", "rewind", &[(key(REWIND), TimeKey::Rewind)]),
    Row("T", "trail", &[(key(KeyCode::T), TimeKey::Trail)]),
    Row("click", "inspect", &[]),
    Row("H", "hide", &[]),
]);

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
        input.shortcuts().filter_map(|press| KEYS.action(press)).for_each(|key| self.perform(key));
    }

    pub fn perform(&mut self, key: TimeKey) {
        match key {
            TimeKey::Freeze => self.is_frozen ^= true,
            TimeKey::Step(by) => (self.is_frozen, self.steps) = (true, self.steps + by),
            TimeKey::Slow => self.is_slow ^= true,
            TimeKey::Trail => self.shows_trail ^= true,
            // It acts for as long as it is held, in `next_motion`.
            TimeKey::Rewind => {}
        }
    }

    pub fn next_motion(&mut self, pad: &Pad) -> Motion {
        if pad.is_held(Holder(REWIND as u32)) {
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
        let rows = KEYS.0.iter().map(|Row(keys, meaning, actions)| {
            let is_on = actions.iter().any(|pair| match pair.1 {
                TimeKey::Freeze => self.is_frozen,
                TimeKey::Slow => self.is_slow,
                TimeKey::Rewind => self.rewinding > 0,
                TimeKey::Trail => self.shows_trail,
                TimeKey::Step(_) => false,
            });
            (format!("{keys:<6}{meaning}"), if is_on { Ink::Yellow } else { Ink::Silver })
        });
        ["", "time"].map(|text| (text.into(), Ink::White)).into_iter().chain(rows).collect()
    }
}
