//! A map's side file (`cave.p8.toml` beside `cave.p8`), and the warnings about an imported level.

use crate::harness::{Folder, assert_contains};

const CART: &str = include_str!("../import/fixtures/cave.p8");
const SIDE: &str =
    "format = 1\nregion = [0, 0, 6, 3]\nstart = \"1,1\"\nname = \"A cave\"\nrun_speed = 1.5
abilities = [\"dash\", \"wall-jump\"]\n\n[tile]\ngoal = \"flag:1\"\n";
const HEADER: &str = "abilities: wall-jump, dash\nname: A cave\nrun-speed: 1.5\n";

/// A folder with the cart and this side file.
fn cart_with(side: impl AsRef<[u8]>) -> Folder {
    let folder = Folder::with(&[("cave.p8", CART)]);
    folder.write("cave.p8.toml", side);
    folder
}

#[test]
fn a_side_file_holds_the_options_and_keys_however_it_was_saved() {
    let with_bom = format!("\u{FEFF}{}", SIDE.replace('\n', "\r\n"));
    let utf16 = with_bom.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let listed = SIDE.replace("[tile]\ngoal = \"flag:1\"", "tile = [\"goal=flag:1\"]");
    for side in [
        SIDE.into(),
        with_bom.into_bytes(),
        utf16,
        listed.into_bytes(),
        SIDE.replace("format = 1", "").into(),
    ] {
        let output = cart_with(side).run(&["convert", "cave.p8"]);
        assert_eq!(output.stdout, format!("{HEADER}#....#\n#P.G.#\n######\n"), "{}", output.stderr);
    }
}

#[test]
fn the_command_line_beats_the_side_file() {
    let stdout = cart_with(SIDE)
        .run(&["convert", "cave.p8", "--start", "4,1", "--tile", "spring=flag:1"])
        .stdout;
    assert_eq!(stdout, format!("{HEADER}#....#\n#..SP#\n######\n"));
}

#[test]
fn in_a_side_file_the_more_specific_choice_wins() {
    let stdout = cart_with(format!("{SIDE}ice = \"any\"\n")).run(&["convert", "cave.p8"]).stdout;
    assert_contains(&stdout, &["~P.G.~"]);
}

#[test]
fn in_a_folder_a_side_file_counts_and_neither_it_nor_a_world_is_a_level() {
    let folder = cart_with(SIDE);
    folder.write("all.world", r#"{"maps":[], "type":"world"}"#);
    let output = folder.run(&["check", "--solve", "."]);
    assert_eq!((output.status, output.stdout.lines().count()), (0, 1), "{}", output.stderr);
    assert_contains(&output.stdout, &["ok, 6x3", "finishable"]);
}

#[test]
fn an_error_in_a_side_file_has_its_place() {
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
        cart_with(side)
            .run(&["check", "cave.p8"])
            .assert_failed(1, &[&format!("cave.p8.toml{place}"), help]);
    }
}

#[test]
fn a_deadly_start_a_missing_goal_and_a_door_with_no_key_are_warned_of() {
    let stderr =
        |args: &[&str]| cart_with(SIDE).run(&[&["check", "cave.p8"], args].concat()).stderr;
    assert!(!stderr(&[]).contains("warning"));
    assert_contains(
        &stderr(&["--tile", "door=flag:1"]),
        &["warning: there is no goal", "warning: there is a door but no key"],
    );
    assert_contains(
        &stderr(&["--tile", "spikes=flag:1", "--start", "3,0"]),
        &["warning: a player who does nothing dies"],
    );
    assert_contains(
        &stderr(&["--region", "0,0,6,2"]),
        &["warning: a player who does nothing dies"],
    );
}

#[test]
fn a_side_file_is_named_when_its_option_fails_and_is_not_opened_as_a_level() {
    let output = cart_with("region = '0,0,999,3'").run(&["check", "cave.p8"]);
    output.assert_failed(1, &["reaches outside the map", "cave.p8.toml sets options too"]);
    let output = cart_with(SIDE).run(&["convert", "cave.p8.toml"]);
    output.assert_failed(1, &["this is a side file", "open cave.p8,"]);
}

#[test]
fn a_side_file_can_put_the_start_and_a_goal_in_cells() {
    let folder = cart_with("region = '0,0,6,3'\n[tile]\nstart = 'cell:2,1'\ngoal = 'cell:4,1'");
    assert_eq!(folder.run_ok(&["convert", "cave.p8"]), "#....#\n#.P.G#\n######\n");
    assert_eq!(
        folder.run_ok(&["convert", "cave.p8", "--start", "1,1"]),
        "#....#\n#P..G#\n######\n"
    );
}
