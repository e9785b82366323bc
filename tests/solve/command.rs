//! `snap8 solve` and `snap8 check --solve`, as a script sees them.

use std::fs;
use std::process::Command;

use tempfile::TempDir;

use crate::courses;
use crate::slices::UNDECIDED;

/// A folder of one level for each verdict, and a sandbox.
fn folder() -> TempDir {
    let folder = TempDir::new().unwrap();
    let levels = [
        ("easy.txt", "o......\n.......\n.......\n.......\n.......\nP..^..G\n#######"),
        ("high.txt", &courses::ledge(4)),
        ("saw.txt", UNDECIDED),
        ("sandbox.txt", "P\n#"),
    ];
    for (name, text) in levels {
        fs::write(folder.path().join(name), text).unwrap();
    }
    folder
}

/// The exit status, standard output and standard error.
pub fn snap8(folder: &TempDir, args: &[&str]) -> (i32, String, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_snap8"));
    let output = command.args(args).current_dir(folder).output().unwrap();
    let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    (output.status.code().unwrap(), out, err)
}

pub fn json(folder: &TempDir, args: &[&str]) -> (i32, serde_json::Value) {
    let (status, out, err) = snap8(folder, &[&["solve", "--json"], args].concat());
    assert_eq!(err, "");
    (status, serde_json::from_str(&out).unwrap())
}

#[test]
fn a_route_wins_when_it_is_run_and_when_it_is_verified() {
    let folder = folder();
    let (status, answer) = json(&folder, &["easy.txt", "-o", "easy.replay"]);
    assert_eq!((status, answer["verdict"].as_str()), (0, Some("finishable")));
    let trace =
        snap8(&folder, &["run", "easy.txt", "--input", answer["input"].as_str().unwrap()]).1;
    let end: serde_json::Value = serde_json::from_str(trace.lines().last().unwrap()).unwrap();
    assert_eq!((end["state"].as_str(), &end["tick"]), (Some("won"), &answer["ticks"]));
    assert!(snap8(&folder, &["verify", "easy.replay"]).1.contains("ok, won"));
}

#[test]
fn the_other_verdicts_have_a_status_and_a_reason_and_save_nothing() {
    let folder = folder();
    for (args, status, verdict, reason) in [
        (&["high.txt"][..], 3, "impossible", "too high"),
        (&["easy.txt", "--coins"], 3, "impossible", "the coin at 0,0"),
        (&["sandbox.txt"], 3, "impossible", "no goal"),
        (&["saw.txt", "--timeout", "0.1"], 4, "unknown", "time ran out"),
    ] {
        let (code, answer) = json(&folder, &[args, &["-o", "none.replay"]].concat());
        assert_eq!((code, answer["verdict"].as_str()), (status, Some(verdict)));
        assert!(answer["reason"].as_str().unwrap().contains(reason), "{answer}");
    }
    assert!(!folder.path().join("none.replay").exists());
}

#[test]
fn the_level_is_drawn_with_the_route_or_with_what_was_reached() {
    let folder = folder();
    let out = snap8(&folder, &["solve", "easy.txt"]).1;
    assert!(
        out.starts_with("o......\n") && out.contains("@@") && out.contains("finishable in"),
        "{out}"
    );
    let out = snap8(&folder, &["solve", "high.txt"]).1;
    assert!(out.contains("P@@") && out.contains("not reached: the goal at 15,10"), "{out}");
}

#[test]
fn check_solves_a_folder_and_fails_if_a_level_with_a_goal_has_no_route() {
    let folder = folder();
    fs::remove_file(folder.path().join("saw.txt")).unwrap();
    let (status, out, err) = snap8(&folder, &["check", "--solve", "."]);
    assert_eq!(status, 1);
    assert!(out.contains("easy.txt: ok, 7x7, finishable") && out.contains("no goal"), "{out}");
    assert!(err.contains("high.txt: impossible"), "{err}");
    assert_eq!(snap8(&folder, &["check", "--solve", "easy.txt", "sandbox.txt"]).0, 0);
}

#[test]
fn bad_arguments_are_refused() {
    let folder = folder();
    for timeout in ["0", "-1", "nan", "inf", "soon"] {
        assert_eq!(snap8(&folder, &["solve", "easy.txt", &format!("--timeout={timeout}")]).0, 2);
    }
    assert_eq!(snap8(&folder, &["solve", "easy.txt", "--timeout", "1e19"]).0, 0);
    assert_eq!(snap8(&folder, &["check", "easy.txt", "--coins"]).0, 2);
    assert_eq!(snap8(&folder, &["solve", "missing.txt"]).0, 1);
    assert_eq!(snap8(&folder, &["solve", "easy.txt", "-o", "easy.txt"]).0, 1);
}
