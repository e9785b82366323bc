//! Pausing, stepping, slowing and rewinding time. The overlay and the lab's first page each keep a
//! [`TimeControls`], and ask it on every tick of the clock what to do with their world.

use macroquad::input::KeyCode;
use snap8::level::Ticks;
use snap8::sim::TICK_RATE;

use crate::app::input::button_queue::{ButtonQueue, SourceId};

const SLOW_TIME_SCALE: f64 = 0.125;
/// After its first two seconds, a held rewind speeds up by this many ticks a tick each second, so
/// that minutes of play are within reach.
const REWIND_ACCELERATION: Ticks = 3;

/// What to do with the world on one tick of the clock.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TimeAction {
    /// Step it, as in normal play.
    Run,
    /// Leave it as it is.
    Wait,
    /// Step it once, though time is paused.
    Step,
    /// Rewind it by this many ticks.
    Rewind(Ticks),
}

/// What a key or a button asks of time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TimeCommand {
    /// Pauses or resumes.
    Freeze,
    /// Pauses, and moves by this many ticks.
    Step(i32),
    Slow,
    Rewind,
    /// Shows or hides the player's trail.
    Trail,
}

pub const REWIND_KEY: KeyCode = KeyCode::Backspace;

#[derive(Clone, Copy, Default)]
pub struct TimeControls {
    pub is_frozen: bool,
    is_slow: bool,
    pub shows_trail: bool,
    /// Whether the mouse or a finger is holding the rewind button down.
    pub is_rewind_held: bool,
    /// Steps that were asked for and not yet taken. Below zero is backward.
    pending_steps: i32,
    /// How long the rewind key has been held.
    rewind_held_ticks: Ticks,
}

impl TimeControls {
    pub fn perform(&mut self, command: TimeCommand) {
        match command {
            TimeCommand::Freeze => self.is_frozen ^= true,
            TimeCommand::Step(by) => {
                (self.is_frozen, self.pending_steps) = (true, self.pending_steps + by)
            }
            TimeCommand::Slow => self.is_slow ^= true,
            TimeCommand::Trail => self.shows_trail ^= true,
            // A tap rewinds one tick. `next_action` keeps rewinding while the key is held.
            TimeCommand::Rewind => self.pending_steps = -1,
        }
    }

    pub fn next_action(&mut self, button_queue: &ButtonQueue) -> TimeAction {
        if self.is_rewind_held || button_queue.is_held(SourceId(REWIND_KEY as u32)) {
            (self.rewind_held_ticks, self.pending_steps) = (self.rewind_held_ticks + 1, 0);
            return TimeAction::Rewind(
                1 + (self.rewind_held_ticks / TICK_RATE).saturating_sub(1) * REWIND_ACCELERATION,
            );
        }
        self.rewind_held_ticks = 0;
        let step = self.pending_steps.signum();
        self.pending_steps -= step;
        match step {
            -1 => TimeAction::Rewind(1),
            1 => TimeAction::Step,
            _ if self.is_frozen => TimeAction::Wait,
            _ => TimeAction::Run,
        }
    }

    pub fn time_scale(&self) -> f64 {
        if self.is_slow && !self.is_frozen { SLOW_TIME_SCALE } else { 1.0 }
    }

    /// Whether the button for this command is highlighted.
    pub fn is_on(&self, command: TimeCommand) -> bool {
        match command {
            TimeCommand::Freeze => self.is_frozen,
            TimeCommand::Slow => self.is_slow,
            TimeCommand::Rewind => self.rewind_held_ticks > 0,
            TimeCommand::Trail => self.shows_trail,
            TimeCommand::Step(_) => false,
        }
    }
}
