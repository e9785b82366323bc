//! A *draft* is a level being edited, with its undo history. The editor stores its draft here as it
//! closes, so that reopening the level in the same run of the program brings that history back.

use std::collections::BTreeMap;
use std::path::PathBuf;

use snap8::edit::Draft;
use snap8::level::Level;

/// Keyed by a name that is the same each time a level is opened: usually its file's full path.
pub type Drafts = BTreeMap<String, ClosedDraft>;

pub struct ClosedDraft {
    pub draft: Draft,
    /// For a level that cannot be saved over, such as a built-in one: the level as it was opened,
    /// and the path of the copy that the draft was saved as.
    pub copy: Option<(Level, PathBuf)>,
}
