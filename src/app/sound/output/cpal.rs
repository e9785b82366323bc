//! The sound device on Windows and macOS, through cpal, which needs no C compiler there.
//! It passes `cargo check`, but has not been run.

use std::sync::mpsc::Receiver;

use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};

use crate::app::sound::mixer::{Command, Mixer};

/// Starts the default device, which plays until it is dropped.
pub fn open(receiver: Receiver<Command>) -> Option<cpal::Stream> {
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
    // A device that fails later, by being unplugged say, just falls silent.
    let stream = device.build_output_stream(config, fill, |_| {}, None).ok()?;
    stream.play().ok()?;
    Some(stream)
}
