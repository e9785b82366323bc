//! What the names of level files say: their order, and which are spare copies. The build script
//! uses this too. `level_files.rs` goes on to look inside them.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

/// Endings that only a cart or a map has.
pub const MAP_ENDINGS: [&str; 5] = [".tmx", ".tmj", ".ldtk", ".p8", ".p8.png"];
/// Endings that levels usually have, and other files too.
const SHARED_ENDINGS: [&str; 3] = [".txt", ".json", ".xml"];
/// A backup holds a whole level, so only its name can give it away.
const BACKUP_WORDS: [&str; 6] = ["bak", "old", "orig", "save", "swp", "tmp"];
/// The ending of the text that the editor saves for one of a game's maps.
const EDITED: &str = "edited.txt";

/// The text level that a game plays in place of `map`, or of one `part` of it, if it is there.
pub fn edited_path(map: &Path, part: Option<&str>) -> PathBuf {
    let part = part.map(|part| part.replace(|c: char| !c.is_alphanumeric() && c != '_', "-") + ".");
    map.with_added_extension(part.unwrap_or_default() + EDITED)
}

/// Whether `path` is named as an [`edited_path`] is.
pub fn is_edited(path: &Path) -> bool {
    lower_name(path).strip_suffix(EDITED).is_some_and(|rest| rest.ends_with('.'))
}

/// A file's name without its folder, in lower case.
pub fn lower_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// A file's name without its folder and its extension, of which `.p8.png` is one.
pub fn stem(path: &Path) -> String {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    stem.trim_end_matches(".p8").trim_end_matches(".P8").into()
}

/// The paths that are not hidden, by name, with `2` before `10`.
pub fn in_order(mut paths: Vec<PathBuf>) -> Vec<PathBuf> {
    paths.retain(|path| !lower_name(path).starts_with('.'));
    paths.sort_by_cached_key(|path| (with_padded_numbers(&lower_name(path)), path.clone()));
    paths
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

fn usual_endings() -> impl Iterator<Item = &'static str> {
    MAP_ENDINGS.into_iter().chain(SHARED_ENDINGS)
}

/// Whether a name in lower case ends as levels' names usually do.
pub fn has_usual_ending(name: &str) -> bool {
    usual_endings().any(|ending| name.ends_with(ending))
}

/// The names of a folder's files, in lower case.
pub struct Names(BTreeSet<String>);

impl Names {
    pub fn of(paths: &[PathBuf]) -> Names {
        Names(paths.iter().map(|path| lower_name(path)).collect())
    }

    pub fn has(&self, name: &str) -> bool {
        self.0.contains(name)
    }

    /// Whether a file is the [`edited_path`] of a map that is here.
    pub fn is_edited_map(&self, path: &Path) -> bool {
        let name = lower_name(path);
        is_edited(path) && name.match_indices('.').any(|(at, _)| self.has(&name[..at]))
    }

    /// Whether a file is named as a backup or a sync conflict is: a level's name, and more.
    pub fn is_spare_copy(&self, path: &Path) -> bool {
        let name = lower_name(path);
        let (stem, ending) = name.split_at(name.rfind('.').unwrap_or(name.len()));
        let is_backup_word = |word: &str| BACKUP_WORDS.contains(&word);
        // As in `a.old.txt`, or `a (conflict).txt` in any of several languages, beside `a.txt`.
        let is_tagged = stem.match_indices(['.', '(', '[']).any(|(at, _)| {
            let (original, tag) = (stem[..at].trim_end(), &stem[at + 1..]);
            (is_backup_word(tag) || tag.contains("onfli"))
                && self.has(&format!("{original}{ending}"))
        });
        if is_tagged || name.contains("conflicted copy") || name.ends_with(['~', '#']) {
            return true;
        }
        // As in `a.txt.2`, `a.bak`, or `a.prev` beside `a.txt`. `a.lvl` and `1.5` are no copies.
        let goes_on = |usual| {
            name.split_once(usual).is_some_and(|(_, rest)| !rest.starts_with(char::is_alphabetic))
        };
        let is_beside = |usual| self.has(&format!("{stem}{usual}"));
        !has_usual_ending(&name)
            && (usual_endings().any(goes_on)
                || name.split('.').skip(1).any(is_backup_word)
                || ending.contains(char::is_alphabetic) && usual_endings().any(is_beside))
    }
}
