//! Which files `-o`, `--record` and `--trace` replace. tests/cli/export.rs has those of `export`.

use crate::harness::Folder;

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
    let folder = Folder::with_good_and_bad_level();
    let trace = folder.run(&with(WIN, &["replay"])).stdout;
    let (replay, annotated_trace) = (folder.read("replay"), format!("{trace}the jump is late\n"));
    let other_kinds = [
        "P\n#?\n",
        "P.G\n###\n",
        "format = 1\ntitle = 'Moth'\n",
        "snap8 replay ideas\n",
        "90 R\n",
        "pico-8 cartridge\n",
        "{\"tick\":3}\n",
        &annotated_trace,
    ];
    for command in [SOLVE, WIN, RECORD, TRACE, CONVERT] {
        let other_output = if command == TRACE { &replay } else { &trace };
        for text in other_kinds.into_iter().chain([other_output.as_str()]) {
            folder.write("mine", text);
            folder.assert_fails(&with(command, &["mine"]), 1, "add --overwrite");
            assert_eq!(folder.read("mine"), text, "{command:?}");
        }
    }
    for command in [SOLVE, WIN, CONVERT] {
        folder.write("mine", "notes");
        folder.run_ok(&with(command, &["mine", "--overwrite"]));
        assert!(folder.read("mine").contains("name: Good"));
    }
}

#[test]
fn a_file_of_the_same_kind_or_an_empty_one_is_replaced() {
    let folder = Folder::with_good_and_bad_level();
    for command in [SOLVE, WIN, WAIT, CONVERT] {
        folder.write("out", "");
        for _ in 0..2 {
            folder.run_ok(&with(command, &["out"]));
        }
    }
    folder.run_ok(&with(CONVERT, &["./good"]));
    assert_eq!(folder.read("good"), "name: Good\n.P.o.G\n######\n");
}

#[test]
#[cfg(target_os = "linux")]
fn play_takes_an_old_trace_and_any_command_a_device() {
    let folder = Folder::with_good_and_bad_level();
    folder.write("old", folder.run(&["run", "good", "--input", "3", "--explain"]).stdout);
    folder.assert_fails(&with(TRACE, &["old"]), 1, "no display");
    folder.assert_fails(&with(TRACE, &["/dev/null", "--record", "/dev/null"]), 1, "no display");
    for command in [SOLVE, WAIT, CONVERT] {
        let stdout = folder.run_ok(&with(command, &["/dev/stdout"]));
        assert!(stdout.contains("name: Good"), "{command:?}");
    }
}

#[test]
fn a_replay_that_wins_is_replaced_only_by_another() {
    let folder = Folder::with_good_and_bad_level();
    for command in [WAIT, SOLVE, WIN] {
        folder.run_ok(&with(command, &["best"]));
    }
    let best = folder.read("best");
    folder.assert_fails(&with(WAIT, &["best"]), 1, "this replay wins, and the new run does not");
    assert_eq!(folder.read("best"), best);
    folder.run_ok(&with(WAIT, &["best", "--overwrite"]));
    assert!(folder.read("best").ends_with("end: playing\n"));
}

#[test]
fn a_trace_and_a_replay_never_share_a_file() {
    let folder = Folder::with_good_and_bad_level();
    folder.assert_fails(&with(TRACE, &["new", "--record", "./new"]), 1, "both name this file");
    assert!(!folder.path("new").exists());
}

#[test]
fn a_place_that_cannot_be_written_is_refused_before_any_result() {
    for command in [SOLVE, WIN] {
        Folder::with_good_and_bad_level().assert_fails(
            &with(command, &["no/out"]),
            1,
            "no/out: cannot write",
        );
    }
}
