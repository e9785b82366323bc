//! `snap8 export`. A stand-in takes the web player's place; tests/web plays the real one.

use std::collections::BTreeMap;
use std::fs;
use std::io::{Read, Write};
use std::process::Command;

use base64::prelude::{BASE64_STANDARD, Engine};

use crate::harness::{Folder, Output};

const TEMPLATE: &str = "<title>{{title}}</title>\n{{game}}\n{{wasm}}\n<pre>{{notices}}</pre>";
const WALLED_IN: &str = "#####\n#P#G#\n#####\n";
const PIT: &str = "P...G\n##.##\n##.##\n##.##\n##.##\n##.##\n#####\n";

/// A folder with a game, `moth`, and a stand-in for the built web player, `site`.
fn game_and_site() -> Folder {
    let folder = Folder::with(&[]);
    folder.write("moth/game.toml", "format = 1\ntitle = 'Moth'\n");
    folder.write("moth/levels/a.txt", "P..G\n####\n");
    folder.write("site/player.html", TEMPLATE);
    folder.write("site/snap8.wasm", concat!("wasm ", env!("SNAP8_BUILD")));
    folder.write("site/LICENSES.txt", "A <b> licence");
    folder
}

fn export_to(output: &str) -> Vec<&str> {
    vec!["export", "moth", "--player", "site", "-o", output]
}

#[track_caller]
fn export(folder: &Folder, output: &str) {
    folder.run_ok(&export_to(output));
}

fn unzipped(bytes: &[u8]) -> BTreeMap<String, String> {
    let zip = rawzip::ZipArchive::from_slice(bytes).unwrap();
    let file = |entry: Result<rawzip::ZipFileHeaderRecord, _>| {
        let (entry, mut text) = (entry.unwrap(), String::new());
        let packed = zip.get_entry(entry.wayfinder()).unwrap().data();
        flate2::read::DeflateDecoder::new(packed).read_to_string(&mut text).unwrap();
        (entry.file_path().try_normalize().unwrap().into(), text)
    };
    zip.entries().map(file).collect()
}

fn game_in(page: &str) -> BTreeMap<String, String> {
    unzipped(&BASE64_STANDARD.decode(page.lines().nth(1).unwrap()).unwrap())
}

fn names_in(folder: &Folder, name: &str) -> Vec<String> {
    let entries = fs::read_dir(folder.path(name)).unwrap();
    let mut names: Vec<_> =
        entries.map(|it| it.unwrap().file_name().display().to_string()).collect();
    names.sort();
    names
}

#[test]
fn a_page_holds_what_the_game_needs_and_no_other_file() {
    let folder = game_and_site();
    folder.write("moth/diary.txt", "private");
    folder.write("moth/levels/a.txt.bak", "old");
    export(&folder, "moth/moth.html");
    let first = folder.read("moth/moth.html");
    assert_eq!(Vec::from_iter(game_in(&first).keys()), ["game.toml", "levels/a.txt"]);
    export(&folder, "moth/moth.html");
    assert_eq!(folder.read("moth/moth.html"), first);
}

#[test]
fn the_zip_for_itch_has_the_page_as_its_index() {
    let folder = game_and_site();
    export(&folder, "new/place/moth.HTML");
    export(&folder, "moth.zip");
    let files = unzipped(&fs::read(folder.path("moth.zip")).unwrap());
    assert_eq!(Vec::from_iter(files.keys()), ["LICENSES.txt", "index.html"]);
    assert_eq!(files["index.html"], folder.read("new/place/moth.HTML"));
}

#[test]
fn a_title_stays_text_in_the_page_and_the_terminal() {
    let folder = game_and_site();
    folder.write("moth/game.toml", "format = 1\ntitle = \"</title>&\\\"{{wasm}}\\u001b[2J\"\n");
    let Output { stdout, .. } = folder.run(&export_to("moth.html"));
    assert!(stdout.contains("</title>") && !stdout.contains('\x1b'), "{stdout}");
    let page = folder.read("moth.html");
    assert!(page.starts_with("<title>&#60;/title&#62;&#38;&#34;&#123;&#123;wasm}} [2J</title>\n"));
    assert!(page.contains("<pre>A &#60;b&#62; licence</pre>"));
}

#[test]
fn every_error_is_named_and_stops_the_export_unless_it_is_forced() {
    for (name, text) in [
        ("moth/levels/walled.txt", WALLED_IN),
        ("moth/levels/pit.txt", PIT),
        ("moth/levels/broken.txt", "P?G\n###\n"),
        ("moth/levels/aimless.txt", "P\n#\n"),
        ("moth/sprites.png", "not a picture"),
    ] {
        let folder = game_and_site();
        folder.write(name, text);
        let Output { status, stderr, .. } = folder.run(&export_to("out/moth.html"));
        let file = name.rsplit('/').next().unwrap();
        assert!(status == 1 && stderr.contains(file) && stderr.contains("--force"), "{stderr}");
        assert!(!folder.path("out").exists());

        let Output { status, stderr, .. } =
            folder.run(&[export_to("moth.html"), vec!["--force"]].concat());
        assert!(status == 0 && stderr.contains(file), "{stderr}");
        assert_eq!(game_in(&folder.read("moth.html"))[&name["moth/".len()..]], text);
    }
}

#[test]
fn a_level_that_the_solver_cannot_settle_is_a_warning() {
    let folder = game_and_site();
    folder.write("moth/levels/hard.txt", include_str!("../../levels/11-heavy-lifting.txt"));
    let Output { status, stderr, .. } =
        folder.run(&[export_to("moth.html"), vec!["--timeout", "0.000001"]].concat());
    assert!(status == 0 && stderr.contains("hard.txt: warning: it is unknown"), "{stderr}");
}

#[test]
fn only_an_earlier_export_is_replaced() {
    let folder = game_and_site();
    fs::create_dir(folder.path("out")).unwrap();
    let program = format!("out/moth{}", std::env::consts::EXE_SUFFIX);
    for (output, mine) in [
        ("a.html", "a.html"),
        ("a.zip", "a.zip"),
        ("notes/", "notes"),
        ("out", "out/LICENSES.txt"),
        ("out/", &program),
    ] {
        folder.write(mine, "mine");
        folder.assert_fails(&[export_to(output), vec!["--force"]].concat(), 1, "is here already");
        assert_eq!(folder.read(mine), "mine");
        fs::remove_file(folder.path(mine)).unwrap();
    }
    for title in ["Moth", "Lamp"] {
        folder.write("moth/game.toml", format!("format = 1\ntitle = '{title}'\n"));
        ["a.html", "a.zip"].iter().for_each(|output| export(&folder, output));
        assert!(folder.read("a.html").starts_with(&format!("<title>{title}")));
    }
    folder.assert_fails(&export_to("moth/levels/"), 1, "among the game's levels");
    folder.assert_fails(&export_to("moth.exe"), 1, "cannot tell what to make");
}

#[test]
fn a_folder_has_one_program_that_carries_the_game_and_the_licences() {
    let folder = game_and_site();
    export(&folder, "out/");
    folder.write("out/README", "mine");
    folder.write("moth/game.toml", "format = 1\ntitle = 'Lamp'\n");
    export(&folder, "out/");
    let program = format!("moth{}", std::env::consts::EXE_SUFFIX);
    assert_eq!(names_in(&folder, "out"), ["LICENSES.txt", "README", &program]);

    let notices = folder.read("out/LICENSES.txt");
    for changed in [&format!("{notices}My own art is mine.\n"), notices.trim_end()] {
        folder.write("out/LICENSES.txt", changed);
        folder.assert_fails(&export_to("out/"), 1, "LICENSES.txt: this is here already");
    }

    let moved = folder.path("site").join(&program);
    fs::rename(folder.path("out").join(&program), &moved).unwrap();
    let stdout_of = |word| Command::new(&moved).arg(word).output().unwrap().stdout;
    assert!(stdout_of("--help").starts_with(b"Lamp\n"));
    assert_eq!(stdout_of("--licenses"), notices.as_bytes());
}

#[test]
#[cfg(target_os = "linux")]
fn an_exported_program_plays_with_bytes_appended_and_says_so_if_its_game_is_stripped() {
    let folder = game_and_site();
    export(&folder, "out/");
    let program = folder.path("out/moth");
    let ask_for_help = || Command::new(&program).arg("--help").output().unwrap();
    let append = "head -c 70000 /dev/zero >> \"$0\"";
    assert!(Command::new("sh").args(["-c", append]).arg(&program).status().unwrap().success());
    assert!(ask_for_help().stdout.starts_with(b"Moth\n"));

    assert!(Command::new("strip").arg(&program).status().unwrap().success());
    let output = ask_for_help();
    assert_eq!((output.status.code(), &output.stdout[..]), (Some(1), &[][..]));
    assert!(String::from_utf8_lossy(&output.stderr).contains("game is missing"));
}

#[test]
#[cfg(unix)]
fn an_installed_program_takes_the_web_player_from_beside_itself() {
    let folder = game_and_site();
    // Through `cp`: another test's child could inherit our handle, and keep the copy from running.
    let copy = Command::new("cp").arg(crate::program::path()).arg(folder.path("snap8")).status();
    assert!(copy.unwrap().success());
    fs::rename(folder.path("site"), folder.path("snap8-web")).unwrap();
    let mut export = Command::new(folder.path("snap8"));
    let output = export.current_dir(folder.path("moth")).args(["export", ".", "-o", "../a.html"]);
    assert!(output.output().unwrap().status.success());
    assert!(folder.read("a.html").contains("licence</pre>"));
}

#[test]
fn a_missing_or_outdated_web_player_gets_the_command_that_builds_one() {
    let folder = game_and_site();
    folder.write("site/snap8.wasm", "wasm 0.0.1+00000000");
    folder.assert_fails(&export_to("a.html"), 1, "from another version of snap8\nhelp: `python3 ");
    fs::remove_dir_all(folder.path("site")).unwrap();
    folder.assert_fails(&export_to("a.zip"), 1, "assets/web/build.py");
}

#[test]
#[cfg(feature = "import")]
fn a_map_goes_with_the_files_that_it_names() {
    let folder = game_and_site();
    folder.write("moth/ground.tsx", r#"<tileset name="g" tilewidth="8" tileheight="8"/>"#);
    folder.write("moth/unused.tsx", r#"<tileset name="u" tilewidth="8" tileheight="8"/>"#);
    folder.write(
        "moth/levels/b.tmx",
        r#"<map orientation="orthogonal" width="4" height="2" tilewidth="8" tileheight="8">
           <tileset firstgid="1" source="../ground.tsx"/>
           <layer name="solid" width="4" height="2"><data encoding="csv">0,0,0,0,1,1,1,2</data></layer>
           </map>"#,
    );
    let Output { status, stderr, .. } =
        folder.run(&[export_to("a.html"), vec!["--force"]].concat());
    assert_eq!(status, 0, "{stderr}");
    let files = game_in(&folder.read("a.html"));
    assert_eq!(
        Vec::from_iter(files.keys()),
        ["game.toml", "ground.tsx", "levels/a.txt", "levels/b.tmx"]
    );
}

#[test]
fn a_proved_trap_is_given_with_its_way_in() {
    let folder = game_and_site();
    folder.write("moth/levels/a.txt", PIT);
    let Output { status, stderr, .. } = folder.run(&export_to("a.html"));
    assert!(
        status == 1 && stderr.contains("a.txt: trap: the player can get stuck at 2,5"),
        "{stderr}"
    );
    let way_in = stderr.lines().find_map(|line| line.trim().strip_prefix("way in: ")).unwrap();
    assert_eq!(folder.run(&["solve", "moth/levels/a.txt", "--after", way_in]).status, 3);
}

#[test]
#[cfg(feature = "import")]
fn a_missing_image_is_named_once() {
    let folder = game_and_site();
    folder.write(
        "moth/levels/b.tmx",
        "<map width='2' height='2' tilewidth='8' tileheight='8'>
         <tileset firstgid='1' tilewidth='8' tileheight='8'><image source='gone.png'/></tileset>
         <layer name='ground'><data encoding='csv'>0,0,1,1</data></layer></map>",
    );
    let Output { status, stderr, .. } =
        folder.run(&[export_to("a.html"), vec!["--force"]].concat());
    assert_eq!(
        (status, stderr.matches("gone.png: there is no such file").count()),
        (0, 1),
        "{stderr}"
    );
}

/// A zip of these files with an export's comment, which zip tools keep when they change an archive.
fn zipped(files: &BTreeMap<String, String>) -> Vec<u8> {
    let mut zip = rawzip::ZipArchiveWriter::new(Vec::new());
    zip.set_comment("<!-- snap8 export, format 1 -->\n");
    for (name, text) in files {
        let (mut entry, data) = zip.new_file(name.as_str()).start().unwrap();
        let mut data = data.wrap(&mut entry);
        data.write_all(text.as_bytes()).unwrap();
        let sizes = data.finish().unwrap().1;
        entry.finish(sizes).unwrap();
    }
    zip.finish().unwrap()
}

#[test]
fn an_export_that_was_changed_is_replaced_only_with_overwrite() {
    let folder = game_and_site();
    ["a.html", "a.zip"].iter().for_each(|output| export(&folder, output));
    let edited = folder.read("a.html").replace("<pre>", "<p>Mine</p><pre>");
    let files = unzipped(&fs::read(folder.path("a.zip")).unwrap());
    let changed = |name: &str, text: &str| {
        let mut files = files.clone();
        files.insert(name.into(), text.into());
        zipped(&files)
    };
    for (output, bytes) in [
        ("a.html", edited.clone().into_bytes()),
        ("a.zip", changed("index.html", &edited)),
        ("a.zip", changed("cover.txt", "mine")),
        ("a.zip", changed("LICENSES.txt", "A <b> licence, and mine")),
        ("a.zip", changed("LICENSES.txt", "A <b>")),
    ] {
        let path = folder.path(output);
        fs::write(&path, &bytes).unwrap();
        folder.assert_fails(&export_to(output), 1, "is not an untouched export");
        assert_eq!(fs::read(&path).unwrap(), bytes);
        folder.run_ok(&[export_to(output), vec!["--overwrite"]].concat());
        assert_ne!(fs::read(&path).unwrap(), bytes);
    }
    fs::write(folder.path("a.zip"), zipped(&files)).unwrap();
    export(&folder, "a.zip");
}
