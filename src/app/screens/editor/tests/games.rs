//! Saving and renaming a game's levels: the game keeps its number of levels, and no edit is lost.
#![cfg(feature = "import")]

use super::super::level_list::rename::rename_level;
use super::*;
use crate::content::game::Game;

const MAP: &str = "<map width='4' height='3' tilewidth='8' tileheight='8'>
    <layer name='ground'><data encoding='csv'>0,0,0,0, 0,0,0,0, 1,1,1,1</data></layer></map>";
const HEAD: &str = "format = 1\ntitle = 'T'\n";

/// A text level, a map, and the three levels of a project.
fn game_folder(manifest: &str) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name);
    fs::create_dir_all(path("levels/parts")).unwrap();
    for (name, text) in [("game.toml", manifest), ("levels/1.txt", ROOM), ("levels/2.tmx", MAP)] {
        fs::write(path(name), text).unwrap();
    }
    for name in ["cave.ldtk", "parts/deep.ldtkl"] {
        fs::copy(format!("tests/import/fixtures/{name}"), path("levels").join(name)).unwrap();
    }
    fs::copy(path("levels/parts/deep.ldtkl"), path("levels/parts/lost.ldtkl")).unwrap();
    folder
}

fn game_in(folder: &TempDir) -> Game {
    Game::open(folder.path()).unwrap()
}

fn open_level(folder: &TempDir, index: usize) -> State {
    open_source(&game_in(folder).levels[index].source, folder, &mut Drafts::new())
}

fn paint_coin(editor: &mut State) -> String {
    let before = editor.text();
    editor.tools.brush = Tile::Coin.into();
    editor.stroke(&[(1, 0)]);
    assert_ne!(editor.text(), before);
    editor.text()
}

/// The key and the text of each level.
fn levels(game: &Game) -> Vec<(String, String)> {
    game.levels.iter().map(|it| (it.key.clone(), it.source.level().unwrap().to_text())).collect()
}

#[test]
fn a_saved_map_is_played_in_its_own_place_and_its_file_is_untouched() {
    let listed = format!("{HEAD}levels = ['levels/1.txt', 'levels/2.tmx', 'levels/cave.ldtk']");
    for (manifest, index) in [(HEAD, 1), (HEAD, 3), (&listed, 1), (&listed, 3)] {
        let folder = game_folder(manifest);
        let (map, mut expected) =
            (game_in(&folder).levels[index].source.clone(), levels(&game_in(&folder)));
        let bytes = fs::read(&map.path).unwrap();
        let mut editor = open_level(&folder, index);
        editor.click(Action::Save);
        assert!(game_in(&folder).levels[index].map.is_none(), "nothing was changed");

        expected[index].1 = paint_coin(&mut editor);
        editor.click(Action::Save);
        let game = game_in(&folder);
        assert_eq!(levels(&game), expected);
        assert_eq!(levels(&Game::from_files(game.pack().unwrap()).unwrap()), expected);
        assert_eq!(fs::read(&map.path).unwrap(), bytes);
        assert!(matches!(&game.warnings[..], [only] if only.contains("is played in place of")));
        // Named on the command line, the map leads to the same text.
        let typed = LevelSource { root: Default::default(), ..map };
        assert_eq!(open_source(&typed, &folder, &mut Drafts::new()).text(), expected[index].1);

        let file = game.rename_level(&game.levels[index].file, "Wood").unwrap();
        let deleted = game_in(&folder).delete_level(&file).unwrap();
        assert!(game_in(&folder).warnings.is_empty());
        game_in(&folder).restore_level(&deleted).unwrap();
        assert_eq!(levels(&game_in(&folder))[index].1, expected[index].1);
    }
}

#[test]
fn a_copy_is_not_one_more_level() {
    let folder = game_folder(HEAD);
    let before = levels(&game_in(&folder));
    for (index, copy) in [(0, "1-copy.txt"), (1, "2.tmx.edited-copy.txt")] {
        let mut editor = open_level(&folder, index);
        let text = paint_coin(&mut editor);
        saving::answer(&mut editor, Answer::SaveCopy, None);
        assert_eq!(fs::read_to_string(folder.path().join(copy)).unwrap(), text);
        assert_eq!(levels(&game_in(&folder)), before);
    }
}

/// Leaves unsaved edits to a level, as a crash does.
fn crash_in(folder: &TempDir, index: usize) -> String {
    let mut editor = open_level(folder, index);
    let text = paint_coin(&mut editor);
    saving::autosave(&mut editor);
    text
}

fn restored(folder: &TempDir, index: usize) -> String {
    let mut editor = open_level(folder, index);
    assert_eq!(editor.dialog(), Some(&Dialog::Restore { has_file_changed: false }));
    editor.tap(KeyCode::R);
    editor.text()
}

#[test]
fn recovered_edits_follow_a_level_that_is_renamed_in_the_editor() {
    // The last renames a project from another of its levels.
    for (edited, renamed, header) in [(0, 0, "name: Wood\n"), (1, 1, ""), (3, 2, "")] {
        let folder = game_folder(HEAD);
        let (text, game) = (crash_in(&folder, edited), game_in(&folder));
        let mut editor = open_level(&folder, renamed);
        editor.tap(KeyCode::Escape);
        let new_file = rename_level(&mut editor.document, &game, &game.levels[renamed], "Wood");
        assert!(new_file.unwrap().contains("wood"));
        // So that the map is not known by its bytes.
        for file in ["levels/2-wood.tmx", "levels/wood.ldtk"].map(|it| folder.path().join(it)) {
            let _ = fs::read_to_string(&file).and_then(|text| fs::write(file, text + "\n"));
        }
        assert_eq!(restored(&folder, edited), header.to_string() + &text);
    }
}

#[test]
fn recovered_edits_follow_a_file_that_is_renamed_elsewhere_but_not_one_that_is_copied() {
    for (index, old, new) in
        [(0, "1.txt", "1a.txt"), (1, "2.tmx", "2a.tmx"), (3, "cave.ldtk", "d.ldtk")]
    {
        let folder = game_folder(HEAD);
        let text = crash_in(&folder, index);
        let [old, new] = [old, new].map(|name| folder.path().join("levels").join(name));
        fs::copy(&old, &new).unwrap();
        for (place, level) in game_in(&folder).levels.iter().enumerate() {
            let is_offered = open_level(&folder, place).dialog().is_some();
            assert_eq!(is_offered, place == index, "{}", level.name());
        }
        fs::remove_file(old).unwrap();
        assert_eq!(restored(&folder, index), text);
    }
}
