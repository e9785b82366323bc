//! The rules of docs/architecture.md that the compiler does not keep.

use std::fs;
use std::path::{Path, PathBuf};

/// Each module, and those that it may import.
const LAYERS: &[(&str, &[&str])] = &[
    ("collide", &[]),
    ("level", &["collide"]),
    ("import", &["level", "collide"]),
    ("edit", &["level", "collide"]),
    ("sim", &["level", "collide"]),
    ("replay", &["sim", "level", "collide"]),
    ("timeline", &["replay", "sim", "level", "collide"]),
    ("solve", &["replay", "sim", "level", "collide"]),
    ("platform", &[]),
    ("cli", &["platform"]),
    ("app", &["platform"]),
];

fn files_in(path: &Path) -> Vec<PathBuf> {
    match fs::read_dir(path) {
        Ok(entries) => entries.flat_map(|entry| files_in(&entry.unwrap().path())).collect(),
        Err(_) => vec![path.with_extension("rs")],
    }
}

/// The lines of a module that are neither comments nor its unit tests, each with its place.
fn code_of(module: &str) -> Vec<(String, String)> {
    let mut code = Vec::new();
    for path in files_in(&Path::new("src").join(module)) {
        let text = fs::read_to_string(&path).unwrap();
        let lines = text.lines().zip(1..).take_while(|(line, _)| !line.starts_with("mod tests {"));
        let lines = lines.filter(|(line, _)| {
            !line.trim_start().starts_with("//") && !path.ends_with("tests.rs")
        });
        code.extend(
            lines.map(|(line, number)| (format!("{}:{number}", path.display()), line.into())),
        );
    }
    code
}

fn assert_never_names(module: &str, words: &[&str]) {
    for (place, line) in code_of(module) {
        let names = |word: &&&str| {
            line.split(|c: char| !c.is_alphanumeric() && c != '_').any(|part| part == **word)
        };
        assert_eq!(words.iter().find(names), None, "{place}");
    }
}

#[test]
fn every_module_has_a_layer() {
    for entry in fs::read_dir("src").unwrap() {
        let path = entry.unwrap().path();
        let name = path.file_stem().unwrap().to_str().unwrap();
        assert!(
            ["lib", "main", "build"].contains(&name) || LAYERS.iter().any(|layer| layer.0 == name),
            "{name}"
        );
    }
}

#[test]
fn imports_point_down() {
    for &(module, allowed) in LAYERS {
        for (place, line) in code_of(module) {
            // A group after `crate::` could hide anything, so each import names its module.
            assert!(!line.contains("crate::{"), "{place}");
            for (other, _) in
                LAYERS.iter().filter(|layer| layer.0 != module && !allowed.contains(&layer.0))
            {
                assert!(!line.contains(&format!("crate::{other}")), "{place}");
            }
        }
    }
}

#[test]
fn only_the_app_names_macroquad_and_the_library_has_no_files_or_clock() {
    assert_never_names("cli", &["macroquad", "miniquad"]);
    for (module, _) in LAYERS.iter().filter(|layer| !["platform", "cli", "app"].contains(&layer.0))
    {
        assert_never_names(
            module,
            &["macroquad", "fs", "Instant", "SystemTime", "thread", "println", "eprintln"],
        );
    }
}

#[test]
fn the_simulation_has_no_floats_and_no_hash_order() {
    for module in ["collide", "level", "sim", "replay", "timeline"] {
        assert_never_names(module, &["f32", "f64", "Vec2", "HashMap", "HashSet"]);
    }
}
