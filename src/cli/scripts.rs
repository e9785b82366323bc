//! Reading an input script from an option, and saving one as a replay, for `play`, `run` and
//! `solve`.

use std::path::{Path, PathBuf};

use snap8::level::decode;
use snap8::replay::Replay;
use snap8::sim::{Buttons, Script, World};

use crate::platform::{Error, Result, files};

/// The script that an `option` such as `--input` gives. Its `value` is the script itself, or
/// failing that the name of a file that holds one.
pub fn read_script(option: &str, value: &str) -> Result<Script> {
    let path = Path::new(value);
    value.parse::<Script>().or_else(|error| {
        // No script has a dot or a slash outside a comment, so such a value was meant as a file.
        let looks_like_path = value.contains(['.', '/']) && !value.contains([';', ' ']);
        if !path.exists() && !looks_like_path {
            return Err(Error::Text(option.into(), error));
        }
        decode(&files::read(path)?).parse::<Script>().map_err(Error::text(path))
    })
}

/// Saves a run, if a file was named for it.
pub fn save_replay(
    output: Option<PathBuf>,
    start: &World,
    buttons: impl Iterator<Item = Buttons>,
) -> Result<()> {
    let Some(output) = output else { return Ok(()) };
    files::write_atomic(&output, Replay::record(start, buttons).to_string().as_bytes())
}
