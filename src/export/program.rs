//! Exports a game as an executable: a copy of the running one with the game's zip appended. On
//! starting, `main` looks for such a zip in its own file.
//!
//! Other tools change an executable's end: signing appends to it, and `strip` cuts the zip off. So
//! the copy also has a flag set among its constants, which tells it that there is a game to find.

use std::fs::{self, File};
use std::hint::black_box;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::Path;

use super::{EXPORT_SIGNATURE, zip};
use crate::platform::root::MemoryFiles;
use crate::platform::{Error, Result};

/// The licences of everything that is linked into the program. assets/notices.py writes them.
pub const NOTICES: &str = include_str!("../../assets/LICENSES.txt");

/// The last byte is the flag, and the text finds it in the file. It is read through `black_box`,
/// or the compiler would take it for a constant.
static EXPORT_FLAG: [u8; 28] = *b"snap8 has a game appended: N";
const FLAG_AT: usize = 27;

/// The bytes of a program that plays this game.
pub fn with_game(files: &MemoryFiles) -> Result<Vec<u8>> {
    zip::check_limits(files)?;
    let path = std::env::current_exe().map_err(Error::io("find", Path::new("snap8")))?;
    let mut program = fs::read(&path).map_err(Error::io("read", &path))?;
    // macOS would not run a changed copy, since its linker signs every program.
    if !cfg!(target_os = "macos") {
        set_export_flag(&mut program);
    }
    if cfg!(windows) {
        set_gui_subsystem(&mut program);
    }
    Ok(zip::append(program, files, EXPORT_SIGNATURE))
}

fn set_export_flag(program: &mut [u8]) {
    let flag = black_box(&EXPORT_FLAG);
    if let Some(at) = program.windows(flag.len()).position(|bytes| bytes == flag) {
        program[at + FLAG_AT] = b'Y';
    }
}

/// Tells Windows to open no console for the program. snap8 itself needs one for its commands.
fn set_gui_subsystem(program: &mut [u8]) {
    /// Where the file gives the offset of its PE header.
    const HEADER_POINTER_AT: usize = 0x3c;
    /// From that header's start, in 32-bit and 64-bit programs alike.
    const SUBSYSTEM_AT: usize = 0x5c;
    const WINDOWS_GUI: u8 = 2;
    let header = u32::from_le_bytes(std::array::from_fn(|at| program[HEADER_POINTER_AT + at]));
    program[header as usize + SUBSYSTEM_AT] = WINDOWS_GUI;
}

/// The game in the running program's file, if that is an export.
pub fn attached() -> Result<Option<MemoryFiles>> {
    let path = std::env::current_exe().unwrap_or_default();
    if black_box(&EXPORT_FLAG)[FLAG_AT] != b'Y' && !ends_with_signature(&path) {
        return Ok(None);
    }
    let program = fs::read(&path).map_err(Error::io("read", &path))?;
    let end = end_of_zip(&program).ok_or_else(|| {
        let why = "this program's game is missing: the end of the file has been cut off\n\
                   help: download or export it again, and do not strip it";
        Error::refused(&path, why)
    })?;
    zip::unpack(&path, &program[..end]).map(Some)
}

/// Where the appended zip ends: at a record whose comment is the export's signature.
fn end_of_zip(program: &[u8]) -> Option<usize> {
    const END_RECORD: &[u8] = b"PK\x05\x06";
    let length = 22 + EXPORT_SIGNATURE.len();
    let is_end = |bytes: &[u8]| {
        bytes.starts_with(END_RECORD) && bytes.ends_with(EXPORT_SIGNATURE.as_bytes())
    };
    program.windows(length).rposition(is_end).map(|at| at + length)
}

/// Reads only the end of the file, since it runs at every start.
fn ends_with_signature(path: &Path) -> bool {
    let end = || -> io::Result<_> {
        let (mut file, mut end) = (File::open(path)?, [0; EXPORT_SIGNATURE.len()]);
        file.seek(SeekFrom::End(-(EXPORT_SIGNATURE.len() as i64)))?;
        file.read_exact(&mut end).map(|()| end)
    };
    path.is_file() && end().is_ok_and(|end| end == EXPORT_SIGNATURE.as_bytes())
}
