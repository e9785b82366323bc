//! Sound in a browser: each frame mixes as many samples as the page lacks.

use std::sync::mpsc::Receiver;

use super::mixer::{Command, Mixer};
use crate::platform::bridge::request;

/// Samples a second, as in assets/web/engine/audio.js.
const RATE: u32 = 48_000;

pub struct Output(Mixer);

impl Output {
    pub fn new(inbox: Receiver<Command>) -> Self {
        Self(Mixer::new(inbox, RATE))
    }

    pub fn update(&mut self) {
        let mut samples = vec![0.0; request("samplesWanted", "").parse().unwrap_or(0)];
        self.0.fill(&mut samples);
        request("sound", samples.into_iter().flat_map(f32::to_le_bytes).collect::<Vec<_>>());
    }
}
