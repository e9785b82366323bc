//! The sound device on Linux and the BSDs, through miniaudio, which loads the system's sound
//! library at run time: the build needs no headers, and the game runs without the library.
//!
//! Its sound has been recorded from PulseAudio's and PipeWire's null sinks and from ALSA's file
//! plugin, and checked by measurement only.

use std::path::PathBuf;
use std::sync::mpsc::Receiver;
use std::{env, fs};

use maudio::audio::sample_rate::SampleRate;
use maudio::backend::Backend;
use maudio::context::ContextBuilder;
use maudio::device::device_builder::{DeviceBuilder, DeviceBuilderOps};
use maudio::device::{Device, DeviceOps};

use super::Playback;
use crate::app::sound::mixer::{Command, Mixer};

/// In order of preference. PipeWire answers as PulseAudio, or else as ALSA. Left to itself,
/// miniaudio would end on a dummy device, and the mixer would run for nobody.
const BACKENDS: [Backend; 5] =
    [Backend::PulseAudio, Backend::Alsa, Backend::Sndio, Backend::Audio4, Backend::Oss];
/// Samples a second: what most devices run at, so that nothing has to resample.
const SAMPLE_RATE: u32 = 48_000;
/// How much sound is made at a time, in milliseconds: about one frame.
const PERIOD: u32 = 16;

/// Whether to go on looking for a device when there is none. Here each try could make ALSA
/// complain, and a sound server moves the stream to a new device by itself.
pub const CAN_RETRY: bool = false;

impl Playback for Device<f32> {
    fn is_lost(&self) -> bool {
        !self.is_started()
    }
}

/// Whether ALSA has anywhere to play: a sound card, PipeWire, or a device that the user has defined.
/// Asking ALSA itself would fill standard error with its complaints, which miniaudio cannot turn off.
fn alsa_has_device() -> bool {
    let is_playback = |name: &str| name.starts_with("pcm") && name.ends_with('p');
    let mut devices = fs::read_dir("/dev/snd").into_iter().flatten().flatten();
    let files = [
        dirs::runtime_dir().map(|folder| folder.join("pipewire-0")),
        dirs::home_dir().map(|folder| folder.join(".asoundrc")),
        dirs::config_dir().map(|folder| folder.join("alsa/asoundrc")),
        Some(PathBuf::from("/etc/asound.conf")),
    ];
    devices.any(|device| is_playback(&device.file_name().to_string_lossy()))
        || files.iter().flatten().any(|file| file.exists())
        || env::var_os("ALSA_CONFIG_PATH").is_some()
}

/// Starts the default device.
pub fn open(receiver: Receiver<Command>) -> Option<impl Playback> {
    let backends = BACKENDS.into_iter().filter(|it| *it != Backend::Alsa || alsa_has_device());
    let context = ContextBuilder::new().preferred_backends(backends).build().ok()?;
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
