//! Audio output in a browser: each frame asks the page how many samples its Web Audio queue needs,
//! mixes that many, and sends them.

use std::sync::mpsc::Receiver;

use super::mixer::{Command, Mixer};
use crate::platform::bridge::request;

/// Samples a second, as in assets/web/engine/audio.js.
const SAMPLE_RATE: u32 = 48_000;

pub struct Output(Mixer);

impl Output {
    pub fn new(receiver: Receiver<Command>) -> Self {
        Self(Mixer::new(receiver, SAMPLE_RATE))
    }

    pub fn update(&mut self) {
        let mut samples = vec![0.0; request("samplesWanted", "").parse().unwrap_or(0)];
        self.0.fill(&mut samples);
        request("sound", samples.into_iter().flat_map(f32::to_le_bytes).collect::<Vec<_>>());
    }
}
