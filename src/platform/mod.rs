//! What the program needs from the operating system or the browser. It knows nothing of games or of
//! what files hold: that is `content`.
//!
//! From the bottom up:
//! - [`disk`]: raw file operations, with one implementation for the desktop and one for the browser,
//!   which goes through `bridge`;
//! - [`files`]: bounded reads and atomic writes, which fail with the program's one [`Error`] type;
//! - [`root`]: a small virtual file system for a game's files, which ignores [`letter_case`];
//! - [`store`]: where options and progress are saved;
//! - [`watcher`]: notices changed files, for hot reloading;
//! - [`page_wording`]: keeps command-line options out of the messages that the web page shows.

#[cfg(target_arch = "wasm32")]
#[allow(unsafe_code)]
pub mod bridge;
#[cfg_attr(target_arch = "wasm32", path = "disk/memory.rs")]
#[cfg_attr(not(target_arch = "wasm32"), path = "disk/system.rs")]
pub mod disk;
mod error;
pub mod files;
pub mod letter_case;
pub mod page_wording;
pub mod root;
pub mod store;
pub mod watcher;

use std::fmt::Display;
use std::io::Write;

pub use error::{Error, Result};

/// A time or a duration.
pub type Seconds = f64;

/// Writes a line to standard error, or sends it to the web page. Unlike `eprintln!`, it does not
/// panic if standard error is closed.
pub fn print_message(message: impl Display) {
    #[cfg(target_arch = "wasm32")]
    bridge::request("stderr", page_wording::without_command_line(&message.to_string()));
    if cfg!(test) {
        // The test harness captures only what the macros print.
        return eprintln!("{message}");
    }
    let _ = writeln!(std::io::stderr(), "{message}");
}

/// Says why the program has to end. On Windows an exported game has no standard error, and shows a
/// message box.
pub fn report_fatal(error: Error) {
    print_message(&error);
    #[cfg(windows)]
    if std::os::windows::io::AsRawHandle::as_raw_handle(&std::io::stderr()).is_null() {
        use winsafe::{HWND, co::MB, prelude::Handle};
        let _ = HWND::NULL.MessageBox(&error.to_string(), "The game cannot start", MB::ICONERROR);
    }
}
