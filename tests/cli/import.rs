//! Commands on PICO-8 carts, Tiled maps and LDtk projects. tests/import tests the readers
//! themselves.

use std::fs;

use crate::harness::{Folder, Output, assert_contains, run_in};

const TMX: &str = include_str!("../import/fixtures/cave.tmx");
/// The level that each of the fixtures `cave.*` holds.
const CAVE: &str = "..o...\n..==.H\n.P.^GH\n######\n";

#[test]
fn a_map_finds_its_parts_from_any_folder_and_is_summed_up_in_a_few_lines() {
    for map in ["cave.tmx", "cave.tmj", "cave.ldtk"] {
        let Output { stdout, stderr, .. } =
            run_in("tests", &["convert", &format!("import/fixtures/{map}")]);
        assert!(stdout.ends_with(CAVE), "{stdout}");
        assert!(stderr.lines().count() <= 4 && !stderr.contains("--"), "{stderr}");
        assert_contains(&stderr, &[map, "solid: ", "start: 1,2", "taken for air: "]);
    }
}

#[test]
fn check_names_a_missing_image_and_still_passes_the_level() {
    let folder = Folder::with(&[]);
    let map = "<map width='1' height='2' tilewidth='8' tileheight='8'>
        <tileset tilewidth='8' tileheight='8'><image source='lost.png'/></tileset>
        <layer name='ground'><data encoding='csv'>0,1</data></layer></map>";
    folder.write("map.tmx", map);
    let Output { status, stderr, .. } = folder.run(&["check", "map.tmx"]);
    assert_eq!(status, 0);
    assert_contains(&stderr, &["warning", "snap8's art", "lost.png: there is no such file"]);
}

#[test]
fn a_games_map_is_summed_up_and_warned_of_once() {
    let folder = Folder::with(&[]);
    folder.run_ok(&["new", "game", "--with", "ldtk"]);
    fs::remove_file(folder.path("game/levels/snap8.png")).unwrap();
    let stderr = folder.run(&["check", "game"]).stderr;
    assert_eq!(
        ["solid: ", "snap8.png"].map(|part| stderr.matches(part).count()),
        [1, 1],
        "{stderr}"
    );
}

#[test]
fn every_command_that_takes_a_level_takes_the_options() {
    let options = ["cave.p8", "--solid", "any", "--region", "0,0,6,3", "--start", "4,1"];
    let run =
        |command: &[&str]| run_in("tests/import/fixtures", &[command, &options].concat()).stdout;
    assert_eq!(run(&["convert"]), "#....#\n#..#P#\n######\n");
    assert_contains(&run(&["check"]), &["ok, 6x3"]);
    assert_contains(&run(&["run", "--input", "1"]), &[r#""x":33.0"#]);
}

#[test]
fn a_bad_option_is_wrong_usage_and_one_that_does_not_fit_is_bad_input() {
    let folder = Folder::with(&[]);
    folder.write("text", "P\n#");
    folder.run(&["check", "text", "--solid", "flag:9"]).assert_failed(2, &["0 to 7"]);
    folder.run(&["check", "text", "--start", "-1,-1"]).assert_failed(1, &["a text level"]);
}

#[test]
fn convert_never_replaces_a_cart_or_map() {
    let folder = Folder::with(&[]);
    for name in ["a.txt", "b.txt"] {
        folder.write(name, TMX);
        folder.run(&["convert", "a.txt", "-o", name]).assert_failed(1, &["another file"]);
        assert_eq!(folder.read(name), TMX);
    }
}

#[cfg(unix)]
#[test]
fn a_level_file_that_is_no_ordinary_file_is_refused_without_waiting() {
    let folder = Folder::with(&[]);
    assert!(
        std::process::Command::new("mkfifo").arg(folder.path("pipe")).status().unwrap().success()
    );
    fs::create_dir(folder.path("folder")).unwrap();
    fs::File::create(folder.path("huge")).unwrap().set_len(65 << 20).unwrap();
    let cases = [
        ("pipe", "not an ordinary file"),
        ("/dev/zero", "not an ordinary file"),
        ("folder", "a folder"),
        ("huge", "64 MiB"),
        ("absent", "no such file"),
    ];
    for (file, cause) in cases {
        let project =
            include_str!("../import/fixtures/cave.ldtk").replace("parts/lost.ldtkl", file);
        folder.write("map", project);
        folder.run(&["check", "map", "--level", "Lost"]).assert_failed(1, &[file, cause]);
    }
}

#[test]
fn a_new_game_for_a_map_editor_can_be_finished_and_has_no_warning() {
    for editor in ["tiled", "ldtk"] {
        let folder = Folder::with(&[]);
        folder.run_ok(&["new", "game", "--with", editor]);
        let Output { status, stdout, stderr } = folder.run(&["check", "--solve", "game"]);
        assert_eq!(status, 0, "{stderr}");
        assert_contains(&stdout, &["finishable"]);
        assert!(!stderr.contains("warning") && !stderr.contains("taken for"), "{stderr}");
    }
}

#[test]
fn convert_lists_the_kinds_of_a_cart_that_it_would_refuse() {
    let Output { status, stdout, stderr } = run_in(
        "tests/import/fixtures",
        &["convert", "cave.p8", "--kinds", "--solid", "flag:5", "--tile", "goal=tiles:2"],
    );
    let table = "WHAT     COUNT  TAKEN FOR  NAME\n\
                 tiles:1     10  air        flag:0\n\
                 tiles:2      1  goal       flag:1\n";
    assert_eq!((status, &*stdout), (0, table));
    assert_contains(&stderr, &["cannot be played yet: flag:5 makes nothing solid"]);
    Folder::with_good_and_bad_level().assert_fails(
        &["convert", "good", "--kinds"],
        1,
        "text level",
    );
}
