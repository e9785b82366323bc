//! `snap8 check`: every level at each path can be read, and with `--solve` can be finished.

use std::path::Path;
use std::process::ExitCode;

use snap8::level::Tile;
use snap8::sim::{Script, World};
use snap8::solve::Verdict;

use super::args::{CheckArgs, ImportOptions, SolverOptions};
use super::console::{print, print_results};
use crate::analysis::wording;
use crate::content::caption;
use crate::content::level_files;
use crate::content::manifest::MANIFEST;
use crate::content::source::{LevelSource, LoadedLevel};
use crate::platform::root::FileRoot;
use crate::platform::{Error, Result, files, print_message};

pub fn check(args: CheckArgs) -> Result<ExitCode> {
    let levels = args
        .paths
        .iter()
        .flat_map(|path| levels_at(path, &args.import).unwrap_or_else(|error| vec![Err(error)]));
    print_results(levels.map(|source| check_level(&source?, &args)))
}

/// The levels at a path, and for a game, the errors in its other files.
fn levels_at(path: &Path, import: &ImportOptions) -> Result<Vec<Result<LevelSource>>> {
    let Some(game) = import.game(path)? else {
        let sources = level_files::levels_in(path)?.into_iter().map(|path| import.source(path));
        return Ok(sources.flat_map(LevelSource::each_level).map(Ok).collect());
    };
    game.warnings.iter().for_each(|warning| print_message(format!("warning: {warning}")));
    let (name, count) = (files::display_path(&game.folder.join(MANIFEST)), game.levels.len());
    let plural = if count == 1 { "" } else { "s" };
    print(|out| writeln!(out, "{name}: ok, \"{}\", {count} level{plural}", game.manifest.title))?;
    let levels = game.levels.iter().map(|level| Ok(level.source.clone()));
    Ok(game.export_errors().into_iter().map(Err).chain(levels).collect())
}

/// The line to print for a level that passes.
fn check_level(source: &LevelSource, args: &CheckArgs) -> Result<String> {
    let (LoadedLevel { level, link_warnings, .. }, name) = (load(source)?, source.name());
    caption::warnings(&level)
        .chain(link_warnings)
        .for_each(|warning| print_message(format!("{name}: warning: {warning}")));
    let heading = format!("{name}: ok, {}x{}", level.width(), level.height());
    if level.cells_of(Tile::Goal).next().is_none() {
        // A level by itself may be a sandbox. One in a game, whose root is a folder, may not.
        if args.solve && matches!(source.root, FileRoot::Folder(_)) {
            return Err(Error::refused(name.as_ref(), "there is no goal, so the game ends here"));
        }
        return Ok(format!("{heading}, no goal"));
    }
    if !args.solve {
        return Ok(heading);
    }
    match check_finishable(&World::new(level), &args.solver) {
        Ok(summary) => Ok(format!("{heading}, {summary}")),
        Err(summary) => Err(Error::Refused(name.into(), summary)),
    }
}

/// What the searches say of a level: `Ok` if it can be finished and no *trap* (a place
/// from which the player can no longer win) is proved.
fn check_finishable(start: &World, options: &SolverOptions) -> Result<String, String> {
    // Unlike `snap8 solve --after`, nothing has been played before `start`.
    let no_prefix = Script::default();
    let analysis = options.begin(start, &no_prefix);
    let mut verdict = analysis.solve().0;
    let easiest = options.find_easiest_route(&analysis, &mut verdict);
    let mut parts = vec![wording::summary(&verdict)];
    parts.extend(easiest.as_ref().map(wording::timing::sentence));
    let mut passes = matches!(verdict, Verdict::Finishable(_));
    if passes && options.traps {
        let traps = analysis.find_traps();
        parts.push(wording::traps::listing(&traps));
        passes = !traps.has_proved_trap();
    }
    if passes { Ok(parts.join("; ")) } else { Err(parts.join("; ")) }
}

/// Reads a level. An error that would name only an LDtk project's file names the level too.
pub fn load(source: &LevelSource) -> Result<LoadedLevel> {
    source.load(&mut Vec::new()).map_err(|error| {
        match error.to_string().strip_prefix(&format!("{}: ", files::display_path(&source.path))) {
            Some(why) => Error::refused(source.name().as_ref(), why),
            None => error,
        }
    })
}
