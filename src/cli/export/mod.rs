//! `snap8 export`: checks a game, and writes it as a program, a page or a zip.

mod output;
pub mod shipped;
mod site;

use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use clap::Args;
use snap8::sim::World;
use snap8::solve::Verdict;

use super::commands::{print, report_each};
use super::solve::{Solving, seconds, summary};
use crate::platform::export::program;
use crate::platform::game::{Game, GameLevel, MANIFEST};
use crate::platform::{Error, Result, caption, files, tell};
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
    /// Go on even if a level is broken or impossible; it does not allow overwriting
    #[arg(long)]
    force: bool,
    /// Give up on solving a level after this long, and warn of it
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = seconds)]
    timeout: Duration,
}

/// Solving takes time, so all else that can go wrong is found first.
pub fn export(args: Export) -> Result<ExitCode> {
    let folder = Game::folder_at(&args.game).ok_or_else(|| {
        let why = format!("this is not a folder with a {MANIFEST}\nhelp: `snap8 new` makes one");
        Error::refused(&args.game, why)
    })?;
    let game = Game::open(folder)?;
    let output = Output::new(&args.output, &game)?;
    output.check_free()?;
    let (title, files) = (&game.manifest.title, game.pack()?);
    let bytes = match output.kind {
        Kind::Program => program::with_game(&files)?,
        Kind::Page => site::player(args.player)?.page(title, &files)?.into(),
        Kind::Zip => site::player(args.player)?.itch(title, &files)?,
    };

    game.warnings.iter().for_each(|warning| tell(format!("warning: {warning}")));
    let solving = Solving { timeout: args.timeout, ..Solving::default() };
    let levels = game.levels.iter().map(|level| check(level, &solving));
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

/// The solver's answer for a level. One that is broken or impossible is an error.
fn check(entry: &GameLevel, solving: &Solving) -> Result<String> {
    let (level, name) = (entry.source.load(&mut Vec::new())?.level, entry.name());
    let warn = |warning: &str| tell(format!("{name}: warning: {warning}"));
    caption::warnings(&level).for_each(|warning| warn(&warning));
    let verdict = solving.run(&World::new(level)).0;
    match verdict {
        Verdict::Impossible(_) => return Err(Error::Refused(name.into(), summary(&verdict))),
        Verdict::Unknown(_) => {
            warn("it is unknown whether this can be finished: play it, or raise --timeout");
        }
        Verdict::Finishable(_) => {}
    }
    Ok(format!("{name}: {}", summary(&verdict)))
}
