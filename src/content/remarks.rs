//! What is said about a cart or map as it is read, without saying it over again.
//!
//! One command may read a map several times: to list its levels, to solve it and to pack it.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::platform::{self, files};

/// What a remark is about: one of a file's levels, by its index, or that level's art.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Subject {
    Level(usize),
    Art(usize),
}

type Said = BTreeMap<PathBuf, BTreeMap<Subject, Vec<String>>>;

fn said() -> MutexGuard<'static, Said> {
    static SAID: Mutex<Said> = Mutex::new(BTreeMap::new());
    SAID.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Tells `lines`, unless they are what was last told about `subject`. A page is told every time,
/// because it shows only what it has just heard.
pub fn print_message(path: &Path, subject: Subject, lines: Vec<String>) {
    let last = said().entry(path.into()).or_default().insert(subject, lines.clone());
    if last.as_ref() != Some(&lines) || cfg!(target_arch = "wasm32") {
        let name = files::shown(path);
        lines.iter().for_each(|line| platform::print_message(format!("{name}: {line}")));
    }
}

/// For a file that could not be read, so that its error is not the last word once it is mended.
pub fn forget(path: &Path) {
    said().remove(path);
}
