//! What the program needs from the machine or the page: files, and a place for saves.

#[cfg(target_arch = "wasm32")]
#[allow(unsafe_code)]
pub mod bridge;
#[cfg_attr(target_arch = "wasm32", path = "disk/memory.rs")]
#[cfg_attr(not(target_arch = "wasm32"), path = "disk/system.rs")]
pub mod disk;
mod error;
pub mod files;
pub mod letter_case;
pub mod listing;
pub mod root;
pub mod store;
pub mod watcher;

use std::fmt::Display;
use std::io::Write;

pub use error::{Error, Result};

/// A time or a duration.
pub type Seconds = f64;

/// Writes a message to standard error, or gives it to the page. If that is closed, there is nobody to tell.
pub fn print_message(message: impl Display) {
    #[cfg(target_arch = "wasm32")]
    bridge::request("stderr", message.to_string());
    let _ = writeln!(std::io::stderr(), "{message}");
}
