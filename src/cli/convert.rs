//! `snap8 convert`: writes any level, such as a cart or a map, in the text format, or lists the
//! kinds of tile, value and object in a cart or map.

use std::path::PathBuf;
use std::process::ExitCode;

use clap::Args;
use snap8::import::{Kind, Selector, detect};
use snap8::level::printable;

use super::console::print;
use super::overwrite::Overwrite;
use crate::content::source::LevelSource;
use crate::platform::{Result, files, print_message};

#[derive(Debug, Args)]
#[group(multiple = false)]
pub struct ConvertOutput {
    /// Write to this file instead
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,
    /// List each kind of tile, value and object in a cart or map, and the WHAT that picks it
    #[arg(long)]
    kinds: bool,
}

pub fn convert(
    source: &LevelSource,
    ConvertOutput { output, kinds }: ConvertOutput,
    overwrite: Overwrite,
) -> Result<ExitCode> {
    if kinds {
        return list_kinds(source);
    }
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

/// Prints a table with a row for each kind, even if the map would be refused.
fn list_kinds(source: &LevelSource) -> Result<ExitCode> {
    let list = source.kinds()?;
    let row = |kind: &Kind| {
        let tiles = Vec::from_iter(kind.taken_for.iter().map(|tile| tile.name())).join(", ");
        // A cart's sprites have no names, and are known by their flags.
        let flags = kind.groups.iter().filter(|it| matches!(it, Selector::Flag(_)));
        let flags = Vec::from_iter(flags.map(Selector::to_string)).join(", ");
        [kind.selector.to_string(), kind.count.to_string(), tiles, printable(&kind.name) + &flags]
    };
    let heading = ["WHAT", "COUNT", "TAKEN FOR", "NAME"].map(String::from);
    let rows: Vec<_> = [heading].into_iter().chain(list.kinds.iter().map(row)).collect();
    let width = |column: usize| rows.iter().map(|row| row[column].chars().count()).max();
    let [a, b, c] = [0, 1, 2].map(|column| width(column).unwrap_or(0));
    print(|out| {
        rows.iter().try_for_each(|[what, count, tiles, name]| {
            writeln!(out, "{}", format!("{what:a$}  {count:>b$}  {tiles:c$}  {name}").trim_end())
        })
    })?;
    if let Some(refusal) = list.refusal {
        print_message(format!("{}: warning: it cannot be played yet: {refusal}", source.name()));
    }
    Ok(ExitCode::SUCCESS)
}
