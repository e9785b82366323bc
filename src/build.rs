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
    let levels = listing::level_files(&folder("CARGO_MANIFEST_DIR").join("levels"))?;
    let entries: String = levels.iter().map(entry).collect();
    fs::write(folder("OUT_DIR").join("levels.rs"), format!("&[\n{entries}]"))
}
