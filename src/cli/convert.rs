//! `snap8 convert`: writes any level, such as a cart or a map, in the text format.

use std::path::PathBuf;
use std::process::ExitCode;

use snap8::import::detect;

use super::console::print;
use super::overwrite::Overwrite;
use crate::content::source::LevelSource;
use crate::platform::{Result, files};

pub fn convert(
    source: &LevelSource,
    output: Option<PathBuf>,
    overwrite: Overwrite,
) -> Result<ExitCode> {
    let level = source.level()?;
    // The text spells out its game's defaults, unless it goes where it will have them anyway.
    let defaults_at =
        |path: &PathBuf| source.with_path(path.clone()).defaults(&mut Vec::new()).ok();
    let keeps_defaults = output.as_ref().and_then(defaults_at).as_ref() == Some(level.defaults());
    let text = if keeps_defaults { level.to_text() } else { level.standalone().to_text() };
    let Some(output) = output else {
        return print(|out| out.write_all(text.as_bytes())).and(Ok(ExitCode::SUCCESS));
    };
    overwrite.check(&output, "this level's text", || {
        // Tidying a text level in place loses nothing. Replacing a cart or a map would.
        let is_input = files::is_same_file(&output, &source.path);
        let is_text = |bytes: &[u8]| detect(bytes).is_none();
        let is_safe = |old: Vec<u8>| old == text.as_bytes() || (is_input && is_text(&old));
        files::read(&output).is_ok_and(is_safe)
    })?;
    files::write_atomic(&output, text.as_bytes())?;
    Ok(ExitCode::SUCCESS)
}
