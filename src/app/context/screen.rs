//! The [`Screen`] trait, and [`Next`], by which a screen asks the stack in `screens` for another.

use std::path::PathBuf;

use glam::vec2;
use snap8::collide::Cell;
use snap8::sim::{Buttons, World};

use super::{Context, Playlist, PlaylistEntry, Score};
use crate::app::gfx::window_pen;
use crate::app::input::Input;
use crate::app::ui::TextPlacement;
use crate::content::game::Game;
use crate::content::source::{LevelSource, LoadedLevel};

/// Something that fills the window: the title, a level being played, the editor.
pub trait Screen {
    /// Called when the screen is added to the stack. It may be ticked and drawn before its first
    /// `frame`.
    fn enter(&mut self, _ctx: &mut Context) {}

    /// Handles the input, once a frame, and says which screen comes next.
    fn frame(&mut self, ctx: &mut Context, input: &Input) -> Next;

    /// Advances by one tick.
    fn tick(&mut self, _ctx: &mut Context, _buttons: Buttons) {}

    /// Draws on `ctx.display` and shows it. Drawing changes nothing else.
    fn draw(&self, ctx: &mut Context);

    /// The speed at which it is ticked: 1 is 60 ticks a second.
    fn time_scale(&self, _ctx: &Context) -> f64 {
        1.0
    }

    /// Called when the player has picked a level in the level select that this screen opened.
    fn open_level(&mut self, _ctx: &mut Context, _index: usize) -> Next {
        Next::Stay
    }

    /// Where a toast goes: usually at the bottom of the window.
    fn toast_placement(&self, ctx: &Context) -> TextPlacement {
        let scale = ctx.display.viewport().text_scale();
        TextPlacement { area: window_pen().clip, anchor: vec2(0.5, 1.0), scale }
    }

    /// Whether the screen shows an error in the game's files itself. If not, the error is drawn
    /// across the top of the game's view.
    fn shows_load_errors(&self) -> bool {
        false
    }

    /// Whether the window may close. A screen that refuses comes to the top, so that it can ask
    /// about unsaved work.
    fn may_close(&mut self) -> bool {
        true
    }

    /// The file of the level that it shows, for the web page's text box.
    #[cfg(target_arch = "wasm32")]
    fn level_path(&self) -> PathBuf {
        PathBuf::new()
    }

    /// The name of its type, such as `Editor`. The web page chooses its buttons by this, so
    /// renaming a screen's type means changing the page too.
    #[cfg(target_arch = "wasm32")]
    fn name(&self) -> &'static str {
        std::any::type_name::<Self>().rsplit("::").next().unwrap_or_default()
    }

    /// Called just before the screen is removed, so that it can finish writing its files.
    fn close(&mut self, _ctx: &mut Context) {}
}

/// Which screen comes next.
pub enum Next {
    Stay,
    /// Opens another screen on top of this one.
    Push(Destination),
    /// Opens another screen in place of this one.
    Replace(Destination),
    /// Closes this screen. If it is the last, the window closes.
    Back,
    /// Closes this screen, and calls [`Screen::open_level`] with this index on the one below.
    BackToLevel(usize),
    /// Switches to another game's title screen, if every screen agrees to close.
    Game(Box<Game>),
    /// Closes the window, if every screen agrees.
    Quit,
}

/// A screen to open. Only `screens/mod.rs` knows the type behind each, so no screen imports
/// another.
pub enum Destination {
    /// The level select, with the playlist's level selected.
    Levels(Playlist),
    /// The game's opening story, and then its first level.
    Story,
    /// Plays the game's levels, starting at this index.
    Game(usize),
    /// Plays a level, a folder of levels or a replay.
    File(PathBuf),
    /// Playtests the editor's level, starting from this world.
    Playtest(Box<World>),
    /// The editor on a level that is loaded already, with the cell `focus` in view.
    Editor {
        entry: PlaylistEntry,
        loaded: Box<LoadedLevel>,
        focus: Option<Cell>,
    },
    /// The editor on a file, which need not exist yet.
    #[cfg(not(target_arch = "wasm32"))]
    EditFile(LevelSource),
    /// The screen on which a maker says what each kind of tile and object in a cart or map means.
    Meanings(LevelSource),
    /// Playtests the cart or map that is open in `Meanings`.
    MapTest(LevelSource),
    /// The collision lab: interactive demos of the collision tests.
    Lab,
    Options,
    /// The game's ending, with the total of the levels played.
    Ending(Score),
}
