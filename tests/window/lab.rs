//! The collision lab: its scenes, its pages and the ways into it.

use crate::desktop::{Desktop, SIZE, wait_for};

const RED: u32 = 0xFF004D;
const ORANGE: u32 = 0xFFA300;
const YELLOW: u32 = 0xFFEC27;
const GREEN: u32 = 0x00E436;

/// Part of the window: left, top, width and height.
type Rect = [usize; 4];

const SHAPES_STAGE: Rect = [0, 100, 640, 480];
const FIRST_BULLET_VERDICT: Rect = [16, 220, 928, 50];
const BALL_PITS: [Rect; 2] = [[0, 60, 480, 404], [480, 60, 480, 404]];
/// The lines below the stage that say how to fix the bug that is shown.
const FIX_TEXT: Rect = [0, 505, 960, 100];
/// In the corner's diagram, just beside the block's wall and just above its top.
const BESIDE_THE_BLOCK: Rect = [500, 285, 60, 70];
const ABOVE_THE_BLOCK: Rect = [380, 150, 88, 60];
const NAIVE_VIEW: Rect = [0, 50, 200, 130];

fn lab() -> Desktop {
    let mut desktop = Desktop::new();
    desktop.start(&["lab"]);
    desktop
}

fn pixels(screen: &[u32], [left, top, width, height]: Rect) -> Vec<u32> {
    let rows = screen.chunks(SIZE.0).skip(top).take(height);
    rows.flat_map(|row| &row[left..left + width]).copied().collect()
}

#[track_caller]
fn wait_until(desktop: &Desktop, what: &str, accept: impl Fn(&[u32]) -> bool) {
    wait_for(what, || accept(&desktop.screen()).then_some(()));
}

/// For each of the three collision methods, whether its close-up view shows a bug, in red.
fn shows_bug(screen: &[u32]) -> [bool; 3] {
    [0, 1, 2].map(|column| pixels(screen, [320 * column, 295, 200, 185]).contains(&RED))
}

fn shows_first_page(screen: &[u32]) -> bool {
    pixels(screen, [5, 5, 1, 1]) == [YELLOW]
}

fn shows(area: Rect, color: u32) -> impl Fn(&[u32]) -> bool + Copy {
    move |screen| pixels(screen, area).contains(&color)
}

fn mouse(desktop: &Desktop, script: &str) {
    desktop.xdotool(&script.split(' ').collect::<Vec<_>>());
}

#[test]
#[ignore = "needs Xvfb"]
fn a_scene_pauses_on_its_bug_and_keeps_its_explanation_while_it_is_stepped() {
    let desktop = lab();
    let naive = [true, false, false];
    for key in ["1", "2", "3"] {
        desktop.keys(key);
        wait_until(&desktop, "the bug", |screen| shows_bug(screen) == naive);
        desktop.keys("comma");
        wait_until(&desktop, "the tick before", |screen| {
            shows_bug(screen) == [false; 3] && shows(FIX_TEXT, GREEN)(screen)
        });
        desktop.keys("period");
        wait_until(&desktop, "the bug again", |screen| shows_bug(screen) == naive);
        desktop.keys("Return");
        wait_until(&desktop, "it to pass", |screen| shows_bug(screen) == [false; 3]);
    }
}

#[test]
#[ignore = "needs Xvfb"]
fn with_the_mouse_alone_the_corners_move_is_dragged_until_it_hits_the_wall_and_the_lab_is_left() {
    let mut desktop = lab();
    let (lands, hits) = (shows(ABOVE_THE_BLOCK, GREEN), shows(BESIDE_THE_BLOCK, GREEN));
    mouse(&desktop, "mousemove 208 625 click 1");
    wait_until(&desktop, "the landing", |screen| shows(FIX_TEXT, GREEN)(screen) && lands(screen));
    mouse(&desktop, "mousemove 440 310 mousedown 1 mousemove 460 330");
    wait_until(&desktop, "the wall", |screen| hits(screen) && !lands(screen));
    // The small views follow: a move that stops short of the corner is right by every method.
    let is_ringed = shows(NAIVE_VIEW, RED);
    assert!(is_ringed(&desktop.screen()));
    mouse(&desktop, "mousemove 492 230");
    wait_until(&desktop, "the ring to go", |screen| !is_ringed(screen));
    mouse(&desktop, "mousemove 400 300");
    wait_until(&desktop, "the landing again", |screen| lands(screen) && !hits(screen));
    mouse(&desktop, "mouseup 1 mousemove 923 14 click 1");
    assert!(desktop.exit_status().success());
}

#[test]
#[ignore = "needs Xvfb"]
fn a_gif_of_the_lab_holds_the_whole_window() {
    let desktop = lab();
    desktop.keys("F9");
    let gif = wait_for("the GIF", || std::fs::read(desktop.path("snap8-001.gif")).ok());
    let side = |at: usize| usize::from(u16::from_le_bytes([gif[at], gif[at + 1]]));
    assert_eq!((side(6), side(8)), SIZE);
}

#[test]
#[ignore = "needs Xvfb"]
fn holding_left_puts_the_teaching_methods_inside_a_block() {
    let desktop = lab();
    desktop.xdotool(&["keydown", "Left"]);
    wait_until(&desktop, "the corner", |screen| shows_bug(screen) == [true, true, false]);
}

#[test]
#[ignore = "needs Xvfb"]
fn a_dragged_shape_overlaps_until_it_is_pushed_out() {
    let desktop = lab();
    let overlaps = |screen: &[u32]| pixels(screen, SHAPES_STAGE).contains(&RED);
    desktop.keys("Tab");
    wait_until(&desktop, "the page", |screen| !shows_first_page(screen) && !overlaps(screen));
    mouse(&desktop, "mousemove 200 268 mousedown 1 mousemove 330 300");
    wait_until(&desktop, "the overlap", overlaps);
    mouse(&desktop, "mouseup 1");
    desktop.keys("Return");
    wait_until(&desktop, "the separation", |screen| !overlaps(screen));
}

#[test]
#[ignore = "needs Xvfb"]
fn the_end_point_misses_until_the_target_is_dragged_onto_it() {
    let desktop = lab();
    let verdict_has =
        |color| move |screen: &[u32]| pixels(screen, FIRST_BULLET_VERDICT).contains(&color);
    desktop.keys("Tab Tab");
    wait_until(&desktop, "the miss", verdict_has(RED));
    mouse(&desktop, "mousemove 572 120 mousedown 1 mousemove 512 120");
    wait_until(&desktop, "the hit", verdict_has(ORANGE));
}

#[test]
#[ignore = "needs Xvfb"]
fn the_same_balls_overlap_in_both_pits() {
    let desktop = lab();
    desktop.xdotool(&["mousemove", "186", "12", "click", "1"]);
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
