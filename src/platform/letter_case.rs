//! Finds files whatever the case of their names' letters, as Windows and macOS do, so that a folder
//! gives the same game on Linux.

use std::collections::BTreeMap;
use std::path::{Component, Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use super::disk::{self, FileVersion};

/// The most spellings of one path that are followed. With symbolic links there could be any number.
const MAX_SPELLINGS: usize = 8;

/// Whether two names differ in no more than case.
pub fn same(a: &str, b: &str) -> bool {
    a.eq_ignore_ascii_case(b) || !a.is_ascii() && a.to_lowercase() == b.to_lowercase()
}

pub fn exists(path: &Path) -> bool {
    disk::exists(path) || disk::is_dir(path)
}

/// Every path on the disk that matches `path`, if case is ignored in the part after `base`.
pub fn spellings(base: &Path, path: &Path) -> Vec<PathBuf> {
    let Ok(rest) = path.strip_prefix(base) else { return Vec::new() };
    rest.components().fold(vec![base.into()], |folders, part| {
        let inside = |folder: &PathBuf| match part {
            Component::Normal(name) => entries_named(folder, &lower_name(name.as_ref())),
            _ => vec![folder.join(part)],
        };
        folders.iter().flat_map(inside).take(MAX_SPELLINGS).collect()
    })
}

/// A folder's entries, by their names in lower case.
type Index = BTreeMap<String, Vec<PathBuf>>;

/// The entries of `folder` whose name in lower case is `name`. Lookups of missing files are common,
/// so the listing is cached until the folder changes.
fn entries_named(folder: &Path, name: &str) -> Vec<PathBuf> {
    static CACHE: Mutex<BTreeMap<PathBuf, (Option<FileVersion>, Index)>> =
        Mutex::new(BTreeMap::new());
    let mut cache = CACHE.lock().unwrap_or_else(PoisonError::into_inner);
    let (cached_version, index) = cache.entry(folder.into()).or_default();
    let listed = if folder.as_os_str().is_empty() { Path::new(".") } else { folder };
    let version = disk::folder_version(listed);
    if version.is_none() || version != *cached_version {
        (*cached_version, *index) = (version, Index::new());
        for entry in disk::list(listed).unwrap_or_default() {
            let path = folder.join(entry.file_name().unwrap_or_default());
            let matches = index.entry(lower_name(&path)).or_default();
            matches.insert(matches.partition_point(|twin| *twin < path), path);
        }
    }
    index.get(name).cloned().unwrap_or_default()
}

/// A file's name without its folder, in lower case.
pub fn lower_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().to_lowercase()
}
