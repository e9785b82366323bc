//! The menus with the mouse alone, and the progress that two windows save to one file.

use std::fs;

use serde_json::Value;

use crate::desktop::{Desktop, SIZE, wait_for};

const PROGRESS: &str = ".local/share/snap8/progress.json";
const YELLOW: u32 = 0xFFEC27;
const WHITE: u32 = 0xFFF1E8;
const BLUE: u32 = 0x29ADFF;

/// A desktop whose campaign is this many levels, named `1` and so on.
fn with_campaign(levels: usize) -> Desktop {
    let desktop = Desktop::new();
    desktop.write("Cargo.toml", "name = \"snap8\"\n");
    (1..=levels).for_each(|name| desktop.write(&format!("levels/{name}.txt"), "P..G\n####\n"));
    desktop
}

/// Where a pixel of the game's picture is on the screen.
fn on_screen((x, y): (usize, usize)) -> (usize, usize) {
    (162 + 5 * x, 2 + 5 * y)
}

fn click(desktop: &Desktop, at: (usize, usize)) {
    let (x, y) = on_screen(at);
    desktop.xdotool(&["mousemove", &x.to_string(), &y.to_string(), "click", "1"]);
}

fn pixel(desktop: &Desktop, at: (usize, usize)) -> u32 {
    let (x, y) = on_screen(at);
    desktop.screen()[y * SIZE.0 + x]
}

#[track_caller]
fn wait_for_pixel(desktop: &Desktop, what: &str, at: (usize, usize), rgb: u32) {
    wait_for(what, || (pixel(desktop, at) == rgb).then_some(()));
}

fn click_title(desktop: &Desktop, row: usize) {
    wait_for_pixel(desktop, "the title's box", (36, 31), WHITE);
    click(desktop, (64, 37 + 9 * row));
}

fn click_pause(desktop: &Desktop, row: usize) {
    // The button is not there until the level is.
    wait_for("the pause menu", || {
        click(desktop, (126, 1));
        (pixel(desktop, (26, 3)) == WHITE).then_some(())
    });
    click(desktop, (64, 18 + 9 * row));
}

fn stored(desktop: &Desktop, name: &str) -> Value {
    serde_json::from_str(&desktop.read(name)).unwrap_or_default()
}

/// Runs to the goal, and waits for the results.
fn win(desktop: &Desktop) {
    desktop.xdotool(&["keydown", "Right"]);
    wait_for_pixel(desktop, "the results", (16, 11), WHITE);
    wait_for_pixel(desktop, "their other side", (111, 40), WHITE);
    desktop.xdotool(&["keyup", "Right"]);
}

#[test]
#[ignore = "needs Xvfb"]
fn the_mouse_changes_options_and_quits() {
    let mut desktop = Desktop::new();
    desktop.start(&[]);
    click_title(&desktop, 4);
    let is_stored = |name: &str, value: Value| {
        wait_for(name, || {
            (stored(&desktop, ".config/snap8/options.json")[name] == value).then_some(())
        })
    };
    wait_for_pixel(&desktop, "the options", (0, 127), 0);
    click(&desktop, (117, 16));
    is_stored("effects", 8.into());
    click(&desktop, (87, 40));
    is_stored("speed", 90.into());
    click(&desktop, (30, 32));
    is_stored("shake", false.into());
    click(&desktop, (30, 120));
    click_title(&desktop, 5);
    assert!(desktop.exit_status().success());
}

#[test]
#[ignore = "needs Xvfb"]
fn the_mouse_leads_through_the_list_the_pause_menu_and_the_ending() {
    let mut desktop = with_campaign(42);
    desktop.start(&[]);
    click_title(&desktop, 1);
    wait_for_pixel(&desktop, "the first level's box", (4, 73), YELLOW);
    desktop.xdotool(&["click", "5"]);
    wait_for_pixel(&desktop, "the row below", (4, 84), YELLOW);
    click(&desktop, (25, 120));
    click_pause(&desktop, 2);
    wait_for_pixel(&desktop, "the list, on level 34", (19, 117), YELLOW);
    click(&desktop, (72, 7));
    wait_for_pixel(&desktop, "the second page", (4, 73), YELLOW);
    click(&desktop, (25, 78));
    win(&desktop);
    assert!(stored(&desktop, PROGRESS)["levels"]["42"].is_object());
    // The results and the ending are both dismissed by a click, once they have been seen.
    wait_for("the title", || {
        click(&desktop, (3, 100));
        (pixel(&desktop, (36, 31)) == WHITE && pixel(&desktop, (36, 88)) == WHITE).then_some(())
    });
}

#[test]
#[ignore = "needs Xvfb"]
fn the_results_stay_under_a_held_key_until_another_is_pressed() {
    let mut desktop = with_campaign(2);
    desktop.start(&["play", "levels", "--trace", "trace.jsonl"]);
    desktop.xdotool(&["keydown", "Right"]);
    wait_for_pixel(&desktop, "the results", (16, 11), WHITE);
    wait_for("the prompt", || (30..100).find(|&x| pixel(&desktop, (x, 45)) == BLUE));
    let ticks = desktop.trace().len();
    std::thread::sleep(std::time::Duration::from_secs(3));
    assert_eq!(desktop.trace().len(), ticks);
    desktop.keys("z");
    wait_for("the next level", || (desktop.trace().len() > ticks).then_some(()));
}

#[test]
#[ignore = "needs Xvfb"]
fn the_title_leads_to_a_level_of_the_players_own_and_back_to_it() {
    let mut desktop = Desktop::new();
    let mut sizes = Vec::new();
    for x in ["440", "520"] {
        desktop.start(&[]);
        click_title(&desktop, 2);
        wait_for("the editor", || {
            desktop.screen().chunks(SIZE.0).any(|row| row[5] != 0).then_some(())
        });
        let before = desktop.read("my-snap8-level.txt");
        desktop.xdotool(&["mousemove", x, "250", "click", "1", "key", "ctrl+s"]);
        let now = || Some(desktop.read("my-snap8-level.txt")).filter(|now| *now != before);
        sizes.push(wait_for("the save", now).matches('#').count());
        desktop.keys("ctrl+q");
        assert!(desktop.exit_status().success());
    }
    assert_eq!(sizes[1], sizes[0] + 1);
}

/// Two windows, both open on the first of two levels, that keep their progress in one place.
fn two_windows() -> [Desktop; 2] {
    let mut both = [with_campaign(2), with_campaign(2)];
    fs::create_dir_all(both[0].path(".local/share")).unwrap();
    std::os::unix::fs::symlink(both[0].path(".local"), both[1].path(".local")).unwrap();
    for desktop in &mut both {
        desktop.start(&[]);
        click_title(desktop, 0);
    }
    both
}

#[test]
#[ignore = "needs Xvfb"]
fn a_slower_time_in_another_window_does_not_replace_the_best() {
    let [fast, slow] = two_windows();
    // This starts the slow window's clock, so its run is the longer by a whole win.
    wait_for("the level", || (pixel(&slow, (36, 88)) != WHITE).then_some(()));
    slow.keys("Left");
    win(&fast);
    let best = stored(&fast, PROGRESS)["levels"]["1"]["best"].clone();
    assert!(best.is_string());
    win(&slow);
    assert_eq!(stored(&fast, PROGRESS)["levels"]["1"]["best"], best);
}

#[test]
#[ignore = "needs Xvfb"]
fn a_window_that_once_failed_to_save_erases_no_wins() {
    let [failing, other] = two_windows();
    failing.write(".local/share/snap8", "a file in the folder's place");
    win(&failing);
    assert!(failing.stderr().contains("not saved"));
    fs::remove_file(failing.path(".local/share/snap8")).unwrap();
    other.write(PROGRESS, r#"{"format":1,"levels":{"older":{"coins":3}}}"#);
    other.keys("bracketright");
    win(&other);
    let theirs = stored(&other, PROGRESS)["levels"]["2"].clone();
    failing.xdotool(&["key", "bracketleft", "key", "r", "keydown", "Right"]);
    wait_for("the second save", || stored(&failing, PROGRESS)["levels"]["1"].as_object().map(drop));
    let levels = &stored(&other, PROGRESS)["levels"];
    assert!(levels["older"]["coins"] == 3 && theirs.is_object() && levels["2"] == theirs);
}

#[test]
#[ignore = "needs Xvfb"]
fn a_level_opened_from_the_titles_list_knows_its_best_run() {
    let mut desktop = with_campaign(2);
    desktop.write(PROGRESS, r#"{"format":1,"levels":{"2":{"best":"1 D, 9000, 60 R","rules":2}}}"#);
    desktop.start(&[]);
    click_title(&desktop, 1);
    wait_for_pixel(&desktop, "the first level's box", (4, 73), YELLOW);
    click(&desktop, (25, 78));
    win(&desktop);
    // "new best!" starts in this column, and the shorter "clear!" in column 52.
    assert!((15..20).any(|y| pixel(&desktop, (46, y)) == YELLOW));
}
