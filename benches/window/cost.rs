//! CPU, memory and the time to the first frame. Each program runs in turn on one display,
//! several times over, and the medians are printed.

use std::fs;
use std::process::Command;
use std::time::{Duration, Instant};

use crate::desktop::Desktop;
use crate::maps;
use crate::pixel::Pixel;

const ROUNDS: usize = 5;
/// Long enough for the GIF's eight seconds of frames to be in memory.
const WATCH: Duration = Duration::from_secs(9);
/// The unit of the CPU times in `/proc`, in seconds.
const JIFFY: f64 = 0.01;
const ROOM: &str = "..o.....\n.===....\n......#.\n########";

/// CPU as a percentage of one core, peak memory in MiB, and milliseconds to the first frame.
fn costs(desktop: &Desktop, mut command: Command) -> [f64; 3] {
    let pixel = Pixel::of_picture(desktop, 0, 64);
    pixel.wait_until(|rgb| rgb == [0; 3]);
    let began = Instant::now();
    let mut child = command.spawn().unwrap();
    pixel.wait_until(|rgb| rgb != [0; 3]);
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
    let input = "20 RJ, 10 R, ".repeat(30);
    let cases: [(&str, &dyn Fn() -> Command); 9] = [
        ("bare window", &|| desktop.run(std::env::current_exe().unwrap(), &["--bare"])),
        ("title screen", &|| desktop.command(&[])),
        ("16x16 level", &|| desktop.command(&["play", "small", "--input", &input])),
        ("1024x1024 level", &|| desktop.command(&["play", "large", "--input", &input])),
        ("16x16 level, overlay on", &|| {
            desktop.command(&["play", "small", "--input", &input, "--hitboxes"])
        }),
        ("16x16 map, 32 px art", &|| desktop.command(&["play", "small-32", "--input", &input])),
        ("1024x1024 map, 16 px art", &|| desktop.command(&["play", "large-16", "--input", &input])),
        ("1024x1024 map, 32 px art", &|| desktop.command(&["play", "large-32", "--input", &input])),
        ("1024x1024 map, 32 px art, no two places alike", &|| {
            desktop.command(&["play", "large-varied", "--input", &input])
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
    for (map, text) in [(5, 2), (6, 3), (7, 3), (8, 3)] {
        let ratio = medians(map)[0] / medians(text)[0];
        println!("{}: {ratio:.2}x the CPU of the {}", cases[map].0, cases[text].0);
    }
}
