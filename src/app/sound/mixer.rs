//! Obeys the game's commands and adds everything that is playing into one stream of samples.
//!
//! The stream never leaves -1..=1 and never jumps: volumes glide, and a tune fades out before the
//! next begins.

use std::sync::Arc;
use std::sync::mpsc::Receiver;

use super::effects::Effect;
use super::synth::Playback;
use super::tracker;
use crate::content::game::tune::Tune;

/// The highest volume setting.
const FULL_VOLUME: u8 = 10;
/// Seconds for a gain to glide between silent and full.
const GLIDE: f32 = 0.15;
/// An effect does not start again within this many seconds: ten turrets sound like one.
const RETRIGGER: f32 = 0.045;
/// Samples up to this size pass unchanged; larger ones are bent towards 1.
const KNEE: f32 = 0.6;

/// What the game asks of the mixer.
pub enum Command {
    Play(Effect),
    Music(Option<Arc<Tune>>),
    Volume { effects: u8, music: u8 },
}

/// The source of all samples.
pub struct Mixer {
    inbox: Receiver<Command>,
    /// Samples a second.
    rate: f32,
    effects: Vec<(Effect, Playback)>,
    music: Option<(Arc<Tune>, Playback)>,
    wanted_tune: Option<Arc<Tune>>,
    effects_volume: Fader,
    music_volume: Fader,
    /// Takes the playing tune out when another is wanted.
    music_fade: Fader,
    music_samples: Vec<f32>,
}

impl Mixer {
    /// A silent mixer that makes `rate` samples a second.
    pub fn new(inbox: Receiver<Command>, rate: u32) -> Self {
        Self {
            inbox,
            rate: rate as f32,
            effects: Vec::new(),
            music: None,
            wanted_tune: None,
            effects_volume: Fader::FULL,
            music_volume: Fader::FULL,
            music_fade: Fader::FULL,
            music_samples: Vec::new(),
        }
    }

    /// Overwrites `out` with the next samples of the one channel.
    pub fn fill(&mut self, out: &mut [f32]) {
        while let Ok(command) = self.inbox.try_recv() {
            self.obey(command);
        }
        self.change_tune();

        out.fill(0.0);
        self.effects.retain_mut(|(_, playback)| playback.add_to(out));
        self.effects_volume.apply(out, self.rate);

        let music = &mut self.music_samples;
        music.clear();
        music.resize(out.len(), 0.0);
        if let Some((_, playback)) = self.music.as_mut().filter(|_| !self.music_volume.is_off()) {
            playback.add_to(music);
        }
        self.music_volume.apply(music, self.rate);
        self.music_fade.apply(music, self.rate);

        for (sample, music) in out.iter_mut().zip(music) {
            *sample = limit(*sample + *music);
        }
    }

    fn obey(&mut self, command: Command) {
        match command {
            Command::Play(effect) => {
                let mut playing = self.effects.iter();
                if !playing.any(|(other, old)| *other == effect && old.elapsed() < RETRIGGER) {
                    self.effects.push((effect, Playback::new(effect.notes(), None, self.rate)));
                }
            }
            Command::Music(tune) => self.wanted_tune = tune,
            Command::Volume { effects, music } => {
                // With nothing to glide over, a muted game must not start with a blip.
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
                (tune, Playback::new(notes, Some(seconds), self.rate))
            });
        } else {
            self.music_fade.target = 0.0;
        }
    }
}

/// A gain that glides to its target.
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

    fn apply(&mut self, samples: &mut [f32], rate: f32) {
        let most = 1.0 / (GLIDE * rate);
        for sample in samples {
            self.gain = self.target.clamp(self.gain - most, self.gain + most);
            *sample *= self.gain;
        }
    }
}

/// Bends a loud sample smoothly towards 1, where cutting it off would crackle.
fn limit(sample: f32) -> f32 {
    let excess = (sample.abs() - KNEE) / (1.0 - KNEE);
    if excess <= 0.0 {
        return sample;
    }
    (KNEE + (1.0 - KNEE) * excess / (1.0 + excess)).copysign(sample)
}
