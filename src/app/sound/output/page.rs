//! Sound in a browser: each frame mixes as many samples as the page lacks.

use std::sync::mpsc::Receiver;

use super::mixer::{Command, Mixer};
use crate::platform::bridge::ask;

/// Samples a second, as in assets/web/speaker.js.
const RATE: u32 = 48_000;

pub struct Output(Mixer);

impl Output {
    pub fn new(inbox: Receiver<Command>) -> Self {
        Self(Mixer::new(inbox, RATE))
    }

    pub fn update(&mut self) {
        let mut samples = vec![0.0; ask("shortfall", "").parse().unwrap_or(0)];
        self.0.fill(&mut samples);
        ask("sound", samples.into_iter().flat_map(f32::to_le_bytes).collect::<Vec<_>>());
    }
}
