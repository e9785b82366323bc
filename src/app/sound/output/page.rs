//! Audio output in a browser: each frame asks the page how many samples its Web Audio queue needs,
//! mixes that many, and sends them.

use std::sync::mpsc::{Sender, channel};

use super::mixer::{Command, Mixer};
use crate::platform::bridge::request;

/// Samples a second, as in assets/web/engine/audio.js.
const SAMPLE_RATE: u32 = 48_000;

pub struct Output {
    mixer: Mixer,
    /// The sender of the mixer's commands, until the first `update` gives it out.
    commands: Option<Sender<Command>>,
}

impl Output {
    pub fn new() -> Self {
        let (commands, receiver) = channel();
        Self { mixer: Mixer::new(receiver, SAMPLE_RATE), commands: Some(commands) }
    }

    pub fn update(&mut self) -> Option<Sender<Command>> {
        let mut samples = vec![0.0; request("samplesWanted", "").parse().unwrap_or(0)];
        self.mixer.fill(&mut samples);
        request("sound", samples.into_iter().flat_map(f32::to_le_bytes).collect::<Vec<_>>());
        self.commands.take()
    }
}
