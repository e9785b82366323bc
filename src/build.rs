//! Lists `levels/` for the binary to embed, so that adding a level needs no change to the code.

use std::path::PathBuf;
use std::{env, fs, io};

#[path = "platform/listing.rs"]
mod listing;

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=levels");
    let folder = |name| env::var_os(name).map(PathBuf::from).unwrap_or_default();
    let entry =
        |path: &PathBuf| format!("({:?}, include_bytes!({path:?})),\n", listing::stem(path));
    let all = fs::read_dir(folder("CARGO_MANIFEST_DIR").join("levels"))?;
    let files = all.flatten().map(|entry| entry.path()).filter(|path| path.is_file());
    let levels = listing::levels_among(files.collect());
    let entries: String = levels.iter().map(entry).collect();
    fs::write(folder("OUT_DIR").join("levels.rs"), format!("&[\n{entries}]"))
}
