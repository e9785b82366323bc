//! What the editor leaves behind, so that coming back to a level keeps its undo history.

use std::collections::BTreeMap;
use std::path::PathBuf;

use snap8::edit::Draft;
use snap8::level::Level;

/// By the full name of the level that was opened.
pub type Drafts = BTreeMap<String, Shelved>;

pub struct Shelved {
    pub draft: Draft,
    /// For a level that cannot be saved over: how it was, and the copy that the draft went to.
    pub copy: Option<(Level, PathBuf)>,
}
