//! What a screen does, and how it asks for another.

use std::path::PathBuf;

use glam::vec2;
use snap8::collide::Cell;
use snap8::sim::{Buttons, World};

use super::{Context, Entry, Playlist, Score};
use crate::app::gfx::window_pen;
use crate::app::input::Input;
use crate::app::ui::Place;
use crate::content::game::Game;
use crate::content::source::LoadedLevel;

/// Something that fills the window: the title, a level being played, the editor.
pub trait Screen {
    /// Gets ready to be shown. It may be ticked and drawn before its first `frame`.
    fn enter(&mut self, _ctx: &mut Context) {}

    /// Takes the keys and the mouse, once for each drawn frame.
    fn frame(&mut self, ctx: &mut Context, input: &Input) -> Next;

    /// Advances by one tick.
    fn tick(&mut self, _ctx: &mut Context, _buttons: Buttons) {}

    /// Draws on `ctx.display` and shows it. Drawing changes nothing else.
    fn draw(&self, ctx: &mut Context);

    /// The speed of its ticks: 1 is 60 a second.
    fn pace(&self, _ctx: &Context) -> f64 {
        1.0
    }

    /// Takes the level that was chosen from a list that this screen opened.
    fn open_level(&mut self, _ctx: &mut Context, _index: usize) -> Next {
        Next::Stay
    }

    /// Where a toast goes: usually at the bottom of the window.
    fn toast_place(&self, ctx: &Context) -> Place {
        let scale = ctx.display.viewport().text_scale();
        Place { area: window_pen().clip, anchor: vec2(0.5, 1.0), scale }
    }

    /// Whether it finds its own place for a fault in the game's files, which else lies across its top.
    fn shows_faults(&self) -> bool {
        false
    }

    /// Whether the window may close. A screen that says no is shown, so that it can ask.
    fn may_close(&mut self) -> bool {
        true
    }

    /// The file of the level that it shows, for the page's text box.
    #[cfg(target_arch = "wasm32")]
    fn level_path(&self) -> PathBuf {
        PathBuf::new()
    }

    /// The name of its type, such as `Editor`, by which the page knows which buttons to offer.
    #[cfg(target_arch = "wasm32")]
    fn name(&self) -> &'static str {
        std::any::type_name::<Self>().rsplit("::").next().unwrap_or_default()
    }

    /// Finishes its files, just before it goes.
    fn close(&mut self, _ctx: &mut Context) {}
}

/// Which screen comes next.
pub enum Next {
    Stay,
    /// Another, until it goes back.
    Push(Destination),
    /// Another, in place of this one.
    Replace(Destination),
    /// The one before. With none, the window closes.
    Back,
    /// The one before, which is to open this level of its list.
    BackToLevel(usize),
    /// The title of another game, if every screen agrees to close.
    Game(Box<Game>),
    /// The window closes, if every screen agrees.
    Quit,
}

/// Where a screen can lead. Only `screens/mod.rs` knows the type behind each one.
pub enum Destination {
    /// A list of levels, with the cursor on one.
    Levels(Playlist),
    /// The game's opening story, and then its first level.
    Story,
    /// Play of the game's levels, from one on.
    Game(usize),
    /// Play of a level, a folder of levels or a replay.
    File(PathBuf),
    /// Play of the editor's level.
    Trial(Box<World>),
    /// The editor on a level, with a cell in view.
    Editor {
        entry: Entry,
        loaded: Box<LoadedLevel>,
        focus: Option<Cell>,
    },
    /// The editor on a file, which need not exist yet.
    #[cfg(not(target_arch = "wasm32"))]
    EditFile(crate::content::source::LevelSource),
    Lab,
    Options,
    Ending(Score),
}
