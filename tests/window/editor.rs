//! The editor, with the real mouse: drawing, saving, playing, and losing nothing.

use crate::desktop::{Desktop, SIZE, wait_for};

const WHITE: u32 = 0xFFF1E8;
/// Where the editor shows a 16x16 level in this window: its corner, and the side of a cell.
const CORNER: (i32, i32) = (267, 60);
const ZOOM: i32 = 32;

/// A 16x16 level as someone might type it, with spaces for air and short rows.
fn typed_room() -> String {
    format!(
        "; mine\r\nGravity :  .25 ; low\r\n.\r\n{}  p\r\n{}\r\n",
        "\r\n".repeat(13),
        "#".repeat(16)
    )
}

fn editing(text: &str) -> Desktop {
    let mut desktop = Desktop::new();
    desktop.write("level.txt", text);
    desktop.start(&["edit", "level.txt"]);
    desktop
}

fn point_at(desktop: &Desktop, (x, y): (i32, i32)) {
    let pixel = |corner: i32, cell: i32| (corner + cell * ZOOM + ZOOM / 2).to_string();
    desktop.xdotool(&["mousemove", &pixel(CORNER.0, x), &pixel(CORNER.1, y)]);
}

fn drag(desktop: &Desktop, from: (i32, i32), to: (i32, i32)) {
    point_at(desktop, from);
    desktop.xdotool(&["mousedown", "1"]);
    point_at(desktop, to);
    desktop.xdotool(&["mouseup", "1"]);
}

fn click(desktop: &Desktop, cell: (i32, i32)) {
    drag(desktop, cell, cell);
}

#[track_caller]
fn wait_for_file(desktop: &Desktop, name: &str, text: &str) {
    wait_for(&format!("{name} to hold\n{text}"), || (desktop.read(name) == text).then_some(()));
}

/// Waits for a box with a white border, such as a question or the figures after a win, to come
/// or to go.
#[track_caller]
fn wait_for_box(desktop: &Desktop, is_shown: bool) {
    let has_border = || desktop.screen().split(|&rgb| rgb != WHITE).any(|run| run.len() > 300);
    wait_for("a box to come or go", || (has_border() == is_shown).then_some(()));
}

/// Waits for the editor, which alone draws at the window's left edge, to come or to go.
#[track_caller]
fn wait_for_editor(desktop: &Desktop, is_shown: bool) {
    let has_bars = || desktop.screen()[SIZE.0 * SIZE.1 / 2] != 0;
    wait_for("the editor to come or go", || (has_bars() == is_shown).then_some(()));
}

#[test]
#[ignore = "needs Xvfb"]
fn a_new_level_is_drawn_played_and_saved() {
    let mut desktop = Desktop::new();
    desktop.start(&["edit", "new.txt"]);
    drag(&desktop, (0, 2), (15, 2));
    desktop.keys("f 5");
    click(&desktop, (0, 0));
    desktop.keys("r 2");
    drag(&desktop, (6, 9), (4, 10));
    drag(&desktop, (1, 5), (8, 8));
    desktop.keys("ctrl+z s");
    drag(&desktop, (4, 9), (6, 10));
    drag(&desktop, (5, 9), (6, 9));
    desktop.keys("ctrl+c ctrl+v");
    click(&desktop, (12, 6));
    // The only goal that running left can reach is one that has not been saved.
    desktop.keys("i");
    click(&desktop, (13, 13));
    click(&desktop, (0, 13));

    desktop.keys("e");
    wait_for_editor(&desktop, false);
    desktop.xdotool(&["keydown", "Left"]);
    wait_for_box(&desktop, true);
    desktop.xdotool(&["keyup", "Left"]);
    desktop.keys("e");
    wait_for_editor(&desktop, true);
    assert_eq!(desktop.read("new.txt"), "");

    desktop.keys("ctrl+s");
    let rows = [
        "oooooooooooooooo",
        "oooooooooooooooo",
        "################",
        "................",
        "................",
        "...........===..",
        "...........===..",
        "................",
        "................",
        ".....===........",
        ".....===........",
        "................",
        "................",
        "G.P..........G..",
        "################",
        "################",
    ];
    wait_for_file(&desktop, "new.txt", &(rows.join("\n") + "\n"));
    desktop.keys("ctrl+q");
    assert!(desktop.exit_status().success());
}

#[test]
#[ignore = "needs Xvfb"]
fn a_tile_and_a_dial_change_one_line_each_and_quitting_asks_first() {
    let mut desktop = editing(&typed_room());
    click(&desktop, (5, 14));
    desktop.keys("t");
    // The + of gravity.
    desktop.xdotool(&["mousemove", "938", "88", "click", "1"]);
    desktop.keys("ctrl+q");
    wait_for_box(&desktop, true);
    desktop.keys("Escape");
    wait_for_box(&desktop, false);
    assert_eq!(desktop.read("level.txt"), typed_room());

    desktop.keys("ctrl+q Return");
    assert!(desktop.exit_status().success());
    assert_eq!(
        desktop.read("level.txt"),
        typed_room().replace("  p", "  p  #").replace(".25", "0.3125")
    );
}

#[test]
#[ignore = "needs Xvfb"]
fn a_file_changed_meanwhile_is_kept_and_the_edits_go_to_a_copy() {
    let desktop = editing(&typed_room());
    click(&desktop, (5, 14));
    desktop.keys("F1");
    wait_for_box(&desktop, true);
    desktop.write("level.txt", "P.G\n###\n");
    desktop.keys("Escape ctrl+s Return");
    wait_for_file(&desktop, "level-copy.txt", &typed_room().replace("  p", "  p  #"));
    assert_eq!(desktop.read("level.txt"), "P.G\n###\n");
}

#[test]
#[ignore = "needs Xvfb"]
fn a_failed_save_says_why_and_can_be_tried_again() {
    let mut desktop = Desktop::new();
    desktop.write("mine/level.txt", &typed_room());
    desktop.start(&["edit", "mine/level.txt"]);
    click(&desktop, (5, 14));
    std::fs::remove_dir_all(desktop.path("mine")).unwrap();
    desktop.keys("ctrl+q s");
    wait_for("the reason", || desktop.stderr().find("its folder does not exist"));

    std::fs::create_dir(desktop.path("mine")).unwrap();
    desktop.keys("s");
    assert!(desktop.exit_status().success());
    assert_eq!(desktop.read("mine/level.txt"), typed_room().replace("  p", "  p  #"));
}

#[test]
#[ignore = "needs Xvfb"]
fn a_built_in_level_is_saved_as_a_copy() {
    let mut desktop = Desktop::new();
    desktop.start(&[]);
    desktop.keys("Return e");
    wait_for_editor(&desktop, true);
    desktop.keys("ctrl+s");
    let first = include_str!("../../levels/01-first-steps.txt");
    wait_for_file(&desktop, "01-first-steps-copy.txt", first);
    desktop.keys("Escape");
    wait_for_editor(&desktop, false);
}
