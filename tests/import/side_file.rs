//! Side files and warnings, through the real program.

use std::fs;

use tempfile::TempDir;

use crate::assert_says;
use crate::cart::CART;
use crate::program::{assert_fails, snap8};

const SIDE: &str =
    "format = 1\nregion = [0, 0, 6, 3]\nstart = \"1,1\"\nname = \"A cave\"\nrun_speed = 1.5
abilities = [\"dash\", \"wall-jump\"]\n\n[tile]\ngoal = \"flag:1\"\n";
const HEADER: &str = "abilities: wall-jump, dash\nname: A cave\nrun-speed: 1.5\n";

fn cart_with(side: impl AsRef<[u8]>) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("cave.p8"), CART).unwrap();
    fs::write(folder.path().join("cave.p8.toml"), side).unwrap();
    folder
}

#[test]
fn a_side_file_holds_the_options_and_keys_however_it_was_saved() {
    let marked = format!("\u{FEFF}{}", SIDE.replace('\n', "\r\n"));
    let wide = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let listed = SIDE.replace("[tile]\ngoal = \"flag:1\"", "tile = [\"goal=flag:1\"]");
    for side in [
        SIDE.into(),
        marked.into_bytes(),
        wide,
        listed.into_bytes(),
        SIDE.replace("format = 1", "").into(),
    ] {
        let outcome = snap8(cart_with(side), &["convert", "cave.p8"]);
        assert_eq!(outcome.out, format!("{HEADER}#....#\n#P.G.#\n######\n"), "{}", outcome.said);
    }
}

#[test]
fn the_command_line_beats_the_side_file() {
    let out = snap8(
        cart_with(SIDE),
        &["convert", "cave.p8", "--start", "4,1", "--tile", "spring=flag:1"],
    )
    .out;
    assert_eq!(out, format!("{HEADER}#....#\n#..SP#\n######\n"));
}

#[test]
fn in_a_side_file_the_more_particular_choice_wins() {
    let out = snap8(cart_with(format!("{SIDE}ice = \"any\"\n")), &["convert", "cave.p8"]).out;
    assert_says(&out, &["~P.G.~"]);
}

#[test]
fn in_a_folder_a_side_file_counts_and_neither_it_nor_a_world_is_a_level() {
    let folder = cart_with(SIDE);
    fs::write(folder.path().join("all.world"), r#"{"maps":[], "type":"world"}"#).unwrap();
    let outcome = snap8(&folder, &["check", "--solve", "."]);
    assert_eq!((outcome.status, outcome.out.lines().count()), (Some(0), 1), "{}", outcome.said);
    assert_says(&outcome.out, &["ok, 6x3", "finishable"]);
}

#[test]
fn a_fault_in_a_side_file_has_its_place() {
    let cases = [
        ("format = 2\nnew = 1", ":1:10", "newer snap8"),
        ("\ngravty = 1", ":2:1", "`gravity`"),
        ("gravity = 900", ":1:11", "0 to 64"),
        ("solid = flag:1", ":1:", "key = \"text\""),
        ("start = 3", ":1:9", "X,Y"),
        ("[tile]\nsprnig = \"any\"", ":2:1", "`spring`"),
        ("[tile]\ngoal = 33", ":2:8", "tiles:A,B"),
        ("[tile]\ntheme = \"works\"", ":2:1", "above `[tile]`"),
    ];
    for (side, place, help) in cases {
        assert_fails(
            snap8(cart_with(side), &["check", "cave.p8"]),
            1,
            &[&format!("cave.p8.toml{place}"), help],
        );
    }
}

#[test]
fn a_deadly_start_a_missing_goal_and_a_door_with_no_key_are_warned_of() {
    let said = |args: &[&str]| snap8(cart_with(SIDE), &[&["check", "cave.p8"], args].concat()).said;
    assert!(!said(&[]).contains("warning"));
    assert_says(
        &said(&["--tile", "door=flag:1"]),
        &["warning: there is no goal", "warning: there is a door but no key"],
    );
    assert_says(
        &said(&["--tile", "spikes=flag:1", "--start", "3,0"]),
        &["warning: a player who does nothing dies"],
    );
    assert_says(&said(&["--region", "0,0,6,2"]), &["warning: a player who does nothing dies"]);
}

#[test]
fn a_side_file_is_named_when_its_option_fails_and_is_not_opened_as_a_level() {
    let outcome = snap8(cart_with("region = '0,0,999,3'"), &["check", "cave.p8"]);
    assert_fails(outcome, 1, &["reaches outside the map", "cave.p8.toml sets options too"]);
    let outcome = snap8(cart_with(SIDE), &["convert", "cave.p8.toml"]);
    assert_fails(outcome, 1, &["this is a side file", "open cave.p8,"]);
}
