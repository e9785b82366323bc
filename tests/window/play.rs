//! Playing, reloading, the overlay, recording and saves.

use serde_json::Value;

use crate::desktop::{Desktop, SIZE, wait_for};

const ROOM: &str = "..........\n..........\n.P........\n##########\n";
const RED: u32 = 0xFF004D;
const GREEN: u32 = 0x00E436;

fn playing(level: &str, options: &[&str]) -> Desktop {
    let mut desktop = Desktop::new();
    desktop.write("level.txt", level);
    desktop.start(&[&["play", "level.txt", "--trace", "trace.jsonl"], options].concat());
    desktop
}

fn number(line: &Value, field: &str) -> f64 {
    line[field].as_f64().unwrap()
}

/// Whether the overlay's legend is shown: that is, whether anything is drawn to the right of the
/// 640-pixel picture. The left margin would not tell, since notices go there.
fn shows_legend(desktop: &Desktop) -> bool {
    desktop.screen().chunks(SIZE.0).any(|row| row[800..].iter().any(|&rgb| rgb != 0))
}

/// Waits until the trace has stopped growing, and gives its length.
fn ticks_when_still(desktop: &Desktop) -> usize {
    wait_for("the ticks to stop", || {
        let before = desktop.trace().len();
        std::thread::sleep(std::time::Duration::from_millis(400));
        (desktop.trace().len() == before).then_some(before)
    })
}

#[test]
#[ignore = "needs Xvfb"]
fn the_arrow_keys_run_and_each_tap_jumps_once() {
    let desktop = playing(ROOM, &[]);
    desktop.xdotool(&["keydown", "Right"]);
    desktop.wait_for_tick("the right wall", |line| number(line, "x") == 74.0);
    desktop.xdotool(&["keyup", "Right"]);
    let jumps = || desktop.trace().iter().filter(|line| number(line, "vy") == -3.5).count();
    for (key, count) in ["Up", "z", "c", "space"].into_iter().zip(1..) {
        desktop.xdotool(&["key", "--delay", "0", key]);
        wait_for("a jump", || (jumps() >= count).then_some(()));
        desktop.wait_for_tick("the landing", |line| line["grounded"] == true);
    }
    assert_eq!(jumps(), 4);
    desktop.keys("ctrl+r");
    desktop.wait_for_tick("the restart", |line| number(line, "x") == 9.0);
    assert_eq!(desktop.stderr(), "");
}

#[test]
#[ignore = "needs Xvfb"]
fn the_picture_is_crisp_and_h_toggles_the_overlay() {
    let desktop = playing(ROOM, &[]);
    desktop.keys("Escape");
    ticks_when_still(&desktop);
    let screen = desktop.screen();
    for (index, &rgb) in screen.iter().enumerate() {
        let (x, y) = (index % SIZE.0, index / SIZE.0);
        let expected =
            if (160..800).contains(&x) { screen[y / 5 * 5 * SIZE.0 + x / 5 * 5] } else { 0 };
        assert_eq!(rgb, expected, "at {x}, {y}");
    }
    desktop.keys("Escape h");
    wait_for("the legend", || shows_legend(&desktop).then_some(()));
    desktop.keys("h");
    wait_for("the legend to go", || (!shows_legend(&desktop)).then_some(()));
}

#[test]
#[ignore = "needs Xvfb"]
fn a_save_is_played_at_once_and_a_broken_one_is_shown() {
    let desktop = playing(ROOM, &["--input", "20 R"]);
    let stopped = desktop.wait_for_tick("a stop", |line| number(line, "tick") > 40.0);
    // Notices are in the left margin.
    let shows_error = || desktop.screen().chunks(SIZE.0).any(|row| row[..160].contains(&RED));

    desktop.write("level.txt", "P?\n");
    wait_for("the error", || shows_error().then_some(()));
    assert!(desktop.stderr().contains("level.txt:1:2"));
    desktop.wait_for_tick("the old level to go on", |line| line["x"] == stopped["x"]);

    desktop.write("draft", "\n.\n.\nP\n.\n##########\n");
    std::fs::rename(desktop.path("draft"), desktop.path("level.txt")).unwrap();
    let landed = desktop.wait_for_tick("the lower floor", |line| number(line, "y") == 25.0);
    assert_eq!(landed["x"], stopped["x"]);
    wait_for("the error to go", || (!shows_error()).then_some(()));
}

#[test]
#[ignore = "needs Xvfb"]
fn a_script_plays_as_it_runs_and_the_goal_leads_on() {
    let mut desktop = Desktop::new();
    desktop.write("levels/2.txt", "P.o.^..G\n########\n");
    desktop.write("levels/10.txt", "hitbox: 3x3\nP\n#\n");
    let script = "14 R, 9 RJ, 60 R";
    desktop.start(&[
        "play",
        "levels",
        "--input",
        script,
        "--trace",
        "trace.jsonl",
        "--record",
        "run.replay",
    ]);
    desktop.wait_for_tick("the next level", |line| line["w"] == 3);

    let run = desktop.command(&["run", "levels/2.txt", "--input", script]).output().unwrap();
    assert!(desktop.read("trace.jsonl").starts_with(str::from_utf8(&run.stdout).unwrap()));
    let verified = desktop.command(&["verify", "run.replay"]).output().unwrap();
    assert!(String::from_utf8_lossy(&verified.stdout).contains("ok, won"));
}

#[test]
#[ignore = "needs Xvfb"]
fn time_stops_and_steps_both_ways() {
    let desktop =
        playing("gravity: 0\njump-speed: 0.125\nP\n#\n", &["--hitboxes", "--input", "1 J"]);
    desktop.keys("p");
    let frozen = ticks_when_still(&desktop);
    let last = desktop.trace().pop().unwrap();
    desktop.keys("comma comma comma period");
    assert_eq!(ticks_when_still(&desktop), frozen + 1);
    // Rising 1/8 px a tick, three ticks back and one on is a quarter of a pixel lower.
    assert_eq!(number(&desktop.trace()[frozen], "y"), number(&last, "y") + 0.25);
}

#[test]
#[ignore = "needs Xvfb"]
fn finishing_the_campaign_and_changing_an_option_are_saved() {
    let mut desktop = Desktop::new();
    desktop.write("Cargo.toml", "name = \"snap8\"\n");
    desktop.write("levels/only.txt", "P.oG\n####\n");
    desktop.start(&[]);
    desktop.keys("Down Down Down Down Return Left Escape Up Up Up Up Return");
    desktop.xdotool(&["keydown", "Right"]);
    let saved = |name| serde_json::from_str::<Value>(&desktop.read(name)).ok();
    let progress = wait_for("the progress", || saved(".local/share/snap8/progress.json"));
    assert_eq!(progress["levels"]["only"]["coins"], 1);
    assert_eq!(saved(".config/snap8/options.json").unwrap()["effects"], 6);
}

#[test]
#[ignore = "needs Xvfb"]
fn keys_save_a_screenshot_and_a_gif_and_the_menu_quits() {
    let mut desktop = playing(ROOM, &[]);
    desktop.keys("F6 F9 Escape Down Down Down Return");
    assert!(desktop.exit_status().success());
    let start_of = |name| std::fs::read(desktop.path(name)).unwrap()[..4].to_vec();
    assert_eq!([start_of("snap8-001.png"), start_of("snap8-001.gif")], [b"\x89PNG", b"GIF8"]);
}

#[test]
#[ignore = "needs Xvfb"]
fn a_hint_in_any_alphabet_is_inside_the_picture_and_leaves_once_read() {
    for name in ["Été", "Лето"] {
        let desktop = playing(&format!("name: {name}\nhint: Run.\n{ROOM}"), &[]);
        // The meadow has no black, and the name is written on it.
        let shows_name = || desktop.screen().chunks(SIZE.0).any(|row| row[160..800].contains(&0));
        wait_for("the name", || shows_name().then_some(()));
        let screen = desktop.screen();
        let mut margins =
            screen.chunks(SIZE.0).flat_map(|row| row[..160].iter().chain(&row[800..]));
        assert!(margins.all(|&rgb| rgb == 0));
        desktop.keys("Right");
        wait_for("the name to go", || (!shows_name()).then_some(()));
    }
}

#[test]
#[ignore = "needs Xvfb"]
fn in_a_window_with_no_margin_a_notice_lies_on_the_picture_and_leaves_no_trace() {
    let desktop = playing(&format!("P\n{}", "#".repeat(16)), &[]);
    desktop.xdotool(&["search", "--name", "snap8", "windowsize", "640", "640"]);
    // The meadow has no black, and a notice is written on it.
    let black = || {
        let screen = desktop.screen();
        screen.chunks(SIZE.0).flat_map(|row| &row[..640]).filter(|&&rgb| rgb == 0).count()
    };
    desktop.keys("Right");
    wait_for("the level's name to go", || (black() == 0).then_some(()));
    desktop.keys("F6");
    wait_for("a small notice", || (1000..20_000).contains(&black()).then_some(()));
    wait_for("the notice to go", || (black() == 0).then_some(()));
}

#[test]
#[ignore = "needs Xvfb"]
fn a_notice_covers_neither_the_pause_menu_nor_its_keys() {
    for width in [960, 640] {
        let desktop = playing(ROOM, &[]);
        desktop.xdotool(&["search", "--name", "snap8", "windowsize", &width.to_string(), "640"]);
        desktop.keys("Right Escape");
        ticks_when_still(&desktop);
        let before = desktop.screen();
        desktop.keys("F6");
        let after = wait_for("the notice", || Some(desktop.screen()).filter(|now| *now != before));
        for at in (0..after.len()).filter(|&at| after[at] != before[at]) {
            // In the picture's own pixels.
            let (x, y) =
                (((at % SIZE.0) as i32 - (width - 640) / 2).div_euclid(5), at / SIZE.0 / 5);
            let on_menu = (26..102).contains(&x) && (2..52).contains(&y);
            let on_keys = (0..128).contains(&x) && y >= 74;
            assert!(!on_menu && !on_keys, "{x}, {y} at a width of {width}");
        }
    }
}

#[test]
#[ignore = "needs Xvfb"]
fn the_built_in_levels_play_from_any_folder() {
    let mut desktop = Desktop::new();
    desktop.write("levels/another-projects.txt", "not a level");
    desktop.start(&["--hitboxes"]);
    desktop.keys("Return");
    wait_for("the first level", || shows_legend(&desktop).then_some(()));
    desktop.keys("bracketright Escape Down Down Down Down Return Down Down Down Down Down Return");
    assert!(desktop.exit_status().success());
    assert_eq!(desktop.stderr(), "");
}

#[test]
#[ignore = "needs Xvfb"]
fn losing_the_focus_pauses_and_lets_go_of_the_keys() {
    let desktop = playing(&format!("P\n{}", "#".repeat(1000)), &[]);
    desktop.xdotool(&["keydown", "Right"]);
    desktop.wait_for_tick("a run", |line| number(line, "vx") == 1.25);
    desktop.xdotool(&["windowfocus", "0", "keyup", "Right"]);
    ticks_when_still(&desktop);
    // No menu hides a save that is made from the other window, or the verdict on it.
    desktop.write("level.txt", &format!("P.G\n{}", "#".repeat(1000)));
    let badge = || desktop.screen().chunks(SIZE.0).any(|row| row[..160].contains(&GREEN));
    wait_for("the verdict", || badge().then_some(()));
    desktop.xdotool(&["search", "--name", "snap8", "windowfocus", "--sync"]);
    desktop.keys("Escape");
    let stopped = desktop.wait_for_tick("a stop", |line| number(line, "vx") == 0.0);
    assert!(number(&stopped, "x") < 4000.0);
}
