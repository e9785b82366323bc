//! The sound device on Linux and the BSDs, through miniaudio, which loads the system's sound
//! library at run time: the build needs no headers, and the game runs without the library.
//!
//! Its sound has been recorded from PulseAudio's and PipeWire's null sinks and from ALSA's file
//! plugin, and checked by measurement only.

use std::sync::mpsc::Receiver;

use maudio::audio::sample_rate::SampleRate;
use maudio::backend::Backend;
use maudio::context::ContextBuilder;
use maudio::device::Device;
use maudio::device::device_builder::{DeviceBuilder, DeviceBuilderOps};

use crate::app::sound::mixer::{Command, Mixer};

/// In order of preference. PipeWire answers as PulseAudio, or else as ALSA. Left to itself,
/// miniaudio would end on a dummy device, and the mixer would run for nobody.
const BACKENDS: [Backend; 5] =
    [Backend::PulseAudio, Backend::Alsa, Backend::Sndio, Backend::Audio4, Backend::Oss];
/// Samples a second: what most devices run at, so that nothing has to resample.
const SAMPLE_RATE: u32 = 48_000;
/// How much sound is made at a time, in milliseconds: about one frame.
const PERIOD: u32 = 16;

/// Starts the default device, which plays until it is dropped.
pub fn open(receiver: Receiver<Command>) -> Option<Device<f32>> {
    let context = ContextBuilder::new().preferred_backends(BACKENDS).build().ok()?;
    let mut mixer = Mixer::new(receiver, SAMPLE_RATE);
    let mut device = DeviceBuilder::playback()
        .f32()
        .context(&context)
        .playback_channels(1)
        .sample_rate(SampleRate::try_from(SAMPLE_RATE).ok()?)
        .period_size_millis(PERIOD)
        .with_callback(move |_, out| mixer.fill(out))
        .ok()?;
    device.device_start().ok()?;
    Some(device)
}
