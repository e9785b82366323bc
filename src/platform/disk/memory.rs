//! The virtual disk of the browser build. It has the same functions as `system.rs`.
//!
//! The page holds every file (assets/web/engine/disk.js): levels, games, saves and downloads alike.
//! Nothing is cached here, so a read sees what another tab has just written. The requests are:
//!
//! | Request | Body | Response |
//! |---|---|---|
//! | `read` | A path | The file's bytes |
//! | `size` | A path | The file's length, or nothing if there is no such file |
//! | `list` | A folder's path | The names in it, with `/` between them |
//! | `version` | A path | A number that changes with the file or folder, or nothing if there is none |
//! | `write` | A path, a line break and the contents | Why it failed, if it did |
//! | `remove` | A path | |

use std::io::{self, Read};
use std::path::{Path, PathBuf};

use super::bridge;

/// Stands in for a modification time: it changes whenever the file does.
pub type FileVersion = u64;

fn request(kind: &str, path: &Path) -> String {
    bridge::request(kind, path.as_os_str().as_encoded_bytes())
}

/// Saves are in a folder at the top of the virtual disk.
pub fn config_dir() -> Option<PathBuf> {
    Some(PathBuf::new())
}

pub use config_dir as data_dir;

/// A screenshot or a GIF that is written at the top of the virtual disk becomes a download.
pub fn captures_dir() -> PathBuf {
    PathBuf::new()
}

pub fn open(path: &Path) -> io::Result<impl Read> {
    bytes(path).map(io::Cursor::new)
}

fn bytes(path: &Path) -> io::Result<Vec<u8>> {
    size(path).map(|_| bridge::request_bytes("read", path.as_os_str().as_encoded_bytes()))
}

/// The length of a file, in bytes.
pub fn size(path: &Path) -> io::Result<u64> {
    request("size", path).parse().map_err(|_| match is_dir(path) {
        true => io::ErrorKind::IsADirectory.into(),
        false => io::ErrorKind::NotFound.into(),
    })
}

/// A folder exists for as long as it holds a file.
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
    version(path).is_some()
}

pub fn version(path: &Path) -> Option<FileVersion> {
    request("version", path).parse().ok()
}

/// Always `None`, so that a folder's listing is never cached.
pub fn folder_version(_: &Path) -> Option<FileVersion> {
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

/// Does nothing: a folder here is only a part of its files' paths.
pub fn create_dir_all(_: &Path) -> io::Result<()> {
    Ok(())
}

/// Every path can be written.
pub fn try_writing_beside(_: &Path) -> io::Result<()> {
    Ok(())
}
