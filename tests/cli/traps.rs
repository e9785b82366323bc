//! `--traps` and `--after`, as a script sees them.

use serde_json::Value;

use crate::harness::{Folder, NO_TIMEOUT, Output};

/// One key, two doors, a coin behind the wrong one, and a pit.
const CELLAR: &str = "\
###############
#.............#
#.............#
###.........###
#.D.........D.#
#oD..P.K....DG#
#########..####
#########..####
#########..####
#########..####
###############";

fn folder() -> Folder {
    Folder::with(&[
        ("cellar.txt", CELLAR),
        ("flag.txt", ".P.....G\n##F#####\n##.#####\n##^#####\n########"),
        ("shut.txt", "###\nP#G\n###"),
    ])
}

/// The input script of a route or a trap in `solve --json`'s answer.
fn input(answer: &Value) -> &str {
    answer["input"].as_str().unwrap()
}

#[test]
fn after_the_way_into_a_proved_trap_the_level_is_impossible() {
    let folder = folder();
    let (status, answer) =
        folder.solve_json(&["cellar.txt", "--traps", "--after", "7", NO_TIMEOUT]);
    let traps = answer["traps"].as_array().unwrap();
    assert_eq!((status, traps.len()), (0, 2));
    assert_eq!(answer["lost_coins"][0]["cell"], serde_json::json!([1, 5]));
    for trap in traps {
        assert!(trap["proved"] == true && input(trap).starts_with('7'), "{trap}");
        assert_eq!(folder.solve_json(&["cellar.txt", "--after", input(trap)]).0, 3);
    }
}

#[test]
fn a_route_after_a_script_is_the_rest_and_its_replay_is_the_whole() {
    let folder = folder();
    let answer = folder.solve_json(&["cellar.txt", "--after", "16 R, 5", "-o", "whole.replay"]).1;
    let whole = format!("16 R, 5, {}", input(&answer));
    assert!(folder.run(&["run", "cellar.txt", "--input", &whole]).stdout.contains("won"));
    assert!(folder.run(&["verify", "whole.replay"]).stdout.contains("ok, won"));
    assert_eq!(folder.solve_json(&["cellar.txt", "--after", &(whole + ", 9")]).1["ticks"], 0);
}

#[test]
fn a_script_that_cannot_be_read_or_that_ends_dead_is_refused() {
    let folder = folder();
    for (script, words) in [("3 Z", "--after:1:3"), ("5, 1 Q, 3", "dies on tick 6")] {
        folder.assert_fails(&["solve", "cellar.txt", "--after", script], 1, words);
    }
    folder.run_ok(&["solve", "cellar.txt", "--after", "1 Q, 30"]);
}

#[test]
fn a_proved_trap_fails_a_check_and_a_warning_does_not() {
    let folder = folder();
    let Output { status, stderr, .. } =
        folder.run(&["check", "--solve", "--traps", "cellar.txt", NO_TIMEOUT]);
    assert!(status == 1 && stderr.matches("proved trap").count() == 2, "{stderr}");
    let Output { status, stdout, .. } =
        folder.run(&["check", "--solve", "--traps", "flag.txt", NO_TIMEOUT]);
    assert!(status == 0 && stdout.contains("checkpoint at 2,1 leads only to death"), "{stdout}");
    assert!(stdout.contains("no trap found") && stdout.contains("not every state"), "{stdout}");
    folder.run_ok(&["check", "--solve", "cellar.txt"]);
    assert_eq!(folder.run(&["check", "--traps", "cellar.txt"]).status, 2);
}

#[test]
fn a_level_with_no_route_is_said_not_to_have_been_searched() {
    let (status, answer) = folder().solve_json(&["shut.txt", "--traps"]);
    assert!(status == 3 && answer["searched"].as_str().unwrap().starts_with("not searched"));
}
