//! What the window costs beside a bare macroquad one: `cargo bench --bench window`.
//!
//! It needs Linux, Xvfb and xdotool. With `--bare` this program is itself the bare window.

#[cfg(target_os = "linux")]
mod cost;
#[cfg(target_os = "linux")]
mod delay;
#[cfg(target_os = "linux")]
#[path = "../../tests/window/desktop.rs"]
#[expect(dead_code, reason = "the tests use more of it")]
mod desktop;
#[cfg(target_os = "linux")]
mod maps;
#[cfg(target_os = "linux")]
mod pixel;

use std::time::{Duration, Instant};

use macroquad::prelude::*;

/// One 128x128 texture, five times its size, 60 times a second.
async fn bare() {
    let texture = Texture2D::from_rgba8(128, 128, &[200; 128 * 128 * 4]);
    texture.set_filter(FilterMode::Nearest);
    let began = Instant::now();
    for frame in 0.. {
        std::thread::sleep((Duration::from_secs(frame) / 60).saturating_sub(began.elapsed()));
        let params =
            DrawTextureParams { dest_size: Some(Vec2::splat(640.0)), ..Default::default() };
        draw_texture_ex(&texture, 160.0, 0.0, WHITE, params);
        next_frame().await;
    }
}

fn main() {
    if std::env::args().any(|arg| arg == "--bare") {
        let conf = Conf { window_width: 960, window_height: 640, ..Conf::default() };
        return macroquad::Window::from_config(conf, bare());
    }
    #[cfg(target_os = "linux")]
    {
        delay::print();
        cost::print();
    }
}
