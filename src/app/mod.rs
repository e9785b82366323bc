//! The window, all that is seen or heard in it, and the main loop.
//!
//! The window shows the top one of a stack of [`Screen`]s. In each drawn frame that screen gets
//! the keys and the mouse, then as many ticks as the [`clock`] says are due, and then it draws:
//! first on a [`gfx::Canvas`], then over that with a [`gfx::Pen`].

mod clock;
mod context;
mod gfx;
mod input;
mod saves;
pub mod screens;
mod sound;
mod ui;
mod view;
#[cfg(target_arch = "wasm32")]
mod web;
mod window;

use std::process::ExitCode;
use std::rc::Rc;

use macroquad::miniquad::date;
use macroquad::window::next_frame;

use crate::content::game::{Game, Role};
use crate::platform::Result;
use clock::Clock;
use context::{Context, Screen};
use screens::Stack;
use screens::menu::Title;
use screens::play::Play;
use window::{Capture, Events};

/// Whether this is the build that runs in a web page, with no command line and no way to quit.
pub const IN_BROWSER: bool = cfg!(target_arch = "wasm32");

/// Shows `first` until the window closes, with the look and the tunes of `game`.
pub fn open(game: Rc<Game>, first: impl Screen + 'static, hitboxes: bool) -> Result<ExitCode> {
    show(game, vec![Box::new(first)], hitboxes)
}

/// Shows a game from its title, or from `play`, which leads back to the title.
pub fn open_game(game: Rc<Game>, play: Option<Play>, hitboxes: bool) -> Result<ExitCode> {
    let mut screens: Vec<Box<dyn Screen>> = vec![Box::new(Title::new(&game))];
    screens.extend(play.map(|play| Box::new(play) as _));
    show(game, screens, hitboxes)
}

/// Shows the game that a web page starts with: an exported page's own, or the campaign.
pub fn open_page() -> Result<ExitCode> {
    #[cfg(target_arch = "wasm32")]
    if let Some(game) = web::exported_game()? {
        return open_game(game.into(), None, false);
    }
    open_game(Game::campaign().into(), None, false)
}

fn show(game: Rc<Game>, screens: Vec<Box<dyn Screen>>, hitboxes: bool) -> Result<ExitCode> {
    let suffix = if game.role == Role::Making { " - snap8" } else { "" };
    // The window's icon is the game's player.
    game.sprites(&mut Vec::new()).iter().for_each(gfx::use_art);
    window::open(game.manifest.title.clone() + suffix, main_loop(game, Stack(screens), hitboxes))
}

async fn main_loop(game: Rc<Game>, mut screens: Stack, hitboxes: bool) -> ExitCode {
    let mut ctx = Context::new(game, date::now(), hitboxes);
    screens.0.iter_mut().for_each(|screen| screen.enter(&mut ctx));
    let mut clock = Clock::new(date::now());
    let (mut events, mut capture) = (Events::default(), Capture::default());
    let mut presenter = gfx::Presenter::new();
    while let Some(pace) = screens.0.last().map(|screen| screen.pace(&ctx)) {
        (ctx.now, ctx.frame_rate) = (clock.wait(pace), clock.frame_rate());
        presenter.begin();
        let input = events.take(&mut ctx, &mut screens);
        screens.frame(&mut ctx, &input);
        let Some(screen) = screens.0.last_mut() else { break };
        for _ in 0..clock.advance(ctx.now, pace) {
            let buttons = ctx.button_queue.take();
            screen.tick(&mut ctx, buttons);
        }
        screen.draw(&mut ctx);
        capture.frame(&mut ctx, &input);
        ctx.draw_toast(screen.as_ref());
        presenter.present();
        ctx.sound.update();
        next_frame().await;
    }
    capture.finish(&mut ctx);
    ctx.options.retry();
    ctx.progress.retry();
    if ctx.has_failed { ExitCode::FAILURE } else { ExitCode::SUCCESS }
}
