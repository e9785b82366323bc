//! Finds files whatever the case of their names' letters, as Windows and macOS do, so that a folder
//! gives the same game on Linux.

use std::collections::BTreeMap;
use std::path::{Component, Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use super::disk::{self, Stamp};
use super::listing::lower_name;

/// The most spellings of one path that are followed. Links could make them countless.
const MAX_SPELLINGS: usize = 8;

/// Whether two names differ in no more than case.
pub fn same(a: &str, b: &str) -> bool {
    a.eq_ignore_ascii_case(b) || !a.is_ascii() && a.to_lowercase() == b.to_lowercase()
}

pub fn exists(path: &Path) -> bool {
    disk::exists(path) || disk::is_dir(path)
}

/// Everything on the disk that `path` names, if case is ignored in the part after `base`.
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

/// Each map looks for a side file that it may not have, so a folder is listed once for each change.
fn entries_named(folder: &Path, name: &str) -> Vec<PathBuf> {
    static CACHE: Mutex<BTreeMap<PathBuf, (Option<Stamp>, Index)>> = Mutex::new(BTreeMap::new());
    let mut cache = CACHE.lock().unwrap_or_else(PoisonError::into_inner);
    let (known, index) = cache.entry(folder.into()).or_default();
    let listed = if folder.as_os_str().is_empty() { Path::new(".") } else { folder };
    let stamp = disk::folder_stamp(listed);
    if stamp.is_none() || stamp != *known {
        (*known, *index) = (stamp, Index::new());
        for entry in disk::list(listed).unwrap_or_default() {
            let path = folder.join(entry.file_name().unwrap_or_default());
            let twins = index.entry(lower_name(&path)).or_default();
            twins.insert(twins.partition_point(|twin| *twin < path), path);
        }
    }
    index.get(name).cloned().unwrap_or_default()
}
