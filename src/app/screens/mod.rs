//! The screens, and the [`Stack`] of them that the main loop runs.
//!
//! `play` is the game itself, `menu` has the screens around it, `editor` is the level editor,
//! `meanings` says what the tiles of an imported map are, and
//! `lab` demonstrates collision tests. No screen imports another: it returns a [`Destination`], and
//! `open` below builds the screen for that.

pub mod editor;
pub mod lab;
pub mod meanings;
pub mod menu;
pub mod play;

use std::rc::Rc;

use snap8::sim::Method;

use super::IN_BROWSER;
use super::context::{Context, Destination, Next, Screen};
use super::input::Input;
use crate::content::game::{Game, GameKind};
use crate::content::source::LevelSource;
use crate::platform::Result;

fn open(destination: Destination, ctx: &Context) -> Result<Box<dyn Screen>> {
    Ok(match destination {
        Destination::Levels(playlist) => Box::new(menu::LevelSelect::new(playlist, ctx)),
        Destination::Story => Box::new(menu::Story::new(&ctx.game)),
        Destination::Game(index) => Box::new(play::Play::game(&ctx.game, index, Method::Exact)),
        Destination::File(path) => {
            let source = LevelSource { path, ..LevelSource::default() };
            match play::Play::file(source.path.clone()) {
                Err(_) if source.needs_meanings() => Box::new(meanings::Meanings::new(source)),
                play => Box::new(play?),
            }
        }
        Destination::Meanings(source) => Box::new(meanings::Meanings::new(source)),
        Destination::MapTest(source) => Box::new(play::Play::map_test(&source)?),
        Destination::Playtest(start) => Box::new(play::Play::playtest(*start)),
        Destination::Editor { entry, loaded, focus } => {
            Box::new(editor::Editor::of(&entry, &loaded, focus)?)
        }
        #[cfg(not(target_arch = "wasm32"))]
        Destination::EditFile(source) => Box::new(editor::Editor::even_if_broken(&source)),
        Destination::Lab => Box::new(lab::Lab::new()),
        Destination::Options => Box::new(menu::OptionsMenu::default()),
        Destination::Ending(total) => Box::new(menu::Ending::new(&ctx.game, total)),
    })
}

/// The open screens. The last one is shown.
pub struct Stack(pub Vec<Box<dyn Screen>>);

impl Stack {
    /// Passes a frame's input to the top screen, and carries out the change of screen that it asks
    /// for. Also opens a file or a game that was dropped on the window.
    pub fn frame(&mut self, ctx: &mut Context, input: &Input) {
        ctx.reload_game_if_changed();
        ctx.can_go_back = self.0.len() > 1;
        let next = self.0.last_mut().map_or(Next::Stay, |screen| screen.frame(ctx, input));
        self.go(if input.wants_to_quit { Next::Quit } else { next }, ctx);
        if let Some(path) =
            input.dropped_file.as_ref().filter(|_| ctx.game.kind != GameKind::Exported)
        {
            match Game::folder_at(path).map(Game::open) {
                Some(Ok(game)) => self.go(Next::Game(game.into()), ctx),
                Some(Err(error)) => ctx.warn(&error.to_string()),
                None => self.go(Next::Push(Destination::File(path.clone())), ctx),
            }
        }
    }

    pub fn go(&mut self, next: Next, ctx: &mut Context) {
        // How many screens stay, counted from the bottom, and the screen to open on top of them.
        let (kept, destination) = match next {
            Next::Stay => return,
            Next::Push(destination) => (self.0.len(), Some(destination)),
            Next::Replace(destination) => (self.0.len().saturating_sub(1), Some(destination)),
            Next::Back => (self.0.len().saturating_sub(1), None),
            Next::BackToLevel(index) => {
                self.go(Next::Back, ctx);
                let next = self.0.last_mut().map(|screen| screen.open_level(ctx, index));
                return self.go(next.unwrap_or(Next::Stay), ctx);
            }
            Next::Game(game) => {
                self.go(Next::Quit, ctx);
                // A screen may refuse to close. In a browser the title always stays.
                let have_all_closed = self.0.len() == usize::from(IN_BROWSER);
                if have_all_closed {
                    ctx.set_game(Rc::from(game));
                    self.0 = vec![Box::new(menu::Title::new(&ctx.game))];
                }
                return;
            }
            Next::Quit => {
                let refusing = self.0.iter_mut().rposition(|screen| !screen.may_close());
                (refusing.map_or(0, |index| index + 1), None)
            }
        };
        let added = match destination.map(|destination| open(destination, ctx)).transpose() {
            Ok(added) => added,
            Err(error) => return ctx.warn(&error.to_string()),
        };
        // A web page cannot close, so its bottom screen, the title, always stays.
        self.0.drain(kept.max(IN_BROWSER.into())..).rev().for_each(|mut old| old.close(ctx));
        if let Some(mut screen) = added {
            ctx.can_go_back = !self.0.is_empty();
            screen.enter(ctx);
            self.0.push(screen);
        }
        ctx.button_queue.forget_menu_presses();
        ctx.tap_guard.screen_changed();
    }
}
