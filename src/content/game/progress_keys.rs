//! The keys under which `app::saves` stores a game's progress, chosen so that no other game can
//! overwrite it. They are in users' save files, so they must never change.
//!
//! A level's key is `ID/TITLE/LEVEL`, or just `LEVEL` in the campaign. So a copy of a game under a
//! new title has its own progress even if it kept the id. A game with no id gets one from its
//! folder's path. When a key changes, the old record is found again by [`GameLevel::fingerprint`].

use std::cell::RefCell;

use super::{Game, GameKind, GameLevel};
use crate::content::file_cache::{CacheStamp, FileCache};
use crate::content::source::LevelSource;

/// The prefix of the id of a game whose manifest has none.
const GENERATED_ID_PREFIX: &str = "folder-";

thread_local! {
    /// The hash of each level's file. All the levels of an LDtk project share one file.
    static FILE_HASHES: RefCell<FileCache<u64>> = const { RefCell::new(FileCache::new()) };
}

impl Game {
    pub(super) fn find_id(&self) -> String {
        if !self.manifest.id.is_empty() {
            return self.manifest.id.clone();
        }
        let path = self.folder.join(".").canonicalize().unwrap_or_else(|_| self.folder.clone());
        format!(
            "{GENERATED_ID_PREFIX}{:016x}",
            fnv(FNV_OFFSET_BASIS, path.as_os_str().as_encoded_bytes())
        )
    }

    /// The key of the level that has `name` in this game.
    pub(super) fn key(&self, name: &str) -> String {
        match self.kind {
            GameKind::Campaign => name.into(),
            _ => format!("{}/{}/{name}", self.id, self.title_in_keys()),
        }
    }

    fn title_in_keys(&self) -> String {
        self.manifest.title.replace('/', " ")
    }

    /// The save file's path, relative to snap8's data folder. Games with no id share one file, so
    /// that a game that has been moved can still find its records.
    pub fn progress_file(&self) -> String {
        match self.kind {
            GameKind::Campaign => "progress.json".into(),
            _ if self.id.starts_with(GENERATED_ID_PREFIX) => "games/progress.json".into(),
            _ => format!("games/progress-{}.json", self.id),
        }
    }

    /// Whether `key` may have belonged to one of this game's levels before a rename or a move: no
    /// level has it now, but its id or its title is this game's.
    pub fn could_be_old_key(&self, key: &str) -> bool {
        let mut parts = key.split('/');
        let is_related =
            parts.next() == Some(&self.id) || parts.next() == Some(&self.title_in_keys());
        is_related && !self.level_keys.contains(key)
    }
}

impl GameLevel {
    /// A hash of the level's file, and of its name in an LDtk project. Renaming the file keeps it.
    pub fn fingerprint(&self) -> Option<String> {
        let LevelSource { root, path, options, .. } = &self.source;
        let version = CacheStamp::of(root, path);
        let file_hash = FILE_HASHES.with_borrow_mut(|cache| {
            cache.get(path, &version).or_else(|| {
                let hash = fnv(FNV_OFFSET_BASIS, &root.read(path).ok()?);
                cache.insert(path, version, hash, size_of_val(&hash));
                Some(hash)
            })
        })?;
        let name_in_project = options.level.as_deref().unwrap_or_default();
        Some(format!("{:016x}", fnv(file_hash, name_in_project.as_bytes())))
    }
}

const FNV_OFFSET_BASIS: u64 = 0xcbf2_9ce4_8422_2325;

/// Adds `bytes` to an FNV-1a hash. The result is saved, so the standard library's hasher will not
/// do: it may change between Rust versions.
fn fnv(hash: u64, bytes: &[u8]) -> u64 {
    bytes.iter().fold(hash, |hash, &byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3))
}
