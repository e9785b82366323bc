//! `[defaults]` in `game.toml`, for every way of naming a level of that game.

use crate::harness::{Folder, assert_contains, run_in};

/// Its step is five tiles high.
const STEP: &str = "....G\n...##\n...##\n...##\n...##\nP..##\n#####\n";
const MANIFEST: &str = "format = 1\ntitle = 'A'\n[defaults]\njump-height = 48\n";

fn game() -> Folder {
    Folder::with(&[("g/game.toml", MANIFEST), ("g/levels/a.txt", STEP), ("loose.txt", STEP)])
}

#[test]
fn a_level_has_its_games_defaults_by_any_path() {
    let folder = game();
    folder.run_ok(&["check", "g", "--solve"]);
    folder.run_ok(&["check", "g/levels", "--solve"]);
    for (here, path, status) in [
        ("", "g/levels/a.txt", 0),
        ("g", "levels/a.txt", 0),
        ("g/levels", "a.txt", 0),
        ("g/levels", "../levels/./a.txt", 0),
        ("", "loose.txt", 3),
        ("g/levels", "../../loose.txt", 3),
        ("", "g/levels/../../loose.txt", 3),
    ] {
        assert_eq!(run_in(folder.path(here), &["solve", path]).status, status, "{path}");
    }
}

#[test]
fn a_level_in_another_folder_has_them_only_if_it_is_listed() {
    let folder = game();
    folder.write("g/more/b.txt", STEP);
    assert_eq!(folder.run(&["solve", "g/more/b.txt"]).status, 3);
    folder.write("g/game.toml", format!("levels = ['more/b.txt']\n{MANIFEST}"));
    folder.run_ok(&["solve", "g/more/b.txt"]);
}

#[test]
fn a_replay_and_a_converted_copy_spell_them_out_but_the_levels_own_file_does_not() {
    let folder = game();
    folder.run_ok(&["solve", "g/levels/a.txt", "-o", "a.replay"]);
    assert_eq!(folder.run_ok(&["convert", "g/levels/a.txt"]), format!("jump-height: 48\n{STEP}"));
    folder.run_ok(&["convert", "g/levels/a.txt", "-o", "g/levels/a.txt"]);
    assert_eq!(folder.read("g/levels/a.txt"), STEP);
    folder.write("g/game.toml", "");
    folder.run_ok(&["verify", "a.replay"]);
}

#[test]
fn a_map_has_them_under_its_side_file() {
    let folder = game();
    let map = "<map width='2' height='2' tilewidth='8' tileheight='8'>\
               <layer name='Walls' width='2' height='2'><data encoding='csv'>0,0,1,1</data></layer></map>";
    folder.write("g/levels/m.tmx", map);
    assert_contains(&folder.run_ok(&["convert", "g/levels/m.tmx"]), &["jump-height: 48"]);
    folder.write("g/levels/m.tmx.toml", "jump-speed = 2");
    let text = folder.run_ok(&["convert", "g/levels/m.tmx"]);
    assert!(text.contains("jump-speed: 2") && !text.contains("jump-height"), "{text}");
    folder.write("g/levels/m.tmx.toml", "jump-speed = 2\njump-height = 9");
    folder.assert_fails(&["convert", "g/levels/m.tmx"], 1, "m.tmx.toml:2:15: `jump-speed: 2` and");
}

#[test]
fn a_bad_default_is_reported_at_its_line() {
    let folder = game();
    for (line, place, words) in [
        ("jump-sped = 4", "5:1", "did you mean `jump-speed`"),
        ("gravity = 99", "5:11", "out of range"),
        ("jump-speed = 4", "5:14", "`jump-height: 48` and `jump-speed: 4`"),
        ("Jump_Height = 9", "5:1", "already set"),
        ("gravity = 0", "5:1", "no jump has both"),
        ("author = 'B'", "5:1", "move it above"),
    ] {
        folder.write("g/game.toml", format!("{MANIFEST}{line}\n"));
        for path in ["g", "g/levels/a.txt"] {
            let place = format!("game.toml:{place}: ");
            folder.run(&["check", path]).assert_failed(1, &[&place, words]);
        }
    }
    folder.write("g/game.toml", "format = 1\ntitle = 'A'\ngravity = 1\n");
    folder.assert_fails(&["check", "g"], 1, "under a line `[defaults]`");
}
