//! Raw file operations on the desktop. `memory.rs` has the same functions for the browser.

pub use std::fs::create_dir_all;
use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

pub use dirs::{config_dir, data_dir};

/// Metadata that every save changes: the modified time, the length and, on Unix, the inode's number
/// and change time.
pub type FileVersion = (Option<SystemTime>, u64, [i64; 3]);

/// Where screenshots go: the desktop, as in PICO-8, or the current folder if there is no desktop.
pub fn captures_dir() -> PathBuf {
    dirs::desktop_dir().filter(|desktop| desktop.is_dir()).unwrap_or_default()
}

pub fn open(path: &Path) -> io::Result<impl Read> {
    retry_while_locked(&[SHARING_VIOLATION], || File::open(path))
}

pub fn rename(from: &Path, to: &Path) -> io::Result<()> {
    retry_while_locked(&[SHARING_VIOLATION, ACCESS_DENIED], || fs::rename(from, to))
}

/// Windows' error for a file that another program has open.
const SHARING_VIOLATION: i32 = 32;
/// Its error for renaming over such a file.
const ACCESS_DENIED: i32 = 5;

/// On Windows a virus scanner, an indexer or a sync client locks a file for a moment after it
/// changes. So `operation` is repeated, for up to three seconds, while it fails with one of `codes`.
fn retry_while_locked<T>(codes: &[i32], operation: impl Fn() -> io::Result<T>) -> io::Result<T> {
    const RETRIES: u32 = if cfg!(windows) { 150 } else { 0 };
    const PAUSE: Duration = Duration::from_millis(20);
    let is_locked = |error: &io::Error| error.raw_os_error().is_some_and(|it| codes.contains(&it));
    let mut retries_left = RETRIES;
    loop {
        match operation() {
            Err(error) if is_locked(&error) && retries_left > 0 => retries_left -= 1,
            result => return result,
        }
        std::thread::sleep(PAUSE);
    }
}

/// Whether the name is taken, even by a link that leads nowhere.
pub fn exists(path: &Path) -> bool {
    path.symlink_metadata().is_ok()
}

pub fn is_dir(path: &Path) -> bool {
    path.is_dir()
}

/// The files and folders that are directly in a folder.
pub fn list(folder: &Path) -> io::Result<Vec<PathBuf>> {
    fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect()
}

/// The length of an ordinary file, in bytes.
pub fn size(path: &Path) -> io::Result<u64> {
    match fs::metadata(path)? {
        metadata if metadata.is_file() => Ok(metadata.len()),
        metadata if metadata.is_dir() => Err(io::ErrorKind::IsADirectory.into()),
        _ => Err(io::Error::other("it is not an ordinary file")),
    }
}

/// `None` if the file is not there.
pub fn version(path: &Path) -> Option<FileVersion> {
    // A pipe can be read only once, so it is not watched.
    let data = fs::metadata(path).ok().filter(|data| data.is_file())?;
    // These tell two saves apart even if their lengths and modified times are equal.
    #[cfg(unix)]
    let identity = {
        use std::os::unix::fs::MetadataExt;
        [data.ino() as i64, data.ctime(), data.ctime_nsec()]
    };
    #[cfg(not(unix))]
    let identity = [0; 3];
    Some((data.modified().ok(), data.len(), identity))
}

/// Changes when an entry is added to the folder, removed or renamed.
/// It is `None` just after a change, since a second one
/// within the same tick of the file system's clock would not show.
pub fn folder_version(folder: &Path) -> Option<FileVersion> {
    const CLOCK_RESOLUTION: Duration = Duration::from_millis(20);
    let modified = fs::metadata(folder).ok()?.modified().ok()?;
    let age = modified.elapsed().unwrap_or_else(|ahead| ahead.duration());
    (age > CLOCK_RESOLUTION).then_some((Some(modified), 0, [0; 3]))
}

/// Writes a temporary file and renames it over `path`.
pub fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let old = fs::metadata(path).ok();
    match &old {
        // A terminal or a pipe is written to, not replaced.
        Some(old) if !old.is_file() => return fs::write(path, bytes),
        Some(old) if old.permissions().readonly() => {
            return Err(io::Error::other("it is read-only"));
        }
        _ => {}
    }
    let temporary = temporary_beside(path)?;
    // Not through `temporary` itself, which would put its own name in an error.
    let mut file = temporary.as_file();
    if let Some(old) = old {
        #[cfg(unix)]
        {
            use std::os::unix::fs::{MetadataExt, fchown};
            // Only root may give a file away. Anyone may keep a group that they are in.
            let _ = fchown(file, Some(old.uid()), None);
            let _ = fchown(file, None, Some(old.gid()));
        }
        file.set_permissions(old.permissions())?;
    }
    file.write_all(bytes)?;
    file.sync_all()?;
    let mut temporary = temporary.into_temp_path();
    rename(&temporary, path)?;
    temporary.disable_cleanup(true);
    Ok(())
}

/// A temporary file in the same folder as `path`. It is created with `File::create_new`, so that it
/// gets a normal file's permissions and not a temporary file's private ones.
fn temporary_beside(path: &Path) -> io::Result<tempfile::NamedTempFile> {
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
    tempfile::Builder::new()
        .prefix(".snap8-")
        .make_in(folder.unwrap_or(Path::new(".")), |path| File::create_new(path))
}

/// Checks that a file can be created in `path`'s folder.
pub fn try_writing_beside(path: &Path) -> io::Result<()> {
    temporary_beside(path).map(drop)
}
