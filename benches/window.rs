//! What the window costs beside a bare macroquad one: `cargo bench --bench window`.
//!
//! It needs Linux and Xvfb. Each program runs in turn on one display, several times over, and
//! the medians are printed. With `--bare` this program is itself the bare window.

#[cfg(target_os = "linux")]
#[path = "../tests/window/desktop.rs"]
#[expect(dead_code, reason = "the tests use more of it")]
mod desktop;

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
    measure::all();
}

#[cfg(target_os = "linux")]
mod measure {
    use std::fs;
    use std::os::unix::fs::FileExt;
    use std::process::Command;
    use std::time::{Duration, Instant};

    use crate::desktop::{Desktop, SIZE};

    const ROUNDS: usize = 5;
    /// Long enough for the GIF's eight seconds of frames to be in memory.
    const WATCH: Duration = Duration::from_secs(9);
    /// The unit of the CPU times in `/proc`, in seconds.
    const JIFFY: f64 = 0.01;
    const ROOM: &str = "..o.....\n.===....\n......#.\n########";

    /// CPU as a percentage of one core, peak memory in MiB, and milliseconds to the first frame.
    fn costs(desktop: &Desktop, mut command: Command) -> [f64; 3] {
        let dump = fs::File::open(desktop.path("Xvfb_screen0")).unwrap();
        let middle =
            dump.metadata().unwrap().len() - (4 * SIZE.0 * SIZE.1 / 2 - 4 * SIZE.0 / 2) as u64;
        let wait_until_lit = |wanted: bool| {
            let (mut pixel, began) = ([0; 3], Instant::now());
            while dump.read_exact_at(&mut pixel, middle).is_ok() && (pixel != [0; 3]) != wanted {
                assert!(began.elapsed() < WATCH, "the display did not change");
                std::thread::sleep(Duration::from_micros(500));
            }
        };
        wait_until_lit(false);
        let began = Instant::now();
        let mut child = command.spawn().unwrap();
        wait_until_lit(true);
        let first_frame = began.elapsed();

        let read = |name| fs::read_to_string(format!("/proc/{}/{name}", child.id())).unwrap();
        let cpu = || {
            read("stat")
                .split(' ')
                .skip(13)
                .take(2)
                .map(|time| time.parse::<f64>().unwrap())
                .sum::<f64>()
        };
        let before = cpu();
        std::thread::sleep(WATCH);
        let busy = (cpu() - before) * JIFFY / WATCH.as_secs_f64();
        let status = read("status");
        let peak: f64 = status
            .split_whitespace()
            .skip_while(|&word| word != "VmHWM:")
            .nth(1)
            .unwrap()
            .parse()
            .unwrap();
        child.kill().unwrap();
        child.wait().unwrap();
        [busy * 100.0, peak / 1024.0, first_frame.as_secs_f64() * 1e3]
    }

    pub fn all() {
        let desktop = Desktop::new();
        for (name, side) in [("small", 16), ("large", 1024)] {
            let rows: String =
                ROOM.lines().cycle().take(side).map(|row| row.repeat(side / 8) + "\n").collect();
            desktop.write(name, &rows.replacen('.', "P", 1));
        }
        let input = "20 RJ, 10 R, ".repeat(30);
        let cases: [(&str, &dyn Fn() -> Command); 5] = [
            ("bare window", &|| desktop.run(std::env::current_exe().unwrap(), &["--bare"])),
            ("title screen", &|| desktop.command(&[])),
            ("16x16 level", &|| desktop.command(&["play", "small", "--input", &input])),
            ("1024x1024 level", &|| desktop.command(&["play", "large", "--input", &input])),
            ("16x16 level, overlay on", &|| {
                desktop.command(&["play", "small", "--input", &input, "--hitboxes"])
            }),
        ];
        let rounds: Vec<_> =
            (0..ROUNDS).map(|_| cases.map(|(_, command)| costs(&desktop, command()))).collect();
        let medians = |case: usize| {
            [0, 1, 2].map(|figure| {
                let mut values: Vec<f64> = rounds.iter().map(|round| round[case][figure]).collect();
                values.sort_by(f64::total_cmp);
                values[ROUNDS / 2]
            })
        };
        println!("| | CPU, % of a core | Peak memory, MiB | First frame, ms |\n|---|--:|--:|--:|");
        for (case, (name, _)) in cases.iter().enumerate() {
            let cells = medians(case).into_iter().zip(medians(0));
            let cells: Vec<_> =
                cells.map(|(cost, bare)| format!("{cost:.1} ({:.2}x)", cost / bare)).collect();
            println!("| {name} | {} |", cells.join(" | "));
        }
    }
}
