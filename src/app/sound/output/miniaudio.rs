//! The sound device on Linux and the BSDs, through miniaudio, which loads the system's sound
//! library at run time: the build needs no headers, and the game runs without the library.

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
const RATE: u32 = 48_000;
/// How much sound is made at a time, in milliseconds: about one frame.
const PERIOD: u32 = 16;

/// Starts the default device, which plays until it is dropped. Call it on a thread of its own.
pub fn open(inbox: Receiver<Command>) -> Option<Device<f32>> {
    // Where ALSA's complaints cannot be hidden, give it no cause: ask it only if there is a card.
    let try_alsa = mute_standard_error().is_some() || std::path::Path::new("/dev/snd").exists();
    let backends = BACKENDS.into_iter().filter(|&backend| try_alsa || backend != Backend::Alsa);
    let context = ContextBuilder::new().preferred_backends(backends).build().ok()?;
    let mut mixer = Mixer::new(inbox, RATE);
    let mut device = DeviceBuilder::playback()
        .f32()
        .context(&context)
        .playback_channels(1)
        .sample_rate(SampleRate::try_from(RATE).ok()?)
        .period_size_millis(PERIOD)
        .with_callback(move |_, out| mixer.fill(out))
        .ok()?;
    device.device_start().ok()?;
    Some(device)
}

/// Points standard error at `/dev/null` for this thread and those that it starts, and no other.
///
/// ALSA and PulseAudio write their troubles there. Linux lets a thread take its own copy of the
/// table of open files, so the game's messages still reach the terminal. No file may be handed
/// between this thread and the others afterwards, and none is: they share only channels.
#[cfg(target_os = "linux")]
fn mute_standard_error() -> Option<()> {
    nix::sched::unshare(nix::sched::CloneFlags::CLONE_FILES).ok()?;
    let null = std::fs::File::options().write(true).open("/dev/null").ok()?;
    nix::unistd::dup2_stderr(null).ok()
}

#[cfg(not(target_os = "linux"))]
fn mute_standard_error() -> Option<()> {
    None
}
