//! What can be told about level files from their names alone: their order, which are backups, and
//! which are edited copies of maps. `level_files` goes on to look inside them.
//!
//! src/build.rs includes this file too, so it may use only the standard library.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

/// Extensions that only a cart or a map has.
pub const MAP_EXTENSIONS: [&str; 5] = [".tmx", ".tmj", ".ldtk", ".p8", ".p8.png"];
/// Extensions that levels usually have, and other files too.
const SHARED_EXTENSIONS: [&str; 3] = [".txt", ".json", ".xml"];
/// A backup holds a whole level, so only its name can give it away.
const BACKUP_WORDS: [&str; 6] = ["bak", "old", "orig", "save", "swp", "tmp"];
/// What OneDrive and `git mergetool` put after the name of a conflicting version.
const CONFLICT_TAGS: [&str; 6] =
    ["-desktop-", "-laptop-", "_backup_", "_base_", "_local_", "_remote_"];
/// The editor cannot write maps, so it saves `cave.tmx` as the text level `cave.tmx.edited.txt`.
const EDITED_SUFFIX: &str = "edited.txt";

/// The path of the edited copy of `map`, which a game plays instead of the map if it exists. For an
/// LDtk project, `part` is the name of one level.
pub fn edited_path(map: &Path, part: Option<&str>) -> PathBuf {
    let part = part.map(|part| part.replace(|c: char| !c.is_alphanumeric() && c != '_', "-") + ".");
    map.with_added_extension(part.unwrap_or_default() + EDITED_SUFFIX)
}

/// Whether `path` is named like an [`edited_path`].
pub fn is_edited(path: &Path) -> bool {
    lower_name(path).strip_suffix(EDITED_SUFFIX).is_some_and(|rest| rest.ends_with('.'))
}

/// The same as `letter_case::lower_name`, which the build script cannot reach.
fn lower_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// A file's name without its folder and its extension, of which `.p8.png` is one.
pub fn stem(path: &Path) -> String {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    stem.trim_end_matches(".p8").trim_end_matches(".P8").into()
}

/// Drops hidden files and sorts the rest in natural order, with `2` before `10`.
pub fn natural_order(mut paths: Vec<PathBuf>) -> Vec<PathBuf> {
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

fn level_extensions() -> impl Iterator<Item = &'static str> {
    MAP_EXTENSIONS.into_iter().chain(SHARED_EXTENSIONS)
}

/// Whether a name in lower case has an extension that levels usually have.
pub fn has_level_extension(name: &str) -> bool {
    level_extensions().any(|extension| name.ends_with(extension))
}

/// The names of a folder's files, in lower case.
pub struct FolderNames(BTreeSet<String>);

impl FolderNames {
    pub fn of(paths: &[PathBuf]) -> FolderNames {
        FolderNames(paths.iter().map(|path| lower_name(path)).collect())
    }

    pub fn has(&self, name: &str) -> bool {
        self.0.contains(name)
    }

    /// Whether a file is the [`edited_path`] of a map. The map may have been renamed since.
    pub fn is_edited_map(&self, path: &Path) -> bool {
        let name = lower_name(path);
        // `cave.edited.txt` beside `cave.tmx` is meant as one too, though it lacks the extension.
        let is_map = |map: &str| {
            self.has(map)
                || MAP_EXTENSIONS
                    .iter()
                    .any(|it| map.ends_with(it) || self.has(&format!("{map}{it}")))
        };
        is_edited(path) && name.match_indices('.').any(|(at, _)| is_map(&name[..at]))
    }

    /// Whether a file is named like a backup or a sync conflict: a level's name with something
    /// added.
    pub fn is_backup(&self, path: &Path) -> bool {
        let name = lower_name(path);
        let (stem, extension) = name.split_at(name.rfind('.').unwrap_or(name.len()));
        let is_backup_word = |word: &str| BACKUP_WORDS.contains(&word);
        // As in `a.old.txt`, or `a (conflict).txt` in any of several languages, beside `a.txt`.
        let is_tagged = stem.match_indices(['.', '(', '[', '-', '_']).any(|(at, separator)| {
            let (original, tag) = (stem[..at].trim_end(), &stem[at + 1..]);
            let is_backup_tag = match separator {
                "-" | "_" => CONFLICT_TAGS.iter().any(|start| stem[at..].starts_with(start)),
                _ => is_backup_word(tag) || tag.contains("onfli"),
            };
            is_backup_tag && self.has(&format!("{original}{extension}"))
        });
        if is_tagged || name.contains("conflicted copy") || name.ends_with(['~', '#']) {
            return true;
        }
        // As in `a.txt.2`, `a.bak`, or `a.prev` beside `a.txt`. `a.lvl` and `1.5` are not backups.
        let continues_after = |known| {
            name.split_once(known).is_some_and(|(_, rest)| !rest.starts_with(char::is_alphabetic))
        };
        let is_beside = |known| self.has(&format!("{stem}{known}"));
        !has_level_extension(&name)
            && (level_extensions().any(continues_after)
                || name.split('.').skip(1).any(is_backup_word)
                || extension.contains(char::is_alphabetic) && level_extensions().any(is_beside))
    }
}
