//! What a screen is, and what all screens share.

use glam::ivec2;
use snap8::sim::Buttons;

use super::clock::Seconds;
use super::gfx::display::{Display, window_pen, window_size};
use super::gfx::pen::panel_size;
use super::gfx::{CHAR, Ink, wrap};
use super::input::Input;
use super::input::pad::Pad;
use super::saves::{Options, Progress, Saved};
use super::sound::Sound;
use crate::platform::{Result, tell};

/// Something that fills the window: the title, a level being played, the editor.
pub trait Screen {
    /// Takes the keys and the mouse, once for each drawn frame.
    fn frame(&mut self, shell: &mut Shell, input: &Input) -> Next;

    /// Advances by one tick.
    fn tick(&mut self, _shell: &mut Shell, _buttons: Buttons) {}

    /// Draws on `shell.display` and shows it. Drawing changes nothing else.
    fn draw(&self, shell: &mut Shell);

    /// The speed of its ticks: 1 is 60 a second.
    fn pace(&self, _shell: &Shell) -> f64 {
        1.0
    }

    /// Whether the window may close. A screen that says no is shown, so that it can ask.
    fn may_close(&mut self) -> bool {
        true
    }

    /// The name of the level that it shows, without the file's ending, for the page's text box.
    #[cfg(target_arch = "wasm32")]
    fn level_id(&self) -> String {
        String::new()
    }

    /// Whether a page should ask before it closes. It cannot wait for [`Screen::may_close`].
    #[cfg(target_arch = "wasm32")]
    fn has_unsaved_edits(&self) -> bool {
        false
    }

    /// Finishes its files, just before it goes.
    fn close(&mut self, _shell: &mut Shell) {}
}

/// Which screen comes next.
pub enum Next {
    Stay,
    /// Another, until it goes back.
    Push(Box<dyn Screen>),
    /// Another, in place of this one.
    Replace(Box<dyn Screen>),
    /// The one before. With none, the window closes.
    Back,
    /// The window closes, if every screen agrees.
    Quit,
}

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

    pub(super) fn draw_notice(&self) {
        if self.now < self.notice.1 && !self.notice.0.is_empty() {
            let (window, scale) = (window_size(), self.display.viewport().text_scale());
            let lines = wrap(&self.notice.0, (window.x / scale / CHAR.x - 2).max(1) as usize);
            let lines: Vec<_> = lines.into_iter().map(|line| (line, Ink::Yellow)).collect();
            window_pen().panel(&lines, (window - panel_size(&lines, scale)) / ivec2(2, 1), scale);
        }
    }
}
