//! Progress and options, kept between games as JSON with a `format` number.
//!
//! A file that is damaged, or newer than this program, is moved aside and reported. One that
//! cannot be read or moved is left alone. Whatever happens, the game plays.

mod options;
mod progress;

use std::ops::Deref;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use snap8::level::decode;

use crate::platform::store::{Folder, Slot};
pub use options::{MAX_VOLUME, Options, SPEEDS};
pub use progress::Progress;

/// The newest version of both files.
const FORMAT: u32 = 1;

/// What one file holds.
pub trait Contents: Default + Serialize + DeserializeOwned {
    const FILE: (Folder, &str);
}

#[derive(Serialize, Deserialize)]
struct Versioned<T> {
    format: u32,
    #[serde(flatten)]
    contents: T,
}

/// A value that is saved whenever it is changed.
pub struct Saved<T> {
    contents: T,
    slot: Slot,
    /// Whether the last save failed.
    is_behind: bool,
}

impl<T: Contents> Saved<T> {
    pub fn open(problems: &mut Vec<String>) -> Saved<T> {
        Saved::open_at(Slot::new(T::FILE), problems)
    }

    fn open_at(slot: Slot, problems: &mut Vec<String>) -> Saved<T> {
        let contents = load(&slot, problems).unwrap_or_else(|problem| {
            problems.push(problem);
            None
        });
        Saved { contents: contents.unwrap_or_default(), slot, is_behind: false }
    }

    /// Makes a change and saves it. Gives the problems to tell the player of.
    pub fn change(&mut self, change: impl FnOnce(&mut T)) -> Vec<String> {
        let mut problems = Vec::new();
        // Read again, in case another window has saved since.
        let readable = load(&self.slot, &mut problems).map(|on_disk| {
            if let Some(contents) = on_disk.filter(|_| !self.is_behind) {
                self.contents = contents;
            }
        });
        change(&mut self.contents);
        let saved = readable.and_then(|()| {
            let file = Versioned { format: FORMAT, contents: &self.contents };
            let json = serde_json::to_string_pretty(&file).map_err(|error| error.to_string())?;
            self.slot.write(&(json + "\n")).map_err(|error| error.to_string())
        });
        // Only the first of a run of failures is reported.
        let was_behind = std::mem::replace(&mut self.is_behind, saved.is_err());
        problems.extend(
            saved.err().filter(|_| !was_behind).map(|problem| format!("not saved: {problem}")),
        );
        problems
    }
}

impl<T> Deref for Saved<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.contents
    }
}

/// What the file holds, if there is one to use. After an error it must not be written to.
fn load<T: Contents>(slot: &Slot, problems: &mut Vec<String>) -> Result<Option<T>, String> {
    let Some(bytes) = slot.read().map_err(|error| error.to_string())? else { return Ok(None) };
    parse(&decode(&bytes)).map(Some).or_else(|fault| {
        let name = slot.name();
        let kept = slot
            .set_aside()
            .map_err(|problem| format!("{name} {fault}, and is left alone: {problem}"))?;
        problems.push(format!("{name} {fault}; it has been kept as {kept}"));
        Ok(None)
    })
}

fn parse<T: Contents>(text: &str) -> Result<T, String> {
    #[derive(Deserialize)]
    struct Version {
        format: u32,
    }
    let damaged = |error: serde_json::Error| format!("is damaged ({error})");
    match serde_json::from_str::<Version>(text).map_err(damaged)?.format {
        FORMAT => serde_json::from_str(text).map_err(damaged),
        0 => Err("is damaged (there is no format 0)".into()),
        newer => Err(format!("is from a newer snap8 (format {newer})")),
    }
}

#[cfg(test)]
mod tests;
