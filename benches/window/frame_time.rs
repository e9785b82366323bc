//! The time that the game itself takes for a frame, its memory, and how soon it first draws.
//!
//! The game times its own frames when `SNAP8_FRAME_TIMES` is set. That covers input, ticks, drawing
//! in memory and preparing the upload, but not OpenGL's own work or sleeping.

use std::fs::{self, File};
use std::time::{Duration, Instant};

use crate::desktop::Desktop;
use crate::maps;
use crate::pixel::Pixel;

/// Long enough for the GIF's eight seconds of frames to be in memory.
const RUN_TIME: Duration = Duration::from_secs(9);
/// The levels repeat this room.
const ROOM: &str = "..o.....\n.===....\n......#.\n########";

/// The frames' times in milliseconds that the game has written to `log`, from the least up.
pub fn sorted_times(log: &str) -> Vec<f64> {
    let mut times: Vec<f64> =
        log.lines().filter_map(|line| line.strip_prefix("frame: ")?.parse().ok()).collect();
    times.sort_by(f64::total_cmp);
    times
}

/// Runs the game with `args`, and prints its row of the table.
fn measure(desktop: &Desktop, name: &str, args: &[&str]) {
    // No screen that is measured leaves this pixel black.
    let pixel = Pixel::of_picture(desktop, 30, 16);
    pixel.wait_until(|rgb| rgb == [0; 3]);
    let mut command = desktop.command(args);
    command.env("SNAP8_FRAME_TIMES", "1").stderr(File::create(desktop.path("stderr.log")).unwrap());
    let began = Instant::now();
    let mut game = command.spawn().unwrap();
    pixel.wait_until(|rgb| rgb != [0; 3]);
    let first_frame_ms = began.elapsed().as_millis();

    std::thread::sleep(RUN_TIME);
    let status = fs::read_to_string(format!("/proc/{}/status", game.id())).unwrap();
    let peak_kib = status.split_whitespace().skip_while(|&word| word != "VmHWM:").nth(1);
    let peak_mib = peak_kib.unwrap().parse::<u32>().unwrap() / 1024;
    game.kill().unwrap();
    game.wait().unwrap();

    let times = sorted_times(&desktop.stderr());
    let mean = times.iter().sum::<f64>() / times.len() as f64;
    let slow = times[times.len() * 99 / 100];
    println!("| {name} | {mean:.2} | {slow:.2} | {peak_mib} | {first_frame_ms} |");
}

pub fn print() {
    let desktop = Desktop::new();
    for (name, side) in [("small", 16), ("large", 1024)] {
        let rows: String =
            ROOM.lines().cycle().take(side).map(|row| row.repeat(side / 8) + "\n").collect();
        let mut rows = rows.replacen('.', "P", 1);
        // A map with no goal opens with a warning. This one is out of the player's reach.
        let last = rows.rfind('.').unwrap();
        rows.replace_range(last..=last, "G");
        desktop.write(name, &rows);
        maps::write(&desktop, &format!("{name}-16"), &rows, 16, 1);
        maps::write(&desktop, &format!("{name}-32"), &rows, 32, 1);
        maps::write(&desktop, &format!("{name}-varied"), &rows, 32, 100);
    }
    let run_and_jump = "20 RJ, 10 R, ".repeat(30);
    let play = |level| vec!["play", level, "--input", &run_and_jump];
    println!("| | Mean frame, ms | 99th percentile, ms | Peak memory, MiB | First frame, ms |");
    println!("|---|--:|--:|--:|--:|");
    for (name, args) in [
        ("Title screen", vec![]),
        ("16x16 level", play("small")),
        ("1024x1024 level", play("large")),
        ("16x16 level, overlay on", [play("small"), vec!["--hitboxes"]].concat()),
        ("Editor", vec!["edit", "small"]),
        ("16x16 map, 32 px tiles", play("small-32")),
        ("1024x1024 map, 16 px tiles", play("large-16")),
        ("1024x1024 map, 32 px tiles", play("large-32")),
        ("The same, with no two places alike", play("large-varied")),
    ] {
        measure(&desktop, name, &args);
    }
}
