//! Arguments, files, and the commands that need no window.

pub mod args;
pub mod commands;
#[cfg_attr(target_arch = "wasm32", path = "disk/memory.rs")]
#[cfg_attr(not(target_arch = "wasm32"), path = "disk/system.rs")]
pub mod disk;
pub mod files;
pub mod listing;
pub mod solve;
pub mod source;

use std::io::Write;

/// A result whose error is a whole message for the user, naming its cause and place.
pub type Fallible<T> = Result<T, String>;

/// Writes a message to standard error. If that is closed, there is nobody to tell.
pub fn tell(message: &str) {
    let _ = writeln!(std::io::stderr(), "{message}");
}
