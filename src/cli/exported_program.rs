//! The command line of a game that was exported as a program. It has none of snap8's commands,
//! only `--help`, `--version` and `--licenses`.

use clap::{Arg, ArgAction, Command};

use super::console::print;
use crate::content::game::Game;
use crate::export::program::NOTICES;
use crate::platform::Result;

/// Acts on the arguments, and returns whether the game is to be played.
pub fn read_arguments(game: &Game) -> Result<bool> {
    // On Windows an export has no console, so it borrows that of the terminal, if there is one.
    #[cfg(windows)]
    if std::env::args_os().len() > 1 {
        let _ = winsafe::AttachConsole(winsafe::PidParent::Parent);
    }
    let licences = Arg::new("licenses")
        .long("licenses")
        .action(ArgAction::SetTrue)
        .help("Print the licences of the engine, snap8");
    let command = Command::new("snap8").version(env!("CARGO_PKG_VERSION")).arg(licences);
    let wants_licences = command.about(&game.manifest.title).get_matches().get_flag("licenses");
    if wants_licences {
        print(|out| out.write_all(NOTICES.as_bytes()))?;
    }
    Ok(!wants_licences)
}
