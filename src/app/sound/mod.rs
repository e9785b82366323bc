//! Chip-style sound effects and music, synthesised as they play.
//!
//! [`Sound`] only posts commands. The mixer that obeys them lives wherever the platform wants
//! its samples made, so the game never waits for sound. Without a device the mixer is dropped,
//! and a command costs one failed send.

mod effects;
mod mixer;
#[cfg_attr(target_arch = "wasm32", path = "output/page.rs")]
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

use crate::content::game::tune::{TITLE, Tune, Tunes};

/// What a menu can sound like.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ui {
    /// The cursor moved.
    Move,
    /// Something was chosen.
    Confirm,
    /// A menu was left.
    Back,
}

/// The game's handle on the speakers.
pub struct Sound {
    commands: Sender<Command>,
    output: Output,
    /// Those of the game that is being played.
    pub own_tunes: Tunes,
    /// One for each theme.
    built_in: Vec<Arc<Tune>>,
    playing: Option<Arc<Tune>>,
    volume: Option<(u8, u8)>,
}

impl Sound {
    /// Returns at once: the device opens in the background, after the first [`Sound::update`].
    pub fn new() -> Self {
        let (commands, inbox) = channel();
        let built_in = Theme::ALL.iter().copied().map(Tune::built_in).collect();
        Self {
            commands,
            output: Output::new(inbox),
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
    pub fn ui(&mut self, ui: Ui) {
        self.send(Command::Play(Effect::Ui(ui)));
    }

    /// Loops a theme's tune, or fades the music out. Asking for what is playing changes nothing.
    pub fn music(&mut self, theme: Option<Theme>) {
        self.play(theme.map(|theme| self.tune(theme.name(), theme)));
    }

    /// Loops the game's tune for its title, or with none the theme's.
    pub fn title_music(&mut self, theme: Theme) {
        self.play(Some(self.tune(TITLE, theme)));
    }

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
        self.output.update();
    }

    fn send(&self, command: Command) {
        // Nobody listens when there is no device, and silence is then the right result.
        let _ = self.commands.send(command);
    }
}
