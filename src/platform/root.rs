//! A small read-only virtual file system, through which `content` reads every file. A [`FileRoot`]
//! is the whole disk, a sandbox of one folder, or files in memory.
//!
//! Names are matched without regard to case, but an exact match is preferred.

use std::collections::BTreeMap;
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;
use std::{fs, io};

use super::files::{self, MAX_FILE_BYTES};
use super::{Error, Result, disk, error, letter_case};

/// A game's files in memory, by their paths from its folder, with `/` between the parts.
pub type MemoryFiles = BTreeMap<String, Vec<u8>>;

#[derive(Clone, Debug, Default)]
pub enum FileRoot {
    /// The user chose the file, so it may refer to any other.
    #[default]
    Anywhere,
    /// A game's folder, with which every path starts. No path may lead out of it.
    Folder(PathBuf),
    Memory(Arc<MemoryFiles>),
}

impl FileRoot {
    /// The bytes of a file. Only one that the user chose may be a pipe.
    pub fn read(&self, path: &Path) -> Result<Vec<u8>> {
        match self {
            FileRoot::Anywhere => files::read(path),
            _ => self.read_regular(path).map_err(Error::io("read", path)),
        }
    }

    /// The bytes of a file that another file refers to. An error is only the cause, without the
    /// path.
    pub fn read_referenced(&self, path: &Path) -> Result<Vec<u8>, String> {
        match self.read_regular(path) {
            Ok(bytes) if bytes.is_empty() => Err("it is empty".into()),
            read => read.map_err(|error| error::cause("read", &error)),
        }
    }

    /// `path` in the letter case that the file really has. If there is no such file, the case of
    /// its folder is still corrected.
    pub fn resolve_case(&self, path: &Path) -> PathBuf {
        let found = match self {
            FileRoot::Memory(files) => self.relative_name(path).ok().and_then(|name| {
                let alike = || files.keys().find(|other| letter_case::same(other, &name));
                if files.contains_key(&name) { Some(path.into()) } else { alike().map(Into::into) }
            }),
            _ if letter_case::exists(path) => Some(path.into()),
            _ => self.spellings(path).into_iter().next(),
        };
        found.unwrap_or_else(|| match (self, path.parent(), path.file_name()) {
            (FileRoot::Folder(game), Some(folder), Some(name)) if folder.starts_with(game) => {
                self.resolve_case(folder).join(name)
            }
            _ => path.into(),
        })
    }

    /// Every path on the disk that matches `path`. Linux can have both `tunes` and `Tunes`.
    pub fn spellings(&self, path: &Path) -> Vec<PathBuf> {
        let nearest = || path.ancestors().skip(1).find(|folder| disk::is_dir(folder));
        match self {
            FileRoot::Anywhere => letter_case::spellings(nearest().unwrap_or(Path::new("")), path),
            FileRoot::Folder(folder) => letter_case::spellings(folder, path),
            FileRoot::Memory(_) => Vec::new(),
        }
    }

    /// Whether the name is taken, even by something that cannot be read.
    pub fn has(&self, path: &Path) -> bool {
        let path = &self.resolve_case(path);
        match self {
            FileRoot::Memory(files) => {
                self.relative_name(path).is_ok_and(|name| files.contains_key(&name))
            }
            _ => disk::exists(path),
        }
    }

    /// The files that are directly in a folder.
    pub fn list(&self, folder: &Path) -> io::Result<Vec<PathBuf>> {
        let mut paths = Vec::new();
        match self {
            FileRoot::Anywhere => paths = disk::list(folder)?,
            FileRoot::Folder(_) => {
                for folder in self.spellings(folder).iter().filter(|it| disk::is_dir(it)) {
                    self.relative_name(folder)?;
                    paths.extend(disk::list(folder)?);
                }
            }
            FileRoot::Memory(files) => {
                let is_inside = |name: &&String| {
                    let parent = name.rsplit_once('/').unwrap_or_default().0;
                    letter_case::same(parent, &folder.to_string_lossy())
                };
                return Ok(files.keys().filter(is_inside).map(PathBuf::from).collect());
            }
        }
        paths.retain(|path| disk::size(path).is_ok());
        Ok(paths)
    }

    /// `path` relative to the root, as a key of [`MemoryFiles`]. This is the sandbox's check: it
    /// fails if the path leads outside by `..`, an absolute path or a symbolic link.
    pub fn relative_name(&self, path: &Path) -> io::Result<String> {
        let outside = || io::Error::other("it is outside the game's folder");
        let inside = match self {
            FileRoot::Folder(folder) => path.strip_prefix(folder).map_err(|_| outside())?,
            _ => path,
        };
        let mut parts = Vec::new();
        for part in inside.components() {
            match part {
                Component::Normal(name) => parts.push(name.to_string_lossy()),
                Component::CurDir => {}
                Component::ParentDir => _ = parts.pop().ok_or_else(outside)?,
                Component::RootDir | Component::Prefix(_) => return Err(outside()),
            }
        }
        // In the browser `canonicalize` always fails, and there are no links to check.
        if let FileRoot::Folder(folder) = self
            && let Ok(real) = fs::canonicalize(path)
            && !real.starts_with(fs::canonicalize(folder.join("."))?)
        {
            return Err(io::Error::other("it is a link that leads outside the game's folder"));
        }
        Ok(parts.join("/"))
    }

    /// Reads a regular file. A pipe or a device could block for ever, so neither is opened.
    pub fn read_regular(&self, path: &Path) -> io::Result<Vec<u8>> {
        let path = &self.resolve_case(path);
        match self {
            FileRoot::Anywhere => {}
            FileRoot::Folder(_) => _ = self.relative_name(path)?,
            FileRoot::Memory(files) => {
                let bytes = files.get(&self.relative_name(path)?);
                return bytes.cloned().ok_or(io::ErrorKind::NotFound.into());
            }
        }
        match disk::size(path)? {
            // Files in /proc report a size of 0, and reading some of them never ends.
            0 => Ok(Vec::new()),
            size if size > MAX_FILE_BYTES as u64 => {
                let limit = MAX_FILE_BYTES >> 20;
                Err(io::Error::other(format!("it is over the limit of {limit} MiB")))
            }
            _ => files::read(path).map_err(|error| match error {
                Error::Io(.., error) => error,
                other => io::Error::other(other.to_string()),
            }),
        }
    }
}
