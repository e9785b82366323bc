//! Runs the built `snap8` program with no display, and checks what a script would see: its exit
//! status, its output and the files that it writes. Start with `harness`, which every test uses.
#![cfg(feature = "app")]

mod harness;
mod program;

mod commands;
mod defaults;
mod export;
mod fair;
#[cfg(feature = "import")]
mod import;
#[cfg(feature = "import")]
mod ldtk_projects;
mod overwrite;
#[cfg(feature = "import")]
mod public_maps;
#[cfg(feature = "import")]
mod side_file;
mod solve;
mod traps;
#[cfg(unix)]
mod writing;
