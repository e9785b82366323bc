//! The overlay's time controls, by key and by mouse. Positions are for a window of 960x640.

use serde_json::Value;

use crate::desktop::{Desktop, SIZE, wait_for};

const NAVY: u32 = 0x1D2B53;
const YELLOW: u32 = 0xFFEC27;
/// The tick of the one jump.
const JUMP: usize = 11;
/// The y of the buttons, and of the timeline.
const BUTTON_ROW: usize = 616;
const TIMELINE_ROW: usize = 590;

/// Each value is an x in the button, clear of its label. A mark is an event on the timeline, such as a jump.
#[derive(Clone, Copy)]
enum Button {
    Rewind = 6,
    MarkBefore = 102,
    TickBefore = 197,
    Pause = 293,
    TickAfter = 388,
    MarkAfter = 484,
    Slow = 579,
    Trail = 675,
    Hide = 770,
}

/// A ride on a slow belt with one jump in it, so that no two ticks are alike.
struct Ride {
    desktop: Desktop,
    /// The tick on which the jump ends.
    landing: usize,
}

impl Ride {
    fn paused() -> Ride {
        let mut desktop = Desktop::new();
        desktop.write("level", &format!("conveyor-speed: 0.125\n.\n.\n.\nP\n{}", "]".repeat(300)));
        desktop.start(&[
            "play",
            "level",
            "--hitboxes",
            "--trace",
            "trace.jsonl",
            "--input",
            "10, 5 J",
        ]);
        wait_for("a second of play", || (desktop.trace().len() > 60).then_some(()));
        let landing = (JUMP..).find(|&tick| desktop.trace()[tick]["grounded"] == true).unwrap();
        let ride = Ride { desktop, landing };
        // The button for the next page is in the corner.
        ride.click_at(900, BUTTON_ROW);
        ride.wait_for_pixel(Button::Rewind as usize, BUTTON_ROW, |rgb| rgb == NAVY);
        ride.click(Button::Pause);
        ride.wait_for_highlight(Button::Pause, true);
        ride
    }

    fn point_at(&self, x: usize, y: usize) {
        self.desktop.xdotool(&["mousemove", &x.to_string(), &y.to_string()]);
    }

    fn click_at(&self, x: usize, y: usize) {
        self.point_at(x, y);
        self.desktop.xdotool(&["click", "1"]);
    }

    fn click(&self, button: Button) {
        self.click_at(button as usize, BUTTON_ROW);
    }

    fn wait_for_pixel(&self, x: usize, y: usize, accept: impl Fn(u32) -> bool) {
        wait_for("a pixel", || accept(self.desktop.screen()[y * SIZE.0 + x]).then_some(()));
    }

    fn wait_for_highlight(&self, button: Button, is_lit: bool) {
        self.wait_for_pixel(button as usize, BUTTON_ROW - 3, |rgb| (rgb == YELLOW) == is_lit);
    }

    /// Waits for the timeline's handle to be at `tick`.
    fn wait_for_handle(&self, tick: usize) {
        self.wait_for_pixel(timeline_x(tick), TIMELINE_ROW - 13, |rgb| rgb == YELLOW);
    }

    /// Scrolls the timeline back to its beginning, however long the game ran before the pause.
    fn go_to_start(&self) {
        self.desktop.keys("b b b");
        assert_eq!(self.next_tick(), 1);
        self.wait_for_handle(1);
    }

    /// Does `step`, and gives the tick that it played.
    fn tick_played_by(&self, step: impl Fn()) -> usize {
        let seen = self.desktop.trace().len();
        step();
        let line = wait_for("a step", || self.desktop.trace().get(seen).cloned());
        let is_same = |old: &Value| ["x", "y", "vy"].iter().all(|field| old[field] == line[field]);
        self.desktop.trace().iter().position(is_same).unwrap()
    }

    fn next_tick(&self) -> usize {
        self.tick_played_by(|| self.desktop.keys("period"))
    }
}

fn timeline_x(tick: usize) -> usize {
    46 + 2 * tick
}

#[test]
#[ignore = "needs Xvfb"]
fn keys_and_buttons_go_from_mark_to_mark_and_from_tick_to_tick() {
    let ride = Ride::paused();
    ride.desktop.keys("b b");
    assert_eq!(ride.next_tick(), JUMP + 1);
    ride.desktop.keys("n");
    assert_eq!(ride.next_tick(), ride.landing + 1);

    ride.go_to_start();
    for (button, tick) in [
        (Button::MarkAfter, JUMP),
        (Button::MarkAfter, ride.landing),
        (Button::MarkBefore, JUMP),
        (Button::TickBefore, JUMP - 1),
    ] {
        ride.click(button);
        ride.wait_for_handle(tick);
    }
    assert_eq!(ride.tick_played_by(|| ride.click(Button::TickAfter)), JUMP);
}

#[test]
#[ignore = "needs Xvfb"]
fn a_drag_on_the_timeline_and_a_click_on_the_log_go_to_a_tick() {
    let ride = Ride::paused();
    ride.go_to_start();
    ride.point_at(timeline_x(50), TIMELINE_ROW);
    ride.desktop.xdotool(&["mousedown", "1"]);
    ride.wait_for_handle(50);
    // The drag goes on when the pointer leaves the bar.
    ride.point_at(timeline_x(20), 300);
    ride.wait_for_handle(20);
    ride.desktop.xdotool(&["mouseup", "1"]);
    assert_eq!(ride.next_tick(), 21);

    // The first line is the ride's beginning, and the second the jump.
    ride.click_at(600, 420);
    assert_eq!(ride.next_tick(), JUMP + 1);
}

#[test]
#[ignore = "needs Xvfb"]
fn a_notice_takes_room_from_the_account_and_covers_no_button() {
    let ride = Ride::paused();
    ride.go_to_start();
    let desktop = ride.desktop;
    let buttons = || desktop.screen()[TIMELINE_ROW * SIZE.0..].to_vec();
    let before = buttons();
    // The solver's verdict goes on the last line of the tick's explanation.
    desktop.keys("g");
    wait_for("the notice", || (desktop.screen()[380 * SIZE.0 + 955] == NAVY).then_some(()));
    assert!(buttons() == before);
}

#[test]
#[ignore = "needs Xvfb"]
fn the_other_buttons_rewind_slow_trail_and_hide() {
    let ride = Ride::paused();
    ride.go_to_start();
    ride.click_at(timeline_x(50), TIMELINE_ROW);
    ride.wait_for_handle(50);
    ride.point_at(Button::Rewind as usize, BUTTON_ROW);
    ride.desktop.xdotool(&["mousedown", "1"]);
    ride.wait_for_handle(0);
    ride.desktop.xdotool(&["mouseup", "1"]);
    ride.wait_for_highlight(Button::Rewind, false);

    for button in [Button::Slow, Button::Trail] {
        ride.click(button);
        ride.wait_for_highlight(button, true);
    }
    ride.click(Button::Hide);
    ride.wait_for_pixel(Button::Rewind as usize, BUTTON_ROW, |rgb| rgb == 0);
    ride.desktop.wait_for_tick("time to go on", |line| line["grounded"] == true);
    assert_eq!(ride.desktop.stderr(), "");
}

#[test]
#[ignore = "needs Xvfb"]
fn a_spare_key_slows_time_when_the_player_has_taken_its_usual_one() {
    let mut desktop = Desktop::new();
    let bindings = r#"{"chosen":{"down":"S"},"up_jumps":true,"by_label":true}"#;
    desktop.write(".config/snap8/options.json", &format!(r#"{{"format":1,"keys":{bindings}}}"#));
    desktop.write("level", "P\n#\n");
    desktop.start(&["play", "level", "--hitboxes"]);
    // The first page has Slow at the left of its last row, and Pause in the middle of the row above.
    let is_lit = |x: usize, y: usize| desktop.screen()[y * SIZE.0 + x] == YELLOW;
    desktop.keys("s p");
    wait_for("the pause", || is_lit(756, 590).then_some(()));
    assert!(!is_lit(655, BUTTON_ROW));
    desktop.keys("6");
    wait_for("slow motion", || is_lit(655, BUTTON_ROW).then_some(()));
}

#[test]
#[ignore = "needs Xvfb"]
fn a_win_after_moving_time_says_why_it_sets_no_best() {
    const ORANGE: u32 = 0xFFA300;
    let mut desktop = Desktop::new();
    desktop.write("Cargo.toml", "name = \"snap8\"\n");
    desktop.write("levels/only.txt", "P..G\n####\n");
    desktop.start(&["--hitboxes"]);
    desktop.keys("Return");
    wait_for("the overlay", || (desktop.screen()[BUTTON_ROW * SIZE.0 + 8] != 0).then_some(()));
    desktop.keys("comma");
    wait_for("the pause", || (desktop.screen()[590 * SIZE.0 + 756] == YELLOW).then_some(()));
    desktop.keys("h");
    desktop.xdotool(&["keydown", "Right"]);
    // Its two lines are the only orange in the middle of the picture.
    let orange = || {
        desktop.screen()[SIZE.0 * 200..SIZE.0 * 340].iter().filter(|&&rgb| rgb == ORANGE).count()
    };
    wait_for("the reason", || (orange() > 5000).then_some(()));
    let progress: Value =
        serde_json::from_str(&desktop.read(".local/share/snap8/progress.json")).unwrap();
    assert!(progress["levels"]["only"].is_object() && progress["levels"]["only"]["best"].is_null());
}
