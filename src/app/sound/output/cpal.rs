//! The sound device on Windows and macOS, through cpal, which needs no C compiler there.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::Receiver;

use cpal::ErrorKind;
use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};

use super::Playback;
use crate::app::sound::mixer::{Command, Mixer};

/// Whether to go on looking for a device when there is none.
pub const CAN_RETRY: bool = true;

struct Stream {
    _stream: cpal::Stream,
    is_lost: Arc<AtomicBool>,
}

impl Playback for Stream {
    fn is_lost(&self) -> bool {
        self.is_lost.load(Ordering::Relaxed)
    }
}

/// Starts the default device.
pub fn open(receiver: Receiver<Command>) -> Option<impl Playback> {
    let device = cpal::default_host().default_output_device()?;
    let config = device.default_output_config().ok()?.config();
    let channels = usize::from(config.channels).max(1);
    let mut mixer = Mixer::new(receiver, config.sample_rate);
    let mut mono = Vec::new();
    let fill = move |out: &mut [f32], _: &cpal::OutputCallbackInfo| {
        mono.resize(out.len() / channels, 0.0);
        mixer.fill(&mut mono);
        for (frame, &sample) in out.chunks_mut(channels).zip(&mono) {
            frame.fill(sample);
        }
    };
    let is_lost = Arc::new(AtomicBool::new(false));
    let flag = Arc::clone(&is_lost);
    let on_error = move |error: cpal::Error| match error.kind() {
        // The stream plays on after these. `DeviceChanged` means that macOS has moved it already.
        ErrorKind::Xrun | ErrorKind::RealtimeDenied | ErrorKind::DeviceChanged => {}
        _ => flag.store(true, Ordering::Relaxed),
    };
    let stream = device.build_output_stream(config, fill, on_error, None).ok()?;
    stream.play().ok()?;
    Some(Stream { _stream: stream, is_lost })
}
