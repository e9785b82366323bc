//! Edits outlive the program, and the undo history outlives the editor.

use std::fs;
use std::process::{Child, Command};

use super::*;

/// A run of the game that is killed when this is dropped. Two can be open at once.
struct Window(Child);

impl Window {
    /// Opens on top of any other window, and takes the keyboard focus.
    fn open(desktop: &Desktop, args: &[&str]) -> Window {
        let ids = || {
            let search =
                desktop.run("xdotool", &["search", "--onlyvisible", "--name", "snap8"]).output();
            String::from_utf8(search.unwrap().stdout).unwrap()
        };
        let others = ids();
        let window =
            Window(desktop.command(args).stderr(std::process::Stdio::null()).spawn().unwrap());
        let id = wait_for("a window", || {
            ids().lines().find(|id| !others.contains(id)).map(String::from)
        });
        desktop.xdotool(&["windowfocus", "--sync", &id]);
        wait_for("the first frame", || desktop.screen().iter().any(|&rgb| rgb != 0).then_some(()));
        window
    }

    /// Ends it with a signal, and waits for the last window to leave the screen.
    fn end(mut self, desktop: &Desktop, signal: &str) {
        let command = format!("kill -{signal} {}", self.0.id());
        assert!(Command::new("sh").args(["-c", &command]).status().unwrap().success());
        assert!(!wait_for("the game to end", || self.0.try_wait().unwrap()).success());
        wait_for("an empty screen", || desktop.screen().iter().all(|&rgb| rgb == 0).then_some(()));
    }
}

impl Drop for Window {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

/// The texts of the recovery files.
fn recovery_files(desktop: &Desktop) -> Vec<String> {
    let entries = fs::read_dir(desktop.path(".local/share/snap8/unsaved")).into_iter().flatten();
    let paths = entries.flatten().map(|entry| entry.path());
    let paths = paths.filter(|path| path.extension().is_some_and(|extension| extension == "edits"));
    paths.flat_map(fs::read_to_string).collect()
}

/// Waits for a recovery file that holds `row`, and gives its level.
#[track_caller]
fn wait_for_recovery_file(desktop: &Desktop, row: &str) -> String {
    let text =
        wait_for(row, || recovery_files(desktop).into_iter().find(|text| text.contains(row)));
    let (header, level) = text.split_once('\n').unwrap();
    assert!(header.starts_with("{\"version\":1,"), "{header}");
    level.into()
}

fn restore(desktop: &Desktop) {
    wait_for_box(desktop, true);
    desktop.keys("Return");
    wait_for_editor(desktop, true);
}

fn with_room() -> Desktop {
    let desktop = Desktop::new();
    desktop.write("level.txt", &typed_room());
    desktop
}

const EDIT: &[&str] = &["edit", "level.txt"];

#[test]
#[ignore = "needs Xvfb"]
fn edits_outlive_ctrl_c_and_then_a_kill_while_they_are_being_played() {
    let desktop = with_room();
    let window = Window::open(&desktop, EDIT);
    click(&desktop, (5, 14));
    wait_for_recovery_file(&desktop, "  p  #");
    window.end(&desktop, "INT");

    let window = Window::open(&desktop, EDIT);
    restore(&desktop);
    click(&desktop, (6, 14));
    desktop.keys("e");
    wait_for_editor(&desktop, false);
    window.end(&desktop, "KILL");

    let _window = Window::open(&desktop, EDIT);
    restore(&desktop);
    assert_eq!(desktop.read("level.txt"), typed_room());
    desktop.keys("ctrl+s");
    wait_for_file(&desktop, "level.txt", &typed_room().replace("  p", "  p  ##"));
    wait_for("the recovery file to go", || recovery_files(&desktop).is_empty().then_some(()));
}

#[test]
#[ignore = "needs Xvfb"]
fn edits_to_a_new_level_a_built_in_one_and_a_map_are_offered_back() {
    let desktop = Desktop::new();
    let cells = ["0"; 16 * 15].join(",") + &",1".repeat(16);
    let layer = format!("<layer name='solid'><data encoding='csv'>{cells}</data></layer>");
    let map = format!(
        "<map orientation='orthogonal' width='16' height='16' tilewidth='8' tileheight='8'>{layer}</map>"
    );
    desktop.write("map.tmx", &map);
    for (args, keys, file) in [
        (&["edit", "new.txt"][..], "", "new.txt"),
        (&[], "Return e", "01-first-steps-copy.txt"),
        (&["edit", "map.tmx"], "", "map-copy.txt"),
    ] {
        let open = || {
            let window = Window::open(&desktop, args);
            keys.split_whitespace().for_each(|key| desktop.keys(key));
            window
        };
        let window = open();
        wait_for_editor(&desktop, true);
        desktop.keys("5 f");
        move_to(&desktop, SIZE.0 as i32 / 2, SIZE.1 as i32 / 4);
        desktop.xdotool(&["click", "1"]);
        let level = wait_for_recovery_file(&desktop, "oooooooo");
        window.end(&desktop, "KILL");

        let window = open();
        restore(&desktop);
        assert!(!desktop.path(file).exists());
        desktop.keys("ctrl+s");
        wait_for_file(&desktop, file, &level);
        wait_for("the recovery file to go", || recovery_files(&desktop).is_empty().then_some(()));
        window.end(&desktop, "KILL");
    }
    assert_eq!(desktop.read("map.tmx"), map);
}

#[test]
#[ignore = "needs Xvfb"]
fn two_windows_keep_their_own_edits_and_a_changed_file_is_not_saved_over() {
    let desktop = with_room();
    let first = Window::open(&desktop, EDIT);
    click(&desktop, (5, 14));
    let firsts = wait_for_recovery_file(&desktop, "  p  #");
    // A recovery dialog here would keep the click from painting.
    let second = Window::open(&desktop, EDIT);
    click(&desktop, (4, 14));
    let seconds = wait_for_recovery_file(&desktop, "  p #");
    drop(first);
    second.end(&desktop, "KILL");

    let window = Window::open(&desktop, EDIT);
    restore(&desktop);
    desktop.keys("ctrl+s");
    wait_for_file(&desktop, "level.txt", &seconds);
    wait_for("one recovery file to go", || (recovery_files(&desktop).len() == 1).then_some(()));
    window.end(&desktop, "KILL");

    let _window = Window::open(&desktop, EDIT);
    restore(&desktop);
    desktop.keys("ctrl+s Return");
    wait_for_file(&desktop, "level-copy.txt", &firsts);
    assert_eq!(desktop.read("level.txt"), seconds);
}

#[test]
#[ignore = "needs Xvfb"]
fn leaving_with_esc_and_coming_back_keeps_the_undo_history() {
    let mut desktop = with_room();
    desktop.start(&["play", "level.txt"]);
    desktop.keys("e");
    click(&desktop, (5, 14));
    click(&desktop, (6, 14));
    desktop.keys("Escape Return");
    wait_for_file(&desktop, "level.txt", &typed_room().replace("  p", "  p  ##"));
    wait_for_editor(&desktop, false);
    desktop.keys("e");
    wait_for_editor(&desktop, true);
    desktop.keys("ctrl+z ctrl+s");
    wait_for_file(&desktop, "level.txt", &typed_room().replace("  p", "  p  #"));
}
