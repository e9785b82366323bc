//! Decides whether the monitor's vsync paces the frames, or the clock must sleep between them.
//!
//! A timer knows nothing of the monitor, so at 120 Hz a frame that it wakes for lands now on one
//! refresh and now on the next, and motion stutters. Drawing at every refresh is even. No call
//! tells the refresh rate, or whether vsync is on, so the game starts without sleeping and counts.

use super::{Seconds, TICK};

/// The frames over which the rate is measured.
const SAMPLE_FRAMES: u32 = 30;
/// The samples in a row that must show another rate. One alone may hold a stall.
const MAX_MISSES: u32 = 3;

pub struct Vsync {
    sample_began_at: Seconds,
    frames: u32,
    misses: u32,
}

impl Vsync {
    pub fn new(now: Seconds) -> Vsync {
        Vsync { sample_began_at: now, frames: 0, misses: 0 }
    }

    /// Whether frames may yet be coming at 120, 180 or 240 Hz by themselves. Once false, it stays so.
    pub fn paces_frames(&self) -> bool {
        self.misses < MAX_MISSES
    }

    pub fn count_frame(&mut self, now: Seconds) {
        if !self.paces_frames() {
            return;
        }
        self.frames += 1;
        if self.frames == SAMPLE_FRAMES {
            let frames_per_tick = f64::from(self.frames) * TICK / (now - self.sample_began_at);
            let is_whole = [2.0, 3.0, 4.0].iter().any(|n| (frames_per_tick / n - 1.0).abs() < 0.04);
            let misses = if is_whole { 0 } else { self.misses + 1 };
            *self = Vsync { misses, ..Vsync::new(now) };
        }
    }
}
