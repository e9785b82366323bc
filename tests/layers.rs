//! The rules of docs/architecture.md that the compiler does not keep.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

/// Each module, and those that it may import.
const LAYERS: &[(&str, &[&str])] = &[
    ("image", &[]),
    ("collide", &[]),
    ("controller", &["collide"]),
    ("overlay", &["controller", "collide"]),
    ("level", &["controller", "collide"]),
    ("map_art", &["image", "level", "collide"]),
    ("import", &["map_art", "image", "level", "collide"]),
    ("edit", &["level", "collide"]),
    ("sim", &["level", "controller", "collide"]),
    ("replay", &["sim", "level", "collide"]),
    ("timeline", &["replay", "sim", "level", "collide"]),
    ("solve", &["replay", "sim", "level", "collide"]),
    ("platform", &[]),
    ("content", &["platform"]),
    ("export", &["content", "platform"]),
    ("analysis", &["content", "platform"]),
    ("cli", &["analysis", "export", "content", "platform"]),
    ("app", &["analysis", "export", "content", "platform"]),
];

/// The parts of `app`, from the bottom up. Each may import only those before it.
const ROOMS: &[&str] = &[
    "clock",
    "gfx",
    "input",
    "sound",
    "saves",
    "ui",
    "view",
    "context",
    "screens",
    "web",
    "window",
    "map_starters",
];

/// The one file that may use `unsafe`.
const BRIDGE: &str = "src/platform/bridge.rs";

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

/// The paths in a tree such as `a::{b, c::d}`, which is taken off the front of `text`.
fn expand(text: &mut &str, mut path: Vec<String>) -> Vec<Vec<String>> {
    loop {
        *text = text.trim_start();
        if text.starts_with('{') {
            let mut paths = Vec::new();
            while !text.starts_with('}') {
                *text = &text[1..];
                paths.extend(expand(text, path.clone()));
                *text = &text[text.find([',', '}']).unwrap()..];
            }
            *text = &text[1..];
            return paths;
        }
        let end =
            text.find(|c: char| !c.is_alphanumeric() && !"_*".contains(c)).unwrap_or(text.len());
        match &text[..end] {
            "crate" => path.clear(),
            "super" => _ = path.pop(),
            name => path.push(name.into()),
        }
        *text = &text[end..];
        let Some(rest) = text.strip_prefix("::") else { return vec![path] };
        *text = rest;
    }
}

/// What the code of module `from` names through `crate::` or `super::`, as paths from `src`.
fn paths_in(mut code: &str, from: &str) -> Vec<String> {
    let mut paths = Vec::new();
    while let Some(start) = ["crate::", "super::"].iter().filter_map(|root| code.find(root)).min() {
        code = &code[start..];
        paths.extend(expand(&mut code, from.split('/').map(String::from).collect()));
    }
    paths.iter().map(|path| path.join("/")).collect()
}

/// Each file of `module`, with each path that it imports. All are paths from `src`.
fn imports_of(module: &str) -> Vec<(String, String)> {
    let mut imports = Vec::new();
    for file in files_in(&Path::new("src").join(module)) {
        let name = file.with_extension("").to_str().unwrap().replace('\\', "/");
        let name = name.trim_start_matches("src/");
        let code: Vec<_> = code_of(name).into_iter().map(|line| line.1).collect();
        let paths = paths_in(&code.join("\n"), name.trim_end_matches("/mod"));
        imports.extend(paths.into_iter().map(|path| (name.to_owned(), path)));
    }
    imports
}

/// Holds that `module` imports nothing from `others`.
fn assert_never_imports(module: &str, others: &[String]) {
    for (file, path) in imports_of(module) {
        for other in others {
            let is_inside = format!("{path}/").starts_with(&format!("{other}/"));
            let is_globbed = path.strip_suffix('*').is_some_and(|all| other.starts_with(all));
            assert!(!is_inside && !is_globbed, "{file} imports {path}");
        }
    }
}

/// The modules in a folder of `src`, in order of name.
fn modules_in(folder: &str) -> Vec<String> {
    let entries = fs::read_dir(Path::new("src").join(folder)).unwrap();
    let stems = entries
        .map(|entry| entry.unwrap().path().file_stem().unwrap().to_str().unwrap().to_owned());
    let mut names: Vec<_> =
        stems.filter(|name| !["mod", "lib", "main", "build"].contains(&name.as_str())).collect();
    names.sort();
    names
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
fn every_module_has_its_place() {
    for name in modules_in("") {
        assert!(LAYERS.iter().any(|layer| layer.0 == name), "{name}");
    }
    for name in modules_in("app") {
        assert!(ROOMS.contains(&name.as_str()), "app/{name}");
    }
}

#[test]
fn paths_are_followed_through_super_and_groups() {
    let code = "use super::super::{lab::{self, Lab},\n menu as m};\nfn f() { crate::cli::run() }";
    let paths = paths_in(code, "screens/play/keys");
    assert_eq!(paths, ["screens/lab/self", "screens/lab/Lab", "screens/menu", "cli/run"]);
}

#[test]
fn imports_point_down() {
    for &(module, allowed) in LAYERS {
        let mut others = modules_in("");
        others.retain(|other| other != module && !allowed.contains(&other.as_str()));
        assert_never_imports(module, &others);
    }
}

#[test]
fn the_rooms_of_the_app_import_only_those_below() {
    let rooms: Vec<_> = ROOMS.iter().map(|room| format!("app/{room}")).collect();
    for (index, room) in rooms.iter().enumerate() {
        assert_never_imports(room, &rooms[index + 1..]);
    }
}

#[test]
fn no_screen_names_another() {
    let screens: Vec<_> =
        modules_in("app/screens").iter().map(|name| format!("app/screens/{name}")).collect();
    for screen in &screens {
        let others: Vec<_> = screens.iter().filter(|&other| other != screen).cloned().collect();
        assert_never_imports(screen, &others);
    }
}

/// Holds that the modules in `folder`, and in each folder below it, can be read in some order:
/// none imports an item of the `mod.rs` above it, nor a sibling that leads back to it.
fn assert_has_no_import_circle(folder: &str) {
    let mut modules = modules_in(folder);
    modules.retain(|name| name != "tests");
    let mut imports = BTreeMap::new();
    for name in &modules {
        let module = format!("{folder}/{name}");
        let mut siblings = BTreeSet::new();
        for (file, path) in imports_of(&module) {
            let Some(rest) = path.strip_prefix(&format!("{folder}/")) else { continue };
            let target = rest.split('/').next().unwrap().to_owned();
            assert!(modules.contains(&target), "{file} imports {path} from the module above it");
            siblings.extend((target != *name).then_some(target));
        }
        imports.insert(name.clone(), siblings);
        if Path::new("src").join(&module).is_dir() {
            assert_has_no_import_circle(&module);
        }
    }
    while let Some(leaf) = imports.iter().find(|(_, siblings)| siblings.is_empty()) {
        let leaf = leaf.0.clone();
        imports.remove(&leaf);
        imports.values_mut().for_each(|siblings| _ = siblings.remove(&leaf));
    }
    assert!(imports.is_empty(), "{folder} has an import circle among {imports:?}");
}

#[test]
fn the_editor_and_the_commands_have_no_import_circle() {
    assert_has_no_import_circle("app/screens/editor");
    assert_has_no_import_circle("cli");
}

#[test]
fn routes_and_proofs_meet_only_in_the_solvers_scheduler() {
    let both = ["solve/route", "solve/proof"].map(String::from);
    assert_never_imports("solve/route", &both[1..]);
    assert_never_imports("solve/proof", &both[..1]);
    for name in modules_in("solve/budget").iter().filter(|&name| name != "scheduler") {
        assert_never_imports(&format!("solve/budget/{name}"), &both);
    }
}

#[test]
fn the_platform_knows_no_levels_and_only_analysis_drives_the_searches() {
    assert_never_names("platform", &["Level", "Replay"]);
    for module in ["cli", "app"] {
        assert_never_names(module, &["EasiestRouteSearch", "TrapFinder"]);
    }
}

#[test]
fn the_controller_has_no_words_of_the_game() {
    assert_never_names("controller", &["Level", "Tile", "Tuning", "Edition", "Entity", "Tick"]);
}

#[test]
fn only_the_browsers_bridge_is_unsafe() {
    for (place, line) in
        code_of("").iter().filter(|line| !line.0.replace('\\', "/").starts_with(BRIDGE))
    {
        assert!(!line.replace("unsafe_code", "").contains("unsafe"), "{place}");
    }
}

#[test]
fn only_the_app_and_the_overlay_name_macroquad_and_the_library_has_no_files_or_clock() {
    for module in ["platform", "content", "export", "analysis", "cli"] {
        assert_never_names(module, &["macroquad", "miniquad"]);
    }
    for (module, _) in LAYERS.iter().take_while(|layer| layer.0 != "platform") {
        assert_never_names(
            module,
            &["fs", "Instant", "SystemTime", "thread", "println", "eprintln"],
        );
        if *module != "overlay" {
            assert_never_names(module, &["macroquad"]);
        }
    }
}

#[test]
fn the_simulation_has_no_floats_and_no_hash_order() {
    for module in ["collide", "level", "sim", "replay", "timeline"] {
        assert_never_names(module, &["f32", "f64", "Vec2", "HashMap", "HashSet"]);
    }
    // Those two are the edge, where a game's pixels and seconds are converted.
    for name in
        modules_in("controller").iter().filter(|&name| name != "scale" && name != "timestep")
    {
        let module = format!("controller/{name}");
        assert_never_names(&module, &["f32", "f64", "Vec2", "HashMap", "HashSet"]);
    }
}
