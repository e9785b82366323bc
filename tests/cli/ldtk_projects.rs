//! `check` on an LDtk project of several levels.

use serde_json::{Value, json};

use crate::harness::{Folder, Output};

/// A folder with a game whose project has a level for each of `changes`: the starter's level,
/// with that change made to it.
fn project(changes: &[fn(&mut Value)]) -> Folder {
    let folder = Folder::with(&[]);
    folder.run(&["new", "game", "--with", "ldtk"]);
    let mut project: Value = serde_json::from_str(&folder.read(FILE)).unwrap();
    let levels = changes.iter().zip(1..).map(|(change, number)| {
        let mut level = project["levels"][0].clone();
        level["identifier"] = json!(format!("L{number}"));
        change(&mut level);
        level
    });
    project["levels"] = levels.collect();
    folder.write(FILE, project.to_string());
    folder
}

const FILE: &str = "game/levels/world.ldtk";

fn lose_its_file(level: &mut Value) {
    (level["layerInstances"], level["externalRelPath"]) = (Value::Null, json!("lost.ldtkl"));
}

#[test]
fn every_level_is_checked_and_named_unless_one_is_picked() {
    let folder = project(&[|_| {}, lose_its_file, |_| {}]);
    for path in [FILE, "game/levels", "game"] {
        let Output { status, stdout, stderr } = folder.run(&["check", path]);
        assert!(
            stdout.contains("world.ldtk (L1): ok") && stdout.contains("world.ldtk (L3): ok"),
            "{stdout}"
        );
        assert!(status == 1 && stderr.contains("world.ldtk (L2): "), "{stderr}");
    }
    let Output { status, stdout, .. } = folder.run(&["check", FILE, "--level", "L3"]);
    assert_eq!((status, stdout), (0, format!("{FILE} (L3): ok, 48x16\n")));
}

#[test]
fn a_first_level_that_cannot_be_read_does_not_hide_the_rest() {
    let folder = project(&[lose_its_file, |_| {}]);
    for path in [FILE, "game"] {
        let Output { status, stdout, .. } = folder.run(&["check", path]);
        assert!(status == 1 && stdout.ends_with("world.ldtk (L2): ok, 48x16\n"), "{stdout}");
    }
}

fn wall_off_the_start(level: &mut Value) {
    for layer in level["layerInstances"].as_array_mut().unwrap() {
        let cells = layer["intGridCsv"].as_array_mut().into_iter().flatten();
        cells.skip(5).step_by(48).for_each(|cell| *cell = json!(1));
    }
}

#[test]
fn a_later_level_with_no_route_fails_the_check_by_name() {
    let folder = project(&[|_| {}, wall_off_the_start]);
    for path in [FILE, "game/levels", "game"] {
        let Output { status, stderr, .. } =
            folder.run(&["check", "--solve", "--timeout", "0.1", path]);
        assert!(status == 1 && stderr.contains("world.ldtk (L2): "), "{stderr}");
    }
}
