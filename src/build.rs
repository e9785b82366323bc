//! The build script. It lists `levels/` for the program to embed, so that adding a level needs no
//! change to the code, and sets `SNAP8_BUILD` to the version and the edition of the rules, a number
//! that grows whenever a change to the simulation would alter old replays.

use std::path::PathBuf;
use std::{env, fs, io};

#[path = "sim/edition/number.rs"]
#[allow(dead_code, reason = "the library uses the rest")]
mod edition;
#[path = "content/level_names.rs"]
#[allow(dead_code, reason = "the program uses the rest")]
mod level_names;

fn main() -> io::Result<()> {
    // An MSVC build would otherwise need VCRUNTIME140.dll, which a friend's PC may lack. Unlike a
    // flag in `.cargo/config.toml`, this also holds for `cargo install --git`.
    static_vcruntime::metabuild();

    // `export` refuses a web player from another build, which might not play what was solved.
    let (version, edition) = (env!("CARGO_PKG_VERSION"), edition::Edition::LATEST.number());
    println!("cargo::rustc-env=SNAP8_BUILD={version}+rules.{edition}");

    println!("cargo::rerun-if-changed=levels");
    // No path is written in full: Cargo keeps this list when the project's folder is moved or
    // renamed.
    let entry = |path: &PathBuf| {
        let name = path.file_name().unwrap_or_default();
        let path = format!(r#"concat!(env!("CARGO_MANIFEST_DIR"), "/levels/", {name:?})"#);
        format!("({name:?}, include_bytes!({path})),\n")
    };
    let files = fs::read_dir("levels")?.flatten().map(|entry| entry.path());
    let files = level_names::natural_order(files.filter(|path| path.is_file()).collect());
    // Only backups are left out. The program decides which of the rest are levels, as in any game.
    let names = level_names::FolderNames::of(&files);
    let entries: String = files.iter().filter(|it| !names.is_backup(it)).map(entry).collect();
    let out = PathBuf::from(env::var_os("OUT_DIR").unwrap_or_default());
    fs::write(out.join("levels.rs"), format!("&[\n{entries}]"))
}
