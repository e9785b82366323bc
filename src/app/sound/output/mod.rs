//! Carries the mixer's samples to the speakers, by whichever way the platform has.

#[cfg_attr(any(windows, target_os = "macos"), path = "cpal.rs")]
#[cfg_attr(not(any(windows, target_os = "macos")), path = "miniaudio.rs")]
mod device;

use std::sync::mpsc::{Receiver, Sender, channel};
use std::thread;

use super::mixer::Command;

/// A thread that opens the default device and holds it open until this is dropped.
pub struct Output {
    /// The mixer's commands, until the thread takes them.
    inbox: Option<Receiver<Command>>,
    /// Never sent on: the thread wakes when it is dropped.
    stop_on_drop: Option<Sender<()>>,
}

impl Output {
    pub fn new(inbox: Receiver<Command>) -> Self {
        Self { inbox: Some(inbox), stop_on_drop: None }
    }

    /// Starts the thread on the first call. Loading the system's sound libraries any earlier
    /// would compete with the graphics driver for the loader's lock, and delay the first frame.
    pub fn update(&mut self) {
        let Some(inbox) = self.inbox.take() else { return };
        let (stop_on_drop, dropped) = channel();
        self.stop_on_drop = Some(stop_on_drop);
        // A thread that cannot start means silence, like a device that cannot open.
        let _ = thread::Builder::new().name("sound".into()).spawn(move || {
            if let Some(_playing) = device::open(inbox) {
                let _ = dropped.recv();
            }
        });
    }
}
