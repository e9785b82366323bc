//! Which files in a folder are levels, and their order. The build script uses this too.

use std::path::{Path, PathBuf};

/// Endings of files that are found beside levels: backups, notes, replays and parts of maps.
const NOT_LEVELS: &[&str] = &[
    "~",
    "#",
    ".bak",
    ".orig",
    ".swp",
    ".tmp",
    ".md",
    ".replay",
    ".jsonl",
    ".gif",
    ".png",
    ".db",
    ".ini",
    ".tsx",
    ".tsj",
    ".tx",
    ".tj",
    ".ldtkl",
    ".tiled-project",
    ".tiled-session",
    ".world",
    ".toml",
    ".ase",
    ".aseprite",
    ".xcf",
];

/// Those of a folder's files that are levels, by name, with `2` before `10`.
pub fn levels_among(files: Vec<PathBuf>) -> Vec<PathBuf> {
    let mut paths = Vec::new();
    for path in files {
        let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        let is_other = name.starts_with('.')
            || name.starts_with("readme")
            || (NOT_LEVELS.iter().any(|ending| name.ends_with(ending))
                && !name.ends_with(".p8.png"));
        if !is_other {
            paths.push((with_padded_numbers(&name), path));
        }
    }
    paths.sort();
    paths.into_iter().map(|(_, path)| path).collect()
}

/// A file's name without its folder and its extension, of which `.p8.png` is one.
pub fn stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().trim_end_matches(".p8").into()
}

fn with_padded_numbers(name: &str) -> Vec<u8> {
    const DIGITS: usize = 20;
    let runs = name.as_bytes().chunk_by(|a, b| a.is_ascii_digit() && b.is_ascii_digit());
    let padded = runs.flat_map(|run| {
        let zeros = if run[0].is_ascii_digit() { DIGITS.saturating_sub(run.len()) } else { 0 };
        std::iter::repeat_n(b'0', zeros).chain(run.iter().copied())
    });
    padded.collect()
}
