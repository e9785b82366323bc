//! The editor, with the real mouse: drawing, saving, playing, and losing nothing.

mod game;
mod recovery;

use crate::desktop::{Desktop, SIZE, wait_for};

const WHITE: u32 = 0xFFF1E8;
const LAVENDER: u32 = 0x83769C;
const BLUE: u32 = 0x29ADFF;
/// The width in cells of every level that these tests click on.
const WIDTH: i32 = 16;

/// A 16x16 level as someone might type it, with spaces for air and short rows.
fn typed_room() -> String {
    format!(
        "; mine\r\nJump-Height :  30. ; low\r\n.\r\n{}  p\r\n{}\r\n",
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

/// The x, y and length of the first horizontal line of this colour for which `accept` is true.
fn find_line(
    desktop: &Desktop,
    rgb: u32,
    accept: fn(&[u32], [usize; 3]) -> bool,
) -> Option<[i32; 3]> {
    let (screen, mut at) = (desktop.screen(), 0);
    screen.chunk_by(|a, b| a == b).find_map(|run| {
        let line = [at % SIZE.0, at / SIZE.0, run.len()];
        at += run.len();
        (run[0] == rgb && accept(&screen, line)).then_some(line.map(|number| number as i32))
    })
}

/// The top edge of the thin border round the level. Only the editor draws it, and a dialog dims it.
fn top_border(desktop: &Desktop) -> Option<[i32; 3]> {
    find_line(desktop, LAVENDER, |screen, [x, y, length]| {
        let pixel = |y: usize| screen[y * SIZE.0 + x + 9];
        length > 300
            && (1..SIZE.1 / 2).contains(&y)
            && pixel(y - 1) == 0
            && pixel(y + 3) != LAVENDER
    })
}

fn move_to(desktop: &Desktop, x: i32, y: i32) {
    desktop.xdotool(&["mousemove", &x.to_string(), &y.to_string()]);
}

/// Drags between two cells. It finds the level on the screen, so the editor's layout is free to
/// change.
fn drag(desktop: &Desktop, from: (i32, i32), to: (i32, i32)) {
    const BORDER: i32 = 2;
    // The cursor's box would interrupt the border.
    move_to(desktop, 0, SIZE.1 as i32 - 1);
    let unbroken = || top_border(desktop).filter(|line| line[2] % WIDTH == 2 * BORDER);
    let [left, top, length] = wait_for("the level", unbroken);
    let zoom = length / WIDTH;
    for ((x, y), button) in [(from, "mousedown"), (to, "mouseup")] {
        move_to(desktop, left + x * zoom + zoom / 2, top + y * zoom + zoom / 2);
        desktop.xdotool(&[button, "1"]);
    }
}

fn click(desktop: &Desktop, cell: (i32, i32)) {
    drag(desktop, cell, cell);
}

#[track_caller]
fn wait_for_file(desktop: &Desktop, name: &str, text: &str) {
    wait_for(&format!("{name} to hold\n{text}"), || (desktop.read(name) == text).then_some(()));
}

/// Waits for a box with a white border, such as a dialog or the results after a win, to come
/// or to go.
#[track_caller]
fn wait_for_box(desktop: &Desktop, is_shown: bool) {
    let has_border = || desktop.screen().split(|&rgb| rgb != WHITE).any(|run| run.len() > 300);
    wait_for("a box to come or go", || (has_border() == is_shown).then_some(()));
}

#[track_caller]
fn wait_for_editor(desktop: &Desktop, is_shown: bool) {
    wait_for("the editor to come or go", || {
        (top_border(desktop).is_some() == is_shown).then_some(())
    });
}

#[test]
#[ignore = "needs Xvfb"]
fn the_editor_is_drawn_in_the_frame_that_opens_it() {
    let mut desktop = Desktop::new();
    desktop.write("level.txt", &typed_room());
    desktop.start(&["play", "level.txt"]);
    // With no time between them, both keys nearly always fall in one frame.
    desktop.xdotool(&["key", "--delay", "0", "e", "F6"]);
    assert!(desktop.screenshot_has(LAVENDER));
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
fn a_tile_and_a_slider_change_one_line_each_and_quitting_asks_first() {
    let mut desktop = editing(&typed_room());
    click(&desktop, (5, 14));
    desktop.keys("t");
    // The + at the end of the first slider, which is the jump's height.
    let slider = || find_line(&desktop, BLUE, |_, [x, _, length]| x > SIZE.0 / 2 && length > 20);
    let [_, y, _] = wait_for("the sliders", slider);
    move_to(&desktop, SIZE.0 as i32 - 20, y - 8);
    desktop.xdotool(&["click", "1"]);
    desktop.keys("ctrl+q");
    wait_for_box(&desktop, true);
    desktop.keys("Escape");
    wait_for_box(&desktop, false);
    assert_eq!(desktop.read("level.txt"), typed_room());

    desktop.keys("ctrl+q Return");
    assert!(desktop.exit_status().success());
    assert_eq!(
        desktop.read("level.txt"),
        typed_room().replace("  p", "  p  #").replace("30.", "31")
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
fn a_built_in_level_is_saved_as_a_copy_which_is_then_played() {
    let mut desktop = Desktop::new();
    desktop.start(&[]);
    desktop.keys("Return e");
    wait_for_editor(&desktop, true);
    desktop.keys("ctrl+s");
    let first = include_str!("../../levels/01-first-steps.txt");
    wait_for_file(&desktop, "01-first-steps-copy.txt", first);
    fill_with_goals_and_win(&desktop);
    assert!(desktop.read("01-first-steps-copy.txt").contains("GGGG"));
    assert_eq!(desktop.read(".local/share/snap8/progress.json"), "");
}

/// From the editor, saves a level that is won at once, and goes back to see it won.
fn fill_with_goals_and_win(desktop: &Desktop) {
    desktop.keys("4 f");
    move_to(desktop, SIZE.0 as i32 / 2, SIZE.1 as i32 / 4);
    desktop.xdotool(&["click", "1"]);
    desktop.keys("ctrl+s Escape");
    wait_for_editor(desktop, false);
    desktop.xdotool(&["keydown", "Right"]);
    wait_for_box(desktop, true);
    desktop.xdotool(&["keyup", "Right"]);
}

#[test]
#[ignore = "needs Xvfb"]
fn in_a_checkout_the_campaigns_own_file_is_edited() {
    let mut desktop = Desktop::new();
    desktop.write("Cargo.toml", "name = \"snap8\"");
    desktop.write("levels/01.txt", &typed_room());
    desktop.start(&[]);
    desktop.keys("Return e");
    wait_for_editor(&desktop, true);
    fill_with_goals_and_win(&desktop);
    assert!(desktop.read("levels/01.txt").contains("GGGG"));
    assert!(!desktop.path("01-copy.txt").exists());
}

#[test]
#[ignore = "needs Xvfb"]
fn a_games_map_is_played_as_it_was_edited() {
    let mut desktop = Desktop::new();
    let cells = ["0"; 16 * 15].join(",") + &",1".repeat(16);
    let map = format!(
        "<map width='16' height='16' tilewidth='8' tileheight='8'>
        <layer name='solid'><data encoding='csv'>{cells}</data></layer></map>"
    );
    desktop.write("g/Game.toml", "format = 1\ntitle = 'snap8'");
    desktop.write("g/Levels/a.tmx", &map);
    desktop.write("g/Levels/notes.txt", "more maps");
    desktop.start(&["play", "g"]);
    desktop.keys("Return e");
    wait_for_editor(&desktop, true);
    fill_with_goals_and_win(&desktop);
    assert!(desktop.read("g/Levels/a.tmx.edited.txt").contains("GGGG"));
    assert_eq!(desktop.read("g/Levels/a.tmx"), map);
    assert!(desktop.stderr().contains("passed over notes.txt"));
}

#[test]
#[ignore = "needs Xvfb"]
fn a_ramp_is_dragged_and_a_platform_is_given_a_path() {
    let room = |rows: [&str; 2]| {
        format!("{}{}\n{}\n################\n", "................\n".repeat(13), rows[0], rows[1])
    };
    let desktop = editing(&room(["................", "P.........--...."]));
    desktop.keys("l");
    drag(&desktop, (2, 14), (7, 13));
    let before = top_border(&desktop);
    desktop.keys("a");
    wait_for("the panel", || top_border(&desktop).filter(|&moved| Some(moved) != before));
    drag(&desktop, (10, 14), (12, 9));
    desktop.keys("ctrl+s");
    let rows = room([".....(((........", "P.(((###..11...."]);
    wait_for_file(&desktop, "level.txt", &format!("1: moving platform, path right 2 up 5\n{rows}"));
}

#[test]
#[ignore = "needs Xvfb"]
fn a_switch_is_linked_to_a_wall_and_the_link_is_saved() {
    let room = |header: &str, wall: &str, floor: &str| {
        let air = "................\n".repeat(13);
        format!("{header}{air}{wall}\n{floor}\n################\n")
    };
    let desktop = editing(&room("", "........R.......", ".P..T...R..T...."));
    let [left, ..] = wait_for("the level", || top_border(&desktop));
    desktop.keys("a");
    wait_for("the panel to move the level", || top_border(&desktop).filter(|line| line[0] < left));
    drag(&desktop, (4, 14), (8, 13));
    desktop.keys("ctrl+s");
    let header = "1: switch, channel 2\n2: red block, channel 2\n";
    wait_for_file(&desktop, "level.txt", &room(header, "........2.......", ".P..1...2..T...."));
}
