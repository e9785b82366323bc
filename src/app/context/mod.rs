//! The [`Screen`] trait, and the [`Context`] that the main loop passes to every screen.
//!
//! Read `screen`, then this file. `game` reloads the game when its files change, `playlist` is the
//! list of levels being played, `score` holds times, deaths and coins, `best_run` times a run, and
//! `drafts` keeps the editor's work between visits.

mod best_run;
mod drafts;
mod game;
mod playlist;
mod score;
mod screen;

use std::path::PathBuf;
use std::rc::Rc;

use super::clock::Seconds;
use super::gfx::{Color, Display, PICTURE, Viewport, window_pen};
use super::input::button_queue::ButtonQueue;
use super::input::{Device, Prompts, TapGuard};
use super::saves::{Options, Progress, Saved};
use super::sound::Sound;
use super::ui::{FINGER_SIZE, Toast, UiSpace};
use crate::analysis::Surveys;
use crate::content::game::Game;
use crate::platform::store::SavePath;
use crate::platform::watcher::Watcher;
use crate::platform::{Result, print_message};
pub use best_run::{BestRun, Stopwatch};
pub use drafts::{ClosedDraft, Drafts};
pub use game::{draw_load_error, load_error_lines};
pub use playlist::{Playlist, PlaylistEntry};
pub use score::Score;
pub use screen::{Destination, Next, Screen};

/// The state that outlives any one screen.
pub struct Context {
    pub display: Display,
    pub button_queue: ButtonQueue,
    pub tap_guard: TapGuard,
    /// The device that the player last used.
    pub device: Device,
    pub sound: Sound,
    pub options: Saved<Options>,
    /// The last version of the game that loaded. Each reload makes a new `Rc`, so a screen notices
    /// one by comparing pointers.
    pub game: Rc<Game>,
    /// The player's progress in `game`.
    pub progress: Saved<Progress>,
    /// Why the game's files failed to load after their last change, if they did.
    pub game_error: Option<String>,
    /// The warnings about the game that its author has been shown already.
    game_warnings: Vec<String>,
    /// Watches the game's files.
    watcher: Watcher,
    /// When this frame began.
    pub now: Seconds,
    /// When the mouse last moved.
    pub mouse_moved_at: Seconds,
    /// Frames a second.
    pub frame_rate: f64,
    /// Whether the hitbox overlay is on.
    pub shows_overlay: bool,
    /// Whether a PICO-8 cart or a Tiled or LDtk map is drawn in its own art, and not the game's.
    pub shows_imported_art: bool,
    /// Whether a screen lies under the top one.
    pub can_go_back: bool,
    /// Whether something that was asked for on the command line could not be done.
    pub has_failed: bool,
    pub toast: Option<Toast>,
    pub drafts: Drafts,
    /// Set by the editor as it closes, if it saved its level to a new file because the original
    /// cannot be overwritten. The [`Playlist`] takes it.
    pub saved_copy: Option<PathBuf>,
    /// The editor's clipboard, kept from one editor to the next.
    pub clipboard: Option<snap8::edit::CopiedTiles>,
    /// Header keys that were tried in play, for the editor to put into its level.
    pub feel_for_editor: Option<snap8::level::KeyValues>,
    pub surveys: Surveys,
    /// The frame in which a survey last worked, by its `now`.
    surveyed_at: Option<Seconds>,
}

impl Context {
    pub fn new(game: Rc<Game>, now: Seconds, hitboxes: bool) -> Context {
        let mut errors = Vec::new();
        let mut ctx = Context {
            display: Display::new(),
            button_queue: ButtonQueue::default(),
            tap_guard: TapGuard::default(),
            device: Device::default(),
            sound: Sound::new(),
            options: Saved::open_at(Options::save_path(), &mut errors),
            game: game.clone(),
            progress: Saved::open_at(SavePath(None), &mut errors),
            game_error: None,
            game_warnings: Vec::new(),
            watcher: Watcher::default(),
            now,
            mouse_moved_at: 0.0,
            frame_rate: 0.0,
            shows_overlay: hitboxes,
            shows_imported_art: true,
            can_go_back: false,
            has_failed: false,
            toast: None,
            drafts: Drafts::new(),
            saved_copy: None,
            clipboard: None,
            feel_for_editor: None,
            surveys: Surveys::default(),
            surveyed_at: None,
        };
        ctx.sound.set_volume(ctx.options.effects, ctx.options.music);
        ctx.warn(&errors.join("\n"));
        ctx.set_game(game);
        ctx
    }

    /// The coordinates of the canvas as it is shown in the window, which menus are laid out in.
    pub fn ui_space(&self) -> UiSpace {
        UiSpace(self.display.viewport())
    }

    /// The canvas pixels that a menu's target needs each way: 44 of the page's on a touch screen,
    /// and 0 elsewhere.
    pub fn finger(&self) -> i32 {
        let window_pixels = FINGER_SIZE as f32 * macroquad::miniquad::window::dpi_scale();
        let size = (window_pixels / self.display.viewport().scale as f32).ceil() as i32;
        if self.device == Device::Touch { size } else { 0 }
    }

    pub fn prompts(&self) -> Prompts {
        Prompts { device: self.device, bindings: self.options.bindings }
    }

    /// Shows a message as a toast.
    pub fn notify(&mut self, message: &str) {
        self.toast = Some(Toast::new(message, Color::Yellow, self.now));
    }

    /// Returns the toast's text, for a screen to lay out itself. The toast is then not drawn in
    /// this frame.
    pub fn claim_toast(&mut self) -> Option<(String, Color)> {
        self.toast.as_mut()?.claim(self.now)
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
        let errors = self.options.change(change);
        self.sound.set_volume(self.options.effects, self.options.music);
        self.warn(&errors.join("\n"));
    }

    /// Draws the toast over `screen`, and any error in the game's files that it does not show
    /// itself.
    pub fn draw_toast(&self, screen: &dyn Screen) {
        if let Some(error) = self.game_error.as_ref().filter(|_| !screen.shows_load_errors()) {
            draw_load_error(
                Viewport::fitting(PICTURE, window_pen().clip.size),
                &load_error_lines("game", error),
            );
        }
        self.toast.iter().for_each(|toast| toast.draw(screen.toast_placement(self), self.now));
    }
}
