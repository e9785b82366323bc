//! Exports a game as an executable: a copy of the running one with the game's zip appended. On
//! starting, `main` looks for such a zip at the end of its own file.

use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom};
use std::path::Path;

use super::{EXPORT_SIGNATURE, zip};
use crate::platform::root::MemoryFiles;
use crate::platform::{Error, Result};

/// The licences of everything that is linked into the program. assets/notices.py writes them.
pub const NOTICES: &str = include_str!("../../assets/LICENSES.txt");

/// The bytes of a program that plays this game.
pub fn with_game(files: &MemoryFiles) -> Result<Vec<u8>> {
    zip::check_limits(files)?;
    let path = std::env::current_exe().map_err(Error::io("find", Path::new("snap8")))?;
    let program = fs::read(&path).map_err(Error::io("read", &path))?;
    Ok(zip::append(program, files, EXPORT_SIGNATURE))
}

/// The game at the end of the running program, if that is an export.
pub fn attached() -> Result<Option<MemoryFiles>> {
    let Some(path) = std::env::current_exe().ok().filter(|path| ends_with_mark(path)) else {
        return Ok(None);
    };
    zip::unpack(&path, &fs::read(&path).map_err(Error::io("read", &path))?).map(Some)
}

/// Reads only the end of the file, since it runs at every start.
fn ends_with_mark(path: &Path) -> bool {
    let end = || -> io::Result<_> {
        let (mut file, mut end) = (File::open(path)?, [0; EXPORT_SIGNATURE.len()]);
        file.seek(SeekFrom::End(-(EXPORT_SIGNATURE.len() as i64)))?;
        file.read_exact(&mut end).map(|()| end)
    };
    path.is_file() && end().is_ok_and(|end| end == EXPORT_SIGNATURE.as_bytes())
}
