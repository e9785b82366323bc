//! Carries out [`Sound`](super::Sound)'s commands, and mixes everything that is playing into one
//! mono stream, which `output` pulls.
//!
//! The stream never leaves -1..=1 and never clicks: volume changes are ramped, and a tune fades out
//! before the next begins.

use std::sync::Arc;
use std::sync::mpsc::Receiver;

use super::effects::Effect;
use super::synth::Sequencer;
use super::tracker;
use crate::content::tune::Tune;

/// The highest volume setting.
const FULL_VOLUME: u8 = 10;
/// Seconds for a gain to ramp between silent and full.
const RAMP_SECONDS: f32 = 0.15;
/// An effect does not start again within this many seconds: ten turrets sound like one.
const RETRIGGER_SECONDS: f32 = 0.045;
/// The soft limiter's threshold: samples up to this size pass unchanged.
const KNEE: f32 = 0.6;

/// What the game asks of the mixer.
pub enum Command {
    Play(Effect),
    Music(Option<Arc<Tune>>),
    Volume { effects: u8, music: u8 },
}

pub struct Mixer {
    receiver: Receiver<Command>,
    sample_rate: f32,
    effects: Vec<(Effect, Sequencer)>,
    music: Option<(Arc<Tune>, Sequencer)>,
    /// The tune that was last asked for. It replaces `music` once that has faded out.
    wanted_tune: Option<Arc<Tune>>,
    effects_volume: Fader,
    music_volume: Fader,
    /// Fades the playing tune out when another is wanted.
    music_fade: Fader,
    /// A scratch buffer, kept so that `fill` need not allocate.
    music_samples: Vec<f32>,
}

impl Mixer {
    /// A silent mixer that makes `sample_rate` samples a second.
    pub fn new(receiver: Receiver<Command>, sample_rate: u32) -> Self {
        Self {
            receiver,
            sample_rate: sample_rate as f32,
            effects: Vec::new(),
            music: None,
            wanted_tune: None,
            effects_volume: Fader::FULL,
            music_volume: Fader::FULL,
            music_fade: Fader::FULL,
            music_samples: Vec::new(),
        }
    }

    /// Overwrites `out` with the next mono samples.
    pub fn fill(&mut self, out: &mut [f32]) {
        while let Ok(command) = self.receiver.try_recv() {
            self.handle_command(command);
        }
        self.change_tune();

        out.fill(0.0);
        self.effects.retain_mut(|(_, sequencer)| sequencer.add_to(out));
        self.effects_volume.apply(out, self.sample_rate);

        let music = &mut self.music_samples;
        music.clear();
        music.resize(out.len(), 0.0);
        if let Some((_, sequencer)) = self.music.as_mut().filter(|_| !self.music_volume.is_off()) {
            sequencer.add_to(music);
        }
        self.music_volume.apply(music, self.sample_rate);
        self.music_fade.apply(music, self.sample_rate);

        for (sample, music) in out.iter_mut().zip(music) {
            *sample = soft_limit(*sample + *music);
        }
    }

    fn handle_command(&mut self, command: Command) {
        match command {
            Command::Play(effect) => {
                let mut playing = self.effects.iter();
                if !playing
                    .any(|(other, old)| *other == effect && old.elapsed() < RETRIGGER_SECONDS)
                {
                    self.effects
                        .push((effect, Sequencer::new(effect.notes(), None, self.sample_rate)));
                }
            }
            Command::Music(tune) => self.wanted_tune = tune,
            Command::Volume { effects, music } => {
                // If nothing is playing, skip the ramp, or a muted game would start with a blip.
                self.effects_volume.set_volume(effects, self.effects.is_empty());
                self.music_volume.set_volume(music, self.music.is_none());
            }
        }
    }

    fn change_tune(&mut self) {
        let playing = self.music.as_ref().map(|(tune, _)| tune);
        if playing == self.wanted_tune.as_ref() {
            self.music_fade.target = 1.0;
        } else if playing.is_none() || self.music_fade.is_off() {
            self.music_fade = Fader::FULL;
            self.music = self.wanted_tune.clone().map(|tune| {
                let (notes, seconds) = (tracker::notes(&tune), tracker::seconds(&tune));
                (tune, Sequencer::new(notes, Some(seconds), self.sample_rate))
            });
        } else {
            self.music_fade.target = 0.0;
        }
    }
}

/// A gain that ramps to its target.
struct Fader {
    gain: f32,
    target: f32,
}

impl Fader {
    const FULL: Self = Self { gain: 1.0, target: 1.0 };

    fn set_volume(&mut self, volume: u8, at_once: bool) {
        // The curve makes the steps sound about even.
        self.target = (f32::from(volume.min(FULL_VOLUME)) / f32::from(FULL_VOLUME)).powf(1.5);
        if at_once {
            self.gain = self.target;
        }
    }

    fn is_off(&self) -> bool {
        self.gain == 0.0 && self.target == 0.0
    }

    fn apply(&mut self, samples: &mut [f32], sample_rate: f32) {
        let max_step = 1.0 / (RAMP_SECONDS * sample_rate);
        for sample in samples {
            self.gain = self.target.clamp(self.gain - max_step, self.gain + max_step);
            *sample *= self.gain;
        }
    }
}

/// A soft limiter: bends a loud sample smoothly towards 1, where hard clipping would crackle.
fn soft_limit(sample: f32) -> f32 {
    let excess = (sample.abs() - KNEE) / (1.0 - KNEE);
    if excess <= 0.0 {
        return sample;
    }
    (KNEE + (1.0 - KNEE) * excess / (1.0 + excess)).copysign(sample)
}
