//! The collision lab: its scenes, its pages and the ways into it.

use crate::desktop::{Desktop, SIZE, wait_for};

const RED: u32 = 0xFF004D;
const ORANGE: u32 = 0xFFA300;
const WHITE: u32 = 0xFFF1E8;

/// Part of the window: left, top, width and height.
type Area = [usize; 4];

const SHAPES_STAGE: Area = [16, 40, 624, 484];
const FIRST_BULLETS_VERDICT: Area = [16, 228, 928, 20];
const BALL_PITS: [Area; 2] = [[16, 72, 448, 384], [496, 72, 448, 384]];

fn lab() -> Desktop {
    let mut desktop = Desktop::new();
    desktop.start(&["lab"]);
    desktop
}

fn pixels(screen: &[u32], [left, top, width, height]: Area) -> Vec<u32> {
    let rows = screen.chunks(SIZE.0).skip(top).take(height);
    rows.flat_map(|row| &row[left..left + width]).copied().collect()
}

#[track_caller]
fn wait_until(desktop: &Desktop, what: &str, accept: impl Fn(&[u32]) -> bool) {
    wait_for(what, || accept(&desktop.screen()).then_some(()));
}

/// Which methods have a fault under their magnifier.
fn faulty(screen: &[u32]) -> [bool; 3] {
    [0, 1, 2].map(|column| pixels(screen, [24 + 320 * column, 376, 128, 128]).contains(&RED))
}

fn shows_first_page(screen: &[u32]) -> bool {
    screen[0] == WHITE
}

fn drag(desktop: &Desktop, from: &str, to: &str) {
    let script =
        format!("mousemove {from} mousedown 1 sleep 0.3 mousemove {to} sleep 0.3 mouseup 1");
    desktop.xdotool(&script.split(' ').collect::<Vec<_>>());
}

#[test]
#[ignore = "needs Xvfb"]
fn each_scene_pauses_on_its_fault_and_can_be_stepped_and_carried_on() {
    let desktop = lab();
    let naive = [true, false, false];
    for (key, expected) in [("1", naive), ("2", naive), ("3", naive), ("4", [true, true, false])] {
        desktop.keys(key);
        wait_until(&desktop, "the fault", |screen| faulty(screen) == expected);
        std::thread::sleep(std::time::Duration::from_millis(500));
        wait_until(&desktop, "it to stay", |screen| faulty(screen) == expected);
        desktop.keys("comma");
        wait_until(&desktop, "the tick before", |screen| faulty(screen) == [false; 3]);
        desktop.keys("period");
        wait_until(&desktop, "the fault again", |screen| faulty(screen) == expected);
        desktop.keys("Return");
        wait_until(&desktop, "it to pass", |screen| faulty(screen) == [false; 3]);
    }
}

#[test]
#[ignore = "needs Xvfb"]
fn holding_left_puts_the_teaching_methods_inside_a_block() {
    let desktop = lab();
    desktop.xdotool(&["keydown", "Left"]);
    wait_until(&desktop, "the corner", |screen| faulty(screen) == [true, true, false]);
}

#[test]
#[ignore = "needs Xvfb"]
fn a_dragged_shape_overlaps_until_it_is_pushed_out() {
    let desktop = lab();
    let overlaps = |screen: &[u32]| pixels(screen, SHAPES_STAGE).contains(&RED);
    desktop.keys("Tab");
    wait_until(&desktop, "the page", |screen| !shows_first_page(screen) && !overlaps(screen));
    drag(&desktop, "200 216", "330 250");
    wait_until(&desktop, "the overlap", overlaps);
    desktop.keys("Return");
    wait_until(&desktop, "the separation", |screen| !overlaps(screen));
}

#[test]
#[ignore = "needs Xvfb"]
fn the_end_point_misses_until_the_target_is_dragged_onto_it() {
    let desktop = lab();
    let says = |ink| move |screen: &[u32]| pixels(screen, FIRST_BULLETS_VERDICT).contains(&ink);
    desktop.keys("Tab Tab");
    wait_until(&desktop, "the miss", says(RED));
    drag(&desktop, "572 120", "512 120");
    wait_until(&desktop, "the hit", says(ORANGE));
}

#[test]
#[ignore = "needs Xvfb"]
fn the_same_balls_overlap_in_both_pits() {
    let desktop = lab();
    desktop.xdotool(&["mousemove", "500", "12", "click", "1"]);
    desktop.keys("Up p");
    wait_until(&desktop, "equal overlaps", |screen| {
        let [plain, hashed] =
            BALL_PITS.map(|pit| pixels(screen, pit).into_iter().filter(|&rgb| rgb == RED).count());
        plain > 0 && plain.abs_diff(hashed) < plain / 100
    });
}

#[test]
#[ignore = "needs Xvfb"]
fn l_opens_the_lab_from_a_level_and_escape_comes_back() {
    let mut desktop = Desktop::new();
    desktop.write("level.txt", ".P..\n####\n");
    desktop.start(&["play", "level.txt", "--trace", "trace.jsonl"]);
    desktop.keys("l");
    wait_until(&desktop, "the lab", shows_first_page);
    desktop.keys("Escape");
    desktop.wait_for_tick("the level to go on", |_| true);
}

#[test]
#[ignore = "needs Xvfb"]
fn the_title_screen_leads_to_the_lab() {
    let mut desktop = Desktop::new();
    desktop.start(&[]);
    desktop.keys("Down Down Down Return");
    wait_until(&desktop, "the lab", shows_first_page);
}
