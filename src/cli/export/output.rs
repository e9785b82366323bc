//! Where an export goes. It replaces an earlier export, and nothing else.

use std::env::consts::EXE_SUFFIX;
use std::fs;
use std::path::{Path, PathBuf, is_separator};

use crate::platform::export::program::{NOTICES, is_export};
use crate::platform::game::{Game, LEVELS};
use crate::platform::{Error, Result, disk, files};

const NOTICES_FILE: &str = "LICENSES.txt";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Program,
    Page,
    Zip,
}

pub struct Output {
    pub kind: Kind,
    /// The file that plays the game.
    pub path: PathBuf,
}

impl Output {
    /// What `-o` asks for.
    pub fn new(asked: &Path, game: &Game) -> Result<Output> {
        let is_folder = asked.to_string_lossy().ends_with(is_separator);
        let ending = asked.extension().filter(|_| !is_folder).unwrap_or_default();
        let kind = match &ending.to_string_lossy().to_lowercase()[..] {
            "html" | "htm" => Kind::Page,
            "zip" => Kind::Zip,
            ending if ending.is_empty() || asked.is_dir() => Kind::Program,
            _ => {
                let why = "cannot tell what to make\n\
                           help: end the name with `/` for a program, `.html` or `.zip`";
                return Err(Error::refused(asked, why));
            }
        };
        let path = match kind {
            Kind::Program => asked.join(program_name(game)),
            Kind::Page | Kind::Zip => asked.into(),
        };
        if files::is_same_file(folder_of(&path), &game.folder.join(LEVELS)) {
            let why = "that is among the game's levels, and would be taken for one\n\
                       help: name another folder";
            return Err(Error::refused(asked, why));
        }
        Ok(Output { kind, path })
    }

    /// Refuses a place that holds someone's own file.
    pub fn check_free(&self) -> Result<()> {
        let refuse = |path| {
            let why = "this is here already, and is not what an export left\n\
                       help: move it, or export to another name";
            Err(Error::refused(path, why))
        };
        let notices = self.path.with_file_name(NOTICES_FILE);
        let mut folders = self.path.ancestors().skip(1).map(|it| it.components().as_path());
        if let Some(file) = folders.find(|folder| disk::exists(folder) && !folder.is_dir()) {
            refuse(file)
        } else if disk::exists(&self.path) && !is_export(&self.path) {
            refuse(&self.path)
        } else if self.kind == Kind::Program && disk::exists(&notices) && !self.owns(&notices) {
            refuse(&notices)
        } else {
            Ok(())
        }
    }

    /// Whether the notices are as an export wrote them, with nothing of the maker's added. If
    /// another version did, the program that it left has the same text in it.
    fn owns(&self, notices: &Path) -> bool {
        let text = disk::size(notices).ok().and_then(|_| files::read(notices).ok());
        let text = text.unwrap_or_default();
        let is_in = |program: Vec<u8>| program.windows(text.len()).any(|part| part == text);
        let heading = NOTICES.lines().next().unwrap_or_default();
        text == NOTICES.as_bytes()
            || (text.starts_with(heading.as_bytes()) && fs::read(&self.path).is_ok_and(is_in))
    }

    pub fn write(&self, bytes: &[u8]) -> Result<()> {
        // Again, because solving may have taken minutes.
        self.check_free()?;
        let folder = folder_of(&self.path);
        disk::create_dir_all(folder).map_err(Error::io("create", folder))?;
        if self.kind == Kind::Program {
            files::write_atomic(&folder.join(NOTICES_FILE), NOTICES.as_bytes())?;
        }
        files::write_atomic(&self.path, bytes)?;
        #[cfg(unix)]
        if self.kind == Kind::Program {
            make_runnable(&self.path).map_err(Error::io("write", &self.path))?;
        }
        Ok(())
    }
}

/// Lets whoever may read the file run it.
#[cfg(unix)]
fn make_runnable(path: &Path) -> std::io::Result<()> {
    use std::os::unix::fs::PermissionsExt;
    let mode = fs::metadata(path)?.permissions().mode();
    fs::set_permissions(path, fs::Permissions::from_mode(mode | (mode & 0o444) >> 2))
}

/// The name of the game's folder. Unlike the title, it is sure to suit a file, and seldom changes.
fn program_name(game: &Game) -> std::ffi::OsString {
    let folder = game.folder.join(".").canonicalize().unwrap_or_default();
    let mut name = folder.file_name().unwrap_or("game".as_ref()).to_owned();
    name.push(EXE_SUFFIX);
    name
}

fn folder_of(file: &Path) -> &Path {
    file.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}
