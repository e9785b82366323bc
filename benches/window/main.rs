//! Measures the real program in a real window: `cargo bench --bench window`.
//!
//! `latency` times how soon input is on screen, and `frame_time` what a frame costs. They need Linux,
//! Xvfb and xdotool.

#[cfg(target_os = "linux")]
#[path = "../../tests/window/desktop.rs"]
#[expect(dead_code, reason = "the tests use more of it")]
mod desktop;
#[cfg(target_os = "linux")]
mod frame_time;
#[cfg(target_os = "linux")]
mod latency;
#[cfg(target_os = "linux")]
mod maps;
#[cfg(target_os = "linux")]
mod pixel;

fn main() {
    #[cfg(target_os = "linux")]
    {
        latency::print();
        frame_time::print();
    }
}
