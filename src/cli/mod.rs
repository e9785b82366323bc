//! The command line, and the commands that need no window. `main` picks the command.
//!
//! Start with [`args`], which defines every command and option. Each command then has a module of
//! its name. They share [`console`] for printing, [`scripts`] for reading input scripts and saving
//! replays, and [`overwrite`], which keeps them from replacing a file by mistake. An exported game
//! has none of this, and only the few options in [`exported_program`].
//!
//! The exit status is 0 for success, 1 for bad input or a failed check and 2 for wrong usage.
//! `solve` adds 3 for impossible and 4 for unknown.

pub mod args;
pub mod check;
mod console;
pub mod convert;
pub mod export;
pub mod exported_program;
pub mod new;
pub mod overwrite;
pub mod run;
pub mod scripts;
pub mod solve;
pub mod verify;
