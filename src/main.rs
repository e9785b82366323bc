//! The `snap8` program: reads the command line, then runs a command or opens the window.
//!
//! The commands are in `cli`, and the window is in `app`. The game itself is in the library.

mod analysis;
mod app;
mod cli;
mod content;
mod export;
mod platform;

use std::process::ExitCode;
use std::rc::Rc;

use app::screens::editor::Editor;
use app::screens::lab::Lab;
use app::screens::meanings::Meanings;
use app::screens::play::{Outputs, Play};
use cli::args::{Cli, Command, PlayArgs, SimulationOptions};
use cli::scripts::read_script;
use content::game::Game;
use content::source::{LevelSource, read_replay};
use platform::{Error, Result};
use snap8::sim::Method;

fn main() -> ExitCode {
    let result = if app::IN_BROWSER { app::open_page() } else { start() };
    result.unwrap_or_else(|error| {
        platform::report_fatal(error);
        ExitCode::FAILURE
    })
}

/// An exported game is this program with the game's files appended, so those are looked for first.
fn start() -> Result<ExitCode> {
    let Some(files) = export::program::attached()? else { return run(Cli::read()) };
    let game = Game::from_files(files)?;
    let should_play = cli::exported_program::read_arguments(&game)?;
    match should_play {
        true => app::open_game(game.into(), None, false),
        false => Ok(ExitCode::SUCCESS),
    }
}

fn run(cli: Cli) -> Result<ExitCode> {
    match cli.command {
        None => {
            let game = Game::beside_program()?.map_or_else(campaign, Rc::new);
            app::open_game(game, None, cli.hitboxes)
        }
        Some(Command::Play(args)) => play(args),
        Some(Command::Edit { file, import }) => {
            match Game::folder_at(&file).map(Game::open).transpose()? {
                Some(game) => {
                    let editor = Editor::game(&game);
                    app::open(game.into(), editor, false)
                }
                None => {
                    let source = import.source(file);
                    match Editor::file(&source) {
                        Ok(editor) => app::open(campaign(), editor, false),
                        Err(error) => offer_meanings(source, error),
                    }
                }
            }
        }
        Some(Command::Lab) => app::open(campaign(), Lab::new(), false),
        Some(Command::Replay { file, hitboxes }) => {
            app::open(campaign(), Play::replay(&read_replay(&file)?), hitboxes)
        }
        Some(Command::New { folder, with }) => cli::new::new(&folder, with),
        Some(Command::Export(args)) => cli::export::export(args),
        Some(Command::Run(args)) => cli::run::run(args),
        Some(Command::Check(args)) => cli::check::check(args),
        Some(Command::Convert { file, output, overwrite, import }) => {
            cli::convert::convert(&import.source(file), output, overwrite)
        }
        Some(Command::Solve(args)) => cli::solve::solve(args),
        Some(Command::Verify { files }) => cli::verify::verify(&files),
    }
}

/// Everything that can be wrong with the arguments is found before the window opens.
fn play(args: PlayArgs) -> Result<ExitCode> {
    let script = args.input.as_deref().map(|script| read_script("--input", script)).transpose()?;
    let game = args.import.game(&args.path)?.map(Rc::new);
    let SimulationOptions { record, overwrite, method } = args.simulation;
    if let (Some(trace), Some(record)) = (&args.trace, &record) {
        cli::overwrite::check_different_files(trace, record)?;
    }
    args.trace.iter().try_for_each(|trace| overwrite.check_trace(trace))?;
    // Whether the `--record` file already holds a winning replay, which only a win may replace.
    let holds_winning_replay =
        record.as_ref().map_or(Ok(false), |record| overwrite.check_replay(record))?;
    // A game opens on its title screen, unless an option needs a level to be running at once: a
    // script, an output file, or a collision `method` other than the usual one.
    let has_no_script_or_output = script.is_none() && args.trace.is_none() && record.is_none();
    let with_script =
        |play: Play| play.scripted(script, Outputs::new(args.trace, record, holds_winning_replay)?);
    match game {
        Some(game) if has_no_script_or_output && method == Method::Exact => {
            app::open_game(game, None, args.hitboxes)
        }
        Some(game) => {
            let play = with_script(Play::game(&game, 0, method))?;
            app::open_game(game, Some(play), args.hitboxes)
        }
        None => {
            let source = args.import.source(args.path);
            match Play::files(&source, method) {
                Err(error) if has_no_script_or_output => offer_meanings(source, error),
                play => app::open(campaign(), with_script(play?)?, args.hitboxes),
            }
        }
    }
}

/// For a level that was refused with `error`. If it is a map whose maker can mend that by saying
/// what its tiles mean, the window opens on the screen for doing so.
fn offer_meanings(source: LevelSource, error: Error) -> Result<ExitCode> {
    if !source.needs_meanings() {
        return Err(error);
    }
    platform::print_message(error);
    app::open(campaign(), Meanings::new(source), false)
}

fn campaign() -> Rc<Game> {
    Rc::new(Game::campaign())
}
