//! The game's own time for a frame in a window that fills the monitor: on 1920x1080 at a scale of
//! 100%, and on 3840x2160 at 200%. It is timed as in `frame_time`.

use crate::desktop::{Desktop, wait_for};
use crate::frame_time::sorted_times;

const FRAMES: usize = 60;

/// In milliseconds, for the game started with `args` and then sent `keys`.
fn median_frame_time(screen: (usize, usize), percent: usize, args: &[&str], keys: &[&str]) -> f64 {
    let mut desktop = Desktop::of_size(screen);
    let dpi = format!("Xft.dpi:\t{}", 96 * percent / 100);
    let set = ["-root", "-f", "RESOURCE_MANAGER", "8s", "-set", "RESOURCE_MANAGER", &dpi];
    assert!(desktop.run("/usr/bin/xprop", &set).status().unwrap().success());
    desktop.write("level", include_str!("../../levels/03-the-watchtower.txt"));
    let mut command = desktop.command(args);
    command.env("SNAP8_FRAME_TIMES", "1");
    desktop.launch(command, "snap8");
    let [width, height] = [screen.0, screen.1].map(|side| side.to_string());
    let fill = ["windowmove", "0", "0", "windowsize", "--sync", &width, &height];
    desktop.xdotool(&[&["search", "--name", "snap8"], &fill[..]].concat());
    keys.iter().for_each(|key| desktop.keys(key));
    let frames = |count: usize| {
        let seen = desktop.stderr().len();
        let times = || sorted_times(&desktop.stderr()[seen..]);
        (1..=count)
            .for_each(|frame| wait_for("a frame", || (times().len() >= frame).then_some(())));
        times()
    };
    // The first few allocate for the new size.
    frames(5);
    let times = frames(FRAMES);
    times[times.len() / 2]
}

pub fn print() {
    let run_and_jump = "20 RJ, 10 R, 20 LJ, 10 L, ".repeat(100);
    let play = ["play", "level", "--input", &run_and_jump];
    println!("| Median frame, ms | 1920x1080 at 100% | 3840x2160 at 200% | Ratio |");
    println!("|---|--:|--:|--:|");
    for (name, args, keys) in [
        ("Play", &play[..], &[][..]),
        ("Overlay", &play, &["h"]),
        ("Overlay, every panel", &play, &["h", "i"]),
        ("Editor", &["edit", "level"], &[]),
        ("Lab", &play, &["l"]),
    ] {
        let [plain, dense] = [((1920, 1080), 100), ((3840, 2160), 200)]
            .map(|(screen, percent)| median_frame_time(screen, percent, args, keys));
        println!("| {name} | {plain:.2} | {dense:.2} | {:.2} |", dense / plain);
    }
}
