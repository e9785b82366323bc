//! Sound in a browser: the page says how many samples it lacks, and the next frame mixes them.

use std::sync::mpsc::Receiver;

use super::mixer::{Command, Mixer};
use crate::app::web::Request;

/// Samples a second, as in assets/web/speaker.js.
const RATE: u32 = 48_000;

pub struct Output {
    mixer: Mixer,
    /// The last samples sent. Its answer is how many to send next.
    request: Option<Request>,
}

impl Output {
    pub fn new(inbox: Receiver<Command>) -> Self {
        Self { mixer: Mixer::new(inbox, RATE), request: None }
    }

    pub fn update(&mut self) {
        let wanted = self.request.as_ref().and_then(|request| request.answer()?.parse().ok());
        let mut samples = vec![0.0; wanted.unwrap_or(0)];
        self.mixer.fill(&mut samples);
        let bytes: Vec<u8> = samples.into_iter().flat_map(f32::to_le_bytes).collect();
        self.request = Some(Request::send("sound", &bytes));
    }
}
