//! `snap8 solve` and `snap8 check --solve`, as a script sees them.

use std::fs;

use crate::harness::{Folder, NO_TIMEOUT, Output};

/// The goal is on a ledge four tiles high, which is more than a jump.
const TOO_HIGH: &str = "\
................
................
...............G
............####
............####
............####
.P..........####
################";

/// The solver's verdict is `unknown`: a saw blocks the way, its proofs cannot reason about saws,
/// and there is too much room before the saw to search every state.
const UNDECIDED: &str = "\
##############
#.......######
#.......######
#P.......*...G
##############";

/// A folder with a level for each verdict, and one with no goal.
fn folder() -> Folder {
    Folder::with(&[
        ("easy.txt", "o......\n.......\n.......\n.......\n.......\nP..^..G\n#######"),
        ("high.txt", TOO_HIGH),
        ("saw.txt", UNDECIDED),
        ("sandbox.txt", "P\n#"),
    ])
}

#[test]
fn a_route_wins_when_it_is_run_and_when_it_is_verified() {
    let folder = folder();
    let (status, answer) = folder.solve_json(&["easy.txt", "-o", "easy.replay"]);
    assert_eq!((status, answer["verdict"].as_str()), (0, Some("finishable")));
    let trace =
        folder.run(&["run", "easy.txt", "--input", answer["input"].as_str().unwrap()]).stdout;
    let end: serde_json::Value = serde_json::from_str(trace.lines().last().unwrap()).unwrap();
    assert_eq!((end["state"].as_str(), &end["tick"]), (Some("won"), &answer["ticks"]));
    assert!(folder.run(&["verify", "easy.replay"]).stdout.contains("ok, won"));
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
        let (code, answer) = folder.solve_json(&[args, &["-o", "none.replay"]].concat());
        assert_eq!((code, answer["verdict"].as_str()), (status, Some(verdict)));
        assert!(answer["reason"].as_str().unwrap().contains(reason), "{answer}");
    }
    assert!(!folder.path("none.replay").exists());
}

#[test]
fn the_level_is_drawn_with_the_route_or_with_what_was_reached() {
    let folder = folder();
    let stdout = folder.run(&["solve", "easy.txt"]).stdout;
    assert!(
        stdout.starts_with("o......\n")
            && stdout.contains("@@")
            && stdout.contains("finishable in"),
        "{stdout}"
    );
    let stdout = folder.run(&["solve", "high.txt"]).stdout;
    assert!(stdout.contains("P@@") && stdout.contains("not reached: the goal at 15,2"), "{stdout}");
}

#[test]
fn check_solves_a_folder_and_fails_if_a_level_with_a_goal_has_no_route() {
    let folder = folder();
    fs::remove_file(folder.path("saw.txt")).unwrap();
    let Output { status, stdout, stderr } = folder.run(&["check", "--solve", "."]);
    assert_eq!(status, 1);
    assert!(
        stdout.contains("easy.txt: ok, 7x7, finishable") && stdout.contains("no goal"),
        "{stdout}"
    );
    assert!(stderr.contains("high.txt: impossible"), "{stderr}");
    folder.run_ok(&["check", "--solve", "easy.txt", "sandbox.txt"]);
}

#[test]
fn bad_arguments_are_refused() {
    let folder = folder();
    for timeout in ["0", "-1", "nan", "inf", "soon"] {
        assert_eq!(folder.run(&["solve", "easy.txt", &format!("--timeout={timeout}")]).status, 2);
    }
    folder.run_ok(&["solve", "easy.txt", "--timeout", "1e19"]);
    assert_eq!(folder.run(&["check", "easy.txt", "--coins"]).status, 2);
    assert_eq!(folder.run(&["solve", "missing.txt"]).status, 1);
    assert_eq!(folder.run(&["solve", "easy.txt", "-o", "easy.txt"]).status, 1);
}

#[test]
fn a_level_with_no_route_points_to_fit_unless_no_jump_could_help() {
    let folder = folder();
    for (args, is_advised) in [
        (&["high.txt"][..], true),
        (&["saw.txt", "--timeout=0.1"], true),
        (&["easy.txt"], false),
        (&["sandbox.txt"], false),
    ] {
        let stdout = folder.run(&[&["solve"], args].concat()).stdout;
        assert_eq!(stdout.contains("`--fit`"), is_advised, "{stdout}");
    }
}

#[test]
fn a_fit_gives_keys_and_a_route_for_them() {
    let folder = folder();
    let (status, answer) = folder.solve_json(&["high.txt", "--fit", NO_TIMEOUT, "-o", "a.replay"]);
    assert_eq!((status, answer["fit"].to_string()), (0, r#"{"jump-height":"34"}"#.into()));
    assert!(folder.run_ok(&["verify", "a.replay"]).contains("ok, won"));
    folder.write("fitted.txt", format!("jump-height: 34\n{TOO_HIGH}"));
    let input = answer["input"].as_str().unwrap();
    assert!(folder.run_ok(&["run", "fitted.txt", "--input", input]).contains("won"));

    assert_eq!(folder.solve_json(&["easy.txt", "--fit", NO_TIMEOUT]).1["fit"].to_string(), "{}");
    let (status, answer) = folder.solve_json(&["sandbox.txt", "--fit", NO_TIMEOUT]);
    assert_eq!((status, answer.get("fit")), (3, None));
}

#[test]
fn a_fit_says_where_its_keys_go_and_what_they_replace() {
    let folder = folder();
    folder.write("own.txt", format!("jump-speed: 3\n{TOO_HIGH}"));
    let stdout = folder.run_ok(&["solve", "own.txt", "--fit", NO_TIMEOUT]);
    assert!(stdout.ends_with("header, in place of `jump-speed`:\njump-height: 34\n"), "{stdout}");

    let rows = "0,0,2, 0,0,1, 0,0,1, 0,0,1, 0,0,1, 1,1,1";
    let layer = format!("<layer name='Walls'><data encoding='csv'>{rows}</data></layer>");
    let map = format!("<map width='3' height='6' tilewidth='8' tileheight='8'>{layer}</map>");
    folder.write("m.tmx", map.replace("'Walls'", "'Walls' width='3' height='6'"));
    folder.write("m.tmx.toml", "start = '0,4'\ntile = 'goal=tiles:2'");
    let stdout = folder.run_ok(&["solve", "m.tmx", "--fit", NO_TIMEOUT]);
    assert!(stdout.ends_with("m.tmx.toml, above any table:\njump-height = 34\n"), "{stdout}");
}
