//! Which files a command may replace: only one of the kind that it writes, unless it is
//! given `--overwrite`.

use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};

use clap::Args;
use snap8::level::decode;
use snap8::replay::Replay;

use crate::platform::{Error, Result, files};

#[derive(Clone, Copy, Debug, Args)]
pub struct Overwrite {
    /// Replace the output file whatever it holds
    #[arg(long)]
    overwrite: bool,
}

impl Overwrite {
    /// Refuses a file that cannot be written, or that holds something and fails `is_replaceable`.
    /// `kind` names, for the error, what may be replaced. Commands call this before they start any
    /// long work.
    pub fn check(
        self,
        path: &Path,
        kind: &str,
        is_replaceable: impl FnOnce() -> bool,
    ) -> Result<()> {
        // A device or a pipe is written to, and not replaced.
        if is_stream(path) {
            return Ok(());
        }
        files::check_writable(&resolved(path)).map_err(|error| match error {
            Error::Io(action, _, cause) => Error::Io(action, path.into(), cause),
            error => error,
        })?;
        let Ok(old) = fs::metadata(path) else { return Ok(()) };
        if old.permissions().readonly() {
            Err(Error::refused(path, "cannot write: it is read-only"))
        } else if self.overwrite || old.len() == 0 || is_replaceable() {
            Ok(())
        } else {
            Err(needs_overwrite(path, &format!("this is here already, and is not {kind}")))
        }
    }

    /// Checks that a replay may be written to `path`. Returns whether a winning replay is there,
    /// which only another win may replace.
    pub fn check_replay(self, path: &Path) -> Result<bool> {
        let mut holds_winning_replay = false;
        self.check(path, "a replay", || {
            let bytes = files::read(path).unwrap_or_default();
            // A replay's last line is `end:` and how it ended.
            holds_winning_replay = decode(&bytes).trim_end().ends_with("won");
            Replay::from_bytes(&bytes).is_ok()
        })?;
        Ok(holds_winning_replay)
    }

    /// Checks that a trace may be written to `path`.
    pub fn check_trace(self, path: &Path) -> Result<()> {
        let is_trace_line = |line: String| {
            let rest = line.strip_prefix("{\"tick\":").unwrap_or_default();
            rest.trim_start_matches(char::is_numeric).starts_with(",\"x\":") && rest.ends_with('}')
        };
        let is_trace =
            |file| BufReader::new(file).lines().all(|line| line.is_ok_and(is_trace_line));
        self.check(path, "a trace", || File::open(path).is_ok_and(is_trace))
    }
}

/// The error for a file that only `--overwrite` replaces.
pub fn needs_overwrite(path: &Path, why: &str) -> Error {
    Error::refused(
        path,
        format!("{why}\nhelp: name another file, or add --overwrite to replace it"),
    )
}

/// Refuses to write a trace and a replay to one file, whether or not it exists yet.
pub fn check_different_files(trace: &Path, record: &Path) -> Result<()> {
    if resolved(trace) == resolved(record) && !is_stream(trace) {
        let why = "--trace and --record both name this file\nhelp: give each its own";
        return Err(Error::refused(record, why));
    }
    Ok(())
}

fn is_stream(path: &Path) -> bool {
    fs::metadata(path).is_ok_and(|it| !it.is_file() && !it.is_dir())
}

/// The path with its symbolic links followed. The file itself need not exist.
fn resolved(path: &Path) -> PathBuf {
    let in_folder = || {
        let folder = std::path::absolute(path).ok()?.parent()?.canonicalize().ok()?;
        Some(folder.join(path.file_name()?))
    };
    path.canonicalize().ok().or_else(in_folder).unwrap_or_else(|| path.into())
}
