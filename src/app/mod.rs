//! The windowed program: the main loop, and everything that is seen or heard. `cli` starts it
//! through [`open`] or [`open_game`], and the browser build through [`open_page`].
//!
//! The window shows the top [`Screen`] of a stack. In each frame that screen handles the input,
//! runs as many ticks as the [`clock`] says are due, and draws: first pixel art on a
//! [`gfx::Canvas`], then thin lines and text over that with a [`gfx::Pen`].
//!
//! Read `main_loop` below, then `context` (what screens share), `screens::play`, and `view` (which
//! draws a world). The other modules serve those: `input`, `gfx`, `sound`, `saves`, `ui` (widgets),
//! `window` (the desktop's side) and `web` (the browser's).

mod clock;
mod context;
mod gfx;
mod input;
#[cfg(test)]
mod map_starters;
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

use crate::content::game::{Game, GameKind};
use crate::platform::Result;
use clock::Clock;
use context::{Context, Screen};
use screens::Stack;
use screens::menu::Title;
use screens::play::Play;
use window::{Capture, Events};

/// Whether this is the build that runs in a web page, with no command line and no way to quit.
pub const IN_BROWSER: bool = cfg!(target_arch = "wasm32");

/// Opens the window on the screen `first`, with the sprites and music of `game`, and runs until it
/// closes. `hitboxes` says whether the hitbox overlay starts switched on.
pub fn open(game: Rc<Game>, first: impl Screen + 'static, hitboxes: bool) -> Result<ExitCode> {
    run_window(game, vec![Box::new(first)], hitboxes)
}

/// Opens the window on a game's title screen, or on `play` with the title screen under it.
pub fn open_game(game: Rc<Game>, play: Option<Play>, hitboxes: bool) -> Result<ExitCode> {
    let mut screens: Vec<Box<dyn Screen>> = vec![Box::new(Title::new(&game))];
    screens.extend(play.map(|play| Box::new(play) as _));
    run_window(game, screens, hitboxes)
}

/// Starts the browser build: on the game that was exported into the page, or else the built-in
/// campaign.
pub fn open_page() -> Result<ExitCode> {
    #[cfg(target_arch = "wasm32")]
    if let Some(game) = web::exported_game()? {
        return open_game(game.into(), None, false);
    }
    open_game(Game::campaign().into(), None, false)
}

fn run_window(game: Rc<Game>, screens: Vec<Box<dyn Screen>>, hitboxes: bool) -> Result<ExitCode> {
    // An author who has opened their game's folder sees the tool's name too.
    let suffix = if game.kind == GameKind::Project { " - snap8" } else { "" };
    // Load the sprites first, since the window's icon is made from the player's sprite.
    game.sprites(&mut Vec::new()).iter().for_each(gfx::use_art);
    window::open(game.manifest.title.clone() + suffix, main_loop(game, Stack(screens), hitboxes))
}

async fn main_loop(game: Rc<Game>, mut screens: Stack, hitboxes: bool) -> ExitCode {
    let mut ctx = Context::new(game, date::now(), hitboxes);
    screens.0.iter_mut().for_each(|screen| screen.enter(&mut ctx));
    let mut clock = Clock::new(date::now());
    let (mut events, mut screen_capture) = (Events::default(), Capture::default());
    let mut presenter = gfx::Presenter::new();
    while let Some(time_scale) = screens.0.last().map(|screen| screen.time_scale(&ctx)) {
        (ctx.now, ctx.frame_rate) = (clock.wait(time_scale), clock.frame_rate());
        presenter.begin();
        let input = events.take(&mut ctx, &mut screens);
        screens.frame(&mut ctx, &input);
        let Some(screen) = screens.0.last_mut() else { break };
        for _ in 0..clock.advance(ctx.now, time_scale) {
            let buttons = ctx.button_queue.take();
            screen.tick(&mut ctx, buttons);
        }
        screen.draw(&mut ctx);
        screen_capture.frame(&mut ctx, &input);
        ctx.draw_toast(screen.as_ref());
        presenter.present();
        ctx.sound.update();
        next_frame().await;
    }
    screen_capture.finish(&mut ctx);
    // One last try at any save that failed.
    ctx.options.retry_save();
    ctx.progress.retry_save();
    if ctx.has_failed { ExitCode::FAILURE } else { ExitCode::SUCCESS }
}
