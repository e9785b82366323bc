//! Lists `levels/` for the binary to embed, so that adding a level needs no change to the code.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

#[path = "platform/listing.rs"]
#[allow(dead_code, reason = "the program uses the rest")]
mod listing;

/// The code that says what a level means. A web player that differs in it would play a game
/// otherwise than the solver that checked it.
const RULES: [&str; 4] = ["src/collide", "src/level", "src/sim", "src/import"];

/// A number that changes with the text of the Rust files at `path`, and not with line endings.
fn fingerprint(path: &Path) -> io::Result<u32> {
    if path.is_dir() {
        let mut entries = fs::read_dir(path)?;
        return entries.try_fold(0, |sum, entry| Ok(sum ^ fingerprint(&entry?.path())?));
    }
    let is_rust = path.extension().is_some_and(|ending| ending == "rs") && path.is_file();
    let text = if is_rust { fs::read(path)? } else { Vec::new() };
    let bytes = text.into_iter().filter(|&byte| byte != b'\r');
    Ok(bytes.fold(0, |hash: u32, byte| hash.wrapping_mul(31).wrapping_add(byte.into())))
}

fn main() -> io::Result<()> {
    let mut rules = 0;
    for folder in RULES {
        println!("cargo::rerun-if-changed={folder}");
        rules ^= fingerprint(Path::new(folder))?;
    }
    println!("cargo::rustc-env=SNAP8_BUILD={}+{rules:08x}", env!("CARGO_PKG_VERSION"));

    println!("cargo::rerun-if-changed=levels");
    // No path is written in full: Cargo keeps this list when the project's folder is moved or renamed.
    let entry = |path: &PathBuf| {
        let name = path.file_name().unwrap_or_default();
        let path = format!(r#"concat!(env!("CARGO_MANIFEST_DIR"), "/levels/", {name:?})"#);
        format!("({name:?}, include_bytes!({path})),\n")
    };
    let files = fs::read_dir("levels")?.flatten().map(|entry| entry.path());
    let files = listing::in_order(files.filter(|path| path.is_file()).collect());
    // The program tells the levels from the rest, as it does in any game.
    let names = listing::Names::of(&files);
    let entries: String = files.iter().filter(|it| !names.is_spare_copy(it)).map(entry).collect();
    let out = PathBuf::from(env::var_os("OUT_DIR").unwrap_or_default());
    fs::write(out.join("levels.rs"), format!("&[\n{entries}]"))
}
