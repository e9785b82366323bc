//! The `snap8` program: reads the command line, then runs a command or opens the window.

mod app;
mod cli;
mod platform;

use std::process::ExitCode;

use app::screens::editor::Editor;
use app::screens::lab::Lab;
use app::screens::menu::Title;
use app::screens::play::{Outputs, Play};
use cli::args::{self, Cli, Command};
use cli::commands;
use platform::{Result, files};

fn main() -> ExitCode {
    let result = if app::IN_BROWSER { app::open(Title::new(), false) } else { run(Cli::read()) };
    result.unwrap_or_else(|error| {
        platform::tell(error);
        ExitCode::FAILURE
    })
}

fn run(cli: Cli) -> Result<ExitCode> {
    match cli.command {
        None => app::open(Title::new(), cli.hitboxes),
        Some(Command::Play(args)) => play(args),
        Some(Command::Edit { file, reading }) => {
            app::open(Editor::file(&reading.source(file))?, false)
        }
        Some(Command::Lab) => app::open(Lab::new(), false),
        Some(Command::Replay { file, hitboxes }) => {
            app::open(Play::replay(&files::read_replay(&file)?), hitboxes)
        }
        Some(Command::Run(args)) => commands::run(args),
        Some(Command::Check(args)) => commands::check(args),
        Some(Command::Convert { file, output, reading }) => {
            commands::convert(&reading.source(file), output)
        }
        Some(Command::Solve(args)) => cli::solve::solve(args),
        Some(Command::Verify { files }) => commands::verify(&files),
    }
}

/// Everything that can be wrong with the arguments is found before the window opens.
fn play(args: args::Play) -> Result<ExitCode> {
    let script = args.input.as_deref().map(commands::read_script).transpose()?;
    let (levels, record) = (files::levels_in(&args.path)?, args.playing.record);
    for output in args.trace.iter().chain(&record) {
        commands::check_output(output, &levels)?;
    }
    let play = Play::files(&args.reading.source(args.path), args.playing.method)?;
    app::open(play.scripted(script, Outputs::new(args.trace, record)?)?, args.hitboxes)
}
