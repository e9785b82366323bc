//! Reading and writing users' files: bounded reads, atomic writes, errors that name the file.

use std::fs;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

pub use super::error::display_path;
use super::{Error, Result, disk};

/// The most bytes that are read from any file: 64 MiB.
pub const MAX_FILE_BYTES: usize = 64 << 20;

/// The bytes of a file. It stops at the limit, so an endless device is refused too.
pub fn read(path: &Path) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    disk::open(path)
        .and_then(|file| file.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes))
        .map_err(Error::io("read", path))?;
    if bytes.len() > MAX_FILE_BYTES {
        let limits = "16 MiB for a text level, 64 MiB for a cart, map or replay";
        return Err(Error::refused(path, format!("the file is over the limit: {limits}")));
    }
    Ok(bytes)
}

/// Whether two paths lead to one existing file.
pub fn is_same_file(a: &Path, b: &Path) -> bool {
    matches!((fs::canonicalize(a), fs::canonicalize(b)), (Ok(a), Ok(b)) if a == b)
}

/// The first of `name(1)`, `name(2)` and so on that does not exist yet.
pub fn free_name(name: impl Fn(u32) -> PathBuf) -> PathBuf {
    (1..).map(name).find(|path| !disk::exists(path)).unwrap_or_default()
}

/// Replaces a file atomically: a reader, or a crash, finds the old bytes or the new ones.
/// A symbolic link is followed, the permissions and if possible the owner are kept, and a
/// read-only file is refused. Another hard link to the file keeps the old bytes.
pub fn write_atomic(path: &Path, bytes: &[u8]) -> Result<()> {
    disk::replace(&fs::canonicalize(path).unwrap_or_else(|_| path.into()), bytes)
        .map_err(Error::io("write", path))
}

/// Whether a file could be written at `path`. It leaves nothing behind.
pub fn check_writable(path: &Path) -> Result<()> {
    let result = if path.is_dir() {
        Err(io::ErrorKind::IsADirectory.into())
    } else {
        disk::try_writing_beside(path)
    };
    result.map_err(Error::io("write", path))
}
