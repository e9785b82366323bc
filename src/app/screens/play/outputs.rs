//! The files that `--trace` and `--record` ask for.

use std::fs::File;
use std::io::{ErrorKind, Write};
use std::path::PathBuf;

use snap8::level::Ticks;
use snap8::sim::{Status, TICK_RATE, World};
use snap8::timeline::Timeline;

use crate::platform::{Error, Result, files};

#[derive(Default)]
pub struct Outputs {
    trace: Option<(PathBuf, File)>,
    /// Lines in the trace. It counts on through restarts and levels.
    traced: Ticks,
    record: Option<PathBuf>,
    /// Ticks since the replay was saved.
    unsaved: Ticks,
}

impl Outputs {
    /// Finds out now whether the files can be written, before there is a run to lose.
    pub fn new(trace: Option<PathBuf>, record: Option<PathBuf>) -> Result<Outputs> {
        record.iter().try_for_each(|path| files::check_writable(path))?;
        let create = |path: PathBuf| match File::create(&path) {
            Ok(file) => Ok((path, file)),
            Err(error) => Err(Error::Io("write", path, error)),
        };
        Ok(Outputs { trace: trace.map(create).transpose()?, record, ..Outputs::default() })
    }

    /// Adds a line to the trace. After an error, the trace stops.
    pub fn trace(&mut self, world: &World) -> Result<()> {
        let Some((path, mut file)) = self.trace.take() else { return Ok(()) };
        // One write, so that a reader never sees half a line.
        let line = world.trace_line(self.traced) + "\n";
        match file.write_all(line.as_bytes()) {
            // A reader that has gone away, as `head` does, is not an error.
            Err(error) if error.kind() == ErrorKind::BrokenPipe => return Ok(()),
            written => written.map_err(Error::io("write", &path))?,
        }
        self.traced += 1;
        self.trace = Some((path, file));
        Ok(())
    }

    /// Notes a tick. The replay is saved as it grows, so that a killed game still leaves one,
    /// and less often as it gets longer. Recording ends with the first win.
    pub fn ticked(&mut self, timeline: &Timeline) -> Result<()> {
        const PARTS: Ticks = 20;
        self.unsaved += 1;
        let has_won = timeline.world().status() == Status::Won;
        let is_due = has_won || self.unsaved >= TICK_RATE.max(timeline.position() / PARTS);
        let saved = if is_due { self.save_replay(timeline) } else { Ok(()) };
        if has_won {
            self.record = None;
        }
        self.trace(timeline.world()).and(saved)
    }

    pub fn save_replay(&mut self, timeline: &Timeline) -> Result<()> {
        self.unsaved = 0;
        let Some(path) = self.record.take() else { return Ok(()) };
        files::write_atomic(&path, timeline.replay().to_string().as_bytes())?;
        self.record = Some(path);
        Ok(())
    }
}
