//! `snap8 verify`: plays replays again, and checks that each ends as it was recorded.

use std::path::PathBuf;
use std::process::ExitCode;

use super::console::print_results;
use crate::content::source::read_replay;
use crate::platform::{Error, Result, files};

pub fn verify(replays: &[PathBuf]) -> Result<ExitCode> {
    print_results(replays.iter().map(|path| {
        let name = files::display_path(path);
        let end = read_replay(path)?.verify().map_err(|why| Error::refused(path, why))?;
        let (state, ticks, coins) = (end.status().name(), end.tick(), end.coins());
        Ok(format!("{name}: ok, {state} at tick {ticks}, coins {coins}"))
    }))
}
