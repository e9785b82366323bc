//! The window, and all that is seen or heard in it.
//!
//! The window shows the top one of a stack of [`Screen`]s. In each drawn frame that screen gets
//! the keys and the mouse, then as many ticks as the [`clock`] says are due, and then it draws:
//! first on a [`gfx::Canvas`] of palette colours, then over that with a [`gfx::pen::Pen`].

mod clock;
mod frames;
mod gfx;
mod input;
mod saves;
pub mod screens;
mod shell;
mod sound;
mod view;
#[cfg(target_arch = "wasm32")]
mod web;
mod window;

pub use shell::{Next, Screen, Shell};
pub use window::open;

/// Whether this is the build that runs in a web page, with no command line and no way to quit.
pub const IN_BROWSER: bool = cfg!(target_arch = "wasm32");
