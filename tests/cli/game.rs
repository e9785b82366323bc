//! `new`, and `check` on a game.

use std::fs;

use super::Folder;

fn with_game() -> Folder {
    let folder = Folder::new();
    assert_eq!(folder.run(&["new", "games/été-kite"]).0, 0);
    fs::rename(folder.0.path().join("games/été-kite"), folder.0.path().join("g")).unwrap();
    folder
}

#[test]
fn every_level_of_a_new_game_can_be_finished_with_every_coin() {
    let (status, out, err) =
        with_game().run(&["check", "g", "--solve", "--coins", "--timeout", "300"]);
    assert_eq!((status, &err[..], out.matches("finishable").count()), (0, "", 4));
    assert!(out.contains("game.toml: ok, \"Été Kite\", 4 levels\n"), "{out}");
}

#[test]
fn the_examples_in_a_new_games_manifest_work_when_they_are_uncommented() {
    let folder = with_game();
    let text = folder.read("g/game.toml");
    let text = text.replace("# author", "author").replace("# [", "[").replace("# \"", "\"");
    folder.write("g/game.toml", &text);
    assert_eq!(folder.run(&["check", "g/game.toml"]).2, "");
    folder.write("g/game.toml", &text.replace("# levels =", "levels ="));
    let (status, out, err) = folder.run(&["check", "g"]);
    assert!(status == 0 && out.contains("2 levels") && err.contains("is left out"), "{out}{err}");
}

#[test]
fn new_takes_an_empty_folder_refuses_any_other_and_gives_each_game_its_own_id() {
    let folder = with_game();
    fs::create_dir_all(folder.0.path().join("empty/.git")).unwrap();
    assert_eq!(folder.run(&["new", "empty"]).0, 0);
    let id = |name| folder.read(name).lines().find(|line| line.starts_with("id")).map(String::from);
    let before = id("g/game.toml");
    folder.assert_fails(&["new", "g"], 1, "not empty");
    folder.assert_fails(&["new", "good"], 1, "good: cannot make a game there");
    assert!(id("g/game.toml") == before && id("empty/game.toml") != before);
}

#[test]
fn check_names_each_part_of_a_game_that_has_a_fault() {
    let folder = with_game();
    folder.write("g/sprites.png", "not a picture");
    folder.write("g/tunes/works.txt", "C c5 h5");
    folder.write("g/tunes/boss.txt", "");
    folder.write("g/levels/0.txt", "P?");
    let (status, out, err) = folder.run(&["check", "g"]);
    assert_eq!((status, out.lines().count()), (1, 5));
    for words in ["sprites.png: ", "works.txt:1:6: ", "boss.txt: this is never", "0.txt:1:2: "] {
        assert!(err.contains(words), "{err}");
    }
    folder.assert_fails(&["check", "g", "--solid", "any"], 1, "side file");
}

#[test]
fn a_level_with_no_goal_fails_a_game_that_is_solved_and_letters_that_the_font_lacks_are_named() {
    let folder = Folder::new();
    folder.write("game.toml", "format = 1\ntitle = 'Été 語'\nlevels = ['sandbox']");
    folder.write("sandbox", "P\n#");
    let (status, _, err) = folder.run(&["check", "."]);
    assert!(status == 0 && err.contains("`語`"), "{err}");
    let (status, _, err) = folder.run(&["check", ".", "--solve"]);
    assert!(status == 1 && err.contains("sandbox: there is no goal"), "{err}");
}

#[test]
fn play_finds_a_fault_in_the_manifest_before_it_looks_for_a_display() {
    let folder = with_game();
    folder.assert_fails(&["play", "g"], 1, "no display");
    folder.write("g/game.toml", "format = 1\ntitel = 'A'");
    folder.assert_fails(&["play", "g"], 1, "game.toml:2:1: there is no key `titel`");
}
