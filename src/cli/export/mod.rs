//! `snap8 export`: checks a game, and writes it as a program, a page or a zip.
//!
//! `crate::export` makes the bytes. Here `output` decides where they may go, and `web_player` finds
//! the web build that a page or a zip is made from.

mod output;
mod web_player;

use std::process::ExitCode;

use super::args::ExportArgs;
use super::check::load;
use super::console::{print, print_results, show_progress};
use crate::analysis::{DEFAULT_TIME_LIMIT, LevelCheck, PROGRESS_INTERVAL, Report, monotonic_time};
use crate::content::game::{Game, GameLevel};
use crate::content::manifest::MANIFEST;
use crate::export::program;
use crate::platform::{Error, Result, Seconds, files, print_message};
use output::{Format, Output};

/// Solving takes time, so all else that can go wrong is found first.
pub fn export(args: ExportArgs) -> Result<ExitCode> {
    let folder = Game::folder_at(&args.game).ok_or_else(|| {
        let why = format!("this is not a folder with a {MANIFEST}\nhelp: `snap8 new` makes one");
        Error::refused(&args.game, why)
    })?;
    let game = Game::open(folder)?;
    let output = Output::new(&args.output, &game, args.overwrite)?;
    output.check_writable()?;
    let (title, files) = (&game.manifest.title, game.pack()?);
    let bytes = match output.format {
        Format::Program => program::with_game(&files)?,
        Format::Page => web_player::find(args.player)?.page(title, &files)?.into(),
        Format::Zip => web_player::find(args.player)?.itch_zip(title, &files)?,
    };

    game.warnings.iter().for_each(|warning| print_message(format!("warning: {warning}")));
    let time_limit = args.timeout.map_or(DEFAULT_TIME_LIMIT, |time| time.as_secs_f64());
    let levels = game.levels.iter().map(|level| check_level(level, time_limit));
    let sheet_and_tune_errors = game.export_errors().into_iter().map(Err);
    let status = print_results(sheet_and_tune_errors.chain(levels))?;
    if status != ExitCode::SUCCESS && !args.force {
        let why = "not exported\nhelp: mend what is named above, or add --force to go on";
        return Err(Error::refused(&args.game, why));
    }

    output.write(&bytes)?;
    let (name, size) = (files::display_path(&output.path), bytes.len().div_ceil(1000));
    print(|out| writeln!(out, "{name}: exported {title}, {size} KB"))?;
    Ok(ExitCode::SUCCESS)
}

/// The line to print for a level. A report that stops the export is an error.
fn check_level(entry: &GameLevel, time_limit: Seconds) -> Result<String> {
    let (loaded, name) = (load(&entry.source)?, entry.name());
    let warn = |warning: &String| print_message(format!("{name}: warning: {warning}"));
    // Loading a map has already printed the warning about a missing image.
    let is_new = |warning: &&String| loaded.art_error.as_ref() != Some(warning);
    Report::warnings_on_loading(&loaded).iter().filter(is_new).for_each(warn);

    let mut check = LevelCheck::for_export(loaded.level, time_limit, monotonic_time);
    let began = monotonic_time();
    let show = |task| show_progress(&format!("{:.1} s: {task}", monotonic_time() - began));
    let report = loop {
        match check.advance(PROGRESS_INTERVAL) {
            Some(report) if report.is_final => break report,
            Some(_) => show("looking for traps"),
            None => show("solving"),
        }
    };
    show_progress("");
    report.warnings.iter().for_each(warn);
    if report.timed_out {
        print_message("help: --timeout gives each level more time");
    }
    match report.stops_export {
        true => Err(Error::Refused(name.into(), report.to_string())),
        false => Ok(format!("{name}: {report}")),
    }
}
