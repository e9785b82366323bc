//! Files in memory, for the browser. It has the same functions as `system.rs`.
//!
//! The web page puts files here and is told of every change, so saving, watching and editing need
//! no other code there: its text box, its local storage and its downloads are all just files.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use super::bridge;

/// Tells one version of a file from another.
pub type Stamp = u64;

#[derive(Default)]
struct Disk {
    files: BTreeMap<PathBuf, (Stamp, Vec<u8>)>,
    last_stamp: Stamp,
}

thread_local! {
    static DISK: RefCell<Disk> = RefCell::default();
}

/// Takes a file from the page: its path, a line break and its text.
pub fn receive(message: &str) {
    if let Some((path, text)) = message.split_once('\n') {
        put(Path::new(path), text.as_bytes());
    }
}

fn put(path: &Path, bytes: &[u8]) {
    DISK.with_borrow_mut(|disk| {
        disk.last_stamp += 1;
        disk.files.insert(path.into(), (disk.last_stamp, bytes.into()));
    });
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
    bridge::ask("write", [path.as_os_str().as_encoded_bytes(), b"\n", bytes].concat());
    Ok(())
}

pub fn rename(from: &Path, to: &Path) -> io::Result<()> {
    replace(to, &bytes(from)?)?;
    DISK.with_borrow_mut(|disk| disk.files.remove(from));
    bridge::ask("remove", from.as_os_str().as_encoded_bytes());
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
