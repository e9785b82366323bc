//! Writes the files that `--trace` and `--record` ask for, as the play screen steps. The *trace*
//! has a line of JSON for each tick, with the player's state. `--record` writes a replay.

use std::fs::{self, File};
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};

use snap8::level::Ticks;
use snap8::sim::{Status, TICK_RATE, World};
use snap8::timeline::Timeline;

use crate::platform::{Error, Result, files, print_message};

#[derive(Default)]
pub struct Outputs {
    trace: Option<(PathBuf, File)>,
    /// The number of lines in the trace. It keeps counting through restarts and levels.
    trace_lines: Ticks,
    /// Where the replay goes. `None` once recording has ended.
    record: Option<PathBuf>,
    /// Where the replay goes until it wins, if the file at `record` holds an earlier win.
    spare: Option<PathBuf>,
    /// Ticks since the replay was saved.
    unsaved_ticks: Ticks,
}

impl Outputs {
    /// `holds_winning_replay` says that the file at `record` is a winning replay, which only another win may
    /// replace.
    pub fn new(
        trace: Option<PathBuf>,
        record: Option<PathBuf>,
        holds_winning_replay: bool,
    ) -> Result<Outputs> {
        let spare = record.as_deref().filter(|_| holds_winning_replay).map(numbered_beside);
        if let (Some(record), Some(spare)) = (&record, &spare) {
            files::check_writable(spare)?;
            let (record, spare) = (files::display_path(record), files::display_path(spare));
            print_message(format!(
                "{record}: note: this replay wins, so until the new run does it goes to {spare}"
            ));
        }
        let create = |path: PathBuf| match File::create(&path) {
            Ok(file) => Ok((path, file)),
            Err(error) => Err(Error::Io("write", path, error)),
        };
        Ok(Outputs { trace: trace.map(create).transpose()?, record, spare, ..Outputs::default() })
    }

    pub fn is_recording(&self) -> bool {
        self.record.is_some()
    }

    /// Adds a line to the trace. After an error, the trace stops.
    pub fn trace(&mut self, world: &World) -> Result<()> {
        let Some((path, mut file)) = self.trace.take() else { return Ok(()) };
        // One write, so that a reader never sees half a line.
        let line = world.trace_line(self.trace_lines) + "\n";
        match file.write_all(line.as_bytes()) {
            // A reader that has gone away, as `head` does, is not an error.
            Err(error) if error.kind() == ErrorKind::BrokenPipe => return Ok(()),
            written => written.map_err(Error::io("write", &path))?,
        }
        self.trace_lines += 1;
        self.trace = Some((path, file));
        Ok(())
    }

    /// Call it after each tick. The replay is saved as it grows, so that a game that is killed
    /// still leaves one. Recording ends with the first win.
    pub fn ticked(&mut self, timeline: &Timeline) -> Result<()> {
        /// The replay is saved when it has grown by one part in this many, but at most once a
        /// second.
        const SAVE_FRACTION: Ticks = 20;
        self.unsaved_ticks += 1;
        let has_won = timeline.world().status() == Status::Won;
        let is_due =
            has_won || self.unsaved_ticks >= TICK_RATE.max(timeline.position() / SAVE_FRACTION);
        let saved = if is_due { self.save_replay(timeline) } else { Ok(()) };
        if has_won {
            self.record = None;
        }
        self.trace(timeline.world()).and(saved)
    }

    pub fn save_replay(&mut self, timeline: &Timeline) -> Result<()> {
        self.unsaved_ticks = 0;
        let Some(path) = self.record.take() else { return Ok(()) };
        let has_won = timeline.world().status() == Status::Won;
        let spare = self.spare.as_ref().filter(|_| !has_won);
        files::write_atomic(spare.unwrap_or(&path), timeline.replay().to_string().as_bytes())?;
        if let Some(spare) = self.spare.take_if(|_| has_won) {
            // That file holds only an earlier save of this recording, if it was ever written.
            let _ = fs::remove_file(spare);
        }
        self.record = Some(path);
        Ok(())
    }

    /// Saves the replay for the last time. It is an error if it had to go to `spare`.
    pub fn finish(&mut self, timeline: &Timeline) -> Result<()> {
        self.save_replay(timeline)?;
        let (Some(record), Some(spare)) = (&self.record, &self.spare) else { return Ok(()) };
        let why = format!(
            "this replay wins and was kept; the new run does not, and is in {}\n\
             help: add --overwrite to replace it with any run",
            files::display_path(spare)
        );
        Err(Error::refused(record, why))
    }
}

/// For `run.replay`, the first of `run-2.replay`, `run-3.replay` and so on that is free.
fn numbered_beside(path: &Path) -> PathBuf {
    files::free_name(|count| {
        let mut name = path.file_stem().unwrap_or_default().to_owned();
        name.push(format!("-{}", count + 1));
        path.with_file_name(name).with_added_extension(path.extension().unwrap_or_default())
    })
}

#[cfg(test)]
mod tests {
    use snap8::level::Level;
    use snap8::sim::Buttons;

    use super::*;

    /// Records `ticks` of running right, with an earlier win in the file. Returns the result of
    /// `finish`, and the last line of each file.
    fn record(ticks: usize) -> (Result<()>, Vec<String>) {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("best.replay");
        fs::write(&path, "the old win").unwrap();
        let mut outputs = Outputs::new(None, Some(path), true).unwrap();
        let level = Level::parse("P..............G\n################").unwrap();
        let mut timeline = Timeline::new(World::new(level));
        for _ in 0..ticks {
            timeline.step(Buttons::RIGHT, &mut ());
            outputs.ticked(&timeline).unwrap();
        }
        let result = outputs.finish(&timeline);
        let last_line = |name| {
            Some(fs::read_to_string(folder.path().join(name)).ok()?.lines().last()?.to_owned())
        };
        (result, ["best.replay", "best-2.replay"].into_iter().filter_map(last_line).collect())
    }

    #[test]
    fn a_run_is_saved_beside_an_earlier_win_until_it_wins_too() {
        let (result, files) = record(70);
        assert_eq!(files, ["the old win", "end: playing"]);
        assert!(result.unwrap_err().to_string().contains("best-2.replay"));
        let (result, files) = record(200);
        assert_eq!(files, ["end: won"]);
        result.unwrap();
    }
}
