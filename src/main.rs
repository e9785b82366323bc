//! The `snap8` program: reads the command line, then runs a command or opens the window.

mod cli;

use std::process::ExitCode;

use clap::Parser;
use cli::args::{Cli, Command};
use cli::commands;

fn main() -> ExitCode {
    let result = match Cli::parse().command {
        Some(Command::Run(args)) => commands::run(args),
        Some(Command::Check(args)) => commands::check(args),
        Some(Command::Convert(args)) => commands::convert(args),
        Some(Command::Solve(args)) => cli::solve::solve(args),
        Some(Command::Verify(args)) => commands::verify(args),
        _ => Err("this build has no window".into()),
    };
    result.unwrap_or_else(|message| {
        cli::tell(&message);
        ExitCode::FAILURE
    })
}
