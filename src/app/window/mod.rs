//! Opens the window for the main loop, or says plainly why it cannot.
//!
//! `size` fits the window to the monitor, and `events` gathers each frame's input. `capture` saves
//! screenshots and GIFs, for which `gif_recorder` keeps recent frames and `gif_palette` picks colours.

mod capture;
mod events;
mod gif_palette;
mod gif_recorder;
mod size;

use std::cell::Cell;
use std::process::ExitCode;
use std::rc::Rc;

use macroquad::miniquad::conf::{Conf, Icon, LinuxBackend, Platform};

use super::IN_BROWSER;
use super::gfx::{Canvas, Color, Rect, SpriteStyle, art};
use crate::platform::{Error, Result, report_fatal};
pub use capture::Capture;
pub use events::Events;

/// Runs `main_loop` in the window.
pub fn open(
    title: String,
    main_loop: impl Future<Output = ExitCode> + 'static,
) -> Result<ExitCode> {
    let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    let linux_backend = match (is_set("DISPLAY"), is_set("WAYLAND_DISPLAY")) {
        (false, false) if cfg!(target_os = "linux") => return Err(Error::NoDisplay),
        (false, _) => LinuxBackend::WaylandOnly,
        (true, false) => LinuxBackend::X11Only,
        (true, true) => LinuxBackend::X11WithWaylandFallback,
    };
    let conf = Conf {
        window_title: title,
        window_width: size::DEFAULT.x,
        window_height: size::DEFAULT.y,
        high_dpi: true,
        icon: Some(Icon { small: icon(), medium: icon(), big: icon() }),
        platform: Platform { linux_backend, linux_wm_class: "snap8", ..Platform::default() },
        ..Conf::default()
    };

    // miniquad reports a display that it cannot use by panicking.
    let usual_hook = std::panic::take_hook();
    std::panic::set_hook(Box::new(|panic| {
        report_fatal(Error::NoWindow(
            panic.payload_as_str().unwrap_or("no reason was given").into(),
        ));
        std::process::exit(1);
    }));
    let status = Rc::new(Cell::new(None));
    let outcome = Rc::clone(&status);
    macroquad::Window::from_config(conf, async move {
        // In a browser miniquad's own panic hook stays, and writes to the console.
        if !IN_BROWSER {
            std::panic::set_hook(usual_hook);
        }
        if cfg!(windows) {
            // An input method would open whenever the window gets the focus, and take its keys.
            macroquad::miniquad::window::set_ime_enabled(false);
        }
        size::fit_to_monitor();
        #[cfg(target_arch = "wasm32")]
        super::web::connect();
        outcome.set(Some(main_loop.await));
    });
    // In a browser the call above returns at once, and the page goes on calling for frames.
    let in_browser = IN_BROWSER.then_some(ExitCode::SUCCESS);
    status.get().or(in_browser).ok_or_else(|| Error::NoWindow("the display did not answer".into()))
}

/// The window's icon: the player's sprite, as a square of RGBA bytes.
fn icon<const BYTES: usize>() -> [u8; BYTES] {
    let side = (BYTES as i32 / 4).isqrt();
    let area = Rect::new(0, 0, side, side);
    let mut canvas = Canvas::new(area.size);
    canvas.fill(area, Color::Navy);
    canvas.sprite_in(art().idle.frame(0), area, SpriteStyle::default());
    std::array::from_fn(|index| canvas.pixels()[index / 4].0[index % 4])
}
