//! Where an export goes. Without `--overwrite` it replaces only an untouched export.

use std::env::consts::EXE_SUFFIX;
use std::fs;
use std::path::{Path, PathBuf, is_separator};

use crate::cli::overwrite::Overwrite;
use crate::content::game::{Game, LEVELS};
use crate::export::program::NOTICES;
use crate::export::untouched;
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
    overwrite: Overwrite,
}

impl Output {
    /// What `-o` asks for.
    pub fn new(asked: &Path, game: &Game, overwrite: Overwrite) -> Result<Output> {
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
        Ok(Output { kind, path, overwrite })
    }

    /// Refuses a place that holds someone's own file.
    pub fn check_free(&self) -> Result<()> {
        let mut folders = self.path.ancestors().skip(1).map(|it| it.components().as_path());
        if let Some(file) = folders.find(|folder| disk::exists(folder) && !folder.is_dir()) {
            let why = "this is here already, and is not a folder\nhelp: export to another name";
            return Err(Error::refused(file, why));
        }
        let is_missing = |folder: &&Path| !folder.join(".").exists();
        if let Some(outermost) = self.path.ancestors().skip(1).take_while(is_missing).last() {
            return files::check_writable(outermost);
        }
        let is_untouched = match self.kind {
            Kind::Program => untouched::is_program,
            Kind::Page => untouched::is_page,
            Kind::Zip => untouched::is_zip,
        };
        let is_replaceable = || fs::read(&self.path).is_ok_and(|old| is_untouched(&old));
        self.overwrite.check(&self.path, "an untouched export", is_replaceable)?;
        if self.kind == Kind::Program {
            let notices = self.path.with_file_name(NOTICES_FILE);
            self.overwrite.check(&notices, "as an export left it", || self.owns(&notices))?;
        }
        Ok(())
    }

    /// Whether the notices are as an export wrote them, with nothing added or taken out. If
    /// another version did, the program that it left has the same text in it.
    fn owns(&self, notices: &Path) -> bool {
        let text = files::read(notices).unwrap_or_default();
        let has =
            |program: &[u8], text: &[u8]| program.windows(text.len()).any(|part| part == text);
        let is_from_other_version =
            |old: Vec<u8>| has(&old, &text) && !has(&old, NOTICES.as_bytes());
        let heading = NOTICES.lines().next().unwrap_or_default();
        text == NOTICES.as_bytes()
            || (text.starts_with(heading.as_bytes())
                && fs::read(&self.path).is_ok_and(is_from_other_version))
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
