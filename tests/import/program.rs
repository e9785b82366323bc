//! Carts and maps through the real program.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::assert_says;
use crate::tiled::{CAVE, TMX};

/// Public carts and maps, which are not in the repository.
const PUBLIC: &str = "../shared/level-files";

pub struct Outcome {
    pub status: Option<i32>,
    pub out: String,
    pub said: String,
}

pub fn snap8(folder: impl AsRef<Path>, args: &[&str]) -> Outcome {
    let mut command = Command::new(env!("CARGO_BIN_EXE_snap8"));
    let output = command.current_dir(&folder).args(args).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Outcome { status: output.status.code(), out: text(output.stdout), said: text(output.stderr) }
}

#[track_caller]
pub fn assert_fails(outcome: Outcome, status: i32, parts: &[&str]) {
    assert_eq!((outcome.status, outcome.out.as_str()), (Some(status), ""), "{}", outcome.said);
    assert_says(&outcome.said, parts);
}

#[test]
fn a_map_finds_its_parts_from_any_folder_and_is_summed_up_in_one_line() {
    for map in ["cave.tmx", "cave.tmj", "cave.ldtk"] {
        let Outcome { out, said, .. } =
            snap8("tests", &["convert", &format!("import/fixtures/{map}")]);
        assert!(out.ends_with(&(CAVE.replace(' ', "\n") + "\n")), "{out}");
        assert_eq!(said.lines().count(), 1);
        assert_says(&said, &[map, "solid: ", "start: 1,2", "left out: "]);
    }
}

#[test]
fn check_names_a_missing_picture_and_still_passes_the_level() {
    let folder = tempfile::tempdir().unwrap();
    let map = "<map width='1' height='2' tilewidth='8' tileheight='8'>
        <tileset tilewidth='8' tileheight='8'><image source='lost.png'/></tileset>
        <layer name='ground'><data encoding='csv'>0,1</data></layer></map>";
    fs::write(folder.path().join("map.tmx"), map).unwrap();
    let Outcome { status, said, .. } = snap8(&folder, &["check", "map.tmx"]);
    assert_eq!(status, Some(0));
    assert_says(&said, &["warning", "snap8's art", "lost.png: there is no such file"]);
}

#[test]
fn a_games_map_is_summed_up_and_warned_of_once() {
    let folder = tempfile::tempdir().unwrap();
    assert_eq!(snap8(&folder, &["new", "game", "--with", "ldtk"]).status, Some(0));
    fs::remove_file(folder.path().join("game/levels/snap8.png")).unwrap();
    let said = snap8(&folder, &["check", "game"]).said;
    assert_eq!(["solid: ", "snap8.png"].map(|part| said.matches(part).count()), [1, 1], "{said}");
}

#[test]
fn every_command_that_takes_a_level_takes_the_options() {
    let options = ["cave.p8", "--solid", "any", "--region", "0,0,6,3", "--start", "4,1"];
    let run = |command: &[&str]| snap8("tests/import/fixtures", &[command, &options].concat()).out;
    assert_eq!(run(&["convert"]), "#....#\n#..#P#\n######\n");
    assert_says(&run(&["check"]), &["ok, 6x3"]);
    assert_says(&run(&["run", "--input", "1"]), &[r#""x":33.0"#]);
}

#[test]
fn a_bad_option_is_wrong_usage_and_one_that_does_not_fit_is_bad_input() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("text"), "P\n#").unwrap();
    assert_fails(snap8(&folder, &["check", "text", "--solid", "flag:9"]), 2, &["0 to 7"]);
    assert_fails(snap8(&folder, &["check", "text", "--start", "-1,-1"]), 1, &["a text level"]);
}

#[test]
fn convert_never_replaces_a_cart_or_map() {
    let folder = tempfile::tempdir().unwrap();
    for name in ["a.txt", "b.txt"] {
        fs::write(folder.path().join(name), TMX).unwrap();
        assert_fails(snap8(&folder, &["convert", "a.txt", "-o", name]), 1, &["another file"]);
        assert_eq!(fs::read_to_string(folder.path().join(name)).unwrap(), TMX);
    }
}

#[cfg(unix)]
#[test]
fn a_level_file_that_is_no_ordinary_file_is_refused_without_waiting() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name| folder.path().join(name);
    assert!(Command::new("mkfifo").arg(path("pipe")).status().unwrap().success());
    fs::create_dir(path("folder")).unwrap();
    fs::File::create(path("huge")).unwrap().set_len(65 << 20).unwrap();
    let cases = [
        ("pipe", "not an ordinary file"),
        ("/dev/zero", "not an ordinary file"),
        ("folder", "a folder"),
        ("huge", "64 MiB"),
        ("absent", "no such file"),
    ];
    for (file, cause) in cases {
        let project = crate::ldtk::PROJECT.replace("parts/lost.ldtkl", file);
        fs::write(path("map"), project).unwrap();
        assert_fails(snap8(&folder, &["check", "map", "--level", "Lost"]), 1, &[file, cause]);
    }
}

fn has_public_files() -> bool {
    let is_there = Path::new(PUBLIC).is_dir();
    if !is_there {
        // Past the test harness, which would hide it.
        let note = format!("skipped: {PUBLIC} is absent\n");
        std::io::Write::write_all(&mut std::io::stderr(), note.as_bytes()).unwrap();
    }
    is_there
}

#[test]
fn public_files_give_their_known_grids() {
    if !has_public_files() {
        return;
    }
    let table = fs::read_to_string(format!("{PUBLIC}/EXPECTED.tsv")).unwrap();
    let rows: Vec<_> = table.lines().filter(|line| !line.starts_with('#')).skip(1).collect();
    assert!(!rows.is_empty());
    for row in rows {
        let columns: Vec<_> = row.split('\t').collect();
        let mut args = vec!["convert", columns[0]];
        if let Some((option, value)) = columns[1].split_once(' ') {
            args.extend([option, value.trim_matches('\'')]);
        }
        let Outcome { status, out, said } = snap8(PUBLIC, &args);
        assert_eq!(status, Some(0), "{said}");
        let grid: Vec<_> = out.lines().filter(|line| !line.contains(':')).collect();
        let solids =
            (grid.join("\n") + "\n").replace(['(', ')'], "#").replace(|c| !"#\n".contains(c), ".");
        let mut crc = flate2::Crc::new();
        crc.update(solids.as_bytes());
        let sizes = [grid[0].len(), grid.len(), solids.matches('#').count()];
        let found = sizes.iter().map(usize::to_string).chain([format!("{:08x}", crc.sum())]);
        for (found, wanted) in found.zip(&columns[2..]).filter(|(_, wanted)| **wanted != "-") {
            assert_eq!(found, *wanted, "{row}");
        }
    }
}

fn files_under(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths.flat_map(|path| if path.is_dir() { files_under(&path) } else { vec![path] }).collect()
}

#[test]
fn every_public_file_opens_or_is_refused_with_its_cause() {
    const CAUSES: [&str; 8] = [
        "not a map",
        "one level's file",
        "only orthogonal maps",
        "makes nothing solid",
        "looks solid",
        "no free cell",
        "no tiles or objects",
        "no IntGrid values",
    ];
    if !has_public_files() {
        return;
    }
    for kind in ["p8", "p8png", "tiled", "ldtk"] {
        for path in files_under(&Path::new(PUBLIC).join(kind)) {
            let Outcome { status, said, .. } = snap8(".", &["check", path.to_str().unwrap()]);
            let has_cause = CAUSES.iter().any(|cause| said.contains(cause));
            assert!(status == Some(0) || (status == Some(1) && has_cause), "{said}");
        }
    }
}

#[test]
fn a_new_game_for_a_map_editor_can_be_finished_and_has_no_warning() {
    for editor in ["tiled", "ldtk"] {
        let folder = tempfile::tempdir().unwrap();
        assert_eq!(snap8(&folder, &["new", "game", "--with", editor]).status, Some(0));
        let Outcome { status, out, said } = snap8(&folder, &["check", "--solve", "game"]);
        assert_eq!(status, Some(0), "{said}");
        assert_says(&out, &["finishable"]);
        assert!(!said.contains("warning") && !said.contains("left out"), "{said}");
    }
}
