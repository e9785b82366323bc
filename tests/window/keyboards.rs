//! Other layouts, remapped keys, the focus, and a drag that leaves the window.

use serde_json::Value;

use crate::desktop::{Desktop, wait_for};

const OPTIONS: &str = ".config/snap8/options.json";

fn with_layout(layout: &str) -> Desktop {
    let desktop = Desktop::new();
    assert!(desktop.run("setxkbmap", &[layout]).status().unwrap().success());
    desktop
}

fn empty_level() -> String {
    format!("P{}\n{}", ".".repeat(23), format!("{}\n", ".".repeat(24)).repeat(15))
}

/// Presses `save`, and gives the level once its file has changed.
fn saved(desktop: &Desktop, save: &str) -> String {
    let before = desktop.read("level.txt");
    desktop.keys(save);
    wait_for("the save", || Some(desktop.read("level.txt")).filter(|now| *now != before))
}

/// The level after some painting with the keys labelled 2, 3, 4, +, Z and S. They are given by
/// X's key codes for their positions, so that xdotool adds no Shift of its own.
fn painted(layout: &str, [two, three, four, plus, z, s]: [&str; 6]) -> String {
    let mut desktop = with_layout(layout);
    desktop.write("level.txt", &empty_level());
    desktop.start(&["edit", "level.txt"]);
    let click = |x: &str| desktop.xdotool(&["mousemove", x, "300", "click", "1"]);
    for (key, x) in [(three, "400"), (four, "480"), (plus, "600"), (two, "700"), (two, "300")] {
        desktop.keys(key);
        click(x);
    }
    desktop.keys(&format!("ctrl+{z}"));
    saved(&desktop, &format!("ctrl+{s}"))
}

#[test]
#[ignore = "needs Xvfb"]
fn shortcuts_follow_the_labels_on_qwertz_azerty_and_cyrillic() {
    let us = painted("us", ["11", "12", "13", "shift+21", "52", "39"]);
    let glyphs: std::collections::BTreeSet<char> = us.chars().collect();
    assert!(glyphs.len() >= 5, "the digits choose tiles:\n{us}");
    assert_ne!(painted("us", ["11", "12", "13", "F2", "52", "39"]), us, "+ zooms");
    assert_eq!(painted("de", ["11", "12", "13", "35", "29", "39"]), us);
    assert_eq!(painted("fr", ["11", "12", "13", "shift+21", "25", "39"]), us);
    assert_eq!(painted("fr", ["shift+11", "shift+12", "shift+13", "21", "25", "39"]), us);
    assert_eq!(painted("ru", ["11", "12", "13", "shift+21", "52", "39"]), us);
}

#[test]
#[ignore = "needs Xvfb"]
fn the_letter_keys_jump_and_restart_on_cyrillic() {
    let mut desktop = with_layout("ru");
    desktop.write("level.txt", ".\n.\n.\n.P....\n######\n");
    desktop.start(&["play", "level.txt", "--trace", "trace.jsonl", "--input", "9 R"]);
    let jumps = || desktop.trace().iter().filter(|line| line["vy"] == -3.5).count();
    for (z_or_c, count) in [("52", 1), ("54", 2), ("52", 3)] {
        desktop.wait_for_tick("rest", |line| line["grounded"] == true && line["vx"] == 0.0);
        desktop.keys(z_or_c);
        wait_for("a jump", || (jumps() == count).then_some(()));
    }
    desktop.keys("27");
    desktop.wait_for_tick("the restart", |line| line["x"] == 9.0);
}

fn wait_for_options(desktop: &Desktop, what: &str, accept: impl Fn(&Value) -> bool) {
    wait_for(what, || serde_json::from_str(&desktop.read(OPTIONS)).ok().filter(&accept));
}

#[test]
#[ignore = "needs Xvfb"]
fn taking_an_arrow_swaps_two_keys_and_the_menus_still_work() {
    let mut desktop = Desktop::new();
    desktop.start(&[]);
    desktop.keys("Down Down Down Down Return Down Down Down Down Down Down Right Down");
    let swapped = serde_json::json!({"left": "Down", "down": "Left"});
    wait_for_options(&desktop, "the swap", |options| options["keys"]["chosen"] == swapped);
    desktop.keys("Down Down Down Down Down Down Return");
    let none = serde_json::json!({});
    wait_for_options(&desktop, "the reset", |options| options["keys"]["chosen"] == none);
}

#[test]
#[ignore = "needs Xvfb"]
fn stored_options_that_leave_a_button_without_a_key_recover() {
    let mut desktop = Desktop::new();
    let stored = r#"{"format":1,"music":2,"keys":{"chosen":{"left":"Down"},"up_jumps":false}}"#;
    desktop.write(OPTIONS, stored);
    desktop.write("level.txt", "P.\n==\n..\n..\n##\n");
    desktop.start(&["play", "level.txt", "--trace", "trace.jsonl"]);
    desktop.keys("Left");
    desktop.wait_for_tick("the drop", |line| line["y"] == 25.0);
    desktop.keys("Escape Down Down Return Down Right");
    wait_for_options(&desktop, "the volume", |options| {
        options["music"] == 3 && options["keys"]["up_jumps"] == false
    });
    assert_eq!(desktop.stderr(), "");
}

#[test]
#[ignore = "needs Xvfb"]
fn the_time_keys_work_after_the_focus_returns() {
    let mut desktop = Desktop::new();
    desktop.write("level.txt", "P\n#\n");
    desktop.start(&["play", "level.txt", "--trace", "trace.jsonl", "--hitboxes"]);
    let leave_and_return = || {
        desktop.xdotool(&["windowfocus", "0"]);
        let ticks = wait_for("the ticks to stop", || {
            let before = desktop.trace().len();
            std::thread::sleep(std::time::Duration::from_millis(1000));
            (desktop.trace().len() == before).then_some(before)
        });
        desktop.xdotool(&["search", "--name", "snap8", "windowfocus", "--sync"]);
        ticks
    };
    let ticks = leave_and_return();
    desktop.keys("p");
    wait_for("time to go on", || (desktop.trace().len() > ticks + 5).then_some(()));
    let ticks = leave_and_return();
    desktop.keys("period period");
    wait_for("two steps", || (desktop.trace().len() == ticks + 2).then_some(()));
}

#[test]
#[ignore = "needs Xvfb"]
fn a_drag_goes_on_when_the_pointer_returns_and_ends_if_released_outside() {
    let solids_after = |outside: &[&str]| {
        let mut desktop = Desktop::new();
        desktop.write("level.txt", &empty_level());
        desktop.start(&["edit", "level.txt"]);
        // This leaves the screen's bottom rows outside the window.
        desktop.xdotool(&["search", "--name", "snap8", "windowmove", "--sync", "0", "-20"]);
        desktop.xdotool(&["mousemove", "400", "200"]);
        let before = desktop.screen();
        desktop.xdotool(&["mousedown", "1", "mousemove", "400", "300"]);
        wait_for("the stroke", || (desktop.screen() != before).then_some(()));
        desktop.xdotool(&["sleep", "0.3", "mousemove", "400", "635", "sleep", "0.3"]);
        desktop.xdotool(outside);
        desktop.xdotool(&["mousemove", "400", "300", "sleep", "0.3", "mousemove", "700", "300"]);
        desktop.xdotool(&["sleep", "0.3", "mouseup", "1"]);
        let level = saved(&desktop, "ctrl+s");
        level.lines().map(|row| row.matches('#').count()).max().unwrap()
    };
    assert_eq!(solids_after(&["mouseup", "1"]), 1);
    assert!(solids_after(&["sleep", "0"]) > 4);
}
