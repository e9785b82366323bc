//! `snap8 check`: every level at each path can be read, and with `--solve` can be finished.

use std::path::Path;
use std::process::ExitCode;

use snap8::level::Tile;
use snap8::sim::World;

use super::args::{Check, Reading};
use super::commands::{print, report_each};
use crate::content::caption;
use crate::content::game::MANIFEST;
use crate::content::level_files;
use crate::content::source::{LevelSource, LoadedLevel};
use crate::platform::root::FileRoot;
use crate::platform::{Error, Result, files, print_message};

pub fn check(args: Check) -> Result<ExitCode> {
    let levels = args
        .paths
        .iter()
        .flat_map(|path| levels_at(path, &args.reading).unwrap_or_else(|error| vec![Err(error)]));
    report_each(levels.map(|source| check_level(&source?, &args)))
}

/// The levels at a path, and the faults of any game that they are part of.
fn levels_at(path: &Path, reading: &Reading) -> Result<Vec<Result<LevelSource>>> {
    let Some(game) = reading.game(path)? else {
        let sources = level_files::levels_in(path)?.into_iter().map(|path| reading.source(path));
        return Ok(sources.flat_map(LevelSource::each_level).map(Ok).collect());
    };
    game.warnings.iter().for_each(|warning| print_message(format!("warning: {warning}")));
    let (name, count) = (files::shown(&game.folder.join(MANIFEST)), game.levels.len());
    let plural = if count == 1 { "" } else { "s" };
    print(|out| writeln!(out, "{name}: ok, \"{}\", {count} level{plural}", game.manifest.title))?;
    let levels = game.levels.iter().map(|level| Ok(level.source.clone()));
    Ok(game.faults().into_iter().map(Err).chain(levels).collect())
}

fn check_level(source: &LevelSource, args: &Check) -> Result<String> {
    let (level, name) = (load(source)?.level, source.name());
    caption::warnings(&level)
        .for_each(|warning| print_message(format!("{name}: warning: {warning}")));
    let read = format!("{name}: ok, {}x{}", level.width(), level.height());
    if level.cells_of(Tile::Goal).next().is_none() {
        if args.solve && matches!(source.root, FileRoot::Folder(_)) {
            return Err(Error::refused(name.as_ref(), "there is no goal, so the game ends here"));
        }
        return Ok(format!("{read}, no goal"));
    }
    if !args.solve {
        return Ok(read);
    }
    match args.solving.check(&World::new(level)) {
        Ok(summary) => Ok(format!("{read}, {summary}")),
        Err(summary) => Err(Error::Refused(name.into(), summary)),
    }
}

/// Reads a level. An error that would name only a project's file names the level too.
pub fn load(source: &LevelSource) -> Result<LoadedLevel> {
    source.load(&mut Vec::new()).map_err(|error| {
        match error.to_string().strip_prefix(&format!("{}: ", files::shown(&source.path))) {
            Some(why) => Error::refused(source.name().as_ref(), why),
            None => error,
        }
    })
}
