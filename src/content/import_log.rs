//! Prints the importer's summary and warnings about a cart or map, without repeating them.
//!
//! One command may load a map several times: to list its levels, to solve it and to pack it.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::import_warnings::Warning;
use crate::platform::{self, files};

/// What a message is about: one of a file's levels, by its index, or that level's art.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Subject {
    Level(usize),
    Art(usize),
}

/// The lines that were last printed about each subject of each file.
type History = BTreeMap<PathBuf, BTreeMap<Subject, Vec<String>>>;

fn history() -> MutexGuard<'static, History> {
    static HISTORY: Mutex<History> = Mutex::new(BTreeMap::new());
    HISTORY.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Prints the `summary` of the level at `index`, and its `warnings`. The web page has no command
/// line, so it gets no advice on options.
pub fn print_summary(path: &Path, index: usize, summary: &str, warnings: &[Warning]) {
    let warning = |Warning { fact, advice }: &Warning| match cfg!(target_arch = "wasm32") {
        true => format!("warning: {fact}"),
        false => format!("warning: {fact}: {advice}"),
    };
    let lines = summary.lines().map(String::from).chain(warnings.iter().map(warning));
    print_if_changed(path, Subject::Level(index), lines.collect());
}

/// Prints `lines`, unless they are the last that were printed about `subject`. The web page gets
/// them every time, because it shows only the messages from the latest load.
pub fn print_if_changed(path: &Path, subject: Subject, lines: Vec<String>) {
    let last = history().entry(path.into()).or_default().insert(subject, lines.clone());
    if last.as_ref() != Some(&lines) || cfg!(target_arch = "wasm32") {
        let name = files::display_path(path);
        lines.iter().for_each(|line| platform::print_message(format!("{name}: {line}")));
    }
}

/// Call this when a file fails to load. Once it is fixed its summary is then printed again, so that
/// the error is not the last message about it.
pub fn forget(path: &Path) {
    history().remove(path);
}
