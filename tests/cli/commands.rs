//! `run`, `check`, `convert` and `verify` on text levels, and the errors that all commands share.

use serde_json::Value;

use crate::harness::{Folder, Output};

#[test]
fn run_prints_tick_0_and_then_each_tick_of_the_script() {
    let expected = r#"{"tick":0,"x":9.0,"y":1.0,"w":6,"h":7,"vx":0.0,"vy":0.0,"grounded":true,"coins":0,"state":"playing"}
{"tick":1,"x":8.75,"y":-2.5,"w":6,"h":7,"vx":-0.25,"vy":-3.5,"grounded":false,"coins":0,"state":"playing"}
"#;
    let output = Folder::with_good_and_bad_level().run(&["run", "good", "--input", "1 lj"]);
    assert_eq!((output.status, &output.stdout[..], &output.stderr[..]), (0, expected, ""));
}

#[test]
fn run_stops_at_a_win_or_a_death() {
    let folder = Folder::with_good_and_bad_level();
    folder.write("pit", "P");
    folder.write("script", "10 R\r\n\r\n500 R ; to the flag\r\n");
    for (level, state, coins) in [("good", "won", 1), ("pit", "dead", 0)] {
        let Output { stdout, .. } = folder.run(&["run", level, "--input", "script"]);
        let lines: Vec<Value> =
            stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
        let [.., before, last] = &lines[..] else { panic!("{stdout}") };
        assert_eq!(
            (&before["state"], &last["state"], &last["coins"]),
            (&"playing".into(), &state.into(), &coins.into())
        );
    }
}

#[test]
fn only_the_naive_method_falls_through_a_floor() {
    let folder = Folder::with_good_and_bad_level();
    folder.write("drop", "gravity: 20\nP\n#\n");
    let dies = |method| {
        folder.run(&["run", "drop", "--input", "9", "--method", method]).stdout.contains("dead")
    };
    assert_eq!(["naive", "snap", "exact"].map(dies), [true, false, false]);
}

#[test]
fn check_goes_on_past_a_bad_file() {
    let Output { status, stdout, stderr } =
        Folder::with_good_and_bad_level().run(&["check", "bad", "absent", "good"]);
    assert_eq!((status, &stdout[..]), (1, "good: ok, 6x2\n"));
    assert!(stderr.starts_with("bad:2:2: ") && stderr.contains("absent: cannot read"), "{stderr}");
}

#[test]
fn convert_writes_full_rows_and_a_failure_leaves_the_old_output() {
    let folder = Folder::with_good_and_bad_level();
    let text = "name: Good\n.P.o.G\n######\n";
    assert_eq!(folder.run(&["convert", "good"]).stdout, text);
    let output = folder.run(&["convert", "good", "-o", "out"]);
    assert_eq!((output.status, &output.stdout[..], &output.stderr[..]), (0, "", ""));
    folder.assert_fails(&["convert", "bad", "-o", "out"], 1, "bad:2:2");
    assert_eq!(folder.read("out"), text);
    folder.assert_fails(&["convert", "good", "-o", "no/out"], 1, "its folder does not exist");
}

#[test]
fn a_recorded_run_verifies_after_its_level_has_gone() {
    let folder = Folder::with_good_and_bad_level();
    folder.run(&["run", "good", "--input", "90 R", "--record", "run"]);
    folder.write("good", "");
    assert_eq!(folder.run(&["verify", "run"]).stdout, "run: ok, won at tick 23, coins 1\n");
    folder.write("changed", folder.read("run").replace("run-speed: 1.25", "run-speed: 1"));
    folder.assert_fails(&["verify", "changed"], 1, "checksum at tick 23 differs");
    folder.assert_fails(&["verify", "bad"], 1, "bad:1:1: this is not a replay");
    folder.assert_fails(&["check", "run"], 1, "this is a replay");
    folder.write("game.zip", "PK\x03\x04");
    folder.assert_fails(&["check", "game.zip"], 1, "game.zip: this is a zip");
}

#[test]
fn bad_input_is_status_1_and_wrong_usage_is_2() {
    let folder = Folder::with_good_and_bad_level();
    folder.assert_fails(
        &["run", "good", "--input", "3 R, 4 K"],
        1,
        "--input:1:8: unknown button `K`",
    );
    folder.assert_fails(&["run", "good", "--input", "R 3"], 1, "count of ticks");
    folder.assert_fails(&["play", "bad"], 1, "bad:2:2");
    folder.assert_fails(&["play", "good", "--record", "no/run"], 1, "its folder does not exist");
    folder.assert_fails(&["run", "good"], 2, "--input");
    folder.assert_fails(&["run", "good", "--input", "1", "--method", "x"], 2, "naive, snap, exact");
    folder.assert_fails(&["run", "good", "--input", "in.txt"], 1, "in.txt: cannot read");
    folder.assert_fails(&["good"], 2, "snap8 play good");
}

#[test]
fn every_command_has_help() {
    for command in ["play", "run", "check", "convert", "lab", "replay", "verify", "solve", "edit"] {
        let Output { status, stdout, .. } =
            Folder::with_good_and_bad_level().run(&[command, "--help"]);
        assert!(status == 0 && stdout.contains(&format!(" {command}")), "{command}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn with_no_display_there_is_a_plain_message() {
    let folder = Folder::with_good_and_bad_level();
    folder.assert_fails(&[], 1, "no display");
    for (name, value) in [("DISPLAY", "not-a-display"), ("WAYLAND_DISPLAY", "not-a-display")] {
        let mut command = crate::harness::command_in(folder.path(""), &["play", "good"]);
        let Output { status, stderr, .. } = Output::of(command.env(name, value));
        assert!(status == 1 && stderr.contains("cannot open a window"), "{stderr}");
        assert!(!stderr.contains("panic"), "{stderr}");
    }
}

#[test]
#[cfg(unix)]
fn an_endless_file_is_refused_and_a_linked_output_keeps_its_link() {
    let folder = Folder::with_good_and_bad_level();
    folder.assert_fails(&["check", "/dev/zero"], 1, "over the limit");
    std::os::unix::fs::symlink("bad", folder.path("link")).unwrap();
    folder.run(&["convert", "good", "-o", "link", "--overwrite"]);
    assert!(folder.read("bad").starts_with("name: Good"));
}

#[test]
fn explain_adds_one_field_to_the_trace_and_changes_no_other() {
    let folder = Folder::with_good_and_bad_level();
    let plain = folder.run(&["run", "good", "--input", "2 J, 60 R"]).stdout;
    let explained = folder.run(&["run", "good", "--input", "2 J, 60 R", "--explain"]).stdout;
    assert_eq!(plain.lines().count(), explained.lines().count());
    for (plain, explained) in plain.lines().zip(explained.lines()) {
        assert!(explained.starts_with(&plain.replace('}', ",\"explain\":[")), "{explained}");
    }
    let jump: Value = serde_json::from_str(explained.lines().nth(1).unwrap()).unwrap();
    assert_eq!(jump["explain"][0], "Jumped at 3.5 px a tick.");
}

#[test]
fn check_warns_once_of_each_channel_that_has_only_one_end() {
    let folder = Folder::with_good_and_bad_level();
    let check = |channel: u8| {
        let header = format!("1: plate, channel {channel}\n2: red block, channel 2");
        folder.write("gate", format!("{header}\nP1T2R2G\n#######\n"));
        let Output { status, stdout, stderr } = folder.run(&["check", "gate"]);
        assert_eq!((status, stdout.as_str()), (0, "gate: ok, 7x2\n"));
        stderr
    };
    assert_eq!(check(2), "");
    let warnings = [
        "gate: warning: nothing works the red block at 3,0: no switch or plate is on channel 2",
        "gate: warning: the pressure plate at 1,0 works nothing: no red or blue block is on channel 3",
    ];
    assert_eq!(Vec::from_iter(check(3).lines()), warnings);
}

#[test]
fn check_warns_of_a_hint_that_will_be_cut_and_still_passes() {
    let folder = Folder::with_good_and_bad_level();
    for (length, warning) in [(120, ""), (121, "the hint will be cut: it has 121 characters")] {
        folder.write("wordy", format!("hint: {}\nPG\n##\n", "é".repeat(length)));
        let Output { status, stdout, stderr } = folder.run(&["check", "wordy"]);
        assert_eq!((status, stdout.as_str()), (0, "wordy: ok, 2x2\n"));
        assert!(stderr.contains(warning) && stderr.is_empty() == warning.is_empty(), "{stderr}");
    }
}
