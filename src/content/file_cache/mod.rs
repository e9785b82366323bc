//! Parsed files, kept until they change, so that levels which share a file do not each parse it.

use std::collections::BTreeMap;
use std::mem;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Weak};

use crate::platform::disk::{self, FileVersion};
use crate::platform::root::{FileRoot, MemoryFiles};

/// The bytes of memory at which a generation of the cache is full.
const GENERATION_BYTES: usize = 32 << 20;

/// Tells one version of a file from another. Take it before reading the file, so that a save
/// in between is not missed.
pub enum CacheStamp {
    /// The same metadata by which the watcher notices a save.
    OnDisk(FileVersion),
    /// Files in memory never change, so the identity of the whole set is enough.
    InMemory(Weak<MemoryFiles>),
    /// A pipe, or a file that is missing or out of the game's reach. It is never cached.
    Unknown,
}

impl CacheStamp {
    pub fn of(root: &FileRoot, path: &Path) -> CacheStamp {
        match root {
            FileRoot::Memory(files) => CacheStamp::InMemory(Arc::downgrade(files)),
            FileRoot::Folder(_) if root.relative_name(path).is_err() => CacheStamp::Unknown,
            _ => disk::version(path).map_or(CacheStamp::Unknown, CacheStamp::OnDisk),
        }
    }

    fn is(&self, other: &CacheStamp) -> bool {
        match (self, other) {
            (CacheStamp::OnDisk(a), CacheStamp::OnDisk(b)) => a == b,
            (CacheStamp::InMemory(a), CacheStamp::InMemory(b)) => a.ptr_eq(b),
            _ => false,
        }
    }
}

struct Entry<T> {
    version: CacheStamp,
    value: T,
    bytes: usize,
}

/// An approximate LRU cache, in two generations. An entry that is used moves to `recent`. When that
/// is full it becomes `older`, and whatever was still in `older` is dropped.
pub struct FileCache<T> {
    recent: BTreeMap<PathBuf, Entry<T>>,
    older: BTreeMap<PathBuf, Entry<T>>,
    recent_bytes: usize,
}

impl<T: Clone> FileCache<T> {
    pub const fn new() -> FileCache<T> {
        FileCache { recent: BTreeMap::new(), older: BTreeMap::new(), recent_bytes: 0 }
    }

    /// The value cached for this version of the file. Any other version is dropped.
    pub fn get(&mut self, path: &Path, version: &CacheStamp) -> Option<T> {
        let recent = self.recent.remove(path).inspect(|entry| self.recent_bytes -= entry.bytes);
        let entry = recent.or_else(|| self.older.remove(path))?;
        let value = entry.version.is(version).then(|| entry.value.clone())?;
        self.keep(path, entry);
        Some(value)
    }

    /// Keeps `value`, which holds `bytes` of memory, after [`FileCache::get`] has found nothing.
    pub fn insert(&mut self, path: &Path, version: CacheStamp, value: T, bytes: usize) {
        if self.recent_bytes > GENERATION_BYTES {
            (self.older, self.recent_bytes) = (mem::take(&mut self.recent), 0);
        }
        self.keep(path, Entry { version, value, bytes });
    }

    fn keep(&mut self, path: &Path, entry: Entry<T>) {
        self.recent_bytes += entry.bytes;
        self.recent.insert(path.into(), entry);
    }
}

#[cfg(all(test, feature = "import"))]
mod tests;
