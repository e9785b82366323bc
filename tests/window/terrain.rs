//! Ladders, water and the way back to a checkpoint, with the arrow keys alone.

use serde_json::Value;

use crate::desktop::{Desktop, wait_for};

fn playing(level: &str) -> Desktop {
    let mut desktop = Desktop::new();
    desktop.write("level.txt", level);
    desktop.start(&["play", "level.txt", "--trace", "trace.jsonl", "--record", "run.replay"]);
    desktop
}

fn is_at(line: &Value, x: f64, y: f64) -> bool {
    line["x"].as_f64() == Some(x) && line["y"].as_f64() == Some(y)
}

#[test]
#[ignore = "needs Xvfb"]
fn up_and_down_climb_a_ladder_and_one_held_up_swims_out_of_a_pool() {
    let desktop = playing("......#\n#H#...G\n#H#..##\n#H#,,##\nPH#,,##\n#######\n");
    desktop.xdotool(&["keydown", "Right"]);
    desktop.wait_for_tick("the foot of the ladder", |line| is_at(line, 10.0, 33.0));
    desktop.xdotool(&["keyup", "Right", "keydown", "Up"]);
    desktop.wait_for_tick("the top", |line| is_at(line, 9.0, 1.0) && line["grounded"] == true);
    desktop.xdotool(&["keyup", "Up", "keydown", "Down"]);
    desktop.wait_for_tick("the foot again", |line| is_at(line, 9.0, 33.0));
    assert!(desktop.trace().iter().all(|line| line["vy"].as_f64() > Some(-1.0)), "it jumped");
    desktop.xdotool(&["keyup", "Down", "keydown", "Up"]);
    desktop.wait_for_tick("the top again", |line| is_at(line, 9.0, 1.0));
    desktop.xdotool(&["keyup", "Up", "keydown", "Right"]);
    desktop.wait_for_tick("the bottom of the pool", |line| is_at(line, 34.0, 33.0));
    desktop.xdotool(&["keydown", "Up"]);
    desktop.wait_for_tick("the goal", |line| line["state"] == "won");
}

#[test]
#[ignore = "needs Xvfb"]
fn the_pause_menu_goes_back_to_the_last_checkpoint() {
    let desktop = playing("P.F...\n######\n");
    desktop.xdotool(&["keydown", "Right"]);
    desktop.wait_for_tick("the right wall", |line| is_at(line, 42.0, 1.0));
    desktop.xdotool(&["keyup", "Right"]);
    desktop.keys("Escape Down Return");
    desktop.wait_for_tick("the checkpoint", |line| is_at(line, 17.0, 1.0));
    wait_for("the replay", || desktop.read("run.replay").contains("1 Q").then_some(()));
}
