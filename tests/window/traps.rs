//! Traps and fair routes, in the editor and in play. Positions are for a window of 960x640.

use crate::desktop::{Desktop, SIZE, wait_for};

const RED: u32 = 0xFF004D;
const ORANGE: u32 = 0xFFA300;
const YELLOW: u32 = 0xFFEC27;
const GREEN: u32 = 0x00E436;
const BLUE: u32 = 0x29ADFF;
const WHITE: u32 = 0xFFF1E8;
const PINK: u32 = 0xFF77A8;

/// Part of the window: left, top, width and height.
type Rect = [usize; 4];

/// The two ends of the editor's status bar.
const VERDICT: Rect = [480, 620, 480, 20];
const TIP: Rect = [0, 604, 480, 34];
/// The editor's view of the level.
const VIEW: Rect = [130, 40, 830, 555];
/// The play screen's notices, left of the picture.
const NOTICES: Rect = [0, 0, 158, 640];

/// A level whose theme has no pink, yellow or blue, with `floor` under the way to the goal.
fn level(floor: &str, depth: usize) -> String {
    let floor = format!("{floor}\n").repeat(depth);
    format!("theme: works\n.\n.\n.\n.\n.P..........G.\n{floor}##############\n")
}

fn with_pit() -> String {
    level("#####..#######", 6)
}

#[track_caller]
fn wait_until(desktop: &Desktop, [left, top, width, height]: Rect, color: u32, is_shown: bool) {
    wait_for(&format!("{color:06X} to be shown at {left},{top}: {is_shown}"), || {
        let screen = desktop.screen();
        let mut rows = screen.chunks(SIZE.0).skip(top).take(height);
        (rows.any(|row| row[left..left + width].contains(&color)) == is_shown).then_some(())
    });
}

fn opened(command: &str, text: &str, options: &[&str]) -> Desktop {
    let mut desktop = Desktop::new();
    desktop.write("level.txt", text);
    desktop.start(&[&[command, "level.txt"], options].concat());
    desktop
}

#[test]
#[ignore = "needs Xvfb"]
fn the_editor_warns_of_a_pit_shows_the_way_in_and_marks_the_tightest_press() {
    let desktop = opened("edit", &with_pit(), &[]);
    desktop.xdotool(&["mousemove", "60", "550"]);
    wait_until(&desktop, VERDICT, ORANGE, true);
    for is_shown in [true, false] {
        desktop.keys("k");
        wait_until(&desktop, VIEW, PINK, is_shown);
        wait_until(&desktop, TIP, PINK, is_shown);
    }
    wait_until(&desktop, VIEW, BLUE, false);
    desktop.write("level.txt", &level("###^^^^^######", 1));
    wait_until(&desktop, VERDICT, GREEN, true);
    wait_until(&desktop, VIEW, BLUE, true);
}

#[test]
#[ignore = "needs Xvfb"]
fn a_save_in_play_warns_of_a_pit_and_the_route_follows_the_player_into_it() {
    let desktop = opened("play", &level("##############", 6), &["--trace", "trace.jsonl"]);
    desktop.write("level.txt", &with_pit());
    wait_until(&desktop, NOTICES, ORANGE, true);
    for is_shown in [true, false] {
        desktop.keys("k");
        wait_until(&desktop, NOTICES, PINK, is_shown);
    }
    desktop.keys("g");
    desktop.xdotool(&["keydown", "Right"]);
    desktop.wait_for_tick("the fall", |line| line["y"].as_f64() > Some(70.0));
    desktop.xdotool(&["keyup", "Right"]);
    wait_until(&desktop, NOTICES, RED, true);
    // What is yellow is the time that is left.
    wait_until(&desktop, NOTICES, YELLOW, false);
    desktop.keys("r");
    wait_until(&desktop, NOTICES, YELLOW, true);
    wait_until(&desktop, NOTICES, RED, false);
}

#[test]
#[ignore = "needs Xvfb"]
fn heavy_lifting_offers_a_restart_once_the_crate_is_in_the_nook() {
    let text = include_str!("../../levels/11-heavy-lifting.txt");
    let desktop = opened("play", text, &["--input", "14 R, 12 RJ, 20 R, 140 L"]);
    // The offer is the only card whose first line is orange. A card's top edge is a long white line.
    let is_offered = || {
        let screen = desktop.screen();
        let top = screen.windows(200).position(|run| run.iter().all(|&rgb| rgb == WHITE));
        top.and_then(|top| screen.get(top + 20 * SIZE.0..))
            .is_some_and(|row| row[..200].contains(&ORANGE))
    };
    wait_for("the offer", || is_offered().then_some(()));
    desktop.keys("r");
    wait_for("the offer to go", || (!is_offered()).then_some(()));
}
