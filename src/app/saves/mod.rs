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
pub trait Contents: Clone + Default + Serialize + DeserializeOwned {}

#[derive(Serialize, Deserialize)]
struct Versioned<T> {
    format: u32,
    #[serde(flatten)]
    contents: T,
}

type Change<T> = Box<dyn Fn(&mut T)>;

/// A value that is saved whenever it is changed. Other windows may be saving it too, so it is
/// the changes that are kept, and made to whatever the file holds at the moment of writing.
pub struct Saved<T> {
    /// What the file held when it was last read or written.
    stored: T,
    /// The changes that could not be written yet.
    unsaved: Vec<Change<T>>,
    /// Those two together.
    contents: T,
    slot: Slot,
}

impl<T: Contents> Saved<T> {
    pub fn open_at(slot: Slot, problems: &mut Vec<String>) -> Saved<T> {
        let stored: Option<T> = load(&slot, problems).unwrap_or_else(|problem| {
            problems.push(problem);
            None
        });
        let stored = stored.unwrap_or_default();
        Saved { contents: stored.clone(), stored, unsaved: Vec::new(), slot }
    }

    /// Makes a change and saves it. Gives the problems to tell the player of.
    pub fn change(&mut self, change: impl Fn(&mut T) + 'static) -> Vec<String> {
        let mut problems = Vec::new();
        self.unsaved.push(Box::new(change));
        // Only the first of a run of failures is reported.
        if let (Err(problem), 1) = (self.save(&mut problems), self.unsaved.len()) {
            problems.push(format!("not saved: {problem}"));
        }
        problems
    }

    /// Tries once more to save what could not be saved. Its failure has been reported already.
    pub fn retry(&mut self) {
        if !self.unsaved.is_empty() {
            let _ = self.save(&mut Vec::new());
        }
    }

    fn save(&mut self, problems: &mut Vec<String>) -> Result<(), String> {
        let readable = load(&self.slot, problems).map(|on_disk| {
            on_disk.into_iter().for_each(|contents| self.stored = contents);
        });
        self.contents = self.stored.clone();
        self.unsaved.iter().for_each(|change| change(&mut self.contents));
        readable?;
        let file = Versioned { format: FORMAT, contents: &self.contents };
        let json = serde_json::to_string_pretty(&file).map_err(|error| error.to_string())?;
        self.slot.write(&(json + "\n")).map_err(|error| error.to_string())?;
        self.stored = self.contents.clone();
        self.unsaved.clear();
        Ok(())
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
