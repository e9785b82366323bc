//! Files in memory, for the browser. It has the same functions as `system.rs`.
//!
//! The web page puts files here and is told of every change, so saving, watching and editing need
//! no other code there: its text box, its local storage and its downloads are all just files.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

/// Tells one version of a file from another.
pub type Stamp = u64;

/// A file's path and its new bytes, or `None` if it has gone.
pub type Change = (PathBuf, Option<Vec<u8>>);

#[derive(Default)]
struct Disk {
    files: BTreeMap<PathBuf, (Stamp, Vec<u8>)>,
    last_stamp: Stamp,
    changes: Vec<Change>,
}

thread_local! {
    static DISK: RefCell<Disk> = RefCell::default();
}

/// Sets a file from outside the program. That is not a change to report.
pub fn put(path: &Path, bytes: &[u8]) {
    DISK.with_borrow_mut(|disk| {
        disk.last_stamp += 1;
        disk.files.insert(path.into(), (disk.last_stamp, bytes.into()));
    });
}

/// What the program has done to files since the last call, in order.
pub fn take_changes() -> Vec<Change> {
    DISK.with_borrow_mut(|disk| std::mem::take(&mut disk.changes))
}

pub fn config_dir() -> Option<PathBuf> {
    Some(PathBuf::new())
}

pub use config_dir as data_dir;

pub fn captures_dir() -> PathBuf {
    PathBuf::new()
}

pub fn open(path: &Path) -> io::Result<impl Read> {
    bytes(path).map(io::Cursor::new)
}

fn bytes(path: &Path) -> io::Result<Vec<u8>> {
    let bytes = DISK.with_borrow(|disk| disk.files.get(path).map(|file| file.1.clone()));
    bytes.ok_or(io::ErrorKind::NotFound.into())
}

pub fn exists(path: &Path) -> bool {
    stamp(path).is_some()
}

pub fn stamp(path: &Path) -> Option<Stamp> {
    DISK.with_borrow(|disk| disk.files.get(path).map(|file| file.0))
}

pub fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    put(path, bytes);
    DISK.with_borrow_mut(|disk| disk.changes.push((path.into(), Some(bytes.into()))));
    Ok(())
}

pub fn rename(from: &Path, to: &Path) -> io::Result<()> {
    replace(to, &bytes(from)?)?;
    DISK.with_borrow_mut(|disk| {
        disk.files.remove(from);
        disk.changes.push((from.into(), None));
    });
    Ok(())
}

/// A folder here is only part of a name.
pub fn create_dir_all(_: &Path) -> io::Result<()> {
    Ok(())
}

/// Every name can be written.
pub fn try_writing_beside(_: &Path) -> io::Result<()> {
    Ok(())
}
