//! The program's one error type. An error displays as a complete message for the user.

use std::path::{Path, PathBuf};
use std::{fmt, io};

use snap8::level::{TextError, printable};

use super::page_wording::without_command_line;

pub type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Debug)]
pub enum Error {
    /// The system failed at an action, such as "read", on a file.
    Io(&'static str, PathBuf, io::Error),
    /// A file could not be parsed.
    Text(PathBuf, TextError),
    /// A file does not suit what was asked of it, for the reason given.
    Refused(PathBuf, String),
    /// An image could not be encoded in a format, such as "gif".
    Image(&'static str, Box<dyn std::error::Error + Send + Sync>),
    Stdout(io::Error),
    NoHome,
    NoDisplay,
    NoWindow(String),
}

impl From<png::EncodingError> for Error {
    fn from(error: png::EncodingError) -> Error {
        Error::Image("png", error.into())
    }
}

impl Error {
    /// For `map_err`, as is [`Error::text`].
    pub fn io(action: &'static str, path: &Path) -> impl FnOnce(io::Error) -> Error {
        move |error| Error::Io(action, path.into(), error)
    }

    pub fn text(path: impl AsRef<Path>) -> impl FnOnce(TextError) -> Error {
        move |error| Error::Text(path.as_ref().into(), error)
    }

    pub fn refused(path: &Path, reason: impl ToString) -> Error {
        Error::Refused(path.into(), reason.to_string())
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        const HELP: &str = "help: snap8 needs a desktop with OpenGL to play; \
                            `run`, `check`, `convert`, `solve` and `verify` work without one";
        let message = match self {
            Error::Io(action, path, error) => {
                format!("{}: cannot {action}: {}", display_path(path), cause(action, error))
            }
            Error::Text(path, error) => error.in_file(&display_path(path)),
            Error::Refused(path, reason) => format!("{}: {reason}", display_path(path)),
            Error::Image(format, error) => format!("cannot make the {format}: {error}"),
            Error::Stdout(error) => format!("cannot write to standard output: {error}"),
            Error::NoHome => "there is no home folder".into(),
            Error::NoDisplay => {
                format!("no display: neither DISPLAY nor WAYLAND_DISPLAY is set\n{HELP}")
            }
            Error::NoWindow(why) => format!("cannot open a window on this display: {why}\n{HELP}"),
        };
        let in_browser = cfg!(target_arch = "wasm32");
        f.write_str(&if in_browser { without_command_line(&message) } else { message })
    }
}

impl std::error::Error for Error {}

/// A path as messages show it, with no control characters. In the browser, a text file outside the
/// folder `game` has a name that the user never sees, so it is called "this level".
pub fn display_path(path: &Path) -> String {
    let is_loose = !path.starts_with("game") && path.extension().is_some_and(|end| end == "txt");
    if cfg!(target_arch = "wasm32") && is_loose {
        return "this level".into();
    }
    printable(&path.to_string_lossy())
}

/// Why an action on a file failed.
pub(super) fn cause(action: &str, error: &io::Error) -> String {
    match error.kind() {
        io::ErrorKind::NotFound if action == "read" => "there is no such file".into(),
        io::ErrorKind::NotFound => "its folder does not exist".into(),
        io::ErrorKind::IsADirectory => "it is a folder".into(),
        _ => error.to_string(),
    }
}
