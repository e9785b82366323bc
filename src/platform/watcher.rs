//! Notices when files are saved, or come to a folder or leave it, by looking a few times a second.
//!
//! Looking by name sees a save by rename, and a file that goes and comes back. A change counts
//! once the file has been still for one look, so that a half-written save is not read.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::Seconds;
use super::disk::{self, Stamp};
use super::root::FileRoot;

const LOOK_EVERY: Seconds = 0.04;

/// A file's stamp, or what is in a folder.
type Look = (Option<Stamp>, Vec<PathBuf>);

fn look(path: &Path) -> Look {
    let path = &FileRoot::Anywhere.find(path);
    let stamp = disk::stamp(path);
    (stamp, if stamp.is_none() { disk::list(path).unwrap_or_default() } else { Vec::new() })
}

#[derive(Clone, Debug, Default)]
pub struct Watcher {
    files: BTreeMap<PathBuf, Look>,
    last_look: Seconds,
    /// Whether the last look found a change.
    settling: bool,
}

impl Watcher {
    /// Watches `paths` and no others. A change to one that was already watched is not forgotten.
    pub fn follow(&mut self, paths: &[PathBuf]) {
        let mut old = std::mem::take(&mut self.files);
        for path in paths {
            let known = || old.remove(path).unwrap_or_else(|| look(path));
            self.files.entry(path.clone()).or_insert_with(known);
        }
    }

    /// Counts as a save.
    pub fn touch(&mut self) {
        self.settling = true;
    }

    /// Whether a save has finished since the last time that this said so.
    pub fn poll(&mut self, now: Seconds) -> bool {
        if (now - self.last_look).abs() < LOOK_EVERY {
            return false;
        }
        self.last_look = now;
        let mut changed = false;
        for (path, old) in &mut self.files {
            changed |= std::mem::replace(old, look(path)) != *old;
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
        let (path, draft) = (folder.path().join("level"), folder.path().join("draft"));
        fs::write(&path, "P.").unwrap();
        let mut watcher = Watcher::default();
        watcher.follow(std::slice::from_ref(&path));
        let mut now = 0.0;
        let mut three_looks = || {
            [(); 3].map(|()| {
                now += 0.05;
                watcher.poll(now)
            })
        };
        assert_eq!(three_looks(), [false; 3]);

        fs::write(&path, "P..").unwrap();
        assert_eq!(three_looks(), [false, true, false]);
        fs::write(&draft, "P...").unwrap();
        fs::rename(&draft, &path).unwrap();
        assert_eq!(three_looks(), [false, true, false]);
        fs::remove_file(&path).unwrap();
        assert_eq!(three_looks(), [false, true, false]);
        fs::write(&path, "P").unwrap();
        assert_eq!(three_looks(), [false, true, false]);
    }
}
