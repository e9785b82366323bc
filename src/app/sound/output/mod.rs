//! Audio output on the desktop: opens the default device on a thread of its own, through cpal or
//! miniaudio. The browser build uses `page.rs` in place of this file.
//!
//! With no device the thread ends and the game is silent until its next start. On Linux, ALSA may
//! then write its own message to standard error.

#[cfg_attr(any(windows, target_os = "macos"), path = "cpal.rs")]
#[cfg_attr(not(any(windows, target_os = "macos")), path = "miniaudio.rs")]
mod device;

use std::sync::mpsc::{Receiver, Sender, channel};
use std::thread;

use super::mixer::Command;

/// A thread that opens the default device and holds it open until this is dropped.
pub struct Output {
    /// The receiver of the mixer's commands, until the thread takes it.
    receiver: Option<Receiver<Command>>,
    /// Never sent on: the thread wakes when it is dropped.
    stop_on_drop: Option<Sender<()>>,
}

impl Output {
    pub fn new(receiver: Receiver<Command>) -> Self {
        Self { receiver: Some(receiver), stop_on_drop: None }
    }

    /// Starts the thread on the first call. Loading the system's sound libraries any earlier
    /// would compete with the graphics driver for the loader's lock, and delay the first frame.
    pub fn update(&mut self) {
        let Some(receiver) = self.receiver.take() else { return };
        let (stop_on_drop, dropped) = channel();
        self.stop_on_drop = Some(stop_on_drop);
        // A thread that cannot start means silence, like a device that cannot open.
        let _ = thread::Builder::new().name("sound".into()).spawn(move || {
            if let Some(_playing) = device::open(receiver) {
                let _ = dropped.recv();
            }
        });
    }
}
