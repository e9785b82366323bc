//! The player's [`Options`] and [`Progress`], each stored as a JSON file with a `format` number.
//! The context holds each in a [`Saved`], which writes the file on every change.
//!
//! A file that is damaged, or from a newer snap8, is renamed and reported. One that cannot be read
//! or renamed is never overwritten. No such error stops the game.

mod options;
mod progress;

use std::ops::Deref;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use snap8::level::decode;

use crate::platform::store::{Folder, SavePath};
pub use options::{MAX_VOLUME, Options, SPEEDS};
pub use progress::Progress;

/// The newest format number of both files.
const FORMAT: u32 = 1;

/// A value that is stored in a file of its own.
pub trait SaveData: Clone + Default + Serialize + DeserializeOwned {}

/// A file as it is written: the format number, followed by the value's own fields.
#[derive(Serialize)]
struct SaveFile<T> {
    format: u32,
    #[serde(flatten)]
    value: T,
}

type Change<T> = Box<dyn Fn(&mut T)>;

/// A value that is saved whenever it is changed.
///
/// Other windows may be saving to the same file. So a change is a function, and saving reads the
/// file again, applies the pending changes to what it holds now, and writes that back.
pub struct Saved<T> {
    /// What the file held when it was last read or written.
    stored: T,
    /// The changes that could not be written yet.
    unsaved: Vec<Change<T>>,
    /// `stored` with the `unsaved` changes applied. This is what the game sees.
    value: T,
    save_path: SavePath,
}

impl<T: SaveData> Saved<T> {
    /// Loads the file, or starts from the default value. Messages for the player are added to
    /// `errors`.
    pub fn open_at(save_path: SavePath, errors: &mut Vec<String>) -> Saved<T> {
        let stored: Option<T> = load(&save_path, errors).unwrap_or_else(|error| {
            errors.push(error);
            None
        });
        let stored = stored.unwrap_or_default();
        Saved { value: stored.clone(), stored, unsaved: Vec::new(), save_path }
    }

    /// Makes a change and saves it. Returns any error messages for the player.
    pub fn change(&mut self, change: impl Fn(&mut T) + 'static) -> Vec<String> {
        let mut errors = Vec::new();
        self.unsaved.push(Box::new(change));
        // Only the first of a run of failures is reported.
        if let (Err(error), 1) = (self.save(&mut errors), self.unsaved.len()) {
            errors.push(format!("not saved: {error}"));
        }
        errors
    }

    /// Tries once more to save what could not be saved. Its failure has been reported already.
    pub fn retry_save(&mut self) {
        if !self.unsaved.is_empty() {
            let _ = self.save(&mut Vec::new());
        }
    }

    fn save(&mut self, errors: &mut Vec<String>) -> Result<(), String> {
        let readable = load(&self.save_path, errors).map(|on_disk| {
            on_disk.into_iter().for_each(|value| self.stored = value);
        });
        self.value = self.stored.clone();
        self.unsaved.iter().for_each(|change| change(&mut self.value));
        readable?;
        let file = SaveFile { format: FORMAT, value: &self.value };
        let json = serde_json::to_string_pretty(&file).map_err(|error| error.to_string())?;
        self.save_path.write(&(json + "\n")).map_err(|error| error.to_string())?;
        self.stored = self.value.clone();
        self.unsaved.clear();
        Ok(())
    }
}

impl<T> Deref for Saved<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.value
    }
}

/// Reads the file. Returns `None` if there is none, or if it was unusable and has been renamed.
/// After an `Err` the file is still there, and must not be overwritten.
fn load<T: SaveData>(save_path: &SavePath, errors: &mut Vec<String>) -> Result<Option<T>, String> {
    let Some(bytes) = save_path.read().map_err(|error| error.to_string())? else { return Ok(None) };
    parse(&decode(&bytes)).map(Some).or_else(|reason| {
        let name = save_path.name();
        let kept = save_path
            .set_aside()
            .map_err(|error| format!("{name} {reason}, and is left alone: {error}"))?;
        errors.push(format!("{name} {reason}; it has been kept as {kept}"));
        Ok(None)
    })
}

fn parse<T: SaveData>(text: &str) -> Result<T, String> {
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
