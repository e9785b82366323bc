//! Chip-style sound effects and music. There are no sound files: every sample is synthesised as it
//! plays, from pulse, triangle and noise waves.
//!
//! Screens call [`Sound`], which only sends commands down a channel. The mixer receives them on the
//! audio thread (in a browser, once a frame), so the game never waits for sound. Each device gets
//! a new mixer. Without a device there is none, and a command costs one failed send.
//!
//! Read in the order in which sound is made: `effects` and `tracker` turn an effect or a tune into
//! notes, `synth` turns notes into samples, `mixer` adds those up, and `output` carries them to the
//! device.

#![cfg_attr(not(feature = "sound"), allow(dead_code, reason = "no output pulls the samples"))]

mod effects;
mod mixer;
#[cfg_attr(not(feature = "sound"), path = "output/silent.rs")]
#[cfg_attr(all(feature = "sound", target_arch = "wasm32"), path = "output/page.rs")]
mod output;
mod synth;
#[cfg(test)]
mod tests;
mod tracker;

use std::sync::Arc;
use std::sync::mpsc::{Sender, channel};

use effects::Effect;
use mixer::Command;
use output::Output;
use snap8::level::Theme;
use snap8::sim::EventKind;

use crate::content::tune::{TITLE, Tune, Tunes};

/// The sound effects of menus.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum UiSound {
    /// The cursor moved.
    Move,
    /// Something was chosen.
    Confirm,
    /// A menu was left.
    Back,
}

/// Plays effects and music.
pub struct Sound {
    commands: Sender<Command>,
    output: Output,
    /// The present game's own tunes, which take the place of the built-in ones.
    pub own_tunes: Tunes,
    /// The built-in tune of each theme, in the order of `Theme::ALL`.
    built_in: Vec<Arc<Tune>>,
    playing: Option<Arc<Tune>>,
    /// The volumes of effects and of music that were last sent to the mixer.
    volume: Option<(u8, u8)>,
}

impl Sound {
    /// Returns at once: the device opens in the background, after the first [`Sound::update`].
    pub fn new() -> Self {
        let built_in = Theme::ALL.iter().copied().map(Tune::built_in).collect();
        Self {
            commands: channel().0,
            output: Output::new(),
            own_tunes: Tunes::new(),
            built_in,
            playing: None,
            volume: None,
        }
    }

    /// Plays the effect of something that happened in the level.
    pub fn event(&mut self, kind: EventKind) {
        self.send(Command::Play(Effect::Event(kind)));
    }

    /// Plays a menu's effect.
    pub fn ui(&mut self, ui: UiSound) {
        self.send(Command::Play(Effect::UiSound(ui)));
    }

    /// Loops a theme's tune, or fades the music out. Asking for what is playing changes nothing.
    pub fn music(&mut self, theme: Option<Theme>) {
        self.play(theme.map(|theme| self.tune(theme.name(), theme)));
    }

    /// Loops the game's title tune, or the tune of `theme` if it has none.
    pub fn title_music(&mut self, theme: Theme) {
        self.play(Some(self.tune(TITLE, theme)));
    }

    /// The game's tune called `name`, or else its tune for `theme`, or else the built-in one.
    fn tune(&self, name: &str, theme: Theme) -> Arc<Tune> {
        let own = |name| self.own_tunes.iter().find(|tune| tune.0 == name).map(|tune| &tune.1);
        own(name).or(own(theme.name())).unwrap_or(&self.built_in[theme as usize]).clone()
    }

    fn play(&mut self, tune: Option<Arc<Tune>>) {
        if std::mem::replace(&mut self.playing, tune.clone()) != tune {
            self.send(Command::Music(tune));
        }
    }

    /// Sets both volumes, from 0 (silent) to 10.
    pub fn set_volume(&mut self, effects: u8, music: u8) {
        if self.volume.replace((effects, music)) != Some((effects, music)) {
            self.send(Command::Volume { effects, music });
        }
    }

    /// Keeps the output going. Call it once a frame.
    pub fn update(&mut self) {
        if let Some(commands) = self.output.update() {
            self.connect(commands);
        }
    }

    /// Turns to a new mixer, which knows nothing yet of the volumes and the music.
    fn connect(&mut self, commands: Sender<Command>) {
        self.commands = commands;
        if let Some((effects, music)) = self.volume {
            self.send(Command::Volume { effects, music });
        }
        self.send(Command::Music(self.playing.clone()));
    }

    fn send(&self, command: Command) {
        // The send fails when there is no device, and silence is then the right result.
        let _ = self.commands.send(command);
    }
}
