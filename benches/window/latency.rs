//! How soon a key press and a saved level are on screen.

use std::thread::{scope, sleep};
use std::time::{Duration, Instant};

use crate::desktop::Desktop;
use crate::pixel::Pixel;

const TRIES: u64 = 20;
/// The player crosses this room in one tick.
const ROOM: &str = "run-speed: 64\nrun-ticks: 1\n.P\n##\n";

pub fn print() {
    let mut desktop = Desktop::new();
    desktop.write("level", ROOM);
    desktop.start(&["play", "level", "--trace", "trace.jsonl"]);
    let left_cell = Pixel::of_picture(&desktop, 60, 117);
    let empty = left_cell.read();
    // Uneven, so that the tries fall at different times in a frame.
    let pause = |round: u64| sleep(Duration::from_millis(200 + 3 * round));

    let ticks_late = (0..TRIES).map(|round| {
        let trace = scope(|scope| {
            scope.spawn(|| desktop.keys("Left"));
            left_cell.wait_until(|color| color != empty);
            desktop.read("trace.jsonl")
        });
        desktop.keys("Right");
        pause(round);
        trace.lines().rev().take_while(|line| line.contains("\"x\":0.0,")).count() - 1
    });
    println!("ticks between a key's tick and its picture, at most: {}", ticks_late.max().unwrap());

    let reloads = (0..TRIES).map(|round| {
        let is_filled = round % 2 == 0;
        let began = Instant::now();
        desktop.write("level", &ROOM.replace('.', if is_filled { "#" } else { "." }));
        left_cell.wait_until(|color| (color != empty) == is_filled);
        let delay = began.elapsed();
        pause(round);
        delay
    });
    println!("from a save to its picture, at most: {} ms\n", reloads.max().unwrap().as_millis());
}
