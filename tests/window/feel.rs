//! The feel panel, with a real mouse and keys.

use crate::desktop::{Desktop, SIZE, wait_for};

const YELLOW: u32 = 0xffec27;
const PINK: u32 = 0xff77a8;
/// The panel's left edge, and the middle of the jump-height slider's row.
const PANEL_LEFT: usize = 670;
const SLIDER_Y: usize = 48;
/// Points on the panel's buttons.
const KEEP_FOR_LEVEL: (usize, usize) = (735, 222);
const KEEP_FOR_GAME: (usize, usize) = (840, 222);
const UNDO_KEEP: (usize, usize) = (790, 249);

const MANIFEST: &str = "format = 1\ntitle = 'Mine' # mine\n";
const FLAT: &str = "P.G\n###\n";
const STEP: &str = "......G\n....###\n....###\nP...###\n#######\n";

fn click(desktop: &Desktop, (x, y): (usize, usize)) {
    desktop.xdotool(&["mousemove", &x.to_string(), &y.to_string(), "click", "1"]);
}

/// The first point of the panel, from row `top` down, at which a run of `length` pixels has `color`.
fn find(desktop: &Desktop, color: u32, length: usize, top: usize) -> Option<(usize, usize)> {
    desktop.screen().chunks(SIZE.0).enumerate().skip(top).find_map(|(y, row)| {
        let is_run = |run: &[u32]| run.iter().all(|&pixel| pixel == color);
        Some((PANEL_LEFT + row[PANEL_LEFT..].windows(length).position(is_run)?, y))
    })
}

fn open_panel(desktop: &Desktop) {
    desktop.keys("f");
    wait_for("the chosen preset", || find(desktop, YELLOW, 40, 0));
}

fn drag_jump_height_down(desktop: &Desktop) {
    let y = SLIDER_Y.to_string();
    desktop.xdotool(&[
        "mousemove",
        "800",
        &y,
        "mousedown",
        "1",
        "mousemove",
        "740",
        &y,
        "mouseup",
        "1",
    ]);
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_lower_jump_sets_no_record_marks_the_level_that_it_breaks_and_is_kept_and_undone() {
    let mut desktop = Desktop::new();
    desktop.write("g/game.toml", MANIFEST);
    desktop.write("g/levels/1.txt", FLAT);
    desktop.write("g/levels/2.txt", STEP);
    desktop.start(&["play", "g", "--record", "run.replay"]);
    open_panel(&desktop);
    drag_jump_height_down(&desktop);
    wait_for("`now impossible`", || find(&desktop, PINK, 1, 0));

    desktop.xdotool(&["keydown", "Right"]);
    wait_for("the replay", || desktop.read("run.replay").contains("end: won").then_some(()));
    desktop.xdotool(&["keyup", "Right"]);
    assert!(desktop.command(&["verify", "run.replay"]).status().unwrap().success());
    assert!(!desktop.path(".local/share/snap8/games").exists());
    assert_eq!(desktop.read("g/game.toml"), MANIFEST);

    click(&desktop, KEEP_FOR_GAME);
    let kept = format!("{MANIFEST}\n[defaults]\njump-height = 12\n");
    wait_for("the defaults", || (desktop.read("g/game.toml") == kept).then_some(()));
    click(&desktop, UNDO_KEEP);
    wait_for("the old text", || (desktop.read("g/game.toml") == MANIFEST).then_some(()));
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_fit_is_kept_with_one_click_and_leaving_with_a_trial_asks_first() {
    let mut desktop = Desktop::new();
    let cliff = "; steep\n......G\n....###\n....###\n....###\nP...###\n#######\n";
    desktop.write("cliff.txt", cliff);
    desktop.start(&["play", "cliff.txt"]);
    desktop.keys("j");
    // Only `Keep it` is yellow above the sliders.
    let keep = || find(&desktop, YELLOW, 40, 0).filter(|&(_, y)| y < 120);
    let (x, y) = wait_for("the fit", keep);
    click(&desktop, (x + 5, y + 5));
    let kept = cliff.replace("steep\n", "steep\njump-height: 34\n");
    wait_for("the header", || (desktop.read("cliff.txt") == kept).then_some(()));

    wait_for("the sliders to move up", || keep().is_none().then_some(()));
    drag_jump_height_down(&desktop);
    wait_for("the offer of a fit", || find(&desktop, YELLOW, 40, 300));
    let preset = find(&desktop, YELLOW, 40, 0);
    desktop.keys("Escape");
    let last_row = (SIZE.1 - 1) * SIZE.0;
    wait_for("the pause menu", || (desktop.screen()[last_row + 20] == 0).then_some(()));
    desktop.keys("Down Down Down Return");
    wait_for("the warning", || (find(&desktop, YELLOW, 40, 0) > preset).then_some(()));
    desktop.keys("Return");
    assert!(desktop.exit_status().success());
    assert!(desktop.stderr().contains("This feel was not kept: jump-height: 12"));
    assert_eq!(desktop.read("cliff.txt"), kept);
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_feel_that_was_kept_for_the_level_moves_to_the_game() {
    let mut desktop = Desktop::new();
    desktop.write("g/game.toml", MANIFEST);
    desktop.write("g/levels/1.txt", FLAT);
    desktop.start(&["play", "g", "--record", "run.replay"]);
    open_panel(&desktop);
    drag_jump_height_down(&desktop);
    click(&desktop, KEEP_FOR_LEVEL);
    let own = format!("jump-height: 12\n{FLAT}");
    wait_for("the header", || (desktop.read("g/levels/1.txt") == own).then_some(()));
    click(&desktop, KEEP_FOR_GAME);
    let kept = format!("{MANIFEST}\n[defaults]\njump-height = 12\n");
    wait_for("the defaults", || (desktop.read("g/game.toml") == kept).then_some(()));
    assert_eq!(desktop.read("g/levels/1.txt"), FLAT);
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_feel_from_a_playtest_is_kept_in_the_editor() {
    let mut desktop = Desktop::new();
    desktop.write("level.txt", FLAT);
    desktop.start(&["edit", "level.txt"]);
    desktop.keys("e");
    open_panel(&desktop);
    // A drag and a click in one command, so that they arrive in one frame.
    let (x, y) = KEEP_FOR_LEVEL;
    let drag = format!("mousemove 800 {SLIDER_Y} mousedown 1 mousemove 740 {SLIDER_Y} mouseup 1");
    desktop.xdotool(&Vec::from_iter(format!("{drag} mousemove {x} {y} click 1").split(' ')));
    let own = format!("jump-height: 12\n{FLAT}");
    wait_for("the header", || {
        desktop.keys("ctrl+s");
        (desktop.read("level.txt") == own).then_some(())
    });
}
