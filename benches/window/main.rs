//! Measures the real program in a real window: `cargo bench --bench window`.
//!
//! `latency` times how soon input is on screen, `frame_time` what a frame costs, and `screens` how
//! that depends on the monitor. Name some after `--` to run only those. They need Linux, Xvfb and
//! xdotool.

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
#[cfg(target_os = "linux")]
mod screens;

fn main() {
    #[cfg(target_os = "linux")]
    {
        let names: Vec<_> = std::env::args().skip(1).filter(|arg| arg != "--bench").collect();
        let parts: [(_, fn()); _] = [
            ("latency", latency::print),
            ("frame_time", frame_time::print),
            ("screens", screens::print),
        ];
        for (name, print) in parts {
            if names.is_empty() || names.iter().any(|wanted| wanted == name) {
                print();
            }
        }
    }
}
