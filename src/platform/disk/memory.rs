//! The browser's files. It has the same functions as `system.rs`.
//!
//! The page holds them all (assets/web/files.js), and nothing is cached here, so a read sees what
//! another tab has just written. Its levels, games, saves and downloads are all just files.

use std::io::{self, Read};
use std::path::{Path, PathBuf};

use super::bridge;

/// Tells one version of a file from another.
pub type Stamp = u64;

fn request(kind: &str, path: &Path) -> String {
    bridge::request(kind, path.as_os_str().as_encoded_bytes())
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
    size(path).map(|_| bridge::request_bytes("read", path.as_os_str().as_encoded_bytes()))
}

/// The bytes in a file.
pub fn size(path: &Path) -> io::Result<u64> {
    request("size", path).parse().map_err(|_| match is_dir(path) {
        true => io::ErrorKind::IsADirectory.into(),
        false => io::ErrorKind::NotFound.into(),
    })
}

/// A folder is there for as long as it holds a file.
pub fn is_dir(path: &Path) -> bool {
    list(path).is_ok()
}

/// The files and folders that are directly in `folder`.
pub fn list(folder: &Path) -> io::Result<Vec<PathBuf>> {
    match request("list", folder) {
        names if names.is_empty() => Err(io::ErrorKind::NotFound.into()),
        names => Ok(names.split('/').map(|name| folder.join(name)).collect()),
    }
}

pub fn exists(path: &Path) -> bool {
    stamp(path).is_some()
}

pub fn stamp(path: &Path) -> Option<Stamp> {
    request("stamp", path).parse().ok()
}

/// A folder here has none.
pub fn folder_stamp(_: &Path) -> Option<Stamp> {
    None
}

pub fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let cause =
        bridge::request("write", [path.as_os_str().as_encoded_bytes(), b"\n", bytes].concat());
    if cause.is_empty() { Ok(()) } else { Err(io::Error::other(cause)) }
}

pub fn rename(from: &Path, to: &Path) -> io::Result<()> {
    replace(to, &bytes(from)?)?;
    request("remove", from);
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
