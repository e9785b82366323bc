//! Which files `-o`, `--record` and `--trace` replace. tests/cli/export.rs has those of `export`.

use crate::Folder;

const SOLVE: &[&str] = &["solve", "good", "-o"];
const WIN: &[&str] = &["run", "good", "--input", "90 R", "--record"];
const WAIT: &[&str] = &["run", "good", "--input", "5", "--record"];
const RECORD: &[&str] = &["play", "good", "--record"];
const TRACE: &[&str] = &["play", "good", "--trace"];
const CONVERT: &[&str] = &["convert", "good", "-o"];

fn with<'a>(command: &[&'a str], more: &[&'a str]) -> Vec<&'a str> {
    [command, more].concat()
}

#[test]
fn a_file_of_another_kind_is_replaced_only_with_overwrite() {
    let folder = Folder::new();
    let trace = folder.run(&with(WIN, &["replay"])).1;
    let (replay, noted_trace) = (folder.read("replay"), format!("{trace}the jump is late\n"));
    let never = [
        "P\n#?\n",
        "P.G\n###\n",
        "format = 1\ntitle = 'Moth'\n",
        "snap8 replay ideas\n",
        "90 R\n",
        "pico-8 cartridge\n",
        "{\"tick\":3}\n",
        &noted_trace,
    ];
    for command in [SOLVE, WIN, RECORD, TRACE, CONVERT] {
        let other_output = if command == TRACE { &replay } else { &trace };
        for text in never.into_iter().chain([other_output.as_str()]) {
            folder.write("mine", text);
            folder.assert_fails(&with(command, &["mine"]), 1, "add --overwrite");
            assert_eq!(folder.read("mine"), text, "{command:?}");
        }
    }
    for command in [SOLVE, WIN, CONVERT] {
        folder.write("mine", "notes");
        assert_eq!(folder.run(&with(command, &["mine", "--overwrite"])).0, 0);
        assert!(folder.read("mine").contains("name: Good"));
    }
}

#[test]
fn a_file_of_the_same_kind_or_an_empty_one_is_replaced() {
    let folder = Folder::new();
    for command in [SOLVE, WIN, WAIT, CONVERT] {
        folder.write("out", "");
        for _ in 0..2 {
            assert_eq!(folder.run(&with(command, &["out"])).0, 0, "{command:?}");
        }
    }
    assert_eq!(folder.run(&with(CONVERT, &["./good"])).0, 0);
    assert_eq!(folder.read("good"), "name: Good\n.P.o.G\n######\n");
}

#[test]
#[cfg(target_os = "linux")]
fn play_takes_an_old_trace_and_any_command_a_device() {
    let folder = Folder::new();
    folder.write("old", &folder.run(&["run", "good", "--input", "3", "--explain"]).1);
    folder.assert_fails(&with(TRACE, &["old"]), 1, "no display");
    folder.assert_fails(&with(TRACE, &["/dev/null", "--record", "/dev/null"]), 1, "no display");
    for command in [SOLVE, WAIT, CONVERT] {
        let (status, out, _) = folder.run(&with(command, &["/dev/stdout"]));
        assert!(status == 0 && out.contains("name: Good"), "{command:?}");
    }
}

#[test]
fn a_replay_that_wins_is_replaced_only_by_another() {
    let folder = Folder::new();
    for command in [WAIT, SOLVE, WIN] {
        assert_eq!(folder.run(&with(command, &["best"])).0, 0);
    }
    let best = folder.read("best");
    folder.assert_fails(&with(WAIT, &["best"]), 1, "this replay wins, and the new run does not");
    assert_eq!(folder.read("best"), best);
    assert_eq!(folder.run(&with(WAIT, &["best", "--overwrite"])).0, 0);
    assert!(folder.read("best").ends_with("end: playing\n"));
}

#[test]
fn a_trace_and_a_replay_never_share_a_file() {
    let folder = Folder::new();
    folder.assert_fails(&with(TRACE, &["new", "--record", "./new"]), 1, "both name this file");
    assert!(!folder.0.path().join("new").exists());
}

#[test]
fn a_place_that_cannot_be_written_is_refused_before_any_result() {
    for command in [SOLVE, WIN] {
        Folder::new().assert_fails(&with(command, &["no/out"]), 1, "no/out: cannot write");
    }
}
