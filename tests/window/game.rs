//! A maker's game in the window: from its title to its ending, and as its files change.

use std::fs;

use serde_json::Value;

use crate::desktop::{Desktop, wait_for};

const MANIFEST: &str =
    "format = 1\ntitle = 'Moth'\nid = 'moth'\nstory = 'Once.'\nending = 'And so on.'\n";

fn with_game() -> Desktop {
    let desktop = Desktop::new();
    desktop.write("g/game.toml", MANIFEST);
    desktop.write("g/levels/a.txt", "P..G\n####\n");
    desktop
}

fn finished(desktop: &Desktop) -> Vec<String> {
    let text = desktop.read(".local/share/snap8/games/progress-moth.json");
    let progress: Value = serde_json::from_str(&text).unwrap_or_default();
    progress["levels"].as_object().into_iter().flatten().map(|level| level.0.clone()).collect()
}

#[test]
#[ignore = "needs Xvfb"]
fn a_game_keeps_its_own_progress_through_a_renamed_level() {
    let mut desktop = with_game();
    desktop.start(&["play", "g"]);
    desktop.xdotool(&["search", "--name", "^Moth - snap8$"]);
    // Right chooses, turns the page and runs.
    wait_for("the win", || {
        desktop.keys("Right");
        (finished(&desktop) == ["moth/Moth/a"]).then_some(())
    });
    assert!(!desktop.path(".local/share/snap8/progress.json").exists());
    fs::rename(desktop.path("g/levels/a.txt"), desktop.path("g/levels/b.txt")).unwrap();
    wait_for("the record", || finished(&desktop).contains(&"moth/Moth/b".into()).then_some(()));
}

#[test]
#[ignore = "needs Xvfb"]
fn a_broken_manifest_is_shown_and_play_goes_on_into_a_level_that_was_added() {
    for (path, is_game) in [("g", true), ("g/levels", false)] {
        let mut desktop = with_game();
        desktop.start(&["play", path, "--trace", "trace.jsonl"]);
        if is_game {
            desktop.write("g/game.toml", "format = 1\ntitle = Moth");
            wait_for("the fault", || desktop.stderr().contains("game.toml:2:9").then_some(()));
            desktop.wait_for_tick("play to go on", |_| true);
            desktop.write("g/game.toml", MANIFEST);
        }
        desktop.write("g/levels/b.txt", "hitbox: 3x3\nP\n#\n");
        wait_for("the new level", || {
            desktop.keys("bracketright");
            desktop.trace().last().filter(|tick| tick["w"] == 3).map(drop)
        });
    }
}
