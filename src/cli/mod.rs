//! Arguments, files, and the commands that need no window.

#[cfg(not(target_arch = "wasm32"))]
pub mod args;
#[cfg(not(target_arch = "wasm32"))]
pub mod commands;
pub mod files;
pub mod listing;
#[cfg(not(target_arch = "wasm32"))]
pub mod solve;
pub mod source;

use std::io::Write;

/// A result whose error is a whole message for the user, naming its cause and place.
pub type Fallible<T> = Result<T, String>;

/// Writes a message to standard error. If that is closed, there is nobody to tell.
pub fn tell(message: &str) {
    let _ = writeln!(std::io::stderr(), "{message}");
}
