//! The real window, with real keys. These tests need Xvfb and xdotool, so plain `cargo test`
//! leaves them out: `cargo test --test window -- --ignored --test-threads=1`.
//! Start with `desktop`, which runs the game on a virtual display and reads its pixels back.
#![cfg(all(feature = "app", target_os = "linux"))]

mod desktop;
mod editor;
mod export;
mod feel;
mod keyboards;
mod lab;
#[cfg(feature = "import")]
mod map_art;
#[cfg(feature = "import")]
mod meanings;
mod menus;
mod overlay;
mod play;
mod scaling;
mod terrain;
mod traps;
