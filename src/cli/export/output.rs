//! Where `snap8 export` writes. Without `--overwrite` it replaces only an *untouched* export: one
//! that nobody has changed since it was written.

use std::env::consts::EXE_SUFFIX;
use std::fs;
use std::path::{Path, PathBuf, is_separator};

use crate::cli::overwrite::Overwrite;
use crate::content::game::{Game, LEVELS};
use crate::export::program::NOTICES;
use crate::export::unmodified;
use crate::platform::{Error, Result, disk, files};

/// The licence notices, which go beside an exported program.
const NOTICES_FILE: &str = "LICENSES.txt";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Format {
    Program,
    Page,
    Zip,
}

pub struct Output {
    pub format: Format,
    /// The file that plays the game.
    pub path: PathBuf,
    overwrite: Overwrite,
}

impl Output {
    /// What `-o` asks for.
    pub fn new(requested: &Path, game: &Game, overwrite: Overwrite) -> Result<Output> {
        let is_folder = requested.to_string_lossy().ends_with(is_separator);
        let extension = requested.extension().filter(|_| !is_folder).unwrap_or_default();
        let format = match &extension.to_string_lossy().to_lowercase()[..] {
            "html" | "htm" => Format::Page,
            "zip" => Format::Zip,
            extension if extension.is_empty() || requested.is_dir() => Format::Program,
            _ => {
                let why = "cannot tell what to make\n\
                           help: end the name with `/` for a program, `.html` or `.zip`";
                return Err(Error::refused(requested, why));
            }
        };
        let path = match format {
            Format::Program => requested.join(program_name(game)),
            Format::Page | Format::Zip => requested.into(),
        };
        if files::is_same_file(folder_of(&path), &game.folder.join(LEVELS)) {
            let why = "that is among the game's levels, and would be taken for one\n\
                       help: name another folder";
            return Err(Error::refused(requested, why));
        }
        Ok(Output { format, path, overwrite })
    }

    /// Refuses a path that cannot be written, or that holds a file of the user's own.
    pub fn check_writable(&self) -> Result<()> {
        let mut folders = self.path.ancestors().skip(1).map(|it| it.components().as_path());
        if let Some(file) = folders.find(|folder| disk::exists(folder) && !folder.is_dir()) {
            let why = "this is here already, and is not a folder\nhelp: export to another name";
            return Err(Error::refused(file, why));
        }
        let is_missing = |folder: &&Path| !folder.join(".").exists();
        if let Some(outermost) = self.path.ancestors().skip(1).take_while(is_missing).last() {
            return files::check_writable(outermost);
        }
        let is_untouched = match self.format {
            Format::Program => unmodified::is_program,
            Format::Page => unmodified::is_page,
            Format::Zip => unmodified::is_zip,
        };
        let is_replaceable = || fs::read(&self.path).is_ok_and(|old| is_untouched(&old));
        self.overwrite.check(&self.path, "an untouched export", is_replaceable)?;
        if self.format == Format::Program {
            let notices = self.path.with_file_name(NOTICES_FILE);
            self.overwrite
                .check(&notices, "as an export left it", || self.are_notices_untouched(&notices))?;
        }
        Ok(())
    }

    /// Whether the notices are as an export wrote them, with nothing added or taken out. Notices
    /// from another version of snap8 are recognised by their copy inside the program beside them.
    fn are_notices_untouched(&self, notices: &Path) -> bool {
        let text = files::read(notices).unwrap_or_default();
        let contains =
            |program: &[u8], text: &[u8]| program.windows(text.len()).any(|part| part == text);
        let is_from_other_version =
            |old: Vec<u8>| contains(&old, &text) && !contains(&old, NOTICES.as_bytes());
        let heading = NOTICES.lines().next().unwrap_or_default();
        text == NOTICES.as_bytes()
            || (text.starts_with(heading.as_bytes())
                && fs::read(&self.path).is_ok_and(is_from_other_version))
    }

    pub fn write(&self, bytes: &[u8]) -> Result<()> {
        // The check is made again, because solving may have taken minutes.
        self.check_writable()?;
        let folder = folder_of(&self.path);
        disk::create_dir_all(folder).map_err(Error::io("create", folder))?;
        if self.format == Format::Program {
            files::write_atomic(&folder.join(NOTICES_FILE), NOTICES.as_bytes())?;
        }
        files::write_atomic(&self.path, bytes)?;
        #[cfg(unix)]
        if self.format == Format::Program {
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

/// The program is named after the game's folder. Unlike the title, that is sure to be a valid file
/// name, and seldom changes.
fn program_name(game: &Game) -> std::ffi::OsString {
    let folder = game.folder.join(".").canonicalize().unwrap_or_default();
    let mut name = folder.file_name().unwrap_or("game".as_ref()).to_owned();
    name.push(EXE_SUFFIX);
    name
}

fn folder_of(file: &Path) -> &Path {
    file.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}
