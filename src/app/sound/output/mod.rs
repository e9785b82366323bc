//! Audio output on the desktop: a thread of its own keeps the default device open, through cpal or
//! miniaudio. When a headset is unplugged, say, it opens the device that has become the default.
//!
//! The browser build uses `page.rs` in place of this file, and a build without sound `silent.rs`.

#[cfg_attr(any(windows, target_os = "macos"), path = "cpal.rs")]
#[cfg_attr(not(any(windows, target_os = "macos")), path = "miniaudio.rs")]
mod device;

use std::sync::mpsc::{Receiver, Sender, channel};
use std::thread;
use std::time::Duration;

use super::mixer::Command;

/// How often the thread asks whether the device is still there, or whether one has come.
const POLL_INTERVAL: Duration = Duration::from_millis(500);

/// An open device, which plays until it is dropped.
trait Playback {
    /// Whether it has been unplugged, or is no longer the default.
    fn is_lost(&self) -> bool;
}

pub struct Output {
    /// Brings the sender of a mixer's commands whenever a device opens. `None` until the thread starts.
    opened: Option<Receiver<Sender<Command>>>,
}

impl Output {
    pub fn new() -> Self {
        Self { opened: None }
    }

    /// If a device has just opened, gives the sender of its mixer's commands.
    ///
    /// The first call starts the thread. Loading the system's sound libraries any earlier would
    /// compete with the graphics driver for the loader's lock, and delay the first frame.
    pub fn update(&mut self) -> Option<Sender<Command>> {
        self.opened.get_or_insert_with(start_thread).try_recv().ok()
    }
}

/// The thread lasts as long as the program.
fn start_thread() -> Receiver<Sender<Command>> {
    let (sender, opened) = channel();
    // A thread that cannot start means silence, like a device that cannot open.
    let _ = thread::Builder::new().name("sound".into()).spawn(move || {
        let mut playback = None;
        loop {
            follow_default(&mut playback, device::open, &sender);
            if playback.is_none() && !device::CAN_RETRY {
                return;
            }
            thread::sleep(POLL_INTERVAL);
        }
    });
    opened
}

/// Opens the default device, unless `playback` is still good.
fn follow_default<P: Playback>(
    playback: &mut Option<P>,
    open: impl FnOnce(Receiver<Command>) -> Option<P>,
    opened: &Sender<Sender<Command>>,
) {
    playback.take_if(|playback| playback.is_lost());
    if playback.is_none() {
        let (commands, receiver) = channel();
        *playback = open(receiver).inspect(|_| drop(opened.send(commands)));
    }
}

#[cfg(test)]
mod tests {
    use snap8::level::Theme;

    use super::*;
    use crate::app::sound::mixer::Mixer;
    use crate::app::sound::{Sound, UiSound};

    struct Speaker {
        mixer: Mixer,
        is_lost: bool,
    }

    impl Playback for Speaker {
        fn is_lost(&self) -> bool {
            self.is_lost
        }
    }

    fn speaker(receiver: Receiver<Command>) -> Option<Speaker> {
        Some(Speaker { mixer: Mixer::new(receiver, 8000), is_lost: false })
    }

    fn listen(playback: &mut Option<Speaker>) -> Vec<f32> {
        let mut samples = vec![0.0; 4000];
        playback.as_mut().unwrap().mixer.fill(&mut samples);
        samples
    }

    #[test]
    fn the_next_device_plays_the_music_at_its_volume_and_no_stale_effect() {
        let (sender, opened) = channel();
        let mut sound = Sound { output: Output { opened: Some(opened) }, ..Sound::new() };
        sound.set_volume(10, 4);
        sound.music(Some(Theme::Works));
        let mut playback = None;
        follow_default(&mut playback, speaker, &sender);
        sound.update();
        let music = listen(&mut playback);
        assert!(music.iter().any(|&sample| sample != 0.0));
        follow_default(&mut playback, |_| panic!("a good device was opened again"), &sender);

        // For a while there is no other device.
        playback.as_mut().unwrap().is_lost = true;
        follow_default(&mut playback, |_| None, &sender);
        assert!(playback.is_none());
        sound.update();
        sound.ui(UiSound::Confirm);

        follow_default(&mut playback, speaker, &sender);
        sound.update();
        assert_eq!(listen(&mut playback), music);
    }
}
