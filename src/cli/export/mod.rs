//! `snap8 export`: checks a game, and writes it as a program, a page or a zip.

mod output;
pub mod shipped;
mod site;

use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::LazyLock;
use std::time::{Duration, Instant};

use clap::Args;

use super::check::load;
use super::commands::{print, report_each};
use super::overwrite::Overwrite;
use super::solve::{PROGRESS_EVERY, seconds, show_progress};
use crate::analysis::{DEFAULT_TIME_LIMIT, LevelCheck, Report};
use crate::content::game::{Game, GameLevel, MANIFEST};
use crate::export::program;
use crate::platform::{Error, Result, Seconds, files, print_message};
use output::{Kind, Output};

#[derive(Debug, Args)]
pub struct Export {
    /// A game's folder
    #[arg(value_name = "DIR")]
    game: PathBuf,
    /// OUT/ for a folder with a program, OUT.html for one page, or OUT.zip for itch.io
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
    /// The folder that the web build made [default: target/site in snap8's source]
    #[arg(long, value_name = "SITE")]
    player: Option<PathBuf>,
    /// Go on even if a level is broken, is impossible or has a proved trap
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    overwrite: Overwrite,
    /// Give up on solving a level and finding its traps after this long, and warn of it [default: 10]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    timeout: Option<Duration>,
}

/// Solving takes time, so all else that can go wrong is found first.
pub fn export(args: Export) -> Result<ExitCode> {
    let folder = Game::folder_at(&args.game).ok_or_else(|| {
        let why = format!("this is not a folder with a {MANIFEST}\nhelp: `snap8 new` makes one");
        Error::refused(&args.game, why)
    })?;
    let game = Game::open(folder)?;
    let output = Output::new(&args.output, &game, args.overwrite)?;
    output.check_free()?;
    let (title, files) = (&game.manifest.title, game.pack()?);
    let bytes = match output.kind {
        Kind::Program => program::with_game(&files)?,
        Kind::Page => site::player(args.player)?.page(title, &files)?.into(),
        Kind::Zip => site::player(args.player)?.itch(title, &files)?,
    };

    game.warnings.iter().for_each(|warning| print_message(format!("warning: {warning}")));
    let time_limit = args.timeout.map_or(DEFAULT_TIME_LIMIT, |time| time.as_secs_f64());
    let levels = game.levels.iter().map(|level| check(level, time_limit));
    let status = report_each(game.faults().into_iter().map(Err).chain(levels))?;
    if status != ExitCode::SUCCESS && !args.force {
        let why = "not exported\nhelp: mend what is named above, or add --force to go on";
        return Err(Error::refused(&args.game, why));
    }

    output.write(&bytes)?;
    let (name, size) = (files::shown(&output.path), bytes.len().div_ceil(1000));
    print(|out| writeln!(out, "{name}: exported {title}, {size} KB"))?;
    Ok(ExitCode::SUCCESS)
}

fn now() -> Seconds {
    static START: LazyLock<Instant> = LazyLock::new(Instant::now);
    START.elapsed().as_secs_f64()
}

/// The report on a level. One that stops the export is an error.
fn check(entry: &GameLevel, time_limit: Seconds) -> Result<String> {
    let (loaded, name) = (load(&entry.source)?, entry.name());
    let warn = |warning: &String| print_message(format!("{name}: warning: {warning}"));
    // Loading a map has already told of its missing picture.
    let is_news = |warning: &&String| loaded.art_fault.as_ref() != Some(warning);
    Report::warnings_on_loading(&loaded).iter().filter(is_news).for_each(warn);

    let (mut check, began) = (LevelCheck::for_export(loaded.level, time_limit, now), now());
    let report = loop {
        match check.advance(PROGRESS_EVERY.as_secs_f64()) {
            Some(report) if report.is_final => break report,
            Some(_) => show_progress(&format!("{:.1} s: looking for traps", now() - began)),
            None => show_progress(&format!("{:.1} s: solving", now() - began)),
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
