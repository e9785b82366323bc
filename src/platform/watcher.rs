//! Watches files and folders for changes, for hot reloading, by polling them 25 times a second.
//!
//! Polling by path notices an editor that saves by renaming, and a file that is deleted and comes
//! back. A change is reported only after a poll in which nothing changed, so a half-written file is
//! not read.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::Seconds;
use super::disk::{self, FileVersion};
use super::root::FileRoot;

const POLL_INTERVAL: Seconds = 0.04;

/// A file's version (its modified time, length and the like), or a folder's entries.
type Snapshot = (Option<FileVersion>, Vec<PathBuf>);

fn snapshot(path: &Path) -> Snapshot {
    let path = &FileRoot::Anywhere.resolve_case(path);
    let version = disk::version(path);
    (version, if version.is_none() { disk::list(path).unwrap_or_default() } else { Vec::new() })
}

#[derive(Clone, Debug, Default)]
pub struct Watcher {
    files: BTreeMap<PathBuf, Snapshot>,
    last_poll: Seconds,
    /// Whether the last poll found a change.
    settling: bool,
}

impl Watcher {
    /// Watches `paths` and no others. A change to one that was already watched is not forgotten.
    pub fn watch(&mut self, paths: &[PathBuf]) {
        let mut old = std::mem::take(&mut self.files);
        for path in paths {
            let known = || old.remove(path).unwrap_or_else(|| snapshot(path));
            self.files.entry(path.clone()).or_insert_with(known);
        }
    }

    /// Makes the watcher report a change, as if a file had been saved.
    pub fn mark_changed(&mut self) {
        self.settling = true;
    }

    /// Whether a save has finished since this last returned true. Call it every frame.
    pub fn poll(&mut self, now: Seconds) -> bool {
        if (now - self.last_poll).abs() < POLL_INTERVAL {
            return false;
        }
        self.last_poll = now;
        let mut changed = false;
        for (path, old) in &mut self.files {
            changed |= std::mem::replace(old, snapshot(path)) != *old;
        }
        std::mem::replace(&mut self.settling, changed) && !changed
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    #[test]
    fn each_kind_of_save_is_reported_once_when_it_has_settled() {
        let folder = tempfile::tempdir().unwrap();
        let (path, temporary) = (folder.path().join("level"), folder.path().join("draft"));
        fs::write(&path, "P.").unwrap();
        let mut watcher = Watcher::default();
        watcher.watch(std::slice::from_ref(&path));
        let mut now = 0.0;
        let mut three_polls = || {
            [(); 3].map(|()| {
                now += 0.05;
                watcher.poll(now)
            })
        };
        assert_eq!(three_polls(), [false; 3]);

        fs::write(&path, "P..").unwrap();
        assert_eq!(three_polls(), [false, true, false]);
        fs::write(&temporary, "P...").unwrap();
        fs::rename(&temporary, &path).unwrap();
        assert_eq!(three_polls(), [false, true, false]);
        fs::remove_file(&path).unwrap();
        assert_eq!(three_polls(), [false, true, false]);
        fs::write(&path, "P").unwrap();
        assert_eq!(three_polls(), [false, true, false]);
    }
}
