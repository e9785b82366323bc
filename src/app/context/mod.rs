//! What a screen is, and what all screens share.

mod drafts;
mod game;
mod playlist;
mod score;
mod screen;

use std::path::PathBuf;
use std::rc::Rc;

use super::clock::Seconds;
use super::gfx::{Color, Display, SCREEN, Viewport, window_pen};
use super::input::button_queue::ButtonQueue;
use super::input::{Device, Prompts};
use super::saves::{Options, Progress, Saved};
use super::sound::Sound;
use super::ui::{Toast, UiSpace};
use crate::content::game::Game;
use crate::platform::store::Slot;
use crate::platform::watcher::Watcher;
use crate::platform::{Result, print_message};
pub use drafts::{ClosedDraft, Drafts};
pub use game::{draw_fault, fault_words};
pub use playlist::{Entry, Playlist};
pub use score::{Score, best_run};
pub use screen::{Destination, Next, Screen};

pub struct Context {
    pub display: Display,
    pub button_queue: ButtonQueue,
    pub device: Device,
    pub sound: Sound,
    pub options: Saved<Options>,
    /// The last version that could be read. Each save makes a new `Rc`.
    pub game: Rc<Game>,
    /// That game's.
    pub progress: Saved<Progress>,
    /// Why the newest save to it was not taken.
    pub game_fault: Option<String>,
    /// What its maker was last warned of.
    game_warnings: Vec<String>,
    watcher: Watcher,
    /// When this frame began.
    pub now: Seconds,
    /// When the mouse last moved.
    pub pointed_at: Seconds,
    /// Frames a second.
    pub frame_rate: f64,
    /// Whether the hitbox overlay is on.
    pub hitboxes: bool,
    /// Whether a cart or map is drawn in its own art, and not the game's.
    pub shows_imported_art: bool,
    /// Whether a screen lies under the top one.
    pub can_go_back: bool,
    /// Whether something that was asked for on the command line could not be done.
    pub has_failed: bool,
    pub toast: Option<Toast>,
    pub drafts: Drafts,
    /// Where the editor that has just closed saved a level that it could not save over.
    pub saved_copy: Option<PathBuf>,
    /// What the last editor had copied, for the next.
    pub clipboard: Option<snap8::edit::CopiedTiles>,
}

impl Context {
    pub fn new(game: Rc<Game>, now: Seconds, hitboxes: bool) -> Context {
        let mut problems = Vec::new();
        let mut ctx = Context {
            display: Display::new(),
            button_queue: ButtonQueue::default(),
            device: Device::default(),
            sound: Sound::new(),
            options: Saved::open_at(Options::slot(), &mut problems),
            game: game.clone(),
            progress: Saved::open_at(Slot(None), &mut problems),
            game_fault: None,
            game_warnings: Vec::new(),
            watcher: Watcher::default(),
            now,
            pointed_at: 0.0,
            frame_rate: 0.0,
            hitboxes,
            shows_imported_art: true,
            can_go_back: false,
            has_failed: false,
            toast: None,
            drafts: Drafts::new(),
            saved_copy: None,
            clipboard: None,
        };
        ctx.sound.set_volume(ctx.options.effects, ctx.options.music);
        ctx.warn(&problems.join("\n"));
        ctx.set_game(game);
        ctx
    }

    /// Where a menu's widgets are in the window.
    pub fn ui_space(&self) -> UiSpace {
        UiSpace(self.display.viewport())
    }

    pub fn prompts(&self) -> Prompts {
        Prompts { device: self.device, bindings: self.options.bindings }
    }

    pub fn notify(&mut self, message: &str) {
        self.toast = Some(Toast::new(message, Color::Yellow, self.now));
    }

    /// The toast's words, for a screen to show in this frame in its own way.
    pub fn lend_toast(&mut self) -> Option<(String, Color)> {
        self.toast.as_mut()?.lend(self.now)
    }

    /// Shows a message, if there is one, and writes it to standard error too.
    pub fn warn(&mut self, message: &str) {
        if !message.is_empty() {
            print_message(message);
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

    pub fn change_options(&mut self, change: impl Fn(&mut Options) + 'static) {
        let problems = self.options.change(change);
        self.sound.set_volume(self.options.effects, self.options.music);
        self.warn(&problems.join("\n"));
    }

    pub fn draw_toast(&self, screen: &dyn Screen) {
        if let Some(fault) = self.game_fault.as_ref().filter(|_| !screen.shows_faults()) {
            draw_fault(
                Viewport::fitting(SCREEN, window_pen().clip.size),
                &fault_words("game", fault),
            );
        }
        self.toast.iter().for_each(|toast| toast.draw(screen.toast_place(self), self.now));
    }
}
