//! What a game's progress is kept under, so that no other game can overwrite it.
//!
//! A record's key is `ID/TITLE/LEVEL`. So a copy of a game under a new title has records of its
//! own even if it has kept the id. Games with no id are told apart by their folders' places.

use std::cell::RefCell;

use super::{Game, GameLevel, Role};
use crate::content::file_cache::{FileCache, Version};
use crate::content::source::LevelSource;

/// How the id starts that a game is given if its manifest has none.
const UNNAMED: &str = "folder-";

thread_local! {
    /// The hash of each level's file. All the levels of a project have the same file.
    static FILE_HASHES: RefCell<FileCache<u64>> = const { RefCell::new(FileCache::new()) };
}

impl Game {
    pub(super) fn find_id(&self) -> String {
        if !self.manifest.id.is_empty() {
            return self.manifest.id.clone();
        }
        let place = self.folder.join(".").canonicalize().unwrap_or_else(|_| self.folder.clone());
        format!("{UNNAMED}{:016x}", fnv(FNV_START, place.as_os_str().as_encoded_bytes()))
    }

    /// The key of the level that has `name` in this game.
    pub(super) fn key(&self, name: &str) -> String {
        match self.role {
            Role::Campaign => name.into(),
            _ => format!("{}/{}/{name}", self.id, self.title_in_keys()),
        }
    }

    fn title_in_keys(&self) -> String {
        self.manifest.title.replace('/', " ")
    }

    /// Its path from snap8's folder of saves. Games with no id share one, in which a game that
    /// has been moved can find its records.
    pub fn progress_file(&self) -> String {
        match self.role {
            Role::Campaign => "progress.json".into(),
            _ if self.id.starts_with(UNNAMED) => "games/progress.json".into(),
            _ => format!("games/progress-{}.json", self.id),
        }
    }

    /// Whether a key that none of its levels has could once have been one of theirs.
    pub fn may_inherit(&self, key: &str) -> bool {
        let mut parts = key.split('/');
        let is_akin = parts.next() == Some(&self.id) || parts.next() == Some(&self.title_in_keys());
        is_akin && self.levels.iter().all(|level| level.key != key)
    }
}

impl GameLevel {
    /// It stays the same when the level's file is renamed.
    pub fn fingerprint(&self) -> Option<String> {
        let LevelSource { root, path, options, .. } = &self.source;
        let version = Version::of(root, path);
        let of_file = FILE_HASHES.with_borrow_mut(|cache| {
            cache.get(path, &version).or_else(|| {
                let hash = fnv(FNV_START, &root.read(path).ok()?);
                cache.insert(path, version, hash, size_of_val(&hash));
                Some(hash)
            })
        })?;
        let part = options.level.as_deref().unwrap_or_default();
        Some(format!("{:016x}", fnv(of_file, part.as_bytes())))
    }
}

const FNV_START: u64 = 0xcbf2_9ce4_8422_2325;

/// Adds `bytes` to an FNV-1a hash. It is stored, so it must not change with the build, as the
/// standard library's may.
fn fnv(hash: u64, bytes: &[u8]) -> u64 {
    bytes.iter().fold(hash, |hash, &byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3))
}
