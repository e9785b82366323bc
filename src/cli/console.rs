//! How the commands print. Results go to standard output, and messages and progress to standard
//! error.

use std::io::{self, BufWriter, IsTerminal, Write};
use std::process::ExitCode;

use crate::platform::{Error, Result, print_message};

/// Writes to standard output. A reader that has gone away, as `head` does, is not an error.
pub fn print(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    let mut out = BufWriter::new(io::stdout().lock());
    match write(&mut out).and_then(|()| out.flush()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(Error::Stdout(error)),
        _ => Ok(()),
    }
}

/// Prints each result as it comes, and fails at the end if any of them is an error.
pub fn print_results(results: impl Iterator<Item = Result<String>>) -> Result<ExitCode> {
    let mut status = ExitCode::SUCCESS;
    for result in results {
        match result {
            Ok(line) => print(|out| writeln!(out, "{line}"))?,
            Err(error) => {
                print_message(error);
                status = ExitCode::FAILURE;
            }
        }
    }
    Ok(status)
}

/// Shows a line of progress in place of the last one, if standard error is a terminal.
pub fn show_progress(line: &str) {
    if io::stderr().is_terminal() {
        let _ = write!(io::stderr(), "\r{line:60}\r");
    }
}
