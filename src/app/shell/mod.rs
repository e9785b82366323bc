//! What a screen is, and what all screens share.

pub mod playlist;
pub mod score;
mod screen;

use glam::ivec2;

use super::clock::Seconds;
use super::gfx::display::{Display, window_pen, window_size};
use super::gfx::pen::panel_size;
use super::gfx::{CHAR, Ink, wrap};
use super::input::pad::Pad;
use super::saves::{Options, Progress, Saved};
use super::sound::Sound;
use crate::platform::{Result, tell};
pub use screen::{Destination, Next, Screen};

pub struct Shell {
    pub display: Display,
    pub pad: Pad,
    pub sound: Sound,
    pub options: Saved<Options>,
    pub progress: Saved<Progress>,
    /// When this frame began.
    pub now: Seconds,
    /// Frames a second.
    pub frame_rate: f64,
    /// Whether the hitbox overlay is on.
    pub hitboxes: bool,
    /// Whether a screen lies under the top one.
    pub can_go_back: bool,
    /// Whether something that was asked for on the command line could not be done.
    pub has_failed: bool,
    /// A message, and the time at which it goes.
    notice: (String, Seconds),
}

impl Shell {
    pub fn new(now: Seconds, hitboxes: bool) -> Shell {
        let mut problems = Vec::new();
        let mut shell = Shell {
            display: Display::new(),
            pad: Pad::default(),
            sound: Sound::new(),
            options: Saved::open(&mut problems),
            progress: Saved::open(&mut problems),
            now,
            frame_rate: 0.0,
            hitboxes,
            can_go_back: false,
            has_failed: false,
            notice: (String::new(), now),
        };
        shell.sound.set_volume(shell.options.effects, shell.options.music);
        shell.warn(&problems.join("\n"));
        shell
    }

    /// Shows a message at the bottom of the window, for long enough to read it.
    pub fn notify(&mut self, message: &str) {
        const SECONDS_A_CHARACTER: Seconds = 0.05;
        self.notice = (message.into(), self.now + 1.5 + message.len() as f64 * SECONDS_A_CHARACTER);
    }

    /// Shows a message, if there is one, and writes it to standard error too.
    pub fn warn(&mut self, message: &str) {
        if !message.is_empty() {
            tell(message);
            self.notify(message);
        }
    }

    /// Reports an error in something that the command line asked for. The exit status will be 1.
    pub fn check(&mut self, result: Result<()>) {
        if let Err(error) = result {
            self.has_failed = true;
            self.warn(&error.to_string());
        }
    }

    pub fn change_options(&mut self, change: impl FnOnce(&mut Options)) {
        let problems = self.options.change(change);
        self.sound.set_volume(self.options.effects, self.options.music);
        self.warn(&problems.join("\n"));
    }

    pub fn draw_notice(&self) {
        if self.now < self.notice.1 && !self.notice.0.is_empty() {
            let (window, scale) = (window_size(), self.display.viewport().text_scale());
            let lines = wrap(&self.notice.0, (window.x / scale / CHAR.x - 2).max(1) as usize);
            let lines: Vec<_> = lines.into_iter().map(|line| (line, Ink::Yellow)).collect();
            window_pen().panel(&lines, (window - panel_size(&lines, scale)) / ivec2(2, 1), scale);
        }
    }
}
