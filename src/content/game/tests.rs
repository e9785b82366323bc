//! Opens, edits and packs games in temporary folders.

use std::fs;

use super::*;
use crate::content::sprites::SHEET_FILE;
use crate::content::starter::starter;

const HEAD: &str = "format = 1\ntitle = \"Moth\"\n";

/// A folder `game` with two levels, and a level beside that folder.
fn folder(manifest: &str) -> (tempfile::TempDir, PathBuf) {
    let outer = tempfile::tempdir().unwrap();
    let game = outer.path().join("game");
    fs::create_dir_all(game.join(LEVELS)).unwrap();
    for name in ["levels/10.txt", "levels/2.txt", "../secret.txt"] {
        fs::write(game.join(name), format!("name: {name}\nP.G\n###")).unwrap();
    }
    fs::write(game.join(MANIFEST), manifest).unwrap();
    (outer, game)
}

#[test]
fn every_file_in_levels_is_built_in_under_the_key_that_released_progress_has() {
    let keys = |game: &Game| game.levels.iter().map(|it| it.key.clone()).collect::<Vec<_>>();
    let (on_disk, built_in) = (Game::campaign(), Game::built_in());
    assert!(on_disk.is_on_disk() && !built_in.is_on_disk());
    assert_eq!(keys(&on_disk), keys(&built_in));
    assert_eq!(
        (&keys(&built_in)[0][..], &built_in.progress_file()[..]),
        ("01-first-steps", "progress.json")
    );
    let starts = built_in.levels.iter().enumerate().filter(|level| level.1.chapter.is_some());
    assert_eq!(starts.map(|level| level.0).collect::<Vec<_>>(), [0, 8, 16, 24, 32]);
}

#[test]
fn an_error_in_the_manifest_has_its_position_and_help() {
    let after_head = [
        ("auther = \"A\"", "3:1: there is no key `auther`", "did you mean `author`?"),
        ("gravity = 2", "3:1: there is no key `gravity`", "[defaults]"),
        ("author = “A”", "3:10: ", "straight quotes"),
        ("author = 7", "3:10: this is not text", "quotes"),
        ("title = \"B\"", "3:1: duplicate", "keep one"),
        ("id = \"../x\"", "3:6: this cannot be an id", "a to z"),
        ("levels = []", "3:10: this is not a list", "leave it out"),
        ("levels = [\"levels\\2.txt\"]", "3:", "write `/`"),
        ("levels = [\"levels/3.txt\"]", "3:11: `levels/3.txt` cannot be a level: there is no", ""),
        (
            "levels = ['levels/2.txt', './levels/2.txt']",
            "3:27: `./levels/2.txt` is listed twice",
            "",
        ),
        (
            "levels = [\"../secret.txt\"]",
            "3:11: `../secret.txt` cannot be a level: it is outside",
            "",
        ),
        (
            "levels = [\"/etc/hostname\"]",
            "3:11: `/etc/hostname` cannot be a level: it is an abs",
            "",
        ),
        ("[chapters]\nauthor = \"A\"", "4:1: `author` is under `[chapters]`", "above"),
    ];
    let whole = [
        ("title = \"A\"".into(), "1:1: `format` is missing", "format = 1"),
        ("format = 1".into(), "1:1: the game has no title", "title ="),
        ("format = 2\nworlds = 3".into(), "1:10: this game is from a newer snap8", "update"),
        (format!("{HEAD}author = '{}'", "é".repeat(81)), "3:10: this has 81 characters", "short"),
        (format!("{HEAD}levels = {}", "[".repeat(100_000)), "3:", ""),
        (format!("{HEAD}{}", "#".repeat(300_000)), " the file is over the limit of 256 KiB", ""),
    ];
    let cases = after_head.map(|(line, message, help)| (format!("{HEAD}{line}"), message, help));
    for (text, message, help) in cases.into_iter().chain(whole) {
        let error = Game::open(&folder(&text).1).unwrap_err().to_string();
        assert!(error.contains(&format!("game.toml:{message}")) && error.contains(help), "{error}");
    }
}

#[test]
fn a_manifest_reads_alike_however_it_was_saved_and_control_characters_are_replaced() {
    let text =
        "format = 1\ntitle = \"Été\\u001b[2J\\nx\"\nstory = \"\"\"\n  a\\u0007\n\nb\n\"\"\"\n";
    let crlf = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    let utf16 = crlf.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let latin = text.chars().map(|c| c as u8).collect();
    let (_outer, game) = folder("");
    for bytes in [Vec::from(text), crlf.into(), utf16, latin] {
        fs::write(game.join(MANIFEST), bytes).unwrap();
        let Manifest { title, story, .. } = Game::open(&game).unwrap().manifest;
        assert_eq!((&title[..], &story[..]), ("Été [2J x", "a\n\nb"));
    }
}

#[test]
fn levels_go_by_name_unless_they_are_listed_and_what_is_left_out_is_warned_of() {
    assert_eq!(Game::open(&folder(HEAD).1).unwrap().order(), ["levels/2.txt", "levels/10.txt"]);
    let text = format!("{HEAD}levels = ['levels\\10.txt']\n[chapters]\nA = 'levels/2.txt'");
    let game = Game::open(&folder(&text).1).unwrap();
    assert_eq!(game.order(), ["levels/10.txt"]);
    assert!(game.warnings[0].contains("2.txt: this is left out"));
    assert!(game.warnings[1].contains("game.toml:5:5: no chapter can start here"));
}

#[test]
#[cfg(unix)]
fn a_link_is_followed_only_inside_the_folder() {
    use std::os::unix::fs::symlink;
    let (outer, path) = folder(HEAD);
    symlink("2.txt", path.join("levels/3.txt")).unwrap();
    symlink("../../secret.txt", path.join("levels/4.txt")).unwrap();
    symlink("../secret.txt", path.join(SHEET_FILE)).unwrap();
    symlink(&path, outer.path().join("shortcut")).unwrap();
    let game = Game::open(&outer.path().join("shortcut")).unwrap();
    assert!(game.levels[1].source.level().is_ok());
    for error in [&game.levels[2].source.level().unwrap_err(), &game.export_errors()[0]] {
        assert!(error.to_string().contains("leads outside the game's folder"), "{error}");
    }
    let names = ["game.toml", "levels/10.txt", "levels/2.txt", "levels/3.txt"];
    assert!(game.pack().unwrap().keys().eq(names));
    fs::remove_dir_all(path.join(LEVELS)).unwrap();
    symlink("..", path.join(LEVELS)).unwrap();
    assert!(
        Game::open(&path).unwrap_err().to_string().contains("levels: cannot read: it is a link")
    );
}

#[test]
#[cfg(feature = "import")]
fn a_map_reaches_its_tileset_only_inside_the_folder_and_is_packed_with_it() {
    let (outer, path) = folder(&format!("{HEAD}levels = ['levels/a.tmx']"));
    let tileset = r#"<tileset tilewidth="8" tileheight="8" tilecount="1" columns="1"><tile id="0">
        <properties><property name="solid" type="bool" value="true"/></properties></tile></tileset>"#;
    fs::write(path.join("t.tsx"), tileset).unwrap();
    fs::write(outer.path().join("t.tsx"), tileset).unwrap();
    let with_tileset = |source: &str| {
        let map = format!(
            r#"<map width="2" height="2" tilewidth="8" tileheight="8"><tileset firstgid="1"
            source="{source}"/><layer name="a"><data encoding="csv">0,0,1,1</data></layer></map>"#
        );
        fs::write(path.join("levels/a.tmx"), map).unwrap();
        Game::open(&path).unwrap()
    };
    let exported = Game::from_files(with_tileset("../t.tsx").pack().unwrap()).unwrap();
    assert!(exported.root.has("t.tsx".as_ref()));
    assert_eq!(exported.levels[0].source.level().unwrap().to_text(), "P.\n##\n");
    for source in ["../../t.tsx", outer.path().join("t.tsx").to_str().unwrap()] {
        let game = with_tileset(source);
        let (level, mut dependencies) = (&game.levels[0].source, Vec::new());
        drop(level.load(&mut dependencies));
        let tileset = dependencies.iter().find(|path| path.ends_with("t.tsx")).unwrap();
        assert_eq!(
            level.root.read_referenced(tileset).unwrap_err(),
            "it is outside the game's folder"
        );
        assert!(game.pack().unwrap().keys().eq(["game.toml", "levels/a.tmx"]));
    }
}

#[test]
#[cfg(feature = "import")]
fn a_projects_levels_are_the_games_in_their_order_from_a_folder_or_from_memory() {
    let (_outer, path) = folder(&format!("{HEAD}levels = ['cave.ldtk', 'levels/2.txt']"));
    fs::create_dir(path.join("parts")).unwrap();
    for name in ["cave.ldtk", "parts/deep.ldtkl"] {
        fs::copy(Path::new("tests/import/fixtures").join(name), path.join(name)).unwrap();
    }
    let game = Game::open(&path).unwrap();
    let exported = Game::from_files(game.pack().unwrap()).unwrap();
    let names = game.levels[0].source.load(&mut Vec::new()).unwrap().levels;
    assert!(names.len() > 1 && exported.levels.len() == names.len() + 1);
    for (index, (level, copy)) in game.levels.iter().zip(&exported.levels).enumerate() {
        assert_eq!(level.source.options.level.as_ref(), names.get(index));
        assert_eq!((&level.key, level.source.level().ok()), (&copy.key, copy.source.level().ok()));
    }
}

#[test]
fn an_edit_keeps_comments_with_their_levels_and_chapters_on_theirs() {
    let text = "format = 1\ntitle = 'A' # mine\nlevels = [ # all\n  # easy\n  'a', # one\n  'b', 'c' # three\n]\n\
                [chapters]\nX = 'a'\nY = 'c' # last\n";
    let order = ["a", "b", "c"].map(String::from);
    let after = |edit| apply_edit(text, &order, edit).unwrap();
    assert_eq!(after(Edit::Set("title", "\"B\"\\")), text.replace("'A'", r#""\"B\"\\""#));
    assert_eq!(after(Edit::Set("author", "Zoë")), text.replace("mine", "mine\nauthor = \"Zoë\""));
    assert_eq!(after(Edit::Rename("c", "d")), text.replace("'c'", "\"d\""));
    let (reordered, cut) = (["c", "a", "n", "b"].map(String::from), ["b".into()]);
    let list =
        "[ # all\n    \"c\", # three\n    # easy\n    \"a\", # one\n    \"n\",\n    \"b\",\n]\n";
    assert!(
        after(Edit::Order(&reordered)).contains(&format!("{list}[chapters]\nX = 'a'\nY = 'c'"))
    );
    let rest =
        "\"b\",\n    # easy\n    # one\n    # three\n]\n[chapters]\nX = \"b\"\n# Y = 'c' # last\n";
    assert!(after(Edit::Order(&cut)).ends_with(rest));
    assert!(apply_edit(text, &order, Edit::Set("title", " ")).is_err());
}

#[test]
fn an_order_is_added_to_a_manifest_that_had_none_in_its_own_line_endings() {
    let (_outer, path) = folder(&HEAD.replace('\n', "\r\n"));
    let order = ["levels/10.txt", "levels/2.txt"].map(String::from);
    Game::open(&path).unwrap().edit(Edit::Order(&order)).unwrap();
    assert_eq!(Game::open(&path).unwrap().order(), order);
    assert!(!fs::read_to_string(path.join(MANIFEST)).unwrap().replace("\r\n", "").contains('\n'));
}

#[test]
fn a_sheet_under_nearly_the_right_name_is_warned_of_until_there_is_a_real_one() {
    let (_outer, game) = folder(HEAD);
    fs::write(game.join("Sprites.png.png"), "").unwrap();
    let warnings = Game::open(&game).unwrap().warnings.concat();
    assert!(warnings.ends_with("png.png: this is not the sheet\nhelp: save it as sprites.png"));
    fs::write(game.join(SHEET_FILE), "").unwrap();
    assert_eq!(Game::open(&game).unwrap().warnings, [""; 0]);
}

#[test]
fn a_subfolder_of_levels_is_warned_of_unless_it_has_only_art_or_one_is_listed() {
    let (_outer, game) = folder(HEAD);
    fs::create_dir(game.join("levels/cave")).unwrap();
    let warnings_with = |name: &str, text: &str| {
        fs::write(game.join(name), text).unwrap();
        Game::open(&game).unwrap().warnings.concat()
    };
    assert_eq!(warnings_with("levels/cave/rock.tsx", ""), "");
    let warning = warnings_with("levels/cave/a.txt", "P.G\n###");
    assert!(warning.contains("cave: the files in this folder are not played"), "{warning}");
    let listed = "levels = ['levels/2.txt', 'levels/10.txt', 'levels/cave/a.txt']";
    assert_eq!(warnings_with(MANIFEST, &format!("{HEAD}{listed}")), "");
}

#[test]
fn what_is_not_a_level_is_named_and_not_packed_unless_the_manifest_lists_it() {
    let (_outer, path) = folder(HEAD);
    for (name, text) in [("notes.txt", "a boss?"), ("2.txt.save", "P.G"), ("3.txt", "..G\n###")] {
        fs::write(path.join(LEVELS).join(name), text).unwrap();
    }
    let game = Game::open(&path).unwrap();
    let packed = ["game.toml", "levels/10.txt", "levels/2.txt", "levels/3.txt"];
    assert!(game.pack().unwrap().keys().eq(packed));
    let named = "passed over notes.txt (not a level); 2.txt.save (named as a spare copy)";
    assert!(game.warnings.concat().ends_with(named), "{:?}", game.warnings);

    let listed = ["levels/notes.txt", "levels/2.txt.save"];
    fs::write(path.join(MANIFEST), format!("{HEAD}levels = {listed:?}")).unwrap();
    let game = Game::open(&path).unwrap();
    assert_eq!(Game::from_files(game.pack().unwrap()).unwrap().order(), listed);
    assert!(!game.warnings.concat().contains("passed over"));
}

#[test]
#[cfg(feature = "import")]
fn the_case_of_names_changes_nothing_in_a_game_or_its_export() {
    let map = "<map width='2' height='2' tilewidth='8' tileheight='8'>
        <layer name='ground'><data encoding='csv'>0,0,1,1</data></layer></map>";
    let manifest = format!("{HEAD}id = 'm'\n[chapters]\nOne = 'levels/a.tmx'");
    let starter = starter("T", "t").unwrap();
    let contents = [
        manifest.as_bytes(),
        map.as_bytes(),
        b"name = 'From the side'",
        &starter["tunes/title.txt"],
        &starter["tunes/title.txt"],
        &starter[SHEET_FILE],
    ];
    for names in [
        "game.toml levels/a.tmx levels/a.tmx.toml tunes/title.txt tunes/meadow.txt sprites.png",
        "Game.toml Levels/a.tmx Levels/A.TMX.TOML tunes/Title.TXT Tunes/meadow.txt Sprites.PNG",
    ] {
        let folder = tempfile::tempdir().unwrap();
        for (name, bytes) in names.split(' ').zip(contents) {
            fs::create_dir_all(folder.path().join(name).parent().unwrap()).unwrap();
            fs::write(folder.path().join(name), bytes).unwrap();
        }
        let game = Game::open(Game::folder_at(folder.path()).unwrap()).unwrap();
        for game in [&game, &Game::from_files(game.pack().unwrap()).unwrap()] {
            let [level] = &game.levels[..] else { panic!("{:?}", game.order()) };
            assert_eq!((&level.key[..], level.chapter.as_deref()), ("m/Moth/a", Some("One")));
            assert_eq!(level.source.level().unwrap().name(), Some("From the side"));
            assert_eq!(game.tunes(&mut Vec::new()).unwrap().len(), 2);
            assert!(game.read_optional(SHEET_FILE, &mut Vec::new()).unwrap().is_some());
            assert_eq!(game.warnings, [""; 0]);
        }
        // What the editor writes goes into the files and folders that are there.
        let before = fs::read_dir(folder.path()).unwrap().count();
        let added = game.add_level(b"P").unwrap();
        game.reread(&mut Vec::new()).unwrap().move_level(&added, 1).unwrap();
        assert_eq!(game.reread(&mut Vec::new()).unwrap().order()[1], added);
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), before);
    }
}

#[test]
#[cfg(target_os = "linux")]
fn of_two_files_that_differ_only_in_case_the_unused_one_is_warned_of() {
    let (_outer, game) = folder(HEAD);
    fs::write(game.join("Game.toml"), "").unwrap();
    let warning = Game::open(&game).unwrap().warnings.concat();
    assert!(warning.contains("Game.toml: ") && warning.contains("game.toml is used"), "{warning}");
}

#[test]
fn edits_whose_map_was_renamed_are_no_level_and_stop_an_export() {
    let (_outer, path) = folder(HEAD);
    fs::write(path.join("levels/old.tmx.edited.txt"), "P.G\n###").unwrap();
    let game = Game::open(&path).unwrap();
    assert_eq!(game.levels.len(), 2);
    let errors: Vec<_> = game.export_errors().iter().map(Error::to_string).collect();
    assert!(
        errors.len() == 1 && errors[0].contains("old.tmx.edited.txt: these edits are not played"),
        "{errors:?}"
    );
}

#[test]
fn edits_that_lack_their_maps_extension_are_no_level_either() {
    let (_outer, path) = folder(HEAD);
    fs::write(path.join("levels/cave.tmx"), "<map width='1'/>").unwrap();
    fs::write(path.join("levels/cave.edited.txt"), "P.G\n###").unwrap();
    let game = Game::open(&path).unwrap();
    assert_eq!((game.levels.len(), game.export_errors().len()), (3, 1));
}

#[test]
fn a_default_is_set_and_removed_among_comments() {
    let head = "format = 1\ntitle = 'A'\n";
    let after = |tables: &str, key, value: Option<&str>| {
        let text = format!("{head}{tables}");
        let mut defaults = Manifest::parse(&text).unwrap().defaults;
        match value {
            Some(value) => defaults.set(key, value).unwrap(),
            None => defaults.remove(key),
        }
        apply_edit(&text, &[], Edit::Defaults(&defaults)).unwrap().replace(head, "")
    };
    assert_eq!(after("# end", "feel", Some("tight")), "# end\n\n[defaults]\nfeel = \"tight\"\n");
    assert_eq!(after("", "feel", None), "");
    let tables = "[defaults] # all\nRun_Speed = 2.0 # fast\njump-speed = 4 # high\n\n[chapters]\n";
    assert_eq!(after(tables, "run-speed", Some("2")), tables);
    assert_eq!(after(tables, "run-speed", Some("1.5")), tables.replace("2.0", "1.5"));
    assert_eq!(after(tables, "run-speed", None), tables.replace("Run_Speed = 2.0 ", ""));
    let replaced = tables.replace("jump-speed = 4 # high", "# high\njump-height = 40");
    assert_eq!(after(tables, "jump-height", Some("40")), replaced);
    assert_eq!(after("[defaults]\ngravity = 1\n", "gravity", None), "[defaults]\n");
    assert_eq!(after("[defaults]", "name", Some("007")), "[defaults]\nname = \"007\"");
    let inline = after("defaults = { gravity = 1 } # a\n", "air-jumps", Some("2"));
    assert_eq!(inline, "defaults = { gravity = 1, air-jumps = 2 } # a\n");
    let dotted = after("defaults.gravity = 1\n", "air-jumps", Some("2"));
    assert_eq!(dotted, "defaults.gravity = 1\ndefaults.air-jumps = 2\n");
}
