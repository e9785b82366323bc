//! `--traps` and `--after`, as a script sees them.

use serde_json::Value;
use tempfile::TempDir;

use crate::command::{json, snap8};
use crate::traps::CELLAR;

fn folder() -> TempDir {
    let folder = TempDir::new().unwrap();
    let flag = ".P.....G\n##F#####\n##.#####\n##^#####\n########";
    for (name, text) in [("cellar.txt", CELLAR), ("flag.txt", flag), ("shut.txt", "###\nP#G\n###")]
    {
        std::fs::write(folder.path().join(name), text).unwrap();
    }
    folder
}

fn input(answer: &Value) -> &str {
    answer["input"].as_str().unwrap()
}

#[test]
fn after_the_way_into_a_proved_trap_the_level_is_impossible() {
    let folder = folder();
    let (status, answer) = json(&folder, &["cellar.txt", "--traps", "--after", "7"]);
    let traps = answer["traps"].as_array().unwrap();
    assert_eq!((status, traps.len()), (0, 2));
    assert_eq!(answer["lost_coins"][0]["cell"], serde_json::json!([1, 5]));
    for trap in traps {
        assert!(trap["proved"] == true && input(trap).starts_with('7'), "{trap}");
        assert_eq!(json(&folder, &["cellar.txt", "--after", input(trap)]).0, 3);
    }
}

#[test]
fn a_route_after_a_script_is_the_rest_and_its_replay_is_the_whole() {
    let folder = folder();
    let answer = json(&folder, &["cellar.txt", "--after", "16 R, 5", "-o", "whole.replay"]).1;
    let whole = format!("16 R, 5, {}", input(&answer));
    assert!(snap8(&folder, &["run", "cellar.txt", "--input", &whole]).1.contains("won"));
    assert!(snap8(&folder, &["verify", "whole.replay"]).1.contains("ok, won"));
    assert_eq!(json(&folder, &["cellar.txt", "--after", &(whole + ", 9")]).1["ticks"], 0);
}

#[test]
fn a_script_that_cannot_be_read_or_that_ends_dead_is_refused() {
    let folder = folder();
    for (script, words) in [("3 Z", "--after:1:3"), ("5, 1 Q, 3", "dies on tick 6")] {
        let (status, out, err) = snap8(&folder, &["solve", "cellar.txt", "--after", script]);
        assert!((status, &out[..]) == (1, "") && err.contains(words), "{err}");
    }
    assert_eq!(snap8(&folder, &["solve", "cellar.txt", "--after", "1 Q, 30"]).0, 0);
}

#[test]
fn a_proved_trap_fails_a_check_and_a_warning_does_not() {
    let folder = folder();
    let (status, _, err) = snap8(&folder, &["check", "--solve", "--traps", "cellar.txt"]);
    assert!(status == 1 && err.matches("proved trap").count() == 2, "{err}");
    let (status, out, _) = snap8(&folder, &["check", "--solve", "--traps", "flag.txt"]);
    assert!(status == 0 && out.contains("checkpoint at 2,1 leads only to death"), "{out}");
    assert!(out.contains("no trap found") && out.contains("not every state"), "{out}");
    assert_eq!(snap8(&folder, &["check", "--solve", "cellar.txt"]).0, 0);
    assert_eq!(snap8(&folder, &["check", "--traps", "cellar.txt"]).0, 2);
}

#[test]
fn a_level_with_no_route_is_said_not_to_have_been_searched() {
    let (status, answer) = json(&folder(), &["shut.txt", "--traps"]);
    assert!(status == 3 && answer["searched"].as_str().unwrap().starts_with("not searched"));
}
