//! The screen on which the maker of a cart or map says what it is made of, by pointing.
//!
//! A *kind* is one tile, value, sprite or name of object in the map, and its *meaning* is the tile
//! of snap8's that it is taken for. Every change is an edit to the map's side file, after which the
//! map is imported again, so the screen shows exactly what any command would read. The player can
//! be run about on it meanwhile, and the solver gives each version a verdict.
//!
//! Read `map` (the files, and what was imported from them), then `state` (the selection, and what
//! each action does). `input` turns keys and the pointer into actions, `panels` lays out the
//! widgets, `wording` has their text, and `picture` draws the map. Only this file sees the
//! [`Context`].

mod input;
mod map;
mod panels;
mod picture;
mod state;
#[cfg(all(test, feature = "import"))]
mod tests;
mod wording;

use glam::vec2;
use snap8::level::decode;
use snap8::sim::Buttons;

use crate::app::context::{Context, Next, Screen};
use crate::app::gfx::{text_scale, window_size};
use crate::app::input::Input;
use crate::app::ui::TextPlacement;
use crate::content::source::LevelSource;
use crate::platform::{files, print_message};
use state::State;

/// The web page recognises this screen by the name of its type.
pub struct Meanings(State);

impl Meanings {
    pub fn new(source: LevelSource) -> Meanings {
        Meanings(State::new(source))
    }

    fn sync(&mut self, ctx: &Context) {
        let state = &mut self.0;
        (state.can_go_back, state.has_keyboard) = (ctx.can_go_back, ctx.prompts().has_keyboard());
        state.set_window(window_size(), text_scale());
        state.reload_if_changed(ctx.now);
    }
}

impl Screen for Meanings {
    fn enter(&mut self, ctx: &mut Context) {
        self.sync(ctx);
    }

    fn frame(&mut self, ctx: &mut Context, input: &Input) -> Next {
        ctx.sound.music(None);
        self.sync(ctx);
        let state = &mut self.0;
        let mut nexts = input.events.iter().map(|&event| input::handle(state, event));
        let next = nexts.find(|next| !matches!(next, Next::Stay)).unwrap_or(Next::Stay);
        state.solve();
        state.message.take().iter().for_each(|message| ctx.notify(message));
        next
    }

    fn tick(&mut self, _: &mut Context, buttons: Buttons) {
        self.0.tick(buttons);
    }

    fn draw(&self, ctx: &mut Context) {
        picture::draw(&self.0, ctx.now);
        panels::draw(&self.0);
    }

    #[cfg(target_arch = "wasm32")]
    fn level_path(&self) -> std::path::PathBuf {
        self.0.map.source.path.clone()
    }

    fn toast_placement(&self, _: &Context) -> TextPlacement {
        TextPlacement { area: self.0.map_area(), anchor: vec2(0.5, 0.0), scale: self.0.scale }
    }

    fn may_close(&mut self) -> bool {
        self.0.may_leave()
    }

    fn close(&mut self, _: &mut Context) {
        let side_file = &self.0.map.side_file;
        if let Some(bytes) = side_file.unsaved() {
            let name = files::display_path(side_file.path());
            print_message(format!("{name} was not saved. It would have held:"));
            decode(&bytes).lines().for_each(print_message);
        }
    }
}
